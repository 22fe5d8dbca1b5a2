//! Lists and searches, which can read all of a player's games. Players take turns at their connections.

use super::turns::Turns;
use super::{Error, GameFilter, Page, PageRequest, Result, SaveFilter, Seated};
use crate::game::{PlayerId, Save, Summary};
use crate::store::{Db, LIST_CONNECTIONS, Store, StoreError};

#[derive(Clone)]
pub struct Lists {
    store: Store,
    turns: Turns,
}

impl Lists {
    pub fn new(store: Store, longest_queue: usize) -> Lists {
        Lists { store, turns: Turns::new(1, LIST_CONNECTIONS as usize - 1, longest_queue) }
    }

    pub async fn games(
        &self,
        player: &PlayerId,
        filter: &GameFilter,
        page: &PageRequest,
    ) -> Result<Page<Seated<Summary>>> {
        let (owner, filter, page) = (player.clone(), filter.clone(), page.clone());
        self.read(player.as_str(), async move |mut db| db.games(&owner, &filter, &page).await).await
    }

    pub async fn saves(
        &self,
        player: &PlayerId,
        filter: &SaveFilter,
        page: &PageRequest,
    ) -> Result<Page<Save>> {
        let (owner, filter, page) = (player.clone(), filter.clone(), page.clone());
        self.read(player.as_str(), async move |mut db| db.saves(&owner, &filter, &page).await).await
    }

    pub async fn read<T, F>(&self, holder: &str, query: impl FnOnce(Db) -> F + Send + 'static) -> Result<T>
    where
        F: Future<Output = std::result::Result<T, StoreError>> + Send,
        T: Send + 'static,
    {
        let (turn, store) = (self.turns.take(holder).await?, self.store.clone());
        // The database goes on with a query whose caller has hung up, so the turn has to last as long.
        let read = tokio::spawn(async move {
            let _turn = turn;
            query(store.read_list().await?).await
        });
        Ok(read.await.map_err(|_| Error::bug("a list panicked"))??)
    }
}
