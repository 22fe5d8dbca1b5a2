//! The search index of each player's games, and which games it is not to be believed on.
//!
//! Whoever writes to it has to know its present version, and raises it. So of two that build at once, one gives up.

use std::collections::BTreeMap;

use sqlx::{AssertSqlSafe, query, query_as, query_scalar};

use crate::game::{GameId, PlayerId};
use crate::index::{Numbers, Segment};
use crate::store::db::{listed, sql};
use crate::store::stored::count;
use crate::store::{Conflict, Db, StoreError, Tx};

/// Fewer games are replayed by each search in less time than it takes to index them.
const FEWEST_WORTH_INDEXING: u64 = 64;

const BUCKETS_DELETED_AT_ONCE: i64 = 64;

const REPLACED: StoreError = StoreError::Conflict(Conflict::Changed);

/// Of the rows `u`: whether the game is still being played, and so cannot be indexed yet.
const IS_UNFINISHED: &str =
    "EXISTS (SELECT 1 FROM seats s WHERE s.player = u.player AND s.number = u.number AND s.hidden = 0
                                     AND s.status || '' IN ('waiting', 'playing', 'paused'))";

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct IndexVersion(i64);

impl IndexVersion {
    /// Of a segment that was begun at this version.
    fn slot(self, bucket: u16) -> i64 {
        self.0 << 16 | i64::from(bucket)
    }
}

#[derive(Default)]
pub struct IndexState {
    pub version: IndexVersion,
    /// The number of the player's next game.
    pub next_number: u32,
    /// Each without its buckets, and by the version at which it was begun.
    pub segments: Vec<(IndexVersion, Segment)>,
    /// The games that no segment answers for. Some may have gone.
    pub pending: Numbers,
    /// Those of them that are known to be unfinished.
    pub unfinished: Numbers,
    /// The others that have changed, by how often.
    pub changed: BTreeMap<i64, Numbers>,
}

impl IndexState {
    pub fn is_behind(&self) -> bool {
        self.pending.len() - self.unfinished.len() >= FEWEST_WORTH_INDEXING
    }
}

/// What has been done for the games below a number.
pub struct IndexUpdate {
    pub indexed_to: u32,
    /// The games that each segment answers for from now on. Without any, it is to be deleted.
    pub segments: Vec<(IndexVersion, Numbers)>,
    /// As in [`IndexState`]: those that have been looked at. One that has changed again stays pending.
    pub seen: BTreeMap<i64, Numbers>,
    /// Those that cannot be indexed yet.
    pub left_out: Numbers,
}

impl Db {
    /// Conflicts if it changes meanwhile.
    pub async fn index_state(&mut self, player: &PlayerId) -> Result<IndexState, StoreError> {
        let (find, id) =
            ("SELECT index_version, numbered, indexed_to FROM players WHERE id = $1", player.as_str());
        let (version, numbered, indexed_to): (i64, i64, i64) =
            sql!(self.fetch_optional(query_as(find).bind(id)))?.unwrap_or_default();
        let next_number = count("numbered", numbered)?;
        let mut state = IndexState { version: IndexVersion(version), next_number, ..IndexState::default() };
        state.pending.insert_range(count("indexed_to", indexed_to)?..next_number);

        let find = format!(
            "SELECT number, changes, {IS_UNFINISHED} FROM unindexed u WHERE player = $1 AND number < $2"
        );
        let rows: Vec<(i64, i64, bool)> =
            sql!(self.fetch_all(query_as(AssertSqlSafe(&*find)).bind(id).bind(numbered)))?;
        for (number, changes, is_unfinished) in rows {
            let number = count("number", number)?;
            state.pending.insert(number);
            if is_unfinished { &mut state.unfinished } else { state.changed.entry(changes).or_default() }
                .insert(number);
        }

        let find = "SELECT id, size, games FROM segments WHERE player = $1 AND games IS NOT NULL";
        let rows: Vec<(i64, i64, Vec<u8>)> = sql!(self.fetch_all(query_as(find).bind(id)))?;
        for (id, size, games) in rows {
            let games = Numbers::deserialize_from(&games[..]).map_err(|_| StoreError::damaged("index"))?;
            let segment =
                Segment { games: games - &state.pending, size: count("index", size)?, ..Segment::default() };
            state.segments.push((IndexVersion(id), segment));
        }
        self.require_index_version(player, state.version).await.map(|()| state)
    }

