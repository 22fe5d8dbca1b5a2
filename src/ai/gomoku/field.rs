//! The search's board. For every empty point it knows what a stone of either side would make there, and it
//! keeps that up to date as stones are placed and lifted.

use super::cell::{CELLS, Cell, CellSet, STEPS, STRIDE, bits};
use super::shapes::{Lines, Prospect, Prospects, Ray, SIGHT, Shape, Shapes, THREATS, Threat};
use crate::rules::gomoku::{Board, Point, Rule};
use crate::rules::{Board as _, BySide, Side};

/// How one side sees an empty point. The view of a taken one is left as it was, for when the stone is lifted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct View {
    /// By direction: forwards, and backwards.
    rays: [[Ray; 2]; 4],
    pub patterns: [u16; 4],
    pub shapes: Shapes,
    pub prospect: Prospect,
}

/// One side's tables, and the empty points on which it threatens something.
struct Outlook {
    lines: &'static Lines,
    prospects: &'static Prospects,
    counts: [u16; THREATS],
    threats: [CellSet; THREATS],
}

impl Outlook {
    /// Adds a point's threat with a `sign` of 1, and takes it away with -1.
    #[inline]
    fn count(&mut self, cell: Cell, threat: Threat, sign: i16) {
        self.counts[threat as usize] = self.counts[threat as usize].wrapping_add_signed(sign);
        self.threats[threat as usize].toggle(cell);
    }

    #[inline(always)]
    fn recount(&mut self, cell: Cell, before: Prospect, after: Prospect) {
        if before.threat != after.threat {
            self.count(cell, before.threat, -1);
            self.count(cell, after.threat, 1);
        }
    }

    /// Works out all that follows from a line's new rays.
    #[inline(always)]
    fn look_along(&mut self, cell: Cell, view: &mut View, direction: usize, rays: [Ray; 2]) {
        let (line, before) = (self.lines.of(rays[0], rays[1]), view.prospect);
        (view.rays[direction], view.patterns[direction]) = (rays, line.pattern);
        view.shapes.set(direction, line.shape);
        view.prospect = self.prospects.of(view.shapes);
        self.recount(cell, before, view.prospect);
    }
}

pub struct Field {
    board: Board,
    /// By direction and [track](Cell::on_track), a bit for each empty point.
    tracks: [[u32; 2 * STRIDE]; 4],
    black: CellSet,
    views: Box<[BySide<View>; CELLS]>,
    outlooks: BySide<Outlook>,
    /// What the moves so far have overwritten, and where each one's part of that starts.
    journal: Vec<(Cell, BySide<View>)>,
    journal_starts: Vec<usize>,
}

impl Field {
    pub fn new(board: &Board) -> Field {
        let outlooks = BySide::from_fn(|side| Outlook {
            lines: Lines::where_overline(board.rule().allows_overline(side)),
            prospects: Prospects::where_fouls(board.rule().has_fouls(side)),
            counts: [0; THREATS],
            threats: [CellSet::default(); THREATS],
        });
        let mut field = Field {
            board: board.clone(),
            tracks: [[0; _]; _],
            black: CellSet::default(),
            views: Box::new([BySide::default(); CELLS]),
            outlooks,
            journal: Vec::new(),
            journal_starts: Vec::new(),
        };
        board.points().for_each(|point| field.lay_out(point));
        for point in board.points().filter(|&point| !board.is_free(point)) {
            field.fill(Cell::at(point), board.stone(point));
            field.journal.clear();
        }
        field
    }

    /// Adds a point of the empty board.
    fn lay_out(&mut self, point: Point) {
        let (cell, last) = (Cell::at(point), self.board.size() - 1);
        let (left, below) = (point.column as usize, point.row as usize);
        let (right, above) = (last - left, last - below);
        let room = [
            [right, left],
            [above, below],
            [right.min(above), left.min(below)],
            [right.min(below), left.min(above)],
        ];
        self.toggle(cell, None, 1);
        for side in Side::BOTH {
            for (direction, room) in room.into_iter().enumerate() {
                let view = &mut self.views[cell.index()][side];
                self.outlooks[side].look_along(cell, view, direction, room.map(Ray::clear));
            }
        }
    }

