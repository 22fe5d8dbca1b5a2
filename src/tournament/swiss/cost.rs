//! What speaks against a pair, as one number whose sum over a round orders the pairings by their priorities.

use super::colours::{Claim, Strength};
use super::field::{Field, Pair, Place};
use crate::tournament::{MOST_ENTRANTS, MOST_ROUNDS, Scoring};

/// From the gravest down. No amount of one outweighs the least of the one before it.
#[derive(Default)]
struct Flaws {
    teammates: bool,
    /// How many places above the bottom the bye goes.
    bye_height: usize,
    /// In tenths of a point. It counts squared, so that two small gaps are better than a large one.
    gap: usize,
    /// One of the two cannot have the side that is due.
    claim_denied: bool,
    strong_claim_denied: bool,
    /// How many places each is from the other's [natural opponent](natural_opponents). These count squared too.
    displacements: [usize; 2],
}

impl Flaws {
    /// Each flaw is a digit, with a base that its sum over all the boards cannot reach. Together they take 103 bits.
    fn cost(&self) -> i128 {
        const BOARDS: i128 = MOST_ENTRANTS as i128 / 2;
        const WIDEST_GAP: usize = 10 * Scoring::MOST_FOR_A_WIN as usize * MOST_ROUNDS;
        let squared = |amount: usize| (amount * amount) as i128;
        let digits = [
            (i128::from(self.teammates), BOARDS),
            (self.bye_height as i128, MOST_ENTRANTS as i128),
            (squared(self.gap), BOARDS * squared(WIDEST_GAP)),
            (i128::from(self.claim_denied), BOARDS),
            (i128::from(self.strong_claim_denied), BOARDS),
            (self.displacements.into_iter().map(squared).sum(), BOARDS * 2 * squared(MOST_ENTRANTS)),
        ];
        digits.into_iter().fold(0, |cost, (digit, most)| cost * (most + 1) + digit)
    }
}

pub struct Costs<'a> {
    field: &'a Field<'a>,
    /// By place, for those who are present.
    prospects: Vec<Prospect>,
}

/// A line is an index among those who are present.
#[derive(Clone, Copy, Default)]
struct Prospect {
    line: usize,
    natural_opponent: usize,
    lines_below: usize,
    claim: Option<Claim>,
}

impl<'a> Costs<'a> {
    pub fn new(field: &'a Field<'a>, present: &[Place]) -> Costs<'a> {
        let entrants = present.strip_suffix(&[field.bye()]).unwrap_or(present);
        let mut prospects = vec![Prospect::default(); field.bye()];
        for ((line, &place), natural_opponent) in
            entrants.iter().enumerate().zip(natural_opponents(field, entrants))
        {
            let (lines_below, claim) = (entrants.len() - 1 - line, field.0[place].colours.claim());
            prospects[place] = Prospect { line, natural_opponent, lines_below, claim };
        }
        Costs { field, prospects }
    }

    /// `None` if a rule forbids the pair.
    pub fn of(&self, [high, low]: Pair) -> Option<i128> {
        if self.field.have_met(high, low) {
            return None;
        }
        if low == self.field.bye() {
            return Some(Flaws { bye_height: self.prospects[high].lines_below, ..Flaws::default() }.cost());
        }
        let ([upper, lower], [a, b]) =
            ([high, low].map(|it| &self.field.0[it]), [high, low].map(|it| self.prospects[it]));
        let rival_claims = a.claim.zip(b.claim).filter(|(a, b)| a.side == b.side);
        let denied = rival_claims.map(|(a, b)| a.strength.min(b.strength));
        let flaws = Flaws {
            teammates: upper.team.is_some() && upper.team == lower.team,
            bye_height: 0,
            gap: upper.points.tenths().abs_diff(lower.points.tenths()) as usize,
            claim_denied: denied.is_some(),
            strong_claim_denied: denied == Some(Strength::Strong),
            displacements: [a.natural_opponent.abs_diff(b.line), b.natural_opponent.abs_diff(a.line)],
        };
        (denied != Some(Strength::Absolute)).then(|| flaws.cost())
    }
}

/// For each line, the line that it would meet if only points counted. In each group of equal points the top half meets
/// the bottom half, and the last of an odd group meets the first of the next. Whoever is due the bye is left out.
fn natural_opponents(field: &Field, entrants: &[Place]) -> Vec<usize> {
    let mut opponents = Vec::from_iter(0..entrants.len());
    let is_odd = entrants.len() % 2 == 1;
    let resting = entrants.iter().rposition(|&place| is_odd && !field.have_met(place, field.bye()));
    let lines: Vec<_> = (0..entrants.len()).filter(|&line| Some(line) != resting).collect();
    let mut join = |a: usize, b: usize| (opponents[a], opponents[b]) = (b, a);
    let mut floater = None;
    for mut group in lines.chunk_by(|&a, &b| field.0[entrants[a]].points == field.0[entrants[b]].points) {
        if let Some(above) = floater.take() {
            join(above, group[0]);
            group = &group[1..];
        }
        let (top, bottom) = group.split_at(group.len() / 2);
        top.iter().zip(bottom).for_each(|(&a, &b)| join(a, b));
        floater = bottom.get(top.len()).copied();
    }
    opponents
}
