//! What players can do to a game. A command either gives the next state or changes nothing.

use super::{
    Game, Header, Millis, Mode, OfferKind, Phase, Refusal, Seat, Seating, StateConflict, Stopwatch, Time,
    Timing,
};
use crate::rules::{Ending, Message, Outcome, Side, message};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Command {
    /// `luck` is a random number, for a move whose outcome is up to chance.
    Move {
        text: String,
        luck: u64,
    },
    Undo {
        plies: Option<usize>,
    },
    Resign {
        side: Option<Side>,
    },
    /// The computer answers a draw offer at once, so its answer comes with the offer.
    Offer {
        kind: OfferKind,
        computer_would_draw: bool,
    },
    Accept,
    Decline,
    Pause,
    Resume,
    Edit(Edit),
}

/// Changes to a game's settings. `None` leaves one as it is.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Edit {
    pub title: Option<Option<String>>,
    pub mode: Option<Mode>,
    pub side: Option<Side>,
    pub level: Option<u8>,
    /// Of a record, with its result.
    pub header: Option<(Header, Option<Outcome>)>,
}

impl Game {
    /// Carries out a command. The version rises unless the game already was as the command asks.
    ///
    /// The caller first lets the game [`expire`](Game::expire), so that a late move finds it over.
    pub fn apply(&mut self, seat: Seat, command: &Command, now: Time) -> Result<(), Refusal> {
        let before = (self.state.clone(), self.line.ply());
        match *command {
            Command::Move { ref text, luck } => self.play(seat, text, luck, now),
            Command::Undo { plies } => self.undo(seat, plies, now),
            Command::Resign { side } => self.resign(seat, side, now),
            Command::Offer { kind, computer_would_draw } => self.offer(seat, kind, computer_would_draw, now),
            Command::Accept => self.accept(seat, now),
            Command::Decline => self.decline(seat),
            Command::Pause => self.pause_or_resume(Phase::Paused, now),
            Command::Resume => self.pause_or_resume(Phase::Playing, now),
            Command::Edit(ref edit) => self.edit(edit),
        }?;
        if (&self.state, self.line.ply()) != (&before.0, before.1) {
            self.touch(now);
            // The title is all that an edit can change in an online game.
            if self.state.is_online() && matches!(command, Command::Edit(_)) {
                self.state.retitlings = before.0.retitlings + 1;
            }
        }
        Ok(())
    }

    fn play(&mut self, seat: Seat, text: &str, luck: u64, now: Time) -> Result<(), Refusal> {
        self.require_under_way()?;
        if self.state.phase == Phase::Paused {
            return Err(StateConflict::NotStarted.because(match self.state.tournament {
                Some(_) => message!("The arbiter has paused the game.", "裁判已暂停对局。"),
                None => message!("The game is paused. Resume it first.", "对局已暂停，请先继续对局。"),
            }));
        }
        let progress = self.progress();
        if !self.state.may_move(seat, progress.turn) {
            let Message { en, zh } = self.history().variant().color(progress.turn).name();
            let message = message!("It is {en}'s turn. Wait for that move.", "现在轮到{zh}走棋，请等待。");
            return Err(StateConflict::NotYourTurn.because(message));
        }

        let reading = self.state.reading(progress, now).zip(self.state.settings.control);
        let left = reading.map(|(reading, control)| {
            // The move that starts the clock is neither charged nor rewarded.
            reading.remaining[progress.turn] + reading.running.map_or(Millis::ZERO, |_| control.increment)
        });
        self.line.play(text, luck, Timing { spent: self.state.spent(now), left }).map_err(Refusal::Move)?;

        if let Some((clock, left)) = self.state.clock.as_mut().zip(left) {
            clock.left[progress.turn] = left;
        }
        self.state.stopwatch = Stopwatch::start(now);
        self.settle_offer_by_move(progress.turn);
        self.state.undone.clear();
        if let Some(outcome) = self.history().verdict() {
            self.finish(outcome, now);
        }
        Ok(())
    }

