//! The small neural networks that judge positions. `tools/train` makes them. Gomoku's has
//! [a shape of its own](super::gomoku::network), and xiangqi's and chess's are alike.
//!
//! One hidden layer is computed twice, as each side sees the game. Its units are clipped and squared, and
//! weighed once for the middlegame and once for the endgame. What comes out corrects the material balance.
//! All of it is in integers, so every processor gives the same numbers.

use fearless_simd::{i16x32, prelude::*};

use super::score::Score;
use super::search::Searchable;
use super::searcher::Searcher;
use crate::rules::Side;

/// A full board has this [phase](Judged::phase), and a bare one zero.
pub const FULL_PHASE: i32 = 64;

/// The [scale](Judged::scale) of a lead that nothing stands in the way of.
pub const FULL_SCALE: i32 = 128;

/// Weights of inputs are whole numbers of these parts of a unit's range.
pub const UNIT_RANGE: i16 = 1_024;

/// A squared unit is cut down to this range, so that the weighted sum fits 32 bits.
pub(super) const SQUARED_RANGE: i32 = 4_096;

/// A unit times this, squared, has that range in its upper 16 bits, which one instruction gives.
const STRETCH: i16 = 16;

pub(super) const LANES: usize = 32;

/// A game that has a network.
pub trait Networked: Searcher {
    /// How many a file holds, each in 16 bits, little-endian.
    const WEIGHTS: usize;

    /// The network in the binary.
    const FILE: &[u8];

    fn arrange(weights: &[i16]) -> Network;
}

/// A game whose network looks at its pieces.
pub trait Judged: Searchable {
    const INPUTS: usize;

    /// The input that every side has once.
    const ALWAYS: usize;

    /// For each side's view. A multiple of 64.
    const UNITS: usize;

    /// In the order of the file: each input's row for its own side's view and for the other's, and then the
    /// middlegame's and the endgame's outputs, in centipawns, for the view of the side to move and for the other.
    const ROWS: usize = 2 * (Self::INPUTS + 2);

    /// The file of the network in the binary.
    const TRAINED: &[u8];

    /// Tells each side's sink of its inputs. A game whose rules are the same in a mirror is seen in one if `mirrors`.
    fn observe<T: InputSink>(&self, mirrors: bool, first: &mut T, second: &mut T);

    /// The lead in material of the side to move. It holds where the network has seen too few games to know.
    fn balance(&self) -> Score;

    fn phase(&self) -> i32;

    /// How much of its lead `leader` can hope to turn into a win.
    fn scale(&self, leader: Side) -> i32;

    /// The lead of the side to move, given the network's correction.
    #[inline(always)]
    fn corrected(&self, correction: Score) -> Score {
        let lead = self.balance() + correction;
        lead * self.scale(if lead > 0 { self.turn() } else { !self.turn() }) / FULL_SCALE
    }
}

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
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(64))]
pub(super) struct Lanes(pub [i16; LANES]);

/// A number for each unit of one view.
pub(super) type Row<const VECTORS: usize> = [Lanes; VECTORS];

pub struct Network {
    inputs: Vec<Lanes>,
    outputs: Vec<i16>,
}

impl<B: Judged> Networked for B {
    const WEIGHTS: usize = B::ROWS * B::UNITS;
    const FILE: &[u8] = B::TRAINED;

    /// The outputs are blended for each phase.
    fn arrange(weights: &[i16]) -> Network {
        let (inputs, outputs) = weights.split_at(2 * B::INPUTS * B::UNITS);
        let (middlegame, endgame) = outputs.split_at(2 * B::UNITS);
        let blend = |phase: i32| {
            middlegame.iter().zip(endgame).map(move |(&middle, &end)| {
                ((i32::from(middle) * phase + i32::from(end) * (FULL_PHASE - phase)) / FULL_PHASE) as i16
            })
        };
        Network::new(inputs, (0..=FULL_PHASE).flat_map(blend).collect())
    }
}

impl Network {
    pub(super) fn new(inputs: &[i16], outputs: Vec<i16>) -> Network {
        Network { inputs: inputs.as_chunks().0.iter().copied().map(Lanes).collect(), outputs }
    }

    /// `None` if the file has another length than the game's.
    pub fn read<B: Networked>(bytes: &[u8]) -> Option<Network> {
        let weights: Vec<_> = bytes.as_chunks().0.iter().map(|&bytes| i16::from_le_bytes(bytes)).collect();
        (bytes.len() == B::FILE.len()).then(|| B::arrange(&weights))
    }

