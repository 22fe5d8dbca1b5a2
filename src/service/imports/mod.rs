//! Importing files. Their records are read and stored a batch at a time, so live games go on in between, and a
//! crash leaves only whole games.

mod batch;
mod duplicates;
mod report;
mod sources;

use std::ops::ControlFlow;
use std::pin::pin;
use std::sync::{Arc, Mutex, Weak};

use futures_util::{StreamExt, TryStreamExt, stream};
pub use report::{Counts, Imported, Report};
pub use sources::{Content, Source, Sources};
use tokio::sync::mpsc;
use tokio_util::sync::CancellationToken;

use self::batch::Batch;
use self::duplicates::Known;
use self::sources::Survey;
use super::catalog::{own_lineage, require_levels};
use super::pool::Lane;
use super::quota::{Permit, Quota};
use super::searches::Searches;
use super::turns::{Turn, Turns};
use super::{Call, Caller, Catalog, Error, Limits, Proven, Result, lock};
use crate::game::{CollectionId, GameId, PlayerId, Time};
use crate::rules::message;
use crate::store::{Store, Tx, UsedKey};

/// A file can take several times its size in memory, so those that are larger take turns.
const LARGE_FILE: usize = 8 << 20;

/// One batch is read while the one before is stored.
const BATCHES_AT_ONCE: usize = 2;

#[derive(Clone, Debug, Default)]
pub struct ImportOptions {
    /// Folders become collections under it.
    pub collection: Option<CollectionId>,
    pub skips_duplicates: bool,
    /// Read and report, but store nothing.
    pub dry_run: bool,
    /// The call's key only lets an interrupted import go on. Once that is complete, a repeat is a new import.
    pub forgets_key: bool,
}

/// Of an import that is under way.
#[derive(Clone, Debug)]
pub struct Progress {
    pub collection: Option<CollectionId>,
    pub started_at: Time,
    pub counts: Counts,
}

pub struct Imports {
    store: Store,
    limits: Limits,
    searches: Arc<Searches>,
    catalog: Arc<Catalog>,
    pub(super) admitted: Quota,
    large_files: Turns,
    /// Each player looks for duplicates in one batch at a time, or their imports would keep overtaking each other.
    comparing: Turns,
    running: Mutex<Vec<(PlayerId, Weak<Mutex<Progress>>)>>,
    stopping: CancellationToken,
}

/// What the batches of one import share.
struct Import {
    caller: Caller,
    options: ImportOptions,
    /// The games' ids follow from it, so that a repeat finds what an interrupted attempt has stored.
    seed: String,
    /// Not in a dry run, nor in the repeat of an import that was complete.
    stores: bool,
    now: Time,
}

impl Imports {
    pub(super) fn new(
        store: Store,
        limits: Limits,
        searches: Arc<Searches>,
        catalog: Arc<Catalog>,
        stopping: CancellationToken,
    ) -> Imports {
        Imports {
            store,
            limits,
            searches,
            catalog,
            admitted: Quota::new(limits.imports),
            large_files: Turns::new(1, 1, 2 * limits.imports),
            comparing: Turns::new(1, limits.imports, usize::MAX),
            running: Mutex::default(),
            stopping,
        }
    }

    /// The right to hold a file in memory, which is asked for before the file is received.
    pub fn admit(&self, caller: &Caller) -> Result<Permit> {
        let most = caller.allowance(self.limits.imports_per_player);
        let too_many = || {
            message!("At most {most} of your imports can run at once.", "最多只能同时进行 {most} 个导入。")
        };
        self.admitted.take(caller.player.as_str(), most, too_many)
    }

    /// Waits until there is memory for a file of this size. One of unknown size may be large.
    pub async fn room_for_file(&self, caller: &Caller, size: Option<usize>) -> Result<Option<Turn>> {
        if size.is_some_and(|size| size <= LARGE_FILE) {
            Ok(None)
        } else {
            self.large_files.take(caller.player.as_str()).await.map(Some)
        }
    }

    /// The caller's, on this server.
    pub fn under_way(&self, caller: &Proven) -> Vec<Progress> {
        let running = lock(&self.running);
        let own = running.iter().filter(|(player, _)| *player == caller.player);
        own.filter_map(|(_, progress)| Some(lock(&*progress.upgrade()?).clone())).collect()
    }

    /// `room` is what [`room_for_file`](Imports::room_for_file) gave. `progress` hears of each batch that is done.
    /// If a fault or the server's stop cuts it short after it has stored something, the error has the report so far.
    pub async fn import(
        &self,
        call: &Call,
        (sources, room): (Sources, Option<Turn>),
        options: ImportOptions,
        mut progress: impl FnMut(&mut Report),
    ) -> Result<Report> {
        if options.skips_duplicates || options.collection.is_some() {
            // A duplicate gives away the id of a game that is there.
            Proven::try_from(call.caller.clone())?;
        }
        let levels = match &options.collection {
            Some(id) => Some(own_lineage(&mut self.store.read().await?, call.player(), id).await?.len()),
            None => None,
        };
        let (sources, Survey { mut report, depth }, _room) =
            self.unless_stopping(self.survey(&call.caller, sources, room)).await?;
        levels.map_or(Ok(()), |levels| require_levels(levels + depth, "collection"))?;
        let shown = self.show_progress(call, &options, report.counts);

        let mut known = Known::default();
        if options.skips_duplicates {
            self.catch_up(call.player(), &mut known).await?;
        }
        let seed = GameId::random(&mut rand::rng()).to_string();
        let (seed, stores) = match options.dry_run || report.counts.total == 0 {
            true => (seed, false),
            false => {
                let unknown = report.counts.total.saturating_sub(known.len());
                self.claim(call, seed, unknown, options.skips_duplicates.then_some(known.next_number)).await?
            }
        };
        let import =
            Arc::new(Import { caller: call.caller.clone(), options, seed, stores, now: call.received_at });

        let tell = |report: &mut Report| {
            lock(&shown).counts = report.counts;
            progress(report);
        };
        let result = async {
            self.store_all(&import, sources, known, &mut report, tell).await?;
            if stores {
                self.stopping.run_until_cancelled(self.catalog.index_if_possible(call.player())).await;
                // One that has stored nothing was refused, and so does not use its key up.
                let keeps_key = !import.options.forgets_key && report.counts.done() > report.counts.failed;
                self.settle_key(call, keeps_key).await?;
            }
            Ok(())
        };
        match result.await {
            Ok(()) => Ok(report),
            Err(cause) if report.counts.done() == 0 || import.options.dry_run => Err(cause),
            Err(cause) => Err(Error::Interrupted(Box::new(cause), Box::new(report))),
        }
    }

