//! A player's games as a database: collections, searches and the explorer.

mod collections;
mod explorer;
mod finding;
mod indexing;
mod membership;
mod search;

use std::sync::Arc;

pub use collections::{CollectionEdit, DEEPEST_COLLECTION, MOST_COLLECTIONS, SeenCollection};
pub(super) use collections::{own_lineage, require_levels};
pub use explorer::Exploration;
pub use membership::MOST_COLLECTED;
pub(super) use membership::collect;
pub use search::{Hit, Listing, Search};

use super::lists::Lists;
use super::pool::Lane;
use super::searches::Searches;
use super::turns::Turns;
use super::{Games, Limits, Result, WallClock};
use crate::store::Store;

pub struct Catalog {
    store: Store,
    clock: WallClock,
    limits: Limits,
    lists: Lists,
    games: Arc<Games>,
    searches: Arc<Searches>,
    /// Building a segment can take a hundred megabytes, so two players do at a time.
    building: Turns,
}

impl Catalog {
    pub(super) fn new(games: Arc<Games>, searches: Arc<Searches>) -> Catalog {
        let Games { store, clock, limits, lists, .. } = &*games;
        let (store, clock, limits, lists) = (store.clone(), clock.clone(), *limits, lists.clone());
        Catalog { store, clock, limits, lists, games, searches, building: Turns::new(1, 1, usize::MAX) }
    }

    async fn in_pool<T: Send + 'static>(
        &self,
        holder: &str,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T> {
        self.searches.pool.run(Lane::Brief, holder, |_| work()).await
    }
}
