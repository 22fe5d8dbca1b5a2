//! Following things as they change. A stream subscribes first and reads afterwards, so it misses nothing.

mod backlog;
mod game;
mod player;
mod tournament;

use std::sync::Arc;
use std::time::Duration;

pub use game::Watcher;
pub use player::{Feed, MOST_FIRST_EVENTS, Update};
use tokio::sync::Semaphore;
use tokio::time::sleep_until;
use tokio_util::sync::CancellationToken;
pub use tournament::{Broadcast, TournamentUpdate};

use super::accounts::confirm;
use super::call::Proof;
use super::hub::{Hub, Subscription, Topic};
pub use super::quota::Permit;
use super::quota::Quota;
use super::{Caller, Limits, Result, Viewer, WallClock};
use crate::game::PlayerId;
use crate::rules::message;
use crate::store::Store;

const REST_AFTER_FAILURE: Duration = Duration::from_secs(1);

/// However many streams wake together, they leave most connections to the moves.
const READS_AT_ONCE: usize = 2;

pub struct Streams {
    store: Store,
    clock: WallClock,
    hub: Arc<Hub>,
    limits: Limits,
    pub(super) open: Quota,
    reads: Semaphore,
    draining: CancellationToken,
}

impl Streams {
    pub(super) fn new(
        store: Store,
        clock: WallClock,
        hub: Arc<Hub>,
        limits: Limits,
        draining: CancellationToken,
    ) -> Streams {
        let (open, reads) = (Quota::new(limits.streams), Semaphore::new(READS_AT_ONCE));
        Streams { store, clock, hub, limits, open, reads, draining }
    }

    /// For a connection that has not yet said whose it is.
    pub fn admit_stranger(&self, address: std::net::IpAddr) -> Result<Permit> {
        self.permit(&address.to_string(), self.limits.streams_per_share_key)
    }

    /// Returns once streams have to end, since the server is stopping.
    pub async fn draining(&self) {
        self.draining.cancelled().await;
    }

    /// A spectator's stream is to end with the account of the `sharer`.
    fn admit(&self, viewer: Viewer, sharer: Option<PlayerId>) -> Result<Admission> {
        let most = match &viewer {
            Viewer::Player(caller) => caller.allowance(self.limits.streams_per_player),
            Viewer::Spectator(_) => self.limits.streams_per_share_key,
        };
        let account = viewer.player().cloned().or(sharer);
        Ok(Admission {
            _permit: self.permit(viewer.holder(), most)?,
            account_changed: account.map(|player| self.hub.subscribe(Topic::Account(player))),
            viewer,
            is_in_doubt: true,
        })
    }

    fn permit(&self, holder: &str, most: usize) -> Result<Permit> {
        self.open.take(holder, most, || {
            message!(
                "At most {most} streams and long polls can be open at once. Close one first.",
                "最多只能同时打开 {most} 个事件流或长轮询，请先关闭一个。"
            )
        })
    }
}

/// A stream's right to be open, which ends with its session or JWT, and with a ban.
struct Admission {
    viewer: Viewer,
    account_changed: Option<Subscription>,
    is_in_doubt: bool,
    _permit: Permit,
}

impl Admission {
    /// Returns when it may have ended. Nothing is lost if the wait is given up.
    async fn doubted(&mut self) {
        let Some(account_changed) = &mut self.account_changed else { return std::future::pending().await };
        match self.viewer {
            Viewer::Player(Caller { proof: Proof::Jwt { expires }, .. }) => tokio::select! {
                _ = account_changed.woken() => {}
                () = sleep_until(expires) => {}
            },
            _ => drop(account_changed.woken().await),
        }
        self.is_in_doubt = true;
    }

    async fn confirm(&mut self, streams: &Streams) -> Result<()> {
        if let (true, Viewer::Player(caller)) = (self.is_in_doubt, &self.viewer) {
            let _turn = streams.reads.acquire().await;
            confirm(&mut streams.store.read().await?, caller).await?;
        }
        self.is_in_doubt = false;
        Ok(())
    }
}
