//! Jobs for the tasks that own the connections, which take as many at once as are waiting.

use std::sync::Arc;
use std::time::Duration;

use tokio::sync::{Mutex, mpsc, oneshot};
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;

use super::StoreError;
use super::database::PATIENCE;

/// So many jobs wait only if the database has stalled, and then a quick refusal is the better answer.
const LONGEST: usize = 8_192;

/// A caller waits no longer. Its write may still be committed.
pub const LONGEST_WAIT: Duration = PATIENCE.saturating_mul(2);

pub struct Job<Q, A> {
    pub request: Q,
    pub answer: oneshot::Sender<Result<A, StoreError>>,
}

pub struct Queue<Q, A> {
    jobs: mpsc::Sender<Job<Q, A>>,
    closing: CancellationToken,
    tasks: TaskTracker,
}

/// The tasks' end of a queue.
pub struct Waiting<Q, A> {
    jobs: Mutex<mpsc::Receiver<Job<Q, A>>>,
    closing: CancellationToken,
}

impl<Q, A> Queue<Q, A> {
    pub fn start<F>(tasks: usize, mut work: impl FnMut(Arc<Waiting<Q, A>>) -> F) -> Queue<Q, A>
    where
        F: Future<Output = ()> + Send + 'static,
    {
        let (sender, receiver) = mpsc::channel(LONGEST);
        let queue = Queue { jobs: sender, closing: CancellationToken::new(), tasks: TaskTracker::new() };
        let waiting = Arc::new(Waiting { jobs: Mutex::new(receiver), closing: queue.closing.clone() });
        for _ in 0..tasks {
            queue.tasks.spawn(work(waiting.clone()));
        }
        queue
    }

    pub async fn ask(&self, request: Q) -> Result<A, StoreError> {
        let (answer, answered) = oneshot::channel();
        let refused = || {
            StoreError::unavailable(if self.closing.is_cancelled() {
                "it is closed"
            } else {
                "too much is waiting"
            })
        };
        self.jobs.try_send(Job { request, answer }).map_err(|_| refused())?;
        let answer = tokio::time::timeout(LONGEST_WAIT, answered).await;
        answer.map_err(|_| StoreError::unavailable("it has not answered in time"))?.map_err(|_| refused())?
    }

    /// Returns once the waiting jobs are done and the tasks have ended.
    pub async fn close(&self) {
        self.closing.cancel();
        self.tasks.close();
        self.tasks.wait().await;
    }
}

impl<Q, A> Waiting<Q, A> {
    /// Up to `most` jobs, or `None` once the queue is closed and empty.
    pub async fn take(&self, most: usize) -> Option<Vec<Job<Q, A>>> {
        let (mut jobs, mut batch) = (self.jobs.lock().await, Vec::new());
        if self.closing.run_until_cancelled(jobs.recv_many(&mut batch, most)).await.is_none() {
            jobs.close();
            jobs.recv_many(&mut batch, most).await;
        }
        Some(batch).filter(|batch| !batch.is_empty())
    }
}
