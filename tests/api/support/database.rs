//! A database for one test: a file, or one made on the throw-away cluster that `QIJU_TEST_POSTGRES` names.

use std::path::Path;

use qiju::store::Location;
use sqlx::{AssertSqlSafe, Connection, PgConnection, SqliteConnection};
use tempfile::TempDir;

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

    pub fn location(&self) -> Location {
        Location::new(self.name.clone().into()).unwrap()
    }

    pub fn path(&self) -> &Path {
        Path::new(&self.name)
    }

    pub async fn execute(&self, sql: &str) {
        let sql = sqlx::raw_sql(AssertSqlSafe(sql));
        match self.location() {
            Location::File(_) => _ = sql.execute(&mut self.sqlite().await).await.unwrap(),
            Location::Postgres(url) => {
                _ = sql.execute(&mut PgConnection::connect(&url).await.unwrap()).await.unwrap()
            }
        }
    }

    /// The first column of each row, which must be text.
    pub async fn texts(&self, sql: &str) -> Vec<String> {
        let sql = AssertSqlSafe(sql);
        match self.location() {
            Location::File(_) => sqlx::query_scalar(sql).fetch_all(&mut self.sqlite().await).await.unwrap(),
            Location::Postgres(url) => sqlx::query_scalar(sql)
                .fetch_all(&mut PgConnection::connect(&url).await.unwrap())
                .await
                .unwrap(),
        }
    }

    pub async fn sqlite(&self) -> SqliteConnection {
        SqliteConnection::connect(&self.name).await.unwrap()
    }
}
