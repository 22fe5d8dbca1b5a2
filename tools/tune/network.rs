//! Trains the chess network. It is the engine's, in floating point and with its gradient.

use anyhow::{Context, ensure};
use fearless_simd::{Level, dispatch};
use qiju::ai::chess::evaluation::{ALWAYS, INPUTS, endings, material, observe};
use qiju::ai::chess::network::{InputSink, PAIRS, Pair, UNIT_RANGE, UNITS};
use qiju::ai::weights::{FULL_PHASE, FULL_SCALE};
use qiju::rules::chess::Board;
use qiju::rules::{Board as _, BySide, Side};
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};

use super::Tuning;
use super::adam::Adam;
use super::games::{Example, SPREAD, expectation};

const BATCH: usize = 1_024;

/// The first steps of the descent, in a unit's range.
const STEP: f32 = 0.002;

/// The centipawns in an output weight of 1, which lets one size of step suit both layers.
const OUTPUT_SCALE: f32 = 400.0;

/// A new network's weights are random up to this, and its units start about this far up their range.
const FIRST_WEIGHT: f32 = 0.02;
const FIRST_LEVEL: f32 = 0.4;

/// Half of its units start as good for the side that has them, and half as bad.
const FIRST_OUTPUT: f32 = 0.1;

const NOTHING: Pair<f32> = [[0.0; UNITS]; 2];

/// One side's inputs: the indexes and how many times each counts.
struct Inputs {
    /// Room for all that sixteen pieces can have.
    room: [([u16; 2], f32); 1 << u8::BITS],
    length: u8,
}

impl InputSink for Inputs {
    /// What there is none of is overwritten by the next, which is quicker than a branch.
    #[inline(always)]
    fn add(&mut self, [own, other]: [usize; 2], times: i32) {
        self.room[usize::from(self.length)] = ([own as u16, other as u16], times as f32);
        self.length = self.length.wrapping_add((times != 0).into());
    }
}

const NO_INPUTS: Inputs = Inputs { room: [([0; 2], 0.0); _], length: 0 };

#[inline(always)]
fn list<'a>(board: &Board, [white, black]: &'a mut [Inputs; 2]) -> BySide<&'a [([u16; 2], f32)]> {
    (white.length, black.length) = (0, 0);
    observe(board, white, black);
    BySide([&white.room[..white.length.into()], &black.room[..black.length.into()]])
}

pub fn train(tuning: &Tuning, [mut examples, held_out]: [Vec<Example<Board>>; 2]) -> anyhow::Result<Vec<u8>> {
    ensure!(examples.len() >= BATCH, "a network needs at least {BATCH} positions");
    let mut chance = Xoshiro256PlusPlus::seed_from_u64(1);
    examples.shuffle(&mut chance);
    let sizes = typical_sizes(&examples[..examples.len().min(100 * BATCH)]);
    let mut weights = match &tuning.weights {
        Some(path) => decode(&std::fs::read(path).with_context(|| path.display().to_string())?)?,
        None => random(&sizes, &mut chance),
    };
    let (mut adam, mut slopes) = (Adam::new(PAIRS * 2 * UNITS), vec![NOTHING; PAIRS]);
    let batches = examples.len() / BATCH;
    for epoch in 0..tuning.epochs {
        let mut error = 0.0;
        for (number, batch) in examples.chunks_exact(BATCH).enumerate() {
            let left = 1.0 - (epoch * batches + number) as f32 / (tuning.epochs * batches) as f32;
            let step = STEP * tuning.pace * left;
            dispatch!(Level::new(), _ => {
                error += assess(batch, &weights, &mut slopes) / batches as f64;
                descend(&mut weights, (&mut adam, &mut slopes), &sizes, step, tuning.decay);
            });
        }
        eprintln!("error {error:.6}; held-out error {:.6}", assess(&held_out, &weights, &mut slopes));
        examples.shuffle(&mut chance);
    }
    Ok(encode(&weights))
}

/// How many times each input counts when it counts at all. One that counts often takes smaller steps.
fn typical_sizes(examples: &[Example<Board>]) -> Vec<f32> {
    let (mut totals, mut rooms) = (vec![(1.0, 1.0); PAIRS], [NO_INPUTS; 2]);
    for (board, _) in examples {
        for &([index, _], times) in list(board, &mut rooms).0.into_iter().flatten() {
            let (sum, seen) = &mut totals[usize::from(index)];
            (*sum, *seen) = (*sum + times, *seen + 1.0);
        }
    }
    totals.into_iter().map(|(sum, seen)| sum / seen).collect()
}

fn random(sizes: &[f32], chance: &mut Xoshiro256PlusPlus) -> Vec<Pair<f32>> {
    let mut pair =
        |size: f32| NOTHING.map(|view| view.map(|_| chance.random_range(-FIRST_WEIGHT..FIRST_WEIGHT) / size));
    let mut weights: Vec<_> = sizes.iter().map(|&size| pair(size)).collect();
    weights[ALWAYS] = [[FIRST_LEVEL / 2.0; UNITS]; 2];
    for (unit, output) in (0..UNITS).flat_map(|unit| [(unit, INPUTS), (unit, INPUTS + 1)]) {
        let weight = if unit % 2 == 0 { FIRST_OUTPUT } else { -FIRST_OUTPUT };
        (weights[output][0][unit], weights[output][1][unit]) = (weight, -weight);
    }
    weights
}

