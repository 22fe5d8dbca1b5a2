//! When a search has to stop.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

/// Reading the clock costs more than a node, so it is read only this often.
const NODES_BETWEEN_LOOKS: u64 = 256;

/// About what one thread searches, to size the memory of a search that is limited by time.
const NODES_PER_MILLISECOND: u64 = 1_500;

const MOVES_TO_PLAN_FOR: u32 = 25;
const CLOCK_RESERVE: Duration = Duration::from_millis(30);

#[derive(Clone, Copy, Debug)]
pub struct SearchLimits {
    pub time: Duration,
    /// After this long, no deeper search is begun.
    pub enough: Duration,
    pub nodes: u64,
    /// After this many nodes, no deeper search is begun.
    pub enough_nodes: u64,
    pub depth: u8,
    /// How many of the best moves get an exact score.
    pub lines: usize,
}

impl SearchLimits {
    pub const MAX_DEPTH: u8 = 64;
    pub const MAX_LINES: usize = 10;

    pub const fn within(time: Duration) -> SearchLimits {
        SearchLimits {
            time,
            enough: time,
            nodes: u64::MAX,
            enough_nodes: u64::MAX,
            depth: SearchLimits::MAX_DEPTH,
            lines: 1,
        }
    }

    /// A share of the time on a clock, which a depth that has been begun may overrun.
    pub fn on_clock(left: Duration, increment: Duration, moves_to_go: Option<u32>) -> SearchLimits {
        let left = left.saturating_sub(CLOCK_RESERVE.min(left / 2));
        let share =
            left / moves_to_go.unwrap_or(MOVES_TO_PLAN_FOR).clamp(1, MOVES_TO_PLAN_FOR) + increment * 3 / 4;
        SearchLimits { enough: share * 2 / 3, ..SearchLimits::within((share * 3).min(left * 3 / 4)) }
    }

    pub(super) fn expected_nodes(&self) -> u64 {
        self.nodes.min(self.time.as_millis() as u64 * NODES_PER_MILLISECOND)
    }
}

pub struct Budget<'a> {
    pub limits: SearchLimits,
    cancelled: &'a AtomicBool,
    /// See [`Budget::with_clock_held`].
    clock_is_held: Option<&'a AtomicBool>,
    began: Instant,
    /// The limits on time count from here.
    clock_began: Instant,
    nodes: u64,
    /// The node limit waits for a first result, so that the smallest budget still gives a considered move.
    has_result: bool,
    is_spent: bool,
}

impl<'a> Budget<'a> {
    pub fn new(limits: SearchLimits, cancelled: &'a AtomicBool) -> Budget<'a> {
        let began = Instant::now();
        Budget {
            limits,
            cancelled,
            clock_is_held: None,
            began,
            clock_began: began,
            nodes: 0,
            has_result: false,
            is_spent: false,
        }
    }

    /// While the flag is set, as when pondering, the search's time is not used up. What it [lends](Budget::lend)
    /// is, or a task that never ends would keep the search from starting.
    pub fn with_clock_held(self, clock_is_held: Option<&'a AtomicBool>) -> Budget<'a> {
        Budget { clock_is_held, ..self }
    }

    fn has_used(&mut self, time: Duration) -> bool {
        if self.clock_is_held.is_some_and(|flag| flag.load(Ordering::Relaxed)) {
            self.clock_began = Instant::now();
            return false;
        }
        self.clock_began.elapsed() >= time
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
            self.is_spent = self.cancelled.load(Ordering::Relaxed) || self.has_used(self.limits.time);
        }
        self.is_spent
    }

    /// Lets `task` use one part in `parts` of the budget.
    pub fn lend<T>(&mut self, parts: u32, task: impl FnOnce(&mut Budget) -> T) -> T {
        let limits = SearchLimits {
            nodes: self.limits.nodes / u64::from(parts),
            ..SearchLimits::within(self.limits.enough.min(self.limits.time) / parts)
        };
        let mut part = Budget { has_result: true, ..Budget::new(limits, self.cancelled) };
        let result = task(&mut part);
        self.nodes += part.nodes;
        result
    }

    /// Allows as much again, for a task that has its answer and has only to write it down.
    pub fn extend(&mut self) {
        (self.limits.nodes, self.limits.time) = (self.limits.nodes.saturating_mul(2), self.limits.time * 2);
    }

    pub fn is_spent(&self) -> bool {
        self.is_spent
    }

    /// Called after each completed depth.
    pub fn note_result(&mut self) {
        self.has_result = true;
        self.is_spent |= self.nodes >= self.limits.enough_nodes || self.has_used(self.limits.enough);
    }

    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    pub fn elapsed(&self) -> Duration {
        self.began.elapsed()
    }
}
