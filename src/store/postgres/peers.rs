//! How servers wake each other's streams, over one connection each.
//!
//! A transaction that sends a `NOTIFY` holds a lock for the whole cluster until its commit is on the disk, so notices
//! follow their commits, many at a time. A server can die between the two. The others see its connection go, and then
//! read again all that they are watching.

use std::collections::HashSet;
use std::convert::Infallible;
use std::time::Duration;

use sqlx::postgres::{PgConnectOptions, PgListener, PgPoolOptions};
use sqlx::{PgExecutor, query, query_scalar};
use tokio::sync::{Mutex, mpsc};
use tokio::time::{interval, sleep};

use super::pool::within;
use crate::store::Notice;

/// The advisory lock that every running server shares.
const SERVING: i64 = i64::from_be_bytes(*b"qiju:srv");

const CHANNEL: &str = "qiju";

/// It keeps a notification well under PostgreSQL's 8,000 bytes.
const NOTICES_AT_ONCE: usize = 120;

const ROLL_CALL_INTERVAL: Duration = Duration::from_secs(1);
const LONGEST_SILENCE: Duration = Duration::from_secs(3);
const REST_BEFORE_CONNECTING_AGAIN: Duration = Duration::from_millis(250);

pub struct Peers {
    options: PgConnectOptions,
    outbox: Outbox,
    unsent: Mutex<mpsc::UnboundedReceiver<String>>,
}

#[derive(Clone)]
pub struct Outbox(mpsc::UnboundedSender<String>);

impl Outbox {
    /// The server that made a change sees to what follows from it, so the others hear only what wakes streams.
    pub fn send(&self, notice: &Notice) {
        _ = notice.word().map(|word| self.0.send(word));
    }
}

/// The backend process of each running server's connection.
pub async fn servers(connection: impl PgExecutor<'_>) -> sqlx::Result<Vec<i32>> {
    let find = "SELECT pid FROM pg_locks
                WHERE locktype = 'advisory' AND granted AND (classid::BIGINT << 32 | objid::BIGINT) = $1
                  AND database = (SELECT oid FROM pg_database WHERE datname = current_database())";
    query_scalar(find).bind(SERVING).fetch_all(connection).await
}

impl Peers {
    pub fn new(options: PgConnectOptions) -> Peers {
        let (outbox, unsent) = mpsc::unbounded_channel();
        Peers { options, outbox: Outbox(outbox), unsent: Mutex::new(unsent) }
    }

    pub fn outbox(&self) -> Outbox {
        self.outbox.clone()
    }

    pub async fn keep_in_touch(&self, announce: &(dyn Fn(Notice) + Send + Sync)) {
        let (unsent, mut is_down) = (&mut *self.unsent.lock().await, false);
        loop {
            let Err(error) = self.until_error(unsent, announce, &mut is_down).await;
            if !std::mem::replace(&mut is_down, true) {
                tracing::warn!(%error, "not in touch with other servers; trying again");
            }
            sleep(REST_BEFORE_CONNECTING_AGAIN).await;
            // One word stands for all that was lost or has piled up.
            while unsent.try_recv().is_ok() {}
            self.outbox.send(&Notice::Missed);
        }
    }

    async fn until_error(
        &self,
        unsent: &mut mpsc::UnboundedReceiver<String>,
        announce: &(dyn Fn(Notice) + Send + Sync),
        is_down: &mut bool,
    ) -> sqlx::Result<Infallible> {
        let pool =
            PgPoolOptions::new().acquire_timeout(LONGEST_SILENCE).connect_lazy_with(self.options.clone());
        let mut listener = PgListener::connect_with(&pool).await?;
        listener.eager_reconnect(false);
        within(LONGEST_SILENCE, listener.listen(CHANNEL)).await?;
        let join = query_scalar("SELECT pg_backend_pid() FROM pg_advisory_lock_shared($1)").bind(SERVING);
        let own: i32 = within(LONGEST_SILENCE, join.fetch_one(&mut listener)).await?;
        *is_down = false;
        announce(Notice::Missed);

        let (mut known, mut roll_calls, mut words) =
            (HashSet::new(), interval(ROLL_CALL_INTERVAL), Vec::new());
        loop {
            tokio::select! {
                heard = listener.try_recv() => {
                    let heard = heard?.ok_or(sqlx::Error::Io(std::io::ErrorKind::ConnectionAborted.into()))?;
                    let sender = heard.process_id().cast_signed();
                    if sender != own {
                        known.insert(sender);
                        heard.payload().split(' ').map(Notice::from_word).for_each(announce);
                    }
                }
                _ = unsent.recv_many(&mut words, NOTICES_AT_ONCE) => {
                    let notify = query("SELECT pg_notify($1, $2)").bind(CHANNEL).bind(words.join(" "));
                    within(LONGEST_SILENCE, notify.execute(&mut listener)).await?;
                    words.clear();
                }
                // It also tells a quiet evening from a connection that has gone silent.
                _ = roll_calls.tick() => {
                    let present = HashSet::from_iter(within(LONGEST_SILENCE, servers(&mut listener)).await?);
                    if !known.is_subset(&present) {
                        announce(Notice::Missed);
                    }
                    known = present;
                }
            }
        }
    }
}
