//! Iterative deepening with aspiration windows, for one line or several, over any search.

use super::budget::Budget;
use super::score::{INFINITE, Score, Window, is_decisive, is_mate, plies_to_mate};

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

/// The best lines, best first, and the depth that was completed.
pub type Findings<M> = (Vec<RootLine<M>>, u8);

/// Hears the best lines of each completed depth.
pub type Report<'a, M> = &'a mut dyn FnMut(&[RootLine<M>], u8, &Budget);

pub trait RootSearch<'b> {
    type Move: Copy + Eq;

    fn budget(&mut self) -> &mut Budget<'b>;

    /// Searches the move that is `number` in the order, counted from 1.
    fn try_root_move(&mut self, mv: Self::Move, number: i32, window: Window, depth: i32) -> Score;

    /// The best line after the move that was tried last.
    fn continuation(&self) -> &[Self::Move];

    /// `guess` stands for every move's score if there is no time at all.
    fn deepen(
        &mut self,
        moves: Vec<Self::Move>,
        guess: Score,
        report: Report<Self::Move>,
    ) -> Findings<Self::Move> {
        let wanted = self.budget().limits.lines.min(moves.len());
        let mut lines: Vec<_> =
            moves.into_iter().map(|mv| RootLine { moves: vec![mv], score: guess }).collect();
        let (mut completed, mut stability) = (0, 0);
        while completed < self.budget().limits.depth && wanted > 0 {
            let (depth, favourite) = (i32::from(completed) + 1, lines[0].moves[0]);
            for first in 0..wanted {
                self.aspire(&mut lines[first..], depth);
            }
            if self.budget().is_spent() {
                break;
            }
            completed += 1;
            stability = if lines[0].moves[0] == favourite { stability + 1 } else { 0 };
            self.budget().note_result(stability);
            report(&lines[..wanted], completed, self.budget());
            let is_confirmed = |line: &RootLine<_>| {
                is_mate(line.score) && depth >= MATE_CONFIRMATION * plies_to_mate(line.score)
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
    fn aspire(&mut self, lines: &mut [RootLine<Self::Move>], depth: i32) {
        let guess = lines[0].score;
        let mut width =
            if depth >= ASPIRATION_DEPTH && !is_decisive(guess) { ASPIRATION_WIDTH } else { 2 * INFINITE };
        let mut window =
            Window { alpha: (guess - width).max(-INFINITE), beta: (guess + width).min(INFINITE) };
        while !self.budget().is_spent() {
            let score = self.try_all(lines, window, depth);
            // A decisive score is only a bound on the way to the exact one, so the window opens at once.
            width = if is_decisive(score) { 2 * INFINITE } else { width + width / 2 };
            if score <= window.alpha {
                window.alpha = (score - width).max(-INFINITE);
            } else if score >= window.beta {
                window.beta = (score + width).min(INFINITE);
            } else {
                return;
            }
        }
    }

    fn try_all(&mut self, lines: &mut [RootLine<Self::Move>], mut window: Window, depth: i32) -> Score {
        let mut best = -INFINITE;
        for index in 0..lines.len() {
            let mv = lines[index].moves[0];
            let score = self.try_root_move(mv, index as i32 + 1, window, depth);
            if self.budget().is_spent() {
                break;
            }
            best = best.max(score);
            if score > window.alpha {
                window.alpha = score;
                lines[index] = RootLine { moves: [&[mv], self.continuation()].concat(), score };
                lines[..=index].rotate_right(1);
            }
            if score >= window.beta {
                break;
            }
        }
        best
    }
}
