//! Xiangqi for the search.

mod endings;
mod evaluation;
mod exchange;

use std::sync::LazyLock;

use fearless_simd::Level;

use self::evaluation::Evaluator;
use self::exchange::worth;
use super::network::Network;
use super::score::Score;
use super::search::Searchable;
use crate::endgame::{Tables, Value};
use crate::rules::xiangqi::{Board, Kind, Move, Points, Square};
use crate::rules::{Board as _, Side};

impl Searchable for Board {
    type Evaluator<'a> = Evaluator<'a>;

    const SLOTS: usize = 2 * Kind::ALL.len() * Square::COUNT;
    const STALEMATE_LOSES: bool = true;
    const MARGIN_PERCENT: Score = 150;

    #[inline]
    fn captures(&self, visit: impl FnMut(Move)) {
        visit_moves(self, self.side(!self.turn()), visit);
    }

    #[inline]
    fn quiet_moves(&self, visit: impl FnMut(Move)) {
        visit_moves(self, !self.occupied(), visit);
    }

    fn pack(mv: Move) -> u16 {
        (mv.from.index() * Square::COUNT + mv.to.index()) as u16
    }

    fn unpack(&self, packed: u16) -> Option<Move> {
        let square = |index| Square::from_index(index % Square::COUNT);
        let mv = Move { from: square(usize::from(packed) / Square::COUNT), to: square(packed.into()) };
        let piece = self.piece_at(mv.from).filter(|piece| piece.side == self.turn())?;
        let targets = self.reach(piece, mv.from) & !self.side(piece.side);
        (targets.has(mv.to) && !self.exposed_by(mv).exist()).then_some(mv)
    }

    #[inline]
    fn slot(&self, mv: Move) -> usize {
        let kind = self.kind_at(mv.from).map_or(0, |kind| kind as usize);
        (kind * 2 + self.turn() as usize) * Square::COUNT + mv.to.index()
    }

    #[inline]
    fn gives_check(&self, mv: Move) -> bool {
        self.checks_with(mv)
    }

    #[inline]
    fn gain(&self, mv: Move) -> Score {
        self.kind_at(mv.to).map_or(0, worth)
    }

    fn exchange_nets(&self, mv: Move, threshold: Score) -> bool {
        exchange::nets(self, mv, threshold)
    }

    fn after_pass(&self) -> Option<Board> {
        let officers = self.side(self.turn()) & self.attacking_pieces() & !self.kind(Kind::Soldier);
        let mut next = *self;
        next.pass();
        officers.exist().then_some(next)
    }

    fn evaluator(network: Option<&Network>) -> Evaluator<'_> {
        static TRAINED: LazyLock<Network> = LazyLock::new(Network::trained::<Board>);
        Evaluator::new(network.unwrap_or_else(|| &TRAINED), Level::new())
    }

    fn evaluate(&self, evaluator: &mut Evaluator) -> Score {
        evaluator.evaluate(self)
    }

    fn structures(&self) -> [u64; 3] {
        let officers = self.kind(Kind::Horse) | self.kind(Kind::Cannon) | self.kind(Kind::Chariot);
        let [first, second] = Side::BOTH.map(|side| (self.side(side) & officers).digest());
        [(self.occupied() & !officers).digest() ^ u64::from(officers.size()), first, second]
    }

    fn reversible_plies(&self) -> usize {
        self.quiet_plies().into()
    }

    fn look_up(&self, tables: &Tables) -> Option<Value> {
        (self.occupied().size() <= tables.most_pieces()).then(|| tables.probe(self).ok())?
    }

    fn is_dead(&self) -> bool {
        !self.attacking_pieces().exist()
    }
}

#[inline]
fn visit_moves(board: &Board, wanted: Points, mut visit: impl FnMut(Move)) {
    board.generate(wanted, |from, targets| targets.for_each(|to| visit(Move { from, to })));
}
