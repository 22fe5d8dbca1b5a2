//! The search's board. For every empty point it knows what a stone of either side would make there, and it
//! keeps that up to date as stones are placed and lifted.

use arrayvec::ArrayVec;

use super::evaluation::{FINENESS, tempo};
use super::shapes::{
    BLOCKED, OWN, Prospect, SIGHT, Shape, THREATS, Threat, line_shapes, offsets, place, prospect_index,
    prospects,
};
use crate::ai::score::Score;
use crate::rules::gomoku::{Board, Point};
use crate::rules::{Board as _, BySide, Side};

/// Rows are this far apart, which leaves a margin of [`SIGHT`] around the largest board.
const STRIDE: usize = 32;
const CELLS: usize = STRIDE * STRIDE;
const STEPS: [isize; 4] = [1, STRIDE as isize, STRIDE as isize + 1, STRIDE as isize - 1];

/// A point, as an index with that margin. It is never zero.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cell(pub u16);

pub type Cells = ArrayVec<Cell, { Point::COUNT }>;

impl Cell {
    pub fn at(point: Point) -> Cell {
        Cell(((point.row as isize + SIGHT) * STRIDE as isize + point.column as isize + SIGHT) as u16)
    }

    pub fn point(self) -> Point {
        Point {
            column: (self.index() % STRIDE) as i8 - SIGHT as i8,
            row: (self.index() / STRIDE) as i8 - SIGHT as i8,
        }
    }

    fn index(self) -> usize {
        usize::from(self.0) % CELLS
    }

    fn step(self, direction: usize, times: isize) -> Cell {
        Cell((self.0 as isize + STEPS[direction] * times) as u16)
    }

    /// Whether the two could be part of one five.
    pub fn is_in_line_with(self, other: Cell) -> bool {
        let (a, b) = (self.point(), other.point());
        let (columns, rows) = (a.column.abs_diff(b.column), a.row.abs_diff(b.row));
        columns.max(rows) <= 4 && (columns == 0 || rows == 0 || columns == rows)
    }
}

#[derive(Clone, Copy, Default)]
struct Spot {
    is_empty: bool,
    /// By direction, the line's code as each side sees it.
    codes: [BySide<u16>; 4],
    shapes: BySide<[Shape; 4]>,
    prospects: BySide<Prospect>,
}

/// One side's prospects over all empty points.
struct Outlook {
    line_shapes: &'static [Shape],
    prospects: &'static [Prospect],
    worth: [Score; 2],
    counts: [u16; THREATS],
    /// By threat and row, a bit for each column.
    rows: [[u32; STRIDE]; THREATS],
}

impl Outlook {
    /// Adds a point's prospect with a `sign` of 1, and takes it away with -1.
    #[inline]
    fn count(&mut self, cell: Cell, prospect: Prospect, sign: i16) {
        let threat = prospect.threat as usize;
        self.worth = [0, 1].map(|waits| self.worth[waits] + Score::from(sign * prospect.worth[waits]));
        self.counts[threat] = self.counts[threat].wrapping_add_signed(sign);
        self.rows[threat][cell.index() / STRIDE] ^= 1 << (cell.index() % STRIDE);
    }
}

pub struct Field {
    board: Board,
    spots: Box<[Spot; CELLS]>,
    outlooks: BySide<Outlook>,
    tempo: Score,
}

impl Field {
    pub fn new(board: &Board) -> Field {
        let outlooks = BySide::from_fn(|side| Outlook {
            line_shapes: line_shapes(board.rule().allows_overline(side)),
            prospects: prospects(board.rule().has_fouls(side)),
            worth: [0; 2],
            counts: [0; THREATS],
            rows: [[0; STRIDE]; THREATS],
        });
        let mut field = Field {
            board: board.clone(),
            spots: Box::new([Spot::default(); CELLS]),
            outlooks,
            tempo: tempo(),
        };
        for cell in board.points().map(Cell::at) {
            let code = |direction, side| {
                let digit = |point| {
                    if board.stone(point) == Some(side) {
                        OWN
                    } else {
                        BLOCKED * u16::from(!board.is_free(point))
                    }
                };
                offsets(SIGHT).map(|offset| place(offset) * digit(cell.step(direction, offset).point())).sum()
            };
            field.spots[cell.index()].codes =
                std::array::from_fn(|direction| BySide::from_fn(|side| code(direction, side)));
            if board.is_free(cell.point()) {
                field.open(cell);
            }
        }
        field
    }

    pub fn turn(&self) -> Side {
        self.board.turn()
    }

    pub fn key(&self) -> u64 {
        self.board.key()
    }

    /// From the side to move.
    pub fn evaluate(&self) -> Score {
        (self.outlooks[self.turn()].worth[0] - self.outlooks[!self.turn()].worth[1] + self.tempo) / FINENESS
    }

    pub fn shapes(&self, cell: Cell, side: Side) -> [Shape; 4] {
        self.spots[cell.index()].shapes[side]
    }

    pub fn prospect(&self, cell: Cell, side: Side) -> Prospect {
        self.spots[cell.index()].prospects[side]
    }

    pub fn empty_cells(&self) -> impl Iterator<Item = Cell> {
        self.board.points().map(Cell::at).filter(|cell| self.spots[cell.index()].is_empty)
    }

    /// Whether `side` may play on an empty cell.
    pub fn allows(&self, side: Side, cell: Cell) -> bool {
        !self.prospect(cell, side).may_be_foul || self.board.foul(cell.point()).is_none()
    }

