//! Threat search: wins by continuous fours (VCF) and threes (VCT). The defender gets every move that could
//! help, so a win that it finds is proven.

use super::cell::{Cell, Cells};
use super::field::Field;
use super::shapes::Threat;
use super::tactics::Situation;
use crate::ai::budget::Budget;
use crate::ai::deepening::RootLine;
use crate::ai::score::mated_at;
use crate::ai::table::{Proof, Table};

const LONGEST_WIN: i32 = 61;
const MOST_THREES: u64 = 14;

/// What the attacker may still use.
#[derive(Clone, Copy)]
struct Allowance {
    plies: i32,
    threes: u64,
}

struct Solver<'a, 'b> {
    field: &'a mut Field,
    budget: &'a mut Budget<'b>,
    table: Table,
}

/// Finds a win with as few threes as possible, and then shortens it for as long as the budget lasts.
pub fn win_by_threats(field: &mut Field, budget: &mut Budget) -> Option<RootLine<Cell>> {
    let mut solver = Solver { table: Table::for_nodes(budget.limits.expected_nodes() / 2), field, budget };
    let mut found = None;
    for threes in 0..=MOST_THREES {
        // Long wins with few threes are cheap to rule out, and so are short ones with many.
        let longest = if threes == 0 { LONGEST_WIN } else { 15 + 4 * threes as i32 };
        let mut plies = found.as_ref().map_or(longest, |&(_, length)| length - 2);
        while let Some((line, length)) = solver.winning_line(Allowance { plies, threes }) {
            (found, plies) = (Some((line, length)), length - 2);
        }
    }
    found.map(|(moves, length)| RootLine { moves, score: -mated_at(length as usize) })
}

impl Solver<'_, '_> {
    /// A line, and the most plies that the win can take.
    fn winning_line(&mut self, allowance: Allowance) -> Option<(Vec<Cell>, i32)> {
        let mut line = Vec::new();
        let length = self.attack(allowance, None, Some(&mut line))?;
        line.reverse();
        Some((line, length))
    }

    /// `line` collects the moves backwards. The table holds only failures, so that every win comes with its line.
    fn attack(
        &mut self,
        allowance: Allowance,
        last: Option<Cell>,
        mut line: Option<&mut Vec<Cell>>,
    ) -> Option<i32> {
        let (mover, key) =
            (self.field.turn(), self.field.key() ^ allowance.threes.wrapping_mul(0x9e37_79b9_7f4a_7c15));
        let mut cells = Cells::new();
        match self.field.situation() {
            Situation::Won(cell, plies) if plies as i32 <= allowance.plies => {
                line.iter_mut().for_each(|line| line.push(cell));
                return Some(plies as i32);
            }
            _ if allowance.plies < 3
                || self.budget.spend()
                || self.table.proof(key, allowance.plies).is_some() =>
            {
                return None;
            }
            Situation::Won(..) | Situation::Lost => return None,
            Situation::MustBlock(cell) => cells.push(cell),
            situation => {
                cells.extend(self.field.threats(mover, Threat::Four));
                if allowance.threes > 0 && allowance.plies >= 5 {
                    cells.extend(self.field.threats(mover, Threat::Three));
                }
                // Threats that have nothing to do with the last one could as well have come before it.
                if let (Some(last), Situation::Free) = (last, situation) {
                    cells.retain(|cell| cell.is_in_line_with(last));
                }
                self.field.sort_by_urgency(&mut cells);
            }
        }
        let is_forced = self.field.threats(!mover, Threat::Five).next().is_some();
        for cell in cells {
            let is_three = self.field.prospect(cell, mover).threat < Threat::Four && !is_forced;
            let left =
                Allowance { plies: allowance.plies - 1, threes: allowance.threes - u64::from(is_three) };
            self.field.play(cell);
            let length = self.defend(left, if is_forced { None } else { Some(cell) }, line.as_deref_mut());
            self.field.undo(cell);
            if let Some(length) = length {
                line.iter_mut().for_each(|line| line.push(cell));
                return Some(length + 1);
            }
        }
        self.table.store_proof(key, allowance.plies, Proof::NotYet);
        None
    }

    fn defend(
        &mut self,
        allowance: Allowance,
        last: Option<Cell>,
        line: Option<&mut Vec<Cell>>,
    ) -> Option<i32> {
        let cells = match self.field.situation() {
            Situation::Won(..) | Situation::Free => return None,
            Situation::Lost => return Some(2),
            Situation::MustBlock(cell) => Cells::from_iter([cell]),
            Situation::MustDefend => self.field.defences(),
        };
        // With no defence at all, the open four and the five follow any move.
        let (mut longest, mut longest_line) = (if cells.is_empty() { 4 } else { 0 }, Vec::new());
        for cell in cells {
            let mut rest = Vec::new();
            self.field.play(cell);
            let length = self.attack(
                Allowance { plies: allowance.plies - 1, ..allowance },
                last,
                line.is_some().then_some(&mut rest),
            );
            self.field.undo(cell);
            if length? + 1 > longest {
                rest.push(cell);
                (longest, longest_line) = (length? + 1, rest);
            }
        }
        line.filter(|_| longest <= allowance.plies)
            .into_iter()
            .for_each(|line| line.append(&mut longest_line));
        (longest <= allowance.plies).then_some(longest)
    }
}
