//! Principal variation search of one position.

use arrayvec::ArrayVec;

use super::ordering::Picker;
use super::selectivity::{Extension, Verdict};
use super::{MAX_PLY, Search, Searchable};
use crate::ai::score::{DRAW, FOUL, INFINITE, Score, Window, is_decisive, mated_at};
use crate::ai::table::{Bound, Entry};

/// How many of the quiet moves that failed are debited after a cut-off.
const DEBITED_MOVES: usize = 32;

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

/// What is known about a position before its moves are searched.
pub struct Node<'a, B> {
    pub board: &'a B,
    pub ply: usize,
    pub depth: i32,
    pub expect: Expect,
    pub in_check: bool,
    pub eval: Score,
    /// Before its correction.
    pub raw_eval: Score,
    /// Whether the side to move stands better than on its previous turn.
    pub improving: bool,
    pub entry: Option<Entry>,
}

/// A move about to be searched.
pub struct Trial<B: Searchable> {
    pub mv: B::Move,
    /// Its place in the order, from 1.
    pub number: i32,
    pub is_quiet: bool,
    pub merit: Score,
    pub next: B,
    pub gives_check: bool,
}

impl<B: Searchable> Search<'_, '_, B> {
    pub(super) fn node(
        &mut self,
        board: &B,
        window: Window,
        depth: i32,
        ply: usize,
        expect: Expect,
    ) -> Score {
        if depth <= 0 || ply >= MAX_PLY {
            return self.quiesce(board, window, ply);
        }
        self.frames[ply].line.clear();
        if self.budget.spend() {
            return DRAW;
        }
        if let Some(score) = self.path.ending(board) {
            return score;
        }
        // No line from here can beat a mate that is already known to be shorter.
        let window =
            Window { alpha: window.alpha.max(mated_at(ply)), beta: window.beta.min(-mated_at(ply + 1)) };
        if window.alpha >= window.beta {
            return window.alpha;
        }

        let entry = self.memory.table.probe(board.key(), ply).filter(|_| self.frames[ply].excluded.is_none());
        let settled = entry.filter(|entry| entry.depth >= depth && entry.settles(window.alpha, window.beta));
        if let Some(entry) = settled.filter(|_| expect != Expect::Exact) {
            return entry.score;
        }

        let in_check = self.frames[ply].in_check;
        let (raw_eval, eval) = self.assess(board, entry, in_check);
        self.frames[ply].eval = eval;
        self.frames[ply + 1].killer = None;
        let improving = !in_check && (ply < 2 || eval > self.frames[ply - 2].eval);
        let mut node = Node { board, ply, depth, expect, in_check, eval, raw_eval, improving, entry };
        if let Some(score) = self.cut_without_moves(&node, window) {
            return score;
        }
        node.depth -= self.internal_reduction(&node);
        self.search_moves(&node, window)
    }

    fn search_moves(&mut self, node: &Node<B>, mut window: Window) -> Score {
        let Node { board, ply, .. } = *node;
        let (first_alpha, excluded, antecedents) =
            (window.alpha, self.frames[ply].excluded, self.antecedents(ply));
        let remembered = node.entry.and_then(|entry| board.unpack(entry.packed_move));
        let mut picker = Picker::all(remembered, self.frames[ply].killer, antecedents);
        let mut failed_quiet_moves = ArrayVec::<_, DEBITED_MOVES>::new();
        let (mut best, mut best_move, mut number) = (-INFINITE, None, 0);

        while let Some(mv) = picker.next(board, &self.memory.records) {
            if Some(mv) == excluded {
                continue;
            }
            number += 1;
            let trial = self.trial(node, mv, number);
            match self.consider(node, &trial, window.alpha, best) {
                Verdict::Search => {}
                Verdict::Skip => continue,
                Verdict::SkipQuietMoves => {
                    picker.skip_quiet_moves();
                    continue;
                }
            }
            let extension = match self.extension(node, &trial, Some(mv) == remembered, window) {
                Extension::Plies(plies) => plies,
                Extension::CutOff(score) => return score,
            };
            let score = self.search_move(node, &trial, window, node.depth - 1 + extension);
            if self.budget.is_spent() {
                return DRAW;
            }
            best = best.max(score);
            if score > window.alpha {
                (window.alpha, best_move) = (score, Some(mv));
                if node.expect == Expect::Exact {
                    self.extend_line(ply, mv);
                }
            }
            if score >= window.beta {
                if trial.is_quiet {
                    self.frames[ply].killer = Some(mv);
                    self.memory.records.learn(board, (mv, &failed_quiet_moves), antecedents, node.depth);
                }
                break;
            }
            if trial.is_quiet {
                _ = failed_quiet_moves.try_push(mv);
            }
        }

        match number {
            0 if excluded.is_some() => return window.alpha,
            0 => return if node.in_check || B::STALEMATE_LOSES { mated_at(ply) } else { DRAW },
            _ => {}
        }
        // A foul depends on the way to the position, so it says nothing about another visit.
        if excluded.is_none() && best.abs() != FOUL {
            let (packed_move, bound) =
                (best_move.map_or(0, B::pack), Bound::of(best, first_alpha, window.beta));
            let entry = Entry { packed_move, score: best, eval: node.raw_eval, depth: node.depth, bound };
            let is_positional =
                !node.in_check && !is_decisive(best) && best_move.is_none_or(|mv| board.gain(mv) == 0);
            if is_positional && entry.settles(node.eval, node.eval) {
                self.memory.corrections.learn(board, best - node.raw_eval, node.depth);
            }
            self.memory.table.store(board.key(), ply, entry);
        }
        best
    }

    #[inline]
    pub(super) fn trial(&self, node: &Node<B>, mv: B::Move, number: i32) -> Trial<B> {
        let (next, is_quiet) = (node.board.after(mv), node.board.gain(mv) == 0);
        let merit =
            if is_quiet { self.memory.records.merit(node.board, mv, self.antecedents(node.ply)) } else { 0 };
        Trial { mv, number, is_quiet, merit, gives_check: next.in_check(), next }
    }

    /// Searches a move as cheaply as its place in the order allows, and again in full if it surprises.
    pub(super) fn search_move(
        &mut self,
        node: &Node<B>,
        trial: &Trial<B>,
        window: Window,
        depth: i32,
    ) -> Score {
        let (ply, probe) = (node.ply + 1, Window::above(window.alpha).flipped());
        let on_main_line = node.expect == Expect::Exact;
        self.enter(node.board, trial.mv, node.ply, trial.gives_check);

        let mut score = INFINITE;
        let reduction = self.late_move_reduction(node, trial).min(depth - 1);
        if reduction > 0 {
            score = -self.node(&trial.next, probe, depth - reduction, ply, Expect::Cut);
        }
        if score > window.alpha && !(on_main_line && trial.number == 1) {
            score = -self.node(&trial.next, probe, depth, ply, node.expect.of_reply());
        }
        if score > window.alpha && on_main_line {
            score = -self.node(&trial.next, window.flipped(), depth, ply, Expect::Exact);
        }
        self.path.pop();
        score
    }
}
