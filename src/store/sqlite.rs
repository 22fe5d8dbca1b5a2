//! A SQLite file, created and migrated as needed. A file that is not ours is left untouched.

use std::ffi::c_int;
use std::fs::OpenOptions;
use std::io::Read;
use std::path::Path;
use std::sync::Arc;

use sqlx::sqlite::{SqliteConnectOptions, SqliteJournalMode, SqliteSynchronous};
use sqlx::{ConnectOptions, Connection, SqliteConnection};

use super::database::{OpenError, PATIENCE, Role, migrator};

/// SQLite keeps an application's mark in the header of its files. Ours spells `qiju`.
const APPLICATION_ID: [u8; 4] = *b"qiju";
const APPLICATION_ID_OFFSET: usize = 68;
const SQLITE_MAGIC: &[u8] = b"SQLite format 3\0";

const MIGRATIONS: [(&str, &str); 1] = [("schema", include_str!("../../migrations/sqlite/0001_schema.sql"))];

/// The write-ahead log is folded into the file at this many pages of 4 KiB. A page that changed often in that
/// time is copied once.
const LOG_PAGES: &str = "4000";

/// A log that a long read made grow shrinks back to this many bytes.
const LOG_SIZE_LIMIT: &str = "33554432";

#[derive(Clone)]
pub struct File(Arc<SqliteConnectOptions>);

impl File {
    pub async fn open(path: &Path) -> Result<File, OpenError> {
        let writable = OpenOptions::new().read(true).write(true).create(true).truncate(false).open(path);
        let is_new = is_empty(writable.map_err(OpenError::File)?)?;
        let file = File::at(path)?;
        if is_new {
            // Marked before it turns to WAL, so that the mark is in the file itself and not only in the log.
            let id = i32::from_be_bytes(APPLICATION_ID).to_string();
            (*file.0).clone().pragma("application_id", id).connect().await?.close().await?;
        }
        let mut connection = file.connect(Role::Writer).await?;
        let migrated = migrator(&MIGRATIONS).run_direct(None, &mut connection, false).await;
        connection.close().await?;
        migrated?;
        Ok(file)
    }

    /// A file that is there already, as it is.
    pub fn existing(path: &Path) -> Result<File, OpenError> {
        if is_empty(std::fs::File::open(path).map_err(OpenError::File)?)? {
            Err(OpenError::Foreign)
        } else {
            File::at(path)
        }
    }

    fn at(path: &Path) -> Result<File, OpenError> {
        // Absolute, since SQLite gives names such as `:memory:` another meaning.
        let path = std::path::absolute(path).map_err(OpenError::File)?;
        let options = SqliteConnectOptions::new().filename(path).busy_timeout(PATIENCE);
        Ok(File(Arc::new(options.disable_statement_logging())))
    }

    pub async fn connect(&self, role: Role) -> Result<SqliteConnection, sqlx::Error> {
        let options = (*self.0).clone();
        let options = match role {
            Role::Reader => options.pragma("query_only", "ON"),
            // Under WAL, only FULL keeps a committed move through a power cut.
            Role::Writer => options
                .journal_mode(SqliteJournalMode::Wal)
                .synchronous(SqliteSynchronous::Full)
                .pragma("wal_autocheckpoint", LOG_PAGES)
                .pragma("journal_size_limit", LOG_SIZE_LIMIT),
        };
        let mut connection = options.connect().await?;
        keep_query_plans(&mut connection).await?;
        Ok(connection)
    }

    /// Writes the database as it is at one moment into an empty file, and checks the result. Writers go on meanwhile.
    pub async fn snapshot_into(&self, target: &Path) -> Result<Result<(), String>, OpenError> {
        let (mut source, copy) = (self.0.connect().await?, File::at(target)?);
        let name = copy.0.get_filename().as_os_str().as_encoded_bytes();
        sqlx::query("VACUUM INTO CAST($1 AS TEXT)").bind(name).execute(&mut source).await?;
        source.close().await?;
        let mut copy = copy.connect(Role::Reader).await?;
        let finding: String = sqlx::query_scalar("PRAGMA quick_check").fetch_one(&mut copy).await?;
        copy.close().await?;
        Ok(if finding == "ok" { Ok(()) } else { Err(finding) })
    }
}

/// SQLite otherwise plans a query anew for each set of arguments, which costs more than a game's lookup itself.
#[expect(unsafe_code, reason = "the setting has no pragma")]
async fn keep_query_plans(connection: &mut SqliteConnection) -> Result<(), sqlx::Error> {
    use libsqlite3_sys::{SQLITE_DBCONFIG_ENABLE_QPSG, sqlite3_db_config};
    let mut locked = connection.lock_handle().await?;
    let (handle, on, no_report): (_, c_int, *mut c_int) =
        (locked.as_raw_handle().as_ptr(), 1, std::ptr::null_mut());
    // SAFETY: the lock keeps the connection open and ours alone, and this option takes just these two arguments.
    unsafe { sqlite3_db_config(handle, SQLITE_DBCONFIG_ENABLE_QPSG, on, no_report) };
    Ok(())
}

/// Fails unless the file is empty or ours.
fn is_empty(file: std::fs::File) -> Result<bool, OpenError> {
    let mut header = Vec::new();
    let wanted = (APPLICATION_ID_OFFSET + APPLICATION_ID.len()) as u64;
    file.take(wanted).read_to_end(&mut header).map_err(OpenError::File)?;
    let is_ours =
        header.starts_with(SQLITE_MAGIC) && header.get(APPLICATION_ID_OFFSET..) == Some(&APPLICATION_ID);
    if header.is_empty() || is_ours { Ok(header.is_empty()) } else { Err(OpenError::Foreign) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn the_writer_commits_to_the_disk_through_a_sound_log() {
        let folder = tempfile::tempdir().unwrap();
        let file = File::open(&folder.path().join("qiju.db")).await.unwrap();
        let mut writer = file.connect(Role::Writer).await.unwrap();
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
