//! Flags fall on time, and time in which nobody could move is charged to nobody: while no server ran, or the database
//! took no writes.

use std::sync::Mutex;
use std::time::{Duration, Instant};

use tokio::time::timeout;

use crate::game::{GameId, Millis};
use crate::service::games::Change;
use crate::service::games::access::load_any;
use crate::service::{Error, Result, WallClock, lock};
use crate::store::{LONGEST_WAIT, Store, StoreError};

/// A gap between heartbeats that load alone does not explain.
const OUTAGE: Millis = Millis::seconds(3);

/// A refund that took longer has waited out the end of the outage, which it does not cover.
const PROMPT_REFUND: Duration = Duration::from_secs(1);

const READINESS_PATIENCE: Duration = Duration::from_secs(2);
const PROBE_LIFETIME: Duration = Duration::from_secs(1);

pub struct Timekeeper {
    store: Store,
    clock: WallClock,
    /// When the last heartbeat that was stored was sent. There is none until the time before the start is made up for.
    last_beat: Mutex<Option<Instant>>,
    refunding: tokio::sync::Mutex<()>,
    last_probe: tokio::sync::Mutex<Option<Instant>>,
}

impl Timekeeper {
    pub fn new(store: Store, clock: WallClock) -> Timekeeper {
        Timekeeper {
            store,
            clock,
            last_beat: Mutex::default(),
            refunding: Default::default(),
            last_probe: Default::default(),
        }
    }

    /// Ends a game whose deadline has passed, unless it passed in an outage.
    pub async fn expire(&self, id: &GameId) -> Result<()> {
        self.beat().await?;
        let Some(mut seated) = load_any(&self.store, id).await? else { return Ok(()) };
        let read = seated.game.revision();
        if seated.game.expire((self.clock)()) {
            Change::since(read, &seated).commit(&self.store).await
        } else {
            Ok(())
        }
    }

    /// If the database takes no writes, as on a full disk, the server starts all the same and tries again before any move.
    pub async fn make_up_for_downtime(&self) -> std::result::Result<(), StoreError> {
        match self.refund(if self.store.has_other_servers().await? { OUTAGE } else { Millis::ZERO }).await {
            Err(StoreError::Unavailable(reason)) => tracing::warn!(reason, "only reads work for now"),
            other => other?,
        }
        Ok(())
    }

    /// Called before a clock is read in earnest. It costs nothing unless this server's heartbeats have failed.
    pub async fn make_up_for_outage(&self) -> Result<()> {
        let has_gap = || lock(&self.last_beat).is_none_or(|at| at.elapsed() >= Duration::from(OUTAGE));
        if !has_gap() {
            return Ok(());
        }
        let refund = async {
            let _alone = self.refunding.lock().await;
            if has_gap() { self.refund(OUTAGE).await } else { Ok(()) }
        };
        Ok(Box::pin(timeout(LONGEST_WAIT, refund)).await.map_err(|_| too_slow())??)
    }

    /// Once this returns, the database takes writes and no outage is left to make up for.
    pub async fn beat(&self) -> Result<()> {
        self.make_up_for_outage().await?;
        let (began, now) = (Instant::now(), (self.clock)());
        // One that has waited out an outage would claim that the server ran during it.
        let is_fresh = move || began.elapsed() < Duration::from(OUTAGE);
        self.store
            .transact(async move |mut tx| if is_fresh() { tx.heartbeat(now).await } else { Ok(()) })
            .await?;
        self.note_beat(began);
        self.make_up_for_outage().await
    }

    async fn refund(&self, mut least: Millis) -> std::result::Result<(), StoreError> {
        loop {
            let (began, now) = (Instant::now(), (self.clock)());
            self.store.transact(async move |mut tx| tx.refund_downtime(now, least).await).await?;
            // A disk that is always slow gets one more try, not an endless series.
            if began.elapsed() < PROMPT_REFUND || least == Millis::ZERO {
                self.note_beat(began);
                return Ok(());
            }
            least = Millis::ZERO;
        }
    }

    fn note_beat(&self, sent: Instant) {
        let mut last = lock(&self.last_beat);
        *last = Some(sent).max(*last);
    }

    /// Succeeds if a move could be stored now. Anyone may ask, so one write answers all who ask within a second.
    pub async fn probe(&self) -> Result<()> {
        self.store.require_sound()?;
        let probe = async {
            let mut last = self.last_probe.lock().await;
            if last.is_none_or(|at| at.elapsed() > PROBE_LIFETIME) {
                let began = Instant::now();
                self.store.transact(async |mut tx| tx.probe().await).await?;
                *last = Some(began);
            }
            Ok(())
        };
        timeout(READINESS_PATIENCE, probe).await.map_err(|_| too_slow())?
    }
}

fn too_slow() -> Error {
    Error::Storage("a write is taking too long".into())
}
