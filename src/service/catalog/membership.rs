//! Putting games into collections, taking them out, and deleting a collection with or without them.

use super::Catalog;
use super::collections::{find_or_make, own_lineage};
use super::finding::Scope;
use crate::game::{CollectionId, GameId, Mode, Refusal, Time};
use crate::index::{Criteria, Detail, Numbers, Run};
use crate::rules::message;
use crate::service::{Caller, Error, Proven, Result};
use crate::store::{Tx, Usage};
use crate::text::Title;

/// A game counts once for each collection that it is in.
pub const MOST_COLLECTED: usize = 1_000_000;

/// So many go in a transaction, so that live games can write in between.
const DELETED_AT_ONCE: usize = 200;

/// Adds games to the collection at the end of `folders`, which are made as needed. The caller's row has to be locked.
pub(in crate::service) async fn collect(
    tx: &mut Tx,
    caller: &Caller,
    (top, folders): (&CollectionId, &[String]),
    games: &[u32],
    now: Time,
) -> Result<()> {
    let mut id = own_lineage(tx, &caller.player, top).await?.swap_remove(0).id;
    for name in folders {
        id = find_or_make(tx, caller, Some(id), Title::start_of(name), now).await?;
    }
    tx.add_to_collection(&caller.player, &id, games).await?;
    if tx.count_collected(&caller.player).await? > caller.allowance(MOST_COLLECTED) {
        return Err(Error::from(Refusal::Forbidden(message!(
            "Your collections can hold {MOST_COLLECTED} games in all.",
            "你的棋谱集总共最多收录 {MOST_COLLECTED} 局。"
        ))));
    }
    Ok(())
}

impl Catalog {
    pub async fn add_to_collection(&self, caller: &Proven, id: &CollectionId, game: GameId) -> Result<()> {
        let (owner, now) = (caller.clone(), (self.clock)());
        self.with_own(caller, id, async move |mut tx, collection| {
            let number = tx.number_of(&game, &owner.player).await?.ok_or_else(Error::no_such_game)?;
            collect(&mut tx, &owner, (&collection.id, &[]), &[number], now).await
        })
        .await
    }

    /// It stays in those under that one.
    pub async fn take_from_collection(&self, caller: &Proven, id: &CollectionId, game: GameId) -> Result<()> {
        self.with_own(caller, id, async move |mut tx, collection| {
            let number = tx.number_of(&game, &collection.player).await?.ok_or_else(Error::no_such_game)?;
            Ok(tx
                .take_from_collections(&collection.player, Some(&collection.id), &Numbers::from([number]))
                .await?)
        })
        .await
    }

    /// With those under it. It goes last, so a deletion that is cut short can be asked for again.
    pub async fn delete_collection(
        &self,
        caller: &Proven,
        id: &CollectionId,
        with_games: bool,
    ) -> Result<()> {
        if with_games {
            self.delete_records_of(caller, id).await?;
            self.delete_other_games_of(caller, id).await?;
        }
        self.with_own(caller, id, async |mut tx, collection| {
            Ok(tx.delete_collection(&collection.id).await?)
        })
        .await?;
        self.index_if_possible(&caller.player).await;
        Ok(())
    }

    async fn own_runs(&self, caller: &Proven, id: &CollectionId) -> Result<Vec<Run>> {
        own_lineage(&mut self.store.read().await?, &caller.player, id).await?;
        let id = id.clone();
        self.lists.read(caller.player.as_str(), async move |mut db| db.runs_under(&id).await).await
    }

    /// But for those that are in another collection too.
    async fn delete_records_of(&self, caller: &Proven, id: &CollectionId) -> Result<()> {
        let scope = Scope::own(&caller.player, Some(self.own_runs(caller, id).await?));
        let criteria = Criteria { mode: Some(Mode::Record), ..Criteria::default() };
        let records = Vec::from_iter(self.find(&scope, &criteria, Detail::Nothing).await?.hits.games);
        for some in records.chunks(DELETED_AT_ONCE).map(Numbers::from_iter) {
            let (storage, player, id) = (self.limits.storage_of(caller), caller.player.clone(), id.clone());
            self.store
                .transact(async move |mut tx| {
                    tx.lock_player(&player).await?;
                    let doomed = some - tx.games_outside(&id, &player).await?;
                    let Usage { items, bytes } =
                        tx.delete_offline_games(&player, Some(&doomed), i64::MAX).await?;
                    storage.add(&mut tx, -items, -bytes).await
                })
                .await?;
        }
        Ok(())
    }

    /// One by one, as others may be playing or watching them. An online game that is under way stays.
    async fn delete_other_games_of(&self, caller: &Proven, id: &CollectionId) -> Result<()> {
        let (games, holder) = (Run::union(&self.own_runs(caller, id).await?), caller.player.as_str());
        let (player, id) = (caller.player.clone(), id.clone());
        let kept = self.lists.read(holder, async move |mut db| db.games_outside(&id, &player).await).await?;
        for numbers in Vec::from_iter(games - kept).chunks(DELETED_AT_ONCE) {
            let ids = self.store.read().await?.numbered_ids(&caller.player, numbers).await?;
            for (game, _) in ids {
                match self.games.delete(caller, &game, None).await {
                    Ok(()) | Err(Error::Refused(..) | Error::NotFound(_)) => {}
                    Err(error) => return Err(error),
                }
            }
        }
        Ok(())
    }
}
