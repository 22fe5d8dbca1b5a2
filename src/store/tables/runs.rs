//! Which games each collection has, as [`Run`]s of their numbers. Every change takes their player's row first.

use sqlx::{AssertSqlSafe, FromRow, query, query_as, query_scalar};

use super::collections::under;
use crate::game::{CollectionId, PlayerId};
use crate::index::{Numbers, Run};
use crate::store::db::{listed, sql};
use crate::store::stored::count;
use crate::store::{Conflict, Db, StoreError, Tx};

const SELECT: &str = "SELECT collection, place, from_number, to_number FROM runs";

#[derive(FromRow)]
struct RunRow {
    collection: String,
    place: i64,
    from_number: i64,
    to_number: i64,
}

impl RunRow {
    fn run(&self) -> Result<Run, StoreError> {
        Ok(Run { place: self.place, games: count("run", self.from_number)?..count("run", self.to_number)? })
    }
}

impl Db {
    /// Of a collection and those under it, in their order.
    pub async fn runs_under(&mut self, id: &CollectionId) -> Result<Vec<Run>, StoreError> {
        let find = format!(
            "{} {SELECT} WHERE collection IN (SELECT id FROM under) ORDER BY place",
            under("id = $1")
        );
        let rows: Vec<RunRow> = sql!(self.fetch_all(query_as(AssertSqlSafe(&*find)).bind(id.as_str())))?;
        rows.iter().map(RunRow::run).collect()
    }

    /// The games of all the player's other collections.
    pub async fn games_outside(
        &mut self,
        id: &CollectionId,
        player: &PlayerId,
    ) -> Result<Numbers, StoreError> {
        let find = format!(
            "{} {SELECT} WHERE player = $2 AND collection NOT IN (SELECT id FROM under)",
            under("id = $1")
        );
        let rows: Vec<RunRow> =
            sql!(self.fetch_all(query_as(AssertSqlSafe(&*find)).bind(id.as_str()).bind(player.as_str())))?;
        Ok(Run::union(&rows.iter().map(RunRow::run).collect::<Result<Vec<_>, _>>()?))
    }

    /// A game counts once for each collection that it is in.
    pub async fn count_collected(&mut self, player: &PlayerId) -> Result<usize, StoreError> {
        let sum =
            "SELECT CAST(COALESCE(SUM(to_number - from_number), 0) AS BIGINT) FROM runs WHERE player = $1";
        count("run", sql!(self.fetch_one(query_scalar(sum).bind(player.as_str())))?)
    }

    /// Of one collection or of all: those that may have any of these games.
    async fn runs_near(
        &mut self,
        player: &PlayerId,
        collection: Option<&CollectionId>,
        games: &Numbers,
    ) -> Result<Vec<RunRow>, StoreError> {
        let (column, value) =
            collection.map_or(("player", player.as_str()), |id| ("collection", id.as_str()));
        let find = format!("{SELECT} WHERE {column} = $1 AND to_number > $2 AND from_number <= $3");
        let [least, most] = [games.min(), games.max()].map(|number| number.map(i64::from));
        sql!(self.fetch_all(query_as(AssertSqlSafe(&*find)).bind(value).bind(least).bind(most)))
    }
}

impl Tx {
    /// At its end and in this order, but for those that it has. Conflicts if the player no longer has one of them.
    pub async fn add_to_collection(
        &mut self,
        player: &PlayerId,
        collection: &CollectionId,
        games: &[u32],
    ) -> Result<(), StoreError> {
        let mut new = Numbers::from_iter(games);
        for row in self.runs_near(player, Some(collection), &new).await? {
            new.remove_range(row.run()?.games);
        }
        if new.is_empty() {
            return Ok(());
        }
        if !self.note_all_known(player, &new).await? {
            return Err(StoreError::Conflict(Conflict::Changed));
        }
        let find = format!("{SELECT} WHERE player = $1 ORDER BY place DESC LIMIT 1");
        let last: Option<RunRow> =
            sql!(self.fetch_optional(query_as(AssertSqlSafe(&*find)).bind(player.as_str())))?;
        let first_place = last.as_ref().map(RunRow::run).transpose()?.map_or(0, |run| run.end());
        let own = last.filter(|last| last.collection == collection.as_str());
        let mut runs = Vec::from_iter(own.map(|last| last.run()).transpose()?);
        for (place, &game) in (first_place..).zip(games.iter().filter(|&&game| new.remove(game))) {
            match runs.last_mut() {
                Some(last) if last.games.end == game => last.games.end += 1,
                _ => runs.push(Run { place, games: game..game + 1 }),
            }
        }
        self.put_runs(player, &Vec::from_iter(runs.into_iter().map(|run| (collection.as_str(), run)))).await
    }

    /// From one collection, or from all.
    pub async fn take_from_collections(
        &mut self,
        player: &PlayerId,
        collection: Option<&CollectionId>,
        games: &Numbers,
    ) -> Result<(), StoreError> {
        let (rows, mut places, mut rest) =
            (self.runs_near(player, collection, games).await?, Vec::new(), Vec::new());
        for row in &rows {
            let run = row.run()?;
            if games.range_cardinality(run.games.clone()) > 0 {
                places.push(run.place);
                rest.extend(run.without(games).into_iter().map(|run| (row.collection.as_str(), run)));
            }
        }
        if !places.is_empty() {
            let delete = format!("DELETE FROM runs WHERE player = $1 AND place IN ({})", listed(places));
            sql!(self.execute(query(AssertSqlSafe(&*delete)).persistent(false).bind(player.as_str())))?;
        }
        self.put_runs(player, &rest).await
    }

    async fn put_runs(&mut self, player: &PlayerId, runs: &[(&str, Run)]) -> Result<(), StoreError> {
        for runs in runs.chunks(1_000) {
            let put = format!(
                "INSERT INTO runs (player, collection, place, from_number, to_number) VALUES {}
                 ON CONFLICT (player, place) DO UPDATE SET to_number = excluded.to_number",
                self.rows_of_values(runs.len(), 5)
            );
            sql!(self.execute(runs.iter().fold(
                query(AssertSqlSafe(&*put)).persistent(runs.len() == 1),
                |put, (collection, Run { place, games })| {
                    let put = put.bind(player.as_str()).bind(*collection).bind(place);
                    put.bind(i64::from(games.start)).bind(i64::from(games.end))
                }
            )))?;
        }
        Ok(())
    }
}
