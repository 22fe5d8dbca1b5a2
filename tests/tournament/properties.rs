//! Seeded tournaments with ratings, teams, late entries, withdrawals, returns, absences and forfeits.

use std::ops::RangeInclusive;

use qiju::tournament::{
    Conflict, Number, PairingResult, Refusal, Regulations, Schedule, Scoring, Status, TeamName, Tournament,
};
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use crate::judge::{Judge, Past, points, present};
use crate::support::{Seats, amend, finish, named, pair, seats, swiss};

struct Club {
    tournament: Tournament,
    chance: Xoshiro256PlusPlus,
    teams: u32,
    most_entrants: usize,
}

impl Club {
    fn new(seed: u64, entrants: usize, most_entrants: usize, rounds: RangeInclusive<usize>) -> Club {
        let mut chance = Xoshiro256PlusPlus::seed_from_u64(seed);
        let points = *[[1.0, 0.5, 0.0], [2.0, 1.0, 0.0], [3.0, 1.0, 0.0], [3.0, 2.0, 1.0]]
            .choose(&mut chance)
            .unwrap();
        let schedule = Schedule::Swiss { rounds: chance.random_range(rounds) };
        let tournament =
            Tournament::new(Regulations::new(schedule, Scoring::new(points).unwrap(), None).unwrap());
        let mut club = Club { tournament, teams: chance.random_range(0..6), chance, most_entrants };
        (0..entrants).for_each(|_| club.enter());
        club
    }

    fn enter(&mut self) {
        let mut entry = named("Entrant");
        entry.rating = self.chance.random_bool(0.7).then(|| 100 * self.chance.random_range(10..20));
        let team = self.chance.random_range(0..6);
        entry.team = (team < self.teams).then(|| TeamName::start_of(&format!("Team {team}")));
        entry.absent = (1..=self.tournament.length()).filter(|_| self.chance.random_bool(0.03)).collect();
        self.tournament.enter(entry).unwrap();
    }

    fn come_and_go(&mut self) {
        let next = self.tournament.rounds().len() + 1;
        for number in 1..=self.tournament.entrants().len() as Number {
            match self.chance.random_range(0..100) {
                0..2 => drop(self.tournament.withdraw(number).unwrap()),
                2..5 => amend(&mut self.tournament, number, |entry| _ = entry.absent.insert(next)),
                5..25 => drop(self.tournament.rejoin(number).unwrap()),
                _ => {}
            }
        }
        if self.tournament.entrants().len() < self.most_entrants && self.chance.random_bool(0.3) {
            self.enter();
        }
    }

    /// Shows `inspect` the tournament before each round, with the round, or with none if it could not be paired.
    fn play(&mut self, mut inspect: impl FnMut(&Tournament, Option<&[Seats]>)) {
        while self.tournament.status() != Status::Finished {
            self.come_and_go();
            let before = self.tournament.clone();
            match self.tournament.pair_round() {
                Ok(round) => inspect(&before, Some(&seats(round))),
                Err(Refusal::Conflict(Conflict::NoPairing, _)) => return inspect(&before, None),
                Err(other) => panic!("{other:?}"),
            }
            finish(&mut self.tournament, || result(&mut self.chance));
        }
    }
}

fn result(chance: &mut Xoshiro256PlusPlus) -> PairingResult {
    match chance.random_range(0..50) {
        0 => PairingResult::FirstAbsent,
        1 => PairingResult::SecondAbsent,
        2 => PairingResult::BothAbsent,
        3..13 => PairingResult::Draw,
        13..33 => PairingResult::First,
        _ => PairingResult::Second,
    }
}

fn assert_lawful(before: &Tournament, round: &[Seats]) {
    let mut seated: Vec<_> =
        round.iter().flat_map(|&(first, second)| [Some(first), second]).flatten().collect();
    seated.sort_unstable();
    assert_eq!(seated, present(before, before.rounds().len() + 1), "{before:?}");
    assert_eq!(round.len(), seated.len().div_ceil(2), "a needless bye: {round:?}");
    let past = Past::of(before);
    assert!(round.iter().all(|&seats| past.allows(seats)), "{round:?} after {before:?}");
}

