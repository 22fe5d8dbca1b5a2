//! The one task that writes. It commits every waiting write in one transaction, so that they share the cost
//! of reaching the disk, and answers each only afterwards.
//!
//! A caller that hangs up drops only its answer: the write and its notices go ahead.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Instant;

use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::histogram::{Histogram, exponential_buckets};
use prometheus_client::registry::Registry;

use super::database::{Database, Role};
use super::link::Link;
use super::queue::{self, Queue, Waiting};
use super::{Announce, StoreError, Write};

const LARGEST_BATCH: usize = 256;

type Job = queue::Job<Write, ()>;

pub struct Writer {
    queue: Queue<Write, ()>,
    metrics: Metrics,
}

#[derive(Clone)]
struct Metrics {
    sizes: Histogram,
    seconds: Histogram,
    failures: Counter,
}

impl Writer {
    pub fn start(database: &Database, announce: Announce) -> Writer {
        let metrics = Metrics {
            sizes: Histogram::new(exponential_buckets(1.0, 2.0, 9)),
            seconds: Histogram::new(exponential_buckets(0.000_25, 4.0, 8)),
            failures: Counter::default(),
        };
        let task = |waiting| {
            Task { link: database.link(Role::Writer), announce: announce.clone(), metrics: metrics.clone() }
                .work(waiting)
        };
        Writer { queue: Queue::start(1, task), metrics }
    }

    pub async fn commit(&self, write: Write) -> Result<(), StoreError> {
        self.queue.ask(write).await
    }

    pub fn register_metrics(&self, registry: &mut Registry) {
        let Metrics { sizes, seconds, failures } = self.metrics.clone();
        registry.register("commit_batch_writes", "Writes that shared a commit", sizes);
        registry.register("commit_duration_seconds", "How long a batch took to commit", seconds);
        registry.register("failed_writes", "Writes that the database could not take", failures);
    }

    pub async fn close(&self) {
        self.queue.close().await;
    }
}

/// Why a transaction was not committed.
enum Failure {
    /// It could not begin or end, as when another process holds the lock or the disk is full.
    Whole(StoreError),
    /// By their place, the writes that clashed or met an error.
    Writes(BTreeMap<usize, StoreError>),
}

struct Task {
    link: Link,
    announce: Announce,
    metrics: Metrics,
}

impl Task {
    async fn work(mut self, waiting: Arc<Waiting<Write, ()>>) {
        while let Some(mut batch) = waiting.take(LARGEST_BATCH).await {
            // No caller has had its answer yet, so any order is right, and like writes run quicker side by side.
            batch.sort_by_key(|job| (job.request.statements.len(), job.request.statements[0].0.sql.as_ptr()));
            self.settle(batch).await;
        }
        self.link.close().await;
    }

    /// A write that fails in company is tried again alone, so that it neither fails its neighbours nor is failed
    /// by what they left half done.
    async fn settle(&mut self, batch: Vec<Job>) {
        let mut groups = vec![batch];
        while let Some(group) = groups.pop() {
            match self.commit(&group).await {
                Ok(()) => self.answer(group, &Ok(())),
                Err(Failure::Whole(error)) => self.answer(group, &Err(error)),
                Err(Failure::Writes(faults)) if group.len() == 1 => {
                    self.answer(group, &Err(faults[&0].clone()))
                }
                Err(Failure::Writes(faults)) => {
                    let mut sound = Vec::new();
                    for (place, job) in group.into_iter().enumerate() {
                        if faults.contains_key(&place) { groups.push(vec![job]) } else { sound.push(job) }
                    }
                    groups.extend(Some(sound).filter(|sound| !sound.is_empty()));
                }
            }
        }
    }

    async fn commit(&mut self, group: &[Job]) -> Result<(), Failure> {
        let (began, whole) = (Instant::now(), |error: sqlx::Error| Failure::Whole(error.into()));
        let (writes, conditions): (Vec<_>, Vec<_>) = group
            .iter()
            .enumerate()
            .flat_map(|(place, job)| {
                job.request.statements.iter().map(move |(one, clash)| (one, (place, *clash)))
            })
            .unzip();
        let begin = self.link.database.begin_writing();
        let (done, result) = self.link.run_afresh(&Vec::from_iter(begin.iter().chain(writes))).await;
        let Some(done) = done.get(begin.len()..) else { return result.map_err(whole) };
        let mut faults = BTreeMap::new();
        for (done, &(place, clash)) in done.iter().zip(&conditions) {
            if let Some(clash) = clash.filter(|_| done.changed == 0) {
                faults.entry(place).or_insert(StoreError::Clash(clash));
            }
        }
        if let Err(error) = result {
            let (place, _) = conditions[done.len().min(conditions.len() - 1)];
            faults.entry(place).or_insert(error.into());
        } else if !faults.is_empty() {
            self.link.roll_back().await;
        }
        if !faults.is_empty() {
            return Err(Failure::Writes(faults));
        }

        let end = self.link.database.commit(group.iter().flat_map(|job| &job.request.notices));
        self.link.run_all(&end).await.map_err(whole)?;
        self.metrics.sizes.observe(group.len() as f64);
        self.metrics.seconds.observe(began.elapsed().as_secs_f64());
        Ok(())
    }

    fn answer(&self, group: Vec<Job>, result: &Result<(), StoreError>) {
        if let Err(StoreError::Unavailable(_)) = result {
            self.metrics.failures.inc_by(group.len() as u64);
        }
        for Job { request, answer } in group {
            // A commit whose confirmation was lost may have happened, and a needless notice costs only a read.
            if !matches!(result, Err(StoreError::Clash(_))) {
                request.notices.into_iter().for_each(&*self.announce);
            }
            _ = answer.send(result.clone());
        }
    }
}
