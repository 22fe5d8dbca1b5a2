//! The network that judges a position of gomoku and ranks its moves. `tools/train` makes it.
//!
//! Each live point, which is an empty one in line with a stone, has a layer of units. They add up a row of weights for
//! each of its four lines, as each side sees them, and are clipped and squared. The units of all points are added up,
//! and a second layer sums that up for the position. From it come the score, and the weights with which each
//! point's own units make its preference. All of it is in integers, so every processor gives the same numbers.

use std::sync::LazyLock;

use super::cell::Cell;
use super::field::Field;
use super::shapes::PATTERNS;
use super::tactics::Situation;
use crate::ai::network::{Network, Networked};
use crate::rules::Side;
use crate::rules::gomoku::{Board, Point, Rule};

/// In each layer, and so in each row of weights.
pub const UNITS: usize = 64;

/// After the rows for the mover's patterns and the other side's come those for the rule: none with fouls, or renju with
/// black or white to move; and each again for a point that looks like a foul.
pub const RULE_ROWS: usize = 2 * PATTERNS;

/// A row for each unit of the points, and one that always counts.
pub const SUMMARY_ROWS: usize = RULE_ROWS + 6;

/// A row for each unit of the summary, and one that always counts.
pub const PREFERENCE_ROWS: usize = SUMMARY_ROWS + UNITS + 1;

pub const SCORE_ROW: usize = PREFERENCE_ROWS + UNITS + 1;

/// The summary takes the points' units divided by this, and its own go up to this.
pub const POINTS_PER_UNIT: i32 = 16;
pub const SUMMARY_CEILING: i32 = 8;

/// The centipawns in a score of 1.
pub const SCORE_SCALE: i32 = 400;

/// A move whose preference is greater by this much is e times as likely to be the best.
pub const NAT: i32 = 256;

impl Networked for Board {
    const WEIGHTS: usize = (SCORE_ROW + 1) * UNITS;
    const FILE: &[u8] = include_bytes!("network.bin");

    fn arrange(weights: &[i16]) -> Network {
        let (inputs, outputs) = weights.split_at(SUMMARY_ROWS * UNITS);
        Network::new(inputs, outputs.to_vec())
    }
}

pub(super) fn trained() -> &'static Network {
    static TRAINED: LazyLock<Network> = LazyLock::new(Network::trained::<Board>);
    &TRAINED
}

/// The rows that a point's units add up.
pub type Inputs = [u16; 9];

impl Field {
    /// `None` for an empty cell that is not live.
    #[inline(always)]
    pub(super) fn inputs(&self, cell: Cell) -> Option<Inputs> {
        let mover = self.turn();
        let rule = if self.rule() == Rule::Renju { 1 + mover as usize } else { 0 };
        let mut inputs =
            [(RULE_ROWS + 2 * rule) as u16 + u16::from(self.prospect(cell, Side::First).may_be_foul); _];
        for direction in 0..4 {
            inputs[direction] = self.view(cell, mover).patterns[direction];
            inputs[4 + direction] = self.view(cell, !mover).patterns[direction] + PATTERNS as u16;
        }
        (self.urgency(cell) > 0).then_some(inputs)
    }

    /// The network corrects this preference, which holds where it has seen too few games to know.
    #[inline(always)]
    pub(super) fn first_preference(&self, cell: Cell) -> i32 {
        (self.urgency(cell) | 1).ilog2() as i32 * NAT / 2
    }
}

/// A live point, as the trainer needs it.
#[derive(Clone, Copy)]
pub struct LivePoint {
    pub point: Point,
    pub inputs: Inputs,
    /// What the network's preference is added to. `None` if the search would not try the move.
    pub first_preference: Option<i16>,
}

/// Empty if a threat decides the move, since the network is not asked then.
pub fn live_points(board: &Board) -> Vec<LivePoint> {
    let field = Field::new(board);
    let defences = match field.situation() {
        Situation::Free => None,
        Situation::MustDefend => Some(field.defences()),
        _ => return Vec::new(),
    };
    let live = |cell| {
        let is_tried =
            field.allows(field.turn(), cell) && defences.as_ref().is_none_or(|cells| cells.contains(&cell));
        let first_preference = is_tried.then(|| field.first_preference(cell) as i16);
        Some(LivePoint { point: cell.point(), inputs: field.inputs(cell)?, first_preference })
    };
    field.empty_cells().cells().filter_map(live).collect()
}

/// The mover's lead, and its preference for each live point, without any search.
pub fn judge(board: &Board) -> (i32, Vec<(Point, i32)>) {
    let (field, mut evaluator) = (Field::new(board), super::evaluation::Evaluator::new(trained()));
    let preferences = evaluator.preferences(&field, None);
    (evaluator.evaluate(&field), preferences.into_iter().map(|(cell, value)| (cell.point(), value)).collect())
}
