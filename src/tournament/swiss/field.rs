//! Those who are still in a Swiss, ranked for pairing, and who of them may meet.

use std::cmp::Reverse;
use std::collections::HashMap;

use super::colours::Colours;
use crate::rules::{BySide, Side};
use crate::tournament::{Entrant, Pairing, Points, Tournament};

/// An index into the field, from the leader down. The place after the last entrant stands for the bye.
pub type Place = usize;

/// The higher place first.
pub type Pair = [Place; 2];

/// A pair with its sides settled.
pub type Board = BySide<Place>;

pub struct Contender<'a> {
    entrant: &'a Entrant,
    pub points: Points,
    pub colours: Colours,
    /// In lower case.
    pub team: Option<String>,
    /// By place, so the last says whether the entrant has had a bye.
    has_met: Vec<bool>,
}

/// By points, and then by seed.
pub struct Field<'a>(pub Vec<Contender<'a>>);

impl Field<'_> {
    pub fn of(tournament: &Tournament) -> Field<'_> {
        let mut cards = tournament.cards();
        cards.retain(|card| !card.entrant.is_withdrawn);
        cards.sort_by_cached_key(|card| (Reverse(card.points()), card.entrant.seed()));
        let places: HashMap<_, Place> = cards.iter().map(|card| card.entrant.number).zip(0..).collect();
        let contenders = cards.iter().map(|card| {
            let mut has_met = vec![false; cards.len()];
            card.meetings()
                .filter_map(|meeting| places.get(&meeting.opponent))
                .for_each(|&place| has_met[place] = true);
            has_met.push(card.byes() > 0);
            Contender {
                entrant: card.entrant,
                points: card.points(),
                colours: card.sides().fold(Colours::default(), Colours::after),
                team: card.entrant.team.as_deref().map(str::to_lowercase),
                has_met,
            }
        });
        Field(contenders.collect())
    }

    pub fn bye(&self) -> Place {
        self.0.len()
    }

    /// The places to be paired in a round, with the bye if it is needed to make them even.
    pub fn present(&self, round: usize) -> Vec<Place> {
        let mut places: Vec<_> =
            (0..self.bye()).filter(|&place| self.0[place].entrant.attends(round)).collect();
        places.extend((places.len() % 2 == 1).then_some(self.bye()));
        places
    }

    /// Two who were paired have met, even if one of them stayed away.
    pub fn have_met(&self, a: Place, b: Place) -> bool {
        a == b || self.0[a.min(b)].has_met[a.max(b)]
    }

    pub fn pairing(&self, BySide(places): Board) -> Option<Pairing> {
        let mut numbers = places.into_iter().filter_map(|place| Some(self.0.get(place)?.entrant.number));
        Some(Pairing::new(numbers.next()?, numbers.next(), None))
    }

    /// Orders the boards, the highest scores on top.
    pub fn sort(&self, pairs: &mut [Pair]) {
        let points = |place: Place| self.0.get(place).map(|contender| contender.points);
        pairs.sort_by_key(|&[high, low]| (low == self.bye(), Reverse((points(high), points(low))), high));
    }
}

/// Gives each pair the sides that are due. Where nothing is due, the higher place moves first on every other board.
pub fn seat(pairs: &[Pair], colours: &[Colours]) -> Vec<Board> {
    let seat = |(&[high, low], in_turn): (&Pair, Side)| {
        let due = colours.get(low).map(|&lower| colours[high].due_against(lower).unwrap_or(in_turn));
        BySide(if due == Some(Side::Second) { [low, high] } else { [high, low] })
    };
    pairs.iter().zip(Side::BOTH.into_iter().cycle()).map(seat).collect()
}
