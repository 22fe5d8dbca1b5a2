//! Gradient descent that gives each weight steps of about the same size, however rare its term (Adam).

const MOMENTUM: f32 = 0.9;
const SMOOTHING: f32 = 0.999;

pub struct Adam {
    mean: Vec<f32>,
    variance: Vec<f32>,
    steps: i32,
}

impl Adam {
    pub fn new(weights: usize) -> Adam {
        Adam { mean: vec![0.0; weights], variance: vec![0.0; weights], steps: 0 }
    }

    /// Turns each slope into the step to take against it, of about 1 where the slope is steady.
    #[inline(always)]
    pub fn steady(&mut self, slopes: &mut [f32]) {
        self.steps += 1;
        let warmth = 1.0 - SMOOTHING.powi(self.steps);
        for ((slope, mean), variance) in slopes.iter_mut().zip(&mut self.mean).zip(&mut self.variance) {
            // The small addends keep what fades from becoming subnormal, which is very slow.
            *mean += (*slope + 1e-20 - *mean) * (1.0 - MOMENTUM);
            *variance += (*slope * *slope + 1e-20 - *variance) * (1.0 - SMOOTHING);
            *slope = *mean / (*variance / warmth).sqrt();
        }
    }
}
