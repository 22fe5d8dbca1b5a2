//! One side's wins, traced backwards from the mates and the captures, a level at a time.
//!
//! A position is won as soon as one move leads to a lost one, and lost when the last of its moves leads to a won
//! one. Each newly decided position marks those that it can come from, and only marked ones are looked at.

use super::bind::Binds;
use super::each_row;
use super::front::{Cell, Front};
use crate::endgame::index::{Lane, Lanes, Layout, Row, Scene};
use crate::endgame::value::Level;
use crate::endgame::{Crew, TableError, Value};
use crate::rules::{BySide, Side};

pub struct Retreat<'a> {
    pub layout: &'a Layout,
    pub winner: Side,
    pub crew: &'a Crew<'a>,
    /// By the side to move.
    pub fronts: BySide<Front>,
    pub binds: Binds,
    legal: &'a BySide<Vec<Lanes>>,
}

impl<'a> Retreat<'a> {
    pub fn new(
        layout: &'a Layout,
        legal: &'a BySide<Vec<Lanes>>,
        winner: Side,
        crew: &'a Crew,
    ) -> Result<Retreat<'a>, TableError> {
        let fronts = BySide([Front::new(layout.rows)?, Front::new(layout.rows)?]);
        Ok(Retreat { layout, winner, crew, fronts, binds: Binds::new(layout.rows)?, legal })
    }

    /// Until it is decided, a position in `values` has the value of its best capture.
    pub fn run(
        mut self,
        values: &mut BySide<Vec<Row>>,
        report: &mut dyn FnMut(u16),
    ) -> Result<(), TableError> {
        self.begin(values)?;
        let mut next_bind = Level::NO_MOVES.next_stage();
        loop {
            let level = self.next_level();
            if level < next_bind {
                self.require_room_after(level)?;
                Value(level).plies().into_iter().for_each(&mut *report);
                self.settle(level, values)?;
            } else if self.find_bind(next_bind)? || level != Level::NEVER {
                self.require_room_after(next_bind)?;
                next_bind = next_bind.next_stage().next_stage();
            } else {
                return Ok(());
            }
        }
    }

    /// The lanes in which `side`, if it is to move, is in check. They are those in which the other cannot be to move.
    pub fn checked(&self, side: Side, row: usize) -> Lanes {
        !self.legal[!side][row]
    }

    fn begin(&self, values: &mut BySide<Vec<Row>>) -> Result<(), TableError> {
        for (side, first) in [(!self.winner, Level::NO_MOVES), (self.winner, Level::NO_MOVES.next())] {
            let front = &self.fronts[side];
            each_row(self.crew, &mut values[side], |row, values| {
                if side == self.winner {
                    front.cells[row].open.set(self.legal[side][row]);
                }
                front.due[row].set(earliest_from(first, values));
                front.alarms[row].set(front.due[row].get());
            })?;
        }
        Ok(())
    }

    fn next_level(&mut self) -> Level {
        self.fronts.0.iter_mut().map(Front::earliest_alarm).fold(Level::NEVER, Level::min)
    }

    fn require_room_after(&self, level: Level) -> Result<(), TableError> {
        if level.has_successors() { Ok(()) } else { Err(TableError::TooDeep(self.layout.table)) }
    }

    fn settle(&self, level: Level, values: &mut BySide<Vec<Row>>) -> Result<(), TableError> {
        let side = if level.is_win() { self.winner } else { !self.winner };
        let alarms = &self.fronts[side].alarms;
        each_row(self.crew, &mut values[side], |row, values| {
            if alarms[row].get() == level {
                self.settle_row(side, level, row, values);
            }
        })
    }

    #[inline(never)]
    fn settle_row(&self, side: Side, level: Level, row: usize, values: &mut Row) {
        let (scene, front) = (self.layout.scene(row), &self.fronts[side]);
        let Cell { open, marked } = &front.cells[row];

        let mut suspects = marked.get();
        marked.set(Lanes::NONE);
        if scene.is_symmetric() {
            // The mirror images of the rows that marked it are not in use, and could not do their part.
            suspects |= suspects.mirrored();
        }
        if front.due[row].get() == level {
            suspects |= self.count_captures(side, level, row, values);
        }
        let decided =
            if side == self.winner { suspects & open.get() } else { self.lost(&scene, level, suspects) };
        front.alarms[row].set(front.due[row].get());

        if decided.exist() {
            open.set(open.get() & !decided);
            decided.for_each(|lane| values[lane.index()] = Value(level));
            scene.origins(!side, decided, |origin, lanes| {
                self.fronts[!side].mark(origin, lanes, level.next())
            });
        }
    }

    /// The lanes whose best capture has this level. The loser's are open from now on, and drawn unless they are lost.
    fn count_captures(&self, side: Side, level: Level, row: usize, values: &mut Row) -> Lanes {
        let front = &self.fronts[side];
        let lanes = lanes_at(level, values);
        if side != self.winner {
            front.cells[row].open.set(front.open(row) | lanes);
            lanes.for_each(|lane| values[lane.index()] = Value::DRAW);
        }
        front.due[row].set(earliest_from(level.next().next(), values));
        lanes
    }

    /// Those of the loser's `suspects` that are lost at this level.
    fn lost(&self, scene: &Scene, level: Level, mut suspects: Lanes) -> Lanes {
        let (loser, row) = (!self.winner, scene.row());
        let front = &self.fronts[loser];
        suspects &= front.open(row);
        self.binds.stir(row);
        if level.is_bind() {
            let bound = self.binds.lanes(row) & front.open(row);
            if level.plies() == 0 {
                return bound & !self.checked(loser, row);
            }
            // The others have a move without check, which keeps them out of the bind until the next stage.
            front.cells[row].marked.set(suspects & !bound);
            front.due[row].set(front.due[row].get().min(level.next_stage()));
            suspects &= bound;
        }
        suspects & !scene.reaching(loser, suspects, |row, _| self.fronts[self.winner].open(row))
    }
}

/// The lowest level in a row that is `first` or a later one of the same side.
fn earliest_from(first: Level, values: &Row) -> Level {
    let counts = |level: Level| level >= first && level.is_win() == first.is_win();
    Level(
        values
            .iter()
            .map(|&Value(level)| if counts(level) { level.0 } else { Level::NEVER.0 })
            .fold(u16::MAX, u16::min),
    )
}

fn lanes_at(level: Level, values: &Row) -> Lanes {
    let (low, high) = values.split_at(Lane::COUNT.min(u64::BITS as usize));
    let bits =
        |values: &[Value]| values.iter().rfold(0, |bits, value| bits << 1 | u64::from(value.0 == level));
    Lanes(u128::from(bits(low)) | u128::from(bits(high)) << u64::BITS)
}
