//! Collections, which nest. Every change to them takes their player's row first.

use sqlx::{AssertSqlSafe, FromRow, query, query_as, query_scalar};

use crate::game::{CollectionId, GameId, PlayerId, ShareKey, Time};
use crate::store::db::sql;
use crate::store::stored::parse;
use crate::store::{Db, StoreError, Tx};

const COLUMNS: &str = "c.id, c.player, c.parent, c.name, c.note, c.is_public, c.share_key, c.created_at";

/// The table `under`: the collections that meet a condition, and all that lie under them.
pub(super) fn under(condition: &str) -> String {
    format!(
        "WITH RECURSIVE under (id, depth) AS (
             SELECT id, 1 FROM collections WHERE {condition}
             UNION SELECT c.id, depth + 1 FROM under u JOIN collections c ON c.parent = u.id)"
    )
}

#[derive(Clone, Debug)]
pub struct Collection {
    pub id: CollectionId,
    pub player: PlayerId,
    pub parent: Option<CollectionId>,
    pub name: String,
    pub note: Option<String>,
    /// Whether it has been made so itself. One under it is public too.
    pub is_public: bool,
    pub share_key: Option<ShareKey>,
    pub created_at: Time,
}

#[derive(FromRow)]
struct CollectionRow {
    id: String,
    player: String,
    parent: Option<String>,
    name: String,
    note: Option<String>,
    is_public: i64,
    share_key: Option<String>,
    created_at: i64,
}

impl CollectionRow {
    fn read(self) -> Result<Collection, StoreError> {
        Ok(Collection {
            id: parse("id", &self.id)?,
            player: parse("player", &self.player)?,
            parent: self.parent.map(|id| parse("parent", &id)).transpose()?,
            name: self.name,
            note: self.note,
            is_public: self.is_public != 0,
            share_key: self.share_key.map(|key| parse("share_key", &key)).transpose()?,
            created_at: Time(self.created_at),
        })
    }
}

impl Db {
    async fn collections(&mut self, find: &str, value: &str) -> Result<Vec<Collection>, StoreError> {
        let rows = sql!(self.fetch_all(query_as(AssertSqlSafe(find)).bind(value)))?;
        rows.into_iter().map(CollectionRow::read).collect()
    }

