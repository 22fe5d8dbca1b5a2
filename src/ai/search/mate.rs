//! Looks for a mate by checks alone (连将杀). Such mates give up piece after piece, which is just what the main
//! search prunes, while their trees are narrow enough to search in full.

use super::Searchable;
use super::path::Path;
use crate::ai::budget::Budget;
use crate::ai::deepening::RootLine;
use crate::ai::score::mated_at;
use crate::ai::table::{Proof, Table};
use crate::rules::History;

const LONGEST_MATE: i32 = 40;

struct Solver<'a, 'b, B: Searchable> {
    budget: &'a mut Budget<'b>,
    table: Table,
    path: Path<B>,
}

/// The shortest such mate, if one is found within the budget.
pub fn mate_by_checks<B: Searchable>(history: &History<B>, budget: &mut Budget) -> Option<RootLine<B::Move>> {
    let table = Table::for_nodes(budget.limits.expected_nodes() / 4);
    let mut solver = Solver { budget, table, path: Path::new(history) };
    let length = solver.shortest(history.board(), LONGEST_MATE)?;
    solver.budget.extend();
    let moves = solver.line(history.board().clone(), length);
    (!moves.is_empty()).then(|| RootLine { moves, score: -mated_at(2 * length as usize - 1) })
}

impl<B: Searchable> Solver<'_, '_, B> {
    /// In the attacker's moves.
    fn shortest(&mut self, board: &B, most: i32) -> Option<i32> {
        let (proof, moves) = (1..=most)
            .map(|moves| (self.attack(board, moves), moves))
            .find(|&(proof, _)| proof != Proof::NotYet)?;
        (proof == Proof::Won).then_some(moves)
    }

    /// The checks, with the fewest answers first.
    fn checks(board: &B) -> Vec<(B::Move, B, Vec<B::Move>)> {
        let mut checks = Vec::new();
        let mut consider = |mv| {
            if board.gives_check(mv) {
                let next = board.after(mv);
                let answers = next.legal_moves();
                checks.push((mv, next, answers));
            }
        };
        board.captures(&mut consider);
        board.quiet_moves(&mut consider);
        checks.sort_by_key(|(_, _, answers)| answers.len());
        checks
    }

    fn attack(&mut self, board: &B, moves: i32) -> Proof {
        if let Some(proof) = self.table.proof(board.key(), moves) {
            return proof;
        }
        let mut best = Proof::Never;
        for (mv, next, answers) in Self::checks(board) {
            self.path.push(board, mv);
            best = best.max(self.defend(&next, &answers, moves - 1));
            self.path.pop();
            if best == Proof::Won {
                break;
            }
        }
        self.table.store_proof(board.key(), moves, best);
        best
    }

    fn defend(&mut self, board: &B, answers: &[B::Move], moves: i32) -> Proof {
        if answers.is_empty() {
            return Proof::Won;
        }
        if self.budget.spend() || self.path.ending(board).is_some() {
            return Proof::Never;
        }
        if moves == 0 {
            return Proof::NotYet;
        }
        let mut answers: Vec<_> = answers.iter().map(|&mv| (mv, board.after(mv))).collect();
        // What held out last time is tried first, and then the largest capture.
        answers.sort_by_cached_key(|(mv, next)| {
            (self.table.proof(next.key(), moves - 1).unwrap_or(Proof::Won), -board.gain(*mv))
        });
        for (mv, next) in answers {
            self.path.push(board, mv);
            let proof =
                if self.path.ending(&next).is_some() { Proof::Never } else { self.attack(&next, moves) };
            self.path.pop();
            if proof != Proof::Won {
                return proof;
            }
        }
        Proof::Won
    }

    /// The quickest attack against the longest defence.
    fn line(&mut self, board: B, moves: i32) -> Vec<B::Move> {
        for (check, next, answers) in Self::checks(&board) {
            self.path.push(&board, check);
            if self.defend(&next, &answers, moves - 1) == Proof::Won {
                let lengths = answers
                    .into_iter()
                    .filter_map(|mv| Some((self.shortest(&next.after(mv), moves - 1)?, mv)));
                let Some((left, answer)) = lengths.max_by_key(|&(length, _)| length) else {
                    return vec![check];
                };
                self.path.push(&next, answer);
                return [vec![check, answer], self.line(next.after(answer), left)].concat();
            }
            self.path.pop();
        }
        Vec::new()
    }
}
