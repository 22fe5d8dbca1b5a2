//! Everything about a game but its moves, which is all that a list of games needs.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{
    Clock, GameId, InviteCode, Millis, RatingChange, Ruling, SaveId, Seat, Seating, Settings, Stopwatch,
    Time, TournamentId,
};
use crate::rules::{BySide, MoveText, Outcome, Side};

pub const INVITATION_LIFETIME: Millis = Millis::days(7);

/// An online game with a clock is aborted if its first move takes longer.
pub const FIRST_MOVE_ALLOWANCE: Millis = Millis::minutes(10);

/// `waiting` (for the second player), `playing`, `paused`, `finished`, or `archived` (a record).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Status {
    Waiting,
    Playing,
    Paused,
    Finished,
    Archived,
}

/// A status, with what belongs to it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Phase {
    Waiting,
    Playing,
    Paused,
    Finished(Outcome),
    Archived(Option<Outcome>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum OfferKind {
    Draw,
    Undo,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Offer {
    pub kind: OfferKind,
    pub by: Side,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct State {
    pub id: GameId,
    /// Rises with every change.
    pub version: u64,
    /// How many of the latest versions of an online game changed nothing but its title.
    pub retitlings: u64,
    pub title: Option<String>,
    pub created_at: Time,
    pub updated_at: Time,
    pub settings: Settings,
    pub phase: Phase,
    pub offer: Option<Offer>,
    /// The side whose move has just withdrawn its own request for an undo.
    pub undo_withdrawn_by: Option<Side>,
    /// How many offers of each side have been declined since the last move.
    pub declined: BySide<u8>,
    /// What the last undo took back, until the next move.
    pub undone: Vec<MoveText>,
    pub clock: Option<Clock>,
    pub stopwatch: Stopwatch,
    /// Kept after it is accepted, so that accepting can be repeated.
    pub invite: Option<InviteCode>,
    pub rematch: Option<GameId>,
    pub header: Header,
    pub is_rated: bool,
    /// Of a rated game, from its start.
    pub ratings: Option<BySide<RatingChange>>,
    /// Whose arbiters rule on it.
    pub tournament: Option<TournamentId>,
    pub rulings: Vec<Ruling>,
    /// The shared save whose problem this is a try at.
    pub problem: Option<SaveId>,
}

/// What an imported record says about its game, or a tournament about one of its own. Other games have an empty one.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Header {
    pub tags: BTreeMap<String, String>,
    pub names: BySide<Option<String>>,
}

/// How far the moves have come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Progress {
    pub ply: usize,
    pub turn: Side,
}

/// What the clocks show at one instant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ClockReading {
    pub remaining: BySide<Millis>,
    pub running: Option<Side>,
    /// How much longer the present move may take.
    pub for_this_move: Millis,
}

impl State {
    pub fn new(id: GameId, title: Option<String>, settings: Settings, phase: Phase, now: Time) -> State {
        State {
            id,
            version: 1,
            retitlings: 0,
            title,
            created_at: now,
            updated_at: now,
            settings,
            phase,
            offer: None,
            undo_withdrawn_by: None,
            declined: BySide::default(),
            undone: Vec::new(),
            clock: None,
            stopwatch: Stopwatch::start(now),
            invite: None,
            rematch: None,
            header: Header::default(),
            is_rated: false,
            ratings: None,
            tournament: None,
            rulings: Vec::new(),
            problem: None,
        }
    }

    /// Whether one who has seen `version` knows all that a command can depend on. A title is no part of that, or an
    /// opponent could make any move stale by changing it.
    pub fn is_known_at(&self, version: u64) -> bool {
        self.version.checked_sub(version).is_some_and(|behind| behind <= self.retitlings)
    }

    pub fn status(&self) -> Status {
        match self.phase {
            Phase::Waiting => Status::Waiting,
            Phase::Playing => Status::Playing,
            Phase::Paused => Status::Paused,
            Phase::Finished(_) => Status::Finished,
            Phase::Archived(_) => Status::Archived,
        }
    }

    pub fn outcome(&self) -> Option<&Outcome> {
        match &self.phase {
            Phase::Finished(outcome) | Phase::Archived(Some(outcome)) => Some(outcome),
            _ => None,
        }
    }

    pub fn is_online(&self) -> bool {
        matches!(self.settings.seating, Seating::Online { .. })
    }

    pub fn is_under_way(&self) -> bool {
        matches!(self.phase, Phase::Playing | Phase::Paused)
    }

    /// Whether it is a record, or has been played to its end.
    pub fn is_settled(&self) -> bool {
        matches!(self.phase, Phase::Finished(_) | Phase::Archived(_))
    }

    pub fn is_record(&self) -> bool {
        self.settings.seating == Seating::Record
    }

    /// The one side that `seat` plays, unless it plays both.
    pub fn side_of(&self, seat: Seat) -> Option<Side> {
        match seat {
            Seat::Side(side) => Some(side),
            Seat::Owner => self.settings.seating.side(),
        }
    }

    pub fn may_move(&self, seat: Seat, side: Side) -> bool {
        !self.is_record() && self.side_of(seat).is_none_or(|own| own == side)
    }

    /// How long the side to move has been thinking.
    pub fn spent(&self, now: Time) -> Millis {
        let running =
            if self.phase == Phase::Playing { now.since(self.stopwatch.since) } else { Millis::ZERO };
        self.stopwatch.banked + running
    }

    pub fn reading(&self, Progress { ply, turn }: Progress, now: Time) -> Option<ClockReading> {
        let (clock, control) = self.clock.zip(self.settings.control)?;
        let allowance = clock.allowance(control, turn);
        let charged = if clock.has_started(ply) { self.spent(now).min(allowance) } else { Millis::ZERO };
        let mut remaining = clock.left;
        remaining[turn] = remaining[turn] - charged;
        let running = (clock.has_started(ply) && self.phase == Phase::Playing).then_some(turn);
        Some(ClockReading { remaining, running, for_this_move: allowance - charged })
    }

    /// When the game ends if nobody acts.
    pub fn deadline(&self, Progress { ply, turn }: Progress) -> Option<Time> {
        let allowance = match self.phase {
            Phase::Waiting => return Some(self.created_at + INVITATION_LIFETIME),
            Phase::Paused | Phase::Finished(_) | Phase::Archived(_) => return None,
            Phase::Playing => match self.clock.zip(self.settings.control)? {
                (clock, control) if clock.has_started(ply) => clock.allowance(control, turn),
                // In a tournament the arbiter decides when someone has not come.
                _ if self.is_online() && self.tournament.is_none() => FIRST_MOVE_ALLOWANCE,
                _ => return None,
            },
        };
        Some(self.stopwatch.since + (allowance - self.stopwatch.banked))
    }
}
