//! Evaluations as weighted sums, as xiangqi and gomoku have them. A game only counts what it sees; `tools/tune`
//! fits what each count is worth, in the middlegame and in the endgame.

use std::sync::OnceLock;

use super::score::Score;
use crate::rules::{Board, Side};

/// A full board has this [phase](Weighed::phase), and a bare one zero.
pub const FULL_PHASE: i32 = 64;

/// The [scale](Weighed::scale) of a lead that nothing stands in the way of.
pub const FULL_SCALE: i32 = 128;

/// A power of two above every game's number of weights, so that indexing needs no bounds check.
const SLOTS: usize = 1_024;

/// Names the terms of an evaluation. Each becomes the index of the first of its weights.
macro_rules! terms {
    ($($(#[$doc:meta])* $name:ident: $length:expr,)*) => {
        const TERMS: &[(&str, usize)] = &[$((stringify!($name), $length)),*];
        terms!(@from 0; $($(#[$doc])* $name: $length,)*);
    };
    (@from $first:expr;) => {};
    (@from $first:expr; $(#[$doc:meta])* $name:ident: $length:expr, $($rest:tt)*) => {
        $(#[$doc])*
        const $name: usize = $first;
        terms!(@from $name + $length; $($rest)*);
    };
}
pub(super) use terms;

pub const fn count_weights(terms: &[(&str, usize)]) -> usize {
    match terms {
        [] => 0,
        [(_, length), rest @ ..] => *length + count_weights(rest),
    }
}

/// Hears how often each side has each term: the evaluation sums their weights, and the tuner keeps the counts.
pub trait TermSink {
    fn count(&mut self, side: Side, weight: usize, times: i32);

    #[inline(always)]
    fn note(&mut self, side: Side, weight: usize) {
        self.count(side, weight, 1);
    }
}

pub trait Weighed: Board {
    /// The name and the number of weights of each term.
    const TERMS: &[(&str, usize)];

    /// What the tuner wrote, in the form that [`Weights::read`] takes.
    const FITTED: &str;

    /// The weights in use. The tools may fill this before the first evaluation, to try others.
    fn weights() -> &'static OnceLock<Weights>;

    #[inline(always)]
    fn fitted() -> &'static Weights {
        Self::weights().get_or_init(|| Weights::read(Self::TERMS, Self::FITTED))
    }

    fn observe(&self, sink: &mut impl TermSink);

    fn phase(&self) -> i32;

    /// How much of its lead `leader` can hope to turn into a win.
    fn scale(&self, leader: Side) -> i32;

    #[inline(always)]
    fn weigh(&self) -> Score {
        let mut sum = Sum { weights: Self::fitted(), total: 0 };
        self.observe(&mut sum);
        let ([middlegame, endgame], phase) = (unpack(sum.total), self.phase());
        let lead = (middlegame * phase + endgame * (FULL_PHASE - phase)) / FULL_PHASE;
        let lead = lead * self.scale(if lead > 0 { Side::First } else { Side::Second }) / FULL_SCALE;
        if self.turn() == Side::First { lead } else { -lead }
    }
}

/// Each holds its middlegame and its endgame value in one number, so that one addition sums both.
pub struct Weights([i32; SLOTS]);

impl Weights {
    /// Reads each term's name followed by its `middlegame/endgame` pairs. What is missing weighs nothing.
    pub fn read(terms: &[(&str, usize)], text: &str) -> Weights {
        let pair = |word: &str| {
            let (middlegame, endgame) = word.split_once('/')?;
            Some(middlegame.parse::<i32>().ok()? + (endgame.parse::<i32>().ok()? << 16))
        };
        let mut weights = [0; SLOTS];
        let mut first = 0;
        for &(name, length) in terms {
            let pairs = text.split_whitespace().skip_while(|&word| word != name).skip(1).map_while(pair);
            weights[first..first + length].iter_mut().zip(pairs).for_each(|(weight, pair)| *weight = pair);
            first += length;
        }
        Weights(weights)
    }

    pub fn pair(&self, index: usize) -> [Score; 2] {
        unpack(self.0[index])
    }
}

fn unpack(packed: i32) -> [Score; 2] {
    [(packed as i16).into(), packed.wrapping_add(0x8000) >> 16]
}

struct Sum<'a> {
    weights: &'a Weights,
    total: i32,
}

impl TermSink for Sum<'_> {
    #[inline(always)]
    fn count(&mut self, side: Side, weight: usize, times: i32) {
        let signed = if side == Side::First { times } else { -times };
        self.total = self.total.wrapping_add(self.weights.0[weight % SLOTS].wrapping_mul(signed));
    }
}