    /// Conflicts if it has another.
    pub async fn require_index_version(
        &mut self,
        player: &PlayerId,
        read: IndexVersion,
    ) -> Result<(), StoreError> {
        let find = "SELECT index_version FROM players WHERE id = $1";
        let version: Option<i64> = sql!(self.fetch_optional(query_scalar(find).bind(player.as_str())))?;
        if version.unwrap_or(0) == read.0 { Ok(()) } else { Err(REPLACED) }
    }

    /// As [`IndexState::is_behind`], without reading the index.
    pub async fn is_index_behind(&mut self, player: &PlayerId) -> Result<bool, StoreError> {
        let find = format!(
            "SELECT numbered - indexed_to + (SELECT COUNT(*) FROM unindexed u
                                             WHERE u.player = p.id AND u.number < p.indexed_to AND NOT {IS_UNFINISHED})
             FROM players p WHERE id = $1"
        );
        let behind: Option<i64> =
            sql!(self.fetch_optional(query_scalar(AssertSqlSafe(&*find)).bind(player.as_str())))?;
        Ok(behind >= Some(FEWEST_WORTH_INDEXING.cast_signed()))
    }

    /// Fills in the `wanted` buckets. Those of a segment that has been replaced meanwhile may be missing.
    pub async fn fetch_buckets<W: IntoIterator<Item = u16>>(
        &mut self,
        player: &PlayerId,
        segments: &mut [(IndexVersion, Segment)],
        wanted: impl Fn(&Segment) -> W,
    ) -> Result<(), StoreError> {
        let slots = segments
            .iter()
            .flat_map(|(id, segment)| wanted(segment).into_iter().map(|bucket| id.slot(bucket)));
        let find =
            format!("SELECT slot, data FROM buckets WHERE player = $1 AND slot IN ({})", listed(slots));
        let rows: Vec<(i64, Vec<u8>)> =
            sql!(self.fetch_all(query_as(AssertSqlSafe(&*find)).persistent(false).bind(player.as_str())))?;
        for (slot, data) in rows {
            if let Some((_, segment)) = segments.iter_mut().find(|(id, _)| id.slot(slot as u16) == slot) {
                segment.buckets.insert(slot as u16, data);
            }
        }
        Ok(())
    }
}

impl Tx {
    /// A game that was over has changed, for all who have it.
    pub async fn distrust_index_on_game(&mut self, game: &GameId) -> Result<(), StoreError> {
        let insert = "INSERT INTO unindexed (player, number, changes) SELECT player, number, 1 FROM seats WHERE game = $1 AND hidden = 0
                      ON CONFLICT (player, number) DO UPDATE SET changes = unindexed.changes + 1";
        sql!(self.execute(query(insert).bind(game.as_str()))).map(drop)
    }

    pub(super) async fn distrust_index_on(
        &mut self,
        player: &PlayerId,
        games: &Numbers,
    ) -> Result<(), StoreError> {
        if games.is_empty() {
            return Ok(());
        }
        let insert = format!(
            "INSERT INTO unindexed (player, number, changes) SELECT $1, column1, 1 FROM (VALUES {}) AS listed WHERE TRUE
             ON CONFLICT (player, number) DO UPDATE SET changes = unindexed.changes + 1",
            Vec::from_iter(games.iter().map(|number| format!("({number})"))).join(", ")
        );
        sql!(self.execute(query(AssertSqlSafe(&*insert)).persistent(false).bind(player.as_str()))).map(drop)
    }

    /// Conflicts unless it is at the version that was `read`. It locks the player's row.
    pub async fn raise_index_version(
        &mut self,
        player: &PlayerId,
        read: IndexVersion,
    ) -> Result<IndexVersion, StoreError> {
        let update = "UPDATE players SET index_version = $2 + 1 WHERE id = $1 AND index_version = $2";
        let updated = sql!(self.execute(query(update).bind(player.as_str()).bind(read.0)))?;
        if updated == 1 { Ok(IndexVersion(read.0 + 1)) } else { Err(REPLACED) }
    }

    /// Gives the new version, which is the segment's id. No search sees it until an [update](Tx::update_index) names it.
    pub async fn begin_segment(
        &mut self,
        player: &PlayerId,
        size: u16,
        read: IndexVersion,
    ) -> Result<IndexVersion, StoreError> {
        let id = self.raise_index_version(player, read).await?;
        let insert = "INSERT INTO segments (player, id, size) VALUES ($1, $2, $3)";
        sql!(self.execute(query(insert).bind(player.as_str()).bind(id.0).bind(i64::from(size)))).map(|_| id)
    }

