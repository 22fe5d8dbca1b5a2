//! Who takes part.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use super::{MOST_ROUNDS, Refusal};
use crate::rules::{is_invisible, message};
use crate::text::Text;

/// An entrant's own number, counted from 1 in the order of entry.
pub type Number = u32;

pub type EntrantName = Text<50>;
pub type TeamName = Text<50>;

/// The most that FIDE's report file has room for.
pub const HIGHEST_RATING: u32 = 9_999;

/// What an entrant or the arbiter says of an entrant.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Entry {
    pub name: EntrantName,
    pub rating: Option<u32>,
    pub team: Option<TeamName>,
    /// The rounds, counted from 1, in which the entrant is not to play.
    pub absent: BTreeSet<usize>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entrant {
    pub number: Number,
    pub name: String,
    pub rating: Option<u32>,
    pub team: Option<String>,
    pub absent: BTreeSet<usize>,
    pub is_withdrawn: bool,
    /// The round that was next when the entrant entered.
    pub entered_at: usize,
}

impl Entrant {
    pub(super) fn new(number: Number, entered_at: usize, entry: Entry) -> Result<Entrant, Refusal> {
        let Entry { name, rating, team, absent } = entry;
        if is_blank(&name) {
            let message = message!("An entrant needs a `name`.", "参赛者需要有姓名 `name`。");
            return Err(Refusal::Invalid { field: "name", message });
        }
        if rating.is_some_and(|rating| rating > HIGHEST_RATING) {
            let message = message!(
                "`rating` must be from 0 to {HIGHEST_RATING}.",
                "`rating` 应在 0 到 {HIGHEST_RATING} 之间。"
            );
            return Err(Refusal::Invalid { field: "rating", message });
        }
        if absent.iter().any(|round| !(1..=MOST_ROUNDS).contains(round)) {
            let message = message!(
                "`absent` lists rounds from 1 to {MOST_ROUNDS}.",
                "`absent` 中的轮次应在 1 到 {MOST_ROUNDS} 之间。"
            );
            return Err(Refusal::Invalid { field: "absent", message });
        }
        let team = team.filter(|team| !is_blank(team)).map(|team| team.trim().to_owned());
        Ok(Entrant {
            number,
            name: name.trim().to_owned(),
            rating,
            team,
            absent,
            is_withdrawn: false,
            entered_at,
        })
    }

    /// What stands now, for a change of some of it.
    pub fn entry(&self) -> Entry {
        Entry {
            name: EntrantName::start_of(&self.name),
            rating: self.rating,
            team: self.team.as_deref().map(TeamName::start_of),
            absent: self.absent.clone(),
        }
    }

    pub fn attends(&self, round: usize) -> bool {
        !self.is_withdrawn && !self.absent.contains(&round)
    }

    /// Sorts the highest rating first, the unrated last, and equals in the order of entry.
    pub(super) fn seed(&self) -> impl Ord + use<> {
        (Reverse(self.rating), self.number)
    }
}

fn is_blank(text: &str) -> bool {
    text.chars().all(|c| c.is_whitespace() || c.is_control() || is_invisible(c))
}
