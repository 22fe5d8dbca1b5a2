//! What the descent needs of a shape of network: positions in the form that it takes, and the gradient over them.
//!
//! Everything that runs for each position is inlined, so that it is compiled for each instruction set that its caller is.

use std::ops::Range;

use fearless_simd::Simd;
use qiju::rules::Board;
use rand::Rng;

use super::block::{BLOCK, Block};

pub trait Examples: Default + Send + Sync {
    type Board: Board;

    /// The positions for each step of the descent.
    const BATCH: usize;

    /// The first steps, in a unit's range.
    const STEP: f32;

    /// How strongly the weights shrink, unless the command says.
    const DECAY: f32;

    /// What the engine's file holds for a weight of 1 in the block at this place.
    fn stored_one(place: usize) -> f32;

    fn clear(&mut self);

    /// `target` is the mover's share of the point.
    fn add(
        &mut self,
        board: &Self::Board,
        played: <Self::Board as Board>::Move,
        target: f32,
        chance: &mut impl Rng,
    );

    fn shuffle(&mut self, chance: &mut impl Rng);

    fn count(&self) -> usize;

    /// By block: how many times its input counts when it counts at all.
    fn sizes(&self) -> Vec<f32>;

    fn first_weights(sizes: &[f32], chance: &mut impl Rng) -> Vec<Block>;

    /// Gives the sum of the errors of some examples, and adds its gradient to `slopes`.
    fn assess(
        &self,
        simd: impl Simd,
        weights: &[Block],
        batch: Range<usize>,
        slopes: Option<&mut [Block]>,
    ) -> f64;

    fn decode(file: &[u8]) -> Vec<Block> {
        let blocks = file.as_chunks::<2>().0.as_chunks::<BLOCK>().0.iter().enumerate();
        let block = |(place, stored): (usize, &[_; BLOCK])| {
            Block(stored.map(|bytes| f32::from(i16::from_le_bytes(bytes)) / Self::stored_one(place)))
        };
        blocks.map(block).collect()
    }

    fn encode(weights: &[Block]) -> Vec<u8> {
        let stored = |(place, Block(block)): (usize, &Block)| {
            block.map(|weight| ((weight * Self::stored_one(place)).round() as i16).to_le_bytes())
        };
        weights.iter().enumerate().flat_map(stored).flatten().collect()
    }
}

/// Checks one slope of each block, if it is steep enough, against how the error changes.
#[cfg(test)]
pub fn check_gradient<E: Examples>(examples: &E, chance: &mut impl Rng) {
    use fearless_simd::{Level, dispatch};

    const CHANGE: f32 = 0.002;
    let weights = E::first_weights(&examples.sizes(), chance);
    let assess = |weights: &[Block], slopes: Option<&mut [Block]>| dispatch!(Level::new(), simd => examples.assess(simd, weights, 0..examples.count(), slopes));
    let mut slopes = vec![super::block::ZERO; weights.len()];
    assess(&weights, Some(&mut slopes));
    let mut compared = 0;
    for (place, unit) in (0..weights.len()).map(|place| (place, place % BLOCK)) {
        let error = |change: f32| {
            let mut changed = weights.clone();
            changed[place].0[unit] += change;
            assess(&changed, None)
        };
        if let slope = slopes[place].0[unit]
            && slope.abs() > 0.004
        {
            let measured = (error(CHANGE) - error(-CHANGE)) as f32 / (2.0 * CHANGE);
            assert!((measured / slope - 1.0).abs() < 0.05, "{measured} against {slope} at {place}");
            compared += 1;
        }
    }
    assert!(compared > 10, "{compared}");
}
