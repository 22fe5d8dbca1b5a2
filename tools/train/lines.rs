//! Gomoku's network in floating point, with its gradient. It learns the result, and which move the search chose.

use std::ops::Range;

use fearless_simd::Simd;
use qiju::ai::gomoku::network::{
    LivePoint, NAT, POINTS_PER_UNIT, PREFERENCE_ROWS, RULE_ROWS, SCORE_ROW, SCORE_SCALE, SUMMARY_CEILING,
    SUMMARY_ROWS, live_points,
};
use qiju::ai::network::UNIT_RANGE;
use qiju::rules::gomoku::{Board, Point};
use rand::seq::SliceRandom;
use rand::{Rng, RngExt};

use super::block::{BLOCK, Block, Sum, ZERO, each};
use super::examples::Examples;
use super::lessons::{SPREAD, expectation};

/// How much the move counts in the error, against the result.
const MOVE_WEIGHT: f32 = 0.2;

/// A side that can expect less than this has no move worth learning.
const HOPELESS: f32 = 0.03;

/// A new network's weights are random up to this, and its units start about this far up their range.
const FIRST_WEIGHT: f32 = 0.05;
const FIRST_LEVEL: f32 = 0.2;

struct Example {
    points: Range<usize>,
    /// Counted from the first of those.
    played: Option<usize>,
    target: f32,
}

#[derive(Default)]
pub struct LineExamples {
    list: Vec<Example>,
    points: Vec<LivePoint>,
}

/// What the network makes of one position.
struct Layers {
    /// By point, before they are squared.
    units: Vec<Block>,
    pooled: Block,
    summary: Block,
    preference_weights: Block,
    /// By point, in nats.
    preferences: Vec<f32>,
    lead: f32,
}

impl Layers {
    fn new() -> Layers {
        let (units, preferences) = Default::default();
        Layers { units, pooled: ZERO, summary: ZERO, preference_weights: ZERO, preferences, lead: 0.0 }
    }

    #[inline(always)]
    fn compute(&mut self, simd: impl Simd, weights: &[Block], points: &[LivePoint]) {
        self.units.clear();
        let mut pooled = Sum::new(simd);
        for point in points {
            let mut sum = Sum::new(simd);
            for input in point.inputs {
                sum.add(&weights[usize::from(input)], 1.0);
            }
            let Block(sums) = sum.block();
            let units = each(|unit| sums[unit].clamp(0.0, 1.0));
            pooled.add(&units.times(&units), 1.0 / POINTS_PER_UNIT as f32);
            self.units.push(units);
        }
        self.pooled = pooled.block();
        let Block(sums) = weigh(simd, &self.pooled, &weights[SUMMARY_ROWS..]);
        self.summary = each(|unit| sums[unit].clamp(0.0, SUMMARY_CEILING as f32));
        self.lead = self.summary.times(&weights[SCORE_ROW]).total() * SCORE_SCALE as f32;
        self.preference_weights = weigh(simd, &self.summary, &weights[PREFERENCE_ROWS..]);
        self.preferences.clear();
        for (point, units) in points.iter().zip(&self.units) {
            let first =
                point.first_preference.map_or(f32::NEG_INFINITY, |first| f32::from(first) / NAT as f32);
            self.preferences.push(first + units.times(units).times(&self.preference_weights).total());
        }
    }

    /// Gives the move's error, and leaves its slope by each preference in that one's place.
    #[inline(always)]
    fn compare_with(&mut self, played: Option<usize>) -> f32 {
        let Some(played) = played else {
            self.preferences.fill(0.0);
            return 0.0;
        };
        let top = self.preferences.iter().copied().fold(f32::MIN, f32::max);
        // The floor keeps the slopes of hopeless moves from becoming subnormal, which is very slow.
        let odds = |preference: f32| if preference < top - 16.0 { 0.0 } else { (preference - top).exp() };
        let doubt = top - self.preferences[played];
        self.preferences.iter_mut().for_each(|preference| *preference = odds(*preference));
        let total: f32 = self.preferences.iter().sum();
        self.preferences.iter_mut().for_each(|odds| *odds *= MOVE_WEIGHT / total);
        self.preferences[played] -= MOVE_WEIGHT;
        MOVE_WEIGHT * (doubt + total.ln())
    }

    /// `of_score` is the error's slope by the score.
    #[inline(always)]
    fn trace_back(&self, weights: &[Block], points: &[LivePoint], of_score: f32, slopes: &mut [Block]) {
        let mut of_preference_weights = ZERO;
        for (units, &slope) in self.units.iter().zip(&self.preferences) {
            of_preference_weights.add(&units.times(units), slope);
        }
        let mut of_summary = unweigh(&self.summary, &of_preference_weights, PREFERENCE_ROWS, weights, slopes);
        of_summary.add(&weights[SCORE_ROW], of_score);
        slopes[SCORE_ROW].add(&self.summary, of_score);
        let is_free =
            |unit: usize| 0.0 < self.summary.0[unit] && self.summary.0[unit] < SUMMARY_CEILING as f32;
        let of_sums = each(|unit| if is_free(unit) { of_summary.0[unit] } else { 0.0 });
        let of_pooled = unweigh(&self.pooled, &of_sums, SUMMARY_ROWS, weights, slopes);
        for ((point, Block(units)), &slope) in points.iter().zip(&self.units).zip(&self.preferences) {
            let of_square = |unit: usize| {
                of_pooled.0[unit] / POINTS_PER_UNIT as f32 + self.preference_weights.0[unit] * slope
            };
            let of_sums =
                each(|unit| if units[unit] < 1.0 { 2.0 * units[unit] } else { 0.0 } * of_square(unit));
            for input in point.inputs {
                slopes[usize::from(input)].add(&of_sums, 1.0);
            }
        }
    }
}

