//! Comments and variations. Each player of a game has comments of their own.

use sqlx::{query, query_as, query_scalar};

use crate::game::{GameId, PlayerId, Ply};
use crate::record::{Comments, Notes};
use crate::store::db::sql;
use crate::store::stored::{StoredVariation, count, from_json, to_json};
use crate::store::{Db, StoreError, Tx};

/// An imported game's notes, as they are written.
pub struct NotesColumns {
    comments: Comments,
    lines_and_glyphs: Option<[String; 2]>,
}

impl NotesColumns {
    pub fn of(Notes { comments, glyphs, variations }: Notes) -> NotesColumns {
        let lines = Vec::from_iter(variations.into_iter().map(StoredVariation::from));
        let has_row = !lines.is_empty() || !glyphs.is_empty();
        NotesColumns { comments, lines_and_glyphs: has_row.then(|| [to_json(&lines), to_json(&glyphs)]) }
    }

    pub fn bytes(&self) -> i64 {
        self.comments.values().chain(self.lines_and_glyphs.iter().flatten()).map(String::len).sum::<usize>()
            as i64
    }
}

impl Db {
    pub async fn comment_bytes(&mut self, game: &GameId, player: &PlayerId) -> Result<i64, StoreError> {
        let sum = "SELECT COALESCE(SUM(octet_length(text)), 0) FROM comments WHERE game = $1 AND player = $2";
        sql!(self.fetch_one(query_scalar(sum).bind(game.as_str()).bind(player.as_str())))
    }

    /// With that player's comments.
    pub async fn notes(&mut self, game: &GameId, player: Option<&PlayerId>) -> Result<Notes, StoreError> {
        let find = "SELECT ply, text FROM comments WHERE game = $1 AND player = $2";
        let comments: Vec<(i64, String)> =
            sql!(self.fetch_all(query_as(find).bind(game.as_str()).bind(player.map(PlayerId::as_str))))?;
        let comments = comments.into_iter().map(|(ply, text)| Ok((count("ply", ply)?, text)));
        let mut notes = Notes { comments: comments.collect::<Result<_, StoreError>>()?, ..Notes::default() };

        let find = "SELECT lines, glyphs FROM variations WHERE game = $1";
        let row: Option<(String, String)> = sql!(self.fetch_optional(query_as(find).bind(game.as_str())))?;
        if let Some((lines, glyphs)) = row {
            notes.variations =
                from_json::<Vec<StoredVariation>>("lines", &lines)?.into_iter().map(Into::into).collect();
            notes.glyphs = from_json("glyphs", &glyphs)?;
        }
        Ok(notes)
    }
}

impl Tx {
    pub async fn insert_notes(
        &mut self,
        game: &GameId,
        player: &PlayerId,
        notes: NotesColumns,
    ) -> Result<(), StoreError> {
        for (&ply, text) in &notes.comments {
            self.put_comment(game, player, ply, text).await?;
        }
        let Some([lines, glyphs]) = notes.lines_and_glyphs else { return Ok(()) };
        let insert = "INSERT INTO variations (game, lines, glyphs) VALUES ($1, $2, $3)";
        sql!(self.execute(query(insert).bind(game.as_str()).bind(&lines).bind(&glyphs))).map(drop)
    }

    /// An empty text removes the comment.
    pub async fn set_comment(
        &mut self,
        game: &GameId,
        player: &PlayerId,
        ply: Ply,
        text: &str,
    ) -> Result<(), StoreError> {
        if !text.is_empty() {
            return self.put_comment(game, player, ply.number(), text).await;
        }
        let delete = "DELETE FROM comments WHERE game = $1 AND player = $2 AND ply = $3";
        sql!(self.execute(query(delete).bind(game.as_str()).bind(player.as_str()).bind(ply.number() as i64)))
            .map(drop)
    }

    async fn put_comment(
        &mut self,
        game: &GameId,
        player: &PlayerId,
        ply: usize,
        text: &str,
    ) -> Result<(), StoreError> {
        let insert = "INSERT INTO comments (game, player, ply, text) VALUES ($1, $2, $3, $4)
                      ON CONFLICT (game, player, ply) DO UPDATE SET text = $4";
        sql!(
            self.execute(query(insert).bind(game.as_str()).bind(player.as_str()).bind(ply as i64).bind(text))
        )
        .map(drop)
    }

    pub async fn delete_comments_after(&mut self, game: &GameId, ply: usize) -> Result<(), StoreError> {
        let delete = "DELETE FROM comments WHERE game = $1 AND ply > $2";
        sql!(self.execute(query(delete).bind(game.as_str()).bind(ply as i64))).map(drop)
    }
}
