//! Saves (残局).

use sqlx::{AssertSqlSafe, FromRow, query, query_as, query_scalar};

use super::line;
use super::problems::ProblemRow;
use crate::game::{GameId, PlayerId, Save, SaveId, Snapshot, Time};
use crate::record::{Notes, Tags};
use crate::rules::Variant;
use crate::store::db::sql;
use crate::store::stored::{SaveDetails, StoredNotes, Word, count, from_json, parse, to_json};
use crate::store::{Conflict, Db, Page, PageRequest, StoreError, Tx, search_text};

const SELECT: &str =
    "SELECT id, name, note, source, variant, version, created_at, updated_at, details, start_fen, log,
    goal, goal_fen, was_shared FROM saves";

#[derive(Clone, Debug, Default)]
pub struct SaveFilter {
    pub variant: Option<Variant>,
    /// Part of the name or of the note.
    pub text: Option<String>,
    pub is_problem: Option<bool>,
}

#[derive(FromRow)]
struct SaveRow {
    id: String,
    name: String,
    note: Option<String>,
    source: Option<String>,
    variant: String,
    version: i64,
    created_at: i64,
    updated_at: Option<i64>,
    details: String,
    start_fen: String,
    log: String,
    #[sqlx(flatten)]
    problem: ProblemRow,
    was_shared: i64,
}

impl SaveRow {
    fn read(self) -> Result<Save, StoreError> {
        let details: SaveDetails = from_json("details", &self.details)?;
        Ok(Save {
            id: parse("id", &self.id)?,
            name: self.name,
            note: self.note,
            version: count("version", self.version)?,
            created_at: Time(self.created_at),
            updated_at: Time(self.updated_at.unwrap_or(self.created_at)),
            source: self.source.map(|id| parse("source", &id)).transpose()?,
            snapshot: details.into_snapshot(line(&self.variant, &self.start_fen, &self.log)?),
            problem: self.problem.read(&self.variant)?,
            was_shared: self.was_shared == 1,
        })
    }
}

/// What a save has copied, as it is written.
pub struct SaveColumns {
    source: Option<String>,
    variant: &'static str,
    details: String,
    start_fen: String,
    log: String,
    notes: String,
}

impl SaveColumns {
    pub fn of(source: Option<&GameId>, snapshot: &Snapshot, tags: &Tags, notes: Notes) -> SaveColumns {
        let history = snapshot.line.history();
        SaveColumns {
            source: source.map(ToString::to_string),
            variant: history.variant().word(),
            details: to_json(&SaveDetails::from(snapshot)),
            start_fen: history.start_fen(),
            log: snapshot.line.log(0),
            notes: to_json(&(tags, StoredNotes::from(notes))),
        }
    }
}

impl Db {
    pub async fn save(&mut self, id: &SaveId, player: &PlayerId) -> Result<Option<Save>, StoreError> {
        let find = format!("{SELECT} WHERE id = $1 AND player = $2");
        let row = sql!(
            self.fetch_optional(query_as(AssertSqlSafe(&*find)).bind(id.as_str()).bind(player.as_str()))
        )?;
        row.map(SaveRow::read).transpose()
    }

    /// Conflicts unless the save is still at this version.
    pub async fn save_notes(&mut self, id: &SaveId, version: u64) -> Result<(Tags, Notes), StoreError> {
        let find = "SELECT notes FROM saves WHERE id = $1 AND version = $2";
        let json: Option<String> =
            sql!(self.fetch_optional(query_scalar(find).bind(id.as_str()).bind(version.cast_signed())))?;
        let (tags, notes): (Tags, StoredNotes) =
            from_json("notes", &json.ok_or(StoreError::Conflict(Conflict::Changed))?)?;
        Ok((tags, notes.into()))
    }

