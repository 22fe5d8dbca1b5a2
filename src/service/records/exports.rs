//! Records as files: one, or many.

use std::sync::{Arc, Mutex};

use futures_util::{Stream, StreamExt, TryStreamExt, stream};

use super::{Output, Records, Writer};
use crate::booklet::Booklet;
use crate::game::{GameId, Refusal};
use crate::record::{Format, GameResult, Record, Tags, Written};
use crate::rules::{Language, Notation, message};
use crate::service::{Caller, Cursor, Error, GameFilter, PageRequest, Proven, Result, Viewer, lock};

const GAMES_AT_ONCE: u16 = 50;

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
    Damaged(String),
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

    /// All of a player's games that the filter finds and the output can hold, newest first.
    pub fn export_all(
        self: Arc<Records>,
        caller: Proven,
        filter: GameFilter,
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
        let listing = Arc::new((self.lists.clone(), caller.player.clone(), filter));
        let pages = stream::try_unfold(Some(Cursor::default()), move |next| {
            let listing = listing.clone();
            async move {
                let (Some(after), (lists, player, filter)) = (next, &*listing) else {
                    return Result::Ok(None);
                };
                let page = lists.games(player, filter, &PageRequest { after, limit: GAMES_AT_ONCE }).await?;
                let games = page.items.into_iter().map(|seated| seated.game);
                let held = games.filter(|game| output.holds(game.tail.history().variant()));
                let entries = held
                    .map(|game| Entry::Game(game.state.id))
                    .chain(page.damaged.into_iter().map(Entry::Damaged));
                Ok(Some((stream::iter(Vec::from_iter(entries.map(Ok))), page.next)))
            }
        });
        let writer = Writer::new(output, message!("Games", "棋谱").text(language), notation, language);
        let (viewer, head) = (Viewer::Player(Caller::clone(&caller)), writer.head());
        Ok(self.write_many(viewer, writer, head, pages.try_flatten()))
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
            Entry::Damaged(id) => return lock(&writer).damaged(&id),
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
