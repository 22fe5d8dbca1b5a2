//! What a problem asks of its solver. It is achieved only on the board, and only against the best defence.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{Game, Millis, Seating, Settings, State, TimeControl};
use crate::rules::{Ending, MoveText, Side};

/// Under a tighter clock than this the computer would think for less than its usual time.
const SHORTEST_FAIR_CLOCK: Millis = Millis::minutes(1);
const SHORTEST_FAIR_MOVE: Millis = Millis::seconds(2);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum GoalKind {
    Win,
    Draw,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Goal {
    pub kind: GoalKind,
    pub side: Side,
    /// Some of the moves were played against a weaker defence than the present settings give.
    pub is_spoiled: bool,
    pub slip: Option<Slip>,
}

/// The solver's move after which an endgame table shows that the goal is out of reach.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Slip {
    /// Counted from 1.
    pub ply: usize,
    /// What should have been played, if anything is known to be better.
    pub best: Option<MoveText>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum GoalState {
    Open,
    Achieved,
    Failed,
}

impl Goal {
    pub fn new(kind: GoalKind, side: Side) -> Goal {
        Goal { kind, side, is_spoiled: false, slip: None }
    }

    /// How the goal stands after `ply` moves, if a win is to take no more than `mate_in` of the solver's.
    pub fn state(self, game: &State, ply: usize, mate_in: Option<u8>) -> GoalState {
        let spare_plies = mate_in.map_or(usize::MAX, |moves| (2 * usize::from(moves)).saturating_sub(ply));
        if !self.is_in_play(&game.settings) || spare_plies == 0 {
            return GoalState::Failed;
        }
        let Some(outcome) = game.outcome() else {
            return if spare_plies > 1 { GoalState::Open } else { GoalState::Failed };
        };
        let is_off_the_board = matches!(
            outcome.reason,
            Ending::Resignation | Ending::Agreement | Ending::Timeout | Ending::Aborted | Ending::Recorded
        );
        let is_enough = outcome.winner.map_or(self.kind == GoalKind::Draw, |winner| winner == self.side);
        if is_enough && !is_off_the_board { GoalState::Achieved } else { GoalState::Failed }
    }

    /// The goal as it goes on under new settings, once `ply` moves have been played under the `old` ones.
    #[must_use]
    pub(super) fn carried_over(self, old: &Settings, ply: usize) -> Goal {
        Goal { is_spoiled: ply > 0 && (self.is_spoiled || !self.is_well_defended(old)), ..self.at(ply) }
    }

    /// The goal as it was after `ply` moves.
    #[must_use]
    pub(super) fn at(self, ply: usize) -> Goal {
        Goal { slip: self.slip.filter(|slip| slip.ply <= ply), ..self }
    }

    /// Whether it is still for the moves to decide it.
    pub fn is_in_play(self, settings: &Settings) -> bool {
        !self.is_spoiled && self.slip.is_none() && self.is_well_defended(settings)
    }

    fn is_well_defended(self, settings: &Settings) -> bool {
        let is_fair = |control: TimeControl| {
            control.initial >= SHORTEST_FAIR_CLOCK
                && control.per_move.is_none_or(|cap| cap >= SHORTEST_FAIR_MOVE)
        };
        settings.seating == Seating::Ai { human: self.side }
            && settings.level == Settings::FULL_STRENGTH
            && settings.think.is_none_or(|time| time >= Settings::DEFAULT_THINK)
            && settings.control.is_none_or(is_fair)
    }
}

impl Game {
    /// It belongs to the move that has just been applied, and so leaves the version alone.
    pub fn lose_goal(&mut self, slip: Slip) {
        self.state.settings.goal.iter_mut().for_each(|goal| goal.slip = Some(slip));
    }
}