    async fn unless_stopping<T>(&self, work: impl Future<Output = Result<T>>) -> Result<T> {
        self.stopping.run_until_cancelled(work).await.ok_or(Error::Stopping)?
    }

    async fn survey(
        &self,
        caller: &Caller,
        mut sources: Sources,
        mut room: Option<Turn>,
    ) -> Result<(Sources, Survey, Option<Turn>)> {
        let (pool, holder) = (&self.searches.pool, caller.player.as_str());
        let lane = |size| if size <= LARGE_FILE { Lane::Brief } else { Lane::Study };
        let check =
            pool.run(lane(sources.size()), holder, move |_| sources.check_archives().map(|()| sources));
        let mut sources = check.await?.map_err(Error::Record)?;
        let size = sources.size().max(sources.unpacked_size());
        if room.is_none() {
            room = self.room_for_file(caller, Some(size)).await?;
        }
        let survey = pool.run(lane(size), holder, move |cancelled| Ok((sources.survey(cancelled)?, sources)));
        let (survey, sources) = survey.await?.map_err(Error::Record)?;
        Ok((sources, survey, room))
    }

    /// For as long as what it gives is kept.
    fn show_progress(&self, call: &Call, options: &ImportOptions, counts: Counts) -> Arc<Mutex<Progress>> {
        let (collection, started_at) = (options.collection.clone(), call.received_at);
        let (progress, mut running) =
            (Arc::new(Mutex::new(Progress { collection, started_at, counts })), lock(&self.running));
        running.retain(|(_, progress)| progress.strong_count() > 0);
        running.push((call.player().clone(), Arc::downgrade(&progress)));
        progress
    }

    /// The seed, or that of an earlier request with the same key; and whether anything is left to store.
    /// `unknown` records are new for certain, unless they duplicate the player's games from `unread_number` on.
    async fn claim(
        &self,
        call: &Call,
        seed: String,
        unknown: usize,
        unread_number: Option<u32>,
    ) -> Result<(String, bool)> {
        let (storage, player) = (self.limits.storage_of(&call.caller), call.player().clone());
        // Room is only tried here, so that a file that cannot fit is refused before any of it is stored.
        let trial = call.transact(&self.store, &seed, async move |mut tx| {
            storage.lock(&mut tx).await?;
            let next_number = tx.next_number(&player).await?;
            let arrived = unread_number.map_or(0, |number| next_number.saturating_sub(number));
            let fewest_new = unknown.saturating_sub(arrived as usize);
            storage.add(&mut tx, fewest_new as i64, 0).await?;
            storage.add(&mut tx, -(fewest_new as i64), 0).await
        });
        let claim = async { trial.await.map(|()| (seed.clone(), true)) };
        call.create_once(&self.store, claim, async |used: UsedKey| Ok((used.resource, !used.is_complete)))
            .await
    }

    async fn store_all(
        &self,
        import: &Arc<Import>,
        sources: Sources,
        mut known: Known,
        report: &mut Report,
        mut progress: impl FnMut(&mut Report),
    ) -> Result<()> {
        let (cut, mut waiting) = mpsc::channel(1);
        let cutting = tokio::task::spawn_blocking(move || {
            sources.each_batch(|batch| {
                cut.blocking_send(batch).map_or(ControlFlow::Break(()), ControlFlow::Continue)
            })
        });
        let read = async |records| {
            let shared = import.clone();
            self.searches
                .pool
                .run(Lane::Brief, import.caller.player.as_str(), move |_| Batch::read(&shared, records))
                .await?
        };
        let mut batches =
            pin!(stream::poll_fn(|context| waiting.poll_recv(context)).map(&read).buffered(BATCHES_AT_ONCE));
        while let Some(batch) = self.unless_stopping(batches.try_next()).await? {
            self.store_batch(import, batch, &mut known, report).await?;
            progress(report);
        }
        cutting.await.map(drop).map_err(|_| Error::bug("cutting a file into records panicked"))
    }

    async fn settle_key(&self, call: &Call, is_kept: bool) -> Result<()> {
        let Some((player, name)) = call.key.as_ref().map(|key| (call.player().clone(), key.name.clone()))
        else {
            return Ok(());
        };
        let settle = async move |mut tx: Tx| {
            if is_kept { tx.complete_key(&player, &name).await } else { tx.forget_key(&player, &name).await }
        };
        Ok(self.store.transact(settle).await?)
    }
}
