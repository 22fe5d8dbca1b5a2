//! A small neural network that judges a position by what the evaluation counts in it. `tools/tune` trains it.
//!
//! One hidden layer is computed twice, as each side sees the game. Its units are clipped and squared, and
//! weighed once for the middlegame and once for the endgame.

use std::sync::OnceLock;

use super::evaluation::INPUTS;
use crate::ai::score::Score;
use crate::ai::weights::FULL_PHASE;
use crate::rules::{BySide, Side};

pub const UNITS: usize = 32;

/// Weights of inputs are whole numbers of these parts of a unit's range.
pub const UNIT_RANGE: i32 = 1_024;

/// A squared unit is cut down to this range, so that the weighted sum fits 32 bits.
const SQUARED_RANGE: i32 = 4_096;

/// In the order of the file: each input's [`Pair`] for its side and the other, then the middlegame's and the
/// endgame's for the side to move and the other, in centipawns.
pub const PAIRS: usize = INPUTS + 2;

pub type Pair<T> = [[T; UNITS]; 2];

/// Something that a side has, so many times.
#[derive(Clone, Copy, Default)]
pub struct Input {
    index: u16,
    /// The bits of the index that differ for the other side, which may see the board mirrored.
    mirror: u8,
    pub times: i8,
}

impl Input {
    /// For the side that has it, and for the other.
    #[inline(always)]
    pub fn indexes(self) -> [usize; 2] {
        [self.index.into(), (self.index ^ u16::from(self.mirror)).into()]
    }
}

/// Room for all that sixteen pieces can have.
pub type Room = [Input; 1 << u8::BITS];

/// Lists one side's inputs.
pub struct Tally<'a> {
    room: &'a mut Room,
    length: u8,
}

impl<'a> Tally<'a> {
    #[inline(always)]
    pub fn new(room: &'a mut Room) -> Tally<'a> {
        Tally { room, length: 0 }
    }

    #[inline(always)]
    pub fn note(&mut self, index: usize) {
        self.count(index, 1);
    }

    #[inline(always)]
    pub fn note_mirrored(&mut self, index: usize, mirror: usize) {
        self.add(Input { index: index as u16, mirror: mirror as u8, times: 1 });
    }

    #[inline(always)]
    pub fn count(&mut self, index: usize, times: i32) {
        self.add(Input { index: index as u16, mirror: 0, times: times as i8 });
    }

    /// What there is none of is overwritten by the next, which is quicker than a branch.
    #[inline(always)]
    fn add(&mut self, input: Input) {
        self.room[usize::from(self.length)] = input;
        self.length = self.length.wrapping_add((input.times != 0).into());
    }

    #[inline(always)]
    pub fn inputs(self) -> &'a [Input] {
        &self.room[..self.length.into()]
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

    /// The lead of the side to move.
    #[inline(always)]
    pub fn judge(&self, inputs: BySide<&[Input]>, mover: Side, phase: i32) -> Score {
        let (movers, waiters) = (self.sum(inputs[mover]), self.sum(inputs[!mover]));
        let [.., Weights(middlegame), Weights(endgame)] = &*self.0;
        let mut lead = 0;
        for view in 0..2 {
            for unit in 0..UNITS {
                let sum = movers[view][unit].wrapping_add(waiters[1 - view][unit]);
                let clipped = i32::from(sum).clamp(0, UNIT_RANGE);
                let (middle, end) = (i32::from(middlegame[view][unit]), i32::from(endgame[view][unit]));
                let weight = (middle * phase + end * (FULL_PHASE - phase)) / FULL_PHASE;
                lead += clipped * clipped / (UNIT_RANGE * UNIT_RANGE / SQUARED_RANGE) * weight;
            }
        }
        lead / SQUARED_RANGE
    }

    /// What a side's inputs add to its own units, and to the other side's.
    #[inline(always)]
    fn sum(&self, inputs: &[Input]) -> Pair<i16> {
        let mut sums = [[0_i16; UNITS]; 2];
        for input in inputs {
            for (view, index) in input.indexes().into_iter().enumerate() {
                for (sum, weight) in sums[view].iter_mut().zip(&self.0[index].0[view]) {
                    *sum = sum.wrapping_add(weight.wrapping_mul(input.times.into()));
                }
            }
        }
        sums
    }
}
