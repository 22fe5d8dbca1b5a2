//! What the material alone says. It holds where the network has seen too few games to know.

use cozy_chess::{Color, Piece};

use super::OFFICERS;
use crate::ai::chess::squares::count;
use crate::ai::network::FULL_PHASE;
use crate::ai::score::Score;
use crate::rules::chess::Board;

const PAWN: Score = 100;

/// The worth of a side's officers, in pawns.
#[inline(always)]
pub(super) fn force(inner: &cozy_chess::Board, us: Color) -> i32 {
    let [knights, bishops, rooks, queens] = OFFICERS.map(|piece| count(inner.colored_pieces(us, piece)));
    3 * (knights + bishops) + 5 * rooks + 9 * queens
}

/// The lead of the side to move, which the network corrects.
#[inline(always)]
pub fn balance(board: &Board) -> Score {
    let (inner, us) = (board.inner(), board.inner().side_to_move());
    let pawns = |color| count(inner.colored_pieces(color, Piece::Pawn));
    PAWN * (force(inner, us) + pawns(us) - force(inner, !us) - pawns(!us))
}

#[inline(always)]
pub fn phase(board: &Board) -> i32 {
    let [knights, bishops, rooks, queens] = OFFICERS.map(|piece| count(board.inner().pieces(piece)));
    (knights + bishops + 2 * rooks + 4 * queens).min(24) * FULL_PHASE / 24
}
