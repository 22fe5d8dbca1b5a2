//! Whole databases: a verified copy from one to another, and a backup into one file. A source is only ever read.

mod endpoint;
mod rows;
mod tables;

use std::fmt;
use std::path::Path;

use self::endpoint::{Endpoint, Source};
use super::sqlite::file;
use super::{Location, OpenError, StoreError, postgres};

#[derive(Debug, thiserror::Error)]
pub enum CopyError {
    #[error("cannot open {0}: {1}")]
    Open(String, OpenError),
    #[error("{0} is in use already, so it was left untouched")]
    Occupied(String),
    #[error("cannot write the file: {0}")]
    File(#[from] std::io::Error),
    #[error("cannot write {0} ({1}), so nothing was kept")]
    Unwritable(String, String),
    #[error("the source is damaged ({0}), so nothing was kept")]
    Corrupt(String),
    #[error("the source was opened by another process while it was read, so nothing was kept; try again")]
    Disturbed,
    #[error("the copy does not match its source ({0}), so it was not kept")]
    Mismatch(String),
    #[error("in the table {0}, {1}; nothing was copied")]
    Table(String, StoreError),
    #[error("{0}; nothing was copied")]
    Database(StoreError),
}

impl CopyError {
    fn opening<E: Into<OpenError>>(location: &Location) -> impl Fn(E) -> CopyError {
        move |error| match error.into() {
            OpenError::Store(StoreError::Damaged(_)) => {
                CopyError::Corrupt(format!("{location} cannot be read"))
            }
            other => CopyError::Open(location.to_string(), other),
        }
    }
}

impl From<sqlx::Error> for CopyError {
    fn from(error: sqlx::Error) -> CopyError {
        match StoreError::from(error) {
            StoreError::Damaged(part) => CopyError::Corrupt(format!("the {part} cannot be read")),
            other => CopyError::Database(other),
        }
    }
}

/// A row that was copied as it is, and that the server cannot read.
pub struct Damage {
    table: &'static str,
    id: String,
}

impl fmt::Display for Damage {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} in {}", self.id, self.table)
    }
}

pub struct Copied {
    /// The number of rows in each table.
    pub counts: Vec<(String, u64)>,
    pub damage: Vec<Damage>,
}

/// Copies `from`, as it is at one moment, into a database that holds nothing yet. The copy is one transaction,
/// which is committed only once every row has been read back.
pub async fn copy(from: &Location, to: &Location) -> Result<Copied, CopyError> {
    let mut source = Source::open(from).await.map_err(CopyError::opening(from))?;
    // A source of an older release is upgraded in a copy of its own.
    let scratch = (source.version < file::latest_version()).then(tempfile::tempdir).transpose()?;
    if let Some(path) = scratch.as_ref().map(|folder| folder.path().join("source.db")) {
        file::create_or_recognise(&path).map_err(CopyError::opening(from))?;
        write_into(source, &path).await?;
        file::migrate(&path, None).await.map_err(CopyError::opening(from))?;
        source = Source::open(&Location::File(path)).await.map_err(CopyError::opening(from))?;
    }
    source.check_structure().await?;
    let mut target = open_target(to).await?;
    let copied = rows::copy_all(&mut source, &mut target, to).await;
    source.endpoint.close().await;
    target.close().await;
    copied
}

/// One that is in use is not even migrated.
async fn open_target(to: &Location) -> Result<Endpoint, CopyError> {
    if let Ok(Source { mut endpoint, .. }) = Source::open(to).await {
        let is_in_use = endpoint.is_in_use().await;
        endpoint.close().await;
        if is_in_use? {
            return Err(CopyError::Occupied(to.to_string()));
        }
    }
    let open = async {
        match to {
            Location::File(path) => {
                file::create_or_recognise(path)?;
                #[cfg(unix)]
                std::fs::set_permissions(path, std::os::unix::fs::PermissionsExt::from_mode(0o600))?;
                file::migrate(path, None).await?;
                Ok(Endpoint::writing(file::options(path)?).await?)
            }
            Location::Postgres(address) => {
                postgres::schema::migrate(address).await?;
                postgres::schema::connect(address).await.map(Endpoint::Postgres)
            }
        }
    };
    open.await.map_err(CopyError::opening::<OpenError>(to))
}

/// Writes a database that may be in use into a new SQLite file, which appears only once it is whole. It keeps the
/// source's version of the schema, so it is also the way back from an upgrade.
pub async fn backup(from: &Location, file: &Path) -> Result<Vec<Damage>, CopyError> {
    if file.exists() {
        return Err(CopyError::Occupied(file.display().to_string()));
    }
    let source = Source::open(from).await.map_err(CopyError::opening(from))?;
    let path = std::path::absolute(file)?;
    let folder = path.parent().unwrap_or(&path);
    // A folder, so that the journals that SQLite keeps beside the draft go with it.
    let unwritable = |reason: String| CopyError::Unwritable(file.display().to_string(), reason);
    let scratch = tempfile::Builder::new().prefix(".qiju-backup-").tempdir_in(folder);
    let scratch = scratch.map_err(|error| unwritable(error.kind().to_string()))?;
    let draft =
        tempfile::NamedTempFile::new_in(&scratch).map_err(|error| unwritable(error.kind().to_string()))?;
    write_into(source, draft.path()).await.map_err(|error| match (error, from) {
        // The source is only read, and a file cannot go away as a server can.
        (CopyError::Database(StoreError::Unavailable(reason)), Location::File(_)) => unwritable(reason),
        (error, _) => error,
    })?;

    let drafted = Location::File(draft.path().into());
    let mut written = Source::open(&drafted).await.map_err(CopyError::opening(&drafted))?;
    written.check_structure().await?;
    let damage = rows::find_damage(&mut written.endpoint).await?;
    written.endpoint.close().await;

    draft.as_file().sync_all()?;
    draft.persist_noclobber(&path).map_err(|error| error.error)?;
    // The new name is durable only with its folder, which not every system can open.
    _ = std::fs::File::open(folder).and_then(|folder| folder.sync_all());
    Ok(damage)
}

/// Fills an empty file, which then needs no write-ahead log beside it.
async fn write_into(mut source: Source, path: &Path) -> Result<(), CopyError> {
    source.check_structure().await?;
    if let Endpoint::Sqlite(connection) = &mut source.endpoint {
        let name = std::path::absolute(path)?.into_os_string().into_encoded_bytes();
        sqlx::query("VACUUM INTO CAST($1 AS TEXT)").bind(name).execute(connection).await?;
        source.require_undisturbed()?;
    } else {
        let to = Location::File(path.into());
        file::migrate(path, Some(source.version)).await.map_err(CopyError::opening(&to))?;
        let mut target =
            Endpoint::writing(file::options(path)?.journal_mode(sqlx::sqlite::SqliteJournalMode::Delete))
                .await?;
        let copied = rows::copy_all(&mut source, &mut target, &to).await;
        target.close().await;
        copied?;
    }
    source.endpoint.close().await;
    Ok(())
}
