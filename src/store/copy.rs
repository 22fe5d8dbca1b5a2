//! Whole databases: a verified copy from one to another, and a backup into one file.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::Path;

use futures_util::{Stream, TryStreamExt};
use sqlx::AssertSqlSafe;

use super::database::{Database, Location, OpenError, Role};
use super::link::Link;
use super::sql::{Value, statement};
use super::{StoreError, sqlite};

/// A table comes after those that it refers to.
const TABLES: [&str; 9] = [
    "players",
    "games",
    "seats",
    "comments",
    "variations",
    "reviews",
    "saves",
    "idempotency_keys",
    "heartbeat",
];

const ROWS_AT_ONCE: usize = 200;

/// The number of rows in each table.
pub type Counts = Vec<(&'static str, u64)>;

#[derive(Debug, thiserror::Error)]
pub enum CopyError {
    #[error("cannot open {0}: {1}")]
    Open(Location, OpenError),
    #[error("{0} is in use already, so it was left untouched")]
    Occupied(Location),
    #[error("cannot write the file: {0}")]
    File(#[from] std::io::Error),
    #[error("the copy does not match its source ({0}), so it was not kept")]
    Mismatch(String),
    #[error("in the table {0}, {1}; nothing was copied")]
    Table(&'static str, StoreError),
    #[error("{0}")]
    Database(#[from] sqlx::Error),
}

/// The same for the same rows in any order.
#[derive(Default, PartialEq, Eq)]
struct Digest {
    rows: u64,
    sum: u64,
}

impl Digest {
    fn add(&mut self, row: &[Value]) {
        let mut hasher = DefaultHasher::new();
        row.hash(&mut hasher);
        (self.rows, self.sum) = (self.rows + 1, self.sum.wrapping_add(hasher.finish()));
    }
}

/// Copies `from`, as it is at one moment, into a database that holds nothing yet. The copy is one transaction,
/// which is committed only once every row has been read back.
pub async fn copy(from: &Location, to: &Location) -> Result<Counts, CopyError> {
    let cannot_open = |location: &Location, error| CopyError::Open(location.clone(), error);
    let mut source =
        Database::open_existing(from).await.map_err(|error| cannot_open(from, error))?.link(Role::Reader);
    let mut target = Database::open(to).await.map_err(|error| cannot_open(to, error))?.link(Role::Writer);
    let counts = copy_tables(&mut source, &mut target, to).await;
    source.close().await;
    target.close().await;
    counts
}

async fn copy_tables(source: &mut Link, target: &mut Link, to: &Location) -> Result<Counts, CopyError> {
    source.run_all(&[source.database.begin_snapshot()]).await?;
    source.run_all(&source.database.allow_pauses()).await?;
    target.run_all(&target.database.begin_writing()).await?;
    target.run_all(&target.database.allow_pauses()).await?;
    let in_use = statement!(
        "SELECT id FROM players WHERE id <> 'local' OR stored > 0 UNION ALL SELECT id FROM games LIMIT 1"
    );
    let (found, result) = target.run(&[&in_use]).await;
    if result.map(|()| !found[0].rows.is_empty())? {
        return Err(CopyError::Occupied(to.clone()));
    }
    target.run_all(&[statement!("DELETE FROM players"), statement!("DELETE FROM heartbeat")]).await?;

    let mut counts = Counts::new();
    for table in TABLES {
        let (read, stored) =
            copy_table(source, target, table).await.map_err(|error| CopyError::Table(table, error))?;
        if read != stored {
            return Err(CopyError::Mismatch(format!("the table {table}")));
        }
        counts.push((table, stored.rows));
    }
    target.run_all(&[statement!("COMMIT")]).await?;
    Ok(counts)
}

/// The digests of what was read, and of what the target then holds.
async fn copy_table(
    source: &mut Link,
    target: &mut Link,
    table: &'static str,
) -> Result<(Digest, Digest), StoreError> {
    let (mut read, mut stored) = (Digest::default(), Digest::default());
    let mut chunks = std::pin::pin!(rows(source, table).await?.try_chunks(ROWS_AT_ONCE));
    while let Some(chunk) = chunks.try_next().await.map_err(|error| error.1)? {
        chunk.iter().for_each(|row| read.add(row));
        let mut numbers = 1..;
        let mut tuple = |row: &Vec<Value>| {
            let parameters: Vec<_> =
                numbers.by_ref().take(row.len()).map(|number| format!("${number}")).collect();
            format!("({})", parameters.join(", "))
        };
        let sql = format!(
            "INSERT INTO {table} VALUES {}",
            chunk.iter().map(&mut tuple).collect::<Vec<_>>().join(", ")
        );
        let mut results = target.connection().await?.send(AssertSqlSafe(sql), chunk.iter().flatten());
        while results.try_next().await?.is_some() {}
    }
    let mut copied = std::pin::pin!(rows(target, table).await?);
    while let Some(row) = copied.try_next().await? {
        stored.add(&row);
    }
    Ok((read, stored))
}

async fn rows(
    link: &mut Link,
    table: &'static str,
) -> Result<impl Stream<Item = Result<Vec<Value>, StoreError>>, StoreError> {
    let results = link.connection().await?.send(AssertSqlSafe(format!("SELECT * FROM {table}")), []);
    Ok(results.err_into().try_filter_map(async |result| result.right().map(|row| row.values()).transpose()))
}

/// Writes a database that may be in use into a new SQLite file, which appears only once it is whole.
pub async fn backup(from: &Location, file: &Path) -> Result<(), CopyError> {
    if file.exists() {
        return Err(CopyError::Occupied(Location::File(file.into())));
    }
    let path = std::path::absolute(file)?;
    let folder = path.parent().unwrap_or(&path);
    let draft = tempfile::Builder::new().prefix(".qiju-backup-").tempfile_in(folder)?;
    match from {
        // SQLite's own way needs no migration first, so it also suits a backup before an upgrade.
        Location::File(source) => {
            let snapshot = async { sqlite::File::existing(source)?.snapshot_into(draft.path()).await };
            snapshot
                .await
                .map_err(|error| CopyError::Open(from.clone(), error))?
                .map_err(CopyError::Mismatch)?;
        }
        Location::Postgres(_) => {
            let copied = copy(from, &Location::File(draft.path().into())).await;
            // SQLite says nothing when it finds no room to fold its log into the file. It only leaves the log.
            let leftovers =
                ["wal", "shm"].map(|part| std::fs::remove_file(format!("{}-{part}", draft.path().display())));
            copied?;
            if leftovers[0].is_ok() {
                return Err(CopyError::File(std::io::ErrorKind::StorageFull.into()));
            }
        }
    }
    draft.as_file().sync_all()?;
    draft.persist_noclobber(&path).map_err(|error| error.error)?;
    // The new name is durable only with its folder, which not every system can open.
    _ = std::fs::File::open(folder).and_then(|folder| folder.sync_all());
    Ok(())
}
