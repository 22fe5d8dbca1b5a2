//! Which of the library's problems each player has tried and solved. It outlasts the games.

use std::collections::HashMap;

use sqlx::{query, query_as};

use crate::game::{GameId, PlayerId};
use crate::store::db::sql;
use crate::store::{Db, StoreError, Tx};

impl Db {
    /// The entries that the player has tried, each with whether it is solved.
    pub async fn progress(&mut self, player: &PlayerId) -> Result<HashMap<String, bool>, StoreError> {
        let find = "SELECT entry, solved FROM progress WHERE player = $1";
        let rows: Vec<(String, i64)> = sql!(self.fetch_all(query_as(find).bind(player.as_str())))?;
        Ok(rows.into_iter().map(|(entry, solved)| (entry, solved == 1)).collect())
    }
}

impl Tx {
    /// For a player who is locked already, as one is who makes a game.
    pub async fn mark_tried(&mut self, player: &PlayerId, entry: &str) -> Result<(), StoreError> {
        let insert = "INSERT INTO progress (player, entry) VALUES ($1, $2) ON CONFLICT DO NOTHING";
        sql!(self.execute(query(insert).bind(player.as_str()).bind(entry))).map(drop)
    }

    /// It adds no row, which would lock the player after the game.
    pub async fn mark_solved(&mut self, game: &GameId, entry: &str) -> Result<(), StoreError> {
        let update = "UPDATE progress SET solved = 1 WHERE entry = $2 AND player IN (SELECT player FROM seats WHERE game = $1)";
        sql!(self.execute(query(update).bind(game.as_str()).bind(entry))).map(drop)
    }
}
