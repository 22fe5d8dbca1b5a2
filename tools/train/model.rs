//! The engine's network in floating point, with its gradient.
//!
//! Everything that runs for each position is inlined, so that it is compiled for each instruction set that its caller is.

use fearless_simd::{f32x16, prelude::*};
use qiju::ai::network::UNIT_RANGE;
use rand::{Rng, RngExt};

use super::Trainable;
use super::examples::{Example, Examples, Input, SPREAD, expectation};

/// The centipawns in an output weight of 1, which lets one size of step suit both layers.
const OUTPUT_SCALE: f32 = 400.0;

/// A new network's weights are random up to this, and its units start about this far up their range.
const FIRST_WEIGHT: f32 = 0.02;
const FIRST_LEVEL: f32 = 0.4;

/// Half of its units start as good for the side that has them, and half as bad, by this much together.
const FIRST_OUTPUTS: f32 = 6.4;

/// Units are worked on so many at a time, which fit the processor's registers.
const BLOCK: usize = 64;

#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Block(pub [f32; BLOCK]);

pub const ZERO: Block = Block([0.0; BLOCK]);

/// Weights in the order of the engine's file, or a slope for each.
#[derive(Clone)]
pub struct Model {
    pub blocks: Vec<Block>,
    inputs: usize,
    /// The blocks in a row.
    width: usize,
}

impl Model {
    pub fn zero<B: Trainable>() -> Model {
        Model { blocks: vec![ZERO; B::ROWS * B::UNITS / BLOCK], inputs: B::INPUTS, width: B::UNITS / BLOCK }
    }

    /// `sizes` is how many times each input counts when it counts at all.
    pub fn random<B: Trainable>(sizes: &[f32], chance: &mut impl Rng) -> Model {
        let mut model = Model::zero::<B>();
        for (place, weight) in model.weights_mut().enumerate() {
            let (input, view, unit) = (place / B::UNITS / 2, place / B::UNITS % 2, place % B::UNITS);
            *weight = match sizes.get(input) {
                Some(_) if input == B::ALWAYS => FIRST_LEVEL / 2.0,
                Some(size) => chance.random_range(-FIRST_WEIGHT..FIRST_WEIGHT) / size,
                None => FIRST_OUTPUTS / B::UNITS as f32 * if unit % 2 == view { 1.0 } else { -1.0 },
            };
        }
        model
    }

    pub fn decode<B: Trainable>(bytes: &[u8]) -> Model {
        let mut model = Model::zero::<B>();
        let stored = bytes.as_chunks().0.iter().zip(model.stored_ones());
        for (weight, (&bytes, one)) in model.weights_mut().zip(stored) {
            *weight = f32::from(i16::from_le_bytes(bytes)) / one;
        }
        model
    }

    pub fn encode(&self) -> Vec<u8> {
        let weights = self.blocks.iter().flat_map(|block| block.0).zip(self.stored_ones());
        weights.flat_map(|(weight, one)| ((weight * one).round() as i16).to_le_bytes()).collect()
    }

    /// What the file holds for a weight of 1, by its place there.
    fn stored_ones(&self) -> impl Iterator<Item = f32> + use<> {
        let of_inputs = std::iter::repeat_n(f32::from(UNIT_RANGE), 2 * self.inputs * self.width * BLOCK);
        of_inputs.chain(std::iter::repeat(OUTPUT_SCALE))
    }

    fn weights_mut(&mut self) -> impl Iterator<Item = &mut f32> {
        self.blocks.iter_mut().flat_map(|block| &mut block.0)
    }

    /// The input that a block belongs to. The outputs come after the last.
    pub fn input_at(&self, place: usize) -> usize {
        place / self.width / 2
    }

    /// The place of the first block of an input's row for a view.
    #[inline(always)]
    fn row(&self, input: usize, view: usize) -> usize {
        (2 * input + view) * self.width
    }

