//! Idempotency keys. Each is written in the transaction of the change that it guards.

use sqlx::{AssertSqlSafe, query, query_as};

use crate::game::{Millis, PlayerId, Time};
use crate::store::db::sql;
use crate::store::{Conflict, Db, StoreError, Tx};

pub const KEY_LIFETIME: Millis = Millis::days(1);

#[derive(Clone, Debug)]
pub struct IdempotencyKey {
    pub name: String,
    /// A hash of the request, to tell a repeat from another request under the same name.
    pub fingerprint: String,
}

pub struct UsedKey {
    pub fingerprint: String,
    /// The id of what the first request made or changed.
    pub resource: String,
    /// For an import, which takes many transactions: whether it has stored all of its records.
    pub is_complete: bool,
}

impl Db {
    pub async fn used_key(
        &mut self,
        player: &PlayerId,
        name: &str,
        now: Time,
    ) -> Result<Option<UsedKey>, StoreError> {
        let find = "SELECT fingerprint, resource, complete FROM idempotency_keys
                    WHERE player = $1 AND name = $2 AND created_at >= $3";
        let oldest = now - KEY_LIFETIME;
        let row: Option<(String, String, i64)> =
            sql!(self.fetch_optional(query_as(find).bind(player.as_str()).bind(name).bind(oldest.0)))?;
        Ok(row.map(|(fingerprint, resource, complete)| UsedKey {
            fingerprint,
            resource,
            is_complete: complete != 0,
        }))
    }
}

impl Tx {
    /// Conflicts if the key is in use. On PostgreSQL it waits for a transaction that is just taking the key.
    pub async fn use_key(
        &mut self,
        player: &PlayerId,
        key: &IdempotencyKey,
        resource: &str,
        now: Time,
    ) -> Result<(), StoreError> {
        let insert = "INSERT INTO idempotency_keys (player, name, fingerprint, resource, created_at) VALUES ($1, $2, $3, $4, $5)
                      ON CONFLICT (player, name) DO UPDATE SET fingerprint = $3, resource = $4, created_at = $5, complete = 0
                      WHERE idempotency_keys.created_at < $6";
        let oldest = now - KEY_LIFETIME;
        let written = sql!(
            self.execute(
                query(insert)
                    .bind(player.as_str())
                    .bind(&key.name)
                    .bind(&key.fingerprint)
                    .bind(resource)
                    .bind(now.0)
                    .bind(oldest.0)
            )
        )?;
        if written == 1 { Ok(()) } else { Err(StoreError::Conflict(Conflict::KeyTaken)) }
    }

    pub async fn complete_key(&mut self, player: &PlayerId, name: &str) -> Result<(), StoreError> {
        let update = "UPDATE idempotency_keys SET complete = 1 WHERE player = $1 AND name = $2";
        sql!(self.execute(query(update).bind(player.as_str()).bind(name))).map(drop)
    }

    pub async fn forget_key(&mut self, player: &PlayerId, name: &str) -> Result<(), StoreError> {
        let delete = "DELETE FROM idempotency_keys WHERE player = $1 AND name = $2";
        sql!(self.execute(query(delete).bind(player.as_str()).bind(name))).map(drop)
    }

    /// Deletes some of the keys that have expired, and says how many.
    pub async fn forget_old_keys(&mut self, now: Time) -> Result<u64, StoreError> {
        let delete = format!(
            "DELETE FROM idempotency_keys WHERE (player, name) IN (
                 SELECT player, name FROM idempotency_keys WHERE created_at < $1 LIMIT 1000 {})",
            self.for_update_unless_held()
        );
        sql!(self.execute(query(AssertSqlSafe(&*delete)).bind((now - KEY_LIFETIME).0)))
    }
}
