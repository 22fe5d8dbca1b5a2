//! Sets of squares, as a colour sees the board.

use cozy_chess::{BitBoard, Color, File, Piece, Square};

#[inline(always)]
pub fn forward(squares: BitBoard, color: Color) -> BitBoard {
    BitBoard(if color == Color::White { squares.0 << 8 } else { squares.0 >> 8 })
}

#[inline(always)]
pub fn beside(squares: BitBoard) -> BitBoard {
    BitBoard((squares & !File::A.bitboard()).0 >> 1 | (squares & !File::H.bitboard()).0 << 1)
}

/// Every square in front of these, on their files.
#[inline(always)]
pub fn in_front(squares: BitBoard, color: Color) -> BitBoard {
    let spread = |bits: u64, by: u32| bits | if color == Color::White { bits << by } else { bits >> by };
    BitBoard(spread(spread(spread(forward(squares, color).0, 8), 16), 32))
}

#[inline(always)]
pub fn pawn_attacks(inner: &cozy_chess::Board, color: Color) -> BitBoard {
    forward(beside(inner.colored_pieces(color, Piece::Pawn)), color)
}

#[inline(always)]
pub fn rank(square: Square, color: Color) -> usize {
    square.rank().relative_to(color) as usize
}

/// In a king's steps.
#[inline(always)]
pub fn distance(a: Square, b: Square) -> usize {
    (a.file() as usize).abs_diff(b.file() as usize).max((a.rank() as usize).abs_diff(b.rank() as usize))
}

#[inline(always)]
pub fn count(squares: BitBoard) -> i32 {
    squares.len() as i32
}
