//! The table: everyone by points, and then by each tie-break in turn.

use std::cmp::Reverse;

use super::card::Card;
use super::tiebreak::Reckoner;
use super::{Entrant, Points, RoundResult, Tiebreak, Tournament};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Standing<'a> {
    pub entrant: &'a Entrant,
    /// From 1. Those whom nothing separates share one, and the next is left out: 1, 2, 2, 4.
    pub rank: usize,
    pub points: Points,
    /// In the order of the regulations.
    pub tiebreaks: Vec<(Tiebreak, Points)>,
    /// One for each round that is paired.
    pub results: Vec<RoundResult>,
}

struct Row<'a> {
    card: Card<'a>,
    /// The points, and the tie-breaks that have been reckoned so far.
    merits: Vec<Points>,
}

impl Tournament {
    /// Best first, with the results that are in. Whoever withdrew without ever being paired is left out.
    pub fn standings(&self) -> Vec<Standing<'_>> {
        let (cards, tiebreaks) = (self.cards(), self.regulations.tiebreaks());
        let reckoner = Reckoner::new(self.regulations.system(), &cards);
        let listed = cards.into_iter().filter(|card| !card.entrant.is_withdrawn || card.was_ever_paired());
        let mut rows: Vec<_> = listed.map(|card| Row { merits: vec![card.points()], card }).collect();
        rows.sort_by_key(|row| (Reverse(row.merits[0]), row.card.entrant.seed()));
        for &tiebreak in tiebreaks {
            for level in rows.chunk_by_mut(|a, b| a.merits == b.merits) {
                let values = reckoner.values(tiebreak, &Vec::from_iter(level.iter().map(|row| &row.card)));
                level.iter_mut().zip(values).for_each(|(row, value)| row.merits.push(value));
                level.sort_by(|a, b| b.merits.cmp(&a.merits));
            }
        }

        let mut standings = Vec::with_capacity(rows.len());
        for level in rows.chunk_by(|a, b| a.merits == b.merits) {
            let rank = standings.len() + 1;
            standings.extend(level.iter().map(|Row { card, merits }| Standing {
                entrant: card.entrant,
                rank,
                points: merits[0],
                tiebreaks: tiebreaks.iter().copied().zip(merits[1..].iter().copied()).collect(),
                results: card.results.clone(),
            }));
        }
        standings
    }
}
