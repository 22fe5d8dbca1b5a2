//! Heavy work, on threads of its own, so that none of it runs on an HTTP worker.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::family::Family;
use prometheus_client::registry::Registry;

use super::cores::Cores;
use super::turns::Turns;
use super::{Error, Result};

/// A lane has a thread for each core, and so many more for each core that only those get who have none.
const SPARE_THREADS_PER_CORE: usize = 3;

/// Each kind of work has [`Turns`] of its own, so that a short job never waits behind a long one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lane {
    /// The computer's move below full strength, which takes a moment.
    QuickReply,
    /// Its move at full strength.
    Reply,
    /// Work of a moment, for which a caller waits.
    Brief,
    /// Analysis, reviews and animations.
    Study,
}

pub struct CpuPool {
    lanes: [Turns; 4],
    cores: Cores,
    jobs: Family<[(&'static str, &'static str); 1], Counter>,
}

struct CancelOnDrop(Arc<AtomicBool>);

impl Drop for CancelOnDrop {
    fn drop(&mut self) {
        self.0.store(true, Ordering::Relaxed);
    }
}

impl CpuPool {
    pub fn new(cores: usize, longest_queue: usize) -> CpuPool {
        let lanes = std::array::from_fn(|_| Turns::new(cores, cores * SPARE_THREADS_PER_CORE, longest_queue));
        CpuPool { lanes, cores: Cores::new(cores), jobs: Family::default() }
    }

    pub fn register_metrics(&self, registry: &mut Registry) {
        registry.register("pool_jobs", "Searches and other heavy work begun", self.jobs.clone());
    }

    pub fn require_room(&self, lane: Lane, holder: &str) -> Result<()> {
        self.lanes[lane as usize].require_room(holder)
    }

    /// Runs `work` when it is the holder's turn. Dropping the future sets the flag that `work` is given.
    pub async fn run<T: Send + 'static>(
        &self,
        lane: Lane,
        holder: &str,
        work: impl FnOnce(&AtomicBool) -> T + Send + 'static,
    ) -> Result<T> {
        self.run_with_helpers(lane, holder, false, |cancelled, _| work(cancelled)).await
    }

    /// `work` is also told how many more threads it may run, which changes as other jobs come and go.
    pub async fn run_with_helpers<T: Send + 'static>(
        &self,
        lane: Lane,
        holder: &str,
        wants_helpers: bool,
        work: impl FnOnce(&AtomicBool, &AtomicUsize) -> T + Send + 'static,
    ) -> Result<T> {
        let turns = &self.lanes[lane as usize];
        let (label, turn) = match lane {
            // A reply is never refused, since the move that it answers is stored.
            Lane::QuickReply | Lane::Reply => ("reply", turns.take_regardless(holder).await?),
            Lane::Brief => ("brief", turns.take(holder).await?),
            Lane::Study => ("study", turns.take(holder).await?),
        };
        self.jobs.get_or_create(&[("priority", label)]).inc();
        let cancel = CancelOnDrop(Arc::default());
        let (cancelled, core) = (cancel.0.clone(), self.cores.occupy(holder, wants_helpers));
        let job = tokio::task::spawn_blocking(move || {
            let (_turn, core) = (turn, core);
            work(&cancelled, &core.helpers)
        });
        job.await.map_err(|_| Error::bug("a job of the pool panicked"))
    }
}
