//! Games as records: their move trees, saves, exports and pictures.

mod annotated;
mod creation;
mod exports;
mod notes;
mod pictures;
mod saves;
mod trees;
mod writer;

use std::sync::Arc;

pub use annotated::Annotated;
pub(super) use creation::archived;
pub(super) use exports::Entry;
pub use saves::{NewSave, SaveEdit};
pub use trees::{EditedTree, MoveTree};
pub use writer::Output;
pub(super) use writer::Writer;

use super::lists::Lists;
use super::pool::Lane;
use super::searches::Searches;
use super::turns::Turns;
use super::{Catalog, Limits, Result, WallClock};
use crate::store::Store;

const MOST_LOADED: usize = 8;

pub struct Records {
    store: Store,
    clock: WallClock,
    limits: Limits,
    lists: Lists,
    /// For its threads: reading, writing and drawing are too slow for an HTTP worker.
    searches: Arc<Searches>,
    catalog: Arc<Catalog>,
    /// With its variations a record can take tens of megabytes, so each player has one in memory at a time.
    loaded: Turns,
}

impl Records {
    pub(super) fn new(
        store: Store,
        clock: WallClock,
        limits: Limits,
        lists: Lists,
        searches: Arc<Searches>,
        catalog: Arc<Catalog>,
    ) -> Records {
        Records {
            store,
            clock,
            limits,
            lists,
            searches,
            catalog,
            loaded: Turns::new(1, MOST_LOADED - 1, limits.queued_jobs),
        }
    }

    /// Loads a record when it is the holder's turn, and works on it in the pool.
    pub async fn with_loaded<R: Send + 'static, T: Send + 'static>(
        &self,
        holder: &str,
        load: impl Future<Output = Result<R>>,
        work: impl FnOnce(R) -> T + Send + 'static,
    ) -> Result<T> {
        self.with_loaded_in(Lane::Brief, holder, load, work).await
    }

    pub(super) async fn with_loaded_in<R: Send + 'static, T: Send + 'static>(
        &self,
        lane: Lane,
        holder: &str,
        load: impl Future<Output = Result<R>>,
        work: impl FnOnce(R) -> T + Send + 'static,
    ) -> Result<T> {
        let (turn, record) = (self.loaded.take(holder).await?, load.await?);
        self.searches
            .pool
            .run(lane, holder, move |_| {
                let _turn = turn;
                work(record)
            })
            .await
    }
}
