//! Idempotency keys. Each is written in the transaction of the change that it guards.

use super::row::Row;
use super::sql::statement;
use super::{Clash, Store, StoreError, Write};
use crate::game::{Millis, PlayerId, Time};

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
}

impl Store {
    pub async fn used_key(
        &self,
        player: &PlayerId,
        name: &str,
        now: Time,
    ) -> Result<Option<UsedKey>, StoreError> {
        let sql = "SELECT fingerprint, resource FROM idempotency_keys WHERE player = $1 AND name = $2 AND created_at >= $3";
        let read =
            |row: &Row| Ok(UsedKey { fingerprint: row.get("fingerprint")?, resource: row.get("resource")? });
        self.one(statement!(sql, player.as_str(), name, now - KEY_LIFETIME), read).await
    }
}

impl Write {
    /// Clashes if the key is in use.
    #[must_use]
    pub fn use_key(self, player: &PlayerId, key: &IdempotencyKey, resource: &str, now: Time) -> Write {
        let sql = "INSERT INTO idempotency_keys (player, name, fingerprint, resource, created_at)
                   VALUES ($1, $2, $3, $4, $5)
                   ON CONFLICT (player, name) DO UPDATE SET fingerprint = $3, resource = $4, created_at = $5
                   WHERE idempotency_keys.created_at < $6";
        let (name, fingerprint) = (key.name.as_str(), key.fingerprint.as_str());
        self.require(
            statement!(sql, player.as_str(), name, fingerprint, resource, now, now - KEY_LIFETIME),
            Clash::KeyTaken,
        )
    }

    #[must_use]
    pub fn forget_key(self, player: &PlayerId, name: &str) -> Write {
        self.run(statement!(
            "DELETE FROM idempotency_keys WHERE player = $1 AND name = $2",
            player.as_str(),
            name
        ))
    }

    /// Deletes some of the keys that have expired. Clashes if there are none.
    #[must_use]
    pub fn forget_old_keys(self, now: Time) -> Write {
        let sql = "DELETE FROM idempotency_keys WHERE (player, name) IN (
                       SELECT player, name FROM idempotency_keys WHERE created_at < $1 LIMIT 1000)";
        self.require(statement!(sql, now - KEY_LIFETIME), Clash::Changed)
    }
}
