//! Pairing a round, taking it back, and entering its results.

use super::{
    Conflict, Number, Pairing, PairingResult, Refusal, Round, System, Tournament, berger, given, swiss,
};
use crate::rules::{BySide, message};

impl Tournament {
    /// Pairs the next round by the tournament's system. In a large Swiss that is long work.
    ///
    /// A round robin's games can come with a result, where someone is known to be absent.
    pub fn pair_round(&mut self) -> Result<&Round, Refusal> {
        self.require_round_due()?;
        let pairings = match self.regulations.system() {
            System::Swiss => swiss::pair(self)?,
            System::RoundRobin => berger::pair(self)?,
        };
        Ok(self.add_round(pairings))
    }

    /// Takes the arbiter's pairings for the next round: a first and a second, or for a bye only a first. It can take as
    /// long as [`Tournament::pair_round`].
    pub fn give_round(&mut self, seats: &[(Number, Option<Number>)]) -> Result<&Round, Refusal> {
        self.require_round_due()?;
        let pairings = seats.iter().map(|&(first, second)| Pairing::new(first, second, None)).collect();
        let round = Round { pairings };
        given::check(self, &round)?;
        Ok(self.add_round(round.pairings))
    }

    /// Only the last round, and only while none of its games has been played. Whether a move has been made in one is the
    /// caller's to know.
    pub fn take_back_round(&mut self, number: usize) -> Result<(), Refusal> {
        let (round, last) = (self.round(number)?, self.rounds.len());
        if number < last {
            return Err(Conflict::RoundBegun.because(message!(
                "Only the latest round, round {last}, can be taken back.",
                "只能撤销最新的一轮，即第 {last} 轮。"
            )));
        }
        if round.pairings.iter().any(|pairing| pairing.result().is_some_and(PairingResult::was_played)) {
            return Err(Conflict::RoundBegun.because(message!(
                "Round {number} has a game with a result, so it cannot be taken back.",
                "第 {number} 轮已有对局产生结果，不能撤销。"
            )));
        }
        self.rounds.pop();
        Ok(())
    }

    /// Sets, corrects or clears a result, in any round. Later rounds stay as they were paired.
    pub fn set_result(
        &mut self,
        round: usize,
        board: usize,
        new: Option<PairingResult>,
    ) -> Result<Pairing, Refusal> {
        self.round(round)?;
        match board.checked_sub(1).and_then(|index| self.rounds[round - 1].pairings.get_mut(index)) {
            Some(Pairing::Game { seats, result }) => {
                *result = new;
                Ok(Pairing::Game { seats: *seats, result: new })
            }
            Some(Pairing::Bye(_)) => Err(Refusal::Invalid {
                field: "result",
                message: message!(
                    "A bye scores a win, and takes no result.",
                    "轮空按胜局计分，不用录入结果。"
                ),
            }),
            None => Err(Refusal::NotFound(message!(
                "Round {round} has no board {board}.",
                "第 {round} 轮没有第 {board} 台。"
            ))),
        }
    }

    /// Counted from 1.
    pub fn round(&self, number: usize) -> Result<&Round, Refusal> {
        number
            .checked_sub(1)
            .and_then(|index| self.rounds.get(index))
            .ok_or_else(|| Refusal::no_round(number))
    }

    fn require_round_due(&self) -> Result<(), Refusal> {
        for (number, round) in (1..).zip(&self.rounds) {
            if let Some((board, _)) = (1..).zip(&round.pairings).find(|(_, pairing)| pairing.is_pending()) {
                return Err(Conflict::RoundUnfinished.because(message!(
                    "Round {number} is unfinished: board {board} has no result.",
                    "第 {number} 轮尚未结束：第 {board} 台还没有结果。"
                )));
            }
        }
        let (next, length) = (self.next_round(), self.length());
        if next > length.max(1) {
            return Err(Conflict::Over.because(message!(
                "The tournament is over: round {length} was its last.",
                "比赛已经结束：第 {length} 轮是最后一轮。"
            )));
        }
        // A round robin that has started goes on to its end, if only by forfeits.
        let available = match self.regulations.system() {
            System::Swiss => self.entrants.iter().filter(|entrant| entrant.attends(next)).count(),
            System::RoundRobin if next == 1 => self.remaining().count(),
            System::RoundRobin => return Ok(()),
        };
        if available < 2 {
            return Err(Conflict::NoPairing.because(message!(
                "Round {next} needs two entrants who are present, and has {available}.",
                "第 {next} 轮至少需要两人出场，现在只有 {available} 人。"
            )));
        }
        Ok(())
    }

    fn add_round(&mut self, mut pairings: Vec<Pairing>) -> &Round {
        let is_absent =
            |number| self.entrant(number).is_none_or(|entrant| !entrant.attends(self.next_round()));
        for pairing in &mut pairings {
            if let Pairing::Game { seats, result } = pairing {
                *result = PairingResult::of_absence(BySide(seats.0.map(is_absent)));
            }
        }
        self.rounds.push_mut(Round::with_byes_last(pairings))
    }
}
