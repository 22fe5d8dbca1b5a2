//! Chess for the search.

mod evaluation;
mod exchange;
mod moves;
mod squares;
mod threats;

use std::sync::LazyLock;

use cozy_chess::{Color, Move, Piece, Square};
use fearless_simd::Level;

use self::exchange::worth;
use super::network::Network;
use super::score::Score;
use super::search::Searchable;
use crate::rules::chess::Board;

impl Searchable for Board {
    type Evaluator<'a> = &'a Network;

    const SLOTS: usize = 2 * Piece::NUM * Square::NUM;
    const STALEMATE_LOSES: bool = false;
    const MARGIN_PERCENT: Score = 100;

    #[inline]
    fn captures(&self, visit: impl FnMut(Move)) {
        moves::gaining(self, visit);
    }

    #[inline]
    fn quiet_moves(&self, visit: impl FnMut(Move)) {
        moves::quiet(self, visit);
    }

    #[inline(always)]
    fn pack(mv: Move) -> u16 {
        mv.from as u16 | (mv.to as u16) << 6 | mv.promotion.map_or(0, |piece| piece as u16) << 12
    }

    fn unpack(&self, packed: u16) -> Option<Move> {
        let square = |bits: u16| Square::index(usize::from(bits) % Square::NUM);
        let promotion = Piece::try_index((packed >> 12).into()).filter(|&piece| piece != Piece::Pawn);
        Some(Move { from: square(packed), to: square(packed >> 6), promotion })
            .filter(|&mv| self.inner().is_legal(mv))
    }

    #[inline(always)]
    fn slot(&self, mv: Move) -> usize {
        (self.kind_on(mv.from) * 2 + self.inner().side_to_move() as usize) * Square::NUM + mv.to as usize
    }

    fn attacked(&self) -> u64 {
        threats::perils(self.inner())[Piece::King as usize].0
    }

    #[inline]
    fn prospects(&self) -> impl Fn(Move) -> Score {
        threats::prospects(self)
    }

    #[inline(always)]
    fn exposure(mv: Move, attacked: u64) -> usize {
        ((attacked >> mv.from as u32 & 1) * 2 + (attacked >> mv.to as u32 & 1)) as usize
    }

    #[inline]
    fn gives_check(&self, mv: Move) -> bool {
        moves::gives_check(self, mv)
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

    fn evaluator(network: Option<&Network>) -> &Network {
        static TRAINED: LazyLock<Network> = LazyLock::new(Network::trained::<Board>);
        network.unwrap_or_else(|| &TRAINED)
    }

    fn evaluate(&self, network: &mut &Network) -> Score {
        evaluation::evaluate(self, network, Level::new())
    }

    #[inline]
    fn structures(&self) -> [u64; 3] {
        let (inner, pawns) = (self.inner(), self.inner().pieces(Piece::Pawn));
        let [white, black] = Color::ALL.map(|color| inner.colors(color));
        let mixed = (black & pawns).0.wrapping_mul(0xbf58_476d_1ce4_e5b9).rotate_left(31);
        [(white & pawns).0 ^ mixed, (white & !pawns).0, (black & !pawns).0]
    }

    fn reversible_plies(&self) -> usize {
        self.quiet_plies().into()
    }

    fn is_dead(&self) -> bool {
        Board::is_dead(self)
    }
}
