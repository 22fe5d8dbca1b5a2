//! All the perfect matchings of some places, the cheapest first.
//!
//! Edmonds' blossom algorithm finds the cheapest. The others follow by Murty's method, and only when they are asked for:
//! whatever differs from a matching keeps some number of its first pairs and lacks the next, and each such class has a
//! cheapest of its own.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use integer_blossom::min_weight_perfect_matching;

use super::field::{Pair, Place};

/// The library pairs everyone, so a forbidden pair costs more than any round of lawful ones.
const FORBIDDEN: i128 = 1 << 110;

/// The cheapest matching of a class.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Cheapest {
    cost: i128,
    pairs: Vec<Pair>,
    /// How many of the pairs, from the first, all of the class have.
    kept: usize,
    /// The pairs that none of the class has.
    lacking: Vec<Pair>,
}

pub struct Matchings<F> {
    places: Vec<Place>,
    cost_of: F,
    waiting: BinaryHeap<Reverse<Cheapest>>,
    /// The last one given out, whose class has yet to be divided.
    given: Option<Cheapest>,
}

impl<F: Fn(Pair) -> Option<i128>> Matchings<F> {
    /// `places` ascend, and their number is even. A pair without a cost is forbidden.
    pub fn new(places: Vec<Place>, cost_of: F) -> Matchings<F> {
        let mut matchings = Matchings { places, cost_of, waiting: BinaryHeap::new(), given: None };
        matchings.add_class(&[], Vec::new());
        matchings
    }

    fn add_class(&mut self, kept: &[Pair], lacking: Vec<Pair>) {
        let free: Vec<_> =
            self.places.iter().copied().filter(|place| !kept.as_flattened().contains(place)).collect();
        let cost_of = |pair| (self.cost_of)(pair).filter(|_| !lacking.contains(&pair));
        let mut costs = vec![0; free.len() * free.len()];
        for (row, &high) in free.iter().enumerate() {
            for (column, &low) in free.iter().enumerate().skip(row + 1) {
                costs[row * free.len() + column] = cost_of([high, low]).unwrap_or(FORBIDDEN);
            }
        }
        let mates = min_weight_perfect_matching(&costs, free.len());
        let found = mates
            .into_iter()
            .enumerate()
            .filter(|(row, mate)| row < mate)
            .map(|(row, mate)| [free[row], free[mate]]);
        let pairs: Vec<_> = kept.iter().copied().chain(found).collect();
        if let Some(cost) = pairs.iter().copied().map(cost_of).sum() {
            self.waiting.push(Reverse(Cheapest { cost, pairs, kept: kept.len(), lacking }));
        }
    }
}

impl<F: Fn(Pair) -> Option<i128>> Iterator for Matchings<F> {
    type Item = Vec<Pair>;

    fn next(&mut self) -> Option<Vec<Pair>> {
        if let Some(Cheapest { pairs, kept, lacking, .. }) = self.given.take() {
            for index in kept..pairs.len() {
                self.add_class(&pairs[..index], [&lacking[..], &[pairs[index]]].concat());
            }
        }
        let Reverse(cheapest) = self.waiting.pop()?;
        Some(self.given.insert(cheapest).pairs.clone())
    }
}