    pub fn turn(&self) -> Side {
        self.board.turn()
    }

    pub fn key(&self) -> u64 {
        self.board.key()
    }

    pub fn rule(&self) -> Rule {
        self.board.rule()
    }

    /// How far along its lines a stone makes a difference.
    pub fn reach(&self) -> usize {
        SIGHT - usize::from(self.rule() == Rule::Freestyle)
    }

    #[inline(always)]
    pub fn empty_cells(&self) -> CellSet {
        CellSet(std::array::from_fn(|row| self.tracks[0][row]))
    }

    pub fn black_stones(&self) -> CellSet {
        self.black
    }

    #[inline]
    pub fn view(&self, cell: Cell, side: Side) -> &View {
        &self.views[cell.index()][side]
    }

    #[inline]
    pub fn prospect(&self, cell: Cell, side: Side) -> Prospect {
        self.view(cell, side).prospect
    }

    /// Whether `side` may play on an empty cell.
    #[inline]
    pub fn allows(&self, side: Side, cell: Cell) -> bool {
        !self.prospect(cell, side).may_be_foul || self.board.foul(cell.point()).is_none()
    }

    /// The cells on which `side` may make exactly this threat.
    #[inline]
    pub fn threats(&self, side: Side, threat: Threat) -> impl Iterator<Item = Cell> {
        let outlook = &self.outlooks[side];
        let (CellSet(rows), mut row, mut columns) = (&outlook.threats[threat as usize], SIGHT - 1, 0_u32);
        let cells = (0..outlook.counts[threat as usize]).map(move |_| {
            while columns == 0 {
                row += 1;
                columns = rows[row];
            }
            let column = columns.trailing_zeros() as usize;
            columns &= columns - 1;
            Cell::new(row, column)
        });
        cells.filter(move |&cell| self.allows(side, cell))
    }

    /// The cells on which a stone spoils the fours that `side` could make on `cell`.
    pub fn spoilers(&self, side: Side, cell: Cell) -> impl Iterator<Item = Cell> {
        let has_four =
            move |cell, direction| self.view(cell, side).shapes.along(direction) >= Shape::ClosedFour;
        let along = move |direction| {
            let near = [0, 1].into_iter().flat_map(move |way| self.empty_beyond(cell, direction, way, 4));
            near.map(|(other, _)| other).filter(move |&other| has_four(other, direction))
        };
        (0..STEPS.len()).filter(move |&direction| has_four(cell, direction)).flat_map(along).chain([cell])
    }

    /// The empty cells within `reach`, forwards or backwards, with their distances.
    #[inline(always)]
    fn empty_beyond(
        &self,
        cell: Cell,
        direction: usize,
        way: usize,
        reach: usize,
    ) -> impl Iterator<Item = (Cell, usize)> + use<> {
        let (track, place) = cell.on_track(direction);
        let first = if way == 0 { 1 } else { -(reach as isize) };
        let empty = self.tracks[direction][track] >> place.wrapping_add_signed(first) & ((1 << reach) - 1);
        let offsets = bits(empty).map(move |nth| first + nth as isize);
        offsets.map(move |offset| (cell.step(direction, offset), offset.unsigned_abs()))
    }

    pub fn play(&mut self, cell: Cell) {
        let side = self.turn();
        self.board.put(side, cell.point());
        self.board.pass();
        self.journal_starts.push(self.journal.len());
        self.fill(cell, Some(side));
    }

    /// Takes back the last move.
    pub fn undo(&mut self, cell: Cell) {
        self.board.pass();
        let side = self.turn();
        self.board.lift(side, cell.point());
        self.toggle(cell, Some(side), 1);
        let start = self.journal_starts.pop().unwrap_or_default();
        for &(other, ref before) in &self.journal[start..] {
            let views = &mut self.views[other.index()];
            for side in Side::BOTH {
                self.outlooks[side].recount(other, views[side].prospect, before[side].prospect);
            }
            *views = *before;
        }
        self.journal.truncate(start);
    }

