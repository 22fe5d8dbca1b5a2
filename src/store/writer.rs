//! The one task that writes. It commits every waiting write in one transaction, so that they share the cost
//! of reaching the disk, and answers each only afterwards.
//!
//! A caller that hangs up drops only its answer: the write and its notices go ahead.

use sqlx::{SqliteConnection, SqlitePool};
use tokio::sync::{mpsc, oneshot};

use super::{Clash, Notice, StoreError, Write};

const LARGEST_BATCH: usize = 256;

pub struct Job {
    pub write: Write,
    pub answer: oneshot::Sender<Result<(), StoreError>>,
}

/// Why a whole transaction was lost.
enum Failure {
    /// It could not begin, as when another process holds the lock.
    NoAccess(sqlx::Error),
    /// One of the writes may be to blame.
    Midway(sqlx::Error),
}

pub async fn run(pool: SqlitePool, mut queue: mpsc::Receiver<Job>, announce: impl Fn(Notice)) {
    let mut batch = Vec::new();
    while queue.recv_many(&mut batch, LARGEST_BATCH).await > 0 {
        let results = commit_or_isolate(&pool, &batch).await;
        for (Job { write, answer }, result) in batch.drain(..).zip(results) {
            if result.is_ok() {
                write.notices.into_iter().for_each(&announce);
            }
            _ = answer.send(result);
        }
    }
}

/// After a failure each write is tried alone, so that one cannot fail its neighbours.
async fn commit_or_isolate(pool: &SqlitePool, batch: &[Job]) -> Vec<Result<(), StoreError>> {
    match commit(pool, batch).await {
        Ok(results) => results,
        Err(Failure::Midway(_)) if batch.len() > 1 => {
            let mut results = Vec::new();
            for alone in batch.chunks(1) {
                results.extend(Box::pin(commit_or_isolate(pool, alone)).await);
            }
            results
        }
        Err(Failure::NoAccess(error) | Failure::Midway(error)) => vec![Err(error.into()); batch.len()],
    }
}

async fn commit(pool: &SqlitePool, batch: &[Job]) -> Result<Vec<Result<(), StoreError>>, Failure> {
    let mut transaction = pool.begin_with("BEGIN IMMEDIATE").await.map_err(Failure::NoAccess)?;
    let mut results = Vec::with_capacity(batch.len());
    for job in batch {
        let clash = apply(&mut transaction, &job.write).await.map_err(Failure::Midway)?;
        results.push(clash.map_or(Ok(()), |clash| Err(StoreError::Clash(clash))));
    }
    transaction.commit().await.map_err(Failure::Midway)?;
    Ok(results)
}

async fn apply(connection: &mut SqliteConnection, write: &Write) -> Result<Option<Clash>, sqlx::Error> {
    // A clash in the first statement leaves nothing to take back, which spares most writes a savepoint.
    let may_need_undoing = write.statements.iter().skip(1).any(|(_, clash)| clash.is_some());
    if may_need_undoing {
        sqlx::query("SAVEPOINT one_write").execute(&mut *connection).await?;
    }
    let mut outcome = None;
    for (statement, clash) in &write.statements {
        let changed = statement.query().execute(&mut *connection).await?.rows_affected();
        if changed == 0 && clash.is_some() {
            outcome = *clash;
            break;
        }
    }
    if may_need_undoing {
        if outcome.is_some() {
            sqlx::query("ROLLBACK TO one_write").execute(&mut *connection).await?;
        }
        sqlx::query("RELEASE one_write").execute(connection).await?;
    }
    Ok(outcome)
}
