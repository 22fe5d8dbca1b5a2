//! Gradient descent that gives each weight steps of about the same size, however rare its input (AdamW).

use super::model::{Model, ZERO, each};

const MOMENTUM: f32 = 0.9;
const SMOOTHING: f32 = 0.999;

/// It keeps what fades from becoming subnormal, which is very slow.
const TINY: f32 = 1e-20;

pub struct Adam {
    mean: Model,
    variance: Model,
    steps: i32,
    /// How many times each input counts when it counts at all. One that counts often takes smaller steps.
    sizes: Vec<f32>,
    decay: f32,
}

impl Adam {
    pub fn new(zero: Model, sizes: Vec<f32>, decay: f32) -> Adam {
        Adam { mean: zero.clone(), variance: zero, steps: 0, sizes, decay }
    }

    /// Moves each weight by about `step` where its slope is steady. The threads' `slopes` are left at zero.
    #[inline(always)]
    pub fn descend(&mut self, model: &mut Model, slopes: &mut [&mut Model], step: f32) {
        self.steps += 1;
        let warmth = 1.0 - SMOOTHING.powi(self.steps);
        for place in 0..model.blocks.len() {
            let mut slope = ZERO;
            for part in &mut *slopes {
                slope.add(&std::mem::replace(&mut part.blocks[place], ZERO), 1.0);
            }
            let pace = warmth.sqrt() / self.sizes.get(model.input_at(place)).unwrap_or(&1.0);
            let (mean, variance) = (&mut self.mean.blocks[place], &mut self.variance.blocks[place]);
            *mean = each(|unit| mean.0[unit] * MOMENTUM + (slope.0[unit] + TINY) * (1.0 - MOMENTUM));
            *variance = each(|unit| {
                variance.0[unit] * SMOOTHING + (slope.0[unit] * slope.0[unit] + TINY) * (1.0 - SMOOTHING)
            });
            let weights = &mut model.blocks[place];
            *weights = each(|unit| {
                let steady = mean.0[unit] / variance.0[unit].sqrt();
                weights.0[unit] - step * (pace * steady + self.decay * weights.0[unit])
            });
        }
    }
}
