//! What the threats on the board leave the side to move.

use super::cell::{Cell, Cells};
use super::field::Field;
use super::shapes::Threat;

pub enum Situation {
    /// This move wins in so many plies.
    Won(Cell, usize),
    /// The opponent makes five with its next move.
    Lost,
    /// The opponent has a four, which this move blocks.
    MustBlock(Cell),
    /// The opponent is about to make an open four or two fours.
    MustDefend,
    Free,
}

impl Field {
    #[inline]
    pub fn situation(&self) -> Situation {
        let (mover, opponent) = (self.turn(), !self.turn());
        if let Some(five) = self.threats(mover, Threat::Five).next() {
            return Situation::Won(five, 1);
        }
        let mut fives = self.threats(opponent, Threat::Five);
        if let Some(block) = fives.next() {
            return if fives.next().is_none() && self.allows(mover, block) {
                Situation::MustBlock(block)
            } else {
                Situation::Lost
            };
        }
        match self.threats(mover, Threat::Winning).next() {
            Some(cell) => Situation::Won(cell, 3),
            None if self.threats(opponent, Threat::Winning).next().is_some() => Situation::MustDefend,
            None => Situation::Free,
        }
    }

    /// The only moves that do not lose at once under [`Situation::MustDefend`]: those that spoil all of the
    /// opponent's winning points, and then the mover's own fours.
    pub fn defences(&self) -> Cells {
        let (mover, opponent) = (self.turn(), !self.turn());
        let mut dangers = self.threats(opponent, Threat::Winning);
        let mut cells: Cells =
            dangers.next().into_iter().flat_map(|danger| self.spoilers(opponent, danger)).collect();
        dangers.for_each(|danger| {
            cells.retain(|cell| self.spoilers(opponent, danger).any(|spoiler| spoiler == *cell))
        });
        cells.retain(|cell| self.allows(mover, *cell));
        self.sort_by_urgency(&mut cells);
        for four in self.threats(mover, Threat::Four) {
            if !cells.contains(&four) {
                cells.push(four);
            }
        }
        cells
    }

    /// What a point builds counts for more than what it blocks.
    #[inline]
    pub fn urgency(&self, cell: Cell) -> i32 {
        3 * i32::from(self.prospect(cell, self.turn()).urgency)
            + 2 * i32::from(self.prospect(cell, !self.turn()).urgency)
    }

    pub fn sort_by_urgency(&self, cells: &mut [Cell]) {
        cells.sort_by_key(|&cell| -self.urgency(cell));
    }
}
