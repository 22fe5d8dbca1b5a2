//! What both databases' transactions share: the handle that the work gets, and the way back to the caller.

use std::ops::{Deref, DerefMut};
use std::panic::AssertUnwindSafe;
use std::sync::Arc;
use std::time::Instant;

use futures_util::FutureExt;
use futures_util::future::BoxFuture;
use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::histogram::{Histogram, exponential_buckets};
use prometheus_client::registry::Registry;
use tokio::sync::{Mutex, OwnedMutexGuard, oneshot};

use super::{Db, LONGEST_WAIT, Notice, Role, StoreError};

/// An open transaction. It reads as a [`Db`] does, and sees its own writes.
// It owns its hold on the connection, since a borrowing `async` closure cannot be declared `Send`.
pub struct Tx {
    open: OwnedMutexGuard<Open>,
    role: Role,
}

/// A connection between `BEGIN` and `COMMIT`, with what is to be announced afterwards.
pub(super) struct Open {
    pub db: Db,
    pub notices: Vec<Notice>,
}

impl Open {
    pub fn shared(db: Db) -> Arc<Mutex<Open>> {
        Arc::new(Mutex::new(Open { db, notices: Vec::new() }))
    }
}

impl Tx {
    pub fn announce(&mut self, notice: Notice) {
        self.open.notices.push(notice);
    }

    pub(super) fn notices(&self) -> &[Notice] {
        &self.open.notices
    }

    pub fn keeps_webhooks(&self) -> bool {
        self.role.keeps_webhooks()
    }
}

impl Deref for Tx {
    type Target = Db;

    fn deref(&self) -> &Db {
        &self.open.db
    }
}

impl DerefMut for Tx {
    fn deref_mut(&mut self) -> &mut Db {
        &mut self.open.db
    }
}

/// A caller's work with its types erased, and where to say whether the commit went through.
pub(super) struct Transaction {
    pub work: Work,
    pub ended: oneshot::Sender<Result<(), StoreError>>,
}

pub(super) struct Work(Box<dyn FnOnce(OwnedMutexGuard<Open>) -> BoxFuture<'static, bool> + Send>);

impl Work {
    /// Says whether what it wrote is to be kept. If not, its notices are dropped.
    pub async fn run(self, open: &Arc<Mutex<Open>>) -> bool {
        let held = open.clone().lock_owned().await;
        let earlier_notices = held.notices.len();
        let has_succeeded = AssertUnwindSafe(self.0(held)).catch_unwind().await.unwrap_or(false);
        if !has_succeeded {
            open.lock().await.notices.truncate(earlier_notices);
        }
        has_succeeded
    }
}

pub(super) struct Answer<T, E> {
    result: oneshot::Receiver<Result<T, E>>,
    ended: oneshot::Receiver<Result<(), StoreError>>,
}

pub(super) fn prepare<T, E, F>(
    role: Role,
    work: impl FnOnce(Tx) -> F + Send + 'static,
) -> (Transaction, Answer<T, E>)
where
    F: Future<Output = Result<T, E>> + Send + 'static,
    T: Send + 'static,
    E: From<StoreError> + Send + 'static,
{
    let ((keep, result), (end, ended)) = (oneshot::channel(), oneshot::channel());
    let work = Work(Box::new(move |open| {
        Box::pin(async move {
            let (shared, first) = (OwnedMutexGuard::mutex(&open).clone(), open.notices.len());
            let mut result = work(Tx { open, role }).await;
            if role == Role::Tool
                && result.is_ok()
                && let Err(error) = leave_notices(shared, first).await
            {
                result = Err(error.into());
            }
            let has_succeeded = result.is_ok();
            _ = keep.send(result);
            has_succeeded
        })
    }));
    (Transaction { work, ended: end }, Answer { result, ended })
}

fn leave_notices(open: Arc<Mutex<Open>>, first: usize) -> BoxFuture<'static, Result<(), StoreError>> {
    Box::pin(async move { Tx { open: open.lock_owned().await, role: Role::Tool }.leave_notices(first).await })
}

impl<T, E: From<StoreError>> Answer<T, E> {
    /// What the work gave counts only once its transaction has ended as it should.
    pub async fn received(mut self, commits: &Commits) -> Result<T, E> {
        let ended = match tokio::time::timeout(LONGEST_WAIT, self.ended).await {
            Ok(Ok(ended)) => ended,
            Ok(Err(_)) => Err(StoreError::unavailable("it is closed, or too many writes are waiting")),
            Err(_) => Err(StoreError::unavailable("it has not answered in time")),
        };
        ended.inspect_err(|_| _ = commits.failures.inc())?;
        self.result.try_recv().map_err(|_| StoreError::Bug("a transaction panicked".into()))?
    }
}

pub(super) type Announce = Arc<dyn Fn(Notice) + Send + Sync>;

/// Who hears of commits.
#[derive(Clone)]
pub(super) struct Commits {
    pub announce: Announce,
    sizes: Histogram,
    seconds: Histogram,
    failures: Counter,
}

impl Commits {
    pub fn new(announce: Announce) -> Commits {
        Commits {
            announce,
            sizes: Histogram::new(exponential_buckets(1.0, 2.0, 9)),
            seconds: Histogram::new(exponential_buckets(0.000_25, 4.0, 8)),
            failures: Counter::default(),
        }
    }

    pub fn count(&self, transactions: usize, began: Instant) {
        self.sizes.observe(transactions as f64);
        self.seconds.observe(began.elapsed().as_secs_f64());
    }

    pub fn register_metrics(&self, registry: &mut Registry) {
        let Commits { sizes, seconds, failures, .. } = self.clone();
        registry.register("commit_batch_writes", "Transactions that shared a commit", sizes);
        registry.register("commit_duration_seconds", "How long a batch took to commit", seconds);
        registry.register("failed_writes", "Writes that the database could not take", failures);
    }
}
