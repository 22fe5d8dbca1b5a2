//! How many of a table's positions are won, drawn and lost. They are counted when it is built, and kept in its file.

use std::cmp::Reverse;

use super::index::Lane;
use super::{Material, Value, Verdict};
use crate::rules::BySide;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Statistics {
    /// The stronger side is red.
    pub table: Material,
    /// By the side to move.
    pub tallies: BySide<Tally>,
    /// The size of the file.
    pub bytes: u64,
}

/// Counts of legal positions, in which a position and its mirror image are two.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    pub wins: u64,
    pub draws: u64,
    pub losses: u64,
    /// Those of the wins and losses that would be draws if perpetual check were allowed.
    pub by_perpetual_check: u64,
    /// The longest that the side to move needs to force mate, if it ever can.
    pub longest_mate: Option<LongestMate>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LongestMate {
    pub plies: u16,
    /// The first of the [`Positions`](crate::endgame::Positions) that takes so long.
    pub slot: u64,
}

impl Tally {
    pub fn positions(&self) -> u64 {
        self.wins.saturating_add(self.draws).saturating_add(self.losses)
    }

    /// Counts legal positions of the row that begins at `first_slot`. Unless it is symmetric, they count twice.
    pub(super) fn count(
        &mut self,
        first_slot: u64,
        is_symmetric: bool,
        values: impl Iterator<Item = (Lane, Value)>,
    ) {
        let weight = if is_symmetric { 1 } else { 2 };
        for (lane, value) in values {
            let weight_if = |condition: bool| u64::from(condition) * weight;
            self.wins += weight_if(value.verdict() == Verdict::Win);
            self.draws += weight_if(value.verdict() == Verdict::Draw);
            self.losses += weight_if(value.verdict() == Verdict::Loss);
            self.by_perpetual_check += weight_if(value.rests_on_perpetual_check());
            if let (Verdict::Win, Some(plies)) = (value.verdict(), value.plies()) {
                self.note(LongestMate { plies, slot: first_slot + lane.index() as u64 });
            }
        }
    }

    pub(super) fn add(&mut self, other: Tally) {
        self.wins += other.wins;
        self.draws += other.draws;
        self.losses += other.losses;
        self.by_perpetual_check += other.by_perpetual_check;
        other.longest_mate.into_iter().for_each(|mate| self.note(mate));
    }

    fn note(&mut self, mate: LongestMate) {
        let rank = |mate: LongestMate| (mate.plies, Reverse(mate.slot));
        if self.longest_mate.is_none_or(|longest| rank(mate) > rank(longest)) {
            self.longest_mate = Some(mate);
        }
    }
}
