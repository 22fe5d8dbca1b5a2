//! What the evaluation sees in a chess position. Each count is an input of the [network](crate::ai::network).
//!
//! Everything is inlined, so that it is compiled for each instruction set that `evaluate` is.

mod attack;
mod endings;
mod material;
mod pawns;
mod pieces;

use cozy_chess::{BitBoard, Color, Piece};
use fearless_simd::{Level, dispatch, i16x32, prelude::*};

use crate::ai::network::{self, InputSink, Judged, LANES, Network, Row};
use crate::ai::score::Score;
use crate::ai::terms::{count_places, terms};
use crate::rules::chess::Board;
use crate::rules::{Board as _, Side};

const VECTORS: usize = 2;

const OFFICERS: [Piece; 4] = [Piece::Knight, Piece::Bishop, Piece::Rook, Piece::Queen];

terms! {
    /// By piece, rank from the owner's side, and file from the edge that is nearer to the onlooker's king.
    /// It comes first, so that the lowest bits of an index are the file.
    PLACEMENT: 6 * 8 * 8,
    BIAS: 1,
    MATERIAL: 5,
    /// By officer, and the ranks and files between it and the enemy king.
    TO_ENEMY_KING: 4 * 8 * 8,
    /// Short, long.
    CASTLING: 2,
    /// By the number of squares that the piece reaches and no enemy pawn attacks.
    KNIGHT_MOBILITY: 9,
    BISHOP_MOBILITY: 14,
    ROOK_MOBILITY: 15,
    QUEEN_MOBILITY: 28,
    BISHOP_PAIR: 1,
    /// For each pawn on a bishop's colour: its own, its own that is blocked, and the enemy's.
    BISHOP_SHADE: 3,
    /// The enemy has no bishop on its colour.
    UNOPPOSED_BISHOP: 1,
    /// Open, half open.
    ROOK_FILE: 2,
    /// Knight, bishop.
    OUTPOST: 2,
    MINOR_BEHIND_PAWN: 1,

    /// By rank, and file from the nearer edge.
    PASSED: 8 * 4,
    /// By rank, if the side attacks the square in front.
    ESCORTED_PASSED: 8,
    /// Its own, the enemy's.
    ROOK_BEHIND_PASSER: 2,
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
    /// An enemy pawn stands in its way.
    RAMMED: 1,
    /// For each safe square behind the pawns of the centre.
    ROOM: 1,
    BOTH_WINGS: 1,
    /// By rank.
    SUPPORTED: 8,
    PHALANX: 8,
    /// By file (the king's, towards the edge, towards the centre) and the distance to the nearest own pawn.
    SHELTER: 3 * 5,
    /// The same for the nearest enemy pawn.
    STORM: 3 * 5,
    /// By the king's distance to its nearest pawn, and to the nearest enemy pawn that no other guards.
    KING_TO_PAWNS: 2 * 6,

    /// For each square next to the enemy king that an officer attacks.
    KING_ZONE: 4,
    /// By the number of officers that do, if the side has a queen.
    KING_ATTACKERS: 6,
    /// By whether the side is to move, and the officer that can check from a square that the enemy does not hold.
    SAFE_CHECK: 2 * 4,
    /// By the number of squares that the enemy king can step to.
    KING_REFUGES: 9,
    /// For each attacked square next to the enemy king that nothing else guards.
    WEAK_KING_SQUARES: 1,
    /// By whether it is the side's own, and its kind: a piece that alone shields the enemy king from a line.
    SCREEN: 2 * 6,
    /// By a count of all that threatens the enemy king, since dangers do not add up but multiply.
    KING_DANGER: 24,
    /// For each square on an open line to the enemy king, if the side has a queen.
    KING_EXPOSURE: 1,
    /// For each square of the enemy king's wing that the side attacks, and attacks twice.
    KING_WING: 2,
    /// By whether the victim is defended, by attacker and by victim, from pawn to queen.
    THREAT: 2 * 5 * 5,
    /// For each enemy officer that nothing guards.
    LOOSE: 1,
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

impl Judged for Board {
    const INPUTS: usize = count_places(TERMS);
    const ALWAYS: usize = BIAS;
    const UNITS: usize = VECTORS * LANES;
    const TRAINED: &[u8] = include_bytes!("../network.bin");

    #[inline(always)]
    fn observe<T: InputSink>(&self, _mirrors: bool, white: &mut T, black: &mut T) {
        // Written out for each side, so that the compiler knows which way is forward.
        let by_white = pieces::observe(self.inner(), Color::White, white);
        let by_black = pieces::observe(self.inner(), Color::Black, black);
        observe_against(self, Color::White, [&by_white, &by_black], white);
        observe_against(self, Color::Black, [&by_black, &by_white], black);
    }

    #[inline(always)]
    fn balance(&self) -> Score {
        material::balance(self)
    }

    #[inline(always)]
    fn phase(&self) -> i32 {
        material::phase(self)
    }

    #[inline(always)]
    fn scale(&self, leader: Side) -> i32 {
        endings::scale(self, leader)
    }
}

/// The lead of the side to move.
pub fn evaluate(board: &Board, network: &Network, level: Level) -> Score {
    dispatch!(level, simd => {
        match endings::mating_progress(board) {
            Some(progress) => board.corrected(progress),
            None => board.corrected(correction(simd, board, network)),
        }
    })
}

#[inline(always)]
fn correction(simd: impl Simd, board: &Board, network: &Network) -> Score {
    let mut white = Sums { rows: network.rows(), views: [[i16x32::splat(simd, 0); VECTORS]; 2] };
    let mut black = white;
    board.observe(false, &mut white, &mut black);
    let (mut movers, waiters) = if board.turn() == Side::First { (white, black) } else { (black, white) };
    for view in 0..2 {
        for vector in 0..VECTORS {
            movers.views[view][vector] += waiters.views[1 - view][vector];
        }
    }
    network.correction(movers.views, board.phase())
}

/// What a side's inputs add to its own view, and to the other side's.
#[derive(Clone, Copy)]
struct Sums<'a, S: Simd> {
    rows: &'a [[Row<VECTORS>; 2]],
    views: [[i16x32<S>; VECTORS]; 2],
}

