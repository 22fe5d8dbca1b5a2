//! What the scheduler has to do, found from columns, so that a restart forgets none of it.

use super::row::Row;
use super::sql::{Statement, statement};
use super::{Notice, Store, StoreError, Write};
use crate::game::{GameId, Millis, Time};

/// The rest is found by the next look, which keeps a long backlog out of memory.
const MOST_AT_ONCE: i64 = 1_000;
const MOST_REVIEWS_AT_ONCE: i64 = 16;

impl Store {
    pub async fn deadlines_before(&self, time: Time) -> Result<Vec<(GameId, Time)>, StoreError> {
        let sql = "SELECT id, deadline FROM games WHERE deadline <= $1 ORDER BY deadline LIMIT $2";
        let read = |row: &Row| Some((row.name("id").ok()?, row.time("deadline").ok()?));
        Ok(self.all(statement!(sql, time, MOST_AT_ONCE)).await?.iter().filter_map(read).collect())
    }

    /// The games whose reviews nobody has worked on since `time`.
    pub async fn neglected_reviews(&self, time: Time) -> Result<Vec<GameId>, StoreError> {
        let sql = "SELECT game AS id FROM reviews WHERE lease <= $1 ORDER BY lease LIMIT $2";
        self.ids(statement!(sql, time, MOST_REVIEWS_AT_ONCE)).await
    }

    /// The games whose replies nobody has worked on since `time`.
    pub async fn neglected_replies(&self, time: Time) -> Result<Vec<GameId>, StoreError> {
        let sql = "SELECT id FROM games WHERE reply_lease <= $1 ORDER BY reply_lease LIMIT $2";
        self.ids(statement!(sql, time, MOST_AT_ONCE)).await
    }

    async fn ids(&self, statement: Statement) -> Result<Vec<GameId>, StoreError> {
        Ok(self.all(statement).await?.iter().filter_map(|row| row.name("id").ok()).collect())
    }
}

impl Write {
    #[must_use]
    pub fn renew_reply(self, id: &GameId, now: Time) -> Write {
        let sql = "UPDATE games SET reply_lease = $2 WHERE id = $1 AND reply_lease IS NOT NULL";
        self.run(statement!(sql, id.as_str(), now))
    }

    #[must_use]
    pub fn renew_review(self, id: &GameId, now: Time) -> Write {
        self.run(statement!(
            "UPDATE reviews SET lease = $2 WHERE game = $1 AND lease IS NOT NULL",
            id.as_str(),
            now
        ))
    }

    /// Notes that a server runs. With no clock running it changes nothing, so an idle server leaves the disk alone.
    #[must_use]
    pub fn heartbeat(self, now: Time) -> Write {
        let sql = "UPDATE heartbeat SET at = $1
                   WHERE at < $1 AND EXISTS (SELECT 1 FROM games WHERE deadline IS NOT NULL AND status = 'playing')";
        self.run(statement!(sql, now))
    }

    /// A write that has to reach the disk, and means nothing else.
    #[must_use]
    pub fn probe(self) -> Write {
        self.run(statement!("UPDATE heartbeat SET probes = probes + 1"))
    }

    /// Gives running clocks back the time since the last heartbeat, or since their last move if that is later,
    /// unless it is under `least`. Versions stay, since nobody has done anything to these games.
    #[must_use]
    pub fn refund_downtime(self, now: Time, least: Millis) -> Write {
        let sql = "UPDATE games
                   SET turn_since = turn_since + $1 - CASE WHEN turn_since > h.at THEN turn_since ELSE h.at END,
                       deadline = deadline + $1 - CASE WHEN turn_since > h.at THEN turn_since ELSE h.at END
                   FROM heartbeat h
                   WHERE id IN (SELECT id FROM games WHERE deadline IS NOT NULL AND status = 'playing')
                     AND h.at <= $2 AND turn_since <= $2";
        self.run(statement!(sql, now, now - least)).heartbeat(now).announce(Notice::Missed)
    }
}

#[cfg(test)]
mod tests {
    use futures_util::TryStreamExt;
    use sqlx::AssertSqlSafe;

    use super::*;
    use crate::store::Location;
    use crate::store::database::{Database, Role};

    #[tokio::test]
    async fn neither_a_start_nor_a_heartbeat_reads_every_game() {
        let folder = tempfile::tempdir().unwrap();
        let database = Database::open(&Location::File(folder.path().join("qiju.db"))).await.unwrap();
        let mut connection = database.connect(Role::Writer).await.unwrap();
        for (Statement { sql, arguments }, _) in
            Write::default().refund_downtime(Time(0), Millis::ZERO).statements
        {
            let results: Vec<_> = connection
                .send(AssertSqlSafe(format!("EXPLAIN QUERY PLAN {sql}")), &arguments)
                .try_collect()
                .await
                .unwrap();
            let steps = results.into_iter().filter_map(|result| result.right()?.get::<String>("detail").ok());
            let on_games: Vec<_> = steps.filter(|step| step.contains(" games")).collect();
            assert!(
                !on_games.is_empty() && on_games.iter().all(|step| step.contains("games USING INDEX")),
                "{on_games:?}"
            );
        }
    }
}
