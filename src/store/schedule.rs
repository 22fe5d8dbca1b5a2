//! What the scheduler has to do, found from columns, so that a restart forgets none of it.

use super::sql::{Row, statement};
use super::{Store, StoreError, Write};
use crate::game::{GameId, Time};

/// The rest is found by the next look, which keeps a long backlog out of memory.
const MOST_AT_ONCE: i64 = 1_000;
const MOST_REVIEWS_AT_ONCE: i64 = 16;

impl Store {
    pub async fn deadlines_before(&self, time: Time) -> Result<Vec<(GameId, Time)>, StoreError> {
        let sql = "SELECT id, deadline FROM games WHERE deadline <= $1 ORDER BY deadline LIMIT $2";
        let read = |row: &Row| Some((row.name("id").ok()?, row.time("deadline").ok()?));
        Ok(self.all(statement!(sql, time, MOST_AT_ONCE)).await?.iter().filter_map(read).collect())
    }

    pub async fn running_reviews(&self) -> Result<Vec<GameId>, StoreError> {
        let rows = self
            .all(statement!("SELECT game FROM reviews WHERE done = 0 LIMIT $1", MOST_REVIEWS_AT_ONCE))
            .await?;
        Ok(rows.iter().filter_map(|row| row.name("game").ok()).collect())
    }

    pub async fn games_awaiting_computer(&self) -> Result<Vec<GameId>, StoreError> {
        let sql = "SELECT id FROM games WHERE computer_since IS NOT NULL ORDER BY computer_since LIMIT $1";
        Ok(self
            .all(statement!(sql, MOST_AT_ONCE))
            .await?
            .iter()
            .filter_map(|row| row.name("id").ok())
            .collect())
    }
}

impl Write {
    /// Notes that a server runs. With no clock running it changes nothing, so an idle server leaves the disk alone.
    #[must_use]
    pub fn heartbeat(self, now: Time) -> Write {
        let sql = "UPDATE heartbeat SET at = $1
                   WHERE EXISTS (SELECT 1 FROM games WHERE deadline IS NOT NULL AND status = 'playing')";
        self.run(statement!(sql, now))
    }

    /// Gives running clocks back the time since the last heartbeat, or since their last move if that is later.
    /// Versions stay, since nobody has done anything to these games.
    #[must_use]
    pub fn refund_downtime(self, now: Time) -> Write {
        let sql = "UPDATE games
                   SET turn_since = turn_since + $1 - CASE WHEN turn_since > at THEN turn_since ELSE at END,
                       deadline = deadline + $1 - CASE WHEN turn_since > at THEN turn_since ELSE at END
                   FROM heartbeat WHERE deadline IS NOT NULL AND status = 'playing'";
        self.run(statement!(sql, now)).heartbeat(now)
    }
}
