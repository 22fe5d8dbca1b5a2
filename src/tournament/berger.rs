//! A round robin, by the Berger tables.
//!
//! Entrants take their places in the table in the order of entry. From then on the places are read back from the first
//! round, so nothing that happens to the entry list can shift them, and an arbiter who gives that round has drawn lots.

use std::collections::HashMap;

use super::{Conflict, Number, Pairing, Refusal, Tournament};
use crate::rules::message;

/// The rounds in which so many all meet once.
pub fn cycle_length(starters: usize) -> usize {
    if starters < 2 { 0 } else { starters.next_multiple_of(2) - 1 }
}

/// The table's first round whose games are all still due, which is simply the next unless the arbiter has given some.
pub fn pair(tournament: &Tournament) -> Result<Vec<Pairing>, Refusal> {
    let (places, played) = (places(tournament), times_seated(tournament));
    let times = |first, second| played.get(&(first, second)).copied().unwrap_or(0);
    let cycle = cycle_length(places.len());
    let is_withdrawn = |number| tournament.entrant(number).is_none_or(|entrant| entrant.is_withdrawn);
    let pairings_if_due = |(meetings, round): (usize, usize)| {
        let mut pairings = Vec::new();
        for boards in table(places.len(), round) {
            pairings.push(match boards.map(|place| places[place]) {
                [Some(a), Some(b)] if times(a, b) + times(b, a) > meetings => return None,
                [Some(a), Some(b)] if times(a, b) > 0 => Pairing::new(b, Some(a), None),
                [Some(a), Some(b)] => Pairing::new(a, Some(b), None),
                [Some(alone), None] | [None, Some(alone)] if !is_withdrawn(alone) => Pairing::Bye(alone),
                _ => continue,
            });
        }
        Some(pairings)
    };
    order(cycle, tournament.length() > cycle).find_map(pairings_if_due).ok_or_else(|| {
        Conflict::NoPairing.because(message!(
            "The rounds that were given have left the Berger table, so this one needs its `pairings` too.",
            "此前手动编排的轮次已偏离贝格尔编排表，本轮也需要给出 `pairings`。"
        ))
    })
}

/// The table's rounds as they are played, each after how often its players have met before.
fn order(cycle: usize, is_double: bool) -> impl Iterator<Item = (usize, usize)> {
    let mut first_cycle = Vec::from_iter(0..cycle);
    // Otherwise two players would have one colour three times running, where the cycles join.
    if is_double && cycle > 2 {
        first_cycle.swap(cycle - 2, cycle - 1);
    }
    let second_cycle = (0..cycle).filter(move |_| is_double);
    first_cycle.into_iter().map(|round| (0, round)).chain(second_cycle.map(|round| (1, round)))
}

/// A round of the table for an even number of places, all counted from 0, with the first mover first.
///
/// The last place stays where it is and changes colour. The others stand in a ring, which turns half way each round.
fn table(places: usize, round: usize) -> impl Iterator<Item = [usize; 2]> {
    let (boards, ring) = (places / 2, places - 1);
    let head = round * boards % ring;
    let top = if round.is_multiple_of(2) { [head, ring] } else { [ring, head] };
    std::iter::once(top)
        .chain((1..boards).map(move |board| [(head + board) % ring, (head + ring - board) % ring]))
}

/// Who has each place. With an odd number of entrants the last is empty, and to meet it is the bye.
fn places(tournament: &Tournament) -> Vec<Option<Number>> {
    let Some(first_round) = tournament.rounds.first() else {
        let mut places: Vec<_> = tournament.remaining().map(|entrant| Some(entrant.number)).collect();
        places.resize(places.len().next_multiple_of(2), None);
        return places;
    };
    let mut boards = first_round.pairings.clone();
    boards.sort_by_key(|pairing| pairing.second().is_some());
    let firsts = boards.iter().map(|pairing| Some(pairing.first()));
    firsts.chain(boards.iter().rev().map(|pairing| pairing.second())).collect()
}

/// How often each first has been paired with each second.
fn times_seated(tournament: &Tournament) -> HashMap<(Number, Number), usize> {
    let mut times = HashMap::new();
    for pairing in tournament.rounds.iter().flat_map(|round| &round.pairings) {
        if let Some(second) = pairing.second() {
            *times.entry((pairing.first(), second)).or_default() += 1;
        }
    }
    times
}
