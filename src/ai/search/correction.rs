//! Correction history: by how much searches have found the evaluation wrong in positions of the same structure.

use super::Searchable;
use super::history::nudge;
use super::searchable::STRUCTURES;
use crate::ai::score::Score;

const BITS: u32 = 13;

/// Corrections are kept in parts of a centipawn, so that small errors add up.
const FINENESS: Score = 320;

/// A correction moves by the error, times the depth of the search that found it, times this.
const LEARNING_RATE: Score = 3;
const LARGEST_CHANGE: Score = 4_000;

#[derive(Default)]
pub struct Corrections(Vec<i16>);

impl Corrections {
    pub fn make_room(&mut self) {
        self.0.resize((2 * STRUCTURES) << BITS, 0);
    }

    pub fn bytes(&self) -> usize {
        size_of_val(self.0.as_slice())
    }

    #[inline]
    pub fn of(&self, board: &impl Searchable) -> Score {
        indexes(board).into_iter().map(|index| Score::from(self.0[index])).sum::<Score>() / FINENESS
    }

    /// `error` is what remained after the correction.
    pub fn learn(&mut self, board: &impl Searchable, error: Score, depth: i32) {
        let change = (error * depth * LEARNING_RATE).clamp(-LARGEST_CHANGE, LARGEST_CHANGE);
        indexes(board).into_iter().for_each(|index| nudge(&mut self.0[index], change));
    }
}

#[inline]
fn indexes(board: &impl Searchable) -> [usize; STRUCTURES] {
    let structures = board.structures();
    std::array::from_fn(|kind| {
        let folded = structures[kind] ^ structures[kind] >> 31;
        let hash = (folded.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (u64::BITS - BITS)) as usize;
        (kind << BITS | hash) * 2 + board.turn() as usize
    })
}