    pub(super) fn trained<B: Networked>() -> Network {
        const { assert!(B::FILE.len() == B::WEIGHTS * size_of::<i16>()) };
        Network::read::<B>(B::FILE).expect("a file is as long as itself")
    }

    #[inline(always)]
    pub(super) fn outputs(&self) -> &[i16] {
        &self.outputs
    }

    /// By input: what it adds to its own side's view, and to the other's.
    #[inline(always)]
    pub(super) fn rows<const VECTORS: usize>(&self) -> &[[Row<VECTORS>; 2]] {
        self.inputs.as_chunks().0.as_chunks().0
    }

    /// The correction for the side to move, from the sums of its own view and of the other's.
    #[inline(always)]
    pub(super) fn correction<S: Simd, const VECTORS: usize>(
        &self,
        views: [[i16x32<S>; VECTORS]; 2],
        phase: i32,
    ) -> Score {
        let mut sums = [[[0; LANES]; VECTORS]; 2];
        for (sum, &vector) in sums.as_flattened_mut().iter_mut().zip(views.as_flattened()) {
            *sum = vector.into();
        }
        let sums = sums.as_flattened().as_flattened();
        let mut lead = 0_i32;
        for (&sum, &weight) in sums.iter().zip(&self.outputs[phase as usize * sums.len()..][..sums.len()]) {
            lead = lead.wrapping_add(i32::from(squared(sum)) * i32::from(weight));
        }
        lead / SQUARED_RANGE
    }
}

/// The unit that a sum makes, up to [`SQUARED_RANGE`].
#[inline(always)]
pub(super) fn squared(sum: i16) -> i16 {
    let unit = i32::from(sum.clamp(0, UNIT_RANGE) * STRETCH);
    ((unit * unit) >> i16::BITS) as i16
}

/// Adds `row` to `sums` so many `times`. As vectors, the sums stay in registers.
#[inline(always)]
pub(super) fn add<S: Simd, const VECTORS: usize>(
    sums: &mut [i16x32<S>; VECTORS],
    row: &Row<VECTORS>,
    times: i16,
) {
    for (sum, lanes) in sums.iter_mut().zip(row) {
        *sum += i16x32::simd_from(sum.simd, lanes.0) * times;
    }
}

#[cfg(test)]
pub(super) mod plain {
    use fearless_simd::Level;

    use super::*;

    /// The instruction sets that this processor has, from the one that every processor of its kind has.
    pub fn levels() -> Vec<Level> {
        let mut levels = vec![Level::baseline(), Level::new()];
        #[cfg(target_arch = "x86_64")]
        levels.extend(Level::new().as_avx2().map(Level::Avx2));
        levels
    }

    impl InputSink for Vec<([usize; 2], i32)> {
        fn add(&mut self, indexes: [usize; 2], times: i32) {
            self.push((indexes, times));
        }
    }

    /// The correction, straight from the file and in numbers that cannot overflow.
    pub fn correction<B: Judged>(board: &B) -> Score {
        let mut inputs = [Vec::new(), Vec::new()];
        let [first, second] = &mut inputs;
        board.observe(false, first, second);
        let weight = |row: usize, unit: usize| {
            i64::from(i16::from_le_bytes(B::TRAINED.as_chunks().0[row * B::UNITS + unit]))
        };
        let (phase, full) = (i64::from(board.phase()), i64::from(FULL_PHASE));
        let mut lead = 0;
        for (view, side) in [board.turn(), !board.turn()].into_iter().enumerate() {
            for unit in 0..B::UNITS {
                let sum = |side: Side, seen: usize| -> i64 {
                    let inputs = inputs[side as usize].iter();
                    inputs
                        .map(|&(indexes, times)| weight(2 * indexes[seen] + seen, unit) * i64::from(times))
                        .sum()
                };
                let clipped = (sum(side, 0) + sum(!side, 1)).clamp(0, UNIT_RANGE.into());
                let [middle, end] = [0, 2].map(|rows| weight(2 * B::INPUTS + rows + view, unit));
                let square = clipped.pow(2) * i64::from(SQUARED_RANGE) / i64::from(UNIT_RANGE).pow(2);
                lead += square * ((middle * phase + end * (full - phase)) / full);
            }
        }
        (lead / i64::from(SQUARED_RANGE)) as Score
    }
}
