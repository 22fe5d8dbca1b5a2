//! All SQL, in one text for SQLite and PostgreSQL. A change is a [`Write`], which has reached the disk when
//! `commit` returns.
//!
//! Each connection belongs to a task of its own, which callers reach through a queue. So a caller that hangs up
//! can never leave a connection halfway through a statement.

mod copy;
mod database;
mod game_row;
mod games;
mod idempotency;
mod link;
mod notes;
mod page;
mod players;
mod postgres;
mod queue;
mod reader;
mod reviews;
mod row;
mod runs;
mod saves;
mod schedule;
mod sql;
mod sqlite;
mod write;
mod writer;

use std::sync::Arc;

pub use copy::{CopyError, Counts, backup, copy};
pub use database::{Location, OpenError};
pub use game_row::{Mark, Seated};
pub use games::{Access, GameFilter};
pub use idempotency::{IdempotencyKey, KEY_LIFETIME};
pub use page::{Cursor, Page, PageRequest};
pub use players::{Player, TokenHash};
use prometheus_client::registry::Registry;
pub use queue::LONGEST_WAIT;
pub use reviews::StoredReview;
pub use saves::SaveFilter;
pub use write::{Clash, Notice, Write};

use self::database::Database;
use self::reader::Readers;
use self::row::Row;
use self::sql::Statement;
use self::writer::Writer;

/// Connections for lists, which can be slow and so are kept apart from the lookups that moves need.
const LIST_READERS: usize = 2;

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

    fn unavailable(reason: &str) -> StoreError {
        StoreError::Unavailable(reason.to_owned())
    }
}

impl From<sqlx::Error> for StoreError {
    fn from(error: sqlx::Error) -> StoreError {
        StoreError::Unavailable(error.to_string())
    }
}

type Announce = Arc<dyn Fn(Notice) + Send + Sync>;

pub struct Store {
    database: Database,
    announce: Announce,
    writer: Writer,
    lookups: Readers,
    lists: Readers,
}

impl Store {
    /// `announce` is called with the notices of each write, once it is committed.
    pub async fn open(
        location: &Location,
        announce: impl Fn(Notice) + Send + Sync + 'static,
    ) -> Result<Store, OpenError> {
        let (database, announce): (_, Announce) = (Database::open(location).await?, Arc::new(announce));
        let (lookup_readers, together) = database.lookup_plan();
        Ok(Store {
            writer: Writer::start(&database, announce.clone()),
            lookups: Readers::start(&database, lookup_readers, together),
            lists: Readers::start(&database, LIST_READERS, 1),
            database,
            announce,
        })
    }

    pub async fn commit(&self, write: Write) -> Result<(), StoreError> {
        if write.statements.is_empty() { Ok(()) } else { self.writer.commit(write).await }
    }

    /// Announces what other servers commit, and counts as one of them, until it is dropped.
    pub async fn listen(&self) {
        if let Database::Postgres(cluster) = &self.database {
            cluster.listen(&*self.announce).await;
        }
    }

    /// Whether no server [listens](Store::listen) to this database.
    pub async fn is_deserted(&self) -> Result<bool, StoreError> {
        match self.database {
            Database::Sqlite(_) => Ok(true),
            Database::Postgres(_) => {
                Ok(self.one(postgres::is_deserted(), |row| row.get("deserted")).await? == Some(true))
            }
        }
    }

    pub fn register_metrics(&self, registry: &mut Registry) {
        self.writer.register_metrics(registry);
    }

    /// The writer closes last, which folds SQLite's log back into the database file.
    pub async fn close(&self) {
        self.lookups.close().await;
        self.lists.close().await;
        self.writer.close().await;
    }

    /// For a query that an index keeps short.
    async fn all(&self, statement: Statement) -> Result<Vec<Row>, StoreError> {
        self.lookups.read(statement).await
    }

    async fn one<T>(
        &self,
        statement: Statement,
        read: impl FnOnce(&Row) -> Result<T, StoreError>,
    ) -> Result<Option<T>, StoreError> {
        self.all(statement).await?.first().map(read).transpose()
    }
}
