//! A game between players: settings, move log, clock and offer. Pure: time and chance come in as arguments.

mod clock;
mod command;
mod event;
mod goal;
mod id;
mod line;
mod offer;
mod problem;
mod rating;
mod refusal;
mod ruling;
mod seek;
mod settings;
mod snapshot;
mod state;
mod terms;
mod time;
mod undo;

pub use clock::{Clock, Stopwatch, TimeControl};
pub use command::{Command, Edit};
pub use event::{Event, Revision};
pub use goal::{Goal, GoalKind, GoalState, Slip};
pub use id::{
    CollectionId, EntrantId, GameId, InviteCode, MalformedId, PairingId, PlayerId, SaveId, SeekId, SessionId,
    ShareKey, TournamentId,
};
pub use line::{Line, Ply, Timing};
pub use problem::{Attempt, Problem};
pub use rating::{Rating, RatingChange};
pub use refusal::{Refusal, StateConflict};
pub use ruling::{Decision, MOST_RULINGS, Ruling};
pub use seek::{Seek, SeekState, TIMED_SEEK_LIFETIME, UNTIMED_SEEK_LIFETIME, Wish};
pub use settings::{Mode, Seat, Seating, Settings, UndoPolicy};
pub use snapshot::{Save, Snapshot};
pub use state::{
    ClockReading, FIRST_MOVE_ALLOWANCE, Header, INVITATION_LIFETIME, Offer, OfferKind, Phase, Progress,
    State, Status,
};
pub use terms::Terms;
pub use time::{Millis, Time};

use crate::rules::{BySide, Ending, GameHistory, Outcome, Side};
use crate::text::Title;

#[derive(Clone, Debug)]
pub struct Game {
    pub state: State,
    pub line: Line,
}

/// A game without its log, which can be shown without replaying anything.
#[derive(Clone, Debug)]
pub struct Summary {
    pub state: State,
    pub start_fen: String,
    pub ply: usize,
    /// The id of its opening.
    pub opening: Option<String>,
    /// The last move alone, from the position before it.
    pub tail: Line,
}

impl Game {
    /// Opens a game from a snapshot. It is over if the snapshot says so, or if nobody could play on.
    pub fn open(snapshot: Snapshot, title: Option<String>, now: Time, chance: &mut impl rand::Rng) -> Game {
        let Snapshot { line, settings, time_left, outcome } = snapshot;
        let online = settings.seating.mode() == Mode::Online;
        let clock = settings.control.map(|control| {
            // A side whose flag had fallen would lose again at once.
            let kept = time_left.filter(|left| !left.0.contains(&Millis::ZERO));
            Clock::open(line.ply(), kept.unwrap_or(BySide([control.initial; 2])))
        });
        let phase = match outcome.or_else(|| line.history().standing()) {
            Some(outcome) => Phase::Finished(outcome),
            None if online => Phase::Waiting,
            None => Phase::Playing,
        };
        let invite = online.then(|| InviteCode::random(chance));
        let state =
            State { clock, invite, ..State::new(GameId::random(chance), title, settings, phase, now) };
        Game { state, line }
    }

    /// An imported game.
    pub fn archive(
        id: GameId,
        history: GameHistory,
        outcome: Option<Outcome>,
        header: Header,
        title: Option<Title>,
        now: Time,
    ) -> Game {
        let settings = Settings { seating: Seating::Record, ..Settings::usual_for(history.variant()) };
        let phase = Phase::Archived(outcome);
        Game {
            state: State { header, ..State::new(id, title.map(String::from), settings, phase, now) },
            line: Line::untimed(history),
        }
    }

    pub fn history(&self) -> &GameHistory {
        self.line.history()
    }

    pub fn progress(&self) -> Progress {
        Progress { ply: self.line.ply(), turn: self.history().turn() }
    }

    pub fn summary(&self) -> Summary {
        Summary {
            state: self.state.clone(),
            start_fen: self.history().start_fen(),
            ply: self.line.ply(),
            opening: self.history().opening().map(|opening| opening.id.to_owned()),
            tail: self.line.tail(),
        }
    }

