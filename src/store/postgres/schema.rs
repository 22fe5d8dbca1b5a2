//! Creating and migrating the tables.

use sqlx::{ConnectOptions, Connection, PgConnection, query, query_scalar};

use super::pool::within;
use super::{Address, peers};
use crate::store::{OpenError, PATIENCE};

/// The advisory lock under which one process at a time looks at the version, and migrates.
const MIGRATING: i64 = i64::from_be_bytes(*b"qiju:mig");

/// A connection with no time limit on its queries, since a migration or a copy takes as long as it takes.
pub async fn connect(address: &Address) -> Result<PgConnection, OpenError> {
    Ok(within(PATIENCE, address.direct()?.connect()).await?)
}

/// The last migration that was applied, or 0.
pub async fn version(connection: &mut PgConnection) -> sqlx::Result<i64> {
    if query_scalar("SELECT to_regclass('qiju_migrations') IS NULL").fetch_one(&mut *connection).await? {
        return Ok(0);
    }
    query_scalar("SELECT COALESCE(MAX(version), 0) FROM qiju_migrations").fetch_one(connection).await
}

/// Brings the schema up to date, but never under a running server, which would be of an older release.
pub async fn migrate(address: &Address) -> Result<(), OpenError> {
    let mut connection = connect(address).await?;
    let encoding: String = query_scalar("SHOW server_encoding").fetch_one(&mut connection).await?;
    if !["UTF8", "SQL_ASCII"].contains(&encoding.as_str()) {
        return Err(OpenError::Encoding(encoding));
    }
    let mut migrator = sqlx::migrate!("migrations/postgres");
    // The usual name could belong to another program that shares the database.
    migrator.dangerous_set_table_name("qiju_migrations");

    query("SELECT pg_advisory_lock($1)").bind(MIGRATING).execute(&mut connection).await?;
    let found = version(&mut connection).await?;
    if migrator.version_exists(found + 1) && !peers::servers(&mut connection).await?.is_empty() {
        return Err(OpenError::UsedByOlder);
    }
    migrator.run_direct(None, &mut connection, false).await?;
    query("SELECT pg_advisory_unlock($1)").bind(MIGRATING).execute(&mut connection).await?;
    Ok(connection.close().await?)
}
