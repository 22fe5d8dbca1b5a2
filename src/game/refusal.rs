//! Why a game refuses a command.

use crate::rules::{Message, MoveError};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Refusal {
    /// The command is sound, but the game is not in a state to take it.
    Conflict(StateConflict, Message),
    /// A game of this mode never takes the command.
    Forbidden(Message),
    Invalid {
        field: &'static str,
        message: Message,
    },
    Move(MoveError),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StateConflict {
    StaleVersion,
    NotYourTurn,
    NotStarted,
    GameOver,
    NothingToUndo,
    UndoNotAllowed,
    NoOffer,
    OfferOpen,
    OfferDeclined,
    SeatTaken,
    MainLineFixed,
}

impl StateConflict {
    pub fn because(self, message: Message) -> Refusal {
        Refusal::Conflict(self, message)
    }
}
