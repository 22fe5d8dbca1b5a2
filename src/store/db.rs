//! A connection to either database, and the macro that runs one query text on both.

use super::{postgres, sqlite};

pub enum Db {
    Sqlite(sqlite::Connection),
    Postgres(postgres::Connection),
}

impl Db {
    /// Ends a `SELECT` whose rows must stay as they are until the commit. SQLite has one writer, and needs no lock.
    pub(super) fn for_update(&self) -> &'static str {
        if let Db::Postgres(_) = self { "FOR UPDATE" } else { "" }
    }

    /// The parameters of an `INSERT` of several rows. SQLite looks up numbered ones so slowly that it is given none.
    pub(super) fn rows_of_values(&self, rows: usize, columns: usize) -> String {
        let value = |number| if let Db::Postgres(_) = self { format!("${number}") } else { "?".to_owned() };
        let row = |row| Vec::from_iter((1..=columns).map(|column| value(row * columns + column))).join(", ");
        format!("({})", Vec::from_iter((0..rows).map(row)).join("), ("))
    }

    /// As [`for_update`](Db::for_update), but others can still add rows that refer to these.
    pub(super) fn for_no_key_update(&self) -> &'static str {
        if let Db::Postgres(_) = self { "FOR NO KEY UPDATE" } else { "" }
    }

    /// Ends a `SELECT` whose rows may change, but must still be there at the commit.
    pub(super) fn for_key_share(&self) -> &'static str {
        if let Db::Postgres(_) = self { "FOR KEY SHARE" } else { "" }
    }

    /// As [`for_update`](Db::for_update), but it leaves out a row that another transaction holds.
    pub(super) fn for_update_unless_held(&self) -> &'static str {
        if let Db::Postgres(_) = self { "FOR UPDATE SKIP LOCKED" } else { "" }
    }
}

/// Numbers for an `IN (…)`. The two databases have no common way to bind a list, and a number is safe in any text.
/// Such a statement should not be kept for reuse: `.persistent(false)`.
pub(super) fn listed<N: Into<i64>>(numbers: impl IntoIterator<Item = N>) -> String {
    let numbers = Vec::from_iter(numbers.into_iter().map(|number| number.into().to_string()));
    if numbers.is_empty() { "NULL".into() } else { numbers.join(", ") }
}

/// Runs a sqlx query on a [`Db`] or a [`Tx`](super::Tx). The query is compiled once for each database, so it has to
/// be built inside the macro. `execute` gives the number of rows that were changed.
///
/// ```text
/// let name = sql!(self.fetch_optional(query_scalar("SELECT name FROM players WHERE id = $1").bind(id)))?;
/// ```
macro_rules! sql {
    ($db:ident.execute($query:expr $(,)?)) => {
        sql!(@both $db, execute, $query, |done| done.rows_affected())
    };
    ($db:ident.$fetch:ident($query:expr $(,)?)) => {
        sql!(@both $db, $fetch, $query, |rows| rows)
    };
    (@both $db:ident, $method:ident, $query:expr, $read:expr) => {{
        let db: &mut $crate::store::Db = &mut *$db;
        match db {
            $crate::store::Db::Sqlite(connection) => {
                let result = $query.$method(connection.raw()).await;
                connection.check(result).map($read)
            }
            $crate::store::Db::Postgres(connection) => {
                let result = $crate::store::postgres::in_time($query.$method(connection.raw())).await;
                connection.check(result).map($read)
            }
        }
    }};
}
pub(super) use sql;
