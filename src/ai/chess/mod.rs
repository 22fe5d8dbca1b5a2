//! Chess for the search.

mod evaluation;
mod exchange;

use cozy_chess::{BitBoard, Color, Move, Piece, PieceMoves, Rank, Square};

use multiversion::multiversion;

use self::exchange::worth;
use super::score::Score;
use super::search::Searchable;
use super::weights::Weighed;
use crate::rules::chess::Board;

impl Searchable for Board {
    const SLOTS: usize = 2 * Piece::NUM * Square::NUM;
    const STALEMATE_LOSES: bool = false;

    #[inline]
    fn captures(&self, visit: impl FnMut(Move)) {
        visit_moves(self, true, visit);
    }

    #[inline]
    fn quiet_moves(&self, visit: impl FnMut(Move)) {
        visit_moves(self, false, visit);
    }

    fn pack(mv: Move) -> u16 {
        mv.from as u16 | (mv.to as u16) << 6 | mv.promotion.map_or(0, |piece| piece as u16) << 12
    }

    fn unpack(&self, packed: u16) -> Option<Move> {
        let square = |bits: u16| Square::index(usize::from(bits) % Square::NUM);
        let promotion = Piece::try_index((packed >> 12).into()).filter(|&piece| piece != Piece::Pawn);
        Some(Move { from: square(packed), to: square(packed >> 6), promotion })
            .filter(|&mv| self.inner().is_legal(mv))
    }

    #[inline]
    fn slot(&self, mv: Move) -> usize {
        let piece = self.inner().piece_on(mv.from).map_or(0, |piece| piece as usize);
        (piece * 2 + self.inner().side_to_move() as usize) * Square::NUM + mv.to as usize
    }

    #[inline]
    fn gain(&self, mv: Move) -> Score {
        self.victim(mv).map_or(0, worth) + mv.promotion.map_or(0, |piece| worth(piece) - worth(Piece::Pawn))
    }

    fn exchange_nets(&self, mv: Move, threshold: Score) -> bool {
        exchange::nets(self, mv, threshold)
    }

    fn after_pass(&self) -> Option<Board> {
        let inner = self.inner();
        let has_officer = !inner
            .colors(inner.side_to_move())
            .is_subset(inner.pieces(Piece::Pawn) | inner.pieces(Piece::King));
        if has_officer { Board::after_pass(self) } else { None }
    }

    fn evaluate(&self) -> Score {
        evaluate(self)
    }

    fn structure(&self) -> u64 {
        let pawns = |color| self.inner().colored_pieces(color, Piece::Pawn).0;
        pawns(Color::White) ^ pawns(Color::Black).wrapping_mul(0xbf58_476d_1ce4_e5b9).rotate_left(31)
    }

    fn reversible_plies(&self) -> usize {
        self.quiet_plies().into()
    }

    fn is_dead(&self) -> bool {
        Board::is_dead(self)
    }
}

/// Visits the moves that capture or promote, or the rest.
#[inline]
fn visit_moves(board: &Board, gaining: bool, mut visit: impl FnMut(Move)) {
    let enemies = board.inner().colors(!board.inner().side_to_move());
    let passed = board.passed_square().map_or(BitBoard::EMPTY, Square::bitboard);
    let for_pawns = enemies | passed | Rank::First.bitboard() | Rank::Eighth.bitboard();
    board.inner().generate_moves(|moves| {
        let gains = if moves.piece == Piece::Pawn { for_pawns } else { enemies };
        PieceMoves { to: moves.to & if gaining { gains } else { !gains }, ..moves }
            .into_iter()
            .for_each(&mut visit);
        false
    });
}

/// It counts many bits, which is far quicker with instructions that not every processor has.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
fn evaluate(board: &Board) -> Score {
    board.weigh()
}
