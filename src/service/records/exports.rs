//! Records as files: one, or all of a player's.

use std::sync::Arc;

use futures_util::{Stream, TryStreamExt, stream};

use super::Records;
use crate::game::{GameId, Refusal};
use crate::record::{Format, Notes, Record, Tags, Written};
use crate::rules::{GameHistory, Language, Notation, Setup, Variant, message};
use crate::service::games::access::load_own;
use crate::service::{Cursor, Error, GameFilter, PageRequest, Proven, Result, Viewer};

const GAMES_AT_ONCE: u16 = 50;

/// All of a player's games that the filter finds and the format can hold.
pub struct BulkExport {
    pub caller: Proven,
    pub filter: GameFilter,
    pub format: Format,
    pub notation: Notation,
    /// Of the remarks on what is left out. The answer's headers have long gone by then, so they stand in the file.
    pub language: Language,
}

enum Entry {
    Game(GameId),
    Damaged(String),
}

impl Records {
    /// Without a format, each game takes its usual one.
    pub async fn export(
        &self,
        viewer: &Viewer,
        load: impl Future<Output = Result<Record>>,
        format: Option<Format>,
        notation: Notation,
    ) -> Result<(Format, Written)> {
        let write = move |record: Record| {
            let format = format.unwrap_or(Format::usual_for(record.history.variant()));
            Ok((
                format,
                format
                    .write(&record, notation)
                    .map_err(|message| Refusal::Invalid { field: "format", message })?,
            ))
        };
        self.with_loaded(viewer.holder(), load, write).await?
    }

    /// Newest first, and read only as fast as it is taken.
    pub fn export_all(self: Arc<Records>, export: BulkExport) -> Result<impl Stream<Item = Result<Vec<u8>>>> {
        if !export.format.holds_many() {
            let message = message!(
                "A file of this format holds one game. Export the games one by one.",
                "这种格式一个文件只能存一局，请逐局导出。"
            );
            return Err(Refusal::Invalid { field: "format", message }.into());
        }
        let export = Arc::new(export);
        let (records, listed) = (self.clone(), export.clone());
        let pages = stream::try_unfold(Some(Cursor::default()), move |next| {
            let (records, export) = (records.clone(), listed.clone());
            async move {
                let Some(after) = next else { return Result::Ok(None) };
                let request = PageRequest { after, limit: GAMES_AT_ONCE };
                let page = records.lists.games(&export.caller.player, &export.filter, &request).await?;
                let games = page.items.into_iter().map(|seated| seated.game);
                let held = games.filter(|game| export.format.holds(game.tail.history().variant()));
                let entries = held
                    .map(|game| Entry::Game(game.state.id))
                    .chain(page.damaged.into_iter().map(Entry::Damaged));
                Ok(Some((stream::iter(Vec::from_iter(entries.map(Ok))), page.next)))
            }
        });
        Ok(pages.try_flatten().and_then(move |entry| self.clone().write_entry(export.clone(), entry)))
    }

    async fn write_entry(self: Arc<Records>, export: Arc<BulkExport>, entry: Entry) -> Result<Vec<u8>> {
        let id = match entry {
            Entry::Damaged(id) => return export.write(export.stand_in(&id)?),
            Entry::Game(id) => id,
        };
        let (load, writer) = (
            async { self.record(&load_own(&self.store, &export.caller, &id, None).await?).await },
            export.clone(),
        );
        match self.with_loaded(export.caller.player.as_str(), load, move |record| writer.write(record)).await
        {
            Err(Error::NotFound(_)) => Ok(Vec::new()),
            Err(Error::Damaged(part)) => {
                tracing::error!(%id, part, "damaged, and left out of an export");
                export.write(export.stand_in(id.as_str())?)
            }
            written => written?,
        }
    }
}

impl BulkExport {
    /// A record without moves, which shows in any program's list of games where a damaged one is missing.
    fn stand_in(&self, id: &str) -> Result<Record> {
        let variant =
            Variant::ALL.into_iter().find(|&variant| self.format.holds(variant)).unwrap_or_default();
        let remark =
            message!("qiju: the game {id} is damaged, and is left out", "qiju：对局 {id} 已损坏，未能导出");
        let tags = Tags::from([("Event".into(), remark.text(self.language).to_owned())]);
        Ok(Record::new(
            GameHistory::new(Setup { variant, ..Setup::default() })?,
            None,
            tags,
            Notes::default(),
        ))
    }

    /// What the format cannot hold is named in the record's introduction.
    fn write(&self, mut record: Record) -> Result<Vec<u8>> {
        let write = |record: &Record| {
            self.format.write(record, self.notation).map_err(|message| Error::Bug(message.en))
        };
        let Written { bytes, left_out } = write(&record)?;
        if left_out.is_empty() {
            return Ok(bytes);
        }
        let remarks = Vec::from_iter(left_out.iter().map(|remark| remark.text(self.language))).join(" ");
        let introduction = record.notes.comments.entry(0).or_default();
        *introduction = format!("{introduction}\nqiju: {remarks}").trim_start().to_owned();
        Ok(write(&record)?.bytes)
    }
}
