//! Game clocks: a total for each side (局时), an increment (加秒) and a cap on each move (步时).

use super::{Line, Millis, Time};
use crate::rules::{BySide, Side};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TimeControl {
    pub initial: Millis,
    pub increment: Millis,
    pub per_move: Option<Millis>,
}

/// Times the present turn, across pauses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stopwatch {
    /// Spent before the last pause.
    pub banked: Millis,
    /// When it last started.
    pub since: Time,
}

impl Stopwatch {
    pub fn start(now: Time) -> Stopwatch {
        Stopwatch { banked: Millis::ZERO, since: now }
    }
}

/// Both sides' time at the start of the present turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Clock {
    pub left: BySide<Millis>,
    /// The ply at which the game was opened. The clock starts once a move follows it.
    pub opened_at: usize,
    pub left_when_opened: BySide<Millis>,
    /// By an arbiter, so it runs even before that move.
    pub is_started: bool,
}

impl Clock {
    pub(super) fn open(ply: usize, left: BySide<Millis>) -> Clock {
        Clock { left, opened_at: ply, left_when_opened: left, is_started: false }
    }

    pub fn has_started(&self, ply: usize) -> bool {
        self.is_started || ply > self.opened_at
    }

    /// How long `side` may take over its present move.
    pub fn allowance(&self, control: TimeControl, side: Side) -> Millis {
        control.per_move.map_or(self.left[side], |cap| cap.min(self.left[side]))
    }

    /// A clock that opens at the end of `line`, with the times that its moves left.
    pub(super) fn logged(control: TimeControl, line: &Line) -> Clock {
        Clock::open(
            line.ply(),
            BySide::from_fn(|side| last_reading(line, side, 0).unwrap_or(control.initial)),
        )
    }

    /// The clock as it stood at the end of `line`, which is a beginning of the moves that it has timed.
    #[must_use]
    pub(super) fn rewound(&self, control: TimeControl, line: &Line) -> Clock {
        if line.ply() < self.opened_at {
            return Clock::logged(control, line);
        }
        let left = |side| last_reading(line, side, self.opened_at).unwrap_or(self.left_when_opened[side]);
        Clock { left: BySide::from_fn(left), ..*self }
    }
}

/// What the last move of `side` left on its clock, looking no further back than ply `first`.
fn last_reading(line: &Line, side: Side, first: usize) -> Option<Millis> {
    let last = (first..line.ply()).rev().find(|&ply| line.history().turn_at(ply) == side)?;
    line.timings()[last].left
}
