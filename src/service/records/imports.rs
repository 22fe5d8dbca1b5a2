//! Importing a file. Its records are read and stored a batch at a time, so live games go on in between, and a
//! crash leaves only whole games.

use std::ops::Range;
use std::sync::Arc;

use futures_util::{StreamExt, TryStreamExt, stream};

use super::Records;
use super::report::{Imported, RecordResult, Report};
use crate::game::{Game, GameId, Header, PlayerId, Time};
use crate::record::{File, Hints, Reading, tags};
use crate::rules::{Outcome, message};
use crate::service::games::Change;
use crate::service::limits::Storage;
use crate::service::pool::Lane;
use crate::service::quota::Permit;
use crate::service::turns::Turn;
use crate::service::{Call, Caller, Error, Result, digest};
use crate::store::{NotesColumns, Tx, UsedKey};
use crate::text::Title;

const RECORDS_PER_BATCH: usize = 100;
const BYTES_PER_BATCH: usize = 256 << 10;

/// A file takes several times its size in memory, so those that are larger take turns.
const LARGE_FILE: usize = 8 << 20;

/// Each comment is a statement, so a batch of annotated games takes several transactions, and holds up no move for long.
const COMMENTS_PER_TRANSACTION: usize = 100;

/// One batch is read while the one before is stored.
const BATCHES_AT_ONCE: usize = 2;

#[derive(Clone, Copy, Debug, Default)]
pub struct ImportOptions {
    pub hints: Hints,
    /// Read and report, but store nothing.
    pub dry_run: bool,
}

/// What the batches of one import share.
struct Import {
    file: File,
    player: PlayerId,
    /// The games' ids follow from it, so that a repeat finds what an interrupted attempt has stored. A dry run has none.
    seed: Option<String>,
    /// Not in a dry run, nor in the repeat of an import that was complete.
    stores: bool,
    now: Time,
}

/// Records that are stored in one transaction.
#[derive(Default)]
struct Part {
    results: Vec<RecordResult>,
    games: Vec<(GameId, Change, NotesColumns)>,
    comments: usize,
}

impl Records {
    /// The right to hold a file in memory, which is asked for before the file is received.
    pub fn admit_import(&self, caller: &Caller) -> Result<Permit> {
        let most = caller.allowance(self.limits.imports_per_player);
        let too_many = || {
            message!("At most {most} of your imports can run at once.", "最多只能同时进行 {most} 个导入。")
        };
        self.imports.take(caller.player.as_str(), most, too_many)
    }

    /// Waits until there is memory for a file of this size. One of unknown size may be large.
    pub async fn room_for_file(&self, caller: &Caller, size: Option<usize>) -> Result<Option<Turn>> {
        if size.is_some_and(|size| size <= LARGE_FILE) {
            Ok(None)
        } else {
            self.large_imports.take(caller.player.as_str()).await.map(Some)
        }
    }

    /// `progress` hears of each part that is done. If a fault or the server's stop cuts it short after it has stored
    /// something, the error has the report so far.
    pub async fn import(
        &self,
        call: &Call,
        bytes: Vec<u8>,
        options: ImportOptions,
        mut progress: impl FnMut(&Report),
    ) -> Result<Report> {
        let open = self
            .searches
            .pool
            .run(Lane::Brief, call.player().as_str(), move |_| File::open(bytes, options.hints));
        let file = open.await?.map_err(Error::Record)?;
        let mut report = Report::empty(&file);
        let claim = if options.dry_run || report.total == 0 {
            None
        } else {
            Some(self.claim(call, report.total).await?)
        };
        let stores = claim.as_ref().is_some_and(|(_, is_complete)| !is_complete);
        let (player, seed) = (call.player().clone(), claim.map(|(seed, _)| seed));
        let import = Arc::new(Import { file, player, seed, stores, now: (self.clock)() });

        let result = async {
            self.store_batches(call, &import, &mut report, &mut progress).await?;
            if stores {
                self.settle_key(call, report.records.iter().any(|record| record.is_ok())).await
            } else {
                Ok(())
            }
        };
        match result.await {
            Ok(()) => Ok(report),
            Err(cause) if report.records.is_empty() || options.dry_run => Err(cause),
            Err(cause) => Err(Error::Interrupted(Box::new(cause), Box::new(report))),
        }
    }

