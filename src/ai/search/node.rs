//! Principal variation search of one position.

use arrayvec::ArrayVec;

use super::history::MoveContext;
use super::ordering::Picker;
use super::selectivity::{Extension, Pruning};
use super::{MAX_PLY, Search, Searchable};
use crate::ai::score::{DRAW, FOUL, INFINITE, Score, Window, mated_at};
use crate::ai::scout::{Expect, Scout};
use crate::ai::table::{Bound, Entry};

/// How many of the moves that failed are debited after a cut-off.
const DEBITED_MOVES: usize = 32;

/// What is known about a position before its moves are searched.
pub struct Node<'a, B> {
    pub board: &'a B,
    pub ply: usize,
    pub depth: i32,
    pub expect: Expect,
    pub in_check: bool,
    pub eval: Score,
    /// Whether the position is on the principal variation, or has been.
    pub was_main_line: bool,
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
        self.lines.clear(ply);
        if self.budget.spend() {
            return DRAW;
        }
        if let Some(score) = self.known(board, ply) {
            return score;
        }
        // No line from here can beat a mate that is already known to be shorter.
        let window =
            Window { alpha: window.alpha.max(mated_at(ply)), beta: window.beta.min(-mated_at(ply + 1)) };
        if window.alpha >= window.beta {
            return window.alpha;
        }

        let entry = self.table.probe(board.key(), ply).filter(|_| self.frames[ply].excluded.is_none());
        let settled = entry.filter(|entry| entry.depth >= depth && entry.settles(window.alpha, window.beta));
        if let Some(entry) = settled.filter(|_| expect != Expect::Exact) {
            return entry.score;
        }

        let node = self.survey(board, entry, depth, ply, expect);
        if let Some(score) = self.cut_without_moves(&node, window) {
            return score;
        }
        let depth = depth - self.internal_reduction(&node);
        self.search_moves(&Node { depth, ..node }, window)
    }

    #[inline]
    fn survey<'n>(
        &mut self,
        board: &'n B,
        entry: Option<Entry>,
        depth: i32,
        ply: usize,
        expect: Expect,
    ) -> Node<'n, B> {
        let in_check = self.frames[ply].in_check;
        let was_main_line = expect == Expect::Exact || entry.is_some_and(|entry| entry.was_main_line);
        // A search without one move comes back to a position that has just been evaluated.
        if self.frames[ply].excluded.is_none() {
            let (raw_eval, eval) = self.assess(board, entry, in_check);
            (self.frames[ply].raw_eval, self.frames[ply].eval) = (raw_eval, eval);
            if entry.is_none() && !in_check {
                self.table.store(board.key(), ply, Entry::of_eval(raw_eval, was_main_line));
            }
        }
        self.frames[ply + 1].killer = None;
        let eval = self.frames[ply].eval;
        let improving = !in_check && (ply < 2 || eval > self.frames[ply - 2].eval);
        Node { board, ply, depth, expect, in_check, eval, was_main_line, improving, entry }
    }

    fn search_moves(&mut self, node: &Node<B>, mut window: Window) -> Score {
        let Node { board, ply, .. } = *node;
        let (first_alpha, excluded) = (window.alpha, self.frames[ply].excluded);
        let context = self.context(ply, board.attacked());
        let remembered = node.entry.and_then(|entry| board.unpack(entry.packed_move));
        let mut picker = Picker::all(remembered, self.frames[ply].killer, context);
        let mut failed = ArrayVec::<_, DEBITED_MOVES>::new();
        let (mut best, mut best_move, mut number) = (-INFINITE, None, 0);

        while let Some(mv) = picker.next(board, &self.experience.move_history) {
            if Some(mv) == excluded {
                continue;
            }
            number += 1;
            let trial = self.trial(node, &context, mv, number);
            match self.consider(node, &trial, window.alpha, best) {
                Pruning::Search => {}
                Pruning::Skip => continue,
                Pruning::SkipQuietMoves => {
                    picker.skip_quiet_moves();
                    continue;
                }
            }
            let extension = match self.extension(node, &trial, Some(mv) == remembered, window) {
                Extension::Plies(plies) => plies,
                Extension::CutOff(score) => return score,
            };
            // Set only now, since the search for an extension uses the same frame.
            self.frames[ply].began_with_capture = remembered.is_some_and(|mv| board.gain(mv) > 0);
            let score = self.search_move(node, &trial, window, node.depth - 1 + extension);
            if self.budget.is_spent() {
                return DRAW;
            }
            best = best.max(score);
            if score > window.alpha {
                (window.alpha, best_move) = (score, Some(mv));
                if node.expect == Expect::Exact {
                    self.lines.extend(ply, mv);
                }
            }
            if score >= window.beta {
                self.learn_from_cut_off(node, &context, &trial, &failed);
                break;
            }
            _ = failed.try_push(mv);
        }

        match number {
            0 if excluded.is_some() => window.alpha,
            0 if node.in_check || B::STALEMATE_LOSES => mated_at(ply),
            0 => DRAW,
            // A foul depends on the way to the position, so it says nothing about another visit.
            _ if excluded.is_some() || best.abs() == FOUL => best,
            _ => {
                self.learn_from_result(node, best_move, best, Bound::of(best, first_alpha, window.beta));
                best
            }
        }
    }

    #[inline(always)]
    pub(super) fn trial(&self, node: &Node<B>, context: &MoveContext, mv: B::Move, number: i32) -> Trial<B> {
        let (gain, move_history) = (node.board.gain(mv), &self.experience.move_history);
        let merit = match gain {
            0 => move_history.merit(node.board, mv, context),
            _ => move_history.capture_merit(node.board, mv, gain),
        };
        Trial { mv, number, is_quiet: gain == 0, merit, gives_check: node.board.gives_check(mv) }
    }

    pub(super) fn search_move(
        &mut self,
        node: &Node<B>,
        trial: &Trial<B>,
        window: Window,
        depth: i32,
    ) -> Score {
        let mut next = node.board.clone();
        next.apply(trial.mv);
        self.table.prefetch(next.key());
        self.enter(node.board, trial.mv, node.ply, trial.gives_check);
        self.frames[node.ply].is_afterthought = trial.is_quiet && trial.number > 1;

        let reduction = self.late_move_reduction(node, trial).min(depth - 1);
        let score = Scout { expect: node.expect, window, is_first: trial.number == 1, depth, reduction }
            .search(|window, depth, expect| self.node(&next, window, depth, node.ply + 1, expect));
        self.path.pop();
        score
    }
}
