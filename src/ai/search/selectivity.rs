//! Pruning, reductions and extensions: where the search looks less deeply, or more, than it was asked to.

use std::sync::LazyLock;

use super::node::{Node, Trial};
use super::{Search, Searchable};
use crate::ai::score::{DECISIVE, Score, Window, is_decisive};
use crate::ai::scout::Expect;
use crate::ai::table::{Bound, estimate};

const REVERSE_FUTILITY_DEPTH: i32 = 8;
const REVERSE_FUTILITY_MARGIN: Score = 50;
const RAZOR_DEPTH: i32 = 3;
const RAZOR_MARGIN: Score = 200;

const NULL_MOVE_DEPTH: i32 = 3;
const NULL_MOVE_REDUCTION: i32 = 4;
const NULL_MOVE_LEAD_PER_PLY: Score = 140;

const INTERNAL_REDUCTION_DEPTH: i32 = 4;

const LATE_MOVE_BASE: i32 = 3;
const FUTILITY_DEPTH: i32 = 7;
const FUTILITY_BASE: Score = 95;
const FUTILITY_MARGIN: Score = 65;
const HISTORY_PRUNING_DEPTH: i32 = 4;
const HISTORY_PRUNING_MARGIN: Score = 2_900;
const EXCHANGE_DEPTH: i32 = 8;
const QUIET_EXCHANGE_MARGIN: Score = 25;
const CAPTURE_EXCHANGE_MARGIN: Score = 110;

const SINGULAR_DEPTH: i32 = 6;
const SINGULAR_MARGIN: Score = 2;
const DOUBLY_SINGULAR_MARGIN: Score = 15;

const LEAST_REDUCTION: f64 = 1.6;
const REDUCTION_DIVISOR: f64 = 2.1;
const MERIT_PER_PLY: Score = 10_000;

/// Reductions are added up in parts of a ply.
const PLY: i32 = 16;

/// By depth and place in the order: the parts of a ply that a late quiet move loses.
static REDUCTIONS: LazyLock<[[u8; 64]; 64]> = LazyLock::new(|| {
    let log = |n: usize| (n.max(1) as f64).ln();
    let plies = |depth, number| LEAST_REDUCTION + log(depth) * log(number) / REDUCTION_DIVISOR;
    std::array::from_fn(|depth| std::array::from_fn(|number| (f64::from(PLY) * plies(depth, number)) as u8))
});

fn base_reduction(depth: i32, number: i32) -> i32 {
    REDUCTIONS[depth.min(63) as usize][number.min(63) as usize].into()
}

/// See [`Searchable::MARGIN_PERCENT`].
#[inline(always)]
pub fn margin<B: Searchable>(in_chess: Score) -> Score {
    in_chess * B::MARGIN_PERCENT / 100
}

pub enum Pruning {
    Search,
    Skip,
    /// Skip this move and the quiet ones after it.
    SkipQuietMoves,
}

pub enum Extension {
    Plies(i32),
    /// Several moves refute the opponent's, so there is no need to find the best (multi-cut).
    CutOff(Score),
}

impl<B: Searchable> Search<'_, '_, B> {
    /// Reverse futility, razoring and the null move: a position far outside the window needs no moves.
    pub(super) fn cut_without_moves(&mut self, node: &Node<B>, window: Window) -> Option<Score> {
        let Node { board, depth, ply, .. } = *node;
        let is_verification = self.frames[ply].excluded.is_some();
        if node.expect == Expect::Exact || node.in_check || is_verification || is_decisive(window.beta) {
            return None;
        }
        let lead = estimate(node.eval, node.entry) - window.beta;

        if depth <= REVERSE_FUTILITY_DEPTH
            && lead >= margin::<B>(REVERSE_FUTILITY_MARGIN) * (depth - i32::from(node.improving))
        {
            return Some(window.beta + lead / 2);
        }
        if depth <= RAZOR_DEPTH && -lead > margin::<B>(RAZOR_MARGIN) * depth {
            let score = self.quiesce(board, window, ply);
            if score <= window.alpha {
                return Some(score);
            }
        }
        if depth < NULL_MOVE_DEPTH || lead < 0 || self.frames[ply - 1].slot.is_none() {
            return None;
        }
        let next = board.after_pass()?;
        let reduction = NULL_MOVE_REDUCTION + depth / 3 + (lead / margin::<B>(NULL_MOVE_LEAD_PER_PLY)).min(3);
        let length = self.path.length();
        let horizon = std::mem::replace(&mut self.path.horizon, length);
        (self.frames[ply].slot, self.frames[ply + 1].in_check) = (None, false);
        let score = -self.node(&next, window.flipped(), depth - reduction, ply + 1, node.expect.of_reply());
        self.path.horizon = horizon;
        // A win that needs a pass proves nothing about its length.
        (score >= window.beta).then_some(if is_decisive(score) { window.beta } else { score })
    }

