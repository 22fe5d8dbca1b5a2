//! The course of one search, in any game: a look for a forced win, and then ever deeper searches on all threads.

use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::time::Duration;

use super::budget::Budget;
use super::crew::{Crew, Helpers, Post};
use super::deepening::{Findings, Report, RootLine};
use super::limits::SearchLimits;
use super::network::Network;
use super::noise::Noise;
use super::score::plies_to_mate;
use super::search::Experience;
use super::table::Table;
use crate::endgame::Tables;
use crate::rules::{Board, History};

/// A search with fewer nodes, or a limit on its depth, does not look for forced wins first.
const NODES_TO_PROVE: u64 = 4_000;

/// Forced wins get one part in so many of a quick search, and of one that lasts [`LONG_SEARCH`].
const QUICK_PROOF_PARTS: u32 = 10;
const LONG_PROOF_PARTS: u32 = 3;
const LONG_SEARCH: Duration = Duration::from_millis(500);

/// Before that, a long search takes a first look, so that whoever watches has lines to see.
const FIRST_LOOK_PARTS: u32 = 50;
const FIRST_LOOK_DEPTH: u8 = 6;

/// A game's searches.
pub trait Searcher: Board<Move: Send + Sync> + Sync {
    /// A win by forcing moves alone.
    fn prove_win(history: &History<Self>, budget: &mut Budget) -> Option<RootLine<Self::Move>>;

    /// The legal moves, without those that lose by repetition while there are others.
    fn sound_moves(history: &History<Self>) -> Vec<Self::Move>;

    /// One thread's search.
    fn search(
        question: &Question<Self>,
        experience: &mut Experience,
        budget: &mut Budget,
        report: Report<Self::Move>,
    ) -> Findings<Self::Move>;
}

/// What all the threads of a search have in common.
pub struct Question<'a, B: Board> {
    pub history: &'a History<B>,
    /// The lines start with one of these.
    pub moves: Vec<B::Move>,
    pub table: &'a Table,
    pub noise: Noise,
    pub tables: Option<&'a Tables>,
    /// In place of the game's own.
    pub network: Option<&'a Network>,
}

/// What each thread has learnt in earlier searches.
#[derive(Default)]
pub struct Experiences {
    leader: Experience,
    helpers: Vec<Experience>,
}

impl Experiences {
    /// Keeps only the leader's, and gives its size in bytes.
    pub fn shrink(&mut self) -> usize {
        self.helpers = Vec::new();
        self.leader.bytes()
    }
}

impl<B: Searcher> Question<'_, B> {
    /// Gives the nodes and the time that it took, too. `helpers` is how many more threads it may use.
    pub fn answer(
        &self,
        experiences: &mut Experiences,
        (budget, helpers): (Budget, &AtomicUsize),
        report: Report<B::Move>,
    ) -> (Findings<B::Move>, u64, Duration) {
        let (crew, limits, never) = (Crew::new(helpers), budget.limits, AtomicBool::new(false));
        let mut budget = budget.at_post(&crew, Post::Leader);
        let help = |number, experience: &mut Experience| {
            let limits = SearchLimits {
                lines: limits.lines,
                depth: limits.depth,
                ..SearchLimits::within(Duration::MAX)
            };
            let mut budget = Budget::new(limits, &never).at_post(&crew, Post::Helper(number));
            B::search(self, experience, &mut budget, &mut |_, _, _| {})
        };
        let findings = std::thread::scope(|scope| {
            let mut helpers = Helpers::new(scope, &crew, &help, &mut experiences.helpers);
            helpers.recruit();
            let mut reported = 0;
            if is_long(&limits) && self.may_prove(&limits) {
                let (lines, depth) = budget.lend(FIRST_LOOK_PARTS, |part| {
                    (part.limits.lines, part.limits.depth) = (limits.lines, FIRST_LOOK_DEPTH);
                    B::search(self, &mut experiences.leader, part, &mut |_, _, _| {})
                });
                if depth > 0 {
                    reported = depth;
                    report(&lines, depth, &budget);
                }
            }
            let proven = self.prove(&mut budget);
            let with_proof = |lines: &[RootLine<B::Move>]| best_of(lines, proven.as_ref(), limits.lines);
            let findings =
                B::search(self, &mut experiences.leader, &mut budget, &mut |lines, depth, budget| {
                    if depth > reported {
                        report(&with_proof(lines), depth, budget);
                    }
                    if !budget.is_spent() {
                        helpers.recruit();
                    }
                });
            let (lines, depth) = helpers.dismiss(findings);
            (with_proof(&lines), depth)
        });
        (findings, budget.nodes(), budget.elapsed())
    }

    fn may_prove(&self, limits: &SearchLimits) -> bool {
        limits.nodes >= NODES_TO_PROVE
            && limits.depth == SearchLimits::MAX_DEPTH
            && !self.history.board().has_chance()
    }

    fn prove(&self, budget: &mut Budget) -> Option<RootLine<B::Move>> {
        if !self.may_prove(&budget.limits) {
            return None;
        }
        let parts = if is_long(&budget.limits) { LONG_PROOF_PARTS } else { QUICK_PROOF_PARTS };
        let win = budget.lend(parts, |part| B::prove_win(self.history, part));
        let win = win.filter(|win| self.moves.contains(&win.moves[0]))?;
        // All that is left to find is a shorter win.
        budget.limits.depth = (2 * plies_to_mate(win.score)).clamp(4, SearchLimits::MAX_DEPTH.into()) as u8;
        Some(win)
    }
}

fn is_long(limits: &SearchLimits) -> bool {
    limits.expected_nodes() >= SearchLimits::within(LONG_SEARCH).expected_nodes()
}

/// The `most` best of the search's lines and the proven one, best first.
fn best_of<M: Copy + Eq>(
    lines: &[RootLine<M>],
    proven: Option<&RootLine<M>>,
    most: usize,
) -> Vec<RootLine<M>> {
    let win = proven.filter(|win| lines.iter().all(|line| line.score < win.score));
    let others = lines.iter().filter(|line| win.is_none_or(|win| line.moves[0] != win.moves[0]));
    let mut best: Vec<_> = win.into_iter().chain(others).cloned().collect();
    best.sort_by_key(|line| -line.score);
    best.truncate(most);
    best
}
