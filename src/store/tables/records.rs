//! Storing imported games, many in a statement. Nobody watches them, and nothing happens to them on the way in.

use std::collections::HashSet;

use sqlx::{AssertSqlSafe, query};

use super::{GameColumns, NotesColumn};
use crate::game::{Game, GameId, PlayerId};
use crate::record::Notes;
use crate::store::db::sql;
use crate::store::{StoreError, Tx};

/// A record as it is written.
pub struct RecordColumns {
    game: GameColumns,
    pub notes: Option<NotesColumn>,
}

impl RecordColumns {
    pub fn of(game: &Game, notes: Notes) -> RecordColumns {
        RecordColumns {
            game: GameColumns::of(game),
            notes: (!notes.is_empty()).then(|| NotesColumn::of(notes)),
        }
    }

    pub fn id(&self) -> &GameId {
        &self.game.id
    }

    pub fn bytes(&self) -> i64 {
        self.game.bytes() + self.notes.as_ref().map_or(0, NotesColumn::bytes)
    }
}

impl Tx {
    /// Gives the number of each, or `None` for one whose id is taken.
    pub async fn insert_records(
        &mut self,
        player: &PlayerId,
        records: &[&RecordColumns],
    ) -> Result<Vec<Option<u32>>, StoreError> {
        if records.is_empty() {
            return Ok(Vec::new());
        }
        let inserted = self.insert_games(&Vec::from_iter(records.iter().map(|record| &record.game))).await?;
        let inserted: HashSet<&str> = inserted.iter().map(String::as_str).collect();
        let mut free = self.take_numbers(player, inserted.len()).await?..;
        let number =
            |record: &&RecordColumns| inserted.contains(record.id().as_str()).then(|| free.next())?;
        let numbers = Vec::from_iter(records.iter().map(number));
        let new = Vec::from_iter(
            records.iter().zip(&numbers).filter_map(|(&record, &number)| Some((record, number?))),
        );
        if !new.is_empty() {
            let insert = format!(
                "INSERT INTO seats (game, player, number, bytes, variant, mode, status) VALUES {}",
                self.rows_of_values(new.len(), 7)
            );
            sql!(self.execute(new.iter().fold(
                query(AssertSqlSafe(&*insert)).persistent(false),
                |insert, &(record, number)| {
                    let RecordColumns { game, .. } = record;
                    let insert = insert.bind(game.id.as_str()).bind(player.as_str()).bind(i64::from(number));
                    insert.bind(record.bytes()).bind(game.variant).bind(game.mode).bind(game.status)
                }
            )))?;
        }
        let annotated =
            Vec::from_iter(new.iter().filter_map(|(record, _)| Some((record.id(), record.notes.as_ref()?))));
        if !annotated.is_empty() {
            let insert = format!(
                "INSERT INTO notes (game, player, version, tree) VALUES {}",
                self.rows_of_values(annotated.len(), 4)
            );
            sql!(self.execute(annotated.iter().fold(
                query(AssertSqlSafe(&*insert)).persistent(false),
                |insert, (id, notes)| {
                    insert.bind(id.as_str()).bind(player.as_str()).bind(1_i64).bind(&notes.0)
                }
            )))?;
        }
        Ok(numbers)
    }
}
