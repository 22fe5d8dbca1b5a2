//! Fits the weights of a weighted sum (Texel's method), and writes them in the form of `weights.txt`.

use std::fmt::Write;

use qiju::ai::weights::{FULL_PHASE, FULL_SCALE, TermSink, Weighed, Weights, count_weights};
use qiju::rules::{BySide, Side};
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::SliceRandom;

use super::Tuning;
use super::adam::Adam;
use super::games::{Example, SPREAD, expectation, read_text};

const BATCH: usize = 4_096;

/// The first steps of the descent, in centipawns.
const STEP: f32 = 1.5;

/// How strongly each weight is pulled back to where it started, which keeps rare terms sane.
const PULL: f32 = 5e-10;

type Pair = [f32; 2];

struct Sample {
    /// By weight: how much more often the first side has it than the second.
    counts: Box<[(u16, i16)]>,
    /// From 0 in the endgame to 1.
    phase: f32,
    /// By the side that leads.
    scale: BySide<f32>,
    /// The first side's share of the point.
    target: f32,
}

#[derive(Default)]
struct Counts(Vec<(u16, i16)>);

impl TermSink for Counts {
    fn count(&mut self, side: Side, weight: usize, times: i32) {
        self.0.push((weight as u16, if side == Side::First { times } else { -times } as i16));
    }
}

impl Sample {
    fn new((board, target): Example<impl Weighed>) -> Sample {
        let mut counts = Counts::default();
        board.observe(&mut counts);
        counts.0.sort_unstable();
        let merged = counts
            .0
            .chunk_by(|a, b| a.0 == b.0)
            .map(|same| (same[0].0, same.iter().map(|(_, times)| times).sum()));
        Sample {
            counts: merged.filter(|&(_, times)| times != 0).collect(),
            phase: board.phase() as f32 / FULL_PHASE as f32,
            scale: BySide::from_fn(|side| board.scale(side) as f32 / FULL_SCALE as f32),
            target,
        }
    }
}

pub fn tune<B: Weighed>(tuning: &Tuning, examples: [Vec<Example<B>>; 2]) -> anyhow::Result<Vec<u8>> {
    let start =
        Weights::read(B::TERMS, &tuning.weights.as_deref().map_or(Ok(B::FITTED.to_owned()), read_text)?);
    let start: Vec<_> =
        (0..count_weights(B::TERMS)).map(|index| start.pair(index).map(|value| value as f32)).collect();
    let samples = examples.map(|examples| examples.into_iter().map(Sample::new).collect());
    let mut fitted = fit(tuning, samples, &start).into_iter();

    let mut text = String::from(
        "# Middlegame/endgame weights in centipawns, fitted by tools/tune. The evaluation names the terms.\n",
    );
    for &(name, length) in B::TERMS {
        let pairs: Vec<_> = fitted
            .by_ref()
            .take(length)
            .map(|[middle, end]| format!("{}/{}", middle.round() as i32, end.round() as i32))
            .collect();
        let rows: Vec<_> =
            pairs.chunks(if length % 5 == 0 { 10 } else { 12 }).map(|row| row.join(" ")).collect();
        write!(text, "\n{name}\n{}\n", rows.join("\n"))?;
    }
    Ok(text.into_bytes())
}

/// The expected result, and how fast it changes with the unscaled lead.
fn predict(sample: &Sample, weights: &[Pair]) -> (f32, f32) {
    let worth = |&(index, times): &(u16, i16)| {
        let [middle, end] = weights[usize::from(index)];
        f32::from(times) * (end + (middle - end) * sample.phase)
    };
    let lead: f32 = sample.counts.iter().map(worth).sum();
    let scale = sample.scale[if lead > 0.0 { Side::First } else { Side::Second }];
    let expected = expectation(lead * scale);
    (expected, expected * (1.0 - expected) * scale / SPREAD)
}

fn error(samples: &[Sample], weights: &[Pair]) -> f64 {
    samples.iter().map(|sample| f64::from(predict(sample, weights).0 - sample.target).powi(2)).sum::<f64>()
        / samples.len() as f64
}

fn fit(tuning: &Tuning, [mut samples, held_out]: [Vec<Sample>; 2], start: &[Pair]) -> Vec<Pair> {
    let (mut weights, mut chance) = (start.to_vec(), Xoshiro256PlusPlus::seed_from_u64(1));
    let mut adam = Adam::new(2 * start.len());
    eprintln!("held-out error {:.6}", error(&held_out, &weights));
    for epoch in 0..tuning.epochs {
        let step = STEP * tuning.pace * (1.0 - epoch as f32 / tuning.epochs as f32).powi(2);
        samples.shuffle(&mut chance);
        for batch in samples.chunks_exact(BATCH) {
            let mut slopes = gradient(batch, &weights).into_flattened();
            for ((slope, weight), start) in
                slopes.iter_mut().zip(weights.as_flattened()).zip(start.as_flattened())
            {
                *slope += PULL * (weight - start);
            }
            adam.steady(&mut slopes);
            weights
                .as_flattened_mut()
                .iter_mut()
                .zip(slopes)
                .for_each(|(weight, slope)| *weight -= step * slope);
        }
    }
    eprintln!(
        "fitted error {:.6}; held-out error {:.6}",
        error(&samples, &weights),
        error(&held_out, &weights)
    );
    weights
}

fn gradient(batch: &[Sample], weights: &[Pair]) -> Vec<Pair> {
    let mut slopes = vec![[0.0; 2]; weights.len()];
    for sample in batch {
        let (expected, sensitivity) = predict(sample, weights);
        let slope = (expected - sample.target) * sensitivity / batch.len() as f32;
        for &(index, times) in &sample.counts {
            let [middle, end] = &mut slopes[usize::from(index)];
            *middle += slope * f32::from(times) * sample.phase;
            *end += slope * f32::from(times) * (1.0 - sample.phase);
        }
    }
    slopes
}