impl<S: Simd> InputSink for Sums<'_, S> {
    #[inline(always)]
    fn add(&mut self, indexes: [usize; 2], times: i32) {
        for (view, &index) in indexes.iter().enumerate() {
            network::add(&mut self.views[view], &self.rows[index][view], times as i16);
        }
    }
}

/// The terms that need to know what both sides attack.
#[inline(always)]
fn observe_against(board: &Board, us: Color, [own, enemy]: [&Control; 2], sink: &mut impl InputSink) {
    pawns::structure(board.inner(), us, sink);
    pawns::passers(board.inner(), us, own, enemy, sink);
    pawns::around_king(board.inner(), us, sink);
    attack::on_pieces(board, us, own, enemy, sink);
    attack::through_pieces(board, us, sink);
    attack::on_king(board.inner(), us, own, enemy, sink);
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;
    use rand::rngs::Xoshiro256PlusPlus;
    use rand::seq::IndexedRandom;

    use super::*;
    use crate::ai::network::plain;
    use crate::ai::search::Searchable;
    use crate::rules::{GameHistory, Setup, Variant};

    fn evaluate(board: &Board) -> Score {
        super::evaluate(board, Board::evaluator(None), Level::new())
    }

    fn board(fen: &str) -> Board {
        match GameHistory::new(Setup { variant: Variant::Chess, size: None, fen: Some(fen) }).unwrap() {
            GameHistory::Chess(history) => history.board().clone(),
            _ => unreachable!(),
        }
    }

    /// The same position with the colours exchanged.
    fn reversed(fen: &str) -> String {
        let other =
            |c: char| if c.is_ascii_uppercase() { c.to_ascii_lowercase() } else { c.to_ascii_uppercase() };
        let fields: Vec<_> = fen.split(' ').collect();
        let rows = fields[0].rsplit('/').collect::<Vec<_>>().join("/");
        let [rows, rights] = [&rows, fields[2]].map(|text| text.chars().map(other).collect::<String>());
        format!("{rows} {} {rights} - {} 1", if fields[1] == "w" { "b" } else { "w" }, fields[4])
    }

    #[test]
    fn every_instruction_set_gives_the_numbers_of_plain_arithmetic() {
        let mut chance = Xoshiro256PlusPlus::seed_from_u64(1);
        let mut now = board(crate::rules::chess::START_FEN);
        for _ in 0..150 {
            let expected =
                now.corrected(endings::mating_progress(&now).unwrap_or_else(|| plain::correction(&now)));
            for level in plain::levels() {
                assert_eq!(super::evaluate(&now, Board::evaluator(None), level), expected);
            }
            let Some(&mv) = now.legal_moves().choose(&mut chance) else { break };
            now.apply(mv);
        }
    }

    #[test]
    fn both_colours_are_judged_alike() {
        let mut chance = Xoshiro256PlusPlus::seed_from_u64(1);
        for _ in 0..10 {
            let mut now = board("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1");
            for _ in 0..300 {
                assert_eq!(evaluate(&now), evaluate(&board(&reversed(&now.fen()))), "{}", now.fen());
                let Some(&mv) = now.legal_moves().choose(&mut chance) else { break };
                now.apply(mv);
            }
        }
    }

    #[test]
    fn more_material_is_better_even_beyond_what_games_have_shown() {
        let leads = [
            "4k3/pppppppp/8/8/8/8/PPPPPPPP/4K3 w",
            "4k3/pppppppp/8/8/8/8/PPPPPPPP/1N2K3 w",
            "4k3/pppppppp/8/8/8/8/PPPPPPPP/3QK3 w",
            "4k3/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w",
            "4k3/pppppppp/8/8/8/8/QQQQQQQQ/RNBQKBNR w",
        ]
        .map(|fen| evaluate(&board(fen)));
        assert!(leads[0].abs() < 100 && leads.is_sorted(), "{leads:?}");
    }

    #[test]
    fn a_rook_pawn_wins_only_with_a_piece_that_clears_the_corner() {
        for (fen, wins) in [
            ("k7/8/1K6/P7/8/8/8/8 w - - 0 1", false),
            ("k7/8/1K6/P7/P7/8/8/2B5 w - - 0 1", false),
            ("6k1/8/6K1/7P/8/8/8/5B2 w - - 0 1", false),
            ("8/Pk6/2N5/8/3K4/8/8/8 w - - 0 1", false),
            ("k7/8/1K6/P7/8/8/8/5B2 w - - 0 1", true),
            ("k7/8/1K6/P7/8/8/8/5N2 w - - 0 1", true),
            ("k7/8/1K6/PP6/8/8/8/2B5 w - - 0 1", true),
            ("8/8/1K6/P7/8/8/7k/2B5 w - - 0 1", true),
        ] {
            for lead in [fen, &reversed(fen)].map(|fen| evaluate(&board(fen))) {
                assert!(if wins { lead > 200 } else { lead == 0 }, "{fen}: {lead}");
            }
        }
    }

    #[test]
    fn philidors_position_is_level_on_every_file() {
        for rows in [
            "k7/7R/6r1/PK6/8/8/8/8",
            "1k6/7R/6r1/1PK5/8/8/8/8",
            "2k5/7R/6r1/1KP5/8/8/8/8",
            "3k4/7R/r7/3PK3/8/8/8/8",
            "4k3/R7/7r/3KP3/8/8/8/8",
            "8/5k2/1r6/R7/5PK1/8/8/8",
            "6k1/R7/1r6/6PK/8/8/8/8",
            "8/7k/1r6/R7/6K1/7P/8/8",
        ] {
            for fen in ["w", "b"].map(|turn| format!("{rows} {turn} - - 0 1")) {
                for lead in [&fen, &reversed(&fen)].map(|fen| evaluate(&board(fen))) {
                    assert!(lead.abs() < 60, "{fen}: {lead}");
                }
            }
        }
    }

    #[test]
    fn lucenas_position_is_won() {
        let lead = evaluate(&board("3K4/3P1k2/8/8/8/8/2r5/4R3 w"));
        assert!(lead > 200, "{lead}");
    }
}
