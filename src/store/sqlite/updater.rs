//! Sends all the waiting updates of games' rows to SQLite together. The writer's trips to its connection's thread are
//! what limits writes, and most writes are moves that change nothing else.

use std::ops::Range;
use std::sync::Arc;

use futures_util::TryStreamExt;
use futures_util::future::join_all;
use sqlx::{AssertSqlSafe, Executor, query};
use tokio::sync::{mpsc, oneshot};
use tokio::time::timeout;

use super::writer::Writer;
use crate::store::tables::{GameUpdate, UPDATES};
use crate::store::transaction::{Commits, prepare};
use crate::store::{Conflict, Db, LONGEST_WAIT, Role, StoreError, Tx};

/// Only a server sends its updates this way, and only those that go with no webhook.
const SERVER: Role = Role::Server { sends_webhooks: false };

type Outcome = Result<(), StoreError>;

pub struct Updater(mpsc::UnboundedSender<(GameUpdate, oneshot::Sender<Outcome>)>);

impl Updater {
    pub(super) fn new(writer: Writer, commits: Commits) -> Updater {
        let (requests, mut waiting) = mpsc::unbounded_channel();
        tokio::spawn(async move {
            let mut group = Vec::new();
            while waiting.recv_many(&mut group, UPDATES.len()).await > 0 {
                let (updates, callers): (Vec<_>, Vec<oneshot::Sender<_>>) = group.drain(..).unzip();
                let outcomes = commit(&writer, &commits, updates.into()).await;
                callers.into_iter().zip(outcomes).for_each(|(caller, outcome)| _ = caller.send(outcome));
            }
        });
        Updater(requests)
    }

    pub(in crate::store) async fn update(&self, update: GameUpdate) -> Outcome {
        let (answer, answered) = oneshot::channel();
        _ = self.0.send((update, answer));
        let outcome = timeout(LONGEST_WAIT, answered).await.ok().and_then(Result::ok);
        outcome.unwrap_or_else(|| Err(StoreError::unavailable("it has not answered in time")))
    }
}

async fn commit(writer: &Writer, commits: &Commits, updates: Arc<[GameUpdate]>) -> Vec<Outcome> {
    let start = |part: Range<usize>| {
        let updates = updates.clone();
        let (transaction, answer) =
            prepare(SERVER, async move |mut tx: Tx| update_all(&mut tx, &updates[part]).await);
        writer.start(transaction);
        answer.received(commits)
    };
    match start(0..updates.len()).await {
        Ok(outcomes) => outcomes,
        Err(error @ StoreError::Unavailable(_)) => vec![Err(error); updates.len()],
        // The database has refused one of them, which must not fail the others.
        Err(_) => {
            let alone = join_all((0..updates.len()).map(|index| start(index..index + 1))).await;
            alone.into_iter().map(|outcomes| outcomes?.into_iter().collect()).collect()
        }
    }
}

async fn update_all(tx: &mut Tx, updates: &[GameUpdate]) -> Result<Vec<Outcome>, StoreError> {
    let Db::Sqlite(connection) = &mut **tx else {
        return Err(StoreError::Bug("the writer is not SQLite's".into()));
    };
    let statements = UPDATES[..updates.len()].concat();
    let all = updates.iter().fold(query(AssertSqlSafe(statements)), |all, update| update.bind(all));
    let results = connection.raw().execute_many(all).try_collect::<Vec<_>>().await;
    let results = connection.check(results)?;
    let outcomes = updates.iter().zip(results).map(|(update, result)| {
        if result.rows_affected() == 0 {
            return Err(StoreError::Conflict(Conflict::Changed));
        }
        update.notices.iter().for_each(|notice| tx.announce(notice.clone()));
        Ok(())
    });
    Ok(outcomes.collect())
}
