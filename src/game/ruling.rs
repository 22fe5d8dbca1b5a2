//! What an arbiter can do to a game. Each ruling that changes it is kept with it, for both players to see.

use super::{Clock, Game, Millis, Phase, Refusal, StateConflict, Stopwatch, Time};
use crate::rules::{Ending, Outcome, Side, message};
use crate::text::RulingNote;

/// After so many, a game under way can only be given its result.
pub const MOST_RULINGS: usize = 100;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Decision {
    /// The clocks, without waiting for the first move.
    Start,
    Pause,
    Resume,
    /// The clocks stay as they stand, as at a real board.
    Undo {
        plies: usize,
    },
    AddTime {
        side: Side,
        time: Millis,
    },
    /// No winner is a draw. It corrects the result of a finished game.
    Result {
        winner: Option<Side>,
    },
    /// Ends it without a result, as when neither player has come.
    Abort,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ruling {
    pub decision: Decision,
    /// How many moves had been played.
    pub ply: usize,
    pub at: Time,
    pub note: Option<String>,
}

impl Game {
    /// The version rises unless the game already was as the arbiter wants it.
    ///
    /// The caller first lets the game [`expire`](Game::expire), so that a ruling after the flag finds it over.
    pub fn rule(&mut self, decision: Decision, note: Option<RulingNote>, now: Time) -> Result<(), Refusal> {
        let (before, ply) = (self.state.clone(), self.line.ply());
        let ends_it = matches!(decision, Decision::Result { .. } | Decision::Abort);
        if !ends_it {
            self.require_under_way()?;
        }
        if self.state.rulings.len() >= MOST_RULINGS && !(ends_it && self.state.outcome().is_none()) {
            let message = message!(
                "A game can have {MOST_RULINGS} rulings.",
                "一局棋最多只能有 {MOST_RULINGS} 次裁决。"
            );
            return Err(Refusal::Forbidden(message));
        }
        match decision {
            Decision::Start => self.start_clocks(now)?,
            Decision::Pause => self.enter(Phase::Paused, now),
            Decision::Resume => self.enter(Phase::Playing, now),
            Decision::Undo { plies } => self.put_back(plies, now)?,
            Decision::AddTime { side, time } => {
                let left = &mut self.state.clock.as_mut().ok_or_else(no_clock)?.left[side];
                *left = *left + time;
            }
            Decision::Result { winner } => {
                self.declare(Outcome { winner, ..Outcome::draw(Ending::Ruling) }, now)
            }
            Decision::Abort => self.declare(Outcome::draw(Ending::Aborted), now),
        }
        if self.state != before {
            self.state.rulings.push(Ruling { decision, ply, at: now, note: note.map(String::from) });
            self.touch(now);
        }
        Ok(())
    }

    fn start_clocks(&mut self, now: Time) -> Result<(), Refusal> {
        let clock = self.state.clock.as_mut().ok_or_else(no_clock)?;
        if !clock.has_started(self.line.ply()) {
            clock.is_started = true;
            (self.state.phase, self.state.stopwatch) = (Phase::Playing, Stopwatch::start(now));
        }
        Ok(())
    }

    fn put_back(&mut self, plies: usize, now: Time) -> Result<(), Refusal> {
        let played = self.line.ply();
        if !(1..=played).contains(&plies) {
            return Err(StateConflict::NothingToUndo.because(message!(
                "{played} plies have been played, so {plies} cannot be taken back.",
                "本局走了 {played} 步，不能退回 {plies} 步。"
            )));
        }
        let (clock, reading) = (self.state.clock, self.state.reading(self.progress(), now));
        self.take_back(plies, now);
        self.state.clock = clock.zip(reading).map(|(clock, reading)| Clock {
            left: reading.remaining,
            is_started: true,
            ..clock
        });
        Ok(())
    }

    /// A result that stands already keeps its reason.
    fn declare(&mut self, outcome: Outcome, now: Time) {
        let verdict = |outcome: &Outcome| (outcome.is_result(), outcome.winner);
        if self.state.outcome().map(verdict) != Some(verdict(&outcome)) {
            self.finish(outcome, now);
        }
    }
}

fn no_clock() -> Refusal {
    Refusal::Invalid { field: "action", message: message!("This game has no clock.", "本局不计时。") }
}
