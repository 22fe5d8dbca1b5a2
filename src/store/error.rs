//! What can go wrong, sorted by what the caller should do about it.

use sqlx::error::DatabaseError;
use sqlx::migrate::MigrateError;
use sqlx::sqlite::SqliteError;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum StoreError {
    /// It may work in a moment.
    #[error("the database is unavailable: {0}")]
    Unavailable(String),
    #[error("another transaction came first: {0:?}")]
    Conflict(Conflict),
    /// With the part that cannot be read.
    #[error("the stored {0} is damaged")]
    Damaged(String),
    /// A fault of ours, which trying again will not cure.
    #[error("a query failed: {0}")]
    Bug(String),
}

/// The constraints that a write can meet in a race.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Conflict {
    /// A game, a save or an index has changed or gone since it was read.
    Changed,
    /// The idempotency key is in use.
    KeyTaken,
    /// The player, seat or game that the row belongs to has been deleted.
    OwnerGone,
    UsernameTaken,
    /// A unique value is there already. A query that can expect this says which.
    Duplicate,
}

impl StoreError {
    pub(super) fn damaged(part: &str) -> StoreError {
        StoreError::Damaged(part.to_owned())
    }

    pub(super) fn corrupt() -> StoreError {
        StoreError::damaged("database")
    }

    pub(super) fn unavailable(reason: &str) -> StoreError {
        StoreError::Unavailable(reason.to_owned())
    }

    fn reported(error: &(dyn DatabaseError + 'static)) -> StoreError {
        if error.is_foreign_key_violation() {
            return StoreError::Conflict(Conflict::OwnerGone);
        }
        if error.is_unique_violation() {
            return StoreError::Conflict(Conflict::Duplicate);
        }
        let code = error.code().unwrap_or_default();
        let (is_passing, is_corruption) = if error.try_downcast_ref::<SqliteError>().is_some() {
            use libsqlite3_sys as c;
            let primary = code.parse::<i32>().unwrap_or_default() & 0xff;
            let passing = [
                c::SQLITE_BUSY,
                c::SQLITE_NOMEM,
                c::SQLITE_READONLY,
                c::SQLITE_IOERR,
                c::SQLITE_FULL,
                c::SQLITE_CANTOPEN,
                c::SQLITE_PROTOCOL,
            ];
            (passing.contains(&primary), [c::SQLITE_CORRUPT, c::SQLITE_NOTADB].contains(&primary))
        } else {
            // By SQLSTATE: the connection, a read-only or ended session, the login, a missing database, a deadlock,
            // resources, a lock's timeout, the operator, and the system.
            let passing = ["08", "25006", "25P03", "28", "3D", "40", "53", "55P03", "57", "58"];
            (passing.iter().any(|class| code.starts_with(class)), ["XX001", "XX002"].contains(&&*code))
        };
        match (is_passing, is_corruption) {
            (true, _) => StoreError::Unavailable(error.to_string()),
            (_, true) => StoreError::corrupt(),
            _ => StoreError::Bug(error.to_string()),
        }
    }
}

impl From<sqlx::Error> for StoreError {
    fn from(error: sqlx::Error) -> StoreError {
        use sqlx::Error::*;
        match &error {
            Database(reported) => StoreError::reported(&**reported),
            ColumnDecode { index, .. } => StoreError::damaged(index.trim_matches('"')),
            Io(_) | Tls(_) | Protocol(_) | PoolTimedOut | PoolClosed => {
                StoreError::Unavailable(error.to_string())
            }
            _ => StoreError::Bug(error.to_string()),
        }
    }
}

#[derive(Debug, thiserror::Error)]
pub enum OpenError {
    #[error(transparent)]
    File(#[from] std::io::Error),
    #[error("it is not a qiju database, so it was left untouched")]
    Foreign,
    #[error("it was written by a newer release of qiju; upgrade this one")]
    Newer,
    #[error("it has to be upgraded, and is in use, perhaps by a server of an older release; stop that first")]
    UsedByOlder,
    #[error(
        "another server is running on it; a SQLite file takes one, and several can share a PostgreSQL database"
    )]
    Served,
    #[error("its encoding is {0}, which cannot hold every name; create it with ENCODING 'UTF8'")]
    Encoding(String),
    #[error("{0}")]
    Setting(String),
    #[error(transparent)]
    Migration(MigrateError),
    #[error(transparent)]
    Store(#[from] StoreError),
}

impl From<sqlx::Error> for OpenError {
    fn from(error: sqlx::Error) -> OpenError {
        OpenError::Store(error.into())
    }
}

impl From<MigrateError> for OpenError {
    fn from(error: MigrateError) -> OpenError {
        match error {
            MigrateError::VersionMissing(_) => OpenError::Newer,
            MigrateError::Execute(error) => error.into(),
            other => OpenError::Migration(other),
        }
    }
}
