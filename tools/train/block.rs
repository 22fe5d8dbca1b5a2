//! Weights in floating point, as many at a time as fit the processor's registers.

use fearless_simd::{f32x16, prelude::*};

pub const BLOCK: usize = 64;

#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Block(pub [f32; BLOCK]);

pub const ZERO: Block = Block([0.0; BLOCK]);

impl Block {
    #[inline(always)]
    pub fn add(&mut self, other: &Block, times: f32) {
        *self = each(|unit| self.0[unit] + other.0[unit] * times);
    }

    #[inline(always)]
    pub fn times(&self, other: &Block) -> Block {
        each(|unit| self.0[unit] * other.0[unit])
    }

    /// By halves, since a sum in order cannot use vectors.
    #[inline(always)]
    pub fn total(mut self) -> f32 {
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

/// A sum of blocks. As vectors, it stays in registers.
pub struct Sum<S: Simd>([f32x16<S>; BLOCK / 16]);

impl<S: Simd> Sum<S> {
    #[inline(always)]
    pub fn new(simd: S) -> Sum<S> {
        Sum([f32x16::splat(simd, 0.0); _])
    }

    #[inline(always)]
    pub fn add(&mut self, Block(weights): &Block, times: f32) {
        for (sum, &weights) in self.0.iter_mut().zip(weights.as_chunks::<16>().0) {
            *sum += f32x16::simd_from(sum.simd, weights) * times;
        }
    }

    #[inline(always)]
    pub fn block(self) -> Block {
        let mut sums = ZERO;
        for (sum, vector) in sums.0.as_chunks_mut::<16>().0.iter_mut().zip(self.0) {
            *sum = vector.into();
        }
        sums
    }
}
