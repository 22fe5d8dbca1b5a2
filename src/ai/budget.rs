//! When a search has to stop.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use super::crew::{Crew, Post};
use super::limits::SearchLimits;

/// Reading the clock costs more than a node, so it is read only this often.
const NODES_BETWEEN_LOOKS: u64 = 256;

pub struct Budget<'a> {
    pub limits: SearchLimits,
    cancelled: &'a AtomicBool,
    /// See [`Budget::with_clock_held`].
    clock_is_held: Option<&'a AtomicBool>,
    /// The thread's place among those of its search, unless it is the only one.
    post: Option<(&'a Crew<'a>, Post)>,
    began: Instant,
    /// The limits on time count from here.
    clock_began: Instant,
    nodes: u64,
    /// The helpers', as far as the leader has heard of them.
    others_nodes: u64,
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
            post: None,
            began,
            clock_began: began,
            nodes: 0,
            others_nodes: 0,
            has_result: false,
            is_spent: false,
        }
    }

    /// While the flag is set, as when pondering, the search's time is not used up. What it [lends](Budget::lend)
    /// is, or a task that never ends would keep the search from starting.
    pub fn with_clock_held(self, clock_is_held: Option<&'a AtomicBool>) -> Budget<'a> {
        Budget { clock_is_held, ..self }
    }

    pub fn at_post(self, crew: &'a Crew<'a>, post: Post) -> Budget<'a> {
        Budget { post: Some((crew, post)), ..self }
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
        self.is_spent |= self.has_result && self.nodes() >= self.limits.nodes;
        if self.is_spent {
            return true;
        }
        self.nodes += 1;
        if self.nodes.is_multiple_of(NODES_BETWEEN_LOOKS) {
            self.is_spent = self.must_stop();
        }
        self.is_spent
    }

    #[cold]
    fn must_stop(&mut self) -> bool {
        match self.post {
            None => {}
            Some((crew, Post::Leader)) => self.others_nodes = crew.nodes(),
            Some((crew, Post::Helper(number))) => return !crew.goes_on_after(number, NODES_BETWEEN_LOOKS),
        }
        self.cancelled.load(Ordering::Relaxed) || self.has_used(self.limits.time)
    }

    /// Lets `task` use one part in `parts` of the budget.
    pub fn lend<T>(&mut self, parts: u32, task: impl FnOnce(&mut Budget) -> T) -> T {
        let limits = SearchLimits {
            nodes: self.limits.nodes / u64::from(parts),
            ..SearchLimits::within(self.limits.even_time() / parts)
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

    /// Called after each completed depth, with how many in a row have confirmed the best move.
    pub fn note_result(&mut self, stability: usize) {
        self.has_result = true;
        self.is_spent |=
            self.nodes() >= self.limits.enough_nodes || self.has_used(self.limits.enough_time(stability));
    }

    pub fn nodes(&self) -> u64 {
        self.nodes + self.others_nodes
    }

    pub fn elapsed(&self) -> Duration {
        self.began.elapsed()
    }
}
