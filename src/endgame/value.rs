//! What a position is worth to the side to move, and how that follows from the positions after its moves.
//!
//! A won or lost position has a [`Level`]: a stage, and a count of plies that is odd for the winner.
//!
//! - In stage 0 mate can be forced, and the plies are the distance to it.
//! - An odd stage is a *bind*: the loser must check with every move, or fall into an earlier stage. The plies
//!   count down to the winner's next move without check, so that the checks never become mutual.
//! - In the other even stages the plies count down to a bind.
//!
//! So a winner who always moves to the lowest level allows no cycle but one in which the loser alone keeps checking.

use std::cmp::Ordering;
use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    Loss,
    Draw,
    Win,
}

/// How far a game is from its end. Positions are solved in the order of their levels.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Level(pub u16);

impl Level {
    /// The levels that are kept for mates, and for each later stage.
    const MATE_PLIES: u16 = 1024;
    const STAGE_PLIES: u16 = 384;
    pub const NO_MOVES: Level = Level(0);
    pub const NEVER: Level = Level(u16::MAX);

    pub fn stage(self) -> u16 {
        self.0.checked_sub(Level::MATE_PLIES).map_or(0, |beyond| 1 + beyond / Level::STAGE_PLIES)
    }

    pub fn plies(self) -> u16 {
        self.0.checked_sub(Level::MATE_PLIES).map_or(self.0, |beyond| beyond % Level::STAGE_PLIES)
    }

    pub fn is_win(self) -> bool {
        self.0 % 2 == 1
    }

    pub fn is_bind(self) -> bool {
        self.stage() % 2 == 1
    }

    pub fn next(self) -> Level {
        Level(self.0.saturating_add(1))
    }

    pub fn stage_start(self) -> Level {
        Level(self.0 - self.plies())
    }

    pub fn next_stage(self) -> Level {
        Level(self.stage().saturating_mul(Level::STAGE_PLIES).saturating_add(Level::MATE_PLIES))
    }

    /// Whether there is room for the levels that can follow from this one.
    pub fn has_successors(self) -> bool {
        self.next().stage() == self.stage() && self.next_stage() != Level::NEVER
    }
}

/// What the rule on perpetual check needs to know about a move.
#[derive(Clone, Copy)]
pub(super) enum Manner {
    Capture,
    Quiet,
    Check,
    /// A check that answers a check.
    CrossCheck,
}

/// The worth of a position to the side to move, or of a move to the side that plays it. The better is the greater:
/// a quicker win, or a slower loss.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Value(pub(super) Level);

impl Value {
    pub const DRAW: Value = Value(Level::NEVER);
    pub(super) const NO_MOVES: Value = Value(Level::NO_MOVES);

    pub fn verdict(self) -> Verdict {
        match self {
            Value::DRAW => Verdict::Draw,
            Value(level) if level.is_win() => Verdict::Win,
            Value(_) => Verdict::Loss,
        }
    }

    /// The distance to mate or stalemate. A draw has none, nor has a game that rests on perpetual check.
    pub fn plies(self) -> Option<u16> {
        (self.0.stage() == 0).then(|| self.0.plies())
    }

    /// Whether the game is decided only because perpetual check loses. The loser can then put off mate until the
    /// referee rules on a repetition, so no distance to mate can be promised.
    pub fn rests_on_perpetual_check(self) -> bool {
        self != Value::DRAW && self.0.stage() > 0
    }

    /// The value of a move that leaves the opponent with this one.
    pub(super) fn before(self, manner: Manner) -> Value {
        let Value(level) = self;
        if self == Value::DRAW || !level.is_bind() {
            return Value(level.next());
        }
        let mover_loses = level.is_win();
        Value(match (manner, mover_loses) {
            (Manner::Capture | Manner::Quiet, true) => level.next_stage(),
            (Manner::Check, true) => level.stage_start(),
            (Manner::Capture, false) => level.next_stage().next(),
            (Manner::CrossCheck, true) | (_, false) => level.next(),
        })
    }

    fn merit(self) -> i32 {
        let nearness = i32::from(Level::NEVER.0 - self.0.0);
        if self.0.is_win() { nearness } else { -nearness }
    }
}

impl Ord for Value {
    fn cmp(&self, other: &Value) -> Ordering {
        self.merit().cmp(&other.merit())
    }
}

impl PartialOrd for Value {
    fn partial_cmp(&self, other: &Value) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let verdict = match self.verdict() {
            Verdict::Draw => return f.write_str("a draw"),
            Verdict::Win => "a win",
            Verdict::Loss => "a loss",
        };
        match (self.0.stage(), self.0.plies()) {
            (0, plies) => write!(f, "{verdict} in {plies} plies"),
            (stage, plies) => write!(f, "{verdict} by perpetual check (stage {stage}, {plies} plies)"),
        }
    }
}

impl fmt::Debug for Value {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
