//! Checks the pairings that an arbiter gives.
//!
//! Colours, teams and points are the arbiter's to weigh. A repeated game or bye is taken for a slip, except in a Swiss
//! that has no pairing without one.

use std::collections::BTreeSet;

use super::card::Card;
use super::{Number, Pairing, Refusal, Round, System, Tournament, berger, swiss};
use crate::rules::{Message, message};

pub fn check(tournament: &Tournament, round: &Round) -> Result<(), Refusal> {
    let checked = check_seats(tournament, round).and_then(|()| match tournament.regulations.system() {
        System::Swiss => check_swiss(tournament, round),
        System::RoundRobin => check_round_robin(tournament, round),
    });
    checked.map_err(|message| Refusal::Invalid { field: "pairings", message })
}

fn check_seats(tournament: &Tournament, round: &Round) -> Result<(), Message> {
    let mut seated = BTreeSet::new();
    for number in round.seated() {
        let Some(entrant) = tournament.entrant(number) else {
            return Err(message!(
                "`pairings` names someone who has not entered.",
                "`pairings` 中有人没有报名。"
            ));
        };
        if !seated.insert(number) {
            let name = &entrant.name;
            return Err(message!("{name} is paired twice in this round.", "{name}在本轮中被编排了两次。"));
        }
    }
    if round.is_finished() {
        return Err(message!("A round needs at least one game.", "一轮至少要有一盘对局。"));
    }
    Ok(())
}

fn check_swiss(tournament: &Tournament, round: &Round) -> Result<(), Message> {
    let next = tournament.next_round();
    let mut seated = round.seated().filter_map(|number| tournament.entrant(number));
    if let Some(entrant) = seated.find(|entrant| !entrant.attends(next)) {
        let name = &entrant.name;
        return Err(if entrant.is_withdrawn {
            withdrawn(name)
        } else {
            message!("{name} is listed as absent in round {next}.", "{name}已登记第 {next} 轮缺席。")
        });
    }
    check_repeats(tournament, round, 1)
        .or_else(|repeat| if swiss::has_pairing(tournament) { Err(repeat) } else { Ok(()) })
}

/// The first round stands for the drawing of lots, so it has to give everyone a place in the table.
fn check_round_robin(tournament: &Tournament, round: &Round) -> Result<(), Message> {
    let seated: BTreeSet<_> = round.seated().collect();
    let starters: BTreeSet<_> = match tournament.rounds.first() {
        Some(first) => first.seated().collect(),
        None => tournament.remaining().map(|entrant| entrant.number).collect(),
    };
    if let Some(&outsider) = seated.difference(&starters).next() {
        return Err(withdrawn(name_of(tournament, outsider)));
    }
    if tournament.rounds.is_empty()
        && (seated != starters || round.pairings.len() != starters.len().div_ceil(2))
    {
        return Err(message!(
            "The first round of a round robin must pair every entrant, with one bye at most.",
            "循环赛的第一轮必须编排所有参赛者，最多一人轮空。"
        ));
    }
    check_repeats(
        tournament,
        round,
        tournament.length().div_ceil(berger::cycle_length(starters.len()).max(1)),
    )
}

/// `allowed` is how often two may meet, and how many byes one may have.
fn check_repeats(tournament: &Tournament, round: &Round, allowed: usize) -> Result<(), Message> {
    let cards = tournament.cards();
    let is_repeat = |pairing: &&Pairing| {
        let so_far = |card: &Card| match pairing.second() {
            Some(second) => card.meetings().filter(|meeting| meeting.opponent == second).count(),
            None => card.byes(),
        };
        tournament.index_of(pairing.first()).is_some_and(|index| so_far(&cards[index]) >= allowed)
    };
    let Some(repeat) = round.pairings.iter().find(is_repeat) else { return Ok(()) };
    let first = name_of(tournament, repeat.first());
    Err(match repeat.second().map(|number| name_of(tournament, number)) {
        Some(second) => message!("{first} and {second} have met already.", "{first}与{second}已经相遇过。"),
        None => message!("{first} has had a bye already.", "{first}已经轮空过。"),
    })
}

fn name_of(tournament: &Tournament, number: Number) -> &str {
    tournament.entrant(number).map_or("", |entrant| &entrant.name)
}

fn withdrawn(name: &str) -> Message {
    message!("{name} has withdrawn.", "{name}已经退赛。")
}
