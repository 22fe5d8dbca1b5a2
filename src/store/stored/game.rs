//! The `details` of a game and of a save: what no query looks into.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::parse;
use super::tournament::StoredRuling;
use super::words::Spelt;
use crate::game::{
    Clock, GameId, Goal, GoalKind, Header, Line, Millis, Mode, Offer, OfferKind, Phase, RatingChange,
    Seating, Settings, Slip, Snapshot, State, Stopwatch, Time, TimeControl, UndoPolicy,
};
use crate::rules::{BySide, Ending, MoveText, Outcome, Side};
use crate::store::StoreError;

#[derive(Serialize, Deserialize)]
pub struct GameDetails {
    settings: StoredSettings,
    phase: StoredPhase,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    offer: Option<StoredOffer>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    undo_withdrawn_by: Option<Spelt<Side>>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    undone: Vec<MoveText>,
    #[serde(default, skip_serializing_if = "is_default")]
    declined: [u8; 2],
    #[serde(default, skip_serializing_if = "is_default")]
    retitlings: u64,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    clock: Option<StoredClock>,
    #[serde(default, skip_serializing_if = "is_default")]
    banked: u64,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    rematch: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    header: Option<StoredHeader>,
    #[serde(default, skip_serializing_if = "is_default")]
    rated: bool,
    /// Each side's rating, and its change.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    ratings: Option<[(i32, Option<i32>); 2]>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    tournament: Option<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    rulings: Vec<StoredRuling>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    problem: Option<String>,
    /// Derived, for lists.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub opening: Option<String>,
}

#[derive(Serialize, Deserialize)]
pub struct SaveDetails {
    settings: StoredSettings,
    time_left: Option<[u64; 2]>,
    outcome: Option<StoredOutcome>,
}

#[derive(Serialize, Deserialize)]
struct StoredSettings {
    seating: StoredSeating,
    level: u8,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    think: Option<u64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    seed: Option<u64>,
    undo: Spelt<UndoPolicy>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    control: Option<StoredControl>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    goal: Option<StoredGoal>,
}

#[derive(Serialize, Deserialize)]
struct StoredSeating {
    mode: Spelt<Mode>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    human: Option<Spelt<Side>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    host: Option<Spelt<Side>>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct StoredControl {
    initial: u64,
    increment: u64,
    per_move: Option<u64>,
}

#[derive(Serialize, Deserialize)]
struct StoredGoal {
    kind: Spelt<GoalKind>,
    side: Spelt<Side>,
    #[serde(default)]
    spoiled: bool,
    /// The ply, and the better move.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    slip: Option<(usize, Option<MoveText>)>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum StoredPhase {
    Waiting,
    Playing,
    Paused,
    Finished(StoredOutcome),
    Archived(Option<StoredOutcome>),
}

#[derive(Serialize, Deserialize)]
struct StoredOutcome {
    winner: Option<Spelt<Side>>,
    reason: Spelt<Ending>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    line: Vec<String>,
}

#[derive(Serialize, Deserialize)]
struct StoredOffer {
    kind: Spelt<OfferKind>,
    by: Spelt<Side>,
}

#[derive(Serialize, Deserialize)]
struct StoredClock {
    left: [u64; 2],
    opened_at: usize,
    left_when_opened: [u64; 2],
    #[serde(default, skip_serializing_if = "is_default")]
    started: bool,
}

#[derive(Serialize, Deserialize)]
struct StoredHeader {
    tags: BTreeMap<String, String>,
    names: [Option<String>; 2],
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

fn store_times(times: BySide<Millis>) -> [u64; 2] {
    times.0.map(|time| time.0)
}

fn read_times(times: [u64; 2]) -> BySide<Millis> {
    BySide(times.map(Millis))
}

impl GameDetails {
    pub fn new(state: &State, opening: Option<String>) -> GameDetails {
        let Header { tags, names } = &state.header;
        GameDetails {
            settings: state.settings.into(),
            phase: match &state.phase {
                Phase::Waiting => StoredPhase::Waiting,
                Phase::Playing => StoredPhase::Playing,
                Phase::Paused => StoredPhase::Paused,
                Phase::Finished(outcome) => StoredPhase::Finished(outcome.into()),
                Phase::Archived(outcome) => StoredPhase::Archived(outcome.as_ref().map(Into::into)),
            },
            offer: state.offer.map(|Offer { kind, by }| StoredOffer { kind: Spelt(kind), by: Spelt(by) }),
            undo_withdrawn_by: state.undo_withdrawn_by.map(Spelt),
            undone: state.undone.clone(),
            declined: state.declined.0,
            retitlings: state.retitlings,
            clock: state.clock.map(|Clock { left, opened_at, left_when_opened, is_started }| StoredClock {
                left: store_times(left),
                opened_at,
                left_when_opened: store_times(left_when_opened),
                started: is_started,
            }),
            banked: state.stopwatch.banked.0,
            rematch: state.rematch.as_ref().map(ToString::to_string),
            header: (!tags.is_empty()).then(|| StoredHeader { tags: tags.clone(), names: names.0.clone() }),
            rated: state.is_rated,
            ratings: state.ratings.map(|ratings| ratings.0.map(|RatingChange { before, by }| (before, by))),
            tournament: state.tournament.as_ref().map(ToString::to_string),
            rulings: state.rulings.iter().map(Into::into).collect(),
            problem: state.problem.as_ref().map(ToString::to_string),
            opening,
        }
    }

