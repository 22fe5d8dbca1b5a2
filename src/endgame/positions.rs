//! A table's positions by number, as the referee's boards: for checking a table, and for mining it.

use super::index::{Lane, Layout, Scene, count_slots};
use super::{Material, TableError};
use crate::rules::Side;
use crate::rules::xiangqi::{Board, Kind, Piece, Square};

/// Every legal position of a material has a slot, or its mirror image has. The stronger side is red.
pub struct Positions(Layout);

impl Positions {
    pub fn of(material: Material) -> Result<Positions, TableError> {
        Layout::of(material).map(Positions)
    }

    /// Those with red to move are the first half.
    pub fn slots(&self) -> u64 {
        count_slots(self.0.rows)
    }

    /// Many slots are empty, since their pieces collide or the side that has moved is in check.
    pub fn get(&self, slot: u64) -> Option<Board> {
        let (half, row) =
            (slot / self.0.first_slot(Side::Second, 0), slot / Lane::COUNT as u64 % self.0.rows as u64);
        let turn = *Side::BOTH.get(usize::try_from(half).ok()?)?;
        self.0.scene(row as usize).board(Lane::of_slot(slot), turn)
    }
}

impl Scene {
    /// It is the referee that decides whether the position is legal.
    pub fn board(&self, lane: Lane, turn: Side) -> Option<Board> {
        if !self.is_used() || Side::BOTH.into_iter().any(|side| self.occupied.has(lane.general(side))) {
            return None;
        }
        let mut letters = ['1'; Square::COUNT];
        for side in Side::BOTH {
            letters[lane.general(side).index()] = Piece { side, kind: Kind::General }.letter();
        }
        for party in &self.parties {
            party.squares().for_each(|square| letters[square.index()] = party.piece().letter());
        }
        let ranks = Vec::from_iter(letters.rchunks(Square::FILES as usize).map(String::from_iter));
        Board::from_fen(&(ranks.join("/") + if turn == Side::First { " w" } else { " b" })).ok()
    }
}
