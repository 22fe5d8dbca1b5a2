//! A database for one test: a file, or one made on the throw-away cluster that `QIJU_TEST_POSTGRES` names.

use std::path::Path;

use qiju::store::Location;
use sqlx::{AssertSqlSafe, Connection, PgConnection, SqliteConnection};
use tempfile::TempDir;

use super::{Game, eventually};

pub struct Database {
    /// As `--database` takes it.
    pub name: String,
    pub folder: TempDir,
}

impl Database {
    /// Of the kind that this run of the tests is for.
    pub async fn new() -> Database {
        if std::env::var("QIJU_TEST_POSTGRES").is_ok() {
            Database::postgres().await
        } else {
            Database::file()
        }
    }

    pub fn file() -> Database {
        let folder = TempDir::new().unwrap();
        Database { name: folder.path().join("qiju.db").to_str().unwrap().to_owned(), folder }
    }

    pub async fn postgres() -> Database {
        let cluster =
            std::env::var("QIJU_TEST_POSTGRES").expect("`.ci/postgres start` gives QIJU_TEST_POSTGRES");
        let name = format!("test_{:x}", rand::random::<u64>());
        let mut database = Database { name: cluster, folder: TempDir::new().unwrap() };
        database.execute(&format!("CREATE DATABASE {name}")).await;
        database.name += &format!("{}dbname={name}", if database.name.contains('?') { '&' } else { '?' });
        database
    }

    pub fn same(&self) -> Database {
        Database { name: self.name.clone(), folder: TempDir::new().unwrap() }
    }

    pub fn location(&self) -> Location {
        Location::new(self.path()).unwrap()
    }

    pub fn path(&self) -> &Path {
        Path::new(&self.name)
    }

    pub async fn execute(&self, sql: &str) {
        let sql = sqlx::raw_sql(AssertSqlSafe(sql));
        match self.location() {
            Location::File(_) => _ = sql.execute(&mut self.sqlite().await).await.unwrap(),
            Location::Postgres(_) => _ = sql.execute(&mut self.pg().await).await.unwrap(),
        }
    }

    /// The first column of each row, which must be text.
    pub async fn texts(&self, sql: &str) -> Vec<String> {
        let sql = AssertSqlSafe(sql);
        match self.location() {
            Location::File(_) => sqlx::query_scalar(sql).fetch_all(&mut self.sqlite().await).await.unwrap(),
            Location::Postgres(_) => sqlx::query_scalar(sql).fetch_all(&mut self.pg().await).await.unwrap(),
        }
    }

    pub async fn count(&self, rows: &str) -> usize {
        self.texts(&format!("SELECT CAST(COUNT(*) AS TEXT) FROM {rows}")).await[0].parse().unwrap()
    }

    /// Holds PostgreSQL's lock on a game until the connection is dropped.
    pub async fn lock(&self, game: &Game) -> PgConnection {
        let (mut connection, id) = (self.pg().await, game.first["id"].as_str().unwrap());
        let lock = format!("BEGIN; SELECT id FROM games WHERE id = '{id}' FOR UPDATE");
        sqlx::raw_sql(AssertSqlSafe(lock)).execute(&mut connection).await.unwrap();
        connection
    }

    /// Returns once so many transactions are waiting for a lock.
    pub async fn until_waiting(&self, count: usize) {
        let waiting = "pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'";
        eventually(async || (self.count(waiting).await >= count).then_some(())).await;
    }

    /// Overwrites the first page of a table in a file that nobody has open.
    pub async fn corrupt(&self, table: &str) {
        let mut connection = self.sqlite().await;
        let find = sqlx::query_scalar("SELECT rootpage FROM sqlite_schema WHERE name = $1").bind(table);
        let page: u32 = find.fetch_one(&mut connection).await.unwrap();
        connection.close().await.unwrap();
        let mut bytes = std::fs::read(self.path()).unwrap();
        bytes[(page as usize - 1) * 4_096..][..4_096].fill(0xab);
        std::fs::write(self.path(), bytes).unwrap();
    }

    pub async fn pg(&self) -> PgConnection {
        PgConnection::connect(&self.name).await.unwrap()
    }

    pub async fn sqlite(&self) -> SqliteConnection {
        SqliteConnection::connect(&self.name).await.unwrap()
    }
}