    /// The caller fills in the parts that are columns.
    pub fn into_state(self, id: GameId, turn_since: Time) -> Result<State, StoreError> {
        let phase = match self.phase {
            StoredPhase::Waiting => Phase::Waiting,
            StoredPhase::Playing => Phase::Playing,
            StoredPhase::Paused => Phase::Paused,
            StoredPhase::Finished(outcome) => Phase::Finished(outcome.into()),
            StoredPhase::Archived(outcome) => Phase::Archived(outcome.map(Into::into)),
        };
        Ok(State {
            offer: self.offer.map(|offer| Offer { kind: offer.kind.0, by: offer.by.0 }),
            undo_withdrawn_by: self.undo_withdrawn_by.map(|side| side.0),
            undone: self.undone,
            declined: BySide(self.declined),
            retitlings: self.retitlings,
            clock: self.clock.map(|clock| Clock {
                left: read_times(clock.left),
                opened_at: clock.opened_at,
                left_when_opened: read_times(clock.left_when_opened),
                is_started: clock.started,
            }),
            stopwatch: Stopwatch { banked: Millis(self.banked), since: turn_since },
            rematch: self.rematch.map(|id| parse("details", &id)).transpose()?,
            header: self.header.map_or_else(Header::default, |header| Header {
                tags: header.tags,
                names: BySide(header.names),
            }),
            is_rated: self.rated,
            ratings: self
                .ratings
                .map(|ratings| BySide(ratings.map(|(before, by)| RatingChange { before, by }))),
            tournament: self.tournament.map(|id| parse("details", &id)).transpose()?,
            rulings: self.rulings.into_iter().map(Into::into).collect(),
            problem: self.problem.map(|id| parse("details", &id)).transpose()?,
            ..State::new(id, None, self.settings.into(), phase, turn_since)
        })
    }
}

impl From<&Snapshot> for SaveDetails {
    fn from(Snapshot { settings, time_left, outcome, line: _ }: &Snapshot) -> SaveDetails {
        SaveDetails {
            settings: (*settings).into(),
            time_left: time_left.map(store_times),
            outcome: outcome.as_ref().map(Into::into),
        }
    }
}

impl SaveDetails {
    pub fn into_snapshot(self, line: Line) -> Snapshot {
        let (time_left, outcome) = (self.time_left.map(read_times), self.outcome.map(Into::into));
        Snapshot { line, settings: self.settings.into(), time_left, outcome }
    }
}

impl From<Settings> for StoredSettings {
    fn from(Settings { seating, level, think, seed, undo, control, goal }: Settings) -> StoredSettings {
        let side_in = |mode| seating.side().filter(|_| seating.mode() == mode).map(Spelt);
        StoredSettings {
            seating: StoredSeating {
                mode: Spelt(seating.mode()),
                human: side_in(Mode::Ai),
                host: side_in(Mode::Online),
            },
            level,
            think: think.map(|time| time.0),
            seed,
            undo: Spelt(undo),
            control: control.map(Into::into),
            goal: goal.map(|Goal { kind, side, is_spoiled, slip }| StoredGoal {
                kind: Spelt(kind),
                side: Spelt(side),
                spoiled: is_spoiled,
                slip: slip.map(|Slip { ply, best }| (ply, best)),
            }),
        }
    }
}

impl From<StoredSettings> for Settings {
    fn from(StoredSettings { seating, level, think, seed, undo, control, goal }: StoredSettings) -> Settings {
        Settings {
            seating: Seating::new(
                seating.mode.0,
                seating.human.or(seating.host).map_or(Side::First, |side| side.0),
            ),
            level,
            think: think.map(Millis),
            seed,
            undo: undo.0,
            control: control.map(Into::into),
            goal: goal.map(|goal| Goal {
                kind: goal.kind.0,
                side: goal.side.0,
                is_spoiled: goal.spoiled,
                slip: goal.slip.map(|(ply, best)| Slip { ply, best }),
            }),
        }
    }
}

impl From<TimeControl> for StoredControl {
    fn from(TimeControl { initial, increment, per_move }: TimeControl) -> StoredControl {
        StoredControl { initial: initial.0, increment: increment.0, per_move: per_move.map(|time| time.0) }
    }
}

impl From<StoredControl> for TimeControl {
    fn from(StoredControl { initial, increment, per_move }: StoredControl) -> TimeControl {
        TimeControl { initial: Millis(initial), increment: Millis(increment), per_move: per_move.map(Millis) }
    }
}

impl From<&Outcome> for StoredOutcome {
    fn from(Outcome { winner, reason, line }: &Outcome) -> StoredOutcome {
        StoredOutcome { winner: winner.map(Spelt), reason: Spelt(*reason), line: line.clone() }
    }
}

impl From<StoredOutcome> for Outcome {
    fn from(StoredOutcome { winner, reason, line }: StoredOutcome) -> Outcome {
        Outcome { winner: winner.map(|side| side.0), reason: reason.0, line }
    }
}
