//! The network of xiangqi and chess, whose inputs are the pieces.

mod model;

use std::marker::PhantomData;
use std::ops::Range;

use fearless_simd::Simd;
use qiju::ai::network::{FULL_PHASE, FULL_SCALE, InputSink, Judged, UNIT_RANGE};
use rand::seq::SliceRandom;
use rand::{Rng, RngExt};

use self::model::{Model, OUTPUT_SCALE};
use crate::block::{BLOCK, Block};
use crate::examples::Examples;
use crate::lessons::{SPREAD, expectation};

/// A new network's weights are random up to this, and its units start about this far up their range.
const FIRST_WEIGHT: f32 = 0.02;
const FIRST_LEVEL: f32 = 0.4;

/// Half of its units start as good for the side that has them, and half as bad, by this much together.
const FIRST_OUTPUTS: f32 = 6.4;

/// An input's index in its own side's view and in the other's, and how many times it counts.
type Input = ([u16; 2], f32);

/// All is for the side to move first.
struct Example {
    /// Where its inputs start, where the other side's do, and where they end.
    bounds: [u32; 3],
    balance: f32,
    /// From 0 in the endgame to 1.
    phase: f32,
    /// By the side that leads.
    scales: [f32; 2],
    target: f32,
}

pub struct PieceExamples<B> {
    list: Vec<Example>,
    inputs: Vec<Input>,
    spare: Vec<Input>,
    /// Room for each side's, while a position is observed.
    sinks: [Inputs; 2],
    game: PhantomData<fn(B)>,
}

impl<B> Default for PieceExamples<B> {
    fn default() -> Self {
        let (list, inputs, spare, sinks, game) = Default::default();
        PieceExamples { list, inputs, spare, sinks, game }
    }
}

#[derive(Default)]
struct Inputs(Vec<Input>);

impl InputSink for Inputs {
    #[inline(always)]
    fn add(&mut self, indexes: [usize; 2], times: i32) {
        if times != 0 {
            self.0.push((indexes.map(|index| index as u16), times as f32));
        }
    }
}

impl<B: Judged> PieceExamples<B> {
    /// The blocks for both views of one input.
    const BLOCKS_PER_INPUT: usize = 2 * B::UNITS / BLOCK;

    #[inline(always)]
    fn observe(&mut self, board: &B, target: f32, mirrors: bool) {
        let [first, second] = &mut self.sinks;
        board.observe(mirrors, first, second);
        let (sides, start) = ([board.turn(), !board.turn()], self.inputs.len() as u32);
        let [middle, end] = sides.map(|side| {
            self.inputs.append(&mut self.sinks[side as usize].0);
            self.inputs.len() as u32
        });
        self.list.push(Example {
            bounds: [start, middle, end],
            balance: board.balance() as f32,
            phase: board.phase() as f32 / FULL_PHASE as f32,
            scales: sides.map(|leader| board.scale(leader) as f32 / FULL_SCALE as f32),
            target,
        });
    }

    /// The mover's, and the other side's.
    #[inline(always)]
    fn inputs_of(&self, example: &Example) -> [&[Input]; 2] {
        let [start, middle, end] = example.bounds.map(|bound| bound as usize);
        [&self.inputs[start..middle], &self.inputs[middle..end]]
    }
}

impl<B: Judged> Examples for PieceExamples<B> {
    type Board = B;

    const BATCH: usize = 4_096;
    const STEP: f32 = 0.002;
    const DECAY: f32 = 0.2;

    fn stored_one(place: usize) -> f32 {
        if place < B::INPUTS * Self::BLOCKS_PER_INPUT { UNIT_RANGE.into() } else { OUTPUT_SCALE }
    }

    fn clear(&mut self) {
        self.list.clear();
        self.inputs.clear();
    }

    #[inline(always)]
    fn add(&mut self, board: &B, _: B::Move, target: f32, chance: &mut impl Rng) {
        self.observe(board, target, chance.random());
    }

