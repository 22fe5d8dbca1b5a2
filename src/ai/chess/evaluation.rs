//! Judges a position by material, mobility and advanced pawns.

use cozy_chess::{Color, Piece, Square};

use super::exchange::worth;
use crate::ai::score::Score;
use crate::rules::chess::{Board, attacks};

const MOBILITY: [Score; Piece::NUM] = [0, 7, 5, 3, 1, 0];

pub fn evaluate(board: &Board) -> Score {
    let mover = board.inner().side_to_move();
    strength(board, mover) - strength(board, !mover)
}

fn strength(board: &Board, color: Color) -> Score {
    let inner = board.inner();
    let value = |piece, square: Square| {
        let moves = (attacks(piece, color, square, inner.occupied()) & !inner.colors(color)).len() as Score;
        let advance = if piece == Piece::Pawn { square.rank().relative_to(color) as Score } else { 0 };
        worth(piece) + MOBILITY[piece as usize] * moves + 2 * advance * advance
    };
    let values =
        |piece| inner.colored_pieces(color, piece).into_iter().map(move |square| value(piece, square));
    Piece::ALL.into_iter().flat_map(values).sum()
}
