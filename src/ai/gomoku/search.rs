//! Principal variation search for gomoku. Threats narrow the moves, the network ranks them, and continuous fours
//! settle the leaves.

use arrayvec::ArrayVec;

use super::cell::Cell;
use super::evaluation::Evaluator;
use super::field::Field;
use super::ordering::{Merits, Picker};
use super::selectivity::{Node, PLY, Trial};
use super::shapes::Threat;
use super::tactics::Situation;
use crate::ai::budget::Budget;
use crate::ai::deepening::RootSearch;
use crate::ai::noise::Noise;
use crate::ai::score::{DRAW, INFINITE, Score, Window, mated_at};
use crate::ai::scout::{BestLines, Expect, Scout};
use crate::ai::table::{Bound, Entry, Table, estimate};

const MAX_PLY: usize = 120;

/// How many fours in a row a leaf tries. The weakest levels try none, so that they can be outplayed.
const LEAF_FOURS: i32 = 10;
const NODES_TO_SEE_FOURS: u64 = 400;

/// How many of the moves that failed are debited after a cut-off.
const DEBITED_MOVES: usize = 16;

pub struct Search<'a, 'b> {
    pub field: Field,
    pub evaluator: Evaluator<'a>,
    pub noise: Noise,
    pub merits: Merits,
    table: &'a Table,
    budget: &'a mut Budget<'b>,
    lines: BestLines<Cell>,
    /// By ply, the move that last caused a cut-off.
    killers: [Option<Cell>; MAX_PLY + 2],
    root_depth: i32,
}

impl<'b> RootSearch<'b> for Search<'_, 'b> {
    type Move = Cell;

    fn budget(&mut self) -> &mut Budget<'b> {
        self.budget
    }

    fn try_root_move(&mut self, cell: Cell, number: i32, window: Window, depth: i32) -> Score {
        if self.field.prospect(cell, self.field.turn()).threat == Threat::Five {
            self.lines.clear(1);
            return -mated_at(1);
        }
        self.root_depth = depth;
        let node = Node { ply: 0, depth: depth * PLY, expect: Expect::Exact, is_threatened: false, lead: 0 };
        let trial = Trial { cell, number, doubt: 0, is_four: false };
        if node.is_beyond_root(&trial, window) {
            return -INFINITE;
        }
        self.search_move(&node, &trial, window, node.depth_after(&trial))
    }

    fn continuation(&self) -> &[Cell] {
        self.lines.from(1)
    }
}

impl<'a, 'b> Search<'a, 'b> {
    pub fn new(
        field: Field,
        evaluator: Evaluator<'a>,
        table: &'a Table,
        budget: &'a mut Budget<'b>,
        noise: Noise,
    ) -> Self {
        let (lines, killers, merits) = (BestLines::up_to(MAX_PLY), [None; _], Merits::default());
        Search { field, evaluator, table, budget, noise, lines, killers, merits, root_depth: 0 }
    }

    pub fn evaluate(&mut self) -> Score {
        self.noise.blur(self.evaluator.evaluate(&self.field), self.field.key())
    }

    fn node(&mut self, window: Window, depth: i32, ply: usize, expect: Expect) -> Score {
        self.lines.clear(ply);
        if self.budget.spend() || ply >= MAX_PLY {
            return DRAW;
        }
        let is_threatened = match self.field.situation() {
            Situation::Won(cell, plies) => {
                self.lines.clear(ply + 1);
                self.lines.extend(ply, cell);
                return -mated_at(ply + plies);
            }
            Situation::Lost => return mated_at(ply + 2),
            Situation::MustBlock(cell) => {
                self.field.play(cell);
                let reply = if expect == Expect::Exact { expect } else { expect.of_reply() };
                let score = -self.node(window.flipped(), depth, ply + 1, reply);
                self.field.undo(cell);
                self.lines.extend(ply, cell);
                return score;
            }
            Situation::MustDefend => true,
            Situation::Free => false,
        };
        if window.alpha >= -mated_at(ply + 3) {
            return window.alpha;
        }
        let entry = self.table.probe(self.field.key(), ply);
        let settled = entry.filter(|entry| entry.depth >= depth && entry.settles(window.alpha, window.beta));
        if let Some(entry) = settled.filter(|_| expect != Expect::Exact) {
            return entry.score;
        }
        let eval = entry.map_or_else(|| self.evaluate(), |entry| entry.eval);
        let node = Node { ply, depth, expect, is_threatened, lead: estimate(eval, entry) - window.beta };
        if node.is_leaf(window) {
            return self.leaf(&node, window, eval, entry.is_none());
        }
        if node.needs_no_move(window) {
            return window.beta + node.lead / 2;
        }
        let remembered = entry.filter(|entry| entry.packed_move != 0);
        let depth = depth - node.internal_reduction(remembered.is_none());
        let (score, best_move) = self.search_moves(&Node { depth, ..node }, window, remembered, None);
        let (packed_move, bound) =
            (best_move.map_or(0, |cell| cell.0), Bound::of(score, window.alpha, window.beta));
        let depth = depth.clamp(0, u8::MAX.into());
        self.remember(ply, Entry { packed_move, score, eval, depth, bound, was_main_line: false });
        score
    }

