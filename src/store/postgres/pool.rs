//! sqlx's pool, with a time limit on every exchange. A connection can go silent, or turn out to lead to a server
//! that a failover has made read-only; then it and all that are as old are dropped.

use std::io::ErrorKind;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use sqlx::pool::PoolConnection;
use sqlx::postgres::{PgConnectOptions, PgPoolOptions};
use sqlx::{Connection as _, Executor, PgConnection, PgPool, Postgres};
use tokio::time::timeout;

use crate::store::{LONGEST_WAIT, PATIENCE, StoreError};

/// A connection that has been idle for longer is pinged before it is used.
const FRESHNESS: Duration = Duration::from_millis(100);
const LONGEST_PING: Duration = Duration::from_secs(1);

const READ_ONLY_TRANSACTION: &str = "25006";

pub async fn in_time<T>(exchange: impl Future<Output = sqlx::Result<T>>) -> sqlx::Result<T> {
    within(LONGEST_WAIT, exchange).await
}

pub(super) async fn within<T>(
    time: Duration,
    exchange: impl Future<Output = sqlx::Result<T>>,
) -> sqlx::Result<T> {
    timeout(time, exchange).await.unwrap_or(Err(sqlx::Error::Io(ErrorKind::TimedOut.into())))
}

/// When a connection last failed. Those made before that are likely to share its fate.
#[derive(Clone, Default)]
struct LastFailure(Arc<Mutex<Option<Instant>>>);

impl LastFailure {
    fn note(&self) {
        *self.0.lock().unwrap_or_else(PoisonError::into_inner) = Some(Instant::now());
    }

    fn is_within(&self, age: Duration) -> bool {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).is_some_and(|at| at.elapsed() < age)
    }
}

#[derive(Clone)]
pub struct Pool {
    connections: PgPool,
    last_failure: LastFailure,
}

impl Pool {
    /// Pools of these sizes, which learn from each other's failures.
    pub(super) fn together<const N: usize>(options: PgConnectOptions, sizes: [u32; N]) -> [Pool; N] {
        let last_failure = LastFailure::default();
        sizes.map(|size| Pool::new(options.clone(), size, last_failure.clone()))
    }

    fn new(options: PgConnectOptions, size: u32, last_failure: LastFailure) -> Pool {
        let shared = last_failure.clone();
        let connections = PgPoolOptions::new()
            .max_connections(size)
            .acquire_timeout(PATIENCE)
            .test_before_acquire(false)
            .before_acquire(move |connection, meta| {
                let last_failure = shared.clone();
                Box::pin(async move {
                    if last_failure.is_within(meta.age) {
                        return Ok(false);
                    }
                    if meta.idle_for > FRESHNESS {
                        within(LONGEST_PING, connection.ping()).await.inspect_err(|_| last_failure.note())?;
                    }
                    Ok(true)
                })
            })
            .connect_lazy_with(options);
        Pool { connections, last_failure }
    }

    pub async fn acquire(&self) -> Result<Connection, StoreError> {
        let raw = Some(self.connections.acquire().await?);
        Ok(Connection {
            raw,
            is_in_transaction: false,
            breakage: None,
            last_failure: self.last_failure.clone(),
        })
    }

    pub(super) async fn close(&self) {
        _ = timeout(LONGEST_PING, self.connections.close()).await;
    }
}

pub struct Connection {
    /// Taken only when it is dropped.
    raw: Option<PoolConnection<Postgres>>,
    pub(super) is_in_transaction: bool,
    breakage: Option<StoreError>,
    last_failure: LastFailure,
}

impl Connection {
    pub(in crate::store) fn raw(&mut self) -> &mut PgConnection {
        self.raw.as_mut().expect("it is there until the drop")
    }

    pub(in crate::store) fn check<T>(&mut self, result: sqlx::Result<T>) -> Result<T, StoreError> {
        result.map_err(|error| {
            let is_broken = match &error {
                sqlx::Error::Database(reported) => {
                    reported.code().is_some_and(|code| code == READ_ONLY_TRANSACTION)
                }
                other => matches!(other, sqlx::Error::Io(_) | sqlx::Error::Tls(_) | sqlx::Error::Protocol(_)),
            };
            let error = StoreError::from(error);
            if is_broken {
                self.breakage = Some(error.clone());
                self.last_failure.note();
            }
            error
        })
    }

    pub(super) fn require_unbroken(&self) -> Result<(), StoreError> {
        self.breakage.clone().map_or(Ok(()), Err)
    }
}

impl Drop for Connection {
    fn drop(&mut self) {
        let Some(raw) = self.raw.take() else { return };
        match tokio::runtime::Handle::try_current() {
            Ok(runtime) if self.breakage.is_none() => {
                drop(runtime.spawn(give_back(raw, self.is_in_transaction)))
            }
            _ => drop(raw.detach()),
        }
    }
}

async fn give_back(mut raw: PoolConnection<Postgres>, is_in_transaction: bool) {
    if is_in_transaction && within(PATIENCE, raw.execute("ROLLBACK")).await.is_err() {
        return drop(raw.detach());
    }
    // The pool pings it on its way back, and would wait for ever for a silent one.
    _ = timeout(PATIENCE, raw.return_to_pool()).await;
}
