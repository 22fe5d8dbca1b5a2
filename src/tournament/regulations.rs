//! What the organiser decides: the system, the rounds, the points and the tie-breaks.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{Refusal, Scoring, Tiebreak, berger};
use crate::rules::{Message, message};

pub const MOST_ENTRANTS: usize = 1_000;
pub const MOST_ROUNDS: usize = 100;

/// As many as can all meet twice within [`MOST_ROUNDS`].
pub const MOST_IN_ROUND_ROBIN: usize = MOST_ROUNDS / 2;

/// How rounds are paired.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(as = TournamentSystem)]
pub enum System {
    Swiss,
    RoundRobin,
}

impl System {
    pub fn name(self) -> Message {
        match self {
            System::Swiss => message!("Swiss system", "积分编排制"),
            System::RoundRobin => message!("Round robin", "循环制"),
        }
    }

    /// Buchholz says little in a round robin, where all have the same opponents.
    fn usual_tiebreaks(self) -> Vec<Tiebreak> {
        use Tiebreak::{
            Buchholz, BuchholzCut, DirectEncounter, Progressive, SonnebornBerger, Wins, WinsSecond,
        };
        match self {
            System::Swiss => vec![Buchholz, BuchholzCut, SonnebornBerger, Progressive],
            System::RoundRobin => vec![SonnebornBerger, DirectEncounter, Wins, WinsSecond],
        }
    }
}

/// A system with its length.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Schedule {
    Swiss {
        rounds: usize,
    },
    /// Without `rounds` it is as long as its entrants need. With them it stops there, and rounds beyond the first
    /// cycle are the second.
    RoundRobin {
        rounds: Option<usize>,
        is_double: bool,
    },
}

impl Schedule {
    /// From the fields of a request.
    pub fn new(system: System, rounds: Option<usize>, is_double: bool) -> Result<Schedule, Refusal> {
        match (system, rounds) {
            (System::RoundRobin, _) => Ok(Schedule::RoundRobin { rounds, is_double }),
            (System::Swiss, _) if is_double => Err(Refusal::Invalid {
                field: "double",
                message: message!("Only a round robin can be double.", "只有循环赛才能设为双循环。"),
            }),
            (System::Swiss, Some(rounds)) => Ok(Schedule::Swiss { rounds }),
            (System::Swiss, None) => Err(Refusal::Invalid {
                field: "rounds",
                message: message!(
                    "A Swiss needs its number of `rounds`.",
                    "积分编排赛需要指定轮数 `rounds`。"
                ),
            }),
        }
    }

    pub fn system(self) -> System {
        match self {
            Schedule::Swiss { .. } => System::Swiss,
            Schedule::RoundRobin { .. } => System::RoundRobin,
        }
    }

    /// As the organiser gave them.
    pub fn rounds(self) -> Option<usize> {
        match self {
            Schedule::Swiss { rounds } => Some(rounds),
            Schedule::RoundRobin { rounds, .. } => rounds,
        }
    }

    pub fn is_double(self) -> bool {
        matches!(self, Schedule::RoundRobin { is_double: true, .. })
    }

    pub(super) fn most_entrants(self) -> usize {
        if self.system() == System::Swiss { MOST_ENTRANTS } else { MOST_IN_ROUND_ROBIN }
    }

    /// The rounds of a tournament that so many start.
    pub(super) fn length(self, starters: usize) -> usize {
        let cycle = berger::cycle_length(starters);
        match self {
            Schedule::Swiss { rounds } => rounds,
            Schedule::RoundRobin { rounds: Some(rounds), .. } if starters < 2 => rounds,
            Schedule::RoundRobin { rounds: Some(rounds), .. } => rounds.min(2 * cycle),
            Schedule::RoundRobin { rounds: None, is_double } => cycle * if is_double { 2 } else { 1 },
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Regulations {
    schedule: Schedule,
    scoring: Scoring,
    tiebreaks: Vec<Tiebreak>,
}

impl Regulations {
    /// Without `tiebreaks` it takes the system's usual ones.
    pub fn new(
        schedule: Schedule,
        scoring: Scoring,
        tiebreaks: Option<Vec<Tiebreak>>,
    ) -> Result<Regulations, Refusal> {
        if schedule.rounds().is_some_and(|rounds| !(1..=MOST_ROUNDS).contains(&rounds)) {
            let message = message!(
                "`rounds` must be from 1 to {MOST_ROUNDS}.",
                "`rounds` 应在 1 到 {MOST_ROUNDS} 之间。"
            );
            return Err(Refusal::Invalid { field: "rounds", message });
        }
        let tiebreaks = tiebreaks.unwrap_or_else(|| schedule.system().usual_tiebreaks());
        if let Some(repeated) =
            (0..tiebreaks.len()).find(|&index| tiebreaks[..index].contains(&tiebreaks[index]))
        {
            let Message { en, zh } = tiebreaks[repeated].name();
            let message = message!("`tiebreaks` names {en} twice.", "`tiebreaks` 中的{zh}重复了。");
            return Err(Refusal::Invalid { field: "tiebreaks", message });
        }
        Ok(Regulations { schedule, scoring, tiebreaks })
    }

    pub fn schedule(&self) -> Schedule {
        self.schedule
    }

    pub fn system(&self) -> System {
        self.schedule.system()
    }

    pub fn scoring(&self) -> Scoring {
        self.scoring
    }

    /// The one that counts first comes first.
    pub fn tiebreaks(&self) -> &[Tiebreak] {
        &self.tiebreaks
    }
}
