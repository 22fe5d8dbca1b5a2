//! Gomoku for the search: moves near the stones, judged by the rows of five that each side could still fill.

use super::score::Score;
use super::search::Searchable;
use crate::rules::gomoku::{Board, DIRECTIONS, Direction, Point};
use crate::rules::{Board as _, BySide, Side};

/// By the number of a side's stones in five points that hold none of the other's.
const WINDOW_WORTH: [Score; 6] = [0, 2, 14, 70, 300, 5_000];

/// The side to move completes a row of four at once.
const FOUR_ON_THE_MOVE: Score = 4_000;

/// A move further than this from every stone is not considered.
const REACH: i8 = 2;

impl Searchable for Board {
    const SLOTS: usize = 2 * Point::COUNT;

    /// A side has no moves once the other has made five.
    const STALEMATE_LOSES: bool = true;

    fn captures(&self, _: impl FnMut(Point)) {}

    fn quiet_moves(&self, visit: impl FnMut(Point)) {
        let is_near = |point: Point| {
            let around = |direction| (-REACH..=REACH).map(move |times| point.step(direction, times));
            DIRECTIONS.into_iter().flat_map(around).any(|other| self.stone(other).is_some())
        };
        let legal = self.legal_moves();
        let near: Vec<Point> = legal.iter().copied().filter(|&point| is_near(point)).collect();
        if near.is_empty() { legal } else { near }.into_iter().for_each(visit);
    }

    fn pack(point: Point) -> u16 {
        point.index() as u16 + 1
    }

    fn unpack(&self, packed: u16) -> Option<Point> {
        let point = Point::from_index(usize::from(packed.checked_sub(1)?) % Point::COUNT);
        (self.is_free(point) && self.is_legal(point)).then_some(point)
    }

    fn slot(&self, point: Point) -> usize {
        point.index() * 2 + self.turn() as usize
    }

    fn gain(&self, _: Point) -> Score {
        0
    }

    fn exchange_nets(&self, _: Point, threshold: Score) -> bool {
        threshold <= 0
    }

    /// What the point adds to the mover's rows and takes from the opponent's.
    fn promise(&self, point: Point) -> Score {
        let through =
            |direction| (0..5).filter_map(move |back| window(self, point.step(direction, -back), direction));
        let at_stake = |stones: BySide<usize>| match stones.0 {
            [count, 0] | [0, count] => WINDOW_WORTH[(count + 1).min(5)],
            _ => 0,
        };
        256 * DIRECTIONS.into_iter().flat_map(through).map(at_stake).sum::<Score>()
    }

    fn after_pass(&self) -> Option<Board> {
        None
    }

    fn evaluate(&self) -> Score {
        let mover = self.turn();
        let windows = self
            .points()
            .flat_map(|first| DIRECTIONS.map(|direction| window(self, first, direction)))
            .flatten();
        let worth = |stones: BySide<usize>| match (stones[mover], stones[!mover]) {
            (4, 0) => FOUR_ON_THE_MOVE,
            (own, 0) => WINDOW_WORTH[own] * 3 / 2,
            (0, theirs) => -WINDOW_WORTH[theirs],
            _ => 0,
        };
        if self.five().is_some() { -4 * WINDOW_WORTH[5] } else { windows.map(worth).sum() }
    }

    fn reversible_plies(&self) -> usize {
        0
    }

    fn is_dead(&self) -> bool {
        self.is_full() && self.five().is_none()
    }
}

/// Each side's stones among the five points from `first`, if they are all on the board.
fn window(board: &Board, first: Point, direction: Direction) -> Option<BySide<usize>> {
    let count =
        |side: Side| (0..5).filter(|&times| board.stone(first.step(direction, times)) == Some(side)).count();
    (board.contains(first) && board.contains(first.step(direction, 4))).then(|| BySide::from_fn(count))
}
