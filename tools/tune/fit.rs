//! Gradient descent (Adam) on the squared error of the expected result.

use qiju::rules::Side;
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::SliceRandom;

use super::Tuning;
use super::samples::Sample;

/// The lead, in centipawns, that makes the odds e to 1. It fixes the scale of the weights.
const SPREAD: f32 = 200.0;

const BATCH: usize = 4_096;
const MOMENTUM: f32 = 0.9;
const SMOOTHING: f32 = 0.999;

/// The last games, one in this many, are kept out of the fit, to show whether it generalises.
const HELD_OUT: usize = 25;

type Pair = [f32; 2];

pub fn expectation(lead: f32) -> f32 {
    1.0 / (1.0 + (-lead / SPREAD).exp())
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

pub fn fit(tuning: &Tuning, mut samples: Vec<Sample>, start: &[Pair]) -> Vec<Pair> {
    let held_out = samples.split_off(samples.len() - samples.len() / HELD_OUT);
    let (mut weights, mut chance) = (start.to_vec(), Xoshiro256PlusPlus::seed_from_u64(1));
    let (mut mean, mut variance) = (vec![0.0; 2 * start.len()], vec![0.0; 2 * start.len()]);
    let mut steps = 0;
    eprintln!("{} positions; held-out error {:.6}", samples.len(), error(&held_out, &weights));
    for epoch in 0..tuning.epochs {
        let step = tuning.step * (1.0 - epoch as f32 / tuning.epochs as f32).powi(2);
        samples.shuffle(&mut chance);
        for batch in samples.chunks_exact(BATCH) {
            steps += 1;
            let slopes = gradient(batch, &weights);
            for (index, weight) in weights.as_flattened_mut().iter_mut().enumerate() {
                let slope =
                    slopes.as_flattened()[index] + tuning.pull * (*weight - start.as_flattened()[index]);
                mean[index] += (slope - mean[index]) * (1.0 - MOMENTUM);
                variance[index] += (slope * slope - variance[index]) * (1.0 - SMOOTHING);
                *weight -=
                    step * mean[index] / ((variance[index] / (1.0 - SMOOTHING.powi(steps))).sqrt() + 1e-10);
            }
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
