//! A game or a save as a record, with its tags and notes.

use std::collections::BTreeMap;

use super::Records;
use crate::ai::Assessment;
use crate::game::{Game, GameId, Line, Millis, Snapshot, Time, TimeControl};
use crate::record::{Evaluation, GameResult, Notes, Record, Tags, tags};
use crate::rules::{BySide, Ending, GameHistory, Handicap, Side};
use crate::service::error::until_settled;
use crate::service::games::access::load;
use crate::service::study::fair_play::require_no_rival;
use crate::service::study::reviews::stored_review;
use crate::service::{Error, Result, Review, Seated, Viewer};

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
        let history = self.snapshot.line.history();
        let (mut comments, mut glyphs) = (self.notes.comments.clone(), self.notes.glyphs.clone());
        let mut moves = Some(history.texts().to_vec()).filter(|_| !chain.is_empty())?;
        for line in chain.into_iter().rev() {
            moves.truncate(line.ply - 1);
            moves.extend(&line.moves);
            comments.split_off(&line.ply);
            comments.extend(line.comments.clone());
            if let Some(introduction) = &line.introduction {
                let before = comments.entry(line.ply - 1).or_default();
                *before = format!("{before}\n{introduction}").trim_start().to_owned();
            }
            glyphs.split_off(&line.ply);
            glyphs.extend(line.glyphs.clone());
        }
        let history = history.with_moves(&moves)?;
        (self.snapshot.line, self.snapshot.outcome, self.notes.comments, self.notes.glyphs) =
            (Line::untimed(history), None, comments, glyphs);
        Some(self)
    }

    pub fn into_record(self) -> Record {
        let Annotated { snapshot: Snapshot { line, settings, outcome, .. }, mut tags, notes } = self;
        tags.extend(settings.control.into_iter().flat_map(time_tags));
        let termination = outcome.as_ref().and_then(|outcome| termination(outcome.reason));
        tags.extend(termination.map(|value| ("Termination".into(), value.into())));
        let clocks = (1..).zip(line.timings()).filter_map(|(ply, timing)| Some((ply, timing.left?.into())));
        let result = outcome.as_ref().and_then(GameResult::of);
        Record { clocks: clocks.collect(), ..Record::new(line.history().clone(), result, tags, notes) }
    }
}

/// PGN's `TimeControl` has no form for a cap on each move, so that gets a tag of its own.
fn time_tags(TimeControl { initial, increment, per_move }: TimeControl) -> Vec<(String, String)> {
    let seconds = |time: Millis| (time.0 as f64 / 1_000.0).to_string();
    let increment =
        if increment == Millis::ZERO { String::new() } else { format!("+{}", seconds(increment)) };
    let cap = per_move.map(|cap| ("TimePerMove".into(), seconds(cap)));
    [("TimeControl".into(), seconds(initial) + &increment)].into_iter().chain(cap).collect()
}

/// An imported game keeps what its file said.
fn termination(reason: Ending) -> Option<&'static str> {
    match reason {
        Ending::Recorded => None,
        Ending::Timeout => Some(tags::TIME_FORFEIT),
        Ending::Ruling => Some(tags::ADJUDICATION),
        Ending::Aborted => Some(tags::ABANDONED),
        Ending::PerpetualCheck | Ending::PerpetualChase => Some(tags::RULES_INFRACTION),
        _ => Some(tags::NORMAL_END),
    }
}

/// For the moves that the game still has. A position that is already mate gets none.
fn evaluations(review: &Review, game: &GameHistory) -> BTreeMap<usize, Evaluation> {
    let shared = review.history.texts().iter().zip(game.texts()).take_while(|(old, new)| old == new).count();
    let findings = review.findings.iter().enumerate().skip(1).take(shared);
    let evaluation = |score, ply| {
        let sign = if game.turn_at(ply) == Side::First { 1 } else { -1 };
        match score {
            Assessment::Centipawns(score) => Some(Evaluation::Centipawns(sign * score)),
            Assessment::Mate(0) => None,
            Assessment::Mate(moves) => Some(Evaluation::MateIn(sign * moves)),
        }
    };
    findings.filter_map(|(ply, finding)| Some((ply, evaluation(finding.score, ply)?))).collect()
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
                    .map(|name| (tags::player_tag(game.history().variant(), side).to_owned(), name)),
            );
        }
        all.insert("Date".into(), date(state.created_at));
        let handicap = Handicap::of(game.history().variant(), &game.history().start_fen());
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

impl Records {
    /// With the names of its players.
    pub async fn annotated_game(
        &self,
        viewer: &Viewer,
        id: &GameId,
    ) -> Result<(Annotated, BySide<Option<String>>)> {
        until_settled(|| async {
            let seated = load(&self.store, viewer, id).await?;
            Ok((self.annotated(&seated).await?, seated.names))
        })
        .await
    }

    pub(super) async fn annotated(&self, seated: &Seated<Game>) -> Result<Annotated> {
        let notes = self.notes(seated).await?.notes;
        Ok(Annotated { snapshot: seated.game.snapshot((self.clock)()), tags: tags_of(seated), notes })
    }

    /// A game as it is exported, with the scores of its review.
    async fn record(&self, seated: &Seated<Game>) -> Result<Record> {
        let mut record = self.annotated(seated).await?.into_record();
        if require_no_rival(&seated.game.state).is_ok() {
            // A damaged review must not lock in the game.
            match stored_review(&self.store, &seated.game).await {
                Ok(Some(review)) => record.evaluations = evaluations(&review, &record.history),
                Ok(None) | Err(Error::Damaged(_)) => {}
                Err(error) => return Err(error),
            }
        }
        Ok(record)
    }

    pub async fn game_record(&self, viewer: &Viewer, id: &GameId) -> Result<Record> {
        until_settled(|| async { self.record(&load(&self.store, viewer, id).await?).await }).await
    }
}