    /// Conflicts unless the segment's id is still the index's version.
    pub async fn insert_buckets(
        &mut self,
        player: &PlayerId,
        segment: IndexVersion,
        buckets: &[(u16, Vec<u8>)],
    ) -> Result<(), StoreError> {
        self.hold_player(player).await?;
        self.require_index_version(player, segment).await?;
        let insert = format!(
            "INSERT INTO buckets (player, slot, data) VALUES {}",
            self.rows_of_values(buckets.len(), 3)
        );
        sql!(
            self.execute(
                buckets.iter().fold(
                    query(AssertSqlSafe(&*insert)).persistent(false),
                    |insert, (bucket, data)| insert
                        .bind(player.as_str())
                        .bind(segment.slot(*bucket))
                        .bind(data)
                )
            )
        )
        .map(drop)
    }

    pub async fn update_index(
        &mut self,
        player: &PlayerId,
        update: IndexUpdate,
        read: IndexVersion,
    ) -> Result<IndexVersion, StoreError> {
        let (version, id) = (self.raise_index_version(player, read).await?, player.as_str());
        let advance = "UPDATE players SET indexed_to = $2 WHERE id = $1 AND indexed_to < $2";
        sql!(self.execute(query(advance).bind(id).bind(i64::from(update.indexed_to))))?;
        for (segment, mut games) in update.segments {
            let mut bytes = Vec::new();
            games.optimize();
            games.serialize_into(&mut bytes).expect("it writes to memory");
            let (set, bytes) = (
                "UPDATE segments SET games = $3 WHERE player = $1 AND id = $2",
                (!games.is_empty()).then_some(bytes),
            );
            sql!(self.execute(query(set).bind(id).bind(segment.0).bind(&bytes)))?;
        }
        for (changes, games) in &update.seen {
            let delete = format!(
                "DELETE FROM unindexed WHERE player = $1 AND changes = $2 AND number IN ({})",
                listed(games)
            );
            sql!(self.execute(query(AssertSqlSafe(&*delete)).persistent(false).bind(id).bind(changes)))?;
        }
        self.distrust_index_on(player, &update.left_out).await.map(|()| version)
    }

    /// Gives up an index that is damaged. Searches replay the games until it has been built anew.
    pub async fn forget_index(&mut self, player: &PlayerId) -> Result<(), StoreError> {
        let restart = "UPDATE players SET indexed_to = 0, index_version = index_version + 1 WHERE id = $1";
        sql!(self.execute(query(restart).bind(player.as_str())))?;
        sql!(self.execute(query("UPDATE segments SET games = NULL WHERE player = $1").bind(player.as_str())))
            .map(drop)
    }

    /// Gives it up and deletes a part of it, for a player who is going. Says whether any may be left.
    pub async fn delete_some_of_index(&mut self, player: &PlayerId) -> Result<bool, StoreError> {
        self.forget_index(player).await?;
        let mut deleted = 0;
        for (table, key, most) in
            [("buckets", "slot", BUCKETS_DELETED_AT_ONCE), ("unindexed", "number", 5_000)]
        {
            let delete = format!(
                "DELETE FROM {table} WHERE player = $1 AND {key} IN (SELECT {key} FROM {table} WHERE player = $1 LIMIT $2)"
            );
            deleted += sql!(self.execute(query(AssertSqlSafe(&*delete)).bind(player.as_str()).bind(most)))?;
        }
        Ok(deleted > 0)
    }

    /// Deletes a part of the segments that have been replaced or were never finished, and says whether any is left.
    /// Conflicts unless the index is at the version that was `read`.
    pub async fn delete_unused_segments(
        &mut self,
        player: &PlayerId,
        read: IndexVersion,
    ) -> Result<bool, StoreError> {
        self.hold_player(player).await?;
        self.require_index_version(player, read).await?;
        let (find, id) =
            ("SELECT id FROM segments WHERE player = $1 AND games IS NULL LIMIT 1", player.as_str());
        let Some(segment) = sql!(self.fetch_optional(query_scalar(find).bind(id)))?.map(IndexVersion) else {
            return Ok(false);
        };
        let delete = "DELETE FROM buckets WHERE player = $1 AND slot IN (
                          SELECT slot FROM buckets WHERE player = $1 AND slot BETWEEN $2 AND $3 LIMIT $4)";
        let (first, last) = (segment.slot(0), segment.slot(u16::MAX));
        let deleted =
            sql!(self.execute(query(delete).bind(id).bind(first).bind(last).bind(BUCKETS_DELETED_AT_ONCE)))?;
        if deleted.cast_signed() < BUCKETS_DELETED_AT_ONCE {
            sql!(self.execute(
                query("DELETE FROM segments WHERE player = $1 AND id = $2").bind(id).bind(segment.0)
            ))?;
        }
        Ok(true)
    }
}