    pub async fn saves(
        &mut self,
        player: &PlayerId,
        filter: &SaveFilter,
        page: &PageRequest,
    ) -> Result<Page<Save>, StoreError> {
        let list = format!(
            r"{SELECT} WHERE player = $1 AND (created_at, id) < ($2, $3)
                AND ($4 IS NULL OR variant = $4) AND ($5 IS NULL OR search LIKE $5 ESCAPE '\')
                AND ($6 IS NULL OR (goal IS NOT NULL) = $6)
              ORDER BY created_at DESC, id DESC LIMIT $7"
        );
        let rows = sql!(
            self.fetch_all(
                query_as(AssertSqlSafe(&*list))
                    .bind(player.as_str())
                    .bind(page.after.rank)
                    .bind(&page.after.id)
                    .bind(filter.variant.map(Word::word))
                    .bind(filter.text.as_deref().map(search_text::pattern))
                    .bind(filter.is_problem)
                    .bind(page.rows_to_fetch())
            )
        )?;
        Ok(page.page(rows, SaveRow::read))
    }
}

impl Tx {
    pub async fn insert_save(
        &mut self,
        save: &Save,
        player: &PlayerId,
        columns: &SaveColumns,
    ) -> Result<(), StoreError> {
        let insert = "INSERT INTO saves (id, player, created_at, name, note, search, source, variant, details, start_fen, log, notes)
                      VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12)";
        let search = search_text::column([Some(save.name.as_str()), save.note.as_deref()]);
        let SaveColumns { source, variant, details, start_fen, log, notes } = columns;
        sql!(
            self.execute(
                query(insert)
                    .bind(save.id.as_str())
                    .bind(player.as_str())
                    .bind(save.created_at.0)
                    .bind(&save.name)
                    .bind(&save.note)
                    .bind(&search)
                    .bind(source)
                    .bind(*variant)
                    .bind(details)
                    .bind(start_fen)
                    .bind(log)
                    .bind(notes)
            )
        )
        .map(drop)
    }

    /// The version, name and note of a save, which others cannot change until the commit.
    pub async fn lock_save(
        &mut self,
        id: &SaveId,
        player: &PlayerId,
    ) -> Result<Option<(i64, String, Option<String>)>, StoreError> {
        let find = format!(
            "SELECT version, name, note FROM saves WHERE id = $1 AND player = $2 {}",
            self.for_update()
        );
        sql!(self.fetch_optional(query_as(AssertSqlSafe(&*find)).bind(id.as_str()).bind(player.as_str())))
    }

    /// Every change of a save includes this one, which raises its version.
    pub async fn label_save(
        &mut self,
        id: &SaveId,
        name: &str,
        note: Option<&str>,
        now: Time,
    ) -> Result<(), StoreError> {
        let update = "UPDATE saves SET name = $2, note = $3, search = $4, updated_at = $5, version = version + 1 WHERE id = $1";
        let search = search_text::column([Some(name), note]);
        sql!(self.execute(query(update).bind(id.as_str()).bind(name).bind(note).bind(&search).bind(now.0)))
            .map(drop)
    }

    pub async fn overwrite_save(&mut self, id: &SaveId, columns: &SaveColumns) -> Result<(), StoreError> {
        let update = "UPDATE saves SET source = $2, variant = $3, details = $4, start_fen = $5, log = $6, notes = $7 WHERE id = $1";
        let SaveColumns { source, variant, details, start_fen, log, notes } = columns;
        sql!(
            self.execute(
                query(update)
                    .bind(id.as_str())
                    .bind(source)
                    .bind(*variant)
                    .bind(details)
                    .bind(start_fen)
                    .bind(log)
                    .bind(notes)
            )
        )
        .map(drop)
    }

    /// Counts the save's bytes anew, and gives how many more they are. It has to be new or locked.
    pub async fn weigh_save(&mut self, id: &SaveId) -> Result<i64, StoreError> {
        let growth = "SELECT octet_length(log) + octet_length(notes) + COALESCE(octet_length(note), 0) - bytes FROM saves WHERE id = $1";
        let growth: i64 = sql!(self.fetch_one(query_scalar(growth).bind(id.as_str())))?;
        sql!(self.execute(
            query("UPDATE saves SET bytes = bytes + $2 WHERE id = $1").bind(id.as_str()).bind(growth)
        ))?;
        Ok(growth)
    }

    /// Gives the bytes that it counted for, or `None` if the player had no such save.
    pub async fn delete_save(&mut self, id: &SaveId, player: &PlayerId) -> Result<Option<i64>, StoreError> {
        let delete = "DELETE FROM saves WHERE id = $1 AND player = $2 RETURNING bytes";
        sql!(self.fetch_optional(query_scalar(delete).bind(id.as_str()).bind(player.as_str())))
    }
}
