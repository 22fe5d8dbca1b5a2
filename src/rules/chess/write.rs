//! Writes UCI and SAN.

use std::fmt::Write;

use cozy_chess::{Color, Move, Piece, Square};

use super::{Board, letter};
use crate::rules::{Board as _, MoveText, NotationText};

/// Castling is the king's two steps, but in Chess960, where that can be an ordinary move, king takes rook.
pub(super) fn uci(board: &Board, mv: Move) -> MoveText {
    let to = if board.is_castling(mv) && !board.is_chess960 { Board::castled_squares(mv).0 } else { mv.to };
    let mut text = MoveText::new();
    _ = write!(text, "{}", Move { to, ..mv });
    text
}

pub(super) fn san(board: &Board, mv: Move) -> NotationText {
    let mut text = NotationText::new();
    if board.is_castling(mv) {
        text.push_str(if mv.to.file() > mv.from.file() { "O-O" } else { "O-O-O" });
    } else {
        let captures = board.victim(mv).is_some();
        match board.inner.piece_on(mv.from) {
            Some(Piece::Pawn) if captures => text.push(mv.from.file().into()),
            Some(Piece::Pawn) | None => {}
            Some(piece) => write_mover(&mut text, board, piece, mv),
        }
        _ = write!(text, "{}{}", if captures { "x" } else { "" }, mv.to);
        if let Some(piece) = mv.promotion {
            _ = write!(text, "={}", letter(piece, Color::White));
        }
    }
    let next = board.after(mv);
    if next.in_check() {
        text.push(if next.has_moves() { '+' } else { '#' });
    }
    text
}

/// The piece's letter, and as much of its square as tells it from like pieces that could go to the same one.
fn write_mover(text: &mut NotationText, board: &Board, piece: Piece, mv: Move) {
    let others = board.inner.colored_pieces(board.inner.side_to_move(), piece) ^ mv.from.bitboard();
    let rivals: Vec<Square> =
        others.into_iter().filter(|&from| board.inner.is_legal(Move { from, ..mv })).collect();
    let shares_file = rivals.iter().any(|rival| rival.file() == mv.from.file());
    let shares_rank = rivals.iter().any(|rival| rival.rank() == mv.from.rank());
    text.push(letter(piece, Color::White));
    if !rivals.is_empty() && (!shares_file || shares_rank) {
        text.push(mv.from.file().into());
    }
    if shares_file {
        text.push(mv.from.rank().into());
    }
}
