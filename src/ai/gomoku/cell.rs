//! The points of the board as the search numbers them, and sets of them.

use arrayvec::ArrayVec;

use super::shapes::SIGHT;
use crate::rules::gomoku::Point;

/// Rows are this far apart, which leaves a margin of [`SIGHT`] around the largest board.
pub const STRIDE: usize = 32;
pub const CELLS: usize = STRIDE * STRIDE;

/// Along a row, a column and the two diagonals.
pub const STEPS: [isize; 4] = [1, STRIDE as isize, 1 + STRIDE as isize, 1 - STRIDE as isize];

/// A point, as an index with that margin. It is never zero.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cell(pub u16);

pub type Cells = ArrayVec<Cell, { Point::COUNT }>;

impl Cell {
    pub fn new(row: usize, column: usize) -> Cell {
        Cell((row * STRIDE + column) as u16)
    }

    pub fn at(point: Point) -> Cell {
        Cell::new(point.row as usize + SIGHT, point.column as usize + SIGHT)
    }

    pub fn point(self) -> Point {
        Point { column: self.column() as i8 - SIGHT as i8, row: self.row() as i8 - SIGHT as i8 }
    }

    pub fn index(self) -> usize {
        usize::from(self.0) % CELLS
    }

    pub fn row(self) -> usize {
        self.index() / STRIDE
    }

    pub fn column(self) -> usize {
        self.index() % STRIDE
    }

    pub fn step(self, direction: usize, times: isize) -> Cell {
        Cell((self.0 as isize + STEPS[direction] * times) as u16)
    }

    /// Which of the tracks in a direction it lies on, below twice [`STRIDE`], and how far along.
    #[inline]
    pub fn on_track(self, direction: usize) -> (usize, usize) {
        let (row, column) = (self.row(), self.column());
        [(row, column), (column, row), (row + STRIDE - column, column), (row + column, column)][direction]
    }

    /// Whether the two could be part of one five.
    pub fn is_in_line_with(self, other: Cell) -> bool {
        let (columns, rows) = (self.column().abs_diff(other.column()), self.row().abs_diff(other.row()));
        columns.max(rows) <= 4 && (columns == 0 || rows == 0 || columns == rows)
    }
}

/// The places of the bits that are set, lowest first.
#[inline(always)]
pub fn bits(mut bits: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        lowest
    })
}

/// By row, a bit for each column.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct CellSet(pub [u32; STRIDE]);

impl CellSet {
    #[inline]
    pub fn toggle(&mut self, cell: Cell) {
        self.0[cell.row()] ^= 1 << cell.column();
    }

    /// A bit for each row that is not empty.
    #[inline(always)]
    pub fn rows(&self) -> u32 {
        (0..STRIDE).fold(0, |rows, row| rows | u32::from(self.0[row] != 0) << row)
    }

    #[inline(always)]
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        bits(self.rows()).flat_map(|row| bits(self.0[row]).map(move |column| Cell::new(row, column)))
    }

    /// With all cells that are in line with one of these, and no further than `reach` from it.
    #[inline(always)]
    pub fn with_lines(&self, reach: usize) -> CellSet {
        let mut spread = *self;
        for row in bits(self.rows()) {
            let cells = self.0[row];
            for distance in 1..=reach {
                let aside = cells << distance | cells >> distance;
                spread.0[row] |= aside;
                spread.0[(row - distance) % STRIDE] |= cells | aside;
                spread.0[(row + distance) % STRIDE] |= cells | aside;
            }
        }
        spread
    }
}
