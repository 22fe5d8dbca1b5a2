//! Players, and how much each has stored.

use sqlx::{AssertSqlSafe, query, query_as, query_scalar};

use crate::game::{PlayerId, Time};
use crate::store::db::sql;
use crate::store::{Db, StoreError, Tx, search_text};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Player {
    pub id: PlayerId,
    pub name: Option<String>,
}

/// Games and saves, and their size. It is negative for what is given back.
#[derive(Clone, Copy, Debug, Default)]
pub struct Usage {
    pub items: i64,
    pub bytes: i64,
}

/// The games of the player `$1` that nobody else still has.
const OWN_GAMES: &str = "SELECT s.game FROM seats s WHERE s.player = $1 AND NOT EXISTS (
                             SELECT 1 FROM seats o WHERE o.game = s.game AND o.player <> $1 AND o.hidden = 0)";

impl Db {
    pub async fn player(&mut self, id: &PlayerId) -> Result<Option<Player>, StoreError> {
        let name = sql!(
            self.fetch_optional(query_scalar("SELECT name FROM players WHERE id = $1").bind(id.as_str()))
        )?;
        Ok(name.map(|name| Player { id: id.clone(), name }))
    }

    /// Whether anyone is waiting for the player's moves.
    pub async fn has_opponents(&mut self, id: &PlayerId) -> Result<bool, StoreError> {
        let find = "SELECT game FROM seats WHERE player = $1 AND side IS NOT NULL AND status = 'playing' AND hidden = 0 LIMIT 1";
        let game: Option<String> = sql!(self.fetch_optional(query_scalar(find).bind(id.as_str())))?;
        Ok(game.is_some())
    }
}

impl Tx {
    pub async fn insert_player(&mut self, Player { id, name }: &Player, now: Time) -> Result<(), StoreError> {
        let insert = "INSERT INTO players (id, name, search, created_at) VALUES ($1, $2, $3, $4)";
        let search = search_text::column([name.as_deref()]);
        sql!(self.execute(query(insert).bind(id.as_str()).bind(name).bind(&search).bind(now.0))).map(drop)
    }

    /// Says whether there is such a player.
    pub async fn rename_player(&mut self, Player { id, name }: &Player) -> Result<bool, StoreError> {
        let update = "UPDATE players SET name = $2, search = $3 WHERE id = $1";
        let search = search_text::column([name.as_deref()]);
        Ok(sql!(self.execute(query(update).bind(id.as_str()).bind(name).bind(&search)))? == 1)
    }

    /// Adds to what the player has stored, which locks the player's row. It gives the new sum, or `None` if there is no
    /// such player.
    pub async fn add_usage(&mut self, id: &PlayerId, more: Usage) -> Result<Option<Usage>, StoreError> {
        let update = "UPDATE players SET stored = stored + $2, bytes = bytes + $3 WHERE id = $1 RETURNING stored, bytes";
        let sum =
            sql!(self.fetch_optional(query_as(update).bind(id.as_str()).bind(more.items).bind(more.bytes)))?;
        Ok(sum.map(|(items, bytes)| Usage { items, bytes }))
    }

    /// Until the commit nothing new can come to belong to the player. Says whether there is such a player.
    pub async fn lock_player(&mut self, id: &PlayerId) -> Result<bool, StoreError> {
        let find = format!("SELECT id FROM players WHERE id = $1 {}", self.for_update());
        let found: Option<String> =
            sql!(self.fetch_optional(query_scalar(AssertSqlSafe(&*find)).bind(id.as_str())))?;
        Ok(found.is_some())
    }

    /// Deletes up to `most` of the player's games that are not online, and says how much that was. Nobody else can reach
    /// those, and the player must be [locked](Tx::lock_player).
    pub async fn delete_offline_games(&mut self, id: &PlayerId, most: i64) -> Result<Usage, StoreError> {
        let oldest = "FROM seats WHERE player = $1 AND side IS NULL ORDER BY created_at, game LIMIT $2";
        let sum = format!(
            "SELECT COUNT(*), CAST(COALESCE(SUM(bytes), 0) AS BIGINT) FROM (SELECT bytes {oldest}) AS oldest"
        );
        let (items, bytes) =
            sql!(self.fetch_one(query_as(AssertSqlSafe(&*sum)).bind(id.as_str()).bind(most)))?;
        let delete = format!(
            "DELETE FROM games WHERE id IN (SELECT id FROM games WHERE id IN (SELECT game {oldest}) ORDER BY id {})",
            self.for_update()
        );
        sql!(self.execute(query(AssertSqlSafe(&*delete)).bind(id.as_str()).bind(most)))?;
        Ok(Usage { items, bytes })
    }

    pub async fn lock_games_of(&mut self, id: &PlayerId) -> Result<(), StoreError> {
        let lock = format!(
            "SELECT COUNT(*) FROM (
                 SELECT id FROM games WHERE id IN (SELECT game FROM seats WHERE player = $1) ORDER BY id {}) AS locked",
            self.for_update()
        );
        sql!(self.execute(query(AssertSqlSafe(&*lock)).bind(id.as_str()))).map(drop)
    }

    /// Deletes a player with all that is theirs alone. Their games must be [locked](Tx::lock_games_of), or two
    /// opponents who go at once would each leave a game to the other.
    pub async fn delete_player(&mut self, id: &PlayerId) -> Result<(), StoreError> {
        let delete_games = format!("DELETE FROM games WHERE id IN ({OWN_GAMES})");
        sql!(self.execute(query(AssertSqlSafe(&*delete_games)).bind(id.as_str())))?;
        sql!(self.execute(query("DELETE FROM players WHERE id = $1").bind(id.as_str()))).map(drop)
    }
}