#[test]
fn no_rule_is_broken_in_a_swiss_of_2_to_60() {
    for (size, seed) in (2..=60).flat_map(|size| (0..3).map(move |run| (size, 100 * size as u64 + run))) {
        let mut club = Club::new(seed, size, 60, 1..=11);
        club.play(|before, round| match round {
            Some(round) => assert_lawful(before, round),
            None => {
                let present = present(before, before.rounds().len() + 1);
                assert!(present.len() < 2 || Past::of(before).pairings(&present).is_empty(), "seed {seed}");
            }
        });

        let standings = club.tournament.standings();
        assert!(standings.is_sorted_by(|a, b| a.rank <= b.rank && a.points >= b.points), "seed {seed}");
        for row in standings {
            assert_eq!(
                row.points.to_f64(),
                points(&club.tournament, row.entrant.number) as f64 / 10.0,
                "seed {seed}"
            );
        }
    }
}

#[test]
fn up_to_10_entrants_no_pairing_is_better_unless_it_leads_to_a_dead_end() {
    let (mut rounds_judged, mut dead_ends) = (0, 0);
    for (size, seed) in (2..=10).flat_map(|size| (0..25).map(move |run| (size, 1_000 * size as u64 + run))) {
        Club::new(seed, size, 10, 1..=size.min(7)).play(|before, round| {
            let Some(round) = round else { return };
            assert_lawful(before, round);
            let (judge, number) = (Judge::new(before), before.rounds().len() + 1);
            let later: Vec<_> = (number + 1..=before.length()).map(|round| present(before, round)).collect();
            let (others, faults) = (judge.past.pairings(&present(before, number)), judge.faults(round));
            for better in others.iter().filter(|other| judge.faults(other) < faults) {
                let stuck_at =
                    (1..=later.len()).find(|&rounds| !judge.past.can_go_on(better, &later[..rounds]));
                let goes_further =
                    stuck_at.is_some_and(|rounds| judge.past.can_go_on(round, &later[..rounds]));
                assert!(goes_further, "seed {seed}, round {number}: {better:?} is better than {round:?}");
                dead_ends += 1;
            }
            rounds_judged += 1;
        });
    }
    assert!(rounds_judged > 500 && dead_ends > 0, "{rounds_judged} rounds, {dead_ends} dead ends");
}

#[test]
fn a_small_swiss_can_go_on_until_all_have_met() {
    for (size, seed) in (2..=12_usize).flat_map(|size| (0..8).map(move |seed| (size, seed))) {
        let mut chance = Xoshiro256PlusPlus::seed_from_u64(seed);
        let mut tournament = swiss(size, size.next_multiple_of(2) - 1);
        for number in 1..=tournament.length() {
            let before = tournament.clone();
            let round = tournament
                .pair_round()
                .unwrap_or_else(|_| panic!("{size} entrants, seed {seed}, round {number}"));
            assert_lawful(&before, &seats(round));
            let played = [PairingResult::First, PairingResult::Draw, PairingResult::Second];
            finish(&mut tournament, || *played.choose(&mut chance).unwrap());
        }
    }
}

#[test]
fn a_tournament_that_was_stored_is_paired_the_same() {
    for size in [7, 16, 41] {
        Club::new(size as u64, size, 60, 6..=6).play(|before, round| {
            let entrants = before.entrants().iter().rev().cloned().collect();
            let mut restored =
                Tournament::restore(before.regulations().clone(), entrants, before.rounds().to_vec())
                    .unwrap();
            pair(&mut swiss(size + 5, 3));
            assert_eq!(restored.pair_round().ok().map(seats).as_deref(), round);
        });
    }
}
