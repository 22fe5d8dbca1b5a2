//! Reading some records, and storing them in one transaction.

use std::sync::Arc;

use super::duplicates::{Fate, Known, Likeness};
use super::report::{Imported, Place, Report};
use super::sources::Unread;
use super::{Import, Imports};
use crate::game::GameId;
use crate::record::{Failure, Reading};
use crate::rules::Message;
use crate::service::catalog::collect;
use crate::service::limits::Storage;
use crate::service::records::archived;
use crate::service::{Error, Result, digest};
use crate::store::{RecordColumns, Tx};

/// A batch is judged again if the player has got a game meanwhile, but not for ever.
const MOST_ATTEMPTS: usize = 32;

/// A record that could be read.
pub(super) struct Candidate {
    pub columns: RecordColumns,
    /// If duplicates are skipped.
    pub likeness: Option<Likeness>,
    folders: Arc<[String]>,
}

pub(super) struct Batch {
    /// Of every record: the warnings of one that is among the candidates, or why it is not.
    readings: Vec<(Place, std::result::Result<Vec<Message>, Failure>)>,
    candidates: Arc<[Candidate]>,
}

impl Batch {
    pub fn read(import: &Import, records: Vec<Unread>) -> Result<Batch> {
        let (mut readings, mut candidates) = (Vec::new(), Vec::new());
        for unread in records {
            let id = digest(&[import.seed.as_bytes(), &unread.serial.to_le_bytes()]);
            let id: GameId = id[..18].parse().map_err(|_| Error::bug("a digest is no id"))?;
            let reading = unread.read().map(|Reading { record, warnings }| {
                let (game, notes) = archived(id, record, import.now);
                let likeness = import.options.skips_duplicates.then(|| Likeness::new(&game, notes.clone()));
                candidates.push(Candidate {
                    columns: RecordColumns::of(&game, notes),
                    likeness,
                    folders: unread.folders(),
                });
                warnings
            });
            readings.push((unread.place(), reading));
        }
        Ok(Batch { readings, candidates: candidates.into() })
    }

    fn add_to(self, report: &mut Report, fates: Vec<Fate>, is_dry_run: bool) {
        let id_at = |place: usize| (!is_dry_run).then(|| self.candidates[place].columns.id().clone());
        let mut fates = fates.into_iter().enumerate().map(|(place, fate)| match fate {
            Fate::New => (id_at(place), false),
            Fate::Stored(id, _) => (Some(id), true),
            Fate::Repeated(earlier) => (id_at(earlier), true),
            Fate::Seen => (None, true),
        });
        for (place, reading) in self.readings {
            let imported = |warnings| {
                let (game, is_duplicate) = fates.next().unwrap_or_default();
                Imported { game, is_duplicate, warnings }
            };
            report.push(place, reading.map(imported));
        }
    }
}

impl Imports {
    pub(super) async fn store_batch(
        &self,
        import: &Arc<Import>,
        batch: Batch,
        known: &mut Known,
        report: &mut Report,
    ) -> Result<()> {
        let (player, skips) = (&import.caller.player, import.options.skips_duplicates);
        let _turn = if skips { Some(self.comparing.take_regardless(player.as_str()).await?) } else { None };
        for _ in 0..MOST_ATTEMPTS {
            let mut fates = vec![Fate::New; batch.candidates.len()];
            if skips {
                self.catch_up(player, known).await?;
                fates = self.fates(player, known, &batch.candidates).await?;
            }
            let mut numbers = vec![None; fates.len()];
            if import.stores && !fates.is_empty() {
                let writing = Writing {
                    import: import.clone(),
                    storage: self.limits.storage_of(&import.caller),
                    candidates: batch.candidates.clone(),
                    fates: fates.clone(),
                    next_number: skips.then_some(known.next_number),
                };
                numbers = match self.store.transact(|tx| writing.write(tx)).await {
                    Err(Error::Overtaken) => continue,
                    written => written?,
                };
            }
            for ((candidate, fate), number) in batch.candidates.iter().zip(&fates).zip(numbers) {
                let is_new = *fate == Fate::New && (number.is_some() || import.options.dry_run);
                candidate.likeness.iter().filter(|_| is_new).for_each(|likeness| known.add(likeness, number));
            }
            batch.add_to(report, fates, import.options.dry_run);
            return Ok(());
        }
        Err(Error::Busy)
    }
}

struct Writing {
    import: Arc<Import>,
    storage: Storage,
    candidates: Arc<[Candidate]>,
    fates: Vec<Fate>,
    /// The player's, when the fates were decided.
    next_number: Option<u32>,
}

impl Writing {
    /// Gives each candidate's number. One that an earlier attempt has stored has none, and is in its collection already.
    async fn write(self, mut tx: Tx) -> Result<Vec<Option<u32>>> {
        let Import { caller, options, now, .. } = &*self.import;
        self.storage.lock(&mut tx).await?;
        if self.next_number.is_some() && self.next_number != Some(tx.next_number(&caller.player).await?) {
            return Err(Error::Overtaken);
        }
        let mut new = Vec::new();
        for (candidate, fate) in self.candidates.iter().zip(&self.fates) {
            new.extend((*fate == Fate::New).then_some(&candidate.columns));
        }
        let inserted = tx.insert_records(&caller.player, &new).await?;
        let sizes = Vec::from_iter(
            new.iter().zip(&inserted).filter_map(|(record, number)| number.map(|_| record.bytes())),
        );
        self.storage.add(&mut tx, sizes.len() as i64, sizes.iter().sum()).await?;

        let (mut inserted, mut numbers) = (inserted.into_iter(), Vec::new());
        for fate in &self.fates {
            numbers.push(match *fate {
                Fate::New => inserted.next().flatten(),
                Fate::Stored(_, number) => Some(number),
                Fate::Repeated(earlier) => numbers[earlier],
                Fate::Seen => None,
            });
        }
        if let Some(top) = &options.collection {
            let mut rest = numbers.as_slice();
            for of_folder in Vec::from_iter(self.candidates.chunk_by(|one, next| one.folders == next.folders))
            {
                let games = Vec::from_iter(
                    rest.split_off(..of_folder.len()).into_iter().flatten().flatten().copied(),
                );
                collect(&mut tx, caller, (top, &of_folder[0].folders), &games, *now).await?;
            }
        }
        Ok(numbers)
    }
}
