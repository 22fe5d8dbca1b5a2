//! Correction history: by how much searches have found the evaluation wrong in positions of the same structure.

use super::Searchable;
use crate::ai::score::Score;

const BITS: u32 = 14;

/// Corrections are kept in parts of a centipawn, so that small errors add up.
const FINENESS: Score = 256;
const LARGEST: Score = 64 * FINENESS;

/// A search counts for its depth, up to this, out of [`FINENESS`].
const HEAVIEST: i32 = 16;

#[derive(Default)]
pub struct Corrections(Vec<i16>);

impl Corrections {
    pub fn make_room(&mut self) {
        self.0.resize(2 << BITS, 0);
    }

    #[inline]
    pub fn of(&self, board: &impl Searchable) -> Score {
        Score::from(self.0[index(board)]) / FINENESS
    }

    pub fn learn(&mut self, board: &impl Searchable, error: Score, depth: i32) {
        let (correction, weight) = (&mut self.0[index(board)], (depth + 1).min(HEAVIEST));
        let blend = Score::from(*correction) * (FINENESS - weight) / FINENESS + error * weight;
        *correction = blend.clamp(-LARGEST, LARGEST) as i16;
    }
}

#[inline]
fn index(board: &impl Searchable) -> usize {
    (board.structure().wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (u64::BITS - BITS)) as usize * 2
        + board.turn() as usize
}
