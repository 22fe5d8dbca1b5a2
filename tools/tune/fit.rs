//! Fits the weights of a weighted sum (Texel's method), with steps of about the same size however rare a term (Adam).

use qiju::ai::gomoku::evaluation::{FINENESS, Weights, observe};
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::SliceRandom;

use super::Tuning;
use super::games::{Example, SPREAD, expectation};

const BATCH: usize = 4_096;

/// The first steps of the descent.
const STEP: f32 = 1.5;
const MOMENTUM: f32 = 0.9;
const SMOOTHING: f32 = 0.999;

/// How strongly each weight is pulled back to where it started, which keeps rare terms sane.
const PULL: f32 = 5e-10;

struct Sample {
    /// By weight: how much more often the side to move has it than the other.
    counts: Box<[(u16, i16)]>,
    target: f32,
}

impl Sample {
    fn new((board, target): Example) -> Sample {
        let counts = (0..).zip(observe(&board)).filter(|&(_, times)| times != 0);
        Sample { counts: counts.map(|(index, times)| (index, times as i16)).collect(), target }
    }

    fn expected(&self, weights: &[f32]) -> f32 {
        let sum: f32 =
            self.counts.iter().map(|&(index, times)| f32::from(times) * weights[usize::from(index)]).sum();
        expectation(sum / FINENESS as f32)
    }
}

pub fn fit(tuning: &Tuning, examples: [Vec<Example>; 2], start: &Weights) -> Weights {
    let [mut samples, held_out] =
        examples.map(|examples| Vec::from_iter(examples.into_iter().map(Sample::new)));
    let (mut weights, mut chance) = (start.map(|weight| weight as f32), Xoshiro256PlusPlus::seed_from_u64(1));
    let (mut moments, mut warmth) = (start.map(|_| (0.0, 0.0)), 0.0);
    eprintln!("held-out error {:.6}", error(&held_out, &weights));
    for epoch in 0..tuning.epochs {
        let step = STEP * tuning.pace * (1.0 - epoch as f32 / tuning.epochs as f32).powi(2);
        samples.shuffle(&mut chance);
        for batch in samples.chunks_exact(BATCH) {
            warmth += (1.0 - warmth) * (1.0 - SMOOTHING);
            for (index, slope) in gradient(batch, &weights).into_iter().enumerate() {
                let (slope, (mean, variance)) =
                    (slope + PULL * (weights[index] - start[index] as f32), &mut moments[index]);
                *mean += (slope - *mean) * (1.0 - MOMENTUM);
                *variance += (slope * slope + 1e-30 - *variance) * (1.0 - SMOOTHING);
                weights[index] -= step * *mean / f32::sqrt(*variance / warmth);
            }
        }
    }
    eprintln!(
        "fitted error {:.6}; held-out error {:.6}",
        error(&samples, &weights),
        error(&held_out, &weights)
    );
    weights.map(|weight| weight.round() as i32)
}

fn error(samples: &[Sample], weights: &[f32]) -> f64 {
    let misses = samples.iter().map(|sample| f64::from(sample.expected(weights) - sample.target));
    misses.map(|miss| miss * miss).sum::<f64>() / samples.len() as f64
}

fn gradient(batch: &[Sample], weights: &[f32]) -> Vec<f32> {
    let mut slopes = vec![0.0; weights.len()];
    for sample in batch {
        let expected = sample.expected(weights);
        let sensitivity = expected * (1.0 - expected) / SPREAD / FINENESS as f32;
        let slope = (expected - sample.target) * sensitivity / batch.len() as f32;
        sample
            .counts
            .iter()
            .for_each(|&(index, times)| slopes[usize::from(index)] += slope * f32::from(times));
    }
    slopes
}
