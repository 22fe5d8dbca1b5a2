//! Comments and variations. Each player of a game has comments of their own.

use super::row::Row;
use super::sql::{json, statement};
use super::{Clash, Store, StoreError, Write};
use crate::game::{GameId, PlayerId, State};
use crate::record::Notes;

impl Store {
    pub async fn notes(&self, game: &GameId, player: &PlayerId) -> Result<Notes, StoreError> {
        let sql = "SELECT ply, text FROM comments WHERE game = $1 AND player = $2
                   UNION ALL SELECT -1, lines FROM variations WHERE game = $1";
        let mut notes = Notes::default();
        for row in self.all(statement!(sql, game.as_str(), player.as_str())).await? {
            match Row::count(&row, "ply") {
                Ok(ply) => drop(notes.comments.insert(ply, row.get("text")?)),
                Err(_) => notes.variations = row.json("text")?,
            }
        }
        Ok(notes)
    }
}

impl Write {
    #[must_use]
    pub fn insert_notes(self, game: &GameId, player: &PlayerId, notes: &Notes) -> Write {
        let write = notes
            .comments
            .iter()
            .fold(self, |write, (&ply, text)| write.set_comment(game, player, ply, text));
        if notes.variations.is_empty() {
            return write;
        }
        write.run(statement!(
            "INSERT INTO variations (game, lines) VALUES ($1, $2)",
            game.as_str(),
            json(&notes.variations)
        ))
    }

    /// An empty text removes the comment.
    #[must_use]
    pub fn set_comment(self, game: &GameId, player: &PlayerId, ply: usize, text: &str) -> Write {
        let (game, player, ply) = (game.as_str(), player.as_str(), ply as i64);
        if text.is_empty() {
            return self.run(statement!(
                "DELETE FROM comments WHERE game = $1 AND player = $2 AND ply = $3",
                game,
                player,
                ply
            ));
        }
        let sql = "INSERT INTO comments (game, player, ply, text) VALUES ($1, $2, $3, $4)
                   ON CONFLICT (game, player, ply) DO UPDATE SET text = $4";
        self.run(statement!(sql, game, player, ply, text))
    }

    /// The comments on moves that are taken back go with them.
    #[must_use]
    pub fn drop_comments_after(self, game: &GameId, ply: usize) -> Write {
        self.run(statement!("DELETE FROM comments WHERE game = $1 AND ply > $2", game.as_str(), ply as i64))
    }

    /// Clashes if the game has changed since it was read.
    #[must_use]
    pub fn require_unchanged(self, game: &State) -> Write {
        let sql = "UPDATE games SET version = version WHERE id = $1 AND version = $2";
        self.require(statement!(sql, game.id.as_str(), game.version.cast_signed()), Clash::Changed)
    }
}
