//! Games and saves as records: their comments, their export and their pictures.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use futures_util::{Stream, stream};

use super::error::until_settled;
use super::pool::Priority;
use super::{Cursor, Error, GameFilter, PageRequest, Result, Seated, Service, Viewer};
use crate::game::{Game, GameId, Line, PlayerId, Refusal, Snapshot, Time};
use crate::record::{Format, Notes, Record, Tags, tags};
use crate::rules::{Handicap, MoveText, Notation, Position, Side, message};
use crate::store::Write;

const EXPORTED_AT_ONCE: u16 = 50;

/// A game or a save, with what has been written about it.
pub struct Annotated {
    pub snapshot: Snapshot,
    pub tags: Tags,
    pub notes: Notes,
}

impl Annotated {
    /// With one of its variations as the main line.
    pub fn along(mut self, variation: usize) -> Option<Annotated> {
        let chain: Vec<_> = std::iter::successors(self.notes.variations.get(variation), |line| {
            self.notes.variations.get(line.parent?)
        })
        .collect();
        let (position, mut comments) = (self.snapshot.line.position(), self.notes.comments.clone());
        let mut moves = Some(position.texts().to_vec()).filter(|_| !chain.is_empty())?;
        for line in chain.into_iter().rev() {
            moves.truncate(line.ply - 1);
            moves.extend(&line.moves);
            comments.split_off(&line.ply);
            comments.extend(line.comments.clone());
        }
        let position =
            Position::restore(position.variant(), &position.start_fen(), moves.iter().map(MoveText::as_str))?;
        (self.snapshot.line, self.snapshot.outcome, self.notes.comments) =
            (Line::untimed(position), None, comments);
        Some(self)
    }

    pub fn into_record(self) -> Record {
        let result = self
            .snapshot
            .outcome
            .as_ref()
            .filter(|outcome| outcome.is_result())
            .map(|outcome| outcome.winner);
        Record { position: self.snapshot.line.position().clone(), result, tags: self.tags, notes: self.notes }
    }
}

/// An imported game keeps its own tags. One that was played here gets its players and date.
fn tags_of(Seated { game, names, .. }: &Seated<Game>) -> Tags {
    let (state, mut all) = (&game.state, game.state.header.tags.clone());
    if !state.is_record() {
        for side in Side::BOTH {
            let computer = (state.settings.seating.computer() == Some(side))
                .then(|| format!("qiju level {}", state.settings.level));
            all.extend(
                computer
                    .or(names[side].clone())
                    .map(|name| (tags::player_tag(game.position().variant(), side).to_owned(), name)),
            );
        }
        all.insert("Date".into(), date(state.created_at));
        let handicap = Handicap::of(game.position().variant(), &game.position().start_fen());
        all.extend(handicap.map(|handicap| ("Handicap".into(), handicap.name().en)));
    }
    if let Some(title) = state.title.as_deref().filter(|&title| tags::title(&all) != Some(title)) {
        all.insert(if state.is_record() { "Title" } else { "Event" }.into(), title.to_owned());
    }
    all
}

fn date(time: Time) -> String {
    jiff::Timestamp::from_millisecond(time.0).unwrap_or_default().strftime("%Y.%m.%d").to_string()
}

impl Service {
    pub async fn annotated(&self, seated: &Seated<Game>) -> Result<Annotated> {
        let notes =
            self.store.notes(&seated.game.state.id, &seated.player).await?.until(seated.game.line.ply());
        Ok(Annotated { snapshot: seated.game.snapshot(self.now()), tags: tags_of(seated), notes })
    }

    pub async fn annotated_game(&self, viewer: &Viewer, id: &GameId) -> Result<Annotated> {
        self.annotated(&self.game(viewer, id).await?).await
    }

