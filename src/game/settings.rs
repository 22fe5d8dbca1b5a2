//! What players choose about a game, apart from its position.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{Goal, Millis, TimeControl};
use crate::rules::{Side, Variant};

/// Who plays: `hotseat` (one caller moves both sides), `ai` (against the computer), `online`, or nobody in a `record`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Mode {
    Hotseat,
    Ai,
    Online,
    Record,
}

/// A mode, with the side that its creator took.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Seating {
    Hotseat,
    Ai { human: Side },
    Online { host: Side },
    Record,
}

impl Seating {
    pub fn new(mode: Mode, side: Side) -> Seating {
        match mode {
            Mode::Hotseat => Seating::Hotseat,
            Mode::Record => Seating::Record,
            Mode::Ai => Seating::Ai { human: side },
            Mode::Online => Seating::Online { host: side },
        }
    }

    pub fn mode(self) -> Mode {
        match self {
            Seating::Hotseat => Mode::Hotseat,
            Seating::Record => Mode::Record,
            Seating::Ai { .. } => Mode::Ai,
            Seating::Online { .. } => Mode::Online,
        }
    }

    /// The creator's side, if they play only one.
    pub fn side(self) -> Option<Side> {
        match self {
            Seating::Hotseat | Seating::Record => None,
            Seating::Ai { human: side } | Seating::Online { host: side } => Some(side),
        }
    }

    pub fn computer(self) -> Option<Side> {
        match self {
            Seating::Ai { human } => Some(!human),
            _ => None,
        }
    }

    pub fn creators_seat(self) -> Seat {
        match self {
            Seating::Online { host } => Seat::Side(host),
            _ => Seat::Owner,
        }
    }
}

/// A player's place at a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Seat {
    /// The one player of a game that is not online, who moves every side that the computer does not.
    Owner,
    Side(Side),
}

/// `free`; `once` (no second undo until a new move is played); or `off`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum UndoPolicy {
    #[default]
    Free,
    Once,
    Off,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Settings {
    pub seating: Seating,
    /// Kept in every mode, so that switching back to the computer finds it as it was.
    pub level: u8,
    pub think: Option<Millis>,
    pub seed: Option<u64>,
    pub undo: UndoPolicy,
    pub control: Option<TimeControl>,
    pub goal: Option<Goal>,
}

impl Settings {
    /// The level at which the computer holds nothing back.
    pub const FULL_STRENGTH: u8 = 10;
    pub const DEFAULT_THINK: Millis = Millis::seconds(1);

    pub fn usual_for(variant: Variant) -> Settings {
        Settings {
            undo: if variant.has_chance() { UndoPolicy::Off } else { UndoPolicy::Free },
            ..Settings::default()
        }
    }
}

impl Default for Settings {
    fn default() -> Settings {
        Settings {
            seating: Seating::Hotseat,
            level: 3,
            think: None,
            seed: None,
            undo: UndoPolicy::default(),
            control: None,
            goal: None,
        }
    }
}