    /// A position that no earlier iteration found a move for is unlikely to matter.
    pub(super) fn internal_reduction(&self, node: &Node<B>) -> i32 {
        let is_new =
            node.entry.is_none_or(|entry| entry.packed_move == 0) && self.frames[node.ply].excluded.is_none();
        i32::from(is_new && node.expect != Expect::All && node.depth >= INTERNAL_REDUCTION_DEPTH)
    }

    /// Late move, futility, history and exchange pruning. Nothing is skipped until one move avoids a loss.
    #[inline]
    pub(super) fn consider(&self, node: &Node<B>, trial: &Trial<B>, alpha: Score, best: Score) -> Pruning {
        if best <= -DECISIVE || node.in_check {
            return Pruning::Search;
        }
        let depth = node.depth;
        let mut tolerable_loss = CAPTURE_EXCHANGE_MARGIN * depth;
        if trial.is_quiet && !trial.gives_check {
            let reduced =
                (depth - base_reduction(depth, trial.number) / PLY + trial.merit / MERIT_PER_PLY).max(0);
            let is_late = trial.number > (LATE_MOVE_BASE + depth * depth) << i32::from(node.improving);
            let is_futile = reduced <= FUTILITY_DEPTH
                && node.eval + margin::<B>(FUTILITY_BASE + FUTILITY_MARGIN * reduced) <= alpha;
            if is_late && node.expect != Expect::Exact {
                return Pruning::SkipQuietMoves;
            }
            if is_futile || depth <= HISTORY_PRUNING_DEPTH && trial.merit < -HISTORY_PRUNING_MARGIN * depth {
                return Pruning::Skip;
            }
            tolerable_loss = QUIET_EXCHANGE_MARGIN * reduced * reduced;
        }
        let loses_too_much = depth <= EXCHANGE_DEPTH && !node.board.exchange_nets(trial.mv, -tolerable_loss);
        if loses_too_much { Pruning::Skip } else { Pruning::Search }
    }

    /// Extends a remembered move that is far better than all others (singular), and a check.
    pub(super) fn extension(
        &mut self,
        node: &Node<B>,
        trial: &Trial<B>,
        is_remembered: bool,
        window: Window,
    ) -> Extension {
        let Node { board, depth, ply, .. } = *node;
        // Without this bound, a series of extensions could keep an iteration from ever ending.
        if ply as i32 >= 2 * self.root_depth {
            return Extension::Plies(0);
        }
        let candidate = node.entry.filter(|entry| {
            is_remembered
                && depth >= SINGULAR_DEPTH
                && entry.depth >= depth - 3
                && entry.bound != Bound::AtMost
                && !is_decisive(entry.score)
        });
        let Some(entry) = candidate else {
            return Extension::Plies(i32::from(trial.gives_check && board.exchange_nets(trial.mv, 0)));
        };
        let bar = entry.score - margin::<B>(SINGULAR_MARGIN * depth);
        self.frames[ply].excluded = Some(trial.mv);
        let expect = if node.expect == Expect::Cut { Expect::Cut } else { Expect::All };
        let others = self.node(board, Window::above(bar - 1), (depth - 1) / 2, ply, expect);
        self.frames[ply].excluded = None;
        match others {
            _ if others < bar - margin::<B>(DOUBLY_SINGULAR_MARGIN) && node.expect != Expect::Exact => {
                Extension::Plies(2)
            }
            _ if others < bar => Extension::Plies(1),
            _ if bar >= window.beta => Extension::CutOff(bar),
            _ if entry.score >= window.beta || node.expect == Expect::Cut => Extension::Plies(-2),
            _ => Extension::Plies(0),
        }
    }

    #[inline]
    pub(super) fn late_move_reduction(&self, node: &Node<B>, trial: &Trial<B>) -> i32 {
        if node.depth < 2 || trial.number <= 1 + i32::from(node.ply == 0) {
            return 0;
        }
        let base = base_reduction(node.depth, trial.number);
        let plies = i32::from(node.expect == Expect::Cut)
            + i32::from(!node.improving)
            + i32::from(trial.is_quiet && self.frames[node.ply].began_with_capture)
            - i32::from(node.was_main_line)
            - i32::from(trial.gives_check)
            - i32::from(node.in_check);
        (if trial.is_quiet { base } else { base * 2 / 3 } + plies * PLY - trial.merit * PLY / MERIT_PER_PLY)
            / PLY
    }
}