    /// The mover's lead before it is scaled. `units` gets the mover's view and then the other's.
    #[inline(always)]
    pub fn lead(
        &self,
        simd: impl Simd,
        example: &Example,
        inputs: [&[Input]; 2],
        units: &mut Vec<Block>,
    ) -> f32 {
        units.clear();
        let mut judgement = ZERO;
        for view in 0..2 {
            for block in 0..self.width {
                let sums = self.sums(simd, [inputs[view], inputs[1 - view]], block);
                let (clipped, outputs) =
                    (each(|unit| sums.0[unit].clamp(0.0, 1.0)), self.outputs(example, view, block));
                judgement =
                    each(|unit| judgement.0[unit] + clipped.0[unit] * clipped.0[unit] * outputs.0[unit]);
                units.push(clipped);
            }
        }
        example.balance + OUTPUT_SCALE * judgement.total()
    }

    /// One block of a view, from the inputs of its side and of the other. As vectors, the sums stay in registers.
    #[inline(always)]
    fn sums(&self, simd: impl Simd, inputs: [&[Input]; 2], block: usize) -> Block {
        let (mut vectors, mut sums) = ([f32x16::splat(simd, 0.0); BLOCK / 16], ZERO);
        for (seen, inputs) in inputs.into_iter().enumerate() {
            for &(indexes, times) in inputs {
                let Block(weights) = &self.blocks[self.row(indexes[seen].into(), seen) + block];
                for (sum, &weights) in vectors.iter_mut().zip(weights.as_chunks::<16>().0) {
                    *sum += f32x16::simd_from(simd, weights) * times;
                }
            }
        }
        for (sum, vector) in sums.0.as_chunks_mut::<16>().0.iter_mut().zip(vectors) {
            *sum = vector.into();
        }
        sums
    }

    #[inline(always)]
    fn outputs(&self, example: &Example, view: usize, block: usize) -> Block {
        let middle = &self.blocks[self.row(self.inputs, view) + block];
        let end = &self.blocks[self.row(self.inputs + 1, view) + block];
        each(|unit| end.0[unit] + (middle.0[unit] - end.0[unit]) * example.phase)
    }

    /// Gives the sum of the squared errors of the expected results, and adds its gradient to `slopes`.
    #[inline(always)]
    pub fn assess(
        &self,
        simd: impl Simd,
        examples: &Examples,
        batch: &[Example],
        mut slopes: Option<&mut Model>,
    ) -> f64 {
        let (mut error, mut units) = (0.0, Vec::new());
        for example in batch {
            let inputs = examples.inputs_of(example);
            let lead = self.lead(simd, example, inputs, &mut units);
            let scale = example.scales[usize::from(lead <= 0.0)];
            let expected = expectation(lead * scale);
            let miss = expected - example.target;
            error += f64::from(miss * miss);
            if let Some(slopes) = &mut slopes {
                let slope = miss * expected * (1.0 - expected) * scale * OUTPUT_SCALE / SPREAD;
                self.trace_back(example, inputs, &units, slope, &mut slopes.blocks);
            }
        }
        error
    }

    #[inline(always)]
    fn trace_back(
        &self,
        example: &Example,
        inputs: [&[Input]; 2],
        units: &[Block],
        slope: f32,
        slopes: &mut [Block],
    ) {
        for view in 0..2 {
            for block in 0..self.width {
                let (Block(units), outputs) =
                    (units[view * self.width + block], self.outputs(example, view, block));
                let squares = each(|unit| units[unit] * units[unit]);
                slopes[self.row(self.inputs, view) + block].add(&squares, slope * example.phase);
                slopes[self.row(self.inputs + 1, view) + block].add(&squares, slope * (1.0 - example.phase));
                let of_sums =
                    each(
                        |unit| {
                            if units[unit] < 1.0 { 2.0 * units[unit] * outputs.0[unit] * slope } else { 0.0 }
                        },
                    );
                for (seen, inputs) in [inputs[view], inputs[1 - view]].into_iter().enumerate() {
                    for &(indexes, times) in inputs {
                        slopes[self.row(indexes[seen].into(), seen) + block].add(&of_sums, times);
                    }
                }
            }
        }
    }
}