    fn shuffle(&mut self, chance: &mut impl Rng) {
        self.list.shuffle(chance);
        // The inputs follow, so that the model reads them in the order of the memory.
        let unshuffled = std::mem::replace(&mut self.inputs, std::mem::take(&mut self.spare));
        for Example { bounds, .. } in &mut self.list {
            let ([start, _, end], new_start) = (*bounds, self.inputs.len() as u32);
            self.inputs.extend_from_slice(&unshuffled[start as usize..end as usize]);
            *bounds = bounds.map(|bound| bound - start + new_start);
        }
        self.spare = unshuffled;
        self.spare.clear();
    }

    fn count(&self) -> usize {
        self.list.len()
    }

    fn sizes(&self) -> Vec<f32> {
        let mut totals = vec![(1.0, 1.0); B::ROWS / 2];
        for &([index, _], times) in &self.inputs {
            let (sum, seen) = &mut totals[usize::from(index)];
            (*sum, *seen) = (*sum + times, *seen + 1.0);
        }
        totals
            .into_iter()
            .flat_map(|(sum, seen)| std::iter::repeat_n(sum / seen, Self::BLOCKS_PER_INPUT))
            .collect()
    }

    fn first_weights(sizes: &[f32], chance: &mut impl Rng) -> Vec<Block> {
        let mut weight = |place: usize| {
            let (input, view, unit) = (place / B::UNITS / 2, place / B::UNITS % 2, place % B::UNITS);
            match input {
                _ if input == B::ALWAYS => FIRST_LEVEL / 2.0,
                _ if input < B::INPUTS => {
                    chance.random_range(-FIRST_WEIGHT..FIRST_WEIGHT) / sizes[place / BLOCK]
                }
                _ => FIRST_OUTPUTS / B::UNITS as f32 * if unit % 2 == view { 1.0 } else { -1.0 },
            }
        };
        (0..sizes.len())
            .map(|block| Block(std::array::from_fn(|unit| weight(block * BLOCK + unit))))
            .collect()
    }

    /// The error is the square of that of the expected result.
    #[inline(always)]
    fn assess(
        &self,
        simd: impl Simd,
        weights: &[Block],
        batch: Range<usize>,
        mut slopes: Option<&mut [Block]>,
    ) -> f64 {
        let (model, mut error, mut units) = (Model::new::<B>(weights), 0.0, Vec::new());
        for example in &self.list[batch] {
            let inputs = self.inputs_of(example);
            let lead = model.lead(simd, example, inputs, &mut units);
            let scale = example.scales[usize::from(lead <= 0.0)];
            let expected = expectation(lead * scale);
            let miss = expected - example.target;
            error += f64::from(miss * miss);
            if let Some(slopes) = &mut slopes {
                let slope = 2.0 * miss * expected * (1.0 - expected) * scale * OUTPUT_SCALE / SPREAD;
                model.trace_back(example, inputs, &units, slope, slopes);
            }
        }
        error
    }
}

#[cfg(test)]
mod tests {
    use fearless_simd::{Level, dispatch};
    use qiju::rules::{chess, xiangqi};
    use rand::SeedableRng;
    use rand::rngs::Xoshiro256PlusPlus;

    use super::*;
    use crate::examples::check_gradient;
    use crate::openings::Openings;
    use crate::trainable::Trainable;

    /// Each with a target of a half.
    fn openings<B: Judged + Trainable>() -> (Vec<B>, PieceExamples<B>) {
        let (mut chance, mut examples) = (Xoshiro256PlusPlus::seed_from_u64(1), PieceExamples::default());
        let openings = Openings::<B>::read(&[]).unwrap();
        let boards: Vec<_> = (0..20).map(|_| openings.draw(&mut chance)).collect();
        boards.iter().for_each(|board| examples.observe(board, 0.5, false));
        (boards, examples)
    }

    fn judges_as_the_engine_does<B: Judged + Trainable>() {
        let (weights, (boards, examples)) = (PieceExamples::<B>::decode(B::TRAINED), openings::<B>());
        assert!(PieceExamples::<B>::encode(&weights) == B::TRAINED);
        let model = Model::new::<B>(&weights);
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
        check_gradient(&openings::<xiangqi::Board>().1, &mut Xoshiro256PlusPlus::seed_from_u64(1));
    }
}
