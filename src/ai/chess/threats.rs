//! What the waiting side attacks, which tells the quiet moves that are worth trying first.

use cozy_chess::{BitBoard, Move, Piece};

use super::squares::pawn_attacks;
use crate::ai::score::Score;
use crate::rules::chess::{Board, attacks};

/// For leaving the reach of a cheaper piece, and against entering it.
const ESCAPE: Score = 70;
const SAFE_CHECK: Score = 100;

/// For each kind of piece, the squares where a cheaper one attacks it. For the king, those that any does.
#[inline]
pub fn perils(inner: &cozy_chess::Board) -> [BitBoard; Piece::NUM] {
    let them = !inner.side_to_move();
    let reach = |piece| {
        let squares = inner.colored_pieces(them, piece).into_iter();
        squares.fold(BitBoard::EMPTY, |all, from| all | attacks(piece, them, from, inner.occupied()))
    };
    let for_minor = pawn_attacks(inner, them);
    let for_rook = for_minor | reach(Piece::Knight) | reach(Piece::Bishop);
    let for_queen = for_rook | reach(Piece::Rook);
    let for_king = for_queen | reach(Piece::Queen) | cozy_chess::get_king_moves(inner.king(them));
    [BitBoard::EMPTY, for_minor, for_minor, for_rook, for_queen, for_king]
}

#[inline]
pub fn prospects(board: &Board) -> impl Fn(Move) -> Score {
    let (inner, them) = (board.inner(), !board.inner().side_to_move());
    let perils = perils(inner);
    let from_king =
        |piece| attacks(piece, them, inner.king(them), inner.occupied()) & !perils[Piece::King as usize];
    let (diagonals, lines) = (from_king(Piece::Bishop), from_king(Piece::Rook));
    let checks = [
        from_king(Piece::Pawn),
        from_king(Piece::Knight),
        diagonals,
        lines,
        diagonals | lines,
        BitBoard::EMPTY,
    ];
    move |mv| {
        let kind = board.kind_on(mv.from).min(Piece::King as usize);
        let is_in_peril = |square| Score::from(perils[kind].has(square));
        ESCAPE * (is_in_peril(mv.from) - is_in_peril(mv.to))
            + SAFE_CHECK * Score::from(checks[kind].has(mv.to))
    }
}
