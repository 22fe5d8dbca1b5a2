//! All SQL, on SQLite or PostgreSQL.
//!
//! `tables` has the queries, a file for each table. One that reads is a method of [`Db`], which
//! [`Store::read`] gives. One that writes is a method of [`Tx`], which [`Store::transact`] gives, and which reads too.

mod db;
mod error;
mod location;
mod notice;
mod page;
mod postgres;
mod search_text;
mod sqlite;
mod stored;
mod tables;
mod transaction;
mod transfer;

use std::sync::Arc;
use std::time::Duration;

pub use db::Db;
pub use error::{Conflict, OpenError, StoreError};
pub use location::Location;
pub use notice::Notice;
pub use page::{Cursor, Page, PageRequest};
use prometheus_client::registry::Registry;
pub use tables::*;
pub use transaction::Tx;
pub use transfer::{Copied, CopyError, Damage, backup, copy};

use self::postgres::PostgresDatabase;
use self::sqlite::SqliteDatabase;
use self::transaction::Commits;
use crate::game::GameId;

/// How long a lock or a free connection is waited for.
const PATIENCE: Duration = Duration::from_secs(5);

/// A database that has not answered after this long is taken to be out of reach. A write may still be committed.
pub const LONGEST_WAIT: Duration = Duration::from_secs(8);

/// Connections for lists. They can be slow, and so are kept apart from the lookups that moves need.
pub const LIST_CONNECTIONS: u32 = 4;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// It runs the clocks and serves streams. A SQLite file has one at a time.
    Server { sends_webhooks: bool },
    /// A command that works beside any server.
    Tool,
}

impl Role {
    /// A command cannot know whether a server will send them. If none does, they are purged.
    fn keeps_webhooks(self) -> bool {
        self != Role::Server { sends_webhooks: false }
    }
}

#[derive(Clone)]
pub struct Store(Arc<Inner>);

struct Inner {
    database: Database,
    role: Role,
    commits: Commits,
}

enum Database {
    Sqlite(SqliteDatabase),
    Postgres(Box<PostgresDatabase>),
}

impl Store {
    /// Creates or migrates the schema as needed. `announce` hears the notices of each transaction once it is committed.
    pub async fn open(
        location: &Location,
        role: Role,
        announce: impl Fn(Notice) + Send + Sync + 'static,
    ) -> Result<Store, OpenError> {
        let commits = Commits::new(Arc::new(announce));
        let database = match location {
            Location::File(path) => {
                Database::Sqlite(SqliteDatabase::open(path, role, commits.clone()).await?)
            }
            Location::Postgres(address) => {
                Database::Postgres(Box::new(PostgresDatabase::open(address, role, commits.clone()).await?))
            }
        };
        Ok(Store(Arc::new(Inner { database, role, commits })))
    }

    /// A connection for queries that an index keeps short. Drop it before waiting for anything else.
    pub async fn read(&self) -> Result<Db, StoreError> {
        match &self.0.database {
            Database::Sqlite(sqlite) => sqlite.lookups.acquire().await.map(Db::Sqlite),
            Database::Postgres(postgres) => Box::pin(postgres.lookups.acquire()).await.map(Db::Postgres),
        }
    }

    /// As it is at some moment after the call.
    pub async fn game(&self, id: &GameId) -> Result<Option<StoredGame>, StoreError> {
        match &self.0.database {
            Database::Sqlite(sqlite) => StoredGame::read(sqlite.loader.rows(id).await?),
            Database::Postgres(_) => self.read().await?.game(id).await,
        }
    }

    /// A connection for lists and searches.
    pub async fn read_list(&self) -> Result<Db, StoreError> {
        match &self.0.database {
            Database::Sqlite(sqlite) => sqlite.lists.acquire().await.map(Db::Sqlite),
            Database::Postgres(postgres) => postgres.connection_for_list().await,
        }
    }

    /// Runs `work` in one transaction, which has reached the disk if `Ok` comes back and is undone if `work` fails.
    ///
    /// It runs on a task of its own, so a caller that hangs up cannot stop it halfway. On SQLite every other write
    /// waits for it, so prepare what takes time beforehand. On PostgreSQL transactions run side by side, and take
    /// their row locks in this order: the heartbeat or an idempotency key, a seek's terms or tournaments by id,
    /// players by id, games by id,
    /// and what belongs to those. A row that the transaction itself has made is no part of that order.
    pub async fn transact<T, E, F>(&self, work: impl FnOnce(Tx) -> F + Send + 'static) -> Result<T, E>
    where
        F: Future<Output = Result<T, E>> + Send + 'static,
        T: Send + 'static,
        E: From<StoreError> + Send + 'static,
    {
        let (transaction, answer) = transaction::prepare(self.0.role, work);
        match &self.0.database {
            Database::Sqlite(sqlite) => sqlite.writer.start(transaction),
            Database::Postgres(postgres) => postgres.start(transaction),
        }
        answer.received(&self.0.commits).await
    }

    /// As [`Tx::update_game`], in a transaction of its own.
    pub async fn update_game(&self, update: GameUpdate) -> Result<(), StoreError> {
        if let (Database::Sqlite(sqlite), Role::Server { .. }) = (&self.0.database, self.0.role) {
            return sqlite.updater.update(update).await;
        }
        self.transact(async move |mut tx| {
            update.notices.into_iter().for_each(|notice| tx.announce(notice));
            tx.update_game(&update.game, update.read).await
        })
        .await
    }

    pub fn keeps_webhooks(&self) -> bool {
        self.0.role.keeps_webhooks()
    }

    /// Exchanges notices with the other servers, and counts as one of them, until it is closed.
    pub fn keep_in_touch(&self) {
        if let Database::Postgres(postgres) = &self.0.database {
            postgres.keep_in_touch();
        }
    }

    /// Whether another server [keeps in touch](Store::keep_in_touch) with this database.
    pub async fn has_other_servers(&self) -> Result<bool, StoreError> {
        match &self.0.database {
            Database::Sqlite(_) => Ok(false),
            Database::Postgres(postgres) => postgres.has_other_servers().await,
        }
    }

    /// Fails once any query has found the SQLite file corrupt.
    pub fn require_sound(&self) -> Result<(), StoreError> {
        match &self.0.database {
            Database::Sqlite(sqlite) if sqlite.is_corrupt() => Err(StoreError::corrupt()),
            _ => Ok(()),
        }
    }

    pub fn register_metrics(&self, registry: &mut Registry) {
        self.0.commits.register_metrics(registry);
    }

    /// Returns once the transactions under way are done.
    pub async fn close(&self) {
        match &self.0.database {
            Database::Sqlite(sqlite) => sqlite.close().await,
            Database::Postgres(postgres) => postgres.close().await,
        }
    }
}
