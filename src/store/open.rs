//! Opens the database file, creating and migrating it as needed. A file that is not ours is left untouched.

use std::fs::OpenOptions;
use std::io::Read;
use std::path::Path;
use std::time::Duration;

use sqlx::migrate::{MigrateError, Migration, MigrationType, Migrator};
use sqlx::sqlite::{SqliteConnectOptions, SqliteJournalMode, SqlitePoolOptions, SqliteSynchronous};
use sqlx::{ConnectOptions, Connection, SqlStr, SqlitePool};

/// SQLite keeps an application's mark in the header of its files. Ours spells `qiju`.
const APPLICATION_ID: [u8; 4] = *b"qiju";
const APPLICATION_ID_OFFSET: usize = 68;
const SQLITE_MAGIC: &[u8] = b"SQLite format 3\0";

const MIGRATIONS: [(&str, &str); 1] = [("schema", include_str!("../../migrations/sqlite/0001_schema.sql"))];

const READERS: u32 = 4;
const PATIENCE: Duration = Duration::from_secs(5);

/// A write-ahead log that a long read made grow shrinks back to this many bytes.
const LOG_SIZE_LIMIT: &str = "16777216";

#[derive(Debug, thiserror::Error)]
pub enum OpenError {
    #[error("{0}")]
    File(std::io::Error),
    #[error("it is not a qiju database, so it was left untouched")]
    Foreign,
    #[error("it was written by a newer release of qiju; upgrade this one")]
    Newer,
    #[error("{0}")]
    Migration(MigrateError),
    #[error("{0}")]
    Database(sqlx::Error),
}

pub struct Pools {
    /// Has a single connection.
    pub writer: SqlitePool,
    pub readers: SqlitePool,
}

pub async fn open(path: &Path) -> Result<Pools, OpenError> {
    let is_new = inspect(path)?;
    // Absolute, since SQLite gives names such as `:memory:` another meaning.
    let path = std::path::absolute(path).map_err(OpenError::File)?;
    let options =
        SqliteConnectOptions::new().filename(path).busy_timeout(PATIENCE).disable_statement_logging();
    if is_new {
        stamp(&options).await.map_err(OpenError::Database)?;
    }

    let pool = |size| {
        SqlitePoolOptions::new().max_connections(size).acquire_timeout(PATIENCE).test_before_acquire(false)
    };
    // Under WAL, only FULL keeps a committed move through a power cut.
    let durable = options.clone().journal_mode(SqliteJournalMode::Wal).synchronous(SqliteSynchronous::Full);
    let writer = pool(1).connect_with(durable.pragma("journal_size_limit", LOG_SIZE_LIMIT)).await;
    let writer = writer.map_err(OpenError::Database)?;
    if let Err(error) = migrator().run(&writer).await {
        writer.close().await;
        let is_newer = matches!(error, MigrateError::VersionMissing(_));
        return Err(if is_newer { OpenError::Newer } else { OpenError::Migration(error) });
    }
    let readers =
        pool(READERS).connect_with(options.pragma("query_only", "ON")).await.map_err(OpenError::Database)?;
    Ok(Pools { writer, readers })
}

/// Makes sure that the file exists, can be written, and is empty or ours. Says whether it is empty.
fn inspect(path: &Path) -> Result<bool, OpenError> {
    let file = OpenOptions::new().read(true).write(true).create(true).truncate(false).open(path);
    let mut header = Vec::new();
    let wanted = (APPLICATION_ID_OFFSET + APPLICATION_ID.len()) as u64;
    file.and_then(|file| file.take(wanted).read_to_end(&mut header)).map_err(OpenError::File)?;
    let is_ours =
        header.starts_with(SQLITE_MAGIC) && header.get(APPLICATION_ID_OFFSET..) == Some(&APPLICATION_ID);
    if header.is_empty() || is_ours { Ok(header.is_empty()) } else { Err(OpenError::Foreign) }
}

/// Marks a new file before it turns to WAL, so that the mark is in the file itself and not only in the log.
async fn stamp(options: &SqliteConnectOptions) -> Result<(), sqlx::Error> {
    let id = i32::from_be_bytes(APPLICATION_ID).to_string();
    options.clone().pragma("application_id", id).connect().await?.close().await
}

fn migrator() -> Migrator {
    let migration = |((name, sql), version): ((&'static str, &'static str), i64)| {
        Migration::new(version, name.into(), MigrationType::Simple, SqlStr::from_static(sql), false)
    };
    Migrator::with_migrations(MIGRATIONS.into_iter().zip(1..).map(migration).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    async fn ask(pool: &SqlitePool, sql: &'static str) -> String {
        sqlx::query_scalar(sql).fetch_one(pool).await.unwrap()
    }

    #[tokio::test]
    async fn the_writer_commits_to_the_disk_through_a_sound_log() {
        let folder = tempfile::tempdir().unwrap();
        let Pools { writer, .. } = open(&folder.path().join("qiju.db")).await.unwrap();
        assert_eq!(ask(&writer, "PRAGMA journal_mode").await, "wal");
        assert_eq!(
            ask(&writer, "SELECT CAST(synchronous AS TEXT) FROM pragma_synchronous").await,
            "2",
            "2 is FULL"
        );
        let version = ask(&writer, "SELECT sqlite_version()").await;
        let version: Vec<u32> = version.split('.').map(|part| part.parse().unwrap()).collect();
        assert!(version >= vec![3, 51, 3], "older versions can corrupt a database when its log is reset");
    }
}
