//! A position with a goal, as a teacher sets it, and the tries at it.

use super::{Goal, GoalKind, Line, PlayerId, Refusal, Seating, Settings, Snapshot, State};
use crate::rules::{GameHistory, message};

/// It keeps a position of its own, so that a solution can be written into its save without moving it.
#[derive(Clone, Debug)]
pub struct Problem {
    pub kind: GoalKind,
    /// Without the moves that led to it.
    pub position: GameHistory,
}

/// A game in which someone plays another's problem.
#[derive(Clone, Debug)]
pub struct Attempt {
    pub player: PlayerId,
    pub name: Option<String>,
    pub game: State,
    pub start_fen: String,
    pub ply: usize,
    pub hints: u64,
    pub undos: u64,
}

impl Problem {
    /// For the side that is to move after `ply` of the snapshot's moves; by default, all of them.
    pub fn new(kind: GoalKind, snapshot: &Snapshot, ply: Option<usize>) -> Result<Problem, Refusal> {
        let (history, played) = (snapshot.line.history(), snapshot.line.ply());
        if ply.is_some_and(|ply| ply > played) {
            let message =
                message!("`goal_ply` must be from 0 to {played}.", "`goal_ply` 应在 0 到 {played} 之间。");
            return Err(Refusal::Invalid { field: "goal_ply", message });
        }
        let position =
            GameHistory::restore(history.variant(), &history.until(ply.unwrap_or(played)).fen(), []);
        match position.filter(|position| position.standing().is_none()) {
            Some(position) => Ok(Problem { kind, position }),
            None => {
                let message = message!(
                    "The game is over in this position, so it can have no `goal`. `goal_ply` names an earlier one.",
                    "这个局面已经终局，不能设定 `goal`。可以用 `goal_ply` 指定更早的局面。"
                );
                Err(Refusal::Invalid { field: "goal", message })
            }
        }
    }

    /// Against the computer at full strength.
    pub fn snapshot(&self) -> Snapshot {
        let (mut snapshot, human) =
            (Snapshot::new(Line::untimed(self.position.clone()), None), self.position.turn());
        snapshot.settings = Settings {
            seating: Seating::Ai { human },
            level: Settings::FULL_STRENGTH,
            goal: Some(Goal::new(self.kind, human)),
            ..snapshot.settings
        };
        snapshot
    }
}
