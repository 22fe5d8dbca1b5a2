//! One end of a copy: a plain connection with no time limit.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use sqlx::sqlite::{SqliteConnectOptions, SqliteSynchronous};
use sqlx::{ConnectOptions, Connection, PgConnection, SqliteConnection, query_scalar, raw_sql};

use super::CopyError;
use crate::store::sqlite::file;
use crate::store::{Location, OpenError, postgres};

pub enum Endpoint {
    Sqlite(SqliteConnection),
    Postgres(PgConnection),
}

/// Evaluates `$body` with `$connection` bound to the connection, whichever kind it is.
macro_rules! with_connection {
    ($endpoint:expr, $connection:ident => $body:expr) => {
        match $endpoint {
            Endpoint::Sqlite($connection) => $body,
            Endpoint::Postgres($connection) => $body,
        }
    };
}
pub(super) use with_connection;

impl Endpoint {
    pub async fn writing(options: SqliteConnectOptions) -> sqlx::Result<Endpoint> {
        options.synchronous(SqliteSynchronous::Full).connect().await.map(Endpoint::Sqlite)
    }

    /// Runs the statements for its kind of database.
    pub async fn run(&mut self, on_sqlite: &'static str, on_postgres: &'static str) -> sqlx::Result<()> {
        match self {
            Endpoint::Sqlite(connection) => raw_sql(on_sqlite).execute(connection).await.map(drop),
            Endpoint::Postgres(connection) => raw_sql(on_postgres).execute(connection).await.map(drop),
        }
    }

    pub async fn is_in_use(&mut self) -> sqlx::Result<bool> {
        let find = "SELECT EXISTS (SELECT id FROM players WHERE id <> 'local' OR stored > 0 UNION ALL SELECT id FROM games)";
        with_connection!(self, connection => query_scalar(find).fetch_one(connection).await)
    }

    pub async fn close(self) {
        _ = with_connection!(self, connection => connection.close().await);
    }
}

/// A database that is opened so that it cannot be changed.
pub struct Source {
    pub endpoint: Endpoint,
    /// The version of its schema.
    pub version: i64,
    at_rest: Option<AtRest>,
}

/// A file that no process had open. It is read without locks, which need files beside it: so it may lie on a
/// read-only disk, and nothing is left behind.
#[derive(PartialEq, Eq)]
struct AtRest {
    path: PathBuf,
    modified: SystemTime,
}

impl AtRest {
    fn of(path: &Path) -> std::io::Result<Option<AtRest>> {
        let is_open = file::companion(path, "-wal")?.exists() || file::companion(path, "-journal")?.exists();
        Ok(Some(AtRest { path: path.into(), modified: path.metadata()?.modified()? }).filter(|_| !is_open))
    }
}

impl Source {
    pub async fn open(location: &Location) -> Result<Source, OpenError> {
        let source = match location {
            Location::File(path) => {
                if file::is_empty(std::fs::File::open(path)?)? {
                    return Err(OpenError::Foreign);
                }
                let at_rest = AtRest::of(path)?;
                let options = file::options(path)?.read_only(true).immutable(at_rest.is_some());
                let mut connection = options.connect().await?;
                Source {
                    version: file::version(&mut connection).await?,
                    endpoint: Endpoint::Sqlite(connection),
                    at_rest,
                }
            }
            Location::Postgres(address) => {
                let mut connection = postgres::schema::connect(address).await?;
                let version = postgres::schema::version(&mut connection).await?;
                Source { version, endpoint: Endpoint::Postgres(connection), at_rest: None }
            }
        };
        match source.version {
            0 => Err(OpenError::Foreign),
            version if version > file::latest_version() => Err(OpenError::Newer),
            _ => Ok(source),
        }
    }

    /// PostgreSQL reports a damaged page when it is read, but SQLite has to be asked.
    pub async fn check_structure(&mut self) -> Result<(), CopyError> {
        let Endpoint::Sqlite(connection) = &mut self.endpoint else { return Ok(()) };
        let finding: sqlx::Result<String> = query_scalar("PRAGMA quick_check(1)").fetch_one(connection).await;
        self.require_undisturbed()?;
        match finding? {
            finding if finding == "ok" => Ok(()),
            finding => Err(CopyError::Corrupt(finding.replace('\n', " "))),
        }
    }

    pub fn require_undisturbed(&self) -> Result<(), CopyError> {
        match &self.at_rest {
            Some(then) if AtRest::of(&then.path)?.is_none_or(|now| now != *then) => Err(CopyError::Disturbed),
            _ => Ok(()),
        }
    }
}
