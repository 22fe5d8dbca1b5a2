//! Taking moves back: a pop of the log, as far as the game's policy allows.

use super::{Game, Refusal, Seat, StateConflict, Stopwatch, Time, UndoPolicy};
use crate::rules::{Side, message};

impl Game {
    pub(super) fn undo(&mut self, seat: Seat, plies: Option<usize>, now: Time) -> Result<(), Refusal> {
        self.require_under_way()?;
        if self.state.is_online() && self.state.settings.undo != UndoPolicy::Off {
            return Err(StateConflict::UndoNotAllowed.because(message!(
                "In an online game an undo needs your opponent's consent: make an offer of kind `undo`.",
                "联机对局中悔棋须经对手同意：请发起 `undo` 请求。"
            )));
        }
        let plies = self.allowed_undo(self.undo_asker(seat), plies)?;
        self.take_back(plies, now);
        Ok(())
    }

    /// At one device, the side that wants a move back is the one that just moved.
    pub(super) fn undo_asker(&self, seat: Seat) -> Side {
        self.state.side_of(seat).unwrap_or(!self.progress().turn)
    }

    /// How many plies go. The usual step leads back to the asker's previous turn.
    pub(super) fn allowed_undo(&self, asker: Side, plies: Option<usize>) -> Result<usize, Refusal> {
        let step = if asker == self.progress().turn { 2 } else { 1 };
        let (plies, played) = (plies.unwrap_or(step), self.line.ply());
        let ban = match self.state.settings.undo {
            UndoPolicy::Off => Some(message!("Undo is off in this game.", "本局不允许悔棋。")),
            UndoPolicy::Once if !self.state.undone.is_empty() => Some(message!(
                "This game allows no second undo until a new move is played.",
                "本局不能连续悔棋，请先走一步新棋。"
            )),
            UndoPolicy::Once if plies != step => Some(message!(
                "This game allows only one step back: leave out `plies`.",
                "本局每次只能悔一步，请去掉 `plies`。"
            )),
            UndoPolicy::Once | UndoPolicy::Free => None,
        };
        if let Some(message) = ban {
            return Err(StateConflict::UndoNotAllowed.because(message));
        }
        if plies > played {
            return Err(StateConflict::NothingToUndo.because(if played < step {
                message!("You have made no move to take back.", "你还没有走过棋，无棋可悔。")
            } else {
                message!(
                    "Only {played} plies can be taken back, not {plies}.",
                    "最多只能悔 {played} 步，不能悔 {plies} 步。"
                )
            }));
        }
        Ok(plies)
    }

    pub(super) fn take_back(&mut self, plies: usize, now: Time) {
        self.state.undone = self.line.rewind(self.line.ply() - plies);
        self.state.settings.goal = self.state.settings.goal.map(|goal| goal.at(self.line.ply()));
        let timed = self.state.clock.zip(self.state.settings.control);
        self.state.clock = timed.map(|(clock, control)| clock.rewound(control, &self.line));
        self.state.stopwatch = Stopwatch::start(now);
        (self.state.offer, self.state.undo_withdrawn_by) = (None, None);
    }
}
