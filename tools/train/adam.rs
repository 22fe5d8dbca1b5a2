//! Gradient descent that gives each weight steps of about the same size, however rare its input (AdamW).

use super::block::{Block, ZERO, each};

const MOMENTUM: f32 = 0.9;
const SMOOTHING: f32 = 0.999;

/// It keeps what fades from becoming subnormal, which is very slow.
const TINY: f32 = 1e-20;

pub struct Adam {
    mean: Vec<Block>,
    variance: Vec<Block>,
    steps: i32,
    /// By block: how many times its input counts when it counts at all. One that counts often takes smaller steps.
    sizes: Vec<f32>,
    decay: f32,
}

impl Adam {
    pub fn new(sizes: Vec<f32>, decay: f32) -> Adam {
        Adam { mean: vec![ZERO; sizes.len()], variance: vec![ZERO; sizes.len()], steps: 0, sizes, decay }
    }

    /// Moves each weight by about `step` where its slope is steady. The threads' `slopes` are left at zero.
    #[inline(always)]
    pub fn descend(&mut self, weights: &mut [Block], slopes: &mut [&mut Vec<Block>], step: f32) {
        self.steps += 1;
        let warmth = 1.0 - SMOOTHING.powi(self.steps);
        for (place, weights) in weights.iter_mut().enumerate() {
            let mut slope = ZERO;
            for part in &mut *slopes {
                slope.add(&std::mem::replace(&mut part[place], ZERO), 1.0);
            }
            let pace = warmth.sqrt() / self.sizes[place];
            let (mean, variance) = (&mut self.mean[place], &mut self.variance[place]);
            *mean = each(|unit| mean.0[unit] * MOMENTUM + (slope.0[unit] + TINY) * (1.0 - MOMENTUM));
            *variance = each(|unit| {
                variance.0[unit] * SMOOTHING + (slope.0[unit] * slope.0[unit] + TINY) * (1.0 - SMOOTHING)
            });
            *weights = each(|unit| {
                let steady = mean.0[unit] / variance.0[unit].sqrt();
                weights.0[unit] - step * (pace * steady + self.decay * weights.0[unit])
            });
        }
    }
}
