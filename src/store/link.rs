//! A connection to either database that is made again after it breaks: the only place where values meet the driver.

use std::fmt::Write;
use std::io::ErrorKind;
use std::time::Duration;

use futures_util::stream::BoxStream;
use futures_util::{StreamExt, TryStreamExt};
use sqlx::{AssertSqlSafe, Connection as _, Either, Executor, PgConnection, SqlSafeStr, SqliteConnection};
use tokio::time::timeout;

use super::database::{Database, PATIENCE, Role};
use super::row::Row;
use super::sql::{Statement, Value, statement};

/// A server that has not answered a statement after this long is taken to be out of reach.
const LONGEST_SILENCE: Duration = PATIENCE.saturating_mul(3);

/// Only short runs of short patterns are joined, so that the joined texts are few enough to stay prepared.
const LONGEST_PATTERN: usize = 3;
const LONGEST_RUN: usize = 18;

pub enum Connection {
    Sqlite(SqliteConnection),
    Postgres(PgConnection),
}

/// Each statement gives its rows, and then the number of rows that it changed.
pub type Results<'a> = BoxStream<'a, Result<Either<u64, Row>, sqlx::Error>>;

impl Connection {
    pub fn send<'a, 'v>(
        &'a mut self,
        sql: impl SqlSafeStr,
        arguments: impl IntoIterator<Item = &'v Value>,
    ) -> Results<'a> {
        macro_rules! send {
            ($connection:ident, $row:path) => {{
                let query = arguments.into_iter().fold(sqlx::query(sql), |query, value| match value {
                    Value::Integer(integer) => query.bind(integer),
                    Value::Text(text) => query.bind(text),
                });
                let results = $connection.fetch_many(query);
                results.map_ok(|result| result.map_either(|done| done.rows_affected(), $row)).boxed()
            }};
        }
        match self {
            Connection::Sqlite(connection) => send!(connection, Row::Sqlite),
            Connection::Postgres(connection) => send!(connection, Row::Postgres),
        }
    }

    /// Sends one statement, or for SQLite a run of like ones: a trip to its thread costs more than most statements.
    async fn run_some(&mut self, statements: &[&Statement], done: &mut Vec<Done>) -> Result<(), sqlx::Error> {
        let count = if let Connection::Sqlite(_) = self { repeating_run(statements) } else { 1 };
        let mut results = match &statements[..count] {
            [only] => self.send(only.sql, &only.arguments),
            run => self.send(AssertSqlSafe(join(run)), run.iter().flat_map(|one| &one.arguments)),
        };
        let (mut rows, expected) = (Vec::new(), done.len() + count);
        while let Some(result) = results.try_next().await? {
            match result {
                Either::Right(row) => rows.push(row),
                Either::Left(changed) => done.push(Done { rows: std::mem::take(&mut rows), changed }),
            }
        }
        if done.len() == expected {
            Ok(())
        } else {
            Err(sqlx::Error::Protocol("a statement gave no result".into()))
        }
    }

    pub async fn close(self) -> Result<(), sqlx::Error> {
        match self {
            Connection::Sqlite(connection) => connection.close().await,
            Connection::Postgres(connection) => connection.close().await,
        }
    }
}

/// What one statement gave.
pub struct Done {
    pub rows: Vec<Row>,
    pub changed: u64,
}

pub struct Link {
    pub database: Database,
    role: Role,
    connection: Option<Connection>,
}

impl Link {
    pub fn new(database: Database, role: Role) -> Link {
        Link { database, role, connection: None }
    }

    pub async fn connection(&mut self) -> Result<&mut Connection, sqlx::Error> {
        let connection = match self.connection.take() {
            Some(connection) => connection,
            None => self.database.connect(self.role).await?,
        };
        Ok(self.connection.insert(connection))
    }

    /// Runs statements in order, up to the first error, which also ends any transaction.
    pub async fn run(&mut self, statements: &[&Statement]) -> (Vec<Done>, Result<(), sqlx::Error>) {
        let mut done = Vec::with_capacity(statements.len());
        while done.len() < statements.len() {
            let rest = &statements[done.len()..];
            let result = match self.connection().await {
                Ok(local @ Connection::Sqlite(_)) => local.run_some(rest, &mut done).await,
                Ok(remote) => within(LONGEST_SILENCE, remote.run_some(rest, &mut done)).await,
                Err(error) => Err(error),
            };
            if let Err(error) = result {
                match error {
                    sqlx::Error::Database(_) => self.roll_back().await,
                    _ => self.connection = None,
                }
                return (done, Err(error));
            }
        }
        (done, Ok(()))
    }

