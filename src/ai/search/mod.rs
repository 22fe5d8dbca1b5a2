//! An alpha-beta search for any game that is [`Searchable`], with a file for each technique.
//!
//! Once the budget is spent every score is meaningless, so none is stored or used.

mod node;
mod ordering;
mod path;
mod quiescence;
mod records;
mod root;
mod searchable;
mod selectivity;

pub use path::safe_moves;
pub use root::RootLine;
pub use searchable::Searchable;

use self::path::Path;
use self::records::{Antecedents, Records};
use super::budget::Budget;
use super::noise::Noise;
use super::score::{DECISIVE, Score};
use super::table::Table;
use crate::rules::History;

const MAX_PLY: usize = 100;

/// What a search learns, which can serve the next one in the same game.
pub struct Memory {
    table: Table,
    records: Records,
}

impl Memory {
    pub fn new(nodes: u64) -> Memory {
        Memory { table: Table::for_nodes(nodes), records: Records::default() }
    }
}

/// What the search keeps for each ply of the line that it is in.
#[derive(Clone)]
struct Frame<M> {
    in_check: bool,
    eval: Score,
    /// The [slot](Searchable::slot) of the move being tried, or `None` for a pass.
    slot: Option<usize>,
    killer: Option<M>,
    /// The move that is left out, to see whether any other is as good.
    excluded: Option<M>,
    /// The best line from here.
    line: Vec<M>,
}

pub struct Search<'a, 'b, B: Searchable> {
    memory: &'a mut Memory,
    budget: &'a mut Budget<'b>,
    noise: Noise,
    path: Path<B>,
    frames: Vec<Frame<B::Move>>,
    root_depth: i32,
}

impl<'a, 'b, B: Searchable> Search<'a, 'b, B> {
    pub fn new(
        history: &History<B>,
        memory: &'a mut Memory,
        budget: &'a mut Budget<'b>,
        noise: Noise,
    ) -> Self {
        memory.table.age();
        memory.records.make_room::<B>();
        let frame =
            Frame { in_check: false, eval: 0, slot: None, killer: None, excluded: None, line: Vec::new() };
        Search {
            memory,
            budget,
            noise,
            path: Path::new(history),
            frames: vec![frame; MAX_PLY + 2],
            root_depth: 0,
        }
    }

    #[inline]
    fn evaluate(&self, board: &B) -> Score {
        (board.evaluate() + self.noise.at(board.key())).clamp(-DECISIVE / 2, DECISIVE / 2)
    }

    /// Notes a move before its position is searched. `path.pop()` takes it back.
    #[inline]
    fn enter(&mut self, board: &B, mv: B::Move, ply: usize, gives_check: bool) {
        self.path.push(board, mv);
        self.frames[ply].slot = Some(board.slot(mv));
        self.frames[ply + 1].in_check = gives_check;
    }

    #[inline]
    fn antecedents(&self, ply: usize) -> Antecedents {
        [1, 2].map(|back| self.frames[ply.checked_sub(back)?].slot)
    }

    /// Makes `mv` and the best line after it the best line at `ply`.
    fn extend_line(&mut self, ply: usize, mv: B::Move) {
        if let [here, next, ..] = &mut self.frames[ply..] {
            here.line.clear();
            here.line.push(mv);
            here.line.extend_from_slice(&next.line);
        }
    }
}
