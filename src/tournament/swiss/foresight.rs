//! Keeps a small field out of dead ends.
//!
//! Six entrants can play three good rounds that leave two triangles of games, and so no fourth. Whether a pairing exists
//! does not depend on results, so the later rounds can be tried out beforehand, with everyone who is expected to come.

use std::ops::RangeInclusive;

use super::colours::Colours;
use super::field::{Board, Field, Pair, Place, seat};
use crate::rules::{BySide, Side};

/// A bit for each place.
type Places = u32;

/// With the bye. A larger field has opponents to spare in any Swiss of a usual length.
const MOST_PLACES: usize = Places::BITS as usize;

/// Bounds the search by its work rather than by time, so that it ends alike on every machine.
const STEPS: usize = 200_000;

/// The first of the candidates that lets the most of the later rounds be paired, as far as the search can tell.
pub fn choose(
    field: &Field,
    candidates: impl Iterator<Item = Vec<Pair>>,
    later: RangeInclusive<usize>,
) -> Option<Vec<Board>> {
    let mut candidates = candidates.map(|mut pairs| {
        field.sort(&mut pairs);
        pairs
    });
    let colours: Vec<_> = field.0.iter().map(|contender| contender.colours).collect();
    let mut candidate = candidates.next()?;
    let mut chosen = seat(&candidate, &colours);
    if field.bye() >= MOST_PLACES {
        return Some(chosen);
    }
    let later: Vec<_> = later.map(|round| set_of(field.present(round))).collect();
    let (met, mut search) = (Met::so_far(field), Search { steps: STEPS });
    let mut horizon = 1;
    while let Some(rounds) = later.get(..horizon) {
        match search.seating(&candidate, &met, &colours, rounds) {
            Ok(Some(boards)) => (chosen, horizon) = (boards, horizon + 1),
            Ok(None) if search.spend(field.bye().pow(2)).is_ok() => match candidates.next() {
                Some(next) => candidate = next,
                None => break,
            },
            Ok(None) | Err(Spent) => break,
        }
    }
    Some(chosen)
}

/// For each place, those that it cannot be paired with, itself among them.
#[derive(Clone, Copy)]
struct Met([Places; MOST_PLACES]);

impl Met {
    fn so_far(field: &Field) -> Met {
        let mut met = Met([0; MOST_PLACES]);
        for place in 0..=field.bye() {
            met.0[place] = set_of((0..=field.bye()).filter(|&other| field.have_met(place, other)));
        }
        met
    }

    fn after(mut self, pairs: &[Pair]) -> Met {
        for &[high, low] in pairs {
            self.0[high] |= 1 << low;
            self.0[low] |= 1 << high;
        }
        self
    }

    /// Also keeps apart those who are bound to the same side.
    fn with_colours(mut self, colours: &[Colours]) -> Met {
        for side in Side::BOTH {
            let bound = set_of((0..colours.len()).filter(|&place| colours[place].bound_to() == Some(side)));
            members(bound).for_each(|place| self.0[place] |= bound);
        }
        self
    }

    /// Whether everyone has as many opponents left as rounds to play.
    fn leaves_enough_for(&self, rounds: &[Places]) -> bool {
        let everyone = rounds.iter().fold(0, |all, round| all | round);
        members(everyone).all(|place| {
            let games = rounds.iter().filter(|&round| round >> place & 1 == 1).count();
            games <= (everyone & !self.0[place]).count_ones() as usize
        })
    }
}

/// The search has used up its steps.
struct Spent;

struct Search {
    steps: usize,
}

impl Search {
    fn spend(&mut self, steps: usize) -> Result<(), Spent> {
        self.steps = self.steps.checked_sub(steps).ok_or(Spent)?;
        Ok(())
    }

    /// Sides for these pairs with which the later rounds can be paired: those that are due, or failing that others,
    /// changed from the lowest board up.
    fn seating(
        &mut self,
        pairs: &[Pair],
        met: &Met,
        colours: &[Colours],
        later: &[Places],
    ) -> Result<Option<Vec<Board>>, Spent> {
        let met = met.after(pairs);
        // Otherwise a lack of opponents would be found anew for every choice of sides.
        if !met.leaves_enough_for(later) || !self.has_opponents(&met, later)? {
            return Ok(None);
        }
        let due = seat(pairs, colours);
        let is_free = |place: Place| colours.get(place).is_some_and(|colours| colours.bound_to().is_none());
        let open: Vec<_> =
            (0..pairs.len()).rev().filter(|&board| pairs[board].into_iter().all(is_free)).collect();
        for changes in 0..1 << open.len() {
            self.spend(pairs.len())?;
            let mut boards = due.clone();
            members(changes).for_each(|change| boards[open[change]].0.reverse());
            if self.has_rounds(&met, &after(colours, &boards), later)? {
                return Ok(Some(boards));
            }
        }
        Ok(None)
    }

    /// Whether these rounds can be paired within all the rules.
    fn has_rounds(&mut self, met: &Met, colours: &[Colours], rounds: &[Places]) -> Result<bool, Spent> {
        let Some((&present, later)) = rounds.split_first() else { return Ok(true) };
        self.any_matching(&met.with_colours(colours), present, &mut Vec::new(), &|search, pairs| {
            Ok(search.seating(pairs, met, colours, later)?.is_some())
        })
    }

    /// Whether they could be if colours did not count.
    fn has_opponents(&mut self, met: &Met, rounds: &[Places]) -> Result<bool, Spent> {
        let Some((&present, later)) = rounds.split_first() else { return Ok(true) };
        self.any_matching(met, present, &mut Vec::new(), &|search, pairs| {
            search.has_opponents(&met.after(pairs), later)
        })
    }

    /// Whether `pairs` can be completed to a matching that `is_good` accepts.
    fn any_matching(
        &mut self,
        met: &Met,
        unpaired: Places,
        pairs: &mut Vec<Pair>,
        is_good: &impl Fn(&mut Search, &[Pair]) -> Result<bool, Spent>,
    ) -> Result<bool, Spent> {
        self.spend(1)?;
        let opponents = |place: Place| unpaired & !met.0[place];
        let Some(hardest) = members(unpaired).min_by_key(|&place| opponents(place).count_ones()) else {
            return is_good(self, pairs);
        };
        for opponent in members(opponents(hardest)) {
            pairs.push([hardest.min(opponent), hardest.max(opponent)]);
            if self.any_matching(met, unpaired & !set_of([hardest, opponent]), pairs, is_good)? {
                return Ok(true);
            }
            pairs.pop();
        }
        Ok(false)
    }
}

/// Everyone's colours once these boards are played.
fn after(colours: &[Colours], boards: &[Board]) -> Vec<Colours> {
    let (bye, mut colours) = (colours.len(), colours.to_vec());
    for &BySide([first, second]) in boards.iter().filter(|board| !board.0.contains(&bye)) {
        colours[first] = colours[first].after(Side::First);
        colours[second] = colours[second].after(Side::Second);
    }
    colours
}

fn set_of(places: impl IntoIterator<Item = Place>) -> Places {
    places.into_iter().fold(0, |set, place| set | 1 << place)
}

fn members(mut set: Places) -> impl Iterator<Item = Place> {
    std::iter::from_fn(move || {
        let lowest = set.trailing_zeros() as Place;
        set &= set.checked_sub(1)?;
        Some(lowest)
    })
}
