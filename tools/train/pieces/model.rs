//! The engine's network in floating point, with its gradient.

use fearless_simd::Simd;
use qiju::ai::network::Judged;

use super::{Example, Input};
use crate::block::{BLOCK, Block, Sum, ZERO, each};

/// The centipawns in an output weight of 1, which lets one size of step suit both layers.
pub const OUTPUT_SCALE: f32 = 400.0;

pub struct Model<'a> {
    /// In the order of the engine's file.
    blocks: &'a [Block],
    inputs: usize,
    /// The blocks in a row.
    width: usize,
}

impl Model<'_> {
    #[inline(always)]
    pub fn new<B: Judged>(blocks: &[Block]) -> Model<'_> {
        Model { blocks, inputs: B::INPUTS, width: B::UNITS / BLOCK }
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

    /// One block of a view, from the inputs of its side and of the other.
    #[inline(always)]
    fn sums(&self, simd: impl Simd, inputs: [&[Input]; 2], block: usize) -> Block {
        let mut sum = Sum::new(simd);
        for (seen, inputs) in inputs.into_iter().enumerate() {
            for &(indexes, times) in inputs {
                sum.add(&self.blocks[self.row(indexes[seen].into(), seen) + block], times);
            }
        }
        sum.block()
    }

    #[inline(always)]
    fn outputs(&self, example: &Example, view: usize, block: usize) -> Block {
        let middle = &self.blocks[self.row(self.inputs, view) + block];
        let end = &self.blocks[self.row(self.inputs + 1, view) + block];
        each(|unit| end.0[unit] + (middle.0[unit] - end.0[unit]) * example.phase)
    }

    #[inline(always)]
    pub fn trace_back(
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
