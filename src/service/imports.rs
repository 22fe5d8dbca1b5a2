//! Importing a file. Its records are read and stored a batch at a time, so live games go on in between, and a
//! crash leaves only whole games.

use std::sync::Arc;

use futures_util::{StreamExt, TryStreamExt, stream};

use super::pool::Priority;
use super::tally::Counted;
use super::{Call, Error, Result, Service, digest};
use crate::game::{Game, GameId, Header, PlayerId, Seat, Time};
use crate::record::{Failure, File, Hints, Reading, tags};
use crate::rules::{Message, message};
use crate::store::{Clash, StoreError, Write};

const RECORDS_PER_BATCH: usize = 100;

/// Each comment is a statement, so a batch of annotated games takes several writes, and holds up no move for long.
const STATEMENTS_PER_WRITE: usize = 3 * RECORDS_PER_BATCH;

/// One batch is read while the one before is stored.
const BATCHES_AT_ONCE: usize = 2;

/// What an idempotency key's resource ends with once its import is complete.
const COMPLETE: &str = ":complete";

#[derive(Clone, Copy, Debug, Default)]
pub struct ImportOptions {
    pub hints: Hints,
    /// Read and report, but store nothing.
    pub dry_run: bool,
}

#[derive(Debug)]
pub struct Imported {
    /// `None` in a dry run.
    pub game: Option<GameId>,
    pub warnings: Vec<Message>,
}

type Outcome = std::result::Result<Imported, Failure>;

#[derive(Debug)]
pub struct Report {
    pub format: &'static str,
    pub encoding: String,
    /// In the file's order.
    pub records: Vec<Outcome>,
}

/// The right to hold a file in memory.
pub struct ImportTicket(#[expect(dead_code, reason = "it counts until it is dropped")] Counted);

/// What the batches of one import share.
struct Import {
    file: File,
    player: PlayerId,
    /// The games' ids follow from it, so that a repeat finds what an interrupted attempt has stored.
    seed: Option<String>,
    stores: bool,
    now: Time,
}

impl Service {
    /// Asked for before the file is received.
    pub fn admit_import(&self, player: &PlayerId) -> Result<ImportTicket> {
        let (counted, most) = (self.imports.count(player.as_str()), self.limits.imports_per_player);
        if !player.is_local() && self.imports.of(player.as_str()) > most {
            return Err(Error::TooMany(message!(
                "At most {most} of your imports can run at once.",
                "最多只能同时进行 {most} 个导入。"
            )));
        }
        if self.imports.total() > self.limits.imports { Err(Error::Busy) } else { Ok(ImportTicket(counted)) }
    }

    /// `progress` hears how many records are done, and how many there are.
    pub async fn import(
        &self,
        call: &Call,
        bytes: Vec<u8>,
        options: ImportOptions,
        mut progress: impl FnMut(usize, usize),
    ) -> Result<Report> {
        let file = self
            .pool
            .run(Priority::Brief, move |_| File::open(bytes, options.hints))
            .await?
            .map_err(Error::Record)?;
        let (count, format, encoding) = (file.count(), file.format, file.encoding.clone());
        let resource =
            if options.dry_run || count == 0 { None } else { Some(self.claim_import(call, count).await?) };
        let seed = resource.as_ref().map(|resource| resource.trim_end_matches(COMPLETE).to_owned());
        let stores = resource.is_some() && resource == seed;
        let import = Arc::new(Import { file, player: call.player.clone(), seed, stores, now: self.now() });

        let batches =
            (0..count).step_by(RECORDS_PER_BATCH).map(|first| self.import_batch(import.clone(), first));
        let mut batches = stream::iter(batches).buffered(BATCHES_AT_ONCE);
        let mut records = Vec::with_capacity(count);
        while let Some(batch) = batches.try_next().await? {
            records.extend(batch);
            progress(records.len(), count);
        }
        if let Some((key, seed)) = call.key.as_ref().zip(import.seed.as_ref()).filter(|_| stores) {
            let resource = format!("{seed}{COMPLETE}");
            let write = Write::default().forget_key(&call.player, &key.name);
            let has_stored = records.iter().any(|record| record.is_ok());
            self.store
                .commit(if has_stored {
                    write.use_key(&call.player, key, &resource, self.now())
                } else {
                    write
                })
                .await?;
        }
        Ok(Report { format, encoding, records })
    }

    /// A new seed, or what an earlier request with the same key has left.
    async fn claim_import(&self, call: &Call, count: usize) -> Result<String> {
        let seed = GameId::random(&mut rand::rng()).to_string();
        let claim = async {
            // Room is only tried here, so that a file that cannot fit is refused before any of it is stored.
            let trial = self.adding_for(&call.player, count).free_room(&call.player, count);
            self.commit_call(call, trial, &seed).await.map(|()| seed.clone())
        };
        self.once(call, claim, async |resource| Ok(resource)).await
    }

    async fn import_batch(&self, import: Arc<Import>, first: usize) -> Result<Vec<Outcome>> {
        let player = import.player.clone();
        let (parts, records) = self.pool.run(Priority::Brief, move |_| import.read_batch(first)).await?;
        for (write, count) in parts {
            match self.store.commit(write.then(self.adding_for(&player, count))).await {
                Err(StoreError::Clash(Clash::Changed)) | Ok(()) => {}
                Err(error) => return Err(error.into()),
            }
        }
        Ok(records)
    }
}

impl Import {
    /// The writes, each with its number of games, and what became of each record.
    fn read_batch(&self, first: usize) -> (Vec<(Write, usize)>, Vec<Outcome>) {
        let mut parts: Vec<(Write, usize)> = Vec::new();
        let read = |index: usize| {
            let Reading { record, warnings } = self.file.read(index)?;
            let id = self
                .seed
                .as_ref()
                .map(|seed| GameId::from(digest(&[seed.as_bytes(), &index.to_le_bytes()])[..18].to_owned()));
            if let Some(id) = id.clone().filter(|_| self.stores) {
                let names = tags::players(&record.tags, record.position.variant());
                let title = tags::title(&record.tags).map(String::from);
                let game = Game::archive(
                    id,
                    record.position,
                    record.result,
                    Header { tags: record.tags, names },
                    title,
                    self.now,
                );
                let (state, player) = (&game.state, &self.player);
                let (write, count) = parts
                    .pop_if(|(write, _)| write.statement_count() < STATEMENTS_PER_WRITE)
                    .unwrap_or_default();
                let write = write.insert_game(&game).seat(state, player, Seat::Owner);
                parts.push((write.insert_notes(&state.id, player, &record.notes), count + 1));
            }
            Ok(Imported { game: id, warnings })
        };
        let records = (first..self.file.count()).take(RECORDS_PER_BATCH).map(read).collect();
        (parts, records)
    }
}
