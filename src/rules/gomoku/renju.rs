//! Black's fouls under the international rules of renju: overline, double four and double three.

use super::{Board, DIRECTIONS, Point, Run};
use crate::rules::{Fault, IllegalMove, Side, message};

const BLACK: Side = Side::First;

/// A three needs two other black stones within this many points on its line.
const REACH: i8 = 4;

impl Board {
    /// The foul that a black stone on the free `point` would be.
    pub fn foul(&self, point: Point) -> Option<Fault> {
        let is_black = |point| self.stone(point) == Some(BLACK);
        let near = DIRECTIONS.map(|direction| {
            (-REACH..=REACH).filter(|&times| is_black(point.step(direction, times))).count()
        });
        let could_be_one =
            near.iter().any(|&stones| stones >= 4) || near.iter().filter(|&&stones| stones >= 2).count() >= 2;
        if !could_be_one || self.winning_run(BLACK, point).is_some() {
            return None;
        }
        let mut board = self.clone();
        board.put(BLACK, point);
        let runs = DIRECTIONS.map(|direction| board.run(BLACK, point, direction));
        if runs.iter().any(|run| run.length > 5) {
            Some(Fault::Overline)
        } else if runs.iter().map(|&run| board.fours(run)).sum::<usize>() >= 2 {
            Some(Fault::DoubleFour)
        } else {
            board.has_two_threes(runs).then_some(Fault::DoubleThree)
        }
    }

    /// The ends of a run on which one more stone makes exactly five.
    fn completions(&self, run: Run) -> usize {
        run.ends()
            .into_iter()
            .filter(|&end| self.is_free(end) && self.run(BLACK, end, run.direction).length == 5)
            .count()
    }

    /// A straight four has two completions but is one four. `X.XXX.X` is two.
    fn fours(&self, run: Run) -> usize {
        self.completions(run).min(if run.length == 4 { 1 } else { 2 })
    }

    /// A run is a three if a stone that black may play, and that does not win, makes it a straight four.
    fn has_two_threes(&self, runs: [Run; 4]) -> bool {
        let straightens = |run: Run, end: Point| {
            let longer = self.run(BLACK, end, run.direction);
            let mut next = self.clone();
            self.is_free(end) && longer.length == 4 && {
                next.put(BLACK, end);
                next.completions(longer) == 2
            }
        };
        let shapes = runs.map(|run| run.ends().map(|end| straightens(run, end).then_some(end)));
        // The shapes are counted first, which spares most points the recursion.
        let is_playable = |end: &Point| self.winning_run(BLACK, *end).is_none() && self.foul(*end).is_none();
        shapes.iter().filter(|ends| ends.iter().any(Option::is_some)).count() >= 2
            && shapes.iter().filter(|ends| ends.iter().flatten().any(is_playable)).nth(1).is_some()
    }
}

pub(super) fn refusal(fault: Fault, point: Point) -> IllegalMove {
    let message = match fault {
        Fault::Overline => message!(
            "In renju, black may not make six or more in a row, as {point} would.",
            "长连禁手：黑棋下在 {point} 会连成六子或更多。"
        ),
        Fault::DoubleFour => message!(
            "In renju, black may not make two fours at once, as {point} would.",
            "四四禁手：黑棋下在 {point} 会同时形成两个四。"
        ),
        _ => message!(
            "In renju, black may not make two open threes at once, as {point} would.",
            "三三禁手：黑棋下在 {point} 会同时形成两个活三。"
        ),
    };
    fault.at([point], message)
}