    /// Notes that a cell becomes empty, with a `sign` of 1, or stops being so, with -1.
    #[inline(always)]
    fn toggle(&mut self, cell: Cell, stone: Option<Side>, sign: i16) {
        for direction in 0..STEPS.len() {
            let (track, place) = cell.on_track(direction);
            self.tracks[direction][track] ^= 1 << place;
        }
        if stone == Some(Side::First) {
            self.black.toggle(cell);
        }
        for side in Side::BOTH {
            self.outlooks[side].count(cell, self.views[cell.index()][side].prospect.threat, sign);
        }
    }

    /// A stone without an owner is in the way of both sides.
    fn fill(&mut self, cell: Cell, owner: Option<Side>) {
        self.toggle(cell, owner, -1);
        self.tell_line::<0>(cell, owner);
        self.tell_line::<1>(cell, owner);
        self.tell_line::<2>(cell, owner);
        self.tell_line::<3>(cell, owner);
    }

    /// The direction is a constant, so that the compiler works out all that follows from it.
    #[inline(always)]
    fn tell_line<const DIRECTION: usize>(&mut self, cell: Cell, owner: Option<Side>) {
        self.tell_ray::<DIRECTION, 0>(cell, owner);
        self.tell_ray::<DIRECTION, 1>(cell, owner);
    }

    #[inline(always)]
    fn tell_ray<const DIRECTION: usize, const WAY: usize>(&mut self, cell: Cell, owner: Option<Side>) {
        for (other, distance) in self.empty_beyond(cell, DIRECTION, WAY, self.reach()) {
            let views = &mut self.views[other.index()];
            self.journal.push((other, *views));
            for side in Side::BOTH {
                let mut rays = views[side].rays[DIRECTION];
                rays[1 - WAY] = rays[1 - WAY].with_stone(distance, owner == Some(side));
                self.outlooks[side].look_along(other, &mut views[side], DIRECTION, rays);
            }
        }
    }
}

#[cfg(test)]
impl Field {
    /// Plays at random on boards of each rule, as a search does: a move is tried and taken back, and then another
    /// is played. `begin` gives what looks at each position of one game.
    pub fn wander<F: FnMut(&Field, &Board)>(mut begin: impl FnMut() -> F) {
        use rand::SeedableRng;
        use rand::seq::IteratorRandom;

        let mut chance = rand::rngs::Xoshiro256PlusPlus::seed_from_u64(1);
        let sizes = [9, 9, 9, 9, 9, 9, 9, 12, 20].into_iter();
        for (size, rule) in
            sizes.flat_map(|size| [Rule::Freestyle, Rule::Exact, Rule::Renju].map(|rule| (size, rule)))
        {
            let (mut field, mut look) = (Field::new(&Board::empty(rule, size)), begin());
            for is_kept in [false, true].repeat(60) {
                let cell = field.empty_cells().cells().choose(&mut chance).unwrap();
                field.play(cell);
                look(&field, &field.board);
                if !is_kept {
                    field.undo(cell);
                }
            }
        }
    }
}

#[test]
fn the_incremental_tables_agree_with_the_referee_and_with_a_fresh_count() {
    Field::wander(|| {
        |field: &Field, board: &Board| {
            let fresh = Field::new(board);
            for (cell, side) in
                field.empty_cells().cells().flat_map(|cell| Side::BOTH.map(|side| (cell, side)))
            {
                let wins = board.winning_run(side, cell.point()).is_some();
                let is_foul = board.rule().has_fouls(side) && board.foul(cell.point()).is_some();
                assert_eq!(field.view(cell, side), fresh.view(cell, side), "{}", board.fen());
                assert_eq!(
                    field.threats(side, Threat::Five).any(|five| five == cell),
                    wins,
                    "{}",
                    board.fen()
                );
                assert_eq!(field.allows(side, cell), !is_foul, "{}", board.fen());
            }
        }
    });
}
