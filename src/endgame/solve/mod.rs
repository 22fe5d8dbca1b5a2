//! Retrograde analysis of one table, in memory, given the tables that its captures lead into.
//!
//! Each position starts with the value of its best capture. Then each side's wins are traced backwards, level by
//! level, and what neither side wins is drawn. Nothing depends on the order in which threads do their work.

mod bind;
mod captures;
mod front;
mod moves;
mod rays;
mod retreat;

use super::index::{Lane, Lanes, Layout, Row};
use super::{Crew, Material, TableError, Value};
use crate::rules::{BySide, Side};
use front::Front;
use retreat::Retreat;

/// The rows in one task for a thread.
const CHUNK_ROWS: usize = 512;

/// A solved table. Lanes that are not legal hold draws.
pub struct Solution {
    pub values: BySide<Vec<Row>>,
    pub legal: BySide<Vec<Lanes>>,
}

/// Gives the half of a smaller table in which a side is to move.
pub type Load<'a> = &'a dyn Fn(Material, Side) -> Result<Vec<Row>, TableError>;

/// The most bytes that solving a table takes for each row of a half. The half of a smaller table that is loaded for
/// its captures is gone before the fronts are made, and the fronts before the file is packed. Both are smaller.
pub const BYTES_PER_ROW: usize =
    2 * (size_of::<Row>() + size_of::<Lanes>() + Front::BYTES_PER_ROW) + bind::BYTES_PER_ROW;

/// `report` is told the distance to mate that the analysis has reached.
pub fn solve(
    layout: &Layout,
    load: Load,
    crew: &Crew,
    report: &mut dyn FnMut(u16),
) -> Result<Solution, TableError> {
    let legal = BySide([legal_lanes(layout, Side::First, crew)?, legal_lanes(layout, Side::Second, crew)?]);
    let best_captures = |turn| captures::best(layout, turn, &legal[turn], load, crew);
    let mut values = BySide([best_captures(Side::First)?, best_captures(Side::Second)?]);
    for winner in Side::BOTH {
        Retreat::new(layout, &legal, winner, crew)?.run(&mut values, report)?;
    }
    Ok(Solution { values, legal })
}

fn legal_lanes(layout: &Layout, turn: Side, crew: &Crew) -> Result<Vec<Lanes>, TableError> {
    let mut legal = allocate(layout.rows, Lanes::default)?;
    each_row(crew, &mut legal, |row, lanes| *lanes = layout.scene(row).legal_lanes(turn))?;
    Ok(legal)
}

pub fn drawn_rows(rows: usize) -> Result<Vec<Row>, TableError> {
    allocate(rows, || [Value::DRAW; Lane::COUNT])
}

/// Unlike `vec!`, does not abort when the system refuses.
fn allocate<T>(length: usize, item: impl FnMut() -> T) -> Result<Vec<T>, TableError> {
    let mut items = Vec::new();
    items.try_reserve_exact(length).map_err(|_| TableError::OutOfMemory)?;
    items.resize_with(length, item);
    Ok(items)
}

/// Gives `work` the number of each row, and that row's item to change.
fn each_row<T: Send>(
    crew: &Crew,
    items: &mut [T],
    work: impl Fn(usize, &mut T) + Sync,
) -> Result<(), TableError> {
    crew.each(items.chunks_mut(CHUNK_ROWS).enumerate(), |(chunk, items)| {
        (chunk * CHUNK_ROWS..).zip(items).for_each(|(row, item)| work(row, item));
    })
}