    pub async fn run_all(&mut self, statements: &[Statement]) -> Result<(), sqlx::Error> {
        self.run(&Vec::from_iter(statements)).await.1
    }

    /// As [`run`](Link::run), for statements that commit nothing. A connection can die unnoticed while it is idle.
    pub async fn run_afresh(&mut self, statements: &[&Statement]) -> (Vec<Done>, Result<(), sqlx::Error>) {
        let was_remote = matches!(self.connection, Some(Connection::Postgres(_)));
        match self.run(statements).await {
            (_, Err(_)) if was_remote && self.connection.is_none() => self.run(statements).await,
            outcome => outcome,
        }
    }

    /// If that fails, the connection is dropped, which has the same effect.
    pub async fn roll_back(&mut self) {
        let Some(connection) = &mut self.connection else { return };
        let statement = statement!("ROLLBACK");
        match within(PATIENCE, connection.run_some(&[&statement], &mut Vec::new())).await {
            // SQLite refuses only if it has no transaction.
            Err(sqlx::Error::Database(_)) if matches!(connection, Connection::Sqlite(_)) => {}
            Err(_) => self.connection = None,
            Ok(()) => {}
        }
    }

    pub async fn close(self) {
        if let Some(connection) = self.connection {
            _ = within(PATIENCE, connection.close()).await;
        }
    }
}

pub async fn within<T>(
    time: Duration,
    work: impl Future<Output = Result<T, sqlx::Error>>,
) -> Result<T, sqlx::Error> {
    timeout(time, work).await.unwrap_or(Err(sqlx::Error::Io(ErrorKind::TimedOut.into())))
}

/// How many statements at the start are repeats of one short pattern, with any `BEGIN` and `COMMIT` around them.
/// At least one.
fn repeating_run(statements: &[&Statement]) -> usize {
    let is = |place: usize, sql: &str| {
        usize::from(statements.get(place).is_some_and(|one| one.sql.starts_with(sql)))
    };
    let body = &statements[is(0, "BEGIN")..];
    let length = |period: usize| {
        let pairs = body.iter().zip(body.iter().skip(period)).take(LONGEST_RUN - period);
        let repeats = pairs.take_while(|(a, b)| a.sql == b.sql).count() / period;
        (repeats > 0).then_some((repeats + 1) * period)
    };
    let Some(length) = (1..=LONGEST_PATTERN).find_map(length) else { return 1 };
    let end = is(0, "BEGIN") + length;
    end + is(end, "COMMIT")
}

/// One text for several statements, with their parameters numbered through.
fn join(statements: &[&Statement]) -> String {
    let (mut joined, mut earlier) = (String::new(), 0);
    for Statement { sql, arguments } in statements {
        let mut parts = sql.split('$');
        joined.extend(parts.next());
        for part in parts {
            let rest = part.trim_start_matches(|c: char| c.is_ascii_digit());
            let number: usize =
                part[..part.len() - rest.len()].parse().expect("our SQL has $ only in parameters");
            _ = write!(joined, "${}{rest}", earlier + number);
        }
        joined.push(';');
        earlier += arguments.len();
    }
    joined
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn repeats_of_a_pattern_are_joined_with_their_parameters_numbered_through() {
        let (a, b) = (statement!("A $2, $1", 1, 2), statement!("B ($1)", 3));
        assert_eq!(repeating_run(&[&a, &b, &a]), 1);
        assert_eq!(repeating_run(&[&a; 7]), 7);
        assert_eq!(repeating_run(&[&a; 99]), LONGEST_RUN);
        assert_eq!(repeating_run(&[&statement!("BEGIN"), &a, &a, &statement!("COMMIT")]), 4);
        assert_eq!(repeating_run(&[&a, &b, &a, &b, &a]), 4);
        assert_eq!(join(&[&a, &b, &a, &b]), "A $2, $1;B ($3);A $5, $4;B ($6);");
    }
}
