//! Stones on a square board, and the runs that they form.

use std::fmt;
use std::ops::RangeInclusive;

use crate::rules::{Side, zobrist};

pub const SIZES: RangeInclusive<usize> = 5..=WIDEST;
pub const DEFAULT_SIZE: usize = 15;
const WIDEST: usize = 20;

/// The four lines through a point, as steps of (columns, rows).
pub const DIRECTIONS: [Direction; 4] = [(1, 0), (0, 1), (1, 1), (1, -1)];
pub type Direction = (i8, i8);

static STONE_KEYS: [u64; 2 * Point::COUNT] = zobrist::keys(3);
const TURN_KEY: u64 = zobrist::keys::<1>(4)[0];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rule {
    /// Five or more win.
    Freestyle,
    /// Exactly five win.
    Exact,
    /// Black needs exactly five and has fouls; white wins with five or more.
    Renju,
}

impl Rule {
    pub fn allows_overline(self, side: Side) -> bool {
        self == Rule::Freestyle || self == Rule::Renju && side == Side::Second
    }

    pub fn has_fouls(self, side: Side) -> bool {
        self == Rule::Renju && side == Side::First
    }
}

/// Counted from 0 at the bottom left. It may lie off the board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Point {
    pub column: i8,
    pub row: i8,
}

impl Point {
    /// How many values [`Point::index`] takes on the largest board.
    pub const COUNT: usize = WIDEST * WIDEST;

    pub fn index(self) -> usize {
        self.row as usize * WIDEST + self.column as usize
    }

    pub fn from_index(index: usize) -> Point {
        Point { column: (index % WIDEST) as i8, row: (index / WIDEST) as i8 }
    }

    #[must_use]
    pub fn step(self, (columns, rows): Direction, times: i8) -> Point {
        Point { column: self.column + columns * times, row: self.row + rows * times }
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}{}", char::from(b'a' + self.column as u8), self.row + 1)
    }
}

/// An unbroken line of one side's stones.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Run {
    first: Point,
    pub direction: Direction,
    pub length: i8,
}

impl Run {
    pub fn points(self) -> impl Iterator<Item = Point> {
        (0..self.length).map(move |times| self.first.step(self.direction, times))
    }

    /// The point just beyond each end.
    pub fn ends(self) -> [Point; 2] {
        [-1, self.length].map(|times| self.first.step(self.direction, times))
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    rule: Rule,
    size: i8,
    stones: [Option<Side>; Point::COUNT],
    /// By row, a bit for each [blocked](Board::block) column.
    blocked: [u32; WIDEST],
    count: usize,
    pub(super) turn: Side,
    pub(super) key: u64,
    /// The run that has won the game.
    pub(super) five: Option<Run>,
}

impl Board {
    /// `size` is one of [`SIZES`].
    pub fn empty(rule: Rule, size: usize) -> Board {
        let size = size.min(WIDEST) as i8;
        Board {
            rule,
            size,
            stones: [None; Point::COUNT],
            blocked: [0; WIDEST],
            count: 0,
            turn: Side::First,
            key: 0,
            five: None,
        }
    }

    pub fn rule(&self) -> Rule {
        self.rule
    }

    pub fn size(&self) -> usize {
        self.size as usize
    }

    pub fn count(&self) -> usize {
        self.count
    }

    pub fn five(&self) -> Option<Run> {
        self.five
    }

    pub fn points(&self) -> impl Iterator<Item = Point> + use<> {
        let size = self.size;
        (0..size).flat_map(move |row| (0..size).map(move |column| Point { column, row }))
    }

    pub fn contains(&self, point: Point) -> bool {
        (0..self.size).contains(&point.column) && (0..self.size).contains(&point.row)
    }

    pub fn stone(&self, point: Point) -> Option<Side> {
        if self.contains(point) { self.stones[point.index()] } else { None }
    }

    pub fn is_free(&self, point: Point) -> bool {
        self.contains(point)
            && self.stones[point.index()].is_none()
            && self.blocked[point.row as usize] >> point.column & 1 == 0
    }

    /// Puts a stone on a free point, whoever is to move.
    pub fn put(&mut self, side: Side, point: Point) {
        self.stones[point.index()] = Some(side);
        self.key ^= STONE_KEYS[point.index() * 2 + side as usize];
        self.count += 1;
    }

    /// Fills a free point with a stone that counts for neither side, as Gomocup's continuous game has them.
    pub fn block(&mut self, point: Point) {
        self.blocked[point.row as usize] |= 1 << point.column;
        self.key ^= STONE_KEYS[point.index() * 2] ^ STONE_KEYS[point.index() * 2 + 1];
        self.count += 1;
    }

    /// Takes back a [`put`](Board::put).
    pub fn lift(&mut self, side: Side, point: Point) {
        self.stones[point.index()] = None;
        self.key ^= STONE_KEYS[point.index() * 2 + side as usize];
        self.count -= 1;
    }

    pub fn pass(&mut self) {
        self.turn = !self.turn;
        self.key ^= TURN_KEY;
    }

    /// The run through `point`, as if `side` had a stone there.
    pub fn run(&self, side: Side, point: Point, direction: Direction) -> Run {
        let reach = |sign: i8| {
            (1..).take_while(|&n| self.stone(point.step(direction, sign * n)) == Some(side)).count() as i8
        };
        let behind = reach(-1);
        Run { first: point.step(direction, -behind), direction, length: behind + 1 + reach(1) }
    }

    /// The run with which a stone of `side` on `point` wins.
    pub fn winning_run(&self, side: Side, point: Point) -> Option<Run> {
        let wins = |run: &Run| run.length == 5 || run.length > 5 && self.rule.allows_overline(side);
        DIRECTIONS.into_iter().map(|direction| self.run(side, point, direction)).find(wins)
    }
}
