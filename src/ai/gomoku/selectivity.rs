//! Pruning, reductions and extensions: where the search looks less deeply, or more, than it was asked to.
//!
//! Most games are lost to a long sequence of threats that one side did not see. So the search is narrow: it trusts
//! the network's preferences, and forced moves cost it little.

use super::cell::Cell;
use super::network::NAT;
use crate::ai::score::{DECISIVE, LIKELY_WIN, Score, Window, is_decisive};
use crate::ai::scout::Expect;
use crate::ai::table::{Bound, Entry};

/// Depths are in these parts of a ply. Blocking a four takes none of them.
pub const PLY: i32 = 4;
const DEFENCE_COST: i32 = PLY / 2;

/// An open three is answered before the position is judged, as a check is in chess, down to this depth.
const THREATENED_HORIZON: i32 = -7;

/// A number that grows with the depth: at none, and what each ply adds.
struct ByDepth(i32, i32);

impl ByDepth {
    fn at(self, depth: i32) -> i32 {
        self.0 + self.1 * depth.max(0) / PLY
    }
}

const RAZOR_MARGIN: ByDepth = ByDepth(280, 200);
const FUTILITY_MARGIN: ByDepth = ByDepth(25, 40);
const THREATENED_MARGIN: Score = 150;
const FUTILITY_DEPTH: i32 = 8 * PLY;

/// How many moves are tried: at the root, elsewhere, and where all of them have lost so far.
const ROOT_WIDTH: ByDepth = ByDepth(6, 2);
const WIDTH: ByDepth = ByDepth(3, 2);
const LOSING_WIDTH: ByDepth = ByDepth(7, 7);
const MOST_DOUBT: ByDepth = ByDepth(560, 152);

const INTERNAL_REDUCTION_DEPTH: i32 = 4 * PLY;
const INTERNAL_REDUCTION: i32 = 3;

const SINGULAR_DEPTH: i32 = 6 * PLY;
const SINGULAR_MARGIN: ByDepth = ByDepth(55, 4);
const NOT_SINGULAR_REDUCTION: i32 = 3;

/// The terms of a late move's reduction, in these parts of a step of depth.
const FINENESS: i32 = 16;
const LEAST_REDUCTION: i32 = 24;
const LATENESS_REDUCTION: i32 = 21;
const DOUBT_REDUCTION: i32 = 34;
const CUT_NODE_REDUCTION: i32 = 30;
const MAIN_LINE_RELIEF: i32 = 38;
const THREATENED_RELIEF: i32 = 15;

/// What is known about a position before its moves are searched.
#[derive(Clone, Copy)]
pub struct Node {
    pub ply: usize,
    pub depth: i32,
    pub expect: Expect,
    /// Whether the opponent has an open three, or the like.
    pub is_threatened: bool,
    /// How far it seems to be above the window.
    pub lead: Score,
}

/// A move about to be searched.
pub struct Trial {
    pub cell: Cell,
    /// Its place in the order, from 1.
    pub number: i32,
    /// How much less it is preferred than the favourite.
    pub doubt: i32,
    pub is_four: bool,
}

impl Node {
    fn may_prune(&self, window: Window) -> bool {
        self.expect != Expect::Exact && !is_decisive(window.beta)
    }

    /// Whether only continuous fours are worth a look: the depth is used up, or nothing else could catch up.
    pub fn is_leaf(&self, window: Window) -> bool {
        self.depth <= if self.is_threatened { THREATENED_HORIZON } else { 0 }
            || self.may_prune(window) && -self.lead > RAZOR_MARGIN.at(self.depth)
    }

    /// Reverse futility.
    pub fn needs_no_move(&self, window: Window) -> bool {
        let margin = FUTILITY_MARGIN.at(self.depth) + THREATENED_MARGIN * i32::from(self.is_threatened);
        self.may_prune(window) && self.depth <= FUTILITY_DEPTH && self.lead >= margin
    }

    /// A position that no earlier iteration found a move for is unlikely to matter.
    pub fn internal_reduction(&self, is_new: bool) -> i32 {
        INTERNAL_REDUCTION
            * i32::from(is_new && self.expect != Expect::All && self.depth >= INTERNAL_REDUCTION_DEPTH)
    }

    /// If all the moves that the root tries lose, its window opens, and the others get their turn.
    pub fn is_beyond_root(&self, trial: &Trial, window: Window) -> bool {
        window.alpha > -DECISIVE && trial.number > ROOT_WIDTH.at(self.depth)
    }

    /// The position's score, if this move and those after it are not worth trying. A loss is claimed only when every
    /// move has been tried, so until the window asks for that proof it is only likely.
    pub fn score_without(&self, trial: &Trial, best: Score, window: Window) -> Option<Score> {
        if best > -DECISIVE {
            (trial.number > WIDTH.at(self.depth) || trial.doubt > MOST_DOUBT.at(self.depth)).then_some(best)
        } else {
            (window.alpha >= -LIKELY_WIN && trial.number > LOSING_WIDTH.at(self.depth)).then_some(-LIKELY_WIN)
        }
    }

    pub fn depth_after(&self, trial: &Trial) -> i32 {
        self.depth - if self.is_threatened && !trial.is_four { DEFENCE_COST } else { PLY }
    }

    /// The score that no other move may reach, if the remembered one could prove singular.
    pub fn singular_bar(&self, entry: Entry) -> Option<Score> {
        let is_trusted = entry.depth >= self.depth - 3 * PLY && entry.bound != Bound::AtMost;
        (self.depth >= SINGULAR_DEPTH && is_trusted && !is_decisive(entry.score))
            .then(|| entry.score - SINGULAR_MARGIN.at(self.depth))
    }

    pub fn extension(&self, is_singular: bool) -> i32 {
        if is_singular { PLY } else { -NOT_SINGULAR_REDUCTION * i32::from(self.expect == Expect::Cut) }
    }

    pub fn reduction(&self, trial: &Trial) -> i32 {
        if trial.number == 1 || self.depth <= PLY {
            return 0;
        }
        // The logarithm of a square has twice the steps.
        let lateness = (self.depth.pow(2) / PLY.pow(2)).ilog2() * trial.number.pow(2).ilog2();
        let by_expectation = match self.expect {
            Expect::Exact => -MAIN_LINE_RELIEF,
            Expect::Cut => CUT_NODE_REDUCTION,
            Expect::All => 0,
        };
        let by_move = LATENESS_REDUCTION * lateness as i32 / 4 + DOUBT_REDUCTION * trial.doubt / NAT;
        (LEAST_REDUCTION + by_move + by_expectation - THREATENED_RELIEF * i32::from(self.is_threatened))
            / FINENESS
    }
}