    /// A comment is the caller's own: the opponent does not see it, and the game's version stays.
    pub async fn comment(
        &self,
        player: &PlayerId,
        id: &GameId,
        version: Option<u64>,
        ply: Option<usize>,
        text: &str,
    ) -> Result<()> {
        until_settled(|| async {
            let game = self.game_at_version(player, id, version).await?.game;
            let ply = ply
                .filter(|&ply| ply <= game.line.ply())
                .ok_or_else(|| Error::no_such_ply(game.line.ply()))?;
            Ok(self
                .store
                .commit(Write::default().require_unchanged(&game.state).set_comment(id, player, ply, text))
                .await?)
        })
        .await
    }

    /// Without a format, each game takes its usual one.
    pub async fn export(
        &self,
        annotated: Annotated,
        format: Option<Format>,
        notation: Notation,
    ) -> Result<(Format, Vec<u8>)> {
        let record = annotated.into_record();
        let format = format.unwrap_or(Format::usual_for(record.position.variant()));
        let bytes = self.pool.run(Priority::Brief, move |_| format.write(&record, notation)).await?;
        Ok((format, bytes.map_err(|message| Refusal::Invalid { field: "format", message })?))
    }

    /// All of a player's games that the format can hold, newest first, read only as fast as they are taken.
    pub fn export_all(
        self: Arc<Service>,
        player: PlayerId,
        filter: GameFilter,
        format: Format,
        notation: Notation,
    ) -> Result<impl Stream<Item = Result<Vec<u8>>>> {
        if !format.holds_many() {
            let message = message!(
                "A file of this format holds one game. Export the games one by one.",
                "这种格式一个文件只能存一局，请逐局导出。"
            );
            return Err(Refusal::Invalid { field: "format", message }.into());
        }
        let shared = Arc::new((self, player, filter));
        Ok(stream::try_unfold(Some(Cursor::default()), move |next| {
            let shared = shared.clone();
            async move {
                let ((service, player, filter), Some(after)) = (&*shared, next) else { return Ok(None) };
                let page =
                    service.games(player, filter, &PageRequest { after, limit: EXPORTED_AT_ONCE }).await?;
                let mut records = Vec::new();
                for summary in page
                    .items
                    .iter()
                    .map(|seated| &seated.game)
                    .filter(|game| format.holds(game.tail.position().variant()))
                {
                    let id = &summary.state.id;
                    match async { service.annotated(&service.own_game(player, id).await?).await }.await {
                        Ok(annotated) => records.push(annotated.into_record()),
                        Err(Error::NotFound(_)) => {}
                        Err(Error::Damaged(part)) => {
                            tracing::error!(%id, part, "damaged, and left out of an export")
                        }
                        Err(error) => return Err(error),
                    }
                }
                let write = move |_: &AtomicBool| {
                    records
                        .iter()
                        .filter_map(|record| format.write(record, notation).ok())
                        .flatten()
                        .collect()
                };
                Ok(Some((service.pool.run(Priority::Brief, write).await?, page.next)))
            }
        }))
    }

    pub async fn draw_still(
        &self,
        draw: impl FnOnce() -> Option<Vec<u8>> + Send + 'static,
    ) -> Result<Vec<u8>> {
        self.pool.run(Priority::Brief, |_| draw()).await?.ok_or(Error::Internal)
    }

    /// An animation takes as long as a search, and counts as one. Spectators count under their key, so that
    /// a posted link cannot use up the searches that its owner needs to play.
    pub async fn draw_animation(
        &self,
        viewer: &Viewer,
        draw: impl FnOnce(&AtomicBool) -> Option<Vec<u8>> + Send + 'static,
    ) -> Result<Vec<u8>> {
        let caller = match viewer {
            Viewer::Player(caller) => caller.player.clone(),
            Viewer::Spectator(key) => key.to_string().into(),
        };
        self.require_search_allowance(&caller)?;
        let _counted = self.searches.count(caller.as_str());
        self.pool.run(Priority::Study, draw).await?.ok_or(Error::Internal)
    }
}
