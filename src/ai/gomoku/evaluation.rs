//! Runs the [network](super::network). A move changes only the points in line with it, so the units of the others are kept.

use std::array::from_fn;

use arrayvec::ArrayVec;
use fearless_simd::{Level, dispatch, i16x32, prelude::*};

use super::cell::{Cell, CellSet, bits};
use super::field::Field;
use super::network::{
    Inputs, NAT, POINTS_PER_UNIT, PREFERENCE_ROWS, SCORE_ROW, SCORE_SCALE, SUMMARY_CEILING, SUMMARY_ROWS,
    UNITS,
};
use crate::ai::network::{self, LANES, Lanes, Network, Row, SQUARED_RANGE, UNIT_RANGE, squared};
use crate::ai::score::Score;
use crate::rules::BySide;
use crate::rules::gomoku::Point;

const VECTORS: usize = UNITS / LANES;

/// What goes into the later layers, and comes out of them, is in whole numbers of these parts.
const PARTS: i32 = 1_024;

/// Moves, each with the network's preference for it.
pub type Preferences = ArrayVec<(Cell, i32), { Point::COUNT }>;

/// The layers of the last position in which one side was to move.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Layers {
    /// That position. At first it has no points at all.
    empty: CellSet,
    black: CellSet,
    live: CellSet,
    /// By point. Zeros for one that is not live.
    units: Vec<Row<VECTORS>>,
    totals: [i32; UNITS],
    summary: [i16; UNITS],
}

pub struct Evaluator<'a> {
    network: &'a Network,
    level: Level,
    kept: BySide<Layers>,
}

impl Evaluator<'_> {
    /// For the positions of one game.
    pub fn new(network: &Network) -> Evaluator<'_> {
        let ([empty, black, live], units) = (Default::default(), vec![[Lanes([0; _]); _]; Point::COUNT]);
        let layers = Layers { empty, black, live, units, totals: [0; _], summary: [0; _] };
        Evaluator { network, level: Level::new(), kept: BySide([layers.clone(), layers]) }
    }

    /// The lead of the side to move. It is quickest for a position that differs little from that side's last one.
    pub fn evaluate(&mut self, field: &Field) -> Score {
        let (layers, network) = (&mut self.kept[field.turn()], self.network);
        let lead = dispatch!(self.level, simd => {
            layers.update(simd, network, field);
            dot(&layers.summary, &later_rows(network, SCORE_ROW)[0])
        });
        lead / PARTS * SCORE_SCALE / i32::from(UNIT_RANGE)
    }

    /// For the cells that are given, or else for all live ones.
    pub fn preferences(&mut self, field: &Field, cells: Option<&[Cell]>) -> Preferences {
        let (layers, network) = (&mut self.kept[field.turn()], self.network);
        let mut preferences = Preferences::new();
        dispatch!(self.level, simd => {
            layers.update(simd, network, field);
            let weights = weigh(&layers.summary, later_rows(network, PREFERENCE_ROWS));
            match cells {
                Some(cells) => preferences.extend(cells.iter().map(|&cell| (cell, 0))),
                None => layers.live.cells().for_each(|cell| preferences.push((cell, 0))),
            }
            for (cell, preference) in &mut preferences {
                let units = from_lanes(&layers.units[cell.point().index()]);
                *preference = field.first_preference(*cell) + dot(&units, &weights) / (SQUARED_RANGE * PARTS / NAT);
            }
        });
        preferences
    }
}

