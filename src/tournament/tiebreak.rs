//! What separates entrants with equal points.
//!
//! An opponent counts with the points in the table, however they came. In a Swiss, a bye or a win by forfeit counts as a
//! win over someone with the entrant's own points, so that it is no handicap, and a round that the entrant missed counts
//! nothing. In a round robin a forfeit counts as the game that it replaces, and the bye, which all have, counts nothing.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::card::Card;
use super::{Fate, Number, Points, RoundResult, System};
use crate::rules::{Message, Side, message};

/// In each, more is better.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Tiebreak {
    /// The sum of the opponents' points.
    Buchholz,
    /// The same without the round that adds least.
    BuchholzCut,
    /// The points of the opponents beaten, and half of those drawn with.
    SonnebornBerger,
    /// The sum of the entrant's points as they stood after each round.
    Progressive,
    /// The points won against those who are still level, if all of them have met.
    DirectEncounter,
    /// Games won by playing.
    Wins,
    /// Games won by playing, with the second move.
    WinsSecond,
}

impl Tiebreak {
    pub fn name(self) -> Message {
        match self {
            Tiebreak::Buchholz => message!("Buchholz", "对手分"),
            Tiebreak::BuchholzCut => message!("Buchholz cut", "去低对手分"),
            Tiebreak::SonnebornBerger => message!("Sonneborn-Berger", "小分"),
            Tiebreak::Progressive => message!("Progressive", "累进分"),
            Tiebreak::DirectEncounter => message!("Direct encounter", "直胜"),
            Tiebreak::Wins => message!("Wins", "胜局"),
            Tiebreak::WinsSecond => message!("Wins moving second", "后手胜局"),
        }
    }

    /// For the head of a narrow column.
    pub fn abbreviation(self) -> Message {
        let en = ["BH", "BH-C1", "SB", "PS", "DE", "Won", "Won2"][self as usize].to_owned();
        Message { en, ..self.name() }
    }
}

pub(super) struct Reckoner {
    system: System,
    points: HashMap<Number, Points>,
}

impl Reckoner {
    pub fn new(system: System, cards: &[Card]) -> Reckoner {
        Reckoner { system, points: cards.iter().map(|card| (card.entrant.number, card.points())).collect() }
    }

    /// The value of a tie-break for each of some entrants, who are level on all that comes before it.
    pub fn values(&self, tiebreak: Tiebreak, level: &[&Card]) -> Vec<Points> {
        let each = |value: &dyn Fn(&Card) -> Points| level.iter().map(|card| value(card)).collect();
        match tiebreak {
            Tiebreak::Buchholz => each(&|card| self.opposition(card).map(|(points, _)| points).sum()),
            Tiebreak::BuchholzCut => each(&|card| {
                let mut rounds: Vec<_> = self.opposition(card).map(|(points, _)| points).collect();
                rounds.sort_unstable();
                rounds.into_iter().skip(1).sum()
            }),
            Tiebreak::SonnebornBerger => each(&|card| self.opposition(card).map(share_won).sum()),
            Tiebreak::Progressive => each(&progressive),
            Tiebreak::DirectEncounter => {
                self.direct_encounter(level).unwrap_or_else(|| each(&|_| Points::ZERO))
            }
            Tiebreak::Wins => each(&|card| wins(card, &Side::BOTH)),
            Tiebreak::WinsSecond => each(&|card| wins(card, &[Side::Second])),
        }
    }

    /// For each round that counts, the points of the opponent, real or supposed, and how it ended.
    fn opposition(&self, card: &Card) -> impl Iterator<Item = (Points, Fate)> {
        let points_of = |number| self.points.get(&number).copied().unwrap_or_default();
        card.results.iter().filter_map(move |result| {
            let points = match (self.opponent(result), result.fate, self.system) {
                (Some(opponent), ..) => points_of(opponent),
                (None, Fate::Pending, _) | (None, Fate::Bye, System::RoundRobin) => return None,
                (None, Fate::Bye | Fate::ForfeitWin, _) => points_of(card.entrant.number),
                (None, ..) => Points::ZERO,
            };
            Some((points, result.fate))
        })
    }

    /// If the round counts as a game against one.
    fn opponent(&self, result: &RoundResult) -> Option<Number> {
        let counts = match self.system {
            System::Swiss => result.fate.was_played(),
            System::RoundRobin => result.fate != Fate::Pending,
        };
        result.meeting.filter(|_| counts).map(|meeting| meeting.opponent)
    }

    /// `None` unless each has met all the others, and equally often.
    fn direct_encounter(&self, level: &[&Card]) -> Option<Vec<Points>> {
        let mut usual_count = None;
        let mut won_by = |card: &Card| {
            let mut won = Points::ZERO;
            for other in
                level.iter().map(|other| other.entrant.number).filter(|&other| other != card.entrant.number)
            {
                let games = || card.results.iter().filter(|result| self.opponent(result) == Some(other));
                let count = games().count();
                if count == 0 || count != *usual_count.get_or_insert(count) {
                    return None;
                }
                won = won + games().map(|game| game.points).sum();
            }
            Some(won)
        };
        level.iter().map(|card| won_by(card)).collect()
    }
}

fn share_won((opponent, fate): (Points, Fate)) -> Points {
    match fate {
        Fate::Win | Fate::ForfeitWin | Fate::Bye => opponent,
        Fate::Draw => opponent.half(),
        _ => Points::ZERO,
    }
}

fn progressive(card: &Card) -> Points {
    let totals = card.results.iter().scan(Points::ZERO, |total, result| {
        *total = *total + result.points;
        Some(*total)
    });
    totals.sum()
}

fn wins(card: &Card, sides: &[Side]) -> Points {
    let won =
        card.results.iter().filter(|result| result.fate == Fate::Win).filter_map(|result| result.meeting);
    Points::whole(won.filter(|meeting| sides.contains(&meeting.side)).count() as u32)
}
