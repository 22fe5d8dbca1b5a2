//! Deadlines, the computer's turns and the heartbeat. They are columns, so a restart forgets none of them.

use sqlx::{AssertSqlSafe, query, query_as, query_scalar};

use crate::game::{GameId, Millis, Time};
use crate::store::db::sql;
use crate::store::{Db, Notice, StoreError, Tx};

/// The rest is found by the next look, which keeps a long backlog out of memory.
const MOST_AT_ONCE: i64 = 1_000;

const RUNNING_CLOCKS: &str = "SELECT id FROM games WHERE deadline IS NOT NULL AND status = 'playing'";

impl Db {
    pub async fn deadlines_before(&mut self, time: Time) -> Result<Vec<(GameId, Time)>, StoreError> {
        let find = "SELECT id, deadline FROM games WHERE deadline <= $1 ORDER BY deadline LIMIT $2";
        let rows: Vec<(String, i64)> = sql!(self.fetch_all(query_as(find).bind(time.0).bind(MOST_AT_ONCE)))?;
        Ok(rows.into_iter().filter_map(|(id, deadline)| Some((id.parse().ok()?, Time(deadline)))).collect())
    }

    /// The games whose replies nobody has worked on since `time`.
    pub async fn neglected_replies(&mut self, time: Time) -> Result<Vec<GameId>, StoreError> {
        let find = "SELECT id FROM games WHERE reply_lease <= $1 ORDER BY reply_lease LIMIT $2";
        let ids: Vec<String> = sql!(self.fetch_all(query_scalar(find).bind(time.0).bind(MOST_AT_ONCE)))?;
        Ok(ids.iter().filter_map(|id| id.parse().ok()).collect())
    }
}

impl Tx {
    pub async fn renew_reply(&mut self, id: &GameId, now: Time) -> Result<(), StoreError> {
        let update = "UPDATE games SET reply_lease = $2 WHERE id = $1 AND reply_lease IS NOT NULL";
        sql!(self.execute(query(update).bind(id.as_str()).bind(now.0))).map(drop)
    }

    /// Notes that a server runs. With no clock running it changes nothing, so an idle server leaves the disk alone.
    /// If another server is just noting the same, it does not wait for that one.
    pub async fn heartbeat(&mut self, now: Time) -> Result<(), StoreError> {
        let update = format!(
            "UPDATE heartbeat SET at = $1
             WHERE at < $1 AND EXISTS ({RUNNING_CLOCKS}) AND at IN (SELECT at FROM heartbeat {})",
            self.for_update_unless_held()
        );
        sql!(self.execute(query(AssertSqlSafe(&*update)).bind(now.0))).map(drop)
    }

    /// A write that has to reach the disk, and means nothing else.
    pub async fn probe(&mut self) -> Result<(), StoreError> {
        let update = format!(
            "UPDATE heartbeat SET probes = probes + 1 WHERE at IN (SELECT at FROM heartbeat {})",
            self.for_update_unless_held()
        );
        sql!(self.execute(query(AssertSqlSafe(&*update)))).map(drop)
    }

    /// Gives running clocks back the time since the last heartbeat, or since their last move if that is later,
    /// unless it is under `least`. Versions stay, since nobody has done anything to these games.
    pub async fn refund_downtime(&mut self, now: Time, least: Millis) -> Result<(), StoreError> {
        // Locked, so that of two servers that come back together only the first finds the gap.
        let find = format!("SELECT at FROM heartbeat {}", self.for_update());
        let last_beat: i64 = sql!(self.fetch_one(query_scalar(AssertSqlSafe(&*find))))?;
        let latest = (now - least).0;
        if last_beat <= latest {
            let refund = refund(self.for_update());
            if sql!(self.execute(query(AssertSqlSafe(&*refund)).bind(now.0).bind(last_beat).bind(latest)))?
                > 0
            {
                self.announce(Notice::Missed);
            }
        }
        self.heartbeat(now).await
    }
}

fn refund(for_update: &str) -> String {
    format!(
        "UPDATE games SET turn_since = turn_since + $1 - CASE WHEN turn_since > $2 THEN turn_since ELSE $2 END,
                          deadline = deadline + $1 - CASE WHEN turn_since > $2 THEN turn_since ELSE $2 END
         WHERE id IN ({RUNNING_CLOCKS} AND turn_since <= $3 ORDER BY id || '' {for_update})"
    )
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::store::{Location, Role, Store};

    #[tokio::test]
    async fn neither_a_start_nor_a_heartbeat_reads_every_game() {
        let folder = tempfile::tempdir().unwrap();
        let store =
            Store::open(&Location::File(folder.path().join("qiju.db")), Role::Tool, drop).await.unwrap();
        let db = &mut store.read().await.unwrap();
        for statement in [RUNNING_CLOCKS, &refund("")] {
            let explain = format!("EXPLAIN QUERY PLAN {statement}");
            let steps: Vec<(i64, i64, i64, String)> =
                sql!(db.fetch_all(query_as(AssertSqlSafe(&*explain)))).unwrap();
            let on_games: Vec<_> =
                steps.iter().map(|step| &step.3).filter(|step| step.contains(" games")).collect();
            assert!(
                !on_games.is_empty() && on_games.iter().all(|step| step.starts_with("SEARCH")),
                "{on_games:?}"
            );
        }
    }
}