    /// The cells on which `side` may make exactly this threat.
    #[inline]
    pub fn threats(&self, side: Side, threat: Threat) -> impl Iterator<Item = Cell> {
        let outlook = &self.outlooks[side];
        let (rows, mut row, mut bits) = (&outlook.rows[threat as usize], SIGHT as usize - 1, 0_u32);
        let cells = (0..outlook.counts[threat as usize]).map(move |_| {
            while bits == 0 {
                row += 1;
                bits = rows[row];
            }
            let column = bits.trailing_zeros() as usize;
            bits &= bits - 1;
            Cell((row * STRIDE + column) as u16)
        });
        cells.filter(move |&cell| self.allows(side, cell))
    }

    /// The cells on which a stone spoils the fours that `side` could make on `cell`.
    pub fn spoilers(&self, side: Side, cell: Cell) -> impl Iterator<Item = Cell> {
        let has_four = move |cell: Cell, direction: usize| {
            self.spots[cell.index()].is_empty && self.shapes(cell, side)[direction] >= Shape::ClosedFour
        };
        let along = move |direction| {
            offsets(4)
                .map(move |offset| cell.step(direction, offset))
                .filter(move |&other| has_four(other, direction))
        };
        (0..STEPS.len()).filter(move |&direction| has_four(cell, direction)).flat_map(along).chain([cell])
    }

    pub fn play(&mut self, cell: Cell) {
        let side = self.turn();
        self.board.put(side, cell.point());
        self.board.pass();
        let spot = &mut self.spots[cell.index()];
        spot.is_empty = false;
        Side::BOTH.into_iter().for_each(|side| self.outlooks[side].count(cell, spot.prospects[side], -1));
        self.recode(cell, side, 1);
    }

    pub fn undo(&mut self, cell: Cell) {
        self.board.pass();
        let side = self.turn();
        self.board.lift(side, cell.point());
        self.recode(cell, side, u16::MAX);
        self.open(cell);
    }

    /// Works out the prospects of a cell that has become empty.
    fn open(&mut self, cell: Cell) {
        let spot = &mut self.spots[cell.index()];
        spot.is_empty = true;
        for side in Side::BOTH {
            let outlook = &mut self.outlooks[side];
            spot.shapes[side] = spot.codes.map(|code| outlook.line_shapes[usize::from(code[side])]);
            spot.prospects[side] = outlook.prospects[prospect_index(spot.shapes[side])];
            outlook.count(cell, spot.prospects[side], 1);
        }
    }

    /// Tells the lines through `cell` of a stone of `owner`: one that came if `sign` is 1, or left if it is -1.
    #[inline]
    fn recode(&mut self, cell: Cell, owner: Side, sign: u16) {
        const OFFSETS: [isize; 10] = [-5, -4, -3, -2, -1, 1, 2, 3, 4, 5];
        let digits = BySide::from_fn(|side| sign.wrapping_mul(if side == owner { OWN } else { BLOCKED }));
        for direction in 0..STEPS.len() {
            let mut place = 1_u16;
            for offset in OFFSETS {
                let other = cell.step(direction, -offset);
                let spot = &mut self.spots[other.index()];
                for side in Side::BOTH {
                    let (code, outlook) = (&mut spot.codes[direction][side], &mut self.outlooks[side]);
                    *code = code.wrapping_add(digits[side].wrapping_mul(place));
                    if spot.is_empty
                        && std::mem::replace(
                            &mut spot.shapes[side][direction],
                            outlook.line_shapes[usize::from(*code)],
                        ) != spot.shapes[side][direction]
                    {
                        outlook.count(other, spot.prospects[side], -1);
                        spot.prospects[side] = outlook.prospects[prospect_index(spot.shapes[side])];
                        outlook.count(other, spot.prospects[side], 1);
                    }
                }
                place = place.wrapping_mul(3);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;
    use rand::rngs::Xoshiro256PlusPlus;
    use rand::seq::IteratorRandom;

    use super::*;
    use crate::ai::gomoku::evaluation::{observe, weights};
    use crate::rules::gomoku::Rule;

    #[test]
    fn the_incremental_tables_agree_with_the_referee_and_with_a_fresh_count() {
        let mut chance = Xoshiro256PlusPlus::seed_from_u64(1);
        for rule in [Rule::Freestyle, Rule::Exact, Rule::Renju].repeat(10) {
            let mut field = Field::new(&Board::empty(rule, 9));
            for _ in 0..60 {
                let [taken_back, kept] = [(); 2].map(|()| field.empty_cells().choose(&mut chance).unwrap());
                field.play(taken_back);
                field.undo(taken_back);
                field.play(kept);
                let terms = observe(&field.board).into_iter().zip(weights());
                assert_eq!(
                    field.evaluate(),
                    terms.map(|(times, weight)| times * weight).sum::<Score>() / FINENESS
                );
                for (cell, side) in field.empty_cells().flat_map(|cell| Side::BOTH.map(|side| (cell, side))) {
                    let (wins, is_foul) = (
                        field.board.winning_run(side, cell.point()).is_some(),
                        field.board.foul(cell.point()).is_some(),
                    );
                    assert_eq!(field.threats(side, Threat::Five).any(|five| five == cell), wins);
                    assert_eq!(
                        field.allows(side, cell),
                        !(rule.has_fouls(side) && is_foul),
                        "{}",
                        field.board.fen()
                    );
                }
            }
        }
    }
}
