//! A round of a Swiss, as the cheapest perfect matching of those who are present.
//!
//! The priorities are the Dutch system's, but its procedure of brackets and transpositions is not followed, so a round
//! can differ from that of a program endorsed by FIDE. [`field`] says who may meet, [`cost`] which pairing is better,
//! and [`foresight`] passes over one that would leave a later round without any.

mod colours;
mod cost;
mod field;
mod foresight;
mod matching;

use std::thread;

use self::field::{Field, Pair};
use self::matching::Matchings;
use super::{Conflict, Pairing, Refusal, Tournament};
use crate::rules::message;

pub fn pair(tournament: &Tournament) -> Result<Vec<Pairing>, Refusal> {
    let (field, round) = (Field::of(tournament), tournament.next_round());
    let boards = on_own_thread(|| {
        foresight::choose(&field, matchings(&field, round), round + 1..=tournament.length())
    });
    let Some(boards) = boards else {
        return Err(Conflict::NoPairing.because(message!(
            "Round {round} cannot be paired without a repeated game, a second bye, or a colour too often. \
             Give its `pairings`, or lower `rounds` to end the tournament.",
            "第 {round} 轮无法编排：总会有人重复相遇、再次轮空或先后手失衡。请手动给出 `pairings`，或调低 `rounds` 结束比赛。"
        )));
    };
    Ok(boards.into_iter().filter_map(|board| field.pairing(board)).collect())
}

/// Whether the next round can be paired within the rules.
pub fn has_pairing(tournament: &Tournament) -> bool {
    let field = Field::of(tournament);
    on_own_thread(|| matchings(&field, tournament.next_round()).next().is_some())
}

/// Every lawful pairing of a round, best first.
fn matchings(field: &Field, round: usize) -> impl Iterator<Item = Vec<Pair>> {
    let present = field.present(round);
    let costs = cost::Costs::new(field, &present);
    Matchings::new(present, move |pair| costs.of(pair))
}

/// The matching library keeps its tables, 130 MB for the largest field, for as long as its thread lives. A new thread
/// gives them back, and starts with none of an earlier pairing's.
fn on_own_thread<T: Send>(work: impl Fn() -> T + Sync) -> T {
    thread::scope(|scope| match thread::Builder::new().spawn_scoped(scope, &work) {
        Ok(thread) => thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
        Err(_) => work(),
    })
}
