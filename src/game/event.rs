//! What has happened to a game. It is told from the game itself, so no way of changing one can forget to report.

use super::{Game, Mode, Offer, Status, Time};
use crate::rules::Side;

/// A game at one moment: enough to tell later what has happened to it, and whether anyone else has changed it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Revision {
    pub version: u64,
    /// A refund of clock time changes this, and leaves the version alone.
    pub turn_since: Time,
    mode: Mode,
    status: Status,
    ply: usize,
    has_invite: bool,
    offer: Option<Offer>,
    rulings: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    Started,
    Moved,
    TookBack {
        to_ply: usize,
    },
    Offered {
        by: Side,
    },
    /// Of a game that was there before.
    ModeOrStatusChanged,
    /// A game that was there before has been given an invitation.
    Invited,
    /// However it ended, and also if it was over from the start.
    Finished,
    /// An arbiter has changed the result.
    Corrected,
    /// A record, or a game that was over, has changed in any way.
    Revised,
}

impl Game {
    pub fn revision(&self) -> Revision {
        let state = &self.state;
        Revision {
            version: state.version,
            turn_since: state.stopwatch.since,
            mode: state.settings.seating.mode(),
            status: state.status(),
            ply: self.line.ply(),
            has_invite: state.invite.is_some(),
            offer: state.offer,
            rulings: state.rulings.len(),
        }
    }

    /// Without an earlier revision, what happened when the game was opened.
    pub fn events_since(&self, earlier: Option<Revision>) -> Vec<Event> {
        let now = self.revision();
        let then = earlier.unwrap_or(Revision { status: Status::Waiting, ..now });
        let was_settled = matches!(then.status, Status::Finished | Status::Archived);
        let revised = (was_settled && now != then).then_some(Event::Revised);
        if then.status == Status::Archived {
            return Vec::from_iter(revised);
        }
        let of_status = match (then.status, now.status) {
            (Status::Waiting, Status::Playing) => Some(Event::Started),
            (then, Status::Finished) if then != Status::Finished => Some(Event::Finished),
            (_, Status::Finished) if now.rulings > then.rulings => Some(Event::Corrected),
            _ => None,
        };
        let events = [
            (now.ply > then.ply).then_some(Event::Moved),
            (now.ply < then.ply).then_some(Event::TookBack { to_ply: now.ply }),
            now.offer.filter(|_| now.offer != then.offer).map(|Offer { by, .. }| Event::Offered { by }),
            earlier
                .filter(|then| (then.mode, then.status) != (now.mode, now.status))
                .map(|_| Event::ModeOrStatusChanged),
            (now.has_invite && !then.has_invite).then_some(Event::Invited),
            of_status,
            revised,
        ];
        events.into_iter().flatten().collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::{Command, Line, Seat, Snapshot};
    use crate::rules::{GameHistory, Setup};

    fn open(fen: &str) -> Game {
        let history = GameHistory::new(Setup { fen: Some(fen), ..Setup::default() }).unwrap();
        Game::open(Snapshot::new(Line::untimed(history), None), None, Time(0), &mut rand::rng())
    }

    #[test]
    fn a_game_finishes_once_whether_by_a_move_or_at_its_birth() {
        let mut game = open("4k4/9/4N4/9/9/8p/9/1C7/9/3K5 w");
        assert_eq!(game.events_since(None), [Event::Started]);
        let before = game.revision();
        game.apply(Seat::Owner, &Command::Move { text: "b2e2".into(), luck: 0 }, Time(1)).unwrap();
        assert_eq!(
            game.events_since(Some(before)),
            [Event::Moved, Event::ModeOrStatusChanged, Event::Finished]
        );
        assert_eq!(game.events_since(Some(game.revision())), []);
        assert_eq!(open(&game.history().fen()).events_since(None), [Event::Finished]);
    }
}
