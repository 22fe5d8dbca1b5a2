//! Time in which nobody could move is charged to nobody: while no server ran, or the database took no writes.

use std::time::{Duration, Instant};

use tokio::time::timeout;

use super::{Error, Result, Service, lock};
use crate::game::Millis;
use crate::store::{LONGEST_WAIT, StoreError, Write};

/// A gap between heartbeats that load alone does not explain.
const OUTAGE: Millis = Millis::seconds(3);

/// A refund that took longer has waited out the end of the outage, which it does not cover.
const PROMPT_REFUND: Duration = Duration::from_secs(1);

const READINESS_PATIENCE: Duration = Duration::from_secs(2);

impl Service {
    pub(super) async fn make_up_for_downtime(&self) -> std::result::Result<(), StoreError> {
        let least = if self.store.is_deserted().await? { Millis::ZERO } else { OUTAGE };
        self.refund(least).await
    }

    /// Called before a clock is read in earnest. It costs nothing unless this server's heartbeats have failed.
    pub(super) async fn make_up_for_outage(&self) -> Result<()> {
        let has_gap = || lock(&self.last_beat).elapsed() >= Duration::from(OUTAGE);
        if !has_gap() {
            return Ok(());
        }
        let refund = async {
            let _alone = self.refunding.lock().await;
            if has_gap() { self.refund(OUTAGE).await } else { Ok(()) }
        };
        Ok(timeout(LONGEST_WAIT, refund).await.map_err(|_| too_slow())??)
    }

    /// Once this returns, the database takes writes and no outage is left to make up for.
    pub(super) async fn beat(&self) -> Result<()> {
        self.make_up_for_outage().await?;
        let began = Instant::now();
        self.store.commit(Write::default().heartbeat(self.now())).await?;
        self.note_beat(began);
        self.make_up_for_outage().await
    }

    async fn refund(&self, mut least: Millis) -> std::result::Result<(), StoreError> {
        loop {
            let began = Instant::now();
            self.store.commit(Write::default().refund_downtime(self.now(), least)).await?;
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
        *last = sent.max(*last);
    }

    /// Succeeds if a move could be stored now.
    pub async fn ready(&self) -> Result<()> {
        let probe = timeout(READINESS_PATIENCE, self.store.commit(Write::default().probe()));
        let answer = self.stopping.run_until_cancelled(probe).await.ok_or(Error::Busy)?;
        Ok(answer.map_err(|_| too_slow())??)
    }
}

fn too_slow() -> Error {
    Error::Storage("a write is taking too long".into())
}
