//! A small neural network that judges a position by what the evaluation counts in it. `tools/tune` trains it.
//!
//! One hidden layer is computed twice, as each side sees the game. Its units are clipped and squared, and
//! weighed once for the middlegame and once for the endgame.

use std::sync::OnceLock;

use fearless_simd::{i16x32, prelude::*};

use super::evaluation::INPUTS;
use crate::ai::score::Score;
use crate::ai::weights::FULL_PHASE;

pub const UNITS: usize = VECTORS * LANES;
const VECTORS: usize = 2;
const LANES: usize = 32;

/// Weights of inputs are whole numbers of these parts of a unit's range.
pub const UNIT_RANGE: i32 = 1_024;

/// A squared unit is cut down to this range, so that the weighted sum fits 32 bits.
const SQUARED_RANGE: i32 = 4_096;

/// In the order of the file: each input's [`Pair`] for its side and the other, then the middlegame's and the
/// endgame's for the side to move and the other, in centipawns.
pub const PAIRS: usize = INPUTS + 2;

pub type Pair<T> = [[T; UNITS]; 2];

/// Hears what one side has.
pub trait InputSink {
    /// `indexes` are the input as the side itself sees it, and as the other side does.
    fn add(&mut self, indexes: [usize; 2], times: i32);

    #[inline(always)]
    fn count(&mut self, index: usize, times: i32) {
        self.add([index; 2], times);
    }

    #[inline(always)]
    fn note(&mut self, index: usize) {
        self.count(index, 1);
    }
}

/// Aligned, so that no vector straddles two cache lines.
#[repr(align(64))]
struct Weights(Pair<i16>);

pub struct Network(Box<[Weights; PAIRS]>);

/// The tools may fill this before the first evaluation, to try another network.
pub static IN_USE: OnceLock<Network> = OnceLock::new();

const TRAINED: &[u8; size_of::<[Weights; PAIRS]>()] = include_bytes!("network.bin");

impl Network {
    #[inline(always)]
    pub fn in_use() -> &'static Network {
        IN_USE.get_or_init(|| Network::read(TRAINED).expect("its type has the right length"))
    }

    /// Reads [`PAIRS`] of little-endian 16-bit weights, if there are that many.
    pub fn read(bytes: &[u8]) -> Option<Network> {
        let numbers: Vec<_> = bytes.as_chunks().0.iter().map(|&bytes| i16::from_le_bytes(bytes)).collect();
        let pairs: Vec<_> = numbers.as_chunks().0.as_chunks().0.iter().map(|&pair| Weights(pair)).collect();
        pairs.try_into().ok().map(Network)
    }

    #[inline(always)]
    pub fn accumulator<S: Simd>(&self, simd: S) -> Accumulator<'_, S> {
        Accumulator { weights: &self.0, units: [[i16x32::splat(simd, 0); VECTORS]; 2] }
    }

    /// The lead of the side to move.
    #[inline(always)]
    pub fn evaluate<S: Simd>(&self, movers: Accumulator<S>, waiters: Accumulator<S>, phase: i32) -> Score {
        let [.., Weights(middlegame), Weights(endgame)] = &*self.0;
        let mut sums = [[[0; LANES]; VECTORS]; 2];
        for (view, sums) in sums.iter_mut().enumerate() {
            for (vector, sum) in sums.iter_mut().enumerate() {
                *sum = (movers.units[view][vector] + waiters.units[1 - view][vector]).into();
            }
        }
        let mut lead = 0;
        for view in 0..2 {
            for unit in 0..UNITS {
                let clipped = i32::from(sums[view].as_flattened()[unit]).clamp(0, UNIT_RANGE);
                let (middle, end) = (i32::from(middlegame[view][unit]), i32::from(endgame[view][unit]));
                let weight = (middle * phase + end * (FULL_PHASE - phase)) / FULL_PHASE;
                lead += clipped * clipped / (UNIT_RANGE * UNIT_RANGE / SQUARED_RANGE) * weight;
            }
        }
        lead / SQUARED_RANGE
    }
}

/// What a side's inputs add to its own units, and to the other side's. As vectors, they stay in registers.
#[derive(Clone, Copy)]
pub struct Accumulator<'a, S: Simd> {
    weights: &'a [Weights; PAIRS],
    units: [[i16x32<S>; VECTORS]; 2],
}

impl<S: Simd> InputSink for Accumulator<'_, S> {
    #[inline(always)]
    fn add(&mut self, indexes: [usize; 2], times: i32) {
        for (view, &index) in indexes.iter().enumerate() {
            let weights = self.weights[index].0[view].as_chunks::<LANES>().0;
            for (sum, &weights) in self.units[view].iter_mut().zip(weights) {
                *sum += i16x32::simd_from(sum.simd, weights) * times as i16;
            }
        }
    }
}
