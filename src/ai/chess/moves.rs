//! The legal moves in two parts, so that a position which a capture refutes never lists the others.

use cozy_chess::{
    BitBoard, Move, Piece, Rank, Square, get_bishop_moves, get_knight_moves, get_pawn_attacks, get_rook_moves,
};

use super::squares::{beside, forward};
use crate::rules::Board as _;
use crate::rules::chess::Board;

const PROMOTIONS: [Piece; 4] = [Piece::Queen, Piece::Knight, Piece::Rook, Piece::Bishop];

/// The squares on which a pawn's move captures or promotes.
#[inline(always)]
fn pawn_gains(board: &Board) -> BitBoard {
    let us = board.inner().side_to_move();
    let passed = board.passed_square().map_or(BitBoard::EMPTY, Square::bitboard);
    board.inner().colors(!us) | passed | Rank::Eighth.relative_to(us).bitboard()
}

/// Visits the moves that capture or promote.
#[inline]
pub fn gaining(board: &Board, mut visit: impl FnMut(Move)) {
    let (inner, us) = (board.inner(), board.inner().side_to_move());
    let (enemies, for_pawns) = (inner.colors(!us), pawn_gains(board));
    // Most pawns have nothing to gain, and a king's moves are the dearest to list.
    let mut idle = inner.pieces(Piece::Pawn) & !forward(beside(for_pawns), !us);
    if enemies.is_disjoint(cozy_chess::get_king_moves(inner.king(us))) {
        idle |= inner.pieces(Piece::King);
    }
    inner.generate_moves_for(!idle, |moves| {
        for to in moves.to & if moves.piece == Piece::Pawn { for_pawns } else { enemies } {
            let mv = Move { from: moves.from, to, promotion: None };
            if moves.piece == Piece::Pawn && to.rank() == Rank::Eighth.relative_to(us) {
                PROMOTIONS.into_iter().for_each(|piece| visit(Move { promotion: Some(piece), ..mv }));
            } else {
                visit(mv);
            }
        }
        false
    });
}

#[inline]
pub fn quiet(board: &Board, mut visit: impl FnMut(Move)) {
    let (enemies, for_pawns) = (board.inner().colors(!board.inner().side_to_move()), pawn_gains(board));
    board.inner().generate_moves(|moves| {
        for to in moves.to & if moves.piece == Piece::Pawn { !for_pawns } else { !enemies } {
            visit(Move { from: moves.from, to, promotion: None });
        }
        false
    });
}

#[inline]
pub fn gives_check(board: &Board, mv: Move) -> bool {
    let (inner, us) = (board.inner(), board.inner().side_to_move());
    let (mover, king) = (Piece::index(board.kind_on(mv.from)), inner.king(!us));
    let is_in_passing =
        mover == Piece::Pawn && mv.from.file() != mv.to.file() && !inner.occupied().has(mv.to);
    if is_in_passing || mv.promotion.is_some() || inner.colors(us).has(mv.to) {
        return board.after(mv).in_check();
    }
    let occupied = inner.occupied() ^ mv.from.bitboard() | mv.to.bitboard();
    let own = |piece| {
        let arrival = if piece == mover { mv.to.bitboard() } else { BitBoard::EMPTY };
        (inner.colored_pieces(us, piece) - mv.from.bitboard()) | arrival
    };
    let checkers = get_rook_moves(king, occupied) & (own(Piece::Rook) | own(Piece::Queen))
        | get_bishop_moves(king, occupied) & (own(Piece::Bishop) | own(Piece::Queen))
        | get_knight_moves(king) & own(Piece::Knight)
        | get_pawn_attacks(king, !us) & own(Piece::Pawn);
    !checkers.is_empty()
}