    /// What the position seems worth, unless that is too low and continuous fours win.
    fn leaf(&mut self, node: &Node, window: Window, eval: Score, is_new: bool) -> Score {
        let standing = window.beta + node.lead;
        let tries_fours = standing < window.beta && self.budget.limits.nodes >= NODES_TO_SEE_FOURS;
        let win = self.field.win_by_fours(None, if tries_fours { LEAF_FOURS } else { 0 }, self.budget);
        let score = win.map_or(standing, |plies| -mated_at(node.ply + plies));
        if !node.is_threatened && (is_new || win.is_some()) {
            let bound = if standing < window.beta && win.is_none() { Bound::Exact } else { Bound::AtLeast };
            self.remember(node.ply, Entry { score, bound, ..Entry::of_eval(eval, false) });
        }
        score
    }

    fn remember(&self, ply: usize, entry: Entry) {
        if !self.budget.is_spent() {
            self.table.store(self.field.key(), ply, entry);
        }
    }

    /// Gives the best move too, if it is above the window's floor.
    fn search_moves(
        &mut self,
        node: &Node,
        mut window: Window,
        remembered: Option<Entry>,
        excluded: Option<Cell>,
    ) -> (Score, Option<Cell>) {
        let (ply, mover) = (node.ply, self.field.turn());
        let preferences = self.preferences(node.is_threatened, self.killers[ply]);
        let picker = Picker::new(preferences, remembered.map(|entry| Cell(entry.packed_move)));
        let (mut best, mut best_move, mut number) = (-INFINITE, None, 0);
        let mut failed = ArrayVec::<_, DEBITED_MOVES>::new();
        self.killers[ply + 1] = None;
        for (cell, doubt) in picker {
            if Some(cell) == excluded || !self.field.allows(mover, cell) {
                continue;
            }
            number += 1;
            let trial = Trial {
                cell,
                number,
                doubt,
                is_four: self.field.prospect(cell, mover).threat == Threat::Four,
            };
            if let Some(score) = node.score_without(&trial, best, window) {
                return (score, best_move);
            }
            let entry = remembered.filter(|entry| entry.packed_move == cell.0);
            let depth = node.depth_after(&trial) + entry.map_or(0, |entry| self.extension(node, entry));
            let score = self.search_move(node, &trial, window, depth);
            if self.budget.is_spent() {
                return (DRAW, None);
            }
            best = best.max(score);
            if score > window.alpha {
                (window.alpha, best_move) = (score, Some(cell));
                self.lines.extend(ply, cell);
            }
            if score >= window.beta {
                self.killers[ply] = Some(cell);
                self.merits.learn(mover, cell, &failed, node.depth);
                break;
            }
            _ = failed.try_push(cell);
        }
        match number {
            0 if excluded.is_some() => (window.alpha, None),
            0 if node.is_threatened => (mated_at(ply + 4), None),
            0 => (DRAW, None),
            _ => (best, best_move),
        }
    }

    /// A remembered move that is far better than all others is searched more deeply.
    fn extension(&mut self, node: &Node, entry: Entry) -> i32 {
        // Without this bound, a series of extensions could keep an iteration from ever ending.
        let Some(bar) = node.singular_bar(entry).filter(|_| (node.ply as i32) < 2 * self.root_depth) else {
            return 0;
        };
        let without = Node { depth: node.depth / 2, expect: Expect::All, ..*node };
        let (others, _) =
            self.search_moves(&without, Window::above(bar - 1), None, Some(Cell(entry.packed_move)));
        self.lines.clear(node.ply);
        node.extension(others < bar)
    }

    fn search_move(&mut self, node: &Node, trial: &Trial, window: Window, depth: i32) -> Score {
        let reduction = node.reduction(trial).min(depth);
        self.field.play(trial.cell);
        let score = Scout { expect: node.expect, window, is_first: trial.number == 1, depth, reduction }
            .search(|window, depth, expect| self.node(window, depth, node.ply + 1, expect));
        self.field.undo(trial.cell);
        score
    }
}