impl Layers {
    #[inline(always)]
    fn update(&mut self, simd: impl Simd, network: &Network, field: &Field) {
        let (empty, black) = (field.empty_cells(), field.black_stones());
        let changed =
            CellSet(from_fn(|row| (empty.0[row] ^ self.empty.0[row]) | (black.0[row] ^ self.black.0[row])));
        if changed.rows() == 0 {
            return;
        }
        (self.empty, self.black) = (empty, black);
        let (touched, mut totals) = (changed.with_lines(field.reach()), self.totals);
        let stale = CellSet(from_fn(|row| touched.0[row] & (empty.0[row] | self.live.0[row])));
        for row in bits(stale.rows()) {
            self.live.0[row] &= !stale.0[row];
            for column in bits(stale.0[row]) {
                let cell = Cell::new(row, column);
                let mut units = [0; UNITS];
                if let Some(inputs) = field.inputs(cell).filter(|_| empty.0[row] >> column & 1 == 1) {
                    self.live.toggle(cell);
                    units = units_of(simd, network, inputs);
                }
                let kept = &mut self.units[cell.point().index()];
                let before = from_lanes(kept);
                for unit in 0..UNITS {
                    totals[unit] += i32::from(units[unit] - before[unit]);
                }
                *kept = from_fn(|vector| Lanes(units.as_chunks().0[vector]));
            }
        }
        self.totals = totals;
        let mut pooled = [0; UNITS];
        for unit in 0..UNITS {
            pooled[unit] = (totals[unit] / (SQUARED_RANGE * POINTS_PER_UNIT / PARTS)) as i16;
        }
        self.summary = weigh(&pooled, later_rows(network, SUMMARY_ROWS));
        for unit in &mut self.summary {
            *unit = (*unit).clamp(0, (SUMMARY_CEILING * PARTS) as i16);
        }
    }
}

#[inline(always)]
fn units_of(simd: impl Simd, network: &Network, inputs: Inputs) -> [i16; UNITS] {
    let (rows, mut sums) = (network.rows::<VECTORS>().as_flattened(), [i16x32::splat(simd, 0); VECTORS]);
    for input in inputs {
        network::add(&mut sums, &rows[usize::from(input)], 1);
    }
    let mut units = from_lanes(&sums.map(|sum| Lanes(sum.into())));
    for unit in &mut units {
        *unit = squared(*unit);
    }
    units
}

#[inline(always)]
fn from_lanes(row: &Row<VECTORS>) -> [i16; UNITS] {
    let mut units = [0; UNITS];
    for (part, lanes) in units.as_chunks_mut().0.iter_mut().zip(row) {
        *part = lanes.0;
    }
    units
}

#[inline(always)]
fn later_rows(network: &Network, first: usize) -> &[[i16; UNITS]] {
    &network.outputs().as_chunks().0[first - SUMMARY_ROWS..]
}

/// A row for each input, so many times, and the row after those once.
#[inline(always)]
fn weigh(inputs: &[i16; UNITS], rows: &[[i16; UNITS]]) -> [i16; UNITS] {
    let (mut sums, mut outputs) = ([0; UNITS], [0; UNITS]);
    for unit in 0..UNITS {
        sums[unit] = i32::from(rows[UNITS][unit]) * PARTS;
    }
    for (&input, row) in inputs.iter().zip(rows) {
        for unit in 0..UNITS {
            sums[unit] = sums[unit].wrapping_add(i32::from(input) * i32::from(row[unit]));
        }
    }
    for unit in 0..UNITS {
        outputs[unit] = (sums[unit] / i32::from(UNIT_RANGE)).clamp(i16::MIN.into(), i16::MAX.into()) as i16;
    }
    outputs
}

#[inline(always)]
fn dot(one: &[i16; UNITS], other: &[i16; UNITS]) -> i32 {
    one.iter()
        .zip(other)
        .fold(0, |sum: i32, (&one, &other)| sum.wrapping_add(i32::from(one) * i32::from(other)))
}

#[test]
fn updated_layers_equal_fresh_ones_on_every_instruction_set() {
    let network = super::network::trained();
    Field::wander(|| {
        let at = |level| Evaluator { level, ..Evaluator::new(network) };
        let mut evaluators: Vec<_> = network::plain::levels().into_iter().map(at).collect();
        move |field: &Field, board: &_| {
            let (anew, mut fresh) = (Field::new(board), Evaluator::new(network));
            for evaluator in &mut evaluators {
                assert_eq!(evaluator.evaluate(field), fresh.evaluate(&anew), "{:?}", evaluator.level);
                assert_eq!(evaluator.preferences(field, None), fresh.preferences(&anew, None));
                assert!(evaluator.kept[field.turn()] == fresh.kept[field.turn()]);
            }
        }
    });
}
