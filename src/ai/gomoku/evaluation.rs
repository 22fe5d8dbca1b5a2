//! The evaluation: the sum of what every empty point is worth to each side. The weights are in `weights.txt`.
//!
//! The search keeps that sum move by move in its [`Field`]. [`observe`] counts the same from scratch, for the tuner.

use std::sync::OnceLock;

use super::field::Field;
use super::shapes::{SHAPES, Shape, look_foul};
use crate::ai::score::Score;
use crate::ai::terms::{count_places, terms};
use crate::rules::Board as _;
use crate::rules::gomoku::Board;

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

pub type Weights = [Score; count_places(TERMS)];

/// The tools may fill this before the first evaluation, to try other weights.
pub static IN_USE: OnceLock<Weights> = OnceLock::new();

pub fn weights() -> &'static Weights {
    IN_USE.get_or_init(|| read(include_str!("weights.txt")).expect("the tuner wrote them all"))
}

/// Reads the numbers of a text that [`write()`] made, if there are as many as there should be.
pub fn read(text: &str) -> Option<Weights> {
    text.split_whitespace().filter_map(|word| word.parse().ok()).collect::<Vec<_>>().try_into().ok()
}

pub fn write(weights: &Weights) -> String {
    let mut rest = weights.as_slice();
    let term = |&(name, length): &(&str, usize)| {
        let row = |row: &[Score]| row.iter().map(Score::to_string).collect::<Vec<_>>().join(" ");
        let rows: Vec<_> = rest.split_off(..length).unwrap_or_default().chunks(12).map(row).collect();
        format!("\n{name}\n{}\n", rows.join("\n"))
    };
    let head =
        "# Weights in sixteenths of a centipawn, fitted by tools/tune. evaluation.rs names the terms.\n";
    std::iter::once(head.to_owned()).chain(TERMS.iter().map(term)).collect()
}

pub(super) fn worth(shapes: [Shape; 4]) -> [i16; 2] {
    [false, true]
        .map(|waits| weights_of(shapes, waits).iter().map(|&index| weights()[index]).sum::<Score>() as i16)
}

pub(super) fn tempo() -> Score {
    weights()[TEMPO]
}

/// By weight: how much more often the side to move has it than the other.
pub fn observe(board: &Board) -> Weights {
    let (field, mut counts) = (Field::new(board), [0; _]);
    counts[TEMPO] = 1;
    for (side, waits) in [(board.turn(), false), (!board.turn(), true)] {
        for mut shapes in field.empty_cells().map(|cell| field.shapes(cell, side)) {
            shapes.sort_unstable_by(|a, b| b.cmp(a));
            if !(board.rule().has_fouls(side) && look_foul(shapes)) {
                weights_of(shapes, waits)
                    .into_iter()
                    .for_each(|weight| counts[weight] += if waits { -1 } else { 1 });
            }
        }
    }
    counts
}

#[test]
fn the_weights_are_written_as_they_are_read() {
    assert_eq!(write(weights()), include_str!("weights.txt"));
}