#[inline(always)]
fn descend(
    weights: &mut [Pair<f32>],
    descent: (&mut Adam, &mut [Pair<f32>]),
    sizes: &[f32],
    step: f32,
    decay: f32,
) {
    let (adam, slopes) = descent;
    adam.steady(slopes.as_flattened_mut().as_flattened_mut());
    for ((pair, slopes), size) in weights.iter_mut().zip(slopes).zip(sizes) {
        for (weight, slope) in pair.as_flattened_mut().iter_mut().zip(slopes.as_flattened()) {
            *weight -= step * (slope / size + decay * *weight);
        }
    }
}

/// Gives the mean squared error of the expected result, and its gradient in `slopes`.
#[inline(always)]
fn assess(examples: &[Example<Board>], weights: &[Pair<f32>], slopes: &mut [Pair<f32>]) -> f64 {
    let (mut error, mut rooms) = (0.0, [NO_INPUTS; 2]);
    slopes.fill(NOTHING);
    for (board, target) in examples {
        let (inputs, mover) = (list(board, &mut rooms), board.turn());
        let phase = material::phase(board) as f32 / FULL_PHASE as f32;
        let (movers, waiters) = (sum(inputs[mover], weights), sum(inputs[!mover], weights));
        let units = each(|view, unit| (movers[view][unit] + waiters[1 - view][unit]).clamp(0.0, 1.0));
        let squares = each(|view, unit| units[view][unit] * units[view][unit]);
        let outputs = each(|view, unit| {
            weights[INPUTS][view][unit] * phase + weights[INPUTS + 1][view][unit] * (1.0 - phase)
        });
        let [own, other] = each(|view, unit| squares[view][unit] * outputs[view][unit]);
        let judgement: f32 = own.iter().zip(other).map(|(own, other)| own + other).sum();

        let lead = material::balance(board) as f32 + OUTPUT_SCALE * judgement;
        let scale = endings::scale(board, if lead > 0.0 { mover } else { !mover }) as f32 / FULL_SCALE as f32;
        let expected = expectation(lead * scale);
        let miss = expected - if mover == Side::First { *target } else { 1.0 - target };
        error += f64::from(miss * miss);

        let slope = miss * expected * (1.0 - expected) * scale * OUTPUT_SCALE / SPREAD;
        for (output, share) in [(INPUTS, phase), (INPUTS + 1, 1.0 - phase)] {
            for view in 0..2 {
                add(&mut slopes[output][view], &squares[view], slope * share);
            }
        }
        let [own, other] = each(|view, unit| {
            if units[view][unit] < 1.0 { 2.0 * units[view][unit] * outputs[view][unit] * slope } else { 0.0 }
        });
        for (side, by_view) in [(mover, [own, other]), (!mover, [other, own])] {
            for &(indexes, times) in inputs[side] {
                for view in 0..2 {
                    add(&mut slopes[usize::from(indexes[view])][view], &by_view[view], times);
                }
            }
        }
    }
    error / examples.len() as f64
}

#[inline(always)]
fn each(value: impl Fn(usize, usize) -> f32) -> Pair<f32> {
    let mut pair = NOTHING;
    for (view, units) in pair.iter_mut().enumerate() {
        for (unit, slot) in units.iter_mut().enumerate() {
            *slot = value(view, unit);
        }
    }
    pair
}

#[inline(always)]
fn add(sums: &mut [f32; UNITS], values: &[f32; UNITS], times: f32) {
    let mut added = *sums;
    for (sum, value) in added.iter_mut().zip(values) {
        *sum += value * times;
    }
    *sums = added;
}

#[inline(always)]
fn sum(inputs: &[([u16; 2], f32)], weights: &[Pair<f32>]) -> Pair<f32> {
    let mut sums = NOTHING;
    for &(indexes, times) in inputs {
        for view in 0..2 {
            add(&mut sums[view], &weights[usize::from(indexes[view])][view], times);
        }
    }
    sums
}

/// What the file holds for a weight of 1, by its place there.
fn stored_one(place: usize) -> f32 {
    if place < INPUTS * 2 * UNITS { UNIT_RANGE as f32 } else { OUTPUT_SCALE }
}

fn encode(weights: &[Pair<f32>]) -> Vec<u8> {
    let weights = weights.as_flattened().as_flattened().iter().enumerate();
    weights.flat_map(|(place, weight)| ((weight * stored_one(place)).round() as i16).to_le_bytes()).collect()
}

fn decode(bytes: &[u8]) -> anyhow::Result<Vec<Pair<f32>>> {
    ensure!(bytes.len() == PAIRS * size_of::<Pair<i16>>(), "the network has another shape");
    let stored = bytes.as_chunks().0.iter().enumerate();
    let weights: Vec<_> =
        stored.map(|(place, &bytes)| f32::from(i16::from_le_bytes(bytes)) / stored_one(place)).collect();
    Ok(weights.as_chunks().0.as_chunks().0.to_vec())
}