impl Block {
    #[inline(always)]
    pub fn add(&mut self, other: &Block, times: f32) {
        *self = each(|unit| self.0[unit] + other.0[unit] * times);
    }

    /// By halves, since a sum in order cannot use vectors.
    #[inline(always)]
    fn total(mut self) -> f32 {
        for half in [32, 16, 8, 4, 2, 1] {
            for unit in 0..half {
                self.0[unit] += self.0[unit + half];
            }
        }
        self.0[0]
    }
}

#[inline(always)]
pub fn each(value: impl Fn(usize) -> f32) -> Block {
    let mut block = ZERO;
    for (unit, slot) in block.0.iter_mut().enumerate() {
        *slot = value(unit);
    }
    block
}

#[cfg(test)]
mod tests {
    use fearless_simd::{Level, dispatch};
    use qiju::ai::network::Judged;
    use qiju::rules::{chess, xiangqi};
    use rand::SeedableRng;
    use rand::rngs::Xoshiro256PlusPlus;

    use super::*;
    use crate::openings::Openings;

    /// Each with a target of a half.
    fn openings<B: Trainable>() -> (Vec<B>, Examples) {
        let (mut chance, mut examples) = (Xoshiro256PlusPlus::seed_from_u64(1), Examples::default());
        let openings = Openings::<B>::read(&[]).unwrap();
        let boards: Vec<_> = (0..20).map(|_| openings.draw(&mut chance)).collect();
        boards.iter().for_each(|board| examples.add(board, 0.5, false));
        (boards, examples)
    }

    fn judges_as_the_engine_does<B: Trainable>() {
        let (model, (boards, examples)) = (Model::decode::<B>(B::TRAINED), openings::<B>());
        assert!(model.encode() == B::TRAINED);
        for (board, example) in boards.iter().zip(&examples.list) {
            let lead = dispatch!(Level::new(), simd => model.lead(simd, example, examples.inputs_of(example), &mut Vec::new()));
            let (lead, engines) =
                (lead * example.scales[usize::from(lead <= 0.0)], board.evaluate(&mut B::evaluator(None)));
            assert!((lead - engines as f32).abs() < 8.0, "{lead} against {engines} in {}", board.fen());
        }
    }

    #[test]
    fn the_model_is_the_engines_network() {
        judges_as_the_engine_does::<xiangqi::Board>();
        judges_as_the_engine_does::<chess::Board>();
    }

    #[test]
    fn the_gradient_foretells_how_the_error_changes() {
        type B = xiangqi::Board;
        let ((_, examples), mut chance) = (openings::<B>(), Xoshiro256PlusPlus::seed_from_u64(1));
        let (model, mut slopes) = (Model::random::<B>(&[1.0; B::INPUTS], &mut chance), Model::zero::<B>());
        let assess = |model: &Model, slopes: Option<&mut Model>| dispatch!(Level::new(), simd => model.assess(simd, &examples, &examples.list, slopes));
        assess(&model, Some(&mut slopes));
        let mut compared = 0;
        for place in (0..model.blocks.len()).filter(|&place| slopes.blocks[place].0[0].abs() > 0.002) {
            let error = |change: f32| {
                let mut changed = model.clone();
                changed.blocks[place].0[0] += change;
                assess(&changed, None) as f32
            };
            // The slopes are those of half the error.
            let (measured, slope) = ((error(0.01) - error(-0.01)) / 0.04, slopes.blocks[place].0[0]);
            assert!((measured / slope - 1.0).abs() < 0.05, "{measured} against {slope}");
            compared += 1;
        }
        assert!(compared > 10, "{compared}");
    }
}
