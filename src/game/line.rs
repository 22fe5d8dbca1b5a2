//! The move log: a start position and its moves, each with its time. Everything else follows from it.

use std::fmt::Write;

use super::Millis;
use crate::rules::{GameHistory, MoveError, MoveText, Variant};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Timing {
    pub spent: Millis,
    /// What the mover's clock showed after the move.
    pub left: Option<Millis>,
}

/// A number of moves that a [`Line`] has been found to reach. 0 is its start.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ply(usize);

impl Ply {
    pub fn number(self) -> usize {
        self.0
    }
}

#[derive(Clone, Debug)]
pub struct Line {
    history: GameHistory,
    timings: Vec<Timing>,
}

impl Line {
    /// Moves that were given all at once, and so took no time.
    pub fn untimed(history: GameHistory) -> Line {
        Line { timings: vec![Timing::default(); history.ply()], history }
    }

    /// Reads what [`Line::log`] wrote. `None` means that the text is damaged.
    pub fn restore(variant: Variant, start_fen: &str, log: &str) -> Option<Line> {
        let plies = log.bytes().filter(|&byte| byte == b' ').count() + 1;
        let (mut moves, mut timings) = (Vec::with_capacity(plies), Vec::with_capacity(plies + 1));
        for entry in log.split_ascii_whitespace() {
            let (text, times) = cut_at_comma(entry);
            let (spent, left) = times.map(cut_at_comma).unzip();
            let time =
                |millis: Option<&str>| millis.map(|millis| millis.parse().map(Millis)).transpose().ok();
            moves.push(text);
            timings.push(Timing { spent: time(spent)?.unwrap_or_default(), left: time(left.flatten())? });
        }
        Some(Line { history: GameHistory::restore(variant, start_fen, moves)?, timings })
    }

    /// The moves from `first` on as text, such as `h2e2,1500,598500 h9g7,900,599100`.
    pub fn log(&self, first: usize) -> String {
        let mut log = String::with_capacity(self.ply().saturating_sub(first) * 12);
        for (text, timing) in self.history.texts().iter().zip(&self.timings).skip(first) {
            if !log.is_empty() {
                log.push(' ');
            }
            log.push_str(text);
            _ = match *timing {
                Timing { spent, left: Some(left) } => write!(log, ",{},{}", spent.0, left.0),
                Timing { spent: Millis::ZERO, left: None } => Ok(()),
                Timing { spent, left: None } => write!(log, ",{}", spent.0),
            };
        }
        log
    }

    pub fn history(&self) -> &GameHistory {
        &self.history
    }

    pub fn timings(&self) -> &[Timing] {
        &self.timings
    }

    pub fn ply(&self) -> usize {
        self.timings.len()
    }

    pub fn ply_numbered(&self, number: usize) -> Option<Ply> {
        (number <= self.ply()).then_some(Ply(number))
    }

    pub fn has_moves_of(&self, other: &Line) -> bool {
        self.history.texts() == other.history.texts()
    }

    #[must_use]
    pub fn until(&self, ply: usize) -> Line {
        Line { history: self.history.until(ply), timings: self.timings.iter().take(ply).copied().collect() }
    }

    /// The last move alone, from the position before it.
    pub(super) fn tail(&self) -> Line {
        let timings = Vec::from_iter(self.timings.last().copied());
        Line { history: self.history.last_move(), timings }
    }

    /// Other moves from the same start. Those that it has in common keep their times.
    #[must_use]
    pub fn retraced(&self, history: GameHistory) -> Line {
        let shared = self.history.texts().iter().zip(history.texts()).take_while(|(old, new)| old == new);
        let mut timings = self.timings[..shared.count()].to_vec();
        timings.resize(history.ply(), Timing::default());
        Line { history, timings }
    }

    pub(super) fn play(&mut self, text: &str, luck: u64, timing: Timing) -> Result<(), MoveError> {
        self.history.play_live(text, luck)?;
        self.timings.push(timing);
        Ok(())
    }

    /// Pops the moves after `ply`, and returns them in the order in which they were played.
    pub(super) fn rewind(&mut self, ply: usize) -> Vec<MoveText> {
        let undone = self.history.texts()[ply..].to_vec();
        *self = self.until(ply);
        undone
    }

    pub(super) fn forget_clock(&mut self) {
        self.timings.iter_mut().for_each(|timing| timing.left = None);
    }
}

/// On a few bytes this is several times as quick as `split_once`.
fn cut_at_comma(text: &str) -> (&str, Option<&str>) {
    let comma = text.bytes().position(|byte| byte == b',');
    comma.map_or((text, None), |comma| (&text[..comma], Some(&text[comma + 1..])))
}
