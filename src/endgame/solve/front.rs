//! What the threads share about one half of a table while one side's wins are traced.
//!
//! At each level a row of the half in turn is changed by one thread only, and rows of the other half are only
//! marked. Joining the threads orders one level before the next, so every access can be relaxed.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU16, AtomicU64};

use super::allocate;
use crate::endgame::TableError;
use crate::endgame::index::Lanes;
use crate::endgame::value::Level;

/// Each lane is read and written atomically, though not the set as a whole.
#[derive(Default)]
pub struct SharedLanes([AtomicU64; 2]);

impl SharedLanes {
    #[inline(always)]
    pub fn get(&self) -> Lanes {
        Lanes(u128::from(self.0[0].load(Relaxed)) | u128::from(self.0[1].load(Relaxed)) << u64::BITS)
    }

    #[inline(always)]
    pub fn set(&self, lanes: Lanes) {
        self.0.iter().zip(words(lanes)).for_each(|(shared, word)| shared.store(word, Relaxed));
    }

    #[inline(always)]
    fn add(&self, lanes: Lanes) {
        for (shared, word) in self.0.iter().zip(words(lanes)) {
            if word != 0 {
                shared.fetch_or(word, Relaxed);
            }
        }
    }
}

fn words(Lanes(bits): Lanes) -> [u64; 2] {
    [bits as u64, (bits >> u64::BITS) as u64]
}

pub struct SharedLevel(AtomicU16);

impl SharedLevel {
    pub fn get(&self) -> Level {
        Level(self.0.load(Relaxed))
    }

    pub fn set(&self, level: Level) {
        self.0.store(level.0, Relaxed);
    }
}

/// Aligned, so that marking a row touches one cache line.
#[derive(Default)]
#[repr(align(32))]
pub struct Cell {
    /// The winner's legal lanes that are not yet won. The loser's that are not yet lost, though all their captures are.
    pub open: SharedLanes,
    /// Open lanes with a move into a position that has just been decided.
    pub marked: SharedLanes,
}

pub struct Front {
    pub cells: Vec<Cell>,
    /// The next level at which one of the row's captures counts.
    pub due: Vec<SharedLevel>,
    /// The next level at which the row has to be looked at, for its captures or its marks.
    pub alarms: Vec<SharedLevel>,
}

impl Front {
    pub const BYTES_PER_ROW: usize = size_of::<Cell>() + 2 * size_of::<SharedLevel>();

    pub fn new(rows: usize) -> Result<Front, TableError> {
        let levels = || allocate(rows, || SharedLevel(Level::NEVER.0.into()));
        Ok(Front { cells: allocate(rows, Cell::default)?, due: levels()?, alarms: levels()? })
    }

    #[inline(always)]
    pub fn open(&self, row: usize) -> Lanes {
        self.cells[row].open.get()
    }

    /// Has the open ones among `lanes` looked at when `level` comes, which is the next.
    #[inline(always)]
    pub fn mark(&self, row: usize, lanes: Lanes, level: Level) {
        let Cell { open, marked } = &self.cells[row];
        let lanes = lanes & open.get();
        if lanes.exist() {
            marked.add(lanes & !marked.get());
            self.alarms[row].set(level);
        }
    }

    pub fn earliest_alarm(&mut self) -> Level {
        Level(self.alarms.iter_mut().map(|alarm| *alarm.0.get_mut()).fold(Level::NEVER.0, u16::min))
    }
}