    fn resign(&mut self, seat: Seat, side: Option<Side>, now: Time) -> Result<(), Refusal> {
        self.require_under_way()?;
        let loser = side.or(self.state.side_of(seat)).unwrap_or(self.progress().turn);
        if !self.state.may_move(seat, loser) {
            let message = message!(
                "You can resign only for yourself. `side` is for hotseat games.",
                "只能为自己认输。`side` 仅用于同屏对局。"
            );
            return Err(Refusal::Invalid { field: "side", message });
        }
        self.finish(self.forfeit(loser, Ending::Resignation), now);
        Ok(())
    }

    fn pause_or_resume(&mut self, phase: Phase, now: Time) -> Result<(), Refusal> {
        self.require_unfinished()?;
        if self.state.is_online() {
            return Err(Refusal::Forbidden(message!(
                "An online game cannot be paused.",
                "联机对局不能暂停。"
            )));
        }
        self.enter(phase, now);
        Ok(())
    }

    pub(super) fn enter(&mut self, phase: Phase, now: Time) {
        if self.state.phase != phase {
            self.change_phase(phase, now);
        }
    }

    fn edit(&mut self, edit: &Edit) -> Result<(), Refusal> {
        if self.state.tournament.is_some() {
            return Err(Refusal::Forbidden(message!(
                "A tournament's game cannot be changed.",
                "比赛的对局不能修改。"
            )));
        }
        if edit.header.is_some() && !self.state.is_record() {
            let message = message!(
                "Only a record has tags to edit. Make one `from` this game, with the mode `record`.",
                "只有棋谱才能修改标签。可以用 `from` 和 `record` 模式把本局复制为棋谱。"
            );
            return Err(Refusal::Invalid { field: "tags", message });
        }
        let old = self.state.settings;
        let side = edit.side.or(old.seating.side()).unwrap_or(self.progress().turn);
        let seating = Seating::new(edit.mode.unwrap_or(old.seating.mode()), side);
        let level = edit.level.unwrap_or(old.level);
        if (seating, level) != (old.seating, old.level) {
            self.require_unfinished()?;
            if self.state.is_online() || !matches!(seating.mode(), Mode::Hotseat | Mode::Ai) {
                let message = message!(
                    "A game is online from its creation or never, and an online game keeps its sides. Start a new game `from` this one.",
                    "联机模式只能在创建对局时指定，联机对局也不能换边。可以用 `from` 从本局新开一局。"
                );
                return Err(Refusal::Invalid { field: "mode", message });
            }
            (self.state.settings.seating, self.state.settings.level) = (seating, level);
            self.state.settings.goal = old.goal.map(|goal| goal.carried_over(&old, self.line.ply()));
            self.state.offer = None;
        }
        if let Some((header, outcome)) = edit.header.clone() {
            (self.state.header, self.state.phase) = (header, Phase::Archived(outcome));
        }
        if let Some(title) = &edit.title {
            self.state.title.clone_from(title);
        }
        Ok(())
    }

    pub fn require_unfinished(&self) -> Result<(), Refusal> {
        let reason = self
            .state
            .outcome()
            .map(|outcome| outcome.reason)
            .or(self.state.is_record().then_some(Ending::Recorded));
        let Some(Message { en, zh }) = reason.map(Ending::name) else { return Ok(()) };
        Err(StateConflict::GameOver.because(message!(
            "The game is over ({en}). To play on, open a new game `from` one of its plies.",
            "对局已经结束（{zh}）。如需续弈，请用 `from` 从其中任意一步开一局新棋。"
        )))
    }

    /// Playing or paused.
    pub fn require_under_way(&self) -> Result<(), Refusal> {
        if self.state.phase == Phase::Waiting {
            return Err(StateConflict::NotStarted.because(message!(
                "The game starts when the second player accepts the invitation.",
                "对手接受邀请后对局才会开始。"
            )));
        }
        self.require_unfinished()
    }
}
