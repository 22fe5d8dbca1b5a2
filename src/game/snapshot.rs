//! A copy of a game at one ply. New games open from one, and a save (残局) is one with a name.

use super::{Game, GameId, Line, Millis, Ply, Problem, Refusal, SaveId, Seating, Settings, Time};
use crate::rules::{BySide, GameHistory, Outcome, Side, message};

#[derive(Clone, Debug)]
pub struct Snapshot {
    pub line: Line,
    pub settings: Settings,
    /// Each side's time, under the settings' time control.
    pub time_left: Option<BySide<Millis>>,
    /// How the game ended, if it ended here.
    pub outcome: Option<Outcome>,
}

#[derive(Clone, Debug)]
pub struct Save {
    pub id: SaveId,
    pub name: String,
    pub note: Option<String>,
    /// Rises with every change.
    pub version: u64,
    pub created_at: Time,
    pub updated_at: Time,
    /// The game that it was copied from, which may have changed or gone since.
    pub source: Option<GameId>,
    pub snapshot: Snapshot,
    pub problem: Option<Problem>,
    /// Now or ever: whoever had the key keeps the id.
    pub was_shared: bool,
}

impl Snapshot {
    pub fn new(line: Line, outcome: Option<Outcome>) -> Snapshot {
        Snapshot { settings: Settings::usual_for(line.history().variant()), line, time_left: None, outcome }
    }

    /// The snapshot as it was after `ply` moves; by default, all of them.
    pub fn at(self, ply: Option<usize>) -> Result<Snapshot, Refusal> {
        let played = self.line.ply();
        let Some(ply) = self.line.ply_numbered(ply.unwrap_or(played)) else {
            let message = message!("`ply` must be from 0 to {played}.", "`ply` 应在 0 到 {played} 之间。");
            return Err(Refusal::Invalid { field: "ply", message });
        };
        Ok(self.until(ply))
    }

    #[must_use]
    pub fn until(self, ply: Ply) -> Snapshot {
        if ply.number() == self.line.ply() {
            return self;
        }
        let line = self.line.until(ply.number());
        let time_left = self.settings.control.map(|control| super::Clock::logged(control, &line).left);
        let goal = self.settings.goal.map(|goal| goal.at(line.ply()));
        Snapshot { line, settings: Settings { goal, ..self.settings }, time_left, outcome: None }
    }

    /// With other moves from the same start. It has ended only if they end it.
    #[must_use]
    pub fn retraced(self, history: GameHistory) -> Snapshot {
        if history.texts() == self.line.history().texts() {
            return self;
        }
        Snapshot { outcome: history.verdict(), line: self.line.retraced(history), ..self }
    }

    /// Takes other settings. Times that were kept under another time control mean nothing under the new one.
    #[must_use]
    pub fn with_settings(mut self, settings: Settings) -> Snapshot {
        if settings.control != self.settings.control {
            self.time_left = None;
            self.line.forget_clock();
        }
        let goal = settings.goal.map(|goal| goal.carried_over(&self.settings, self.line.ply()));
        Snapshot { settings: Settings { goal, ..settings }, ..self }
    }
}

impl Game {
    /// A copy to keep or to play on from. The opponent of an online game does not come with it.
    pub fn snapshot(&self, now: Time) -> Snapshot {
        let mut settings = self.state.settings;
        if self.state.is_online() || self.state.is_record() {
            settings.seating = Seating::Hotseat;
        }
        let time_left = self.state.reading(self.progress(), now).map(|reading| reading.remaining);
        Snapshot { line: self.line.clone(), settings, time_left, outcome: self.state.outcome().cloned() }
    }

    /// The same start and settings, for a creator who has played `side`.
    pub fn restarted(&self, side: Side, swaps_sides: bool) -> Snapshot {
        let swapped = |side: Side| if swaps_sides { !side } else { side };
        let seating = if self.state.is_record() {
            Seating::Hotseat
        } else {
            Seating::new(self.state.settings.seating.mode(), swapped(side))
        };
        let snapshot = Snapshot::new(self.line.until(0), None)
            .with_settings(Settings { seating, ..self.state.settings });
        // Whoever gave odds of time gives them again.
        let odds = self.state.clock.filter(|clock| clock.opened_at == 0).map(|clock| clock.left_when_opened);
        let time_left = odds.map(|odds| BySide::from_fn(|side| odds[swapped(side)]));
        Snapshot { time_left, ..snapshot }
    }
}
