//! A round: who sits at each board, and how it ended.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{Fate, Number};
use crate::rules::{BySide, Side};

/// Who won, or who did not come.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum PairingResult {
    First,
    Draw,
    Second,
    FirstAbsent,
    SecondAbsent,
    BothAbsent,
}

impl PairingResult {
    /// Of a game that was played. No winner means a draw.
    pub fn won_by(winner: Option<Side>) -> PairingResult {
        match winner {
            Some(Side::First) => PairingResult::First,
            Some(Side::Second) => PairingResult::Second,
            None => PairingResult::Draw,
        }
    }

    /// `None` if both are there.
    pub fn of_absence(is_absent: BySide<bool>) -> Option<PairingResult> {
        match is_absent.0 {
            [false, false] => None,
            [true, false] => Some(PairingResult::FirstAbsent),
            [false, true] => Some(PairingResult::SecondAbsent),
            [true, true] => Some(PairingResult::BothAbsent),
        }
    }

    pub fn was_played(self) -> bool {
        matches!(self, PairingResult::First | PairingResult::Draw | PairingResult::Second)
    }

    pub fn fates(self) -> BySide<Fate> {
        BySide(match self {
            PairingResult::First => [Fate::Win, Fate::Loss],
            PairingResult::Draw => [Fate::Draw, Fate::Draw],
            PairingResult::Second => [Fate::Loss, Fate::Win],
            PairingResult::FirstAbsent => [Fate::ForfeitLoss, Fate::ForfeitWin],
            PairingResult::SecondAbsent => [Fate::ForfeitWin, Fate::ForfeitLoss],
            PairingResult::BothAbsent => [Fate::ForfeitLoss, Fate::ForfeitLoss],
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pairing {
    Game { seats: BySide<Number>, result: Option<PairingResult> },
    Bye(Number),
}

impl Pairing {
    /// Without a second it is a bye, which has no result.
    pub fn new(first: Number, second: Option<Number>, result: Option<PairingResult>) -> Pairing {
        second.map_or(Pairing::Bye(first), |second| Pairing::Game { seats: BySide([first, second]), result })
    }

    pub fn first(self) -> Number {
        match self {
            Pairing::Game { seats, .. } => seats[Side::First],
            Pairing::Bye(number) => number,
        }
    }

    pub fn second(self) -> Option<Number> {
        if let Pairing::Game { seats, .. } = self { Some(seats[Side::Second]) } else { None }
    }

    pub fn result(self) -> Option<PairingResult> {
        if let Pairing::Game { result, .. } = self { result } else { None }
    }

    /// Whether it is a game that waits for its result.
    pub fn is_pending(self) -> bool {
        matches!(self, Pairing::Game { result: None, .. })
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Round {
    /// By board, from board 1. Byes come last.
    pub pairings: Vec<Pairing>,
}

impl Round {
    pub fn is_finished(&self) -> bool {
        !self.pairings.iter().any(|pairing| pairing.is_pending())
    }

    /// Everyone who has a game or a bye.
    pub fn seated(&self) -> impl Iterator<Item = Number> {
        self.pairings.iter().flat_map(|pairing| [Some(pairing.first()), pairing.second()]).flatten()
    }

    pub(super) fn with_byes_last(mut pairings: Vec<Pairing>) -> Round {
        pairings.sort_by_key(|pairing| pairing.second().is_none());
        Round { pairings }
    }
}