    /// Gives a record another main line. Its result stays, like its other tags.
    pub fn retrace(&mut self, history: GameHistory, now: Time) {
        self.line = self.line.retraced(history);
        self.touch(now);
    }

    pub fn deadline(&self) -> Option<Time> {
        self.state.deadline(self.progress())
    }

    pub fn awaits_computer(&self) -> bool {
        self.state.phase == Phase::Playing
            && self.state.settings.seating.computer() == Some(self.progress().turn)
    }

    /// Starts a waiting game, now that its second player has come.
    pub fn begin(&mut self, now: Time) {
        self.change_phase(Phase::Playing, now);
        self.touch(now);
    }

    /// Ends a waiting game that its second player is not coming to.
    pub fn call_off(&mut self, now: Time) {
        self.finish(Outcome::draw(Ending::Aborted), now);
        self.touch(now);
    }

    /// In a tournament's game. Like a title, a name makes no move stale.
    pub fn name_player(&mut self, side: Side, name: &str, now: Time) {
        let retitlings = self.state.retitlings + 1;
        self.state.header.names[side] = Some(name.to_owned());
        self.touch(now);
        self.state.retitlings = retitlings;
    }

    pub fn name_rematch(&mut self, rematch: Option<GameId>, now: Time) {
        self.state.rematch = rematch;
        self.touch(now);
    }

    /// Gives a rematch that was kept for one opponent a code, by which anyone can join it, a guest too, so that it is no
    /// longer rated. Says whether it needed one.
    pub fn invite_anyone(&mut self, code: InviteCode, now: Time) -> bool {
        let is_kept = self.state.phase == Phase::Waiting && self.state.invite.is_none();
        if is_kept {
            (self.state.invite, self.state.is_rated) = (Some(code), false);
            self.touch(now);
        }
        is_kept
    }

    /// Ends the game if its deadline has passed, and says whether it did.
    pub fn expire(&mut self, now: Time) -> bool {
        let Some(deadline) = self.deadline().filter(|&deadline| deadline <= now) else { return false };
        let flagged = self.state.reading(self.progress(), now).and_then(|reading| reading.running);
        let outcome =
            flagged.map_or(Outcome::draw(Ending::Aborted), |loser| self.forfeit(loser, Ending::Timeout));
        self.finish(outcome, deadline);
        self.touch(now);
        true
    }

    /// Nobody wins off the board who could not have won on it (FIDE 5.1.2 and 6.9).
    fn forfeit(&self, loser: Side, reason: Ending) -> Outcome {
        if self.history().can_win(!loser) { Outcome::win(!loser, reason) } else { Outcome::draw(reason) }
    }

    pub fn has_moved(&self, side: Side) -> bool {
        (0..self.line.ply()).take(2).any(|ply| self.history().turn_at(ply) == side)
    }

    pub fn have_both_moved(&self) -> bool {
        self.line.ply() >= Side::BOTH.len()
    }

    fn finish(&mut self, outcome: Outcome, now: Time) {
        // One who was paired and never came loses no rating. In a tournament the game is lost all the same.
        let is_void = self.state.is_rated && self.state.tournament.is_none() && !self.have_both_moved();
        let outcome = if is_void { Outcome::draw(Ending::Aborted) } else { outcome };
        self.change_phase(Phase::Finished(outcome), now);
        self.state.offer = None;
    }

    fn change_phase(&mut self, phase: Phase, now: Time) {
        self.state.stopwatch = Stopwatch { banked: self.state.spent(now), since: now };
        self.state.phase = phase;
    }

    fn touch(&mut self, now: Time) {
        self.state.version += 1;
        self.state.retitlings = 0;
        self.state.updated_at = now;
    }
}

impl Summary {
    pub fn progress(&self) -> Progress {
        Progress { ply: self.ply, turn: self.tail.history().turn() }
    }
}
