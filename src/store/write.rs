//! A change to the database, built up as data and then committed whole or not at all.

use super::sql::Statement;
use crate::game::{GameId, PlayerId, Time};

/// A condition of a write that no longer held when its turn came.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Clash {
    /// Someone else changed or deleted the row first.
    Changed,
    /// The idempotency key is in use.
    KeyTaken,
    /// The player has no room for another game or save.
    Full,
}

/// What a committed write tells the rest of the server. It says what to read again, not what changed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Notice {
    Game {
        id: GameId,
        deadline: Option<Time>,
        awaits_computer: bool,
    },
    /// The player's token or account has ended.
    Player(PlayerId),
    /// A review was asked for.
    Review(GameId),
    /// Any game may have changed unannounced, so all are to be read again.
    Missed,
}

impl Notice {
    /// For a game's watchers only: no duty follows from it.
    pub(super) fn look_at(id: &GameId) -> Notice {
        Notice::Game { id: id.clone(), deadline: None, awaits_computer: false }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Write {
    /// Each with the clash that it is if it changes no row.
    pub(super) statements: Vec<(Statement, Option<Clash>)>,
    pub(super) notices: Vec<Notice>,
}

impl Write {
    /// Both in one transaction.
    #[must_use]
    pub fn then(mut self, other: Write) -> Write {
        self.statements.extend(other.statements);
        self.notices.extend(other.notices);
        self
    }

    pub fn statement_count(&self) -> usize {
        self.statements.len()
    }

    pub(super) fn run(mut self, statement: Statement) -> Write {
        self.statements.push((statement, None));
        self
    }

    pub(super) fn require(mut self, statement: Statement, otherwise: Clash) -> Write {
        self.statements.push((statement, Some(otherwise)));
        self
    }

    pub(super) fn announce(mut self, notice: Notice) -> Write {
        self.notices.push(notice);
        self
    }
}
