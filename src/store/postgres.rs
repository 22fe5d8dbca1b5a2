//! A PostgreSQL database, which any number of servers can share.
//!
//! They write in turn, under one advisory lock, and wake each other's streams through `NOTIFY`.

use std::cmp::Ordering;
use std::convert::Infallible;
use std::sync::Arc;
use std::time::Duration;

use sqlx::postgres::{PgConnectOptions, PgListener, PgPoolOptions};
use sqlx::{ConnectOptions, Connection, Executor, PgConnection};
use tokio::time::{sleep, timeout};

use super::Notice;
use super::database::{OpenError, PATIENCE, migrator};
use super::link::within;
use super::sql::{Statement, statement};

const MIGRATIONS: [(&str, &str); 1] = [("schema", include_str!("../../migrations/postgres/0001_schema.sql"))];

/// A server that freezes with the lock in hand loses it sooner than the others tire of waiting, and a commit
/// reaches the disk whatever the cluster's default is.
const SESSION: &str = "SET idle_in_transaction_session_timeout = '3s'; SET lock_timeout = '5s';
                       SET default_transaction_isolation = 'read committed';
                       SELECT set_config('synchronous_commit', 'on', false)
                       WHERE current_setting('synchronous_commit') = 'off'";

/// Advisory locks. The writer of the moment holds the first, and every running server shares the second.
const WRITING: i64 = i64::from_be_bytes(*b"qiju:wri");
const SERVING: i64 = i64::from_be_bytes(*b"qiju:srv");

const CHANNEL: &str = "qiju";

/// It keeps a notification well under PostgreSQL's 8,000 bytes.
const NOTICES_PER_NOTIFICATION: usize = 200;

const REST_BEFORE_LISTENING_AGAIN: Duration = Duration::from_millis(250);

#[derive(Clone)]
pub struct Cluster {
    options: Arc<PgConnectOptions>,
    /// Marks this server's notifications, which it need not hear twice.
    sender: String,
}

impl Cluster {
    pub async fn open(url: &str) -> Result<Cluster, OpenError> {
        let cluster = Cluster::at(url)?;
        // It has no time limits, since another server may be in the middle of a long migration.
        let mut connection = within(PATIENCE, cluster.options.connect()).await?;
        let encoding: String = sqlx::query_scalar("SHOW server_encoding").fetch_one(&mut connection).await?;
        if !["UTF8", "SQL_ASCII"].contains(&encoding.as_str()) {
            return Err(OpenError::Encoding(encoding));
        }
        migrator(&MIGRATIONS).run_direct(None, &mut connection, false).await?;
        connection.close().await?;
        Ok(cluster)
    }

    /// A database that has this release's tables already. It is not changed.
    pub async fn existing(url: &str) -> Result<Cluster, OpenError> {
        let cluster = Cluster::at(url)?;
        let mut connection = cluster.connect().await?;
        let version =
            sqlx::query_scalar("SELECT MAX(version) FROM qiju_migrations").fetch_one(&mut connection).await;
        let version: i64 = version.map_err(|_| OpenError::Foreign)?;
        connection.close().await?;
        match version.cmp(&(MIGRATIONS.len() as i64)) {
            Ordering::Less => Err(OpenError::Older),
            Ordering::Equal => Ok(cluster),
            Ordering::Greater => Err(OpenError::Newer),
        }
    }

    fn at(url: &str) -> Result<Cluster, sqlx::Error> {
        let mut options = url.parse::<PgConnectOptions>()?.disable_statement_logging();
        if options.get_application_name().is_none() {
            options = options.application_name("qiju");
        }
        Ok(Cluster { options: Arc::new(options), sender: format!("{:x}", rand::random::<u64>()) })
    }

    pub async fn connect(&self) -> Result<PgConnection, sqlx::Error> {
        within(PATIENCE, async {
            let mut connection = self.options.connect().await?;
            connection.execute(SESSION).await?;
            Ok(connection)
        })
        .await
    }

    pub fn notify<'a>(&self, notices: impl Iterator<Item = &'a Notice>) -> Vec<Statement> {
        let word = |notice: &Notice| match notice {
            Notice::Game { id, .. } => Some(format!("g:{id}")),
            Notice::Player(id) => Some(format!("p:{id}")),
            Notice::Missed => Some("g:*".into()),
            Notice::Review(_) => None,
        };
        let words: Vec<_> = notices.filter_map(word).collect();
        let notification = |words: &[String]| {
            statement!("SELECT pg_notify($1, $2)", CHANNEL, format!("{} {}", self.sender, words.join(" ")))
        };
        words.chunks(NOTICES_PER_NOTIFICATION).map(notification).collect()
    }

    pub async fn listen(&self, announce: &(dyn Fn(Notice) + Send + Sync)) {
        let mut is_down = false;
        loop {
            let Err(error) = self.listen_until_error(announce, &mut is_down).await;
            if !std::mem::replace(&mut is_down, true) {
                tracing::warn!(%error, "not hearing other servers; trying again");
            }
            sleep(REST_BEFORE_LISTENING_AGAIN).await;
        }
    }

    async fn listen_until_error(
        &self,
        announce: &(dyn Fn(Notice) + Send + Sync),
        is_down: &mut bool,
    ) -> Result<Infallible, sqlx::Error> {
        let pool = PgPoolOptions::new().acquire_timeout(PATIENCE).connect_lazy_with((*self.options).clone());
        let mut listener = PgListener::connect_with(&pool).await?;
        listener.eager_reconnect(false);
        within(PATIENCE, listener.listen(CHANNEL)).await?;
        within(PATIENCE, listener.execute(sqlx::query("SELECT pg_advisory_lock_shared($1)").bind(SERVING)))
            .await?;
        *is_down = false;
        announce(Notice::Missed);
        loop {
            let Ok(heard) = timeout(PATIENCE, listener.try_recv()).await else {
                // Silence looks the same whether nobody plays or the network has gone.
                within(PATIENCE, listener.execute("SELECT 1")).await?;
                continue;
            };
            let notification = heard?.ok_or(sqlx::Error::Io(std::io::ErrorKind::ConnectionAborted.into()))?;
            let mut words = notification.payload().split(' ');
            if words.next() != Some(&self.sender) {
                words.filter_map(notice).for_each(announce);
            }
        }
    }
}

/// The server that made a change sees to the duties that follow from it, so the others only wake their streams.
fn notice(word: &str) -> Option<Notice> {
    match word.split_once(':')? {
        ("g", "*") => Some(Notice::Missed),
        ("g", id) => Some(Notice::look_at(&id.to_owned().into())),
        ("p", id) => Some(Notice::Player(id.to_owned().into())),
        _ => None,
    }
}

pub fn begin_writing() -> Vec<Statement> {
    vec![statement!("BEGIN"), statement!("SELECT pg_advisory_xact_lock($1)", WRITING)]
}

pub fn is_deserted() -> Statement {
    statement!("SELECT pg_try_advisory_xact_lock($1) AS deserted", SERVING)
}

pub fn describe(url: &str) -> String {
    let Ok(options) = url.parse::<PgConnectOptions>() else { return "postgres://…".into() };
    format!(
        "postgres://{}:{}/{}",
        options.get_host(),
        options.get_port(),
        options.get_database().unwrap_or_default()
    )
}
