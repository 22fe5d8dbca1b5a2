//! The evaluation: the sum of what every empty point is worth to each side. The weights are in `weights.txt`.
//!
//! The search keeps that sum move by move in its [`Field`]. [`Weighed`] counts the same from scratch, for the tuner.

use std::sync::OnceLock;

use super::field::Field;
use super::shapes::{SHAPES, Shape, look_foul};
use crate::ai::score::Score;
use crate::ai::weights::{FULL_PHASE, FULL_SCALE, TermSink, Weighed, Weights, terms};
use crate::rules::gomoku::Board;
use crate::rules::{Board as _, Side};

const PAIRS: usize = SHAPES.len() * (SHAPES.len() + 1) / 2;

terms! {
    TEMPO: 1,
    /// By whether the side waits, and the point's two best shapes.
    BEST_TWO: 2 * PAIRS,
    /// By whether the side waits, and the shape of each other line.
    OTHER_LINE: 2 * SHAPES.len(),
}

/// The weights that count for a point whose shapes are sorted best first.
fn weights_of(shapes: [Shape; 4], waits: bool) -> [usize; 3] {
    let ([first, second, third, fourth], waits) = (shapes.map(|shape| shape as usize), usize::from(waits));
    let other = OTHER_LINE + waits * SHAPES.len();
    [BEST_TWO + waits * PAIRS + first * (first + 1) / 2 + second, other + third, other + fourth]
}

/// Weights are in sixteenths of a centipawn, since hundreds of points each add a little.
pub const FINENESS: Score = 16;

pub fn worth(shapes: [Shape; 4]) -> [i16; 2] {
    [false, true].map(|waits| {
        weights_of(shapes, waits).iter().map(|&index| Board::fitted().pair(index)[0]).sum::<Score>() as i16
    })
}

pub fn tempo() -> Score {
    Board::fitted().pair(TEMPO)[0] * FINENESS
}

impl Weighed for Board {
    const TERMS: &[(&str, usize)] = TERMS;
    const FITTED: &str = include_str!("weights.txt");

    fn weights() -> &'static OnceLock<Weights> {
        static WEIGHTS: OnceLock<Weights> = OnceLock::new();
        &WEIGHTS
    }

    fn observe(&self, sink: &mut impl TermSink) {
        let field = Field::new(self);
        sink.count(self.turn(), TEMPO, FINENESS);
        for side in Side::BOTH {
            for mut shapes in field.empty_cells().map(|cell| field.shapes(cell, side)) {
                shapes.sort_unstable_by(|a, b| b.cmp(a));
                if !(self.rule().has_fouls(side) && look_foul(shapes)) {
                    weights_of(shapes, side != self.turn())
                        .into_iter()
                        .for_each(|weight| sink.note(side, weight));
                }
            }
        }
    }

    fn phase(&self) -> i32 {
        FULL_PHASE
    }

    fn scale(&self, _: Side) -> i32 {
        FULL_SCALE / FINENESS
    }
}