    /// A new seed, or that of an earlier request with the same key; and whether that one was complete.
    async fn claim(&self, call: &Call, count: usize) -> Result<(String, bool)> {
        let (seed, storage) =
            (GameId::random(&mut rand::rng()).to_string(), self.limits.storage_of(&call.caller));
        // Room is only tried here, so that a file that cannot fit is refused before any of it is stored.
        let trial = call.transact(&self.store, &seed, async move |mut tx| {
            storage.add(&mut tx, count as i64, 0).await?;
            storage.add(&mut tx, -(count as i64), 0).await
        });
        let claim = async { trial.await.map(|()| (seed.clone(), false)) };
        call.create_once(&self.store, claim, async |used: UsedKey| Ok((used.resource, used.is_complete)))
            .await
    }

    async fn store_batches(
        &self,
        call: &Call,
        import: &Arc<Import>,
        report: &mut Report,
        progress: &mut impl FnMut(&Report),
    ) -> Result<()> {
        let read = |indices| {
            let import = import.clone();
            self.searches.pool.run(Lane::Brief, call.player().as_str(), move |_| import.read_batch(indices))
        };
        let mut batches = stream::iter(import.file.batches(RECORDS_PER_BATCH, BYTES_PER_BATCH))
            .map(read)
            .buffered(BATCHES_AT_ONCE);
        while let Some(parts) =
            self.stopping.run_until_cancelled(batches.try_next()).await.ok_or(Error::Stopping)??
        {
            for Part { results, games, .. } in parts {
                if !games.is_empty() {
                    let (player, storage) = (import.player.clone(), self.limits.storage_of(&call.caller));
                    self.store.transact(|tx| store_games(tx, games, player, storage)).await?;
                }
                results.into_iter().for_each(|record| report.push(record));
                progress(report);
            }
        }
        Ok(())
    }

    /// An import that has stored nothing was refused, and so does not use its key up.
    async fn settle_key(&self, call: &Call, has_stored: bool) -> Result<()> {
        let Some((player, name)) = call.key.as_ref().map(|key| (call.player().clone(), key.name.clone()))
        else {
            return Ok(());
        };
        let settle = async move |mut tx: Tx| {
            if has_stored {
                tx.complete_key(&player, &name).await
            } else {
                tx.forget_key(&player, &name).await
            }
        };
        Ok(self.store.transact(settle).await?)
    }
}

async fn store_games(
    mut tx: Tx,
    games: Vec<(GameId, Change, NotesColumns)>,
    player: PlayerId,
    storage: Storage,
) -> Result<()> {
    let (mut stored, mut bytes) = (0, 0);
    for (id, change, notes) in games {
        let size = change.bytes;
        match change.write(&mut tx).await {
            // An earlier attempt has stored it.
            Err(Error::Overtaken) => continue,
            written => written?,
        }
        tx.insert_notes(&id, &player, notes).await?;
        (stored, bytes) = (stored + 1, bytes + size);
    }
    // Last, so that the player's row is held only for a moment. Nobody can be waiting for games that are new.
    storage.add(&mut tx, stored, bytes).await
}

impl Import {
    fn read_batch(&self, indices: Range<usize>) -> Vec<Part> {
        let mut parts: Vec<Part> = Vec::new();
        for index in indices {
            let mut part = parts.pop_if(|part| part.comments < COMMENTS_PER_TRANSACTION).unwrap_or_default();
            let result = self.file.read(index).map(|reading| self.add(index, reading, &mut part));
            part.results.push(result);
            parts.push(part);
        }
        parts
    }

    fn add(&self, index: usize, Reading { record, warnings }: Reading, part: &mut Part) -> Imported {
        let id = self
            .seed
            .as_ref()
            .and_then(|seed| digest(&[seed.as_bytes(), &index.to_le_bytes()])[..18].parse::<GameId>().ok());
        if let Some(id) = id.clone().filter(|_| self.stores) {
            let names = tags::players(&record.tags, record.history.variant());
            let (title, outcome) = (
                tags::title(&record.tags).map(Title::start_of),
                record.result.map(|result| Outcome::recorded(result.winner())),
            );
            let header = Header { tags: record.tags, names };
            let game = Game::archive(id.clone(), record.history, outcome, header, title, self.now);
            part.comments += record.notes.comments.len();
            let (mut change, notes) = (Change::new_game(&game, &self.player), NotesColumns::of(record.notes));
            change.bytes += notes.bytes();
            part.games.push((id, change, notes));
        }
        Imported { game: id, warnings }
    }
}
