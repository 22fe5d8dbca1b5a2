//! Proves that a position is too blocked for a mate, without trying moves.
//!
//! Every man starts out as if it could neither move nor be taken. Its range then grows by whatever the others
//! allow, until nothing grows. Whose turn it is, pins, and men that are in the way only for a while are all
//! ignored, so a range may hold too many squares but never too few.

use arrayvec::ArrayVec;
use cozy_chess::{BitBoard, Color, Move, Piece, Rank, Square, get_king_moves};

use super::{Board, attacks};

/// A piece or a pawn, with all that may ever become of it.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Man {
    piece: Piece,
    color: Color,
    home: Square,
    /// The squares on which it may stand.
    range: BitBoard,
    /// The squares one capturing step from those. A longer move is a series of steps within the range.
    targets: BitBoard,
    may_be_taken: bool,
}

type Men = ArrayVec<Man, { Square::NUM }>;

/// Whether `winner` can never mate. `false` proves nothing.
pub fn rules_out_mate(board: &Board, winner: Color) -> bool {
    ranges(board).is_some_and(|men| !has_room_for_mate(&men, winner))
}

impl Man {
    fn new(piece: Piece, color: Color, home: Square) -> Man {
        let (range, targets) = (BitBoard::EMPTY, BitBoard::EMPTY);
        let mut man = Man { piece, color, home, range, targets, may_be_taken: false };
        man.widen(home.bitboard());
        man
    }

    fn steps_from(&self, square: Square) -> BitBoard {
        attacks(self.piece, self.color, square, BitBoard::FULL)
    }

    /// Says whether any of the squares was new.
    fn widen(&mut self, squares: BitBoard) -> bool {
        let new = squares - self.range;
        self.range |= new;
        self.targets = new.into_iter().fold(self.targets, |all, square| all | self.steps_from(square));
        !new.is_empty()
    }

    fn is_fixed(&self) -> bool {
        self.range == self.home.bitboard() && !self.may_be_taken
    }

    fn is_pawn_on_its_file(&self) -> bool {
        self.piece == Piece::Pawn && self.range.is_subset(self.home.file().bitboard())
    }

    fn ahead_of_range(&self) -> BitBoard {
        BitBoard(if self.color == Color::White { self.range.0 << 8 } else { self.range.0 >> 8 })
    }
}

/// What one side's men mean to the others.
#[derive(Default)]
struct Army {
    /// The squares of the men that neither move nor are taken.
    walls: BitBoard,
    /// What those attack, and so the enemy king can never enter.
    guarded: BitBoard,
    /// The homes of the pawns that stay on their file for good, so that no enemy pawn passes them there.
    blockers: BitBoard,
    /// Where there may be something to take.
    prey: BitBoard,
}

impl Army {
    fn of(men: &[Man], color: Color) -> Army {
        let mut army = Army::default();
        for man in men.iter().filter(|man| man.color == color) {
            if man.is_fixed() {
                army.walls |= man.range;
                army.guarded |= man.targets;
            }
            if man.is_pawn_on_its_file() && !man.may_be_taken {
                army.blockers |= man.home.bitboard();
            }
            if man.piece != Piece::King {
                army.prey |= man.range;
            }
        }
        army
    }
}

/// `None` if a pawn may promote, after which anything can happen, or may be taken en passant at once. A later
/// capture en passant needs no rule, since the square that a pawn passes is in its range.
fn ranges(board: &Board) -> Option<Men> {
    if board.en_passant_target().is_some() {
        return None;
    }
    let mut men = men_of(board);
    let last_ranks = Rank::First.bitboard() | Rank::Eighth.bitboard();
    loop {
        let armies = Color::ALL.map(|color| Army::of(&men, color));
        let (mut has_changed, mut captures) = (false, [BitBoard::EMPTY; Color::NUM]);
        for man in &mut men {
            let (own, enemy) = (&armies[man.color as usize], &armies[!man.color as usize]);
            let barred = if man.piece == Piece::King { enemy.guarded } else { BitBoard::EMPTY };
            let open = !(own.walls | enemy.walls | barred);
            let next_squares = |man: &Man| match man.piece {
                Piece::Pawn => {
                    let blockers = if man.is_pawn_on_its_file() { enemy.blockers } else { BitBoard::EMPTY };
                    (man.ahead_of_range() - blockers) | (man.targets & enemy.prey)
                }
                _ => man.targets,
            };
            while man.widen(next_squares(man) & open) {
                has_changed = true;
            }
            if man.piece == Piece::Pawn && !man.range.is_disjoint(last_ranks) {
                return None;
            }
            captures[man.color as usize] |= man.targets - barred;
        }
        for man in men.iter_mut().filter(|man| man.piece != Piece::King && !man.may_be_taken) {
            man.may_be_taken = !man.range.is_disjoint(captures[!man.color as usize]);
            has_changed |= man.may_be_taken;
        }
        if !has_changed {
            return Some(men);
        }
    }
}

