//! Why a tournament refuses a change.

use crate::rules::{Message, message};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Refusal {
    /// The change is sound, but the tournament is not in a state to take it.
    Conflict(Conflict, Message),
    Invalid {
        field: &'static str,
        message: Message,
    },
    /// It has no such entrant, round or board.
    NotFound(Message),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Conflict {
    /// A game still lacks its result.
    RoundUnfinished,
    /// A round cannot be taken back, since it has been played in or another follows it.
    RoundBegun,
    /// Too few are present, or every pairing would break a rule.
    NoPairing,
    /// The change is possible only before the first round.
    Started,
    /// It has as many entrants as it can have.
    Full,
    /// Its last round has been paired.
    Over,
}

impl Conflict {
    pub(super) fn because(self, message: Message) -> Refusal {
        Refusal::Conflict(self, message)
    }
}

impl Refusal {
    pub fn message(&self) -> &Message {
        match self {
            Refusal::Conflict(_, message) | Refusal::Invalid { message, .. } | Refusal::NotFound(message) => {
                message
            }
        }
    }

    pub(super) fn no_round(number: usize) -> Refusal {
        Refusal::NotFound(message!("Round {number} has not been paired.", "第 {number} 轮尚未编排。"))
    }
}
