//! Where the data lives, and the little in which the two databases differ once they are open.

use std::fmt;
use std::path::PathBuf;
use std::time::Duration;

use sqlx::SqlStr;
use sqlx::migrate::{MigrateError, Migration, MigrationType, Migrator};

use super::link::{Connection, Link};
use super::sql::{Statement, statement};
use super::{Notice, postgres, sqlite};

/// How long a lock or a new connection is waited for.
pub const PATIENCE: Duration = Duration::from_secs(5);

#[derive(Clone, Debug)]
pub enum Location {
    File(PathBuf),
    Postgres(String),
}

impl Location {
    pub fn new(text: PathBuf) -> Result<Location, &'static str> {
        match text.to_str().and_then(|url| Some((url, url.split_once("://")?.0))) {
            Some((url, "postgres" | "postgresql")) => Ok(Location::Postgres(url.to_owned())),
            Some(_) => Err("give the path of a SQLite file, or a URL that starts with postgres://"),
            None => Ok(Location::File(text)),
        }
    }
}

/// It leaves out the parts of a URL that can hold a password.
impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Location::File(path) => path.display().fmt(f),
            Location::Postgres(url) => f.write_str(&postgres::describe(url)),
        }
    }
}

#[derive(Debug, thiserror::Error)]
pub enum OpenError {
    #[error("{0}")]
    File(std::io::Error),
    #[error("it is not a qiju database, so it was left untouched")]
    Foreign,
    #[error("it was written by a newer release of qiju; upgrade this one")]
    Newer,
    #[error("it was written by an older release of qiju; read it with that one")]
    Older,
    #[error("its encoding is {0}, which cannot hold every name; create it with ENCODING 'UTF8'")]
    Encoding(String),
    #[error("{0}")]
    Migration(MigrateError),
    #[error("{0}")]
    Database(sqlx::Error),
}

impl From<sqlx::Error> for OpenError {
    fn from(error: sqlx::Error) -> OpenError {
        OpenError::Database(error)
    }
}

impl From<MigrateError> for OpenError {
    fn from(error: MigrateError) -> OpenError {
        if let MigrateError::VersionMissing(_) = error {
            OpenError::Newer
        } else {
            OpenError::Migration(error)
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Reader,
    Writer,
}

#[derive(Clone)]
pub enum Database {
    Sqlite(sqlite::File),
    Postgres(postgres::Cluster),
}

impl Database {
    /// Creates or migrates the schema as needed.
    pub async fn open(location: &Location) -> Result<Database, OpenError> {
        Ok(match location {
            Location::File(path) => Database::Sqlite(sqlite::File::open(path).await?),
            Location::Postgres(url) => Database::Postgres(postgres::Cluster::open(url).await?),
        })
    }

    /// Creates nothing. A file is migrated, so that an old backup can be restored; a shared database is not.
    pub async fn open_existing(location: &Location) -> Result<Database, OpenError> {
        match location {
            Location::File(path) => sqlite::File::existing(path).map(drop)?,
            Location::Postgres(url) => {
                return Ok(Database::Postgres(postgres::Cluster::existing(url).await?));
            }
        }
        Database::open(location).await
    }

    pub fn link(&self, role: Role) -> Link {
        Link::new(self.clone(), role)
    }

    pub async fn connect(&self, role: Role) -> Result<Connection, sqlx::Error> {
        Ok(match self {
            Database::Sqlite(file) => Connection::Sqlite(file.connect(role).await?),
            Database::Postgres(cluster) => Connection::Postgres(cluster.connect().await?),
        })
    }

    /// How many connections serve lookups, and how many lookups each takes on at once. SQLite's cost lies in
    /// handing work to its thread, and PostgreSQL's in waiting for the network.
    pub fn lookup_plan(&self) -> (usize, usize) {
        match self {
            Database::Sqlite(_) => {
                (std::thread::available_parallelism().map_or(1, |cores| cores.get().div_ceil(4)), 64)
            }
            Database::Postgres(_) => (4, 1),
        }
    }

    /// Begins a transaction that no other writer runs beside, so a write means the same on both databases.
    pub fn begin_writing(&self) -> Vec<Statement> {
        match self {
            Database::Sqlite(_) => vec![statement!("BEGIN IMMEDIATE")],
            Database::Postgres(_) => postgres::begin_writing(),
        }
    }

    /// Begins a transaction whose reads all see one moment.
    pub fn begin_snapshot(&self) -> Statement {
        match self {
            Database::Sqlite(_) => statement!("BEGIN"),
            Database::Postgres(_) => statement!("BEGIN ISOLATION LEVEL REPEATABLE READ"),
        }
    }

    /// Lets the open transaction stand idle for as long as a copy takes.
    pub fn allow_pauses(&self) -> Vec<Statement> {
        match self {
            Database::Sqlite(_) => Vec::new(),
            Database::Postgres(_) => vec![statement!("SET LOCAL idle_in_transaction_session_timeout = 0")],
        }
    }

    /// Ends a transaction, and tells the other servers what it changed.
    pub fn commit<'a>(&self, notices: impl Iterator<Item = &'a Notice>) -> Vec<Statement> {
        let mut statements = match self {
            Database::Sqlite(_) => Vec::new(),
            Database::Postgres(cluster) => cluster.notify(notices),
        };
        statements.push(statement!("COMMIT"));
        statements
    }
}

/// Each migration is a name and its SQL, numbered by its place.
pub fn migrator(migrations: &[(&'static str, &'static str)]) -> Migrator {
    let migration = |(&(name, sql), version): (&(&'static str, &'static str), i64)| {
        Migration::new(version, name.into(), MigrationType::Simple, SqlStr::from_static(sql), false)
    };
    let mut migrator = Migrator::with_migrations(migrations.iter().zip(1..).map(migration).collect());
    // The usual name could belong to another program that shares the database.
    migrator.dangerous_set_table_name("qiju_migrations");
    migrator
}
