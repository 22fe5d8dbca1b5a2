//! Sessions: a player has one for each token. The store sees only the tokens' hashes.

use sqlx::{FromRow, query, query_as};

use crate::game::{PlayerId, SessionId, Time};
use crate::store::db::sql;
use crate::store::stored::parse;
use crate::store::{Db, Notice, Page, PageRequest, StoreError, Tx};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TokenHash(pub String);

#[derive(Clone, Debug)]
pub struct Session {
    pub id: SessionId,
    pub device: Option<String>,
    pub created_at: Time,
    pub last_used_at: Option<Time>,
}

/// What a token leads to.
pub struct Bearer {
    pub session: Session,
    pub player: PlayerId,
    pub is_banned: bool,
    /// Whether the token has yet to be [adopted](Tx::adopt_token).
    pub is_new_token: bool,
}

#[derive(FromRow)]
struct SessionRow {
    id: String,
    device: Option<String>,
    created_at: i64,
    last_used_at: Option<i64>,
}

#[derive(FromRow)]
struct BearerRow {
    #[sqlx(flatten)]
    session: SessionRow,
    player: String,
    is_banned: i64,
    next_token_hash: Option<String>,
}

impl Session {
    pub fn new(device: Option<String>, now: Time) -> Session {
        Session { id: SessionId::random(&mut rand::rng()), device, created_at: now, last_used_at: None }
    }
}

impl SessionRow {
    fn read(self) -> Result<Session, StoreError> {
        Ok(Session {
            id: parse("id", &self.id)?,
            device: self.device,
            created_at: Time(self.created_at),
            last_used_at: self.last_used_at.map(Time),
        })
    }
}

impl Db {
    pub async fn bearer(&mut self, TokenHash(hash): &TokenHash) -> Result<Option<Bearer>, StoreError> {
        let find = "SELECT s.id, s.device, s.created_at, s.last_used_at, s.player, s.next_token_hash, p.is_banned
                    FROM sessions s JOIN players p ON p.id = s.player WHERE s.token_hash = $1 OR s.next_token_hash = $1";
        let read = |row: BearerRow| {
            Ok(Bearer {
                session: row.session.read()?,
                player: parse("player", &row.player)?,
                is_banned: row.is_banned != 0,
                is_new_token: row.next_token_hash.as_ref() == Some(hash),
            })
        };
        sql!(self.fetch_optional(query_as(find).bind(hash)))?.map(read).transpose()
    }

    pub async fn sessions(
        &mut self,
        player: &PlayerId,
        page: &PageRequest,
    ) -> Result<Page<Session>, StoreError> {
        let list = "SELECT id, device, created_at, last_used_at FROM sessions
                    WHERE player = $1 AND (created_at, id) < ($2, $3) ORDER BY created_at DESC, id DESC LIMIT $4";
        let rows = sql!(
            self.fetch_all(
                query_as(list)
                    .bind(player.as_str())
                    .bind(page.after.rank)
                    .bind(&page.after.id)
                    .bind(page.rows_to_fetch())
            )
        )?;
        Ok(page.page(rows, SessionRow::read))
    }
}

impl Tx {
    pub async fn insert_session(
        &mut self,
        session: &Session,
        player: &PlayerId,
        token: &TokenHash,
    ) -> Result<(), StoreError> {
        let insert =
            "INSERT INTO sessions (id, player, device, token_hash, created_at) VALUES ($1, $2, $3, $4, $5)";
        let Session { id, device, created_at, .. } = session;
        sql!(
            self.execute(
                query(insert)
                    .bind(id.as_str())
                    .bind(player.as_str())
                    .bind(device)
                    .bind(&token.0)
                    .bind(created_at.0)
            )
        )
        .map(drop)
    }

    pub async fn note_use(&mut self, id: &SessionId, now: Time) -> Result<(), StoreError> {
        sql!(self.execute(
            query("UPDATE sessions SET last_used_at = $2 WHERE id = $1").bind(id.as_str()).bind(now.0)
        ))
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
        player: &PlayerId,
        token: &TokenHash,
        now: Time,
    ) -> Result<(), StoreError> {
        let id = SessionId::random(&mut rand::rng());
        let delete = "DELETE FROM sessions WHERE player = $1 AND device = 'link' AND token_hash IS NULL";
        sql!(self.execute(query(delete).bind(player.as_str())))?;
        let insert = "INSERT INTO sessions (id, player, device, next_token_hash, created_at) VALUES ($1, $2, 'link', $3, $4)";
        sql!(self.execute(query(insert).bind(id.as_str()).bind(player.as_str()).bind(&token.0).bind(now.0)))
            .map(drop)
    }

    /// Says whether the player had it.
    pub async fn end_session(&mut self, player: &PlayerId, id: &SessionId) -> Result<bool, StoreError> {
        let delete = "DELETE FROM sessions WHERE player = $1 AND id = $2";
        let ended = sql!(self.execute(query(delete).bind(player.as_str()).bind(id.as_str())))?;
        Ok(self.announce_end(player, ended))
    }

    pub async fn end_sessions(
        &mut self,
        player: &PlayerId,
        except: Option<&SessionId>,
    ) -> Result<bool, StoreError> {
        let (delete, kept) =
            ("DELETE FROM sessions WHERE player = $1 AND id <> $2", except.map_or("", SessionId::as_str));
        let ended = sql!(self.execute(query(delete).bind(player.as_str()).bind(kept)))?;
        Ok(self.announce_end(player, ended))
    }

    /// Keeps the `most` that were used last.
    pub async fn end_stale_sessions(&mut self, player: &PlayerId, most: i64) -> Result<bool, StoreError> {
        let delete = "DELETE FROM sessions WHERE player = $1 AND id NOT IN (
                          SELECT id FROM sessions WHERE player = $1 ORDER BY COALESCE(last_used_at, created_at) DESC LIMIT $2)";
        let ended = sql!(self.execute(query(delete).bind(player.as_str()).bind(most)))?;
        Ok(self.announce_end(player, ended))
    }

    /// The streams that a session opened end with it.
    fn announce_end(&mut self, player: &PlayerId, sessions: u64) -> bool {
        if sessions > 0 {
            self.announce(Notice::Account(player.clone()));
        }
        sessions > 0
    }
}
