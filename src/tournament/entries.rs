//! Changes to the entry list. Nobody is ever struck off it, so whoever leaves and comes back has the same points,
//! opponents, colours and bye as before.

use super::{Conflict, Entrant, Entry, MOST_ENTRANTS, Number, Refusal, System, Tournament};
use crate::rules::message;

impl Tournament {
    /// A late entrant is paired from the next round on, and scores nothing for the earlier ones.
    pub fn enter(&mut self, entry: Entry) -> Result<&Entrant, Refusal> {
        let number = self.entrants.last().map_or(1, |last| last.number.saturating_add(1));
        let entrant = Entrant::new(number, self.next_round(), entry)?;
        self.require_place_for(number)?;
        if self.entrants.len() >= MOST_ENTRANTS {
            return Err(Conflict::Full.because(message!(
                "A tournament can have {MOST_ENTRANTS} entrants, with those who have withdrawn.",
                "一场比赛最多 {MOST_ENTRANTS} 人，退赛者也计算在内。"
            )));
        }
        Ok(self.entrants.push_mut(entrant))
    }

    /// It holds from the next round on. Rounds that are paired stay as they are.
    pub fn amend(&mut self, number: Number, entry: Entry) -> Result<&Entrant, Refusal> {
        let entrant = self.entrant_mut(number)?;
        let amended = Entrant::new(number, entrant.entered_at, entry)?;
        *entrant = Entrant { is_withdrawn: entrant.is_withdrawn, ..amended };
        Ok(entrant)
    }

    /// What was played is kept, and a game that is paired still needs its result.
    pub fn withdraw(&mut self, number: Number) -> Result<&Entrant, Refusal> {
        let entrant = self.entrant_mut(number)?;
        entrant.is_withdrawn = true;
        Ok(entrant)
    }

    /// Undoes a withdrawal, if there was one.
    pub fn rejoin(&mut self, number: Number) -> Result<&Entrant, Refusal> {
        if self.entrant_mut(number)?.is_withdrawn {
            self.require_place_for(number)?;
        }
        let entrant = self.entrant_mut(number)?;
        entrant.is_withdrawn = false;
        Ok(entrant)
    }

    fn entrant_mut(&mut self, number: Number) -> Result<&mut Entrant, Refusal> {
        let missing =
            || Refusal::NotFound(message!("The tournament has no such entrant.", "这场比赛没有这位参赛者。"));
        self.index_of(number).map(|index| &mut self.entrants[index]).ok_or_else(missing)
    }

    fn require_place_for(&self, number: Number) -> Result<(), Refusal> {
        if !self.rounds.is_empty() && self.rounds.len() >= self.length() {
            return Err(Conflict::Over.because(message!(
                "The last round has been paired, so nobody else can enter.",
                "最后一轮已经编排，不能再报名。"
            )));
        }
        let is_outside_table = self.rounds.first().is_some_and(|first| first.seated().all(|it| it != number));
        if self.regulations.system() == System::RoundRobin && is_outside_table {
            return Err(Conflict::Started.because(message!(
                "A round robin takes no new entrants once its first round is paired.",
                "循环赛编排第一轮之后不再接受报名。"
            )));
        }
        let most = self.regulations.schedule().most_entrants();
        if self.remaining().count() >= most {
            return Err(Conflict::Full.because(message!(
                "A tournament of this system can have {most} entrants.",
                "这种赛制的比赛最多 {most} 人。"
            )));
        }
        Ok(())
    }
}