fn men_of(board: &Board) -> Men {
    let mut men = Men::new();
    for color in Color::ALL {
        for piece in Piece::ALL {
            men.extend(
                board.inner.colored_pieces(color, piece).iter().map(|home| Man::new(piece, color, home)),
            );
        }
        // In Chess960 a king and a rook that have no step to make may still castle.
        let (rights, king) = (board.inner.castle_rights(color), board.inner.king(color));
        for rook in
            [rights.short, rights.long].into_iter().flatten().map(|file| Square::new(file, king.rank()))
        {
            let (kings_end, rooks_end) =
                Board::castled_squares(Move { from: king, to: rook, promotion: None });
            for (home, end) in [(king, kings_end), (rook, rooks_end)] {
                men.iter_mut().filter(|man| man.home == home).for_each(|man| _ = man.widen(end.bitboard()));
            }
        }
    }
    men
}

/// Whether the loser's king can be checked on a square around which every other is attacked or filled.
fn has_room_for_mate(men: &[Man], winner: Color) -> bool {
    let of = |color, is_king| {
        men.iter().filter(move |man| man.color == color && (man.piece == Piece::King) == is_king)
    };
    let kings_range = |color| of(color, true).fold(BitBoard::EMPTY, |all, king| all | king.range);
    let attacked = of(winner, false).fold(BitBoard::EMPTY, |all, man| all | man.targets);
    let fillable = of(!winner, false).fold(BitBoard::EMPTY, |all, man| all | man.range);
    // Each flight needs a man of its own, and a bishop serves only one colour.
    let can_fill = |flights: BitBoard| {
        flights.is_subset(fillable)
            && [flights, flights & BitBoard::LIGHT_SQUARES, flights & BitBoard::DARK_SQUARES].iter().all(
                |&part| {
                    of(!winner, false).filter(|man| !man.range.is_disjoint(part)).count()
                        >= part.len() as usize
                },
            )
    };
    let winners_posts = kings_range(winner);
    (kings_range(!winner) & attacked).iter().any(|king| {
        let around = get_king_moves(king);
        let mut posts = (winners_posts - around - king.bitboard()).iter();
        posts.any(|post| can_fill(around - attacked - get_king_moves(post)))
    })
}

#[cfg(test)]
mod tests {
    use rand::rngs::Xoshiro256PlusPlus;
    use rand::seq::IndexedRandom;
    use rand::{RngExt, SeedableRng};

    use super::*;
    use crate::rules::Board as _;
    use crate::rules::fen::board_field;

    /// Pawns that meet on most files, a few that are free, the kings, and a few pieces anywhere.
    fn nearly_blocked(chance: &mut Xoshiro256PlusPlus) -> Option<Board> {
        let mut rows = [['.'; 8]; 8];
        let top = chance.random_range(1..5);
        for (file, is_lower) in [false, true].repeat(4).into_iter().enumerate() {
            let row = top + usize::from(is_lower != chance.random_ratio(1, 12));
            if !chance.random_ratio(1, 10) {
                (rows[row][file], rows[row + 1][file]) = ('p', 'P');
            }
        }
        let extras: Vec<_> = (0..chance.random_range(0..5))
            .filter_map(|_| b"BbBbBbPpPpNnRr".choose(chance).map(|&letter| char::from(letter)))
            .collect();
        for letter in extras.into_iter().chain(['K', 'k']) {
            rows[chance.random_range(0..8)][chance.random_range(0..8)] = letter;
        }
        let field = board_field(&rows.map(String::from_iter));
        Board::from_fen(&format!("{field} {}", ["w", "b"].choose(chance)?), false).ok()
    }

    #[test]
    fn in_random_play_no_man_leaves_its_range_and_no_mate_comes_that_was_ruled_out() {
        let (mut chance, mut proofs) = (Xoshiro256PlusPlus::seed_from_u64(1), 0);
        for _ in 0..12_000 {
            let Some(start) = nearly_blocked(&mut chance) else { continue };
            let Some(men) = ranges(&start) else { continue };
            let is_ruled_out = Color::ALL.map(|winner| rules_out_mate(&start, winner));
            proofs += usize::from(is_ruled_out.contains(&true));
            let mut board = start.clone();
            for _ in 0..300 {
                let moves = board.legal_moves();
                let mates = |&mv: &Move| board.after(mv).in_check() && !board.after(mv).has_moves();
                let is_wrong = is_ruled_out[board.inner.side_to_move() as usize] && moves.iter().any(mates);
                assert!(!is_wrong, "{} leads to a mate from {}", start.fen(), board.fen());
                let Some(&mv) = moves.choose(&mut chance) else { break };
                board.apply(mv);
                let foresees = |now: &Man| {
                    men.iter().any(|man| {
                        (man.piece, man.color) == (now.piece, now.color) && man.range.has(now.home)
                    })
                };
                assert!(men_of(&board).iter().all(foresees), "{} leads to {}", start.fen(), board.fen());
            }
        }
        assert!(proofs >= 100, "only {proofs} positions were blocked");
    }
}
