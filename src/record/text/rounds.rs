//! Holds the moves of a main line against their numbers and numerals, which show where one is missing or one too many.

use super::shapes::{chinese_move, is_chinese_numeral};
use crate::record::draft::{Draft, NodeId};

#[derive(Default)]
pub struct Rounds {
    latest: Option<Round>,
    numbering: Option<Numbering>,
}

#[derive(Clone, Copy)]
struct Round {
    number: usize,
    plies_before: usize,
    /// Dots stand for its first move, since the second side opens the game.
    is_half: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Numbering {
    Pairs,
    /// As in many lists of gomoku.
    SingleMoves,
    /// One move stood under the first number, which either can explain.
    Unsettled,
}

impl Rounds {
    pub fn next_number(&self) -> usize {
        self.latest.map_or(1, |round| round.number.saturating_add(1))
    }

    pub fn is_plausible(&self, number: usize) -> bool {
        number == self.next_number() || self.latest.is_some_and(|round| round.number == number)
    }

    /// The moves under the latest number, when `ply` have been played in all.
    pub fn moves_in_round(&self, ply: usize) -> Option<usize> {
        self.latest.map(|round| ply.saturating_sub(round.plies_before) + usize::from(round.is_half))
    }

    pub fn note_ellipsis(&mut self, ply: usize) {
        if let Some(round) = self.latest.as_mut().filter(|_| ply == 0) {
            round.is_half = true;
        }
    }

    /// Whether the moves so far lead to this number. Where a word stood among them, no allowance is made for a lone
    /// first move.
    pub fn begin(&mut self, number: usize, ply: usize, had_word: bool) -> bool {
        let (moves, previous) = (self.moves_in_round(ply).unwrap_or(0), self.latest);
        if previous.is_some_and(|round| round.number == number) && moves < 2 {
            return true;
        }
        self.latest = Some(Round { number, plies_before: ply, is_half: false });
        let Some(previous) = previous else { return true };
        let rounds = number.saturating_sub(previous.number);
        let numbering = match self.numbering {
            _ if rounds == 0 => return false,
            _ if moves == rounds.saturating_mul(2) => Numbering::Pairs,
            None if moves + 1 == rounds.saturating_mul(2) && !had_word => Numbering::Unsettled,
            Some(Numbering::Unsettled | Numbering::SingleMoves) if moves == rounds => Numbering::SingleMoves,
            _ => return false,
        };
        self.numbering = Some(numbering);
        true
    }
}

/// `None` for a move that is not in Chinese.
fn has_chinese_numerals(text: &str) -> Option<bool> {
    // Only the last counts: both sides tell soldiers on one file apart as 一 to 五.
    chinese_move(text).map(|(text, _)| text.ends_with(is_chinese_numeral))
}

/// Whether a move and the one before it each have their own side's numerals.
pub fn changes_side(draft: &Draft, node: NodeId) -> bool {
    let [before, after] =
        [draft.nodes[node].parent, node].map(|node| has_chinese_numerals(&draft.nodes[node].text));
    before.zip(after).is_some_and(|(before, after)| before != after)
}

/// Whether a move has the numerals of the latest one, in a game whose sides have each had their own.
pub fn repeats_side(draft: &Draft, latest: NodeId, text: &str) -> bool {
    has_chinese_numerals(text).is_some_and(|new| has_chinese_numerals(&draft.nodes[latest].text) == Some(new))
        && changes_side(draft, latest)
}
