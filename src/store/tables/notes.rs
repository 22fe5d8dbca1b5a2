//! Comments, glyphs and variations. Each player of a game has their own.

use sqlx::{query, query_as};

use crate::game::{GameId, PlayerId};
use crate::record::Notes;
use crate::store::db::sql;
use crate::store::stored::{StoredNotes, count, from_json, to_json};
use crate::store::{Conflict, Db, StoreError, Tx};

/// Notes as they are written.
pub struct NotesColumn(pub(super) String);

impl NotesColumn {
    pub fn of(notes: Notes) -> NotesColumn {
        NotesColumn(to_json(&StoredNotes::from(notes)))
    }

    pub fn bytes(&self) -> i64 {
        self.0.len() as i64
    }

    pub fn read(&self) -> Result<Notes, StoreError> {
        from_json::<StoredNotes>("notes", &self.0).map(Into::into)
    }
}

#[derive(Default)]
pub struct VersionedNotes {
    pub notes: Notes,
    /// 0 until there are any.
    pub version: u64,
    /// The game's, at the same moment.
    pub game_version: u64,
}

impl Db {
    /// `None` if the game has gone.
    pub async fn notes(
        &mut self,
        game: &GameId,
        player: &PlayerId,
    ) -> Result<Option<VersionedNotes>, StoreError> {
        let find = "SELECT g.version, n.version, n.tree FROM games g LEFT JOIN notes n ON n.game = g.id AND n.player = $2
                    WHERE g.id = $1";
        let row: Option<(i64, Option<i64>, Option<String>)> =
            sql!(self.fetch_optional(query_as(find).bind(game.as_str()).bind(player.as_str())))?;
        let read = |(game_version, version, tree): (i64, Option<i64>, Option<String>)| {
            Ok(VersionedNotes {
                notes: tree.map(|tree| NotesColumn(tree).read()).transpose()?.unwrap_or_default(),
                version: count("version", version.unwrap_or(0))?,
                game_version: count("version", game_version)?,
            })
        };
        row.map(read).transpose()
    }
}

impl Tx {
    /// For a game that is [locked](Tx::lock_game). Conflicts unless the notes are still at the version that was `read`.
    /// Gives how many bytes they have grown by.
    pub async fn put_notes(
        &mut self,
        game: &GameId,
        player: &PlayerId,
        notes: &NotesColumn,
        read: u64,
    ) -> Result<i64, StoreError> {
        let (game, player) = (game.as_str(), player.as_str());
        let find =
            "SELECT version, CAST(octet_length(tree) AS BIGINT) FROM notes WHERE game = $1 AND player = $2";
        let (version, bytes): (i64, i64) =
            sql!(self.fetch_optional(query_as(find).bind(game).bind(player)))?.unwrap_or_default();
        if version != read.cast_signed() {
            return Err(StoreError::Conflict(Conflict::Changed));
        }
        let put = "INSERT INTO notes (game, player, version, tree) VALUES ($1, $2, $3, $4)
                   ON CONFLICT (game, player) DO UPDATE SET version = $3, tree = $4";
        sql!(self.execute(query(put).bind(game).bind(player).bind(version + 1).bind(&notes.0)))?;
        Ok(notes.bytes() - bytes)
    }

    /// Of every player. Notes that are damaged must not stand in the way of an undo.
    pub async fn cut_notes_after(&mut self, game: &GameId, ply: usize) -> Result<(), StoreError> {
        let find = "SELECT player, tree FROM notes WHERE game = $1";
        let rows: Vec<(String, String)> = sql!(self.fetch_all(query_as(find).bind(game.as_str())))?;
        let update = "UPDATE notes SET tree = $3 WHERE game = $1 AND player = $2";
        for (player, tree) in rows {
            let Ok(notes) = NotesColumn(tree).read() else { continue };
            let NotesColumn(tree) = NotesColumn::of(notes.until(ply));
            sql!(self.execute(query(update).bind(game.as_str()).bind(&player).bind(&tree)))?;
        }
        Ok(())
    }
}
