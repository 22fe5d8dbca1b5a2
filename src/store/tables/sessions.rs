//! Sessions: a player has one for each token. The store sees only the tokens' hashes.

use sqlx::{query, query_as};

use crate::game::{PlayerId, SessionId, Time};
use crate::store::db::sql;
use crate::store::stored::parse;
use crate::store::{Db, StoreError, Tx};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TokenHash(pub String);

pub struct Session {
    pub id: SessionId,
    pub player: PlayerId,
    /// Whether the token has yet to be [adopted](Tx::adopt_token).
    pub is_new_token: bool,
}

impl Db {
    pub async fn session(&mut self, TokenHash(hash): &TokenHash) -> Result<Option<Session>, StoreError> {
        let find =
            "SELECT id, player, next_token_hash FROM sessions WHERE token_hash = $1 OR next_token_hash = $1";
        let row: Option<(String, String, Option<String>)> =
            sql!(self.fetch_optional(query_as(find).bind(hash)))?;
        let Some((id, player, next)) = row else { return Ok(None) };
        let is_new_token = next.as_ref() == Some(hash);
        Ok(Some(Session { id: parse("id", &id)?, player: parse("player", &player)?, is_new_token }))
    }
}

impl Tx {
    pub async fn insert_session(
        &mut self,
        id: &SessionId,
        player: &PlayerId,
        token: &TokenHash,
        now: Time,
    ) -> Result<(), StoreError> {
        let insert = "INSERT INTO sessions (id, player, token_hash, created_at) VALUES ($1, $2, $3, $4)";
        sql!(self.execute(query(insert).bind(id.as_str()).bind(player.as_str()).bind(&token.0).bind(now.0)))
            .map(drop)
    }

    /// Gives a session the token that is to replace its own. Says whether there is such a session.
    pub async fn prepare_token(&mut self, id: &SessionId, token: &TokenHash) -> Result<bool, StoreError> {
        let update = "UPDATE sessions SET next_token_hash = $2 WHERE id = $1";
        Ok(sql!(self.execute(query(update).bind(id.as_str()).bind(&token.0)))? == 1)
    }

    /// As [`prepare_token`](Tx::prepare_token), for the session that has its player's id. It is made if need be.
    pub async fn prepare_shared_token(
        &mut self,
        player: &PlayerId,
        token: &TokenHash,
        now: Time,
    ) -> Result<(), StoreError> {
        let insert = "INSERT INTO sessions (id, player, next_token_hash, created_at) VALUES ($1, $1, $2, $3)
                      ON CONFLICT (id) DO UPDATE SET next_token_hash = $2";
        sql!(self.execute(query(insert).bind(player.as_str()).bind(&token.0).bind(now.0))).map(drop)
    }

    /// Puts a prepared token in the place of the old one.
    pub async fn adopt_token(&mut self, token: &TokenHash) -> Result<(), StoreError> {
        let update = "UPDATE sessions SET token_hash = $1, next_token_hash = NULL WHERE next_token_hash = $1";
        sql!(self.execute(query(update).bind(&token.0))).map(drop)
    }

    /// Starts the session of a sign-in link, and ends those of earlier links that nobody has used.
    pub async fn replace_link_session(
        &mut self,
        id: &SessionId,
        player: &PlayerId,
        token: &TokenHash,
        now: Time,
    ) -> Result<(), StoreError> {
        let delete = "DELETE FROM sessions WHERE player = $1 AND device = 'link' AND token_hash IS NULL";
        sql!(self.execute(query(delete).bind(player.as_str())))?;
        let insert = "INSERT INTO sessions (id, player, device, next_token_hash, created_at) VALUES ($1, $2, 'link', $3, $4)";
        sql!(self.execute(query(insert).bind(id.as_str()).bind(player.as_str()).bind(&token.0).bind(now.0)))
            .map(drop)
    }

    pub async fn delete_sessions(&mut self, player: &PlayerId) -> Result<(), StoreError> {
        sql!(self.execute(query("DELETE FROM sessions WHERE player = $1").bind(player.as_str()))).map(drop)
    }
}
