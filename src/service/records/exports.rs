//! Records as files: one, or many.

use std::sync::{Arc, Mutex};

use futures_util::{Stream, StreamExt, TryStreamExt, stream};

use super::{Output, Records, Writer};
use crate::booklet::Booklet;
use crate::game::{GameId, Refusal};
use crate::record::{Format, GameResult, Record, Tags, Written};
use crate::rules::{Language, Notation, message};
use crate::service::{Error, Result, Search, Viewer, lock};

const GAMES_AT_ONCE: usize = 200;

/// A part of a file of many records.
pub enum Entry {
    Game(GameId),
    /// With what its tournament says of it.
    Paired {
        id: GameId,
        labels: Tags,
        result: Option<GameResult>,
    },
    Round(usize),
}

impl Records {
    /// Without an `output`, each game takes its usual format.
    pub async fn export(
        &self,
        viewer: &Viewer,
        load: impl Future<Output = Result<Record>>,
        output: Option<Output>,
        (notation, language): (Notation, Language),
    ) -> Result<(Output, Written)> {
        let write = move |record: Record| {
            let output = output.unwrap_or(Output::File(Format::usual_for(record.history.variant())));
            let written = match output {
                Output::File(format) => format.write(&record, notation),
                Output::Booklet => Ok(Written {
                    bytes: Booklet::of_game(&record, language, notation).into(),
                    left_out: Vec::new(),
                }),
            };
            Ok((output, written.map_err(|message| Refusal::Invalid { field: "format", message })?))
        };
        self.with_loaded(viewer.holder(), load, write).await?
    }

    /// All the games that a search finds and the output can hold.
    pub async fn export_all(
        self: Arc<Records>,
        viewer: Viewer,
        search: Search,
        output: Output,
        (notation, language): (Notation, Language),
    ) -> Result<impl Stream<Item = Result<Vec<u8>>>> {
        if matches!(output, Output::File(format) if !format.holds_many()) {
            let message = message!(
                "A file of this format holds one game. Export the games one by one.",
                "这种格式一个文件只能存一局，请逐局导出。"
            );
            return Err(Refusal::Invalid { field: "format", message }.into());
        }
        let (owner, numbers) = self.catalog.search_whole(&viewer, &search).await?;
        let (lists, holder, variant) =
            (self.lists.clone(), viewer.holder().to_owned(), search.criteria.variant);
        let entries = stream::iter(numbers).chunks(GAMES_AT_ONCE).then(move |numbers| {
            let (lists, holder, owner) = (lists.clone(), holder.clone(), owner.clone());
            async move {
                let ids =
                    lists.read(&holder, async move |mut db| db.numbered_ids(&owner, &numbers).await).await?;
                // The search could not tell the variant of a game that is damaged.
                let held = ids
                    .into_iter()
                    .filter(move |&(_, its)| output.holds(its) && variant.unwrap_or(its) == its);
                Result::Ok(stream::iter(held.map(|(id, _)| Ok(Entry::Game(id)))))
            }
        });
        let writer = Writer::new(output, message!("Games", "棋谱").text(language), notation, language);
        let head = writer.head();
        Ok(self.write_many(viewer, writer, head, entries.try_flatten()))
    }

    /// The games are read only as fast as the file is taken.
    pub(in crate::service) fn write_many(
        self: Arc<Records>,
        viewer: Viewer,
        writer: Writer,
        head: String,
        entries: impl Stream<Item = Result<Entry>>,
    ) -> impl Stream<Item = Result<Vec<u8>>> {
        let [head, tail] = [head, writer.tail()].map(|text| stream::iter([Ok(text.into_bytes())]));
        let writer = Arc::new(Mutex::new(writer));
        head.chain(
            entries.and_then(move |entry| self.clone().write_entry(viewer.clone(), writer.clone(), entry)),
        )
        .chain(tail)
    }

    async fn write_entry(
        self: Arc<Records>,
        viewer: Viewer,
        writer: Arc<Mutex<Writer>>,
        entry: Entry,
    ) -> Result<Vec<u8>> {
        let (id, pairing) = match entry {
            Entry::Round(number) => return Ok(lock(&writer).round(number).into_bytes()),
            Entry::Game(id) => (id, None),
            Entry::Paired { id, labels, result } => (id, Some((labels, result))),
        };
        let shared = writer.clone();
        let write = move |mut record: Record| {
            if let Some((labels, result)) = pairing {
                record.tags.remove("Title");
                record.tags.extend(labels);
                record.result = result;
            }
            lock(&shared).record(record)
        };
        match self.with_loaded(viewer.holder(), self.game_record(&viewer, &id), write).await {
            Err(Error::NotFound(_)) => Ok(Vec::new()),
            Err(Error::Damaged(part)) => {
                tracing::error!(%id, part, "damaged, and left out of an export");
                lock(&writer).damaged(id.as_str())
            }
            written => written?,
        }
    }
}
