//! A quick look for a win by continuous fours, with which the search settles its leaves.

use super::cell::{Cell, Cells};
use super::field::Field;
use super::shapes::{Shape, Threat};
use super::tactics::Situation;
use crate::ai::budget::Budget;

impl Field {
    /// The plies in which up to `fours` fours, each in line with the last, win.
    pub fn win_by_fours(&mut self, last: Option<Cell>, fours: i32, budget: &mut Budget) -> Option<usize> {
        let mover = self.turn();
        let cells: Cells = match self.situation() {
            Situation::Won(_, plies) => return Some(plies),
            _ if fours == 0 => return None,
            Situation::MustBlock(cell) if self.prospect(cell, mover).threat >= Threat::Four => {
                Cells::from_iter([cell])
            }
            Situation::Lost | Situation::MustBlock(_) => return None,
            Situation::MustDefend | Situation::Free => {
                let leads_on = |&cell: &Cell| {
                    let shapes = self.view(cell, mover).shapes.all().into_iter();
                    last.is_none_or(|last| cell.is_in_line_with(last))
                        && shapes.filter(|&shape| shape >= Shape::ClosedThree).count() > 1
                };
                self.threats(mover, Threat::Four).filter(leads_on).collect()
            }
        };
        cells.into_iter().find_map(|cell| {
            self.play(cell);
            let plies = match self.situation() {
                Situation::Lost => Some(3),
                Situation::MustBlock(block) if !budget.spend() => {
                    self.play(block);
                    let plies = self.win_by_fours(Some(cell), fours - 1, budget);
                    self.undo(block);
                    plies.map(|plies| plies + 2)
                }
                _ => None,
            };
            self.undo(cell);
            plies
        })
    }
}
