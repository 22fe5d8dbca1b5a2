//! Saves (残局).

use serde::{Deserialize, Serialize};

use super::row::Row;
use super::sql::{containing, json, statement, word};
use super::{Clash, Page, PageRequest, Store, StoreError, Write, game_row};
use crate::game::{GameId, Millis, PlayerId, Save, SaveId, Settings, Snapshot};
use crate::record::{Notes, Tags};
use crate::rules::{BySide, Outcome, Variant};

#[derive(Clone, Debug, Default)]
pub struct SaveFilter {
    pub variant: Option<Variant>,
    /// Part of the name or of the note.
    pub text: Option<String>,
}

#[derive(Serialize, Deserialize)]
struct Details {
    settings: Settings,
    time_left: Option<BySide<Millis>>,
    outcome: Option<Outcome>,
}

macro_rules! select_saves {
    ($rest:literal) => {
        concat!(
            "SELECT id, name, note, source, variant, created_at, details, start_fen, log FROM saves ",
            $rest
        )
    };
}

impl Store {
    pub async fn save_notes(&self, id: &SaveId) -> Result<Option<(Tags, Notes)>, StoreError> {
        self.one(statement!("SELECT notes FROM saves WHERE id = $1", id.as_str()), |row| row.json("notes"))
            .await
    }

    pub async fn save(&self, id: &SaveId, player: &PlayerId) -> Result<Option<Save>, StoreError> {
        self.one(
            statement!(select_saves!("WHERE id = $1 AND player = $2"), id.as_str(), player.as_str()),
            read,
        )
        .await
    }

    pub async fn saves(
        &self,
        player: &PlayerId,
        filter: &SaveFilter,
        page: &PageRequest,
    ) -> Result<Page<Save>, StoreError> {
        let query = statement!(
            select_saves!(
                r"WHERE player = $1 AND (created_at, id) < ($2, $3)
                AND ($4 IS NULL OR variant = $4)
                AND ($5 IS NULL OR LOWER(name) LIKE LOWER($5) ESCAPE '\' OR LOWER(note) LIKE LOWER($5) ESCAPE '\')
              ORDER BY created_at DESC, id DESC LIMIT $6"
            ),
            player.as_str(),
            page.after.created_at,
            page.after.id.as_str(),
            filter.variant.map(word),
            filter.text.as_deref().map(containing),
            page.rows_to_fetch(),
        );
        page.page(&self.lists.read(query).await?, read)
    }
}

impl Write {
    #[must_use]
    pub fn insert_save(self, save: &Save, player: &PlayerId, notes: (&Tags, &Notes)) -> Write {
        let sql =
            "INSERT INTO saves (id, player, name, note, created_at, variant, details, start_fen, log, notes)
                   VALUES ($1, $2, $3, $4, $5, '', '', '', '', '')";
        let (name, note) = (save.name.as_str(), save.note.as_deref());
        self.run(statement!(sql, save.id.as_str(), player.as_str(), name, note, save.created_at))
            .overwrite_save(&save.id, save.source.as_ref(), &save.snapshot, notes)
    }

    /// Sets those of the name and the note that are given. Clashes if the player has no such save.
    #[must_use]
    pub fn label_save(
        self,
        id: &SaveId,
        player: &PlayerId,
        name: Option<&str>,
        note: Option<Option<&str>>,
    ) -> Write {
        let sql = "UPDATE saves SET name = COALESCE($3, name), note = CASE WHEN $4 = 1 THEN $5 ELSE note END
                   WHERE id = $1 AND player = $2";
        let sets_note = i64::from(note.is_some());
        self.require(
            statement!(sql, id.as_str(), player.as_str(), name, sets_note, note.flatten()),
            Clash::Changed,
        )
    }

    #[must_use]
    pub fn overwrite_save(
        self,
        id: &SaveId,
        source: Option<&GameId>,
        snapshot: &Snapshot,
        notes: (&Tags, &Notes),
    ) -> Write {
        let Snapshot { line, settings, time_left, outcome } = snapshot;
        self.run(statement!(
            "UPDATE saves SET source = $2, variant = $3, details = $4, start_fen = $5, log = $6, notes = $7 WHERE id = $1",
            id.as_str(),
            source.map(GameId::as_str),
            word(line.position().variant()),
            json(&Details { settings: *settings, time_left: *time_left, outcome: outcome.clone() }),
            line.position().start_fen(),
            line.log(0),
            json(&notes),
        ))
    }

    /// Clashes if the player has no such save.
    #[must_use]
    pub fn delete_save(self, id: &SaveId, player: &PlayerId) -> Write {
        let delete =
            statement!("DELETE FROM saves WHERE id = $1 AND player = $2", id.as_str(), player.as_str());
        self.require(delete, Clash::Changed).free_room(player, 1)
    }
}

fn read(row: &Row) -> Result<Save, StoreError> {
    let Details { settings, time_left, outcome } = row.json("details")?;
    Ok(Save {
        id: row.name("id")?,
        name: row.get("name")?,
        note: row.get("note")?,
        created_at: row.time("created_at")?,
        source: row.optional_name("source")?,
        snapshot: Snapshot { line: game_row::line(row, "start_fen", "log")?, settings, time_left, outcome },
    })
}
