//! The rules and priorities of a Swiss as the manual states them, applied to whole pairings by trying them all. It shares
//! no code with the pairing, and knows nothing of weights.

use std::collections::{BTreeMap, BTreeSet};

use qiju::tournament::{Entrant, Number, Pairing, PairingResult, Tournament};

use crate::support::Seats;

/// What the rules need to know of the rounds so far.
#[derive(Clone, Default)]
pub struct Past {
    /// The lower number first. A bye is a meeting with 0.
    met: BTreeSet<(Number, Number)>,
    /// 1 for each game played as first, and -1 as second.
    sides: BTreeMap<Number, Vec<i32>>,
}

fn meeting((first, second): Seats) -> (Number, Number) {
    (first.min(second.unwrap_or(0)), first.max(second.unwrap_or(0)))
}

impl Past {
    pub fn of(tournament: &Tournament) -> Past {
        let mut past = Past::default();
        for pairing in tournament.rounds().iter().flat_map(|round| &round.pairings) {
            let was_played = pairing.result().is_some_and(PairingResult::was_played);
            past.add((pairing.first(), pairing.second()), was_played);
        }
        past
    }

    fn add(&mut self, seats: Seats, was_played: bool) {
        self.met.insert(meeting(seats));
        if let (first, Some(second), true) = (seats.0, seats.1, was_played) {
            self.sides.entry(first).or_default().push(1);
            self.sides.entry(second).or_default().push(-1);
        }
    }

    fn with(&self, round: &[Seats], was_played: bool) -> Past {
        let mut past = self.clone();
        round.iter().for_each(|&seats| past.add(seats, was_played));
        past
    }

    fn sides(&self, number: Number) -> &[i32] {
        self.sides.get(&number).map_or(&[], Vec::as_slice)
    }

    fn may_take(&self, number: Number, side: i32) -> bool {
        let sides = self.sides(number);
        (sides.iter().sum::<i32>() + side).abs() <= 2 && !sides.ends_with(&[side, side])
    }

    pub fn allows(&self, seats: Seats) -> bool {
        !self.met.contains(&meeting(seats))
            && seats.1.is_none_or(|second| self.may_take(seats.0, 1) && self.may_take(second, -1))
    }

    /// The side that an entrant would like, and whether it is only for the sake of a change.
    fn wish(&self, number: Number) -> Option<(i32, bool)> {
        let sides = self.sides(number);
        let (last, balance) = (*sides.last()?, sides.iter().sum::<i32>());
        let wished = if balance == 0 { -last } else { -balance.signum() };
        let wished = if self.may_take(number, wished) { wished } else { -wished };
        Some((wished, balance == 0 && self.may_take(number, -wished)))
    }

    /// The ways to seat two, or one with the bye.
    fn seatings(&self, (a, b): Seats) -> Vec<Seats> {
        [Some((a, b)), b.map(|b| (b, Some(a)))]
            .into_iter()
            .flatten()
            .filter(|&seats| self.allows(seats))
            .collect()
    }

    /// Every lawful way to pair these, each with one choice of sides.
    pub fn pairings(&self, entrants: &[Number]) -> Vec<Vec<Seats>> {
        let Some((&one, others)) = entrants.split_first() else { return vec![Vec::new()] };
        let opponents = others.iter().copied().map(Some).chain((entrants.len() % 2 == 1).then_some(None));
        let mut all = Vec::new();
        for opponent in opponents {
            let Some(&seats) = self.seatings((one, opponent)).first() else { continue };
            let rest: Vec<_> = others.iter().copied().filter(|&other| Some(other) != opponent).collect();
            all.extend(self.pairings(&rest).into_iter().map(|round| [vec![seats], round].concat()));
        }
        all
    }

    /// Whether some choice of sides for `round` lets the later rounds, given by who is present, be paired.
    pub fn can_go_on(&self, round: &[Seats], later: &[Vec<Number>]) -> bool {
        let Some((next, rest)) = later.split_first() else { return true };
        let choices = round.iter().fold(vec![Vec::new()], |choices: Vec<Vec<Seats>>, &board| {
            let extended = |seats| choices.iter().map(move |choice| [&choice[..], &[seats]].concat());
            self.seatings(board).into_iter().flat_map(extended).collect()
        });
        Past { sides: BTreeMap::new(), ..self.with(round, false) }.has_opponents(later)
            && choices
                .iter()
                .map(|choice| self.with(choice, true))
                .any(|past| past.pairings(next).iter().any(|round| past.can_go_on(round, rest)))
    }

