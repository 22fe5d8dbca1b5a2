//! A connection to either database that is made again after it breaks: the only place where values meet the driver.

use std::io::ErrorKind;
use std::time::Duration;

use futures_util::stream::BoxStream;
use futures_util::{StreamExt, TryStreamExt};
use sqlx::{AssertSqlSafe, Connection as _, Either, Executor, PgConnection, SqlSafeStr, SqliteConnection};
use tokio::time::timeout;

use super::database::{Database, PATIENCE, Role};
use super::row::Row;
use super::runs::{Joined, repeating_run};
use super::sql::{Statement, Value, statement};

/// A server that has not answered a statement after this long is taken to be out of reach.
const LONGEST_SILENCE: Duration = PATIENCE.saturating_mul(3);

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

    /// Sends one statement, or for SQLite a run of like ones.
    async fn run_some(
        &mut self,
        statements: &[&Statement],
        joined: &mut Joined,
        done: &mut Vec<Done>,
    ) -> Result<(), sqlx::Error> {
        let count = if let Connection::Sqlite(_) = self { repeating_run(statements) } else { 1 };
        let mut results = match &statements[..count] {
            [only] => self.send(only.sql, &only.arguments),
            run => self.send(AssertSqlSafe(joined.text(run)), run.iter().flat_map(|one| &one.arguments)),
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
    joined: Joined,
}

impl Link {
    pub fn new(database: Database, role: Role) -> Link {
        Link { database, role, connection: None, joined: Joined::default() }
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
            if let Err(error) = self.run_some(&statements[done.len()..], &mut done).await {
                match error {
                    sqlx::Error::Database(_) => self.roll_back().await,
                    _ => self.connection = None,
                }
                return (done, Err(error));
            }
        }
        (done, Ok(()))
    }

    async fn run_some(&mut self, statements: &[&Statement], done: &mut Vec<Done>) -> Result<(), sqlx::Error> {
        self.connection().await?;
        match self.connection.as_mut().ok_or(sqlx::Error::WorkerCrashed)? {
            local @ Connection::Sqlite(_) => local.run_some(statements, &mut self.joined, done).await,
            remote => within(LONGEST_SILENCE, remote.run_some(statements, &mut self.joined, done)).await,
        }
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
        match within(PATIENCE, connection.run_some(&[&statement], &mut self.joined, &mut Vec::new())).await {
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
