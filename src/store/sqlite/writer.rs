//! The one task that writes. It runs every waiting transaction inside one of SQLite's, so that they share the cost
//! of reaching the disk. Each has a savepoint, so one that fails takes nothing of its neighbours' with it.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use sqlx::query;
use tokio::sync::{Mutex, mpsc};
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;

use super::{Pool, file};
use crate::store::db::sql;
use crate::store::transaction::{Commits, Open, Transaction, Work};
use crate::store::{Db, StoreError};

const LARGEST_BATCH: usize = 256;

/// So many wait only if the database has stalled, and then a quick refusal is the better answer.
const LONGEST_QUEUE: usize = 8_192;

/// SQLite has no queue for its lock. One who waits for it looks again every 25 ms at first, and must find it free.
const PAUSE_FOR_A_SERVER: Duration = Duration::from_millis(30);

#[derive(Clone)]
pub struct Writer {
    queue: mpsc::Sender<Transaction>,
    closing: CancellationToken,
    task: TaskTracker,
}

impl Writer {
    /// A command's writer makes way for any server on the file `shared`.
    pub(super) fn new(pool: Pool, commits: Commits, shared: Option<PathBuf>) -> Writer {
        let (queue, waiting) = mpsc::channel(LONGEST_QUEUE);
        let writer = Writer { queue, closing: CancellationToken::new(), task: TaskTracker::new() };
        writer.task.spawn(write(pool, commits, shared, waiting, writer.closing.clone()));
        writer
    }

    /// If there is no room the transaction is dropped, which its caller sees.
    pub(in crate::store) fn start(&self, transaction: Transaction) {
        _ = self.queue.try_send(transaction);
    }

    pub async fn close(&self) {
        self.closing.cancel();
        self.task.close();
        self.task.wait().await;
    }
}

async fn write(
    pool: Pool,
    commits: Commits,
    shared: Option<PathBuf>,
    mut waiting: mpsc::Receiver<Transaction>,
    closing: CancellationToken,
) {
    loop {
        let mut batch = Vec::new();
        if closing.run_until_cancelled(waiting.recv_many(&mut batch, LARGEST_BATCH)).await.is_none() {
            waiting.close();
            waiting.recv_many(&mut batch, LARGEST_BATCH).await;
        }
        if batch.is_empty() {
            return pool.connections.close().await;
        }
        let (works, callers): (Vec<_>, Vec<_>) = batch.into_iter().map(|one| (one.work, one.ended)).unzip();
        let ended = commit(&pool, works, &commits).await;
        callers.into_iter().for_each(|caller| _ = caller.send(ended.clone()));
        if shared.as_deref().is_some_and(file::is_served) {
            tokio::time::sleep(PAUSE_FOR_A_SERVER).await;
        }
    }
}

async fn commit(pool: &Pool, works: Vec<Work>, commits: &Commits) -> Result<(), StoreError> {
    let (began, count) = (Instant::now(), works.len());
    let open = Open::shared(Db::Sqlite(pool.acquire().await?));
    if let Err(error) = run_all(&open, works).await {
        // It is refused only if SQLite has rolled back by itself.
        _ = run(&open, "ROLLBACK").await;
        return Err(error);
    }
    commits.count(count, began);
    open.lock().await.notices.drain(..).for_each(&*commits.announce);
    Ok(())
}

async fn run_all(open: &Arc<Mutex<Open>>, works: Vec<Work>) -> Result<(), StoreError> {
    let mut next_savepoint = "BEGIN IMMEDIATE; SAVEPOINT caller";
    for work in works {
        run(open, next_savepoint).await?;
        if !work.run(open).await {
            let whole_batch_failed =
                |_| StoreError::unavailable("it has rolled a write back, as when the disk is full");
            run(open, "ROLLBACK TO caller").await.map_err(whole_batch_failed)?;
        }
        next_savepoint = "RELEASE caller; SAVEPOINT caller";
    }
    run(open, "COMMIT").await
}

async fn run(open: &Mutex<Open>, statements: &'static str) -> Result<(), StoreError> {
    let db = &mut open.lock().await.db;
    sql!(db.execute(query(statements))).map(drop)
}
