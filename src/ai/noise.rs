//! Misjudgement on purpose. It varies the openings, and gives weak levels errors of judgement, which look
//! more human than random moves do.

use super::score::{DECISIVE, Score};

#[derive(Clone, Copy, Debug, Default)]
pub struct Noise {
    pub amplitude: Score,
    pub seed: u64,
}

impl Noise {
    /// The error in judging the position with this key: the same throughout one search.
    #[inline]
    pub fn at(self, key: u64) -> Score {
        let mixed = (key ^ self.seed).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        (Score::from((mixed >> 48) as i16) * self.amplitude) >> 15
    }

    /// An evaluation with its error, which no search can take for a proven result.
    #[inline]
    pub fn blur(self, eval: Score, key: u64) -> Score {
        (eval + self.at(key)).clamp(-DECISIVE / 2, DECISIVE / 2)
    }
}