/// A row for each input, so many times, and the row after those once.
#[inline(always)]
fn weigh(simd: impl Simd, Block(inputs): &Block, rows: &[Block]) -> Block {
    let mut sum = Sum::new(simd);
    sum.add(&rows[BLOCK], 1.0);
    for (&input, row) in inputs.iter().zip(rows) {
        sum.add(row, input);
    }
    sum.block()
}

/// From the slopes of what [`weigh`] gave with the rows from `first`, adds those of the rows and gives the inputs'.
#[inline(always)]
fn unweigh(inputs: &Block, of_sums: &Block, first: usize, weights: &[Block], slopes: &mut [Block]) -> Block {
    let mut of_inputs = ZERO;
    slopes[first + BLOCK].add(of_sums, 1.0);
    for input in 0..BLOCK {
        slopes[first + input].add(of_sums, inputs.0[input]);
        of_inputs.0[input] = weights[first + input].times(of_sums).total();
    }
    of_inputs
}

impl Examples for LineExamples {
    type Board = Board;

    const BATCH: usize = 512;
    const STEP: f32 = 0.003;
    const DECAY: f32 = 0.03;

    fn stored_one(_: usize) -> f32 {
        UNIT_RANGE.into()
    }

    fn clear(&mut self) {
        self.list.clear();
        self.points.clear();
    }

    fn add(&mut self, board: &Board, played: Point, target: f32, _: &mut impl Rng) {
        let (start, points) = (self.points.len(), live_points(board));
        let played = points.iter().position(|live| live.point == played && live.first_preference.is_some());
        if !points.is_empty() {
            self.points.extend(points);
            let played = played.filter(|_| target > HOPELESS);
            self.list.push(Example { points: start..self.points.len(), played, target });
        }
    }

    fn shuffle(&mut self, chance: &mut impl Rng) {
        self.list.shuffle(chance);
    }

    fn count(&self) -> usize {
        self.list.len()
    }

    fn sizes(&self) -> Vec<f32> {
        vec![1.0; SCORE_ROW + 1]
    }

    fn first_weights(sizes: &[f32], chance: &mut impl Rng) -> Vec<Block> {
        let row = |row| {
            let is_level = (RULE_ROWS..SUMMARY_ROWS).contains(&row) || row == SUMMARY_ROWS + BLOCK;
            let middle = if is_level { FIRST_LEVEL } else { 0.0 };
            Block(std::array::from_fn(|_| middle + chance.random_range(-FIRST_WEIGHT..FIRST_WEIGHT)))
        };
        (0..sizes.len()).map(row).collect()
    }

    /// The errors are cross-entropies.
    #[inline(always)]
    fn assess(
        &self,
        simd: impl Simd,
        weights: &[Block],
        batch: Range<usize>,
        mut slopes: Option<&mut [Block]>,
    ) -> f64 {
        let (mut error, mut layers) = (0.0, Layers::new());
        for &Example { ref points, played, target } in &self.list[batch] {
            let points = &self.points[points.clone()];
            layers.compute(simd, weights, points);
            let [won, lost] = [layers.lead, -layers.lead].map(expectation);
            error += f64::from(layers.compare_with(played) - target * won.ln() - (1.0 - target) * lost.ln());
            if let Some(slopes) = &mut slopes {
                layers.trace_back(weights, points, (won - target) * SCORE_SCALE as f32 / SPREAD, slopes);
            }
        }
        error
    }
}

#[cfg(test)]
mod tests {
    use fearless_simd::{Level, dispatch};
    use qiju::ai::gomoku::network::judge;
    use qiju::ai::network::Networked;
    use rand::SeedableRng;
    use rand::rngs::Xoshiro256PlusPlus;

    use super::*;
    use crate::openings::Openings;

    /// Each with its live points.
    fn openings(chance: &mut impl Rng) -> Vec<(Board, Vec<LivePoint>)> {
        let openings = Openings::<Board>::read(&[]).unwrap();
        let boards = (0..20).map(|_| openings.draw(chance)).map(|board| (board.clone(), live_points(&board)));
        boards.filter(|(_, points)| !points.is_empty()).collect()
    }

    #[test]
    fn the_model_is_the_engines_network() {
        let (weights, mut layers) = (LineExamples::decode(Board::FILE), Layers::new());
        for (board, points) in openings(&mut Xoshiro256PlusPlus::seed_from_u64(1)) {
            dispatch!(Level::new(), simd => layers.compute(simd, &weights, &points));
            let (lead, preferences) = judge(&board);
            assert!((layers.lead - lead as f32).abs() < 12.0, "{} against {lead}", layers.lead);
            assert!(points.iter().map(|live| live.point).eq(preferences.iter().map(|&(point, _)| point)));
            for (&model, (point, engine)) in layers.preferences.iter().zip(preferences) {
                let engine = engine as f32 / NAT as f32;
                assert!(
                    model.is_infinite() || (model - engine).abs() < 0.15,
                    "{model} against {engine} at {point}"
                );
            }
        }
    }

    #[test]
    fn the_gradient_foretells_how_the_error_changes() {
        let (mut chance, mut examples) = (Xoshiro256PlusPlus::seed_from_u64(1), LineExamples::default());
        for (board, points) in openings(&mut chance) {
            examples.add(&board, points[points.len() / 2].point, 0.9, &mut chance);
        }
        crate::examples::check_gradient(&examples, &mut chance);
    }
}
