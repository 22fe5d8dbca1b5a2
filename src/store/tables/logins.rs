//! The columns by which a player is found again: a username with its secrets, or an app's name for its user.

use sqlx::{AssertSqlSafe, FromRow, query, query_as};

use super::players::{PLAYER_COLUMNS, Player, PlayerRow};
use crate::game::PlayerId;
use crate::index::without_case_or_width;
use crate::store::db::sql;
use crate::store::{Conflict, Db, StoreError, Tx, search_text};

/// The store sees only hashes.
#[derive(Clone, PartialEq, Eq, FromRow)]
pub struct Secrets {
    pub password_hash: String,
    /// An operator's reset takes it away.
    pub recovery_hash: Option<String>,
}

#[derive(FromRow)]
struct LoginRow {
    #[sqlx(flatten)]
    player: PlayerRow,
    #[sqlx(flatten)]
    secrets: Secrets,
}

/// A username as it is compared.
pub fn username_key(username: &str) -> String {
    without_case_or_width(&without_case_or_width(username.trim()))
}

impl Db {
    pub async fn login(&mut self, username: &str) -> Result<Option<(Player, Secrets)>, StoreError> {
        let find = format!(
            "SELECT {PLAYER_COLUMNS}, password_hash, recovery_hash FROM players p WHERE username_key = $1"
        );
        let row = sql!(self.fetch_optional(query_as(AssertSqlSafe(&*find)).bind(username_key(username))))?;
        row.map(|LoginRow { player, secrets }| Ok((player.read()?, secrets))).transpose()
    }

    pub async fn secrets(&mut self, id: &PlayerId) -> Result<Option<Secrets>, StoreError> {
        let find =
            "SELECT password_hash, recovery_hash FROM players WHERE id = $1 AND password_hash IS NOT NULL";
        sql!(self.fetch_optional(query_as(find).bind(id.as_str())))
    }

    pub async fn app_user(&mut self, issuer: &str, subject: &str) -> Result<Option<Player>, StoreError> {
        let find = format!("SELECT {PLAYER_COLUMNS} FROM players p WHERE issuer = $1 AND subject = $2");
        let row = sql!(self.fetch_optional(query_as(AssertSqlSafe(&*find)).bind(issuer).bind(subject)))?;
        row.map(PlayerRow::read).transpose()
    }
}

impl Tx {
    /// Conflicts if another player has it.
    pub async fn set_username(&mut self, id: &PlayerId, username: &str) -> Result<(), StoreError> {
        let update = "UPDATE players SET username = $2, username_key = $3 WHERE id = $1";
        match sql!(self.execute(query(update).bind(id.as_str()).bind(username).bind(username_key(username))))
        {
            Err(StoreError::Conflict(Conflict::Duplicate)) => {
                Err(StoreError::Conflict(Conflict::UsernameTaken))
            }
            other => other.map(drop),
        }
    }

    pub async fn set_secrets(&mut self, id: &PlayerId, secrets: &Secrets) -> Result<(), StoreError> {
        let update = "UPDATE players SET password_hash = $2, recovery_hash = $3 WHERE id = $1";
        let Secrets { password_hash, recovery_hash } = secrets;
        sql!(self.execute(query(update).bind(id.as_str()).bind(password_hash).bind(recovery_hash))).map(drop)
    }

    /// It does nothing if another request has just made that user.
    pub async fn insert_app_user(&mut self, issuer: &str, player: &Player) -> Result<(), StoreError> {
        let insert = "INSERT INTO players (id, name, search, issuer, subject, created_at) VALUES ($1, $2, $3, $4, $5, $6)
                      ON CONFLICT DO NOTHING";
        let Player { id, name, subject, created_at, .. } = player;
        let search = search_text::column([name.as_deref()]);
        sql!(
            self.execute(
                query(insert)
                    .bind(id.as_str())
                    .bind(name)
                    .bind(&search)
                    .bind(issuer)
                    .bind(subject)
                    .bind(created_at.0)
            )
        )
        .map(drop)
    }
}
