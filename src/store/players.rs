//! Players, their tokens' hashes, and how much each has stored.

use super::row::Row;
use super::sql::statement;
use super::{Clash, Notice, Store, StoreError, Write};
use crate::game::{PlayerId, Time};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Player {
    pub id: PlayerId,
    pub name: Option<String>,
}

/// The store never sees a token itself.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TokenHash(pub String);

pub struct Bearer {
    pub player: PlayerId,
    /// Whether the token is a replacement that has not yet ended the old one.
    pub is_replacement: bool,
}

impl Store {
    pub async fn player(&self, id: &PlayerId) -> Result<Option<Player>, StoreError> {
        let read = |row: &Row| Ok(Player { id: row.name("id")?, name: row.get("name")? });
        self.one(statement!("SELECT id, name FROM players WHERE id = $1", id.as_str()), read).await
    }

    pub async fn bearer(&self, TokenHash(hash): &TokenHash) -> Result<Option<Bearer>, StoreError> {
        let sql = "SELECT id, next_token_hash FROM players WHERE token_hash = $1 OR next_token_hash = $1";
        let read = |row: &Row| {
            let is_replacement = row.get::<Option<&str>>("next_token_hash")? == Some(hash);
            Ok(Bearer { player: row.name("id")?, is_replacement })
        };
        self.one(statement!(sql, hash.as_str()), read).await
    }
}

impl Write {
    #[must_use]
    pub fn insert_player(self, player: &Player, token: &TokenHash, now: Time) -> Write {
        let sql = "INSERT INTO players (id, name, token_hash, created_at) VALUES ($1, $2, $3, $4)";
        self.run(statement!(sql, player.id.as_str(), player.name.as_deref(), token.0.as_str(), now))
    }

    #[must_use]
    pub fn rename_player(self, id: &PlayerId, name: Option<&str>) -> Write {
        self.run(statement!("UPDATE players SET name = $2 WHERE id = $1", id.as_str(), name))
    }

    #[must_use]
    pub fn prepare_token(self, id: &PlayerId, token: &TokenHash) -> Write {
        self.run(statement!(
            "UPDATE players SET next_token_hash = $2 WHERE id = $1",
            id.as_str(),
            token.0.as_str()
        ))
    }

    /// Puts a prepared token in the place of the old one.
    #[must_use]
    pub fn adopt_token(self, id: &PlayerId, token: &TokenHash) -> Write {
        let sql = "UPDATE players SET token_hash = $2, next_token_hash = NULL WHERE id = $1 AND next_token_hash = $2";
        self.run(statement!(sql, id.as_str(), token.0.as_str())).announce(Notice::Player(id.clone()))
    }

    /// Counts more games or saves. Clashes if the player would have more than `most`.
    #[must_use]
    pub fn take_room(self, id: &PlayerId, count: usize, most: i64) -> Write {
        let sql = "UPDATE players SET stored = stored + $2 WHERE id = $1 AND stored + $2 <= $3";
        self.require(statement!(sql, id.as_str(), count as i64, most), Clash::Full)
    }

    #[must_use]
    pub fn free_room(self, id: &PlayerId, count: usize) -> Write {
        self.run(statement!(
            "UPDATE players SET stored = stored - $2 WHERE id = $1",
            id.as_str(),
            count as i64
        ))
    }

    /// Deletes up to `most` of the games that nobody else sees. Clashes if there are none.
    #[must_use]
    pub fn delete_own_games(self, id: &PlayerId, most: i64) -> Write {
        let sql = "DELETE FROM games WHERE id IN (
                       SELECT s.game FROM seats s WHERE s.player = $1 AND NOT EXISTS (
                           SELECT 1 FROM seats o WHERE o.game = s.game AND o.player <> $1 AND o.hidden = 0)
                       LIMIT $2)";
        self.require(statement!(sql, id.as_str(), most), Clash::Changed)
    }

    /// Deletes a player with their seats, saves and keys; `local` starts afresh. Clashes if the player has
    /// a game that is not finished.
    #[must_use]
    pub fn delete_player(self, id: &PlayerId) -> Write {
        let delete = "DELETE FROM players WHERE id = $1 AND NOT EXISTS (
                          SELECT 1 FROM seats s JOIN games g ON g.id = s.game
                          WHERE s.player = $1 AND g.status IN ('waiting', 'playing', 'paused'))";
        self.require(statement!(delete, id.as_str()), Clash::Changed)
            .run(statement!(
                "INSERT INTO players (id, created_at) VALUES ('local', 0) ON CONFLICT DO NOTHING"
            ))
            .announce(Notice::Player(id.clone()))
    }
}
