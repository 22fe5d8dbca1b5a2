//! Finds the positions in which the loser can only put off defeat by checking for ever, which loses too (长将).
//!
//! The idea is that of Fang, Hsu and Hsu, "Checking indefinitely in Chinese-chess endgames" (2004). When nothing more
//! can be traced backwards, take the undecided positions in which every move but a check loses. Strike out those with
//! a check that the winner cannot answer by a move back among them, until none is struck out. What is left is a bind.
//!
//! Mutual perpetual check is a draw. So a position in which the loser is in check too only counts if the winner can
//! force the way from it to one in which the loser is not.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use super::front::SharedLanes;
use super::retreat::Retreat;
use super::{CHUNK_ROWS, allocate};
use crate::endgame::TableError;
use crate::endgame::index::Lanes;
use crate::endgame::value::Level;
use crate::rules::Side;

pub const BYTES_PER_ROW: usize = size_of::<SharedLanes>() + size_of::<AtomicBool>() + size_of::<usize>();

/// By row of the loser's half.
pub struct Binds {
    lanes: Vec<SharedLanes>,
    /// Whether the row can have a lane in which every move but a check loses.
    stirred: Vec<AtomicBool>,
}

impl Binds {
    pub fn new(rows: usize) -> Result<Binds, TableError> {
        Ok(Binds {
            lanes: allocate(rows, SharedLanes::default)?,
            stirred: allocate(rows, AtomicBool::default)?,
        })
    }

    /// The lanes that are in the latest bind.
    pub fn lanes(&self, row: usize) -> Lanes {
        self.lanes[row].get()
    }

    /// Notes that another of the row's moves has turned out to lose.
    pub fn stir(&self, row: usize) {
        self.stirred[row].store(true, Relaxed);
    }
}

impl Retreat<'_> {
    /// Sets the alarms of the rows in the bind to `level`, and says whether there are any.
    pub fn find_bind(&self, level: Level) -> Result<bool, TableError> {
        let loser = !self.winner;
        if !self.layout.table.attacks(loser) {
            return Ok(false);
        }
        let mut rows = self.find_cornered()?;
        let checked = rows.iter().map(|&row| (row, self.binds.lanes(row) & self.checked(loser, row)));
        let mut cross_checks = Vec::from_iter(checked.filter(|(_, lanes)| lanes.exist()));
        loop {
            self.admit_cross_checks(&mut cross_checks)?;
            rows.retain(|&row| self.binds.lanes(row).exist());
            if !self.revise(&rows, |&row| (row, self.held(row, self.binds.lanes(row))))? {
                break;
            }
        }
        for &row in &rows {
            self.fronts[loser].alarms[row].set(level);
        }
        Ok(!rows.is_empty())
    }

    /// Begins the bind with every lane in which all moves but checks lose, and gives the rows that have one.
    fn find_cornered(&self) -> Result<Vec<usize>, TableError> {
        let (winner, loser) = (self.winner, !self.winner);
        let unchecked = |row, _| self.fronts[winner].open(row) & !self.checked(winner, row);
        let mut rows =
            Vec::from_iter((0..self.layout.rows).filter(|&row| self.binds.stirred[row].load(Relaxed)));
        self.revise(&rows, |&row| {
            let cornered = self.stranded(loser, row, self.fronts[loser].open(row), unchecked);
            self.binds.stirred[row].store(cornered.exist(), Relaxed);
            (row, cornered)
        })?;
        rows.retain(|&row| self.binds.lanes(row).exist());
        Ok(rows)
    }

    /// Takes out the lanes in which the loser is in check, and lets back those that lead to the rest by force.
    fn admit_cross_checks(&self, cross_checks: &mut Vec<(usize, Lanes)>) -> Result<(), TableError> {
        self.revise(cross_checks, |&(row, lanes)| (row, self.binds.lanes(row) & !lanes))?;
        let admit = |&(row, lanes): &(usize, Lanes)| {
            let bound = self.binds.lanes(row);
            (row, bound | self.held(row, lanes & !bound))
        };
        while self.revise(cross_checks, admit)? {}
        // The bind only shrinks, so what was not let back never will be.
        cross_checks.retain_mut(|(row, lanes)| {
            *lanes &= self.binds.lanes(*row);
            lanes.exist()
        });
        Ok(())
    }

    /// Gives rows new lanes in the bind, and says whether any has changed.
    fn revise<T: Sync>(
        &self,
        items: &[T],
        revised: impl Fn(&T) -> (usize, Lanes) + Sync,
    ) -> Result<bool, TableError> {
        let has_changed = AtomicBool::new(false);
        self.crew.each(items.chunks(CHUNK_ROWS), |items| {
            for (row, lanes) in items.iter().map(&revised) {
                if lanes != self.binds.lanes(row) {
                    self.binds.lanes[row].set(lanes);
                    has_changed.store(true, Relaxed);
                }
            }
        })?;
        Ok(has_changed.into_inner())
    }

    /// Those of the cornered `lanes` in which the winner can answer every check with a move into the bind.
    fn held(&self, row: usize, lanes: Lanes) -> Lanes {
        let unanswered = |row, checks| {
            let checks = checks & self.fronts[self.winner].open(row);
            self.stranded(self.winner, row, checks, |row, _| self.binds.lanes(row))
        };
        self.stranded(!self.winner, row, lanes, unanswered)
    }

    /// Those of `lanes` from which `side` has no move without capture into `set`.
    #[inline(always)]
    fn stranded(&self, side: Side, row: usize, lanes: Lanes, set: impl Fn(usize, Lanes) -> Lanes) -> Lanes {
        if lanes.exist() { lanes & !self.layout.scene(row).reaching(side, lanes, set) } else { lanes }
    }
}
