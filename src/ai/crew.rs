//! Several threads on one position (Lazy SMP). Each runs the whole search, with move histories of its own. They share
//! only the table, through which the helpers spare the leader work.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize};
use std::thread::{Builder, Scope, ScopedJoinHandle};
use std::time::Duration;

use super::deepening::Findings;
use super::score::is_decisive;
use super::search::Experience;

/// How often a helper that has given its core back looks whether it may go on.
const PAUSE: Duration = Duration::from_millis(10);

#[derive(Clone, Copy)]
pub enum Post {
    /// The caller's thread, which watches the limits and reports.
    Leader,
    /// Numbered from 0.
    Helper(usize),
}

pub struct Crew<'a> {
    /// How many helpers there may be. Its owner can change that at any time.
    allowed: &'a AtomicUsize,
    is_dismissed: AtomicBool,
    helpers_nodes: AtomicU64,
}

impl<'a> Crew<'a> {
    pub fn new(allowed: &'a AtomicUsize) -> Crew<'a> {
        Crew { allowed, is_dismissed: AtomicBool::new(false), helpers_nodes: AtomicU64::new(0) }
    }

    pub fn nodes(&self) -> u64 {
        self.helpers_nodes.load(Relaxed)
    }

    /// Counts a helper's latest nodes, waits while its core is wanted elsewhere, and says whether the search goes on.
    pub fn goes_on_after(&self, number: usize, nodes: u64) -> bool {
        self.helpers_nodes.fetch_add(nodes, Relaxed);
        while !self.is_dismissed.load(Relaxed) {
            if number < self.allowed.load(Relaxed) {
                return true;
            }
            std::thread::park_timeout(PAUSE);
        }
        false
    }
}

/// A helper's search, given its number.
pub type Job<'a, M> = &'a (dyn Fn(usize, &mut Experience) -> Findings<M> + Sync);

type Helper<'scope, M> = ScopedJoinHandle<'scope, (Experience, Findings<M>)>;

/// The leader's hold on the helpers' threads.
pub struct Helpers<'scope, 'env, M> {
    scope: &'scope Scope<'scope, 'env>,
    crew: &'env Crew<'env>,
    job: Job<'env, M>,
    /// What the helpers who are not at work have learnt.
    resting: &'env mut Vec<Experience>,
    /// By number.
    working: Vec<Helper<'scope, M>>,
}

impl<'scope, 'env, M: Send> Helpers<'scope, 'env, M> {
    pub fn new(
        scope: &'scope Scope<'scope, 'env>,
        crew: &'env Crew<'env>,
        job: Job<'env, M>,
        resting: &'env mut Vec<Experience>,
    ) -> Self {
        Helpers { scope, crew, job, resting, working: Vec::new() }
    }

    /// Starts those that are newly allowed. If the system has no thread to give, the search does without.
    pub fn recruit(&mut self) {
        for number in self.working.len()..self.crew.allowed.load(Relaxed) {
            let (job, mut experience) = (self.job, self.resting.pop().unwrap_or_default());
            let work = move || {
                let findings = job(number, &mut experience);
                (experience, findings)
            };
            let Ok(helper) = Builder::new().spawn_scoped(self.scope, work) else { break };
            self.working.push(helper);
        }
    }

    /// Ends their work. The leader's findings stand if they are proven, and else those of whoever got deepest.
    pub fn dismiss(mut self, mut best: Findings<M>) -> Findings<M> {
        self.crew.is_dismissed.store(true, Relaxed);
        self.working.iter().for_each(|helper| helper.thread().unpark());
        let is_proven = best.0.iter().any(|line| is_decisive(line.score));
        for helper in self.working.drain(..) {
            let (experience, findings) =
                helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
            self.resting.push(experience);
            if findings.1 > best.1 && !is_proven {
                best = findings;
            }
        }
        best
    }
}

/// Or a leader that panics would wait for its helpers for ever.
impl<M> Drop for Helpers<'_, '_, M> {
    fn drop(&mut self) {
        self.crew.is_dismissed.store(true, Relaxed);
    }
}
