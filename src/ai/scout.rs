//! What every principal variation search does: try a move cheaply before trusting it, and keep the best lines.

use super::score::{INFINITE, Score, Window};

/// A reduced move that beats the window by this much is searched again a step deeper than usual, and one that
/// beats it by less than its depth a step shallower.
const SURPRISE: Score = 35;

/// What the search expects of a position, in Knuth and Moore's terms.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Expect {
    /// It lies on the principal variation.
    Exact,
    /// One move will refute the opponent's.
    Cut,
    /// No move will be good enough.
    All,
}

impl Expect {
    /// For the reply to a move that is searched with an empty window.
    pub fn of_reply(self) -> Expect {
        if self == Expect::Cut { Expect::All } else { Expect::Cut }
    }
}

/// How a move is to be searched.
pub struct Scout {
    /// Of the position that it is played in.
    pub expect: Expect,
    pub window: Window,
    pub is_first: bool,
    /// What is left after the move.
    pub depth: i32,
    pub reduction: i32,
}

impl Scout {
    /// Searches as cheaply as the reduction allows, and again in full if the move surprises. `reply` searches the
    /// position after the move, to a depth.
    #[inline(always)]
    pub fn search(self, mut reply: impl FnMut(Window, i32, Expect) -> Score) -> Score {
        let Scout { expect, window, is_first, mut depth, reduction } = self;
        let (probe, on_main_line) = (Window::above(window.alpha).flipped(), expect == Expect::Exact);
        let mut score = INFINITE;
        if reduction > 0 {
            score = -reply(probe, depth - reduction, Expect::Cut);
            let excess = score - window.alpha;
            depth += i32::from(excess > SURPRISE + 2 * depth) - i32::from(excess < depth && reduction > 1);
        }
        if score > window.alpha && !(on_main_line && is_first) {
            score = -reply(probe, depth, expect.of_reply());
        }
        if score > window.alpha && on_main_line {
            score = -reply(window.flipped(), depth, Expect::Exact);
        }
        score
    }
}

/// By ply, the best line from there.
pub struct BestLines<M>(Vec<Vec<M>>);

impl<M: Copy> BestLines<M> {
    pub fn up_to(last_ply: usize) -> BestLines<M> {
        BestLines(vec![Vec::new(); last_ply + 2])
    }

    pub fn from(&self, ply: usize) -> &[M] {
        &self.0[ply]
    }

    #[inline]
    pub fn clear(&mut self, ply: usize) {
        self.0[ply].clear();
    }

    /// Makes `mv` and the best line after it the best line at `ply`.
    pub fn extend(&mut self, ply: usize, mv: M) {
        if let [here, next, ..] = &mut self.0[ply..] {
            here.clear();
            here.push(mv);
            here.extend_from_slice(next);
        }
    }
}
