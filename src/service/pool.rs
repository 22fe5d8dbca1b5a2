//! The threads that do all heavy work, so that none of it runs on an HTTP worker.

use std::collections::VecDeque;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Condvar, Mutex, PoisonError};

use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::family::Family;
use prometheus_client::registry::Registry;
use tokio::sync::oneshot;

use super::{Error, Result, lock};

/// Waiting jobs start in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Priority {
    /// The computer's move in a live game. It is never refused, since the move that it answers is stored.
    Reply,
    /// Work of a moment, for which a caller waits.
    Brief,
    /// Analysis. It never takes the last thread, so that the others need not wait for it.
    Study,
}

struct Job {
    work: Box<dyn FnOnce(&AtomicBool) + Send>,
    cancelled: Arc<AtomicBool>,
}

#[derive(Default)]
struct Queues {
    waiting: [VecDeque<Job>; 3],
    studying: usize,
    is_closed: bool,
}

struct Shared {
    queues: Mutex<Queues>,
    changed: Condvar,
    most_studies: usize,
}

pub struct Pool {
    shared: Arc<Shared>,
    longest_queue: usize,
    jobs: Family<[(&'static str, &'static str); 1], Counter>,
}

struct CancelOnDrop(Arc<AtomicBool>);

impl Drop for CancelOnDrop {
    fn drop(&mut self) {
        self.0.store(true, Ordering::Relaxed);
    }
}

impl Pool {
    pub fn new(cores: usize, longest_queue: usize) -> Pool {
        let shared =
            Arc::new(Shared { queues: Mutex::default(), changed: Condvar::new(), most_studies: cores });
        for _ in 0..=cores {
            let shared = shared.clone();
            std::thread::spawn(move || shared.work());
        }
        Pool { shared, longest_queue, jobs: Family::default() }
    }

    pub fn register_metrics(&self, registry: &mut Registry) {
        registry.register("pool_jobs", "Searches and other heavy work begun", self.jobs.clone());
    }

    pub fn require_room(&self, priority: Priority) -> Result<()> {
        let queue = &mut lock(&self.shared.queues).waiting[priority as usize];
        queue.retain(|job| !job.cancelled.load(Ordering::Relaxed));
        if queue.len() < self.longest_queue { Ok(()) } else { Err(Error::Busy) }
    }

    /// Runs `work` on a thread of the pool. Dropping the future sets the flag that `work` is given.
    pub async fn run<T: Send + 'static>(
        &self,
        priority: Priority,
        work: impl FnOnce(&AtomicBool) -> T + Send + 'static,
    ) -> Result<T> {
        if priority != Priority::Reply {
            self.require_room(priority)?;
        }
        self.jobs.get_or_create(&[("priority", ["reply", "brief", "study"][priority as usize])]).inc();
        let cancel = CancelOnDrop(Arc::default());
        let (answer, answered) = oneshot::channel();
        let work = Box::new(move |cancelled: &AtomicBool| drop(answer.send(work(cancelled))));
        lock(&self.shared.queues).waiting[priority as usize]
            .push_back(Job { work, cancelled: cancel.0.clone() });
        self.shared.changed.notify_one();
        answered.await.map_err(|_| Error::Internal)
    }
}

impl Drop for Pool {
    fn drop(&mut self) {
        lock(&self.shared.queues).is_closed = true;
        self.shared.changed.notify_all();
    }
}

impl Shared {
    fn work(&self) {
        while let Some((Job { work, cancelled }, priority)) = self.next_job() {
            if !cancelled.load(Ordering::Relaxed) {
                // A panic drops the job's answer, which its caller sees. The thread goes on.
                _ = catch_unwind(AssertUnwindSafe(|| work(&cancelled)));
            }
            if priority == Priority::Study {
                lock(&self.queues).studying -= 1;
                self.changed.notify_one();
            }
        }
    }

    fn next_job(&self) -> Option<(Job, Priority)> {
        let mut queues = lock(&self.queues);
        while !queues.is_closed {
            for priority in [Priority::Reply, Priority::Brief, Priority::Study] {
                let is_study = priority == Priority::Study;
                if (!is_study || queues.studying < self.most_studies)
                    && let Some(job) = queues.waiting[priority as usize].pop_front()
                {
                    queues.studying += usize::from(is_study);
                    return Some((job, priority));
                }
            }
            queues = self.changed.wait(queues).unwrap_or_else(PoisonError::into_inner);
        }
        None
    }
}
