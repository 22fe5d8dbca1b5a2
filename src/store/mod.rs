//! All SQL. Reads go to a pool. A change is a [`Write`], which has reached the disk when `commit` returns.

mod game_row;
mod games;
mod idempotency;
mod notes;
mod open;
mod page;
mod players;
mod reviews;
mod saves;
mod schedule;
mod sql;
mod write;
mod writer;

use std::path::Path;

pub use game_row::Seated;
pub use games::{Access, GameFilter};
pub use idempotency::{IdempotencyKey, KEY_LIFETIME};
pub use open::OpenError;
pub use page::{Cursor, Page, PageRequest};
pub use players::{Player, TokenHash};
pub use reviews::StoredReview;
pub use saves::SaveFilter;
use tokio::sync::{mpsc, oneshot};
pub use write::{Clash, Notice, Write};

use self::open::Pools;
use self::sql::{Row, Statement};
use self::writer::Job;

/// So many writes wait only if the disk has stalled, and then a quick refusal is the better answer.
const LONGEST_QUEUE: usize = 8_192;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum StoreError {
    #[error("a condition of the write failed: {0:?}")]
    Clash(Clash),
    #[error("the stored {0} is damaged")]
    Damaged(String),
    #[error("the database is unavailable: {0}")]
    Unavailable(String),
}

impl StoreError {
    fn damaged(column: &str) -> StoreError {
        StoreError::Damaged(column.to_owned())
    }
}

impl From<sqlx::Error> for StoreError {
    fn from(error: sqlx::Error) -> StoreError {
        StoreError::Unavailable(error.to_string())
    }
}

pub struct Store {
    pools: Pools,
    queue: mpsc::Sender<Job>,
}

impl Store {
    /// `announce` is called with the notices of each write, once it is committed.
    pub async fn open(
        path: &Path,
        announce: impl Fn(Notice) + Send + Sync + 'static,
    ) -> Result<Store, OpenError> {
        let pools = open::open(path).await?;
        let (queue, jobs) = mpsc::channel(LONGEST_QUEUE);
        tokio::spawn(writer::run(pools.writer.clone(), jobs, announce));
        Ok(Store { pools, queue })
    }

    pub async fn commit(&self, write: Write) -> Result<(), StoreError> {
        if write.statements.is_empty() {
            return Ok(());
        }
        let unavailable = |reason: &str| StoreError::Unavailable(reason.to_owned());
        let (answer, answered) = oneshot::channel();
        self.queue.try_send(Job { write, answer }).map_err(|_| unavailable("too many writes are waiting"))?;
        answered.await.map_err(|_| unavailable("the writer has stopped"))?
    }

    /// The writer closes last, which folds the log back into the database file.
    pub async fn close(&self) {
        self.pools.readers.close().await;
        self.pools.writer.close().await;
    }

    async fn all(&self, statement: Statement) -> Result<Vec<Row>, StoreError> {
        Ok(statement.query().fetch_all(&self.pools.readers).await?.into_iter().map(Row).collect())
    }

    async fn one<T>(
        &self,
        statement: Statement,
        read: impl FnOnce(&Row) -> Result<T, StoreError>,
    ) -> Result<Option<T>, StoreError> {
        statement.query().fetch_optional(&self.pools.readers).await?.map(|row| read(&Row(row))).transpose()
    }
}
