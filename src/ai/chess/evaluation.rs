//! What the evaluation sees in a chess position. The weights are in `weights.txt`.
//!
//! Everything is inlined, so that it is compiled for each instruction set that `evaluate` is.

use std::sync::OnceLock;

use cozy_chess::{BitBoard, Color, File, Piece, Square, get_king_moves, get_pawn_attacks};

use crate::ai::weights::{FULL_PHASE, FULL_SCALE, Tally, Weighed, Weights, terms};
use crate::rules::chess::{Board, attacks, color};
use crate::rules::{Board as _, BySide, Side};

const OFFICERS: [Piece; 4] = [Piece::Knight, Piece::Bishop, Piece::Rook, Piece::Queen];

/// A lead fades by one part in this many with each ply without progress, so that the leader makes some.
const FADE: i32 = 220;

terms! {
    MATERIAL: 5,
    /// By piece, rank from the owner's side, and file from the edge to the centre.
    PLACEMENT: 6 * 8 * 4,
    TEMPO: 1,
    /// By the number of squares that the piece reaches and no enemy pawn attacks.
    KNIGHT_MOBILITY: 9,
    BISHOP_MOBILITY: 14,
    ROOK_MOBILITY: 15,
    QUEEN_MOBILITY: 28,
    /// By rank.
    PASSED: 8,
    /// By rank, if the square in front is empty and not attacked.
    FREE_PASSED: 8,
    /// By distance, for a passed pawn on the fourth rank or beyond.
    PASSER_TO_OWN_KING: 8,
    PASSER_TO_ENEMY_KING: 8,
    ISOLATED: 1,
    DOUBLED: 1,
    /// By rank.
    SUPPORTED: 8,
    PHALANX: 8,
    BISHOP_PAIR: 1,
    /// For each own pawn on the bishop's colour.
    BAD_BISHOP: 1,
    /// Open, half open.
    ROOK_FILE: 2,
    /// Knight, bishop.
    OUTPOST: 2,
    /// For each square next to the enemy king that an officer attacks.
    KING_ZONE: 4,
    /// By the number of officers that do, if the side has a queen.
    KING_ATTACKERS: 6,
    /// By the officer that can give a check from a square that the enemy does not attack.
    SAFE_CHECK: 4,
    /// By a count of all that threatens the enemy king, since dangers do not add up but multiply.
    KING_DANGER: 24,
    /// By file (the king's, towards the edge, towards the centre) and the distance to the nearest own pawn.
    SHELTER: 3 * 5,
    /// By attacker, from pawn to rook, and victim, from pawn to queen.
    THREAT: 4 * 5,
    HANGING: 1,
    /// For each piece that a pawn could attack after one safe step.
    PUSH_THREAT: 1,
    /// For each square that the enemy attacks, and holds with no pawn, but that this side attacks too.
    CONTESTED: 1,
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

#[inline(always)]
fn forward(squares: BitBoard, color: Color) -> BitBoard {
    BitBoard(if color == Color::White { squares.0 << 8 } else { squares.0 >> 8 })
}

#[inline(always)]
fn beside(squares: BitBoard) -> BitBoard {
    BitBoard((squares & !File::A.bitboard()).0 >> 1 | (squares & !File::H.bitboard()).0 << 1)
}

#[inline(always)]
fn pawn_attacks(inner: &cozy_chess::Board, color: Color) -> BitBoard {
    forward(beside(inner.colored_pieces(color, Piece::Pawn)), color)
}

/// The ranks in front of a square.
#[inline(always)]
fn ahead(square: Square, color: Color) -> BitBoard {
    let rank = square.rank() as u32 * 8;
    BitBoard(if color == Color::White { !0xff << rank } else { (1 << rank) - 1 })
}

#[inline(always)]
fn distance(a: Square, b: Square) -> usize {
    (a.file() as usize).abs_diff(b.file() as usize).max((a.rank() as usize).abs_diff(b.rank() as usize))
}

/// Counts each piece where it stands, and finds what the side attacks.
#[inline(always)]
fn pieces(inner: &cozy_chess::Board, side: Side, tally: &mut impl Tally) -> Control {
    let us = color(side);
    let (own_pawns, enemy_pawns) =
        (inner.colored_pieces(us, Piece::Pawn), inner.colored_pieces(!us, Piece::Pawn));
    let (safe, zone) = (!inner.colors(us) & !pawn_attacks(inner, !us), get_king_moves(inner.king(!us)));
    let zone = zone | forward(zone, !us);
    let mut by_piece = [BitBoard::EMPTY; Piece::NUM];
    (by_piece[Piece::Pawn as usize], by_piece[Piece::King as usize]) =
        (pawn_attacks(inner, us), get_king_moves(inner.king(us)));
    for piece in Piece::ALL {
        for square in inner.colored_pieces(us, piece) {
            let file = square.file().min(square.file().flip());
            tally.note(
                side,
                PLACEMENT + piece as usize * 32 + square.rank().relative_to(us) as usize * 4 + file as usize,
            );
        }
    }
    tally.count(side, MATERIAL, own_pawns.len() as i32);
    tally.count(side, BISHOP_PAIR, (inner.colored_pieces(us, Piece::Bishop).len() > 1).into());

    let [by_pawns, .., by_king] = by_piece;
    let (mut all, mut twice, mut king_attackers) = (by_pawns | by_king, by_pawns & by_king, 0);
    let mobility = [KNIGHT_MOBILITY, BISHOP_MOBILITY, ROOK_MOBILITY, QUEEN_MOBILITY];
    for (officer, piece) in OFFICERS.into_iter().enumerate() {
        for square in inner.colored_pieces(us, piece) {
            let reach = attacks(piece, us, square, inner.occupied());
            by_piece[piece as usize] |= reach;
            (all, twice) = (all | reach, twice | all & reach);
            king_attackers += usize::from(!reach.is_disjoint(zone));
            tally.note(side, MATERIAL + piece as usize);
            tally.note(side, mobility[officer] + (reach & safe).len() as usize);
            tally.count(side, KING_ZONE + officer, (reach & zone).len() as i32);
            let file = square.file();
            if piece == Piece::Rook && own_pawns.is_disjoint(file.bitboard()) {
                tally.note(side, ROOK_FILE + usize::from(!enemy_pawns.is_disjoint(file.bitboard())));
            }
            if piece == Piece::Bishop {
                let shade = if BitBoard::DARK_SQUARES.has(square) {
                    BitBoard::DARK_SQUARES
                } else {
                    BitBoard::LIGHT_SQUARES
                };
                tally.count(side, BAD_BISHOP, (own_pawns & shade).len() as i32);
            }
            if piece <= Piece::Bishop
                && by_piece[Piece::Pawn as usize].has(square)
                && square.rank().relative_to(us) as usize >= 3
            {
                tally.count(
                    side,
                    OUTPOST + officer,
                    enemy_pawns.is_disjoint(file.adjacent() & ahead(square, us)).into(),
                );
            }
        }
    }
    tally.count(
        side,
        KING_ATTACKERS + king_attackers.min(5),
        (!inner.colored_pieces(us, Piece::Queen).is_empty()).into(),
    );
    Control { by_piece, all, twice, king_attackers }
}

#[inline(always)]
fn pawns(inner: &cozy_chess::Board, side: Side, enemy: &Control, tally: &mut impl Tally) {
    let us = color(side);
    let (own, theirs) = (inner.colored_pieces(us, Piece::Pawn), inner.colored_pieces(!us, Piece::Pawn));
    for pawn in own {
        let (file, rank, front) = (pawn.file(), pawn.rank().relative_to(us) as usize, ahead(pawn, us));
        let is_doubled = !own.is_disjoint(file.bitboard() & front);
        tally.count(side, DOUBLED, is_doubled.into());
        tally.count(side, ISOLATED, own.is_disjoint(file.adjacent()).into());
        tally.count(side, SUPPORTED + rank, (!own.is_disjoint(get_pawn_attacks(pawn, !us))).into());
        tally.count(
            side,
            PHALANX + rank,
            (!own.is_disjoint(file.adjacent() & pawn.rank().bitboard())).into(),
        );
        if !is_doubled
            && theirs.is_disjoint((file.bitboard() | file.adjacent()) & front)
            && let Some(stop) = pawn.try_offset(0, if us == Color::White { 1 } else { -1 })
        {
            tally.note(side, PASSED + rank);
            tally.count(side, FREE_PASSED + rank, (!(inner.occupied() | enemy.all).has(stop)).into());
            tally.count(side, PASSER_TO_OWN_KING + distance(stop, inner.king(us)), (rank >= 3).into());
            tally.count(side, PASSER_TO_ENEMY_KING + distance(stop, inner.king(!us)), (rank >= 3).into());
        }
    }
    let king = inner.king(us);
    let to_edge = if king.file() < File::E { -1 } else { 1 };
    for (place, files) in [0, to_edge, -to_edge].into_iter().enumerate() {
        if let Some(beside) = king.try_offset(files, 0) {
            let cover = (own & beside.file().bitboard() & ahead(king, us))
                .into_iter()
                .map(|pawn| distance(pawn, beside))
                .min();
            tally.note(side, SHELTER + place * 5 + cover.map_or(0, |distance| distance.min(4)));
        }
    }
}

#[inline(always)]
fn threats(inner: &cozy_chess::Board, side: Side, own: &Control, enemy: &Control, tally: &mut impl Tally) {
    let us = color(side);
    let victims = inner.colors(!us) & !inner.pieces(Piece::King);
    for attacker in 0..Piece::Queen as usize {
        for target in own.by_piece[attacker] & victims {
            tally.note(
                side,
                THREAT + attacker * 5 + inner.piece_on(target).map_or(0, |victim| victim as usize),
            );
        }
    }
    tally.count(side, HANGING, (victims & own.all & !enemy.all).len() as i32);
    let guarded = enemy.by_piece[Piece::Pawn as usize];
    let steps = forward(inner.colored_pieces(us, Piece::Pawn), us)
        & !inner.occupied()
        & !guarded
        & (own.all | !enemy.all);
    tally.count(
        side,
        PUSH_THREAT,
        (forward(beside(steps), us) & victims & !inner.pieces(Piece::Pawn)).len() as i32,
    );
    tally.count(side, CONTESTED, (own.all & enemy.all & !guarded & (own.twice | !enemy.twice)).len() as i32);

    // A square that only the king or the queen defends is weak, and safe for a check that has support.
    let royal = enemy.by_piece[Piece::King as usize] | enemy.by_piece[Piece::Queen as usize];
    let weak = own.all & !enemy.twice & (!enemy.all | royal);
    let safe = !inner.colors(us) & (!enemy.all | weak & own.twice);
    let mut danger =
        2 * own.king_attackers + 2 * (weak & enemy.by_piece[Piece::King as usize]).len() as usize;
    for (officer, piece) in OFFICERS.into_iter().enumerate() {
        let posts = attacks(piece, us, inner.king(!us), inner.occupied()) & own.by_piece[piece as usize];
        tally.count(side, SAFE_CHECK + officer, (!posts.is_disjoint(safe)).into());
        danger += if posts.is_disjoint(safe) { usize::from(!posts.is_empty()) } else { 4 };
    }
    let has_queen = !inner.colored_pieces(us, Piece::Queen).is_empty();
    tally.note(side, KING_DANGER + if has_queen { danger.min(23) } else { danger.min(23) / 2 });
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
        let control =
            BySide([pieces(self.inner(), Side::First, tally), pieces(self.inner(), Side::Second, tally)]);
        tally.note(self.turn(), TEMPO);
        for side in Side::BOTH {
            pawns(self.inner(), side, &control[!side], tally);
            threats(self.inner(), side, &control[side], &control[!side], tally);
        }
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
