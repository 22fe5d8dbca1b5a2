//! Checks a table: its bytes against their checksums, or each value against those after the referee's moves.

use std::sync::Mutex;

use super::crew::lock;
use super::file::{BLOCK_ROWS, TableFile};
use super::index::Lane;
use super::{Crew, Damage, Material, TableError, Tables, Tally, Value};
use crate::rules::xiangqi::Board;
use crate::rules::{Board as _, BySide, Side};

impl Tables {
    /// Reads the whole file, and tests its checksums.
    pub fn check(&self, material: Material, crew: &Crew) -> Result<(), TableError> {
        self.with_file(material, |file| {
            crew.try_each(0..file.blocks(), |block| file.read_packed(block).map(drop))
        })
    }

    /// Requires every position to have the value of its best move, and the statistics to be right. The smaller tables
    /// are believed, so verify those first. `advance` is given each number of slots that is done, on any thread.
    pub fn verify(
        &self,
        material: Material,
        crew: &Crew,
        advance: impl Fn(u64) + Sync,
    ) -> Result<(), TableError> {
        self.check(material, crew)?;
        self.with_file(material, |file| {
            let tallies = Mutex::new(BySide::<Tally>::default());
            crew.try_each((0..file.layout.rows).step_by(BLOCK_ROWS), |first_row| {
                for row in first_row..file.layout.rows.min(first_row + BLOCK_ROWS) {
                    for turn in Side::BOTH {
                        let tally = self.verify_row(file, turn, row)?;
                        lock(&tallies)[turn].add(tally);
                    }
                    advance(2 * Lane::COUNT as u64);
                }
                Ok(())
            })?;
            let is_true = *lock(&tallies) == file.statistics().tallies;
            if is_true { Ok(()) } else { Err(file.damaged(Damage::Statistics)) }
        })
    }

    fn verify_row(&self, file: &TableFile, turn: Side, row: usize) -> Result<Tally, TableError> {
        let scene = file.layout.scene(row);
        let boards = Lane::all().filter_map(|lane| Some((lane, scene.board(lane, turn)?)));
        let values = boards.map(|(lane, board)| Ok((lane, self.verify_position(file, &board)?)));
        let values = values.collect::<Result<Vec<_>, TableError>>()?;
        let mut tally = Tally::default();
        tally.count(file.layout.first_slot(turn, row), scene.is_symmetric(), values.into_iter());
        Ok(tally)
    }

    fn verify_position(&self, file: &TableFile, board: &Board) -> Result<Value, TableError> {
        let stored = self.probe(board)?;
        let derived = self
            .judge_moves(board)
            .try_fold(Value::NO_MOVES, |best, judged| judged.map(|judged| best.max(judged.value)))?;
        if stored == derived {
            Ok(stored)
        } else {
            Err(file.damaged(Damage::Value { fen: board.fen(), stored, derived }))
        }
    }
}
