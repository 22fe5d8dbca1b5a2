//! A SQLite file: pools that read, and one connection that writes.

pub(super) mod file;
mod loader;
mod updater;
mod writer;

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use sqlx::pool::PoolConnection;
use sqlx::sqlite::{SqliteConnectOptions, SqliteJournalMode, SqlitePoolOptions, SqliteSynchronous};
use sqlx::{Sqlite, SqliteConnection, SqlitePool};

use self::loader::Loader;
use self::updater::Updater;
use self::writer::Writer;
use super::transaction::Commits;
use super::{LIST_CONNECTIONS, OpenError, PATIENCE, Role, StoreError};

/// The write-ahead log is folded into the file at this many pages of 4 KiB. A page that changed often in that
/// time is copied once.
const LOG_PAGES: &str = "4000";

/// A log that a long read made grow shrinks back to this many bytes.
const LOG_SIZE_LIMIT: &str = "33554432";

const LOOKUP_CONNECTIONS: u32 = 4;

pub(super) struct SqliteDatabase {
    pub lookups: Pool,
    pub loader: Loader,
    pub lists: Pool,
    pub writer: Writer,
    pub updater: Updater,
    server_lock: Option<std::fs::File>,
}

impl SqliteDatabase {
    pub async fn open(path: &Path, role: Role, commits: Commits) -> Result<SqliteDatabase, OpenError> {
        file::create_or_recognise(path)?;
        let server_lock = if role != Role::Tool { Some(file::lock_for_server(path).await?) } else { None };
        file::migrate(path, None).await?;

        let is_corrupt = Arc::default();
        let reading = file::options(path)?.pragma("query_only", "ON");
        let writing = Pool::new(writing(file::options(path)?), 1, &is_corrupt);
        // Readers find the log in place, and a file that cannot be written stops the start.
        drop(writing.acquire().await?);
        let lookups = Pool::new(reading.clone(), LOOKUP_CONNECTIONS, &is_corrupt);
        let writer = Writer::new(writing, commits.clone(), (role == Role::Tool).then(|| path.to_owned()));
        Ok(SqliteDatabase {
            loader: Loader::new(lookups.clone()),
            lookups,
            lists: Pool::new(reading, LIST_CONNECTIONS, &is_corrupt),
            updater: Updater::new(writer.clone(), commits),
            writer,
            server_lock,
        })
    }

    pub fn is_corrupt(&self) -> bool {
        self.lookups.is_corrupt.load(Ordering::Relaxed)
    }

    /// The writer closes last, which folds the log back into the file.
    pub async fn close(&self) {
        self.lookups.connections.close().await;
        self.lists.connections.close().await;
        self.writer.close().await;
        self.server_lock.iter().for_each(file::unlock_for_server);
    }
}

/// Under WAL, only FULL keeps a committed move through a power cut.
fn writing(options: SqliteConnectOptions) -> SqliteConnectOptions {
    options
        .journal_mode(SqliteJournalMode::Wal)
        .synchronous(SqliteSynchronous::Full)
        .pragma("wal_autocheckpoint", LOG_PAGES)
        .pragma("journal_size_limit", LOG_SIZE_LIMIT)
}

#[derive(Clone)]
pub(super) struct Pool {
    connections: SqlitePool,
    is_corrupt: Arc<AtomicBool>,
}

impl Pool {
    fn new(options: SqliteConnectOptions, size: u32, is_corrupt: &Arc<AtomicBool>) -> Pool {
        // A connection to a file does not go stale.
        let connections = SqlitePoolOptions::new()
            .max_connections(size)
            .acquire_timeout(PATIENCE)
            .test_before_acquire(false)
            .idle_timeout(None)
            .max_lifetime(None)
            .connect_lazy_with(options);
        Pool { connections, is_corrupt: is_corrupt.clone() }
    }

    pub async fn acquire(&self) -> Result<Connection, StoreError> {
        // Boxed, or every request's future would carry the kilobytes that it takes to connect.
        let raw = check(&self.is_corrupt, Box::pin(self.connections.acquire()).await)?;
        Ok(Connection { raw, is_corrupt: self.is_corrupt.clone() })
    }
}

pub struct Connection {
    raw: PoolConnection<Sqlite>,
    is_corrupt: Arc<AtomicBool>,
}

impl Connection {
    pub(super) fn raw(&mut self) -> &mut SqliteConnection {
        &mut self.raw
    }

    pub(super) fn check<T>(&self, result: sqlx::Result<T>) -> Result<T, StoreError> {
        check(&self.is_corrupt, result)
    }
}

fn check<T>(is_corrupt: &AtomicBool, result: sqlx::Result<T>) -> Result<T, StoreError> {
    result.map_err(StoreError::from).inspect_err(|error| {
        is_corrupt.fetch_or(*error == StoreError::corrupt(), Ordering::Relaxed);
    })
}

#[cfg(test)]
mod tests {
    use sqlx::ConnectOptions;

    use super::*;

    #[tokio::test]
    async fn the_writer_commits_to_the_disk_through_a_sound_log() {
        let file = tempfile::tempdir().unwrap();
        let options = file::options(&file.path().join("qiju.db")).unwrap().create_if_missing(true);
        let mut writer = writing(options).connect().await.unwrap();
        let mut ask = async |sql: &'static str| -> String {
            sqlx::query_scalar(sql).fetch_one(&mut writer).await.unwrap()
        };
        assert_eq!(ask("PRAGMA journal_mode").await, "wal");
        assert_eq!(ask("SELECT CAST(synchronous AS TEXT) FROM pragma_synchronous").await, "2", "2 is FULL");
        let version = ask("SELECT sqlite_version()").await;
        let version: Vec<u32> = version.split('.').map(|part| part.parse().unwrap()).collect();
        assert!(version >= vec![3, 51, 3], "older versions can corrupt a database when its log is reset");
    }
}