    /// A collection, its parent, and so on. Empty if there is none with this id.
    pub async fn lineage(&mut self, id: &CollectionId) -> Result<Vec<Collection>, StoreError> {
        let find = format!(
            "WITH RECURSIVE above (id, parent, height) AS (
                 SELECT id, parent, 0 FROM collections WHERE id = $1
                 UNION ALL SELECT c.id, c.parent, height + 1 FROM above a JOIN collections c ON c.id = a.parent)
             SELECT {COLUMNS} FROM above a JOIN collections c ON c.id = a.id ORDER BY height"
        );
        self.collections(&find, id.as_str()).await
    }

    /// The player's own, oldest first, and then the public ones of others.
    pub async fn collections_for(&mut self, player: &PlayerId) -> Result<Vec<Collection>, StoreError> {
        let find = format!(
            "{} SELECT {COLUMNS} FROM collections c
             WHERE c.id IN (SELECT id FROM collections WHERE player = $1 UNION SELECT id FROM under)
             ORDER BY c.player <> $1, c.player, c.place",
            under("is_public = 1")
        );
        self.collections(&find, player.as_str()).await
    }

    /// The one that has this key, with those under it, oldest first.
    pub async fn collections_behind(&mut self, key: &ShareKey) -> Result<Vec<Collection>, StoreError> {
        let find = format!(
            "{} SELECT {COLUMNS} FROM collections c WHERE c.id IN (SELECT id FROM under) ORDER BY c.place",
            under("share_key = $1")
        );
        self.collections(&find, key.as_str()).await
    }

    pub async fn collection_with_key(&mut self, key: &ShareKey) -> Result<Option<CollectionId>, StoreError> {
        let find = format!("SELECT {COLUMNS} FROM collections c WHERE share_key = $1");
        Ok(self.collections(&find, key.as_str()).await?.pop().map(|found| found.id))
    }

    /// The oldest with this name and parent.
    pub async fn collection_named(
        &mut self,
        player: &PlayerId,
        parent: Option<&CollectionId>,
        name: &str,
    ) -> Result<Option<CollectionId>, StoreError> {
        let (place, value) = match parent {
            Some(parent) => ("parent = $1", parent.as_str()),
            None => ("player = $1 AND parent IS NULL", player.as_str()),
        };
        let find =
            format!("SELECT id FROM collections WHERE {place} AND name = $2 ORDER BY place + 0 LIMIT 1");
        let id: Option<String> =
            sql!(self.fetch_optional(query_scalar(AssertSqlSafe(&*find)).bind(value).bind(name)))?;
        id.map(|id| parse("id", &id)).transpose()
    }

    pub async fn count_collections(&mut self, player: &PlayerId) -> Result<usize, StoreError> {
        let count = "SELECT COUNT(*) FROM collections WHERE player = $1";
        sql!(self.fetch_one(query_scalar(count).bind(player.as_str()))).map(|count: i64| count as usize)
    }

    /// How many levels it has, with its own.
    pub async fn levels_of(&mut self, id: &CollectionId) -> Result<usize, StoreError> {
        let find = format!("{} SELECT COUNT(DISTINCT depth) FROM under", under("id = $1"));
        sql!(self.fetch_one(query_scalar(AssertSqlSafe(&*find)).bind(id.as_str())))
            .map(|levels: i64| levels as usize)
    }

    /// A player who has the game in a collection that this key opens, or without a key in a public one.
    pub async fn collector_of(
        &mut self,
        game: &GameId,
        key: Option<&ShareKey>,
    ) -> Result<Option<PlayerId>, StoreError> {
        let find = "WITH RECURSIVE above (id) AS (
                        SELECT r.collection FROM seats s JOIN runs r ON r.player = s.player
                        WHERE s.game = $1 AND r.from_number <= s.number AND s.number < r.to_number
                        UNION SELECT c.parent FROM above a JOIN collections c ON c.id = a.id)
                    SELECT c.player FROM above a JOIN collections c ON c.id = a.id
                    WHERE c.share_key = $2 OR $2 IS NULL AND c.is_public = 1 LIMIT 1";
        let player: Option<String> = sql!(
            self.fetch_optional(query_scalar(find).bind(game.as_str()).bind(key.map(ShareKey::as_str)))
        )?;
        player.map(|id| parse("player", &id)).transpose()
    }
}

impl Tx {
    /// Writes a new one, or all that can change of an old one.
    pub async fn put_collection(&mut self, collection: &Collection) -> Result<(), StoreError> {
        let put = "INSERT INTO collections (id, player, parent, name, note, is_public, share_key, created_at, place)
                   VALUES ($1, $2, $3, $4, $5, $6, $7, $8, (SELECT COALESCE(MAX(place), 0) + 1 FROM collections WHERE player = $2))
                   ON CONFLICT (id) DO UPDATE SET parent = $3, name = $4, note = $5, is_public = $6, share_key = $7";
        let Collection { id, player, parent, name, note, is_public, share_key, created_at } = collection;
        sql!(
            self.execute(
                query(put)
                    .bind(id.as_str())
                    .bind(player.as_str())
                    .bind(parent.as_ref().map(CollectionId::as_str))
                    .bind(name)
                    .bind(note)
                    .bind(i64::from(*is_public))
                    .bind(share_key.as_ref().map(ShareKey::as_str))
                    .bind(created_at.0)
            )
        )
        .map(drop)
    }

    /// With those under it. Their games stay.
    pub async fn delete_collection(&mut self, id: &CollectionId) -> Result<(), StoreError> {
        let delete =
            format!("{} DELETE FROM collections WHERE id IN (SELECT id FROM under)", under("id = $1"));
        sql!(self.execute(query(AssertSqlSafe(&*delete)).bind(id.as_str()))).map(drop)
    }
}
