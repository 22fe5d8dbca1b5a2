//! When a search has to stop.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

/// Reading the clock costs more than a node, so it is read only this often.
const NODES_BETWEEN_LOOKS: u64 = 256;

#[derive(Clone, Copy, Debug)]
pub struct Limits {
    pub time: Duration,
    pub nodes: u64,
    pub depth: u8,
    /// How many of the best moves get an exact score.
    pub lines: usize,
}

impl Limits {
    pub const MAX_DEPTH: u8 = 64;

    pub const fn within(time: Duration) -> Limits {
        Limits { time, nodes: u64::MAX, depth: Limits::MAX_DEPTH, lines: 1 }
    }
}

pub struct Budget<'a> {
    pub limits: Limits,
    cancelled: &'a AtomicBool,
    began: Instant,
    nodes: u64,
    /// The node limit waits for a first result, so that the smallest budget still gives a considered move.
    has_result: bool,
    is_spent: bool,
}

impl<'a> Budget<'a> {
    pub fn new(limits: Limits, cancelled: &'a AtomicBool) -> Budget<'a> {
        Budget { limits, cancelled, began: Instant::now(), nodes: 0, has_result: false, is_spent: false }
    }

    /// Counts a node, and says whether the search must stop.
    #[inline]
    pub fn spend(&mut self) -> bool {
        self.is_spent |= self.has_result && self.nodes >= self.limits.nodes;
        if self.is_spent {
            return true;
        }
        self.nodes += 1;
        if self.nodes.is_multiple_of(NODES_BETWEEN_LOOKS) {
            self.is_spent = self.cancelled.load(Ordering::Relaxed) || self.elapsed() >= self.limits.time;
        }
        self.is_spent
    }

    pub fn is_spent(&self) -> bool {
        self.is_spent
    }

    pub fn note_result(&mut self) {
        self.has_result = true;
    }

    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    pub fn elapsed(&self) -> Duration {
        self.began.elapsed()
    }
}
