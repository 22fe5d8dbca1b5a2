//! Creating, recognising, locking and migrating the file. One that is not ours is left untouched.

use std::fs::{File, OpenOptions, TryLockError};
use std::io::{Read, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use sqlx::migrate::Migrator;
use sqlx::sqlite::{SqliteConnectOptions, SqliteLockingMode};
use sqlx::{AssertSqlSafe, ConnectOptions, Connection, Executor, SqliteConnection};

use crate::store::{OpenError, PATIENCE, StoreError};

/// SQLite keeps an application's mark in the header of its files. Ours spells `qiju`.
const APPLICATION_ID: [u8; 4] = *b"qiju";
const APPLICATION_ID_OFFSET: usize = 68;
const SQLITE_MAGIC: &[u8] = b"SQLite format 3\0";

const LOCK_SUFFIX: &str = "-lock";

fn migrator() -> Migrator {
    let mut migrator = sqlx::migrate!("migrations/sqlite");
    migrator.dangerous_set_table_name("qiju_migrations");
    migrator
}

/// The version of the schema that this release writes, on both databases.
pub fn latest_version() -> i64 {
    migrator().iter().map(|migration| migration.version).max().unwrap_or_default()
}

pub fn options(path: &Path) -> std::io::Result<SqliteConnectOptions> {
    // Absolute, since SQLite gives names such as `:memory:` another meaning.
    let path = std::path::absolute(path)?;
    Ok(SqliteConnectOptions::new().filename(path).busy_timeout(PATIENCE).disable_statement_logging())
}

/// A file that SQLite or we keep beside the database, wherever links to that may lie.
pub fn companion(path: &Path, suffix: &str) -> std::io::Result<PathBuf> {
    let mut name = path.canonicalize()?.into_os_string();
    name.push(suffix);
    Ok(name.into())
}

/// Whoever can read the database has its games' secret ids, so a new file is its owner's alone.
fn open_privately(path: &Path) -> std::io::Result<File> {
    let mut options = OpenOptions::new();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.read(true).write(true).create(true).truncate(false).open(path)
}

pub fn create_or_recognise(path: &Path) -> Result<(), OpenError> {
    is_empty(open_privately(path)?).map(drop)
}

/// Fails if the file is neither empty nor ours.
pub fn is_empty(file: File) -> Result<bool, OpenError> {
    let mut header = Vec::new();
    file.take((APPLICATION_ID_OFFSET + APPLICATION_ID.len()) as u64).read_to_end(&mut header)?;
    let is_ours =
        header.starts_with(SQLITE_MAGIC) && header.get(APPLICATION_ID_OFFSET..) == Some(&APPLICATION_ID);
    if header.is_empty() || is_ours { Ok(header.is_empty()) } else { Err(OpenError::Foreign) }
}

/// Two servers would not hear of each other's moves. The lock is on a file of its own, since on some systems one on
/// the database would stop SQLite itself. It ends with the process, however that ends.
pub async fn lock_for_server(path: &Path) -> Result<File, OpenError> {
    let file = open_privately(&companion(path, LOCK_SUFFIX)?)?;
    // A command that asks whether the file is served holds the lock for a moment.
    for _ in 0..10 {
        match file.try_lock() {
            Ok(()) => return Ok(file.set_len(0).map(|()| file)?),
            Err(TryLockError::WouldBlock) => tokio::time::sleep(Duration::from_millis(10)).await,
            Err(TryLockError::Error(error)) => return Err(error.into()),
        }
    }
    Err(OpenError::Served)
}

/// SQLite cannot even read without making a file of 32 KiB. The lock keeps room for it until the next start, so that
/// a server can start on a disk that has filled up meanwhile.
pub fn unlock_for_server(mut lock: &File) {
    _ = lock.write_all(&[0; 128 << 10]);
    _ = lock.unlock();
}

pub fn is_served(path: &Path) -> bool {
    companion(path, LOCK_SUFFIX).and_then(File::open).is_ok_and(|lock| lock.try_lock_shared().is_err())
}

/// The last migration that was applied, or 0.
pub async fn version(connection: &mut SqliteConnection) -> sqlx::Result<i64> {
    let find = "SELECT COUNT(*) FROM sqlite_schema WHERE name = 'qiju_migrations'";
    if sqlx::query_scalar::<_, i64>(find).fetch_one(&mut *connection).await? == 0 {
        return Ok(0);
    }
    sqlx::query_scalar("SELECT COALESCE(MAX(version), 0) FROM qiju_migrations").fetch_one(connection).await
}

/// Brings the schema up to `target`, by default the latest. That happens only while nobody else has the file open,
/// so never under an older server, and only once if several processes start together.
pub async fn migrate(path: &Path, target: Option<i64>) -> Result<(), OpenError> {
    let (target, began) = (target.unwrap_or_else(latest_version), Instant::now());
    loop {
        let mut connection = options(path)?.connect().await?;
        let found = version(&mut connection).await;
        connection.close().await?;
        match found? {
            found if found > latest_version() => return Err(OpenError::Newer),
            found if found >= target => return Ok(()),
            _ => {}
        }
        if let Some(mut connection) = connect_alone(path).await? {
            let migrated = migrator().run_direct(Some(target), &mut connection, false).await;
            connection.close().await?;
            return Ok(migrated?);
        }
        if began.elapsed() > PATIENCE {
            return Err(OpenError::UsedByOlder);
        }
        tokio::time::sleep(Duration::from_millis(rand::random_range(5..50))).await;
    }
}

/// `None` while another connection is open.
async fn connect_alone(path: &Path) -> Result<Option<SqliteConnection>, OpenError> {
    // Without foreign keys, a table can be rebuilt and keep the rows that refer to it.
    let alone = options(path)?
        .locking_mode(SqliteLockingMode::Exclusive)
        .busy_timeout(Duration::ZERO)
        .foreign_keys(false);
    let mut connection = alone.connect().await?;
    // Marked before it turns to WAL, so that the mark is in the file itself and not only in the log.
    let id = i32::from_be_bytes(APPLICATION_ID);
    let claim = format!("PRAGMA application_id = {id}; PRAGMA journal_mode = WAL; BEGIN EXCLUSIVE; COMMIT");
    let Err(error) = connection.execute(AssertSqlSafe(claim)).await else { return Ok(Some(connection)) };
    connection.close().await?;
    let code = error.as_database_error().and_then(|error| error.code()?.parse::<i32>().ok());
    match code.map(|code| code & 0xff) {
        Some(libsqlite3_sys::SQLITE_BUSY) => Ok(None),
        _ => Err(StoreError::from(error).into()),
    }
}
