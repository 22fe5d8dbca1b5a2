//! What a committed transaction tells the rest of the server. It says what to read again, not what changed.

use super::Job;
use crate::game::{GameId, PlayerId, Time};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Notice {
    Game {
        id: GameId,
        players: Vec<PlayerId>,
    },
    /// One of the player's tokens, or the account, has ended.
    Account(PlayerId),
    /// Anything may have changed unannounced.
    Missed,
    /// The computer is to move. Like the two below, it is for the server that made the change.
    ComputersTurn(GameId),
    Deadline(GameId, Time),
    Job(Job),
}
