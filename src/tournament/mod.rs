//! A tournament: its regulations, entrants and rounds, and all that follows from them. Pure.
//!
//! Only the pairings and their results are kept. Points, colours, byes and ranks are worked out from them each time,
//! so a corrected result corrects everything. A refused change leaves the tournament as it was.

mod berger;
mod card;
mod entrant;
mod entries;
mod given;
mod points;
mod refusal;
mod regulations;
mod report;
mod round;
mod rounds;
mod standings;
mod swiss;
mod tiebreak;

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

pub use card::{Fate, Meeting, RoundResult};
pub use entrant::{Entrant, EntrantName, Entry, HIGHEST_RATING, Number, TeamName};
pub use points::{Points, Scoring};
pub use refusal::{Conflict, Refusal};
pub use regulations::{MOST_ENTRANTS, MOST_IN_ROUND_ROBIN, MOST_ROUNDS, Regulations, Schedule, System};
pub use report::{Column, Crosstable, Day, Heading, csv, trf};
pub use round::{Pairing, PairingResult, Round};
pub use standings::Standing;
pub use tiebreak::Tiebreak;

use crate::rules::message;

/// `open` until the first round is paired, and `finished` once the last has all its results.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(as = TournamentStatus)]
pub enum Status {
    Open,
    Running,
    Finished,
}

impl Status {
    pub fn of(paired: usize, length: usize, has_pending_games: bool) -> Status {
        match paired {
            0 => Status::Open,
            _ if paired < length || has_pending_games => Status::Running,
            _ => Status::Finished,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tournament {
    regulations: Regulations,
    /// In the order of their numbers.
    entrants: Vec<Entrant>,
    /// Each seats only entrants of the list, and none of them twice.
    rounds: Vec<Round>,
}

impl Tournament {
    pub fn new(regulations: Regulations) -> Tournament {
        Tournament { regulations, entrants: Vec::new(), rounds: Vec::new() }
    }

    /// From what was stored, whose pairings are not judged again. `None` means that it is damaged.
    pub fn restore(
        regulations: Regulations,
        mut entrants: Vec<Entrant>,
        rounds: Vec<Round>,
    ) -> Option<Tournament> {
        entrants.sort_by_key(|entrant| entrant.number);
        let numbers: BTreeSet<_> = entrants.iter().map(|entrant| entrant.number).collect();
        let seats_each_once = |round: &Round| {
            let mut seated = BTreeSet::new();
            round.seated().all(|number| numbers.contains(&number) && seated.insert(number))
        };
        let is_sound = numbers.len() == entrants.len()
            && entrants.len() <= MOST_ENTRANTS
            && rounds.len() <= MOST_ROUNDS
            && rounds.iter().all(seats_each_once);
        is_sound.then_some(Tournament { regulations, entrants, rounds })
    }

    pub fn regulations(&self) -> &Regulations {
        &self.regulations
    }

    /// In the order of entry, with those who have withdrawn.
    pub fn entrants(&self) -> &[Entrant] {
        &self.entrants
    }

    pub fn entrant(&self, number: Number) -> Option<&Entrant> {
        self.index_of(number).map(|index| &self.entrants[index])
    }

    /// Those that have been paired.
    pub fn rounds(&self) -> &[Round] {
        &self.rounds
    }

    /// How many rounds it has in all. That of a round robin follows its entry list until it starts.
    pub fn length(&self) -> usize {
        self.length_under(self.regulations.schedule())
    }

    pub fn status(&self) -> Status {
        Status::of(self.rounds.len(), self.length(), !self.rounds.iter().all(Round::is_finished))
    }

    /// Replaces the regulations. Fewer rounds end a tournament early, and more reopen a finished one.
    pub fn regulate(&mut self, regulations: Regulations) -> Result<(), Refusal> {
        let (schedule, paired) = (regulations.schedule(), self.rounds.len());
        if paired > 0 && schedule.system() != self.regulations.system() {
            return Err(Conflict::Started.because(message!(
                "The system cannot change once a round is paired.",
                "已经编排对阵，不能再更改赛制。"
            )));
        }
        if self.length_under(schedule) < paired {
            let message = message!(
                "{paired} rounds are paired already, so there cannot be fewer.",
                "已经编排了 {paired} 轮，总轮数不能比这更少。"
            );
            return Err(Refusal::Invalid { field: "rounds", message });
        }
        if self.remaining().count() > schedule.most_entrants() {
            let message = message!(
                "A round robin can have {MOST_IN_ROUND_ROBIN} entrants, and more have entered.",
                "循环赛最多 {MOST_IN_ROUND_ROBIN} 人，现有的报名人数已经超出。"
            );
            return Err(Refusal::Invalid { field: "system", message });
        }
        self.regulations = regulations;
        Ok(())
    }

    fn length_under(&self, schedule: Schedule) -> usize {
        schedule.length(
            self.rounds.first().map_or_else(|| self.remaining().count(), |first| first.seated().count()),
        )
    }

    fn index_of(&self, number: Number) -> Option<usize> {
        self.entrants.binary_search_by_key(&number, |entrant| entrant.number).ok()
    }

    /// Those who have not withdrawn.
    fn remaining(&self) -> impl Iterator<Item = &Entrant> {
        self.entrants.iter().filter(|entrant| !entrant.is_withdrawn)
    }

    fn next_round(&self) -> usize {
        self.rounds.len() + 1
    }
}
