//! The webhooks that are still to be delivered. Each is stored in the transaction of the change that it tells of.

use rand::distr::{Alphanumeric, SampleString};
use sqlx::{AssertSqlSafe, FromRow, query, query_as, query_scalar};

use crate::game::{Millis, PlayerId, Time};
use crate::store::db::sql;
use crate::store::{Db, Notice, StoreError, Tx};

pub const WEBHOOK_LIFETIME: Millis = Millis::days(1);

#[derive(FromRow)]
pub struct Delivery {
    pub id: String,
    pub body: String,
    /// This one included.
    pub attempts: i64,
}

impl Db {
    pub async fn has_due_webhooks(&mut self, now: Time) -> Result<bool, StoreError> {
        let find = "SELECT id FROM webhooks WHERE due_at <= $1 LIMIT 1";
        let id: Option<String> = sql!(self.fetch_optional(query_scalar(find).bind(now.0)))?;
        Ok(id.is_some())
    }
}

impl Tx {
    pub async fn insert_webhook(
        &mut self,
        player: &PlayerId,
        body: &str,
        now: Time,
    ) -> Result<(), StoreError> {
        let insert =
            "INSERT INTO webhooks (id, player, body, created_at, due_at) VALUES ($1, $2, $3, $4, $4)";
        let id = format!("msg_{}", Alphanumeric.sample_string(&mut rand::rng(), 24));
        sql!(self.execute(query(insert).bind(&id).bind(player.as_str()).bind(body).bind(now.0)))?;
        self.announce(Notice::Webhook);
        Ok(())
    }

    /// Up to `most` of those that are due, which are not due again `until` that time.
    pub async fn claim_webhooks(
        &mut self,
        now: Time,
        until: Time,
        most: i64,
    ) -> Result<Vec<Delivery>, StoreError> {
        let claim = format!(
            "UPDATE webhooks SET due_at = $2, attempts = attempts + 1 WHERE id IN (
                 SELECT id FROM webhooks WHERE due_at <= $1 ORDER BY due_at LIMIT $3 {})
             RETURNING id, body, attempts",
            self.for_update_unless_held()
        );
        sql!(self.fetch_all(query_as(AssertSqlSafe(&*claim)).bind(now.0).bind(until.0).bind(most)))
    }

    pub async fn put_off_webhook(&mut self, id: &str, until: Time) -> Result<(), StoreError> {
        sql!(self.execute(query("UPDATE webhooks SET due_at = $2 WHERE id = $1").bind(id).bind(until.0)))
            .map(drop)
    }

    pub async fn delete_webhook(&mut self, id: &str) -> Result<(), StoreError> {
        sql!(self.execute(query("DELETE FROM webhooks WHERE id = $1").bind(id))).map(drop)
    }

    /// Deletes some of those that are given up, and says how many.
    pub async fn forget_old_webhooks(&mut self, now: Time) -> Result<u64, StoreError> {
        let delete = format!(
            "DELETE FROM webhooks WHERE id IN (SELECT id FROM webhooks WHERE created_at < $1 LIMIT 1000 {})",
            self.for_update_unless_held()
        );
        sql!(self.execute(query(AssertSqlSafe(&*delete)).bind((now - WEBHOOK_LIFETIME).0)))
    }
}
