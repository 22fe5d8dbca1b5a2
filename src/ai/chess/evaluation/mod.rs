//! What the evaluation sees in a chess position. The weights are in `weights.txt`.
//!
//! Everything is inlined, so that it is compiled for each instruction set that `evaluate` is.

mod attack;
mod pawns;
mod pieces;

use std::sync::OnceLock;

use cozy_chess::{BitBoard, Piece};

use crate::ai::weights::{FULL_PHASE, FULL_SCALE, Tally, Weighed, Weights, terms};
use crate::rules::chess::{Board, color};
use crate::rules::{Board as _, BySide, Side};

const OFFICERS: [Piece; 4] = [Piece::Knight, Piece::Bishop, Piece::Rook, Piece::Queen];

/// A lead fades by one part in this many with each ply without progress, so that the leader makes some.
const FADE: i32 = 220;

terms! {
    MATERIAL: 5,
    /// By piece, rank from the owner's side, and file from the edge that is nearer to its king.
    PLACEMENT: 6 * 8 * 8,
    /// By piece and its distance to the enemy king.
    TO_ENEMY_KING: 5 * 8,
    TEMPO: 1,
    /// For each officer of a kind, times the side's pawns.
    WITH_PAWNS: 4,
    /// By the number of squares that the piece reaches and no enemy pawn attacks.
    KNIGHT_MOBILITY: 9,
    BISHOP_MOBILITY: 14,
    ROOK_MOBILITY: 15,
    QUEEN_MOBILITY: 28,
    BISHOP_PAIR: 1,
    /// For each own pawn on the bishop's colour: any, and one that is blocked.
    BAD_BISHOP: 2,
    /// Open, half open.
    ROOK_FILE: 2,
    /// Knight, bishop.
    OUTPOST: 2,
    MINOR_BEHIND_PAWN: 1,

    /// By rank.
    PASSED: 8,
    /// By rank, if the square in front is empty, if it is not attacked either, and if the whole way is neither.
    UNBLOCKED_PASSED: 8,
    FREE_PASSED: 8,
    RUNNING_PASSED: 8,
    /// By distance, and counted more often the further the pawn has come.
    PASSER_TO_OWN_KING: 8,
    PASSER_TO_ENEMY_KING: 8,
    /// The enemy has no officer, and its king is too far.
    UNSTOPPABLE: 1,
    /// By rank: no enemy pawn is on its file, and those beside it can be exchanged.
    CANDIDATE: 8,
    /// By whether no enemy pawn is on its file.
    ISOLATED: 2,
    BACKWARD: 2,
    DOUBLED: 1,
    /// By rank.
    SUPPORTED: 8,
    PHALANX: 8,
    /// By file (the king's, towards the edge, towards the centre) and the distance to the nearest own pawn.
    SHELTER: 3 * 5,
    /// The same for the nearest enemy pawn.
    STORM: 3 * 5,
    /// For each step from the king to the nearest pawn.
    KING_TO_PAWNS: 1,

    /// For each square next to the enemy king that an officer attacks.
    KING_ZONE: 4,
    /// By the number of officers that do, if the side has a queen.
    KING_ATTACKERS: 6,
    /// By whether the side is to move, and the officer that can check from a square that the enemy does not hold.
    SAFE_CHECK: 2 * 4,
    /// By a count of all that threatens the enemy king, since dangers do not add up but multiply.
    KING_DANGER: 24,
    /// For each square on an open line to the enemy king, if the side has a queen.
    KING_EXPOSURE: 1,
    /// For each square of the enemy king's wing that the side attacks, and attacks twice.
    KING_WING: 2,
    /// By whether the victim is defended, by attacker from pawn to rook, and by victim from pawn to queen.
    THREAT: 2 * 4 * 5,
    /// By whether the side is to move.
    HANGING: 2,
    /// An undefended pawn or piece next to the king.
    KING_THREAT: 1,
    /// For each piece that a pawn could attack after one safe step.
    PUSH_THREAT: 1,
    /// For each safe square from which a knight, a bishop or a rook could attack the queen.
    QUEEN_HUNT: 3,
    /// For each square that the enemy attacks, and holds with no pawn, but that this side attacks too.
    CONTESTED: 1,
    /// For each square that only this side attacks.
    SPACE: 1,
}

/// The squares that a side attacks.
#[derive(Clone, Copy)]
struct Control {
    by_piece: [BitBoard; Piece::NUM],
    all: BitBoard,
    /// Attacked by two pieces or more.
    twice: BitBoard,
    king_attackers: usize,
}

impl Weighed for Board {
    const TERMS: &[(&str, usize)] = TERMS;
    const FITTED: &str = include_str!("weights.txt");

    fn weights() -> &'static OnceLock<Weights> {
        static WEIGHTS: OnceLock<Weights> = OnceLock::new();
        &WEIGHTS
    }

    #[inline(always)]
    fn observe(&self, tally: &mut impl Tally) {
        let inner = self.inner();
        let control =
            BySide([pieces::observe(inner, Side::First, tally), pieces::observe(inner, Side::Second, tally)]);
        tally.note(self.turn(), TEMPO);
        // Written out for each side, so that the compiler knows which way is forward.
        observe_against(inner, Side::First, &control, tally);
        observe_against(inner, Side::Second, &control, tally);
    }

    #[inline(always)]
    fn phase(&self) -> i32 {
        let officers = OFFICERS
            .into_iter()
            .zip([1, 1, 2, 4])
            .map(|(piece, share)| self.inner().pieces(piece).len() * share);
        officers.sum::<u32>().min(24) as i32 * FULL_PHASE / 24
    }

    #[inline(always)]
    fn scale(&self, leader: Side) -> i32 {
        let (inner, us) = (self.inner(), color(leader));
        let count = |color, piece| inner.colored_pieces(color, piece).len() as i32;
        let force = |color| {
            OFFICERS
                .into_iter()
                .zip([3, 3, 5, 9])
                .map(|(piece, worth)| count(color, piece) * worth)
                .sum::<i32>()
        };
        let has_opposite_bishops = || {
            let is_lone_bishop = |color| force(color) == 3 && count(color, Piece::Bishop) == 1;
            is_lone_bishop(us)
                && is_lone_bishop(!us)
                && (inner.pieces(Piece::Bishop) & BitBoard::DARK_SQUARES).len() == 1
        };
        let by_material = match count(us, Piece::Pawn) {
            // Without pawns, a minor piece more does not win, and neither do two knights.
            0 if force(us) - force(!us) <= 3 || force(us) == 6 && count(us, Piece::Knight) == 2 => {
                FULL_SCALE / 8
            }
            0 => FULL_SCALE,
            _ if has_opposite_bishops() => FULL_SCALE / 2,
            pawns => (FULL_SCALE * (10 + pawns) / 15).min(FULL_SCALE),
        };
        by_material * (FADE - i32::from(self.quiet_plies()).min(FADE)) / FADE
    }
}

/// The terms that need to know what both sides attack.
#[inline(always)]
fn observe_against(inner: &cozy_chess::Board, side: Side, control: &BySide<Control>, tally: &mut impl Tally) {
    let (own, enemy) = (&control[side], &control[!side]);
    pawns::structure(inner, side, tally);
    pawns::passers(inner, side, enemy, tally);
    pawns::around_king(inner, side, tally);
    attack::on_pieces(inner, side, own, enemy, tally);
    attack::on_king(inner, side, own, enemy, tally);
}
