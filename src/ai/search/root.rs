//! Iterative deepening with aspiration windows, for one line or several.

use super::node::{Expect, Node, Window};
use super::{Search, Searchable};
use crate::ai::budget::Budget;
use crate::ai::score::{INFINITE, Score, is_decisive, is_mate, plies_to_mate};

const ASPIRATION_DEPTH: i32 = 5;
const ASPIRATION_WIDTH: Score = 18;

/// A search that has found a mate goes this many times as deep, to find a shorter one that pruning hid.
const MATE_CONFIRMATION: i32 = 3;

/// A move at the root, with the line that it is expected to start.
#[derive(Clone, Debug)]
pub struct RootLine<M> {
    pub moves: Vec<M>,
    pub score: Score,
}

/// Hears the best lines of each completed depth.
pub type Report<'a, M> = &'a mut dyn FnMut(&[RootLine<M>], u8, &Budget);

impl<B: Searchable> Search<'_, '_, B> {
    /// Returns the best lines, best first, and the depth that was completed.
    pub fn deepen(
        &mut self,
        board: &B,
        moves: Vec<B::Move>,
        report: Report<B::Move>,
    ) -> (Vec<RootLine<B::Move>>, u8) {
        let (wanted, eval) = (self.budget.limits.lines.min(moves.len()), self.evaluate(board));
        let mut lines: Vec<_> =
            moves.into_iter().map(|mv| RootLine { moves: vec![mv], score: eval }).collect();
        lines.sort_by_cached_key(|line| -board.gain(line.moves[0]) - board.promise(line.moves[0]));
        (self.frames[0].in_check, self.frames[0].eval) = (board.in_check(), eval);

        let mut completed = 0;
        while completed < self.budget.limits.depth {
            self.root_depth = i32::from(completed) + 1;
            for first in 0..wanted {
                self.aspire(board, &mut lines[first..]);
            }
            if self.budget.is_spent() {
                break;
            }
            completed += 1;
            self.budget.note_result();
            report(&lines[..wanted], completed, self.budget);
            let is_confirmed = |line: &RootLine<_>| {
                is_mate(line.score) && self.root_depth >= MATE_CONFIRMATION * plies_to_mate(line.score)
            };
            if lines[..wanted].iter().all(is_confirmed) {
                break;
            }
        }
        lines.truncate(wanted);
        lines.sort_by_key(|line| -line.score);
        (lines, completed)
    }

    /// Brings the best of `lines` to the front, starting with a narrow window around the last score.
    fn aspire(&mut self, board: &B, lines: &mut [RootLine<B::Move>]) {
        let guess = lines[0].score;
        let is_guessable = self.root_depth >= ASPIRATION_DEPTH && !is_decisive(guess);
        let mut width = if is_guessable { ASPIRATION_WIDTH } else { 2 * INFINITE };
        let mut window =
            Window { alpha: (guess - width).max(-INFINITE), beta: (guess + width).min(INFINITE) };
        while !self.budget.is_spent() {
            let score = self.search_root(board, lines, window);
            width += width / 2;
            if score <= window.alpha {
                window.alpha = (score - width).max(-INFINITE);
            } else if score >= window.beta {
                window.beta = (score + width).min(INFINITE);
            } else {
                return;
            }
        }
    }

    fn search_root(&mut self, board: &B, lines: &mut [RootLine<B::Move>], mut window: Window) -> Score {
        let (in_check, eval, depth) = (self.frames[0].in_check, self.frames[0].eval, self.root_depth);
        let node = Node {
            board,
            ply: 0,
            depth,
            expect: Expect::Exact,
            in_check,
            eval,
            improving: true,
            entry: None,
        };
        let mut best = -INFINITE;
        for index in 0..lines.len() {
            let trial = self.trial(&node, lines[index].moves[0], index as i32 + 1);
            let score = self.search_move(&node, &trial, window, depth - 1 + i32::from(trial.gives_check));
            if self.budget.is_spent() {
                break;
            }
            best = best.max(score);
            if score > window.alpha {
                window.alpha = score;
                self.extend_line(0, trial.mv);
                lines[index] = RootLine { moves: self.frames[0].line.clone(), score };
                lines[..=index].rotate_right(1);
            }
            if score >= window.beta {
                break;
            }
        }
        best
    }
}
