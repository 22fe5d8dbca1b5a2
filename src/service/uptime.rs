//! Time in which nobody could move is charged to nobody: while no server ran, or the database took no writes.

use std::time::{Duration, Instant};

use super::{Error, Result, Service, lock};
use crate::game::Millis;
use crate::store::{StoreError, Write};

/// A gap between heartbeats that load alone does not explain.
const OUTAGE: Millis = Millis::seconds(3);

const READINESS_PATIENCE: Duration = Duration::from_secs(2);

impl Service {
    pub(super) async fn make_up_for_downtime(&self) -> std::result::Result<(), StoreError> {
        let least = if self.store.is_deserted().await? { Millis::ZERO } else { OUTAGE };
        self.refund(least).await
    }

    /// Called before a clock is read in earnest. It costs nothing unless this server's heartbeats have failed.
    pub(super) async fn make_up_for_outage(&self) -> Result<()> {
        if lock(&self.last_beat).elapsed() >= Duration::from(OUTAGE) {
            self.refund(OUTAGE).await?;
        }
        Ok(())
    }

    pub(super) async fn beat(&self) -> Result<()> {
        self.make_up_for_outage().await?;
        Ok(self.commit_beat(Write::default().heartbeat(self.now())).await?)
    }

    async fn refund(&self, least: Millis) -> std::result::Result<(), StoreError> {
        self.commit_beat(Write::default().refund_downtime(self.now(), least)).await
    }

    async fn commit_beat(&self, write: Write) -> std::result::Result<(), StoreError> {
        let began = Instant::now();
        self.store.commit(write).await?;
        let mut last = lock(&self.last_beat);
        *last = began.max(*last);
        Ok(())
    }

    /// Succeeds if a move could be stored now.
    pub async fn ready(&self) -> Result<()> {
        let probe = tokio::time::timeout(READINESS_PATIENCE, self.store.commit(Write::default().probe()));
        let answer = self.stopping.run_until_cancelled(probe).await.ok_or(Error::Busy)?;
        Ok(answer.map_err(|_| Error::Storage("a write is taking too long".into()))??)
    }
}
