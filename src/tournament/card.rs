//! The rounds as each entrant has lived them.

use serde::Serialize;
use utoipa::ToSchema;

use super::{Entrant, Number, Pairing, PairingResult, Points, Tournament};
use crate::rules::{BySide, Side};

/// What a round brought an entrant.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Fate {
    Win,
    Draw,
    Loss,
    /// The opponent did not come.
    ForfeitWin,
    /// The entrant was paired, and did not come.
    ForfeitLoss,
    /// The game has no result yet.
    Pending,
    Bye,
    /// The entrant was not paired.
    Absent,
    /// The round came before a late entry.
    NotEntered,
}

impl Fate {
    pub fn was_played(self) -> bool {
        matches!(self, Fate::Win | Fate::Draw | Fate::Loss)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Meeting {
    pub opponent: Number,
    /// The entrant's own.
    pub side: Side,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RoundResult {
    /// `None` in a round without an opponent.
    pub meeting: Option<Meeting>,
    pub fate: Fate,
    pub points: Points,
}

/// An entrant with a result for each round that is paired.
pub(super) struct Card<'a> {
    pub entrant: &'a Entrant,
    pub results: Vec<RoundResult>,
}

impl Card<'_> {
    pub fn points(&self) -> Points {
        self.results.iter().map(|result| result.points).sum()
    }

    /// With those at which somebody was absent.
    pub fn meetings(&self) -> impl Iterator<Item = Meeting> {
        self.results.iter().filter_map(|result| result.meeting)
    }

    /// The side of each game that was played.
    pub fn sides(&self) -> impl Iterator<Item = Side> {
        let played = self.results.iter().filter(|result| result.fate.was_played());
        played.filter_map(|result| Some(result.meeting?.side))
    }

    pub fn byes(&self) -> usize {
        self.results.iter().filter(|result| result.fate == Fate::Bye).count()
    }

    pub fn was_ever_paired(&self) -> bool {
        self.results.iter().any(|result| !matches!(result.fate, Fate::Absent | Fate::NotEntered))
    }
}

impl Tournament {
    /// In the order of the entrants.
    pub(super) fn cards(&self) -> Vec<Card<'_>> {
        let result =
            |meeting, fate| RoundResult { meeting, fate, points: self.regulations.scoring().of(fate) };
        let blank = |entrant: &Entrant| {
            let unpaired = |round| if round < entrant.entered_at { Fate::NotEntered } else { Fate::Absent };
            (1..=self.rounds.len()).map(|round| result(None, unpaired(round))).collect()
        };
        let mut cards: Vec<_> =
            self.entrants.iter().map(|entrant| Card { entrant, results: blank(entrant) }).collect();
        for (round_index, round) in self.rounds.iter().enumerate() {
            let mut note = |number, meeting, fate| {
                if let Some(index) = self.index_of(number) {
                    cards[index].results[round_index] = result(meeting, fate);
                }
            };
            for &pairing in &round.pairings {
                match pairing {
                    Pairing::Bye(number) => note(number, None, Fate::Bye),
                    Pairing::Game { seats, result } => {
                        let fates = result.map_or(BySide([Fate::Pending; 2]), PairingResult::fates);
                        for side in Side::BOTH {
                            note(seats[side], Some(Meeting { opponent: seats[!side], side }), fates[side]);
                        }
                    }
                }
            }
        }
        cards
    }
}
