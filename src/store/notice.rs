//! What a committed transaction tells the rest of the server. It says what to read again, not what changed.

use super::Job;
use crate::game::{GameId, PlayerId, SeekId, Time, TournamentId};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Notice {
    /// With its players, if it is online.
    Game {
        id: GameId,
        players: Vec<PlayerId>,
    },
    Seek {
        id: SeekId,
        players: Vec<PlayerId>,
    },
    /// One of its games has changed, or without one the tournament itself.
    Tournament {
        id: TournamentId,
        game: Option<GameId>,
    },
    /// One of the player's sessions, or the account, has ended.
    Account(PlayerId),
    /// Anything may have changed unannounced.
    Missed,
    /// The computer is to move. Like those below, it is for the server that made the change.
    ComputersTurn(GameId),
    Deadline(GameId, Time),
    Job(Job),
    Webhook,
}

impl Notice {
    /// How it travels to another process, if it is one that wakes streams.
    pub(super) fn word(&self) -> Option<String> {
        let naming = |start, players: &[PlayerId]| {
            players.iter().fold(start, |word, player| format!("{word}:{player}"))
        };
        Some(match self {
            Notice::Game { id, players } => naming(format!("g:{id}"), players),
            Notice::Seek { id, players } => naming(format!("s:{id}"), players),
            Notice::Tournament { id, game } => format!("t:{id}:{}", game.as_ref().map_or("", GameId::as_str)),
            Notice::Account(player) => format!("a:{player}"),
            Notice::Missed => "*".into(),
            Notice::ComputersTurn(_) | Notice::Deadline(..) | Notice::Job(_) | Notice::Webhook => {
                return None;
            }
        })
    }

    pub(super) fn from_word(word: &str) -> Notice {
        let mut parts = word.split(':');
        let (kind, id) = (parts.next(), parts.next().unwrap_or_default());
        let game = parts.clone().next().and_then(|game| game.parse().ok());
        let players = parts.filter_map(|player| player.parse().ok()).collect();
        let notice = match kind {
            Some("g") => id.parse().map(|id| Notice::Game { id, players }),
            Some("s") => id.parse().map(|id| Notice::Seek { id, players }),
            Some("t") => id.parse().map(|id| Notice::Tournament { id, game }),
            Some("a") => id.parse().map(Notice::Account),
            _ => Ok(Notice::Missed),
        };
        notice.unwrap_or(Notice::Missed)
    }
}
