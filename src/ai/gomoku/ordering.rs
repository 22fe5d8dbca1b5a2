//! The order of the moves: the network's preferences, adjusted by what has worked elsewhere in the search.

use std::cmp::Reverse;

use super::cell::{CELLS, Cell, Cells};
use super::evaluation::Preferences;
use super::search::Search;
use super::shapes::Threat;
use super::tactics::Situation;
use crate::ai::search::nudge;
use crate::rules::{BySide, Side};

const BONUS_PER_STEP: i32 = 75;
const LARGEST_BONUS: i32 = 4_000;
const MERIT_PER_PREFERENCE: i32 = 43;
const KILLER_PREFERENCE: i32 = 150;

/// A level that misjudges positions also overlooks moves: its preferences are off by this many times as much.
const PREFERENCE_NOISE: i32 = 2;

/// By cell, how often a move there has refuted others.
pub struct Merits(BySide<[i16; CELLS]>);

impl Default for Merits {
    fn default() -> Merits {
        Merits(BySide([[0; _]; 2]))
    }
}

impl Merits {
    /// Credits the move that caused a cut-off, and debits those tried before it.
    pub fn learn(&mut self, mover: Side, best: Cell, failed: &[Cell], depth: i32) {
        let (merits, bonus) = (&mut self.0[mover], (BONUS_PER_STEP * depth.max(1)).min(LARGEST_BONUS));
        nudge(&mut merits[best.index()], bonus);
        failed.iter().for_each(|cell| nudge(&mut merits[cell.index()], -bonus));
    }
}

impl Search<'_, '_> {
    /// Puts first what a threat calls for, and then what the network prefers. Otherwise the order is kept.
    pub fn sort_root_moves(&mut self, cells: &mut [Cell]) {
        let called_for = match self.field.situation() {
            Situation::Won(cell, _) | Situation::MustBlock(cell) => Cells::from_iter([cell]),
            Situation::MustDefend => self.field.defences(),
            Situation::Lost => self.field.threats(!self.field.turn(), Threat::Five).collect(),
            Situation::Free => Cells::new(),
        };
        let mut preferences = [None; CELLS];
        for (cell, preference) in self.preferences(false, None) {
            preferences[cell.index()] = Some(preference);
        }
        cells.sort_by_key(|cell| Reverse((called_for.contains(cell), preferences[cell.index()])));
    }

    pub fn preferences(&mut self, is_threatened: bool, killer: Option<Cell>) -> Preferences {
        let defences = is_threatened.then(|| self.field.defences());
        let mut preferences = self.evaluator.preferences(&self.field, defences.as_deref());
        let (merits, key) = (&self.merits.0[self.field.turn()], self.field.key());
        for (cell, preference) in &mut preferences {
            *preference += i32::from(merits[cell.index()]) / MERIT_PER_PREFERENCE
                + KILLER_PREFERENCE * i32::from(Some(*cell) == killer)
                + PREFERENCE_NOISE * self.noise.at(key ^ u64::from(cell.0));
        }
        preferences
    }
}

/// Hands out the moves, the remembered one first. Few are ever tried, so they are not sorted.
pub struct Picker {
    left: Preferences,
    remembered: Option<Cell>,
    favourite: i32,
}

impl Picker {
    pub fn new(left: Preferences, remembered: Option<Cell>) -> Picker {
        Picker { favourite: greatest(&left).unwrap_or_default(), left, remembered }
    }
}

impl Iterator for Picker {
    /// A move, and how much less it is preferred than the favourite.
    type Item = (Cell, i32);

    fn next(&mut self) -> Option<(Cell, i32)> {
        let first =
            self.remembered.take().and_then(|first| self.left.iter().position(|&(cell, _)| cell == first));
        let index = first.or_else(|| {
            let top = greatest(&self.left)?;
            self.left.iter().position(|&(_, preference)| preference == top)
        })?;
        let (cell, preference) = self.left.swap_remove(index);
        Some((cell, self.favourite - preference))
    }
}

fn greatest(preferences: &Preferences) -> Option<i32> {
    preferences.iter().map(|&(_, preference)| preference).max()
}
