//! The orders in which found games are listed.

use std::ops::Range;

use serde::Deserialize;
use utoipa::ToSchema;

use super::{Detail, Hits, Numbers};

/// Ranks fall along a list, so places are counted down from here.
const FIRST_RANK: i64 = 1 << 40;

/// `created` is newest first. `date` is by the day played, latest first, and games without one last. `order` is the
/// order in which the games were put into the collection, or without one oldest first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(as = GameOrder)]
pub enum Order {
    #[default]
    Created,
    Date,
    #[serde(rename = "order")]
    Collected,
}

/// Games with consecutive numbers that follow each other in a collection. A file of any length is one run.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Run {
    /// Of its first game, among all that the player has put into collections.
    pub place: i64,
    pub games: Range<u32>,
}

impl Run {
    pub fn union<'a>(runs: impl IntoIterator<Item = &'a Run>) -> Numbers {
        let mut all = Numbers::new();
        runs.into_iter().for_each(|run| _ = all.insert_range(run.games.clone()));
        all
    }

    pub fn end(&self) -> i64 {
        self.place_of(self.games.end)
    }

    fn place_of(&self, game: u32) -> i64 {
        self.place + i64::from(game - self.games.start)
    }

    /// What is left keeps its places.
    pub fn without(&self, gone: &Numbers) -> Vec<Run> {
        let mut start = self.games.start;
        let ends = gone.range(self.games.clone()).chain([self.games.end]);
        let pieces =
            ends.map(|end| std::mem::replace(&mut start, end + 1)..end).filter(|games| !games.is_empty());
        pieces.map(|games| Run { place: self.place_of(games.start), games }).collect()
    }
}

impl Order {
    pub fn detail(self) -> Detail {
        if self == Order::Date { Detail::Dates } else { Detail::Nothing }
    }

    /// Each game once, with its rank before its number. Those pairs fall.
    pub fn sort<'a>(self, hits: Hits, runs: Option<&'a [Run]>) -> Box<dyn Iterator<Item = (i64, u32)> + 'a> {
        let Hits { mut games, mut values, .. } = hits;
        match (self, runs) {
            (Order::Created, _) => Box::new(games.into_iter().rev().map(|game| (game.into(), game))),
            (Order::Date, _) => {
                values.iter().for_each(|&(_, game)| _ = games.remove(game));
                values.sort_unstable();
                let dated = values.into_iter().rev().map(|(date, game)| (date.cast_signed(), game));
                Box::new(dated.chain(games.into_iter().rev().map(|game| (0, game))))
            }
            (Order::Collected, None) => {
                Box::new(games.into_iter().map(|game| (FIRST_RANK - i64::from(game), game)))
            }
            (Order::Collected, Some(runs)) => Box::new(runs.iter().flat_map(move |run| {
                let found = Run::union([run]) & &games;
                games.remove_range(run.games.clone());
                found.into_iter().map(|game| (FIRST_RANK - run.place_of(game), game))
            })),
        }
    }
}