    fn has_opponents(&self, rounds: &[Vec<Number>]) -> bool {
        let Some((next, rest)) = rounds.split_first() else { return true };
        self.pairings(next).iter().any(|round| self.with(round, false).has_opponents(rest))
    }
}

/// Compared field by field, the smaller being the better.
#[derive(Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Faults {
    games_within_teams: usize,
    entrants_below_the_bye: usize,
    squared_point_gaps: i64,
    wishes_unmet: usize,
    strong_wishes_unmet: usize,
    squared_distance_from_halves: usize,
}

pub fn present(tournament: &Tournament, round: usize) -> Vec<Number> {
    let is_there = |entrant: &&Entrant| !entrant.is_withdrawn && !entrant.absent.contains(&round);
    tournament.entrants().iter().filter(is_there).map(|entrant| entrant.number).collect()
}

/// In tenths.
pub fn points(tournament: &Tournament, number: Number) -> i64 {
    use PairingResult::{Draw, First, FirstAbsent, Second, SecondAbsent};
    let [win, draw, loss] =
        tournament.regulations().scoring().to_f64s().map(|points| (points * 10.0).round() as i64);
    let won = |pairing: &Pairing| match (
        pairing.first() == number,
        pairing.second() == Some(number),
        pairing.result(),
    ) {
        (true, _, None) if pairing.second().is_none() => win,
        (true, _, Some(First | SecondAbsent)) | (_, true, Some(Second | FirstAbsent)) => win,
        (true, _, Some(Draw)) | (_, true, Some(Draw)) => draw,
        (true, _, Some(Second)) | (_, true, Some(First)) => loss,
        _ => 0,
    };
    tournament.rounds().iter().flat_map(|round| &round.pairings).map(won).sum()
}

/// Judges pairings for the next round of a tournament.
pub struct Judge<'a> {
    tournament: &'a Tournament,
    pub past: Past,
    /// Those who are present, from the leader down, with their points.
    ranking: Vec<(Number, i64)>,
    /// By index in the ranking.
    opposite: BTreeMap<usize, usize>,
}

impl Judge<'_> {
    pub fn new(tournament: &Tournament) -> Judge<'_> {
        let (past, present) = (Past::of(tournament), present(tournament, tournament.rounds().len() + 1));
        let mut ranking: Vec<_> =
            present.into_iter().map(|number| (number, points(tournament, number))).collect();
        let rating = |number| tournament.entrant(number).unwrap().rating.map_or(-1, i64::from);
        ranking.sort_by_key(|&(number, points)| (-points, -rating(number), number));

        let mut queue = Vec::from_iter(0..ranking.len());
        if queue.len() % 2 == 1 {
            let resting = queue.iter().copied().rfind(|&index| past.allows((ranking[index].0, None)));
            queue.retain(|&index| Some(index) != resting);
        }
        let mut opposite = BTreeMap::new();
        while queue.len() > 1 {
            let level = queue.iter().filter(|&&index| ranking[index].1 == ranking[queue[0]].1).count();
            let half = (level / 2).max(1);
            let group: Vec<_> = queue.drain(..2 * half).collect();
            opposite.extend((0..2 * half).map(|index| (group[index], group[(index + half) % (2 * half)])));
        }
        Judge { tournament, past, ranking, opposite }
    }

    pub fn faults(&self, round: &[Seats]) -> Faults {
        let index = |number| self.ranking.iter().position(|&(it, _)| it == number).unwrap();
        let team = |number| self.tournament.entrant(number).unwrap().team.as_ref();
        let mut faults = Faults::default();
        for &(first, second) in round {
            let Some(second) = second else {
                faults.entrants_below_the_bye = self.ranking.len() - 1 - index(first);
                continue;
            };
            faults.games_within_teams += usize::from(team(first).is_some() && team(first) == team(second));
            let (a, b) = (index(first), index(second));
            faults.squared_point_gaps += (self.ranking[a].1 - self.ranking[b].1).pow(2);
            if let (Some((side, is_mild)), Some((rival, is_rival_mild))) =
                (self.past.wish(first), self.past.wish(second))
                && side == rival
            {
                faults.wishes_unmet += 1;
                faults.strong_wishes_unmet += usize::from(!is_mild && !is_rival_mild);
            }
            for (own, other) in [(a, b), (b, a)] {
                faults.squared_distance_from_halves +=
                    self.opposite.get(&own).unwrap_or(&own).abs_diff(other).pow(2);
            }
        }
        faults
    }
}
