//! Searcher about a position of any variant.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::budget::{Budget, SearchLimits};
use super::deepening::{Report, RootLine};
use super::exact;
use super::level::{MAX_LEVEL, Strength};
use super::noise::Noise;
use super::score::{Assessment, LIKELY_WIN, plies_to_mate};
use super::search::Memory;
use crate::endgame::Tables;
use crate::rules::{Board, GameHistory, History, MoveText, Variant};

/// A search with fewer nodes, or a limit on its depth, does not look for forced wins first.
const NODES_TO_PROVE: u64 = 4_000;

/// Forced wins get one part in so many of a quick search, and of one that lasts [`LONG_SEARCH`].
const QUICK_PROOF_PARTS: u32 = 10;
const LONG_PROOF_PARTS: u32 = 3;
const LONG_SEARCH: Duration = Duration::from_millis(500);

/// A game's searches.
pub(super) trait Searcher: Board {
    /// A win by forcing moves alone.
    fn prove_win(history: &History<Self>, budget: &mut Budget) -> Option<RootLine<Self::Move>>;

    /// The legal moves, without those that lose by repetition while there are others.
    fn sound_moves(history: &History<Self>) -> Vec<Self::Move>;

    /// The best lines that start with one of `moves`, and the depth that was completed.
    fn search(
        history: &History<Self>,
        moves: Vec<Self::Move>,
        means: (&mut Memory, &mut Budget, Noise),
        tables: Option<&Tables>,
        report: Report<Self::Move>,
    ) -> (Vec<RootLine<Self::Move>>, u8);
}

#[derive(Clone, Debug, Default)]
pub struct Analysis {
    /// Best first. Empty if there is no move to consider.
    pub lines: Vec<PrincipalVariation>,
    pub depth: u8,
    pub nodes: u64,
    pub time: Duration,
}

#[derive(Clone, Debug)]
pub struct PrincipalVariation {
    /// Never empty.
    pub moves: Vec<MoveText>,
    pub score: Assessment,
    /// It comes from an endgame table.
    pub is_exact: bool,
}

/// It remembers what it found, which helps with the later positions of one game. A new one gives the same
/// answer every time, unless time cuts it short.
#[derive(Default)]
pub struct Engine {
    memory: Option<(Variant, Memory)>,
    earlier_searches: u64,
    tables: Option<Arc<Tables>>,
}

/// What a search may be told beside its limits.
#[derive(Default)]
pub struct SearchOptions<'a> {
    /// Only these canonical moves are considered.
    pub root_moves: Option<&'a [MoveText]>,
    /// The limits on time start to count only when this is cleared.
    pub clock_is_held: Option<&'a AtomicBool>,
    /// Hears of each completed depth.
    pub progress: Option<&'a mut dyn FnMut(Analysis)>,
}

/// All that one search is asked.
struct SearchTask<'a> {
    budget: Budget<'a>,
    noise: Noise,
    tables: Option<Arc<Tables>>,
    options: SearchOptions<'a>,
}

impl Engine {
    /// With room for what earlier searches found, beside the present one's.
    pub fn for_whole_game(tables: Option<Arc<Tables>>) -> Engine {
        Engine { earlier_searches: 4, ..Engine::with_tables(tables) }
    }

    /// One that analyses, and plays at the top level, with the endgame tables that are there.
    pub fn with_tables(tables: Option<Arc<Tables>>) -> Engine {
        Engine { tables, ..Engine::default() }
    }

    pub fn analyse(
        &mut self,
        history: &GameHistory,
        limits: SearchLimits,
        cancelled: &AtomicBool,
    ) -> Analysis {
        self.analyse_with(history, limits, cancelled, SearchOptions::default())
    }

    pub fn analyse_with<'a>(
        &mut self,
        history: &GameHistory,
        limits: SearchLimits,
        cancelled: &'a AtomicBool,
        options: SearchOptions<'a>,
    ) -> Analysis {
        let budget = Budget::new(limits, cancelled).with_clock_held(options.clock_is_held);
        self.think(
            history,
            SearchTask { budget, noise: Noise::default(), tables: self.tables.clone(), options },
        )
    }

    /// The move that a level plays, with its score if it was searched for.
    pub fn choose(
        &mut self,
        history: &GameHistory,
        (level, seed): (u8, u64),
        time: Duration,
        cancelled: &AtomicBool,
    ) -> Option<(MoveText, Option<Assessment>)> {
        let mut chance = Xoshiro256PlusPlus::seed_from_u64(seed ^ (history.ply() as u64).rotate_right(16));
        let legal = history.legal_moves();
        let Some(strength) = Strength::of(level, history).filter(|_| legal.len() > 1) else {
            return legal.choose(&mut chance).map(|&mv| (mv, None));
        };
        let budget =
            Budget::new(SearchLimits { nodes: strength.nodes, ..SearchLimits::within(time) }, cancelled);
        let noise = Noise { amplitude: strength.noise, seed: chance.random() };
        let tables = self.tables.clone().filter(|_| level >= MAX_LEVEL);
        let best = self
            .think(history, SearchTask { budget, noise, tables, options: SearchOptions::default() })
            .lines
            .into_iter()
            .next()?;
        Some((best.moves[0], Some(best.score)))
    }

    fn think(&mut self, history: &GameHistory, mut task: SearchTask) -> Analysis {
        if let Some(analysis) = task.look_up(history) {
            task.options.progress.iter_mut().for_each(|hear| hear(analysis.clone()));
            return analysis;
        }
        self.memory.take_if(|(variant, _)| *variant != history.variant());
        let (_, memory) = self.memory.get_or_insert_with(|| (history.variant(), Memory::default()));
        memory.table.make_room(task.budget.limits.expected_nodes().saturating_mul(1 + self.earlier_searches));
        match history {
            GameHistory::Xiangqi(history) => search(history, memory, task),
            GameHistory::Jieqi(history) => search(history, memory, task),
            GameHistory::Gomoku(history) => search(history, memory, task),
            GameHistory::Chess(history) => search(history, memory, task),
        }
    }
}

impl SearchTask<'_> {
    /// A table that is missing or cannot be read leaves the position to the search.
    fn look_up(&self, history: &GameHistory) -> Option<Analysis> {
        let (GameHistory::Xiangqi(history), Some(tables)) = (history, &self.tables) else { return None };
        tables.probe(history.board()).ok()?;
        let moves = candidates(history, self.options.root_moves);
        let lines = exact::best_lines(tables, history, &moves, self.budget.limits.lines).ok()?;
        Some(Analysis { lines, time: self.budget.elapsed(), ..Analysis::default() })
    }
}

/// See [`Searcher::sound_moves`].
pub fn sound_moves(history: &GameHistory) -> Vec<MoveText> {
    fn texts<B: Searcher>(history: &History<B>) -> Vec<MoveText> {
        B::sound_moves(history).into_iter().map(|mv| history.board().canonical(mv)).collect()
    }
    match history {
        GameHistory::Xiangqi(history) => texts(history),
        GameHistory::Jieqi(history) => texts(history),
        GameHistory::Gomoku(history) => texts(history),
        GameHistory::Chess(history) => texts(history),
    }
}

fn search<B: Searcher>(history: &History<B>, memory: &mut Memory, task: SearchTask) -> Analysis {
    let SearchTask { mut budget, noise, tables, options: SearchOptions { root_moves, mut progress, .. } } =
        task;
    let (moves, limits) = (candidates(history, root_moves), budget.limits);
    let parts = if limits.expected_nodes() >= SearchLimits::within(LONG_SEARCH).expected_nodes() {
        LONG_PROOF_PARTS
    } else {
        QUICK_PROOF_PARTS
    };
    let may_prove = limits.nodes >= NODES_TO_PROVE
        && limits.depth == SearchLimits::MAX_DEPTH
        && !history.board().has_chance();
    let proven = may_prove.then(|| budget.lend(parts, |part| B::prove_win(history, part))).flatten();
    let proven = proven.filter(|win| moves.contains(&win.moves[0]));
    if let Some(win) = &proven {
        // All that is left to find is a shorter win.
        budget.limits.depth = (2 * plies_to_mate(win.score)).clamp(4, SearchLimits::MAX_DEPTH.into()) as u8;
    }

    let mut report = |lines: &[RootLine<B::Move>], depth, budget: &Budget| {
        progress.iter_mut().for_each(|hear| hear(analysis(history, lines, depth, budget)));
    };
    let (mut lines, depth) =
        B::search(history, moves, (memory, &mut budget, noise), tables.as_deref(), &mut report);
    if let Some(win) = proven.filter(|win| lines.iter().all(|line| line.score < win.score)) {
        lines.retain(|line| line.moves[0] != win.moves[0]);
        lines.insert(0, win);
        lines.truncate(limits.lines);
    }
    analysis(history, &lines, depth, &budget)
}

/// The sound moves among those wanted, or all that are wanted if none is sound.
fn candidates<B: Searcher>(history: &History<B>, wanted: Option<&[MoveText]>) -> Vec<B::Move> {
    let Some(wanted) = wanted else { return B::sound_moves(history) };
    let among = |mut moves: Vec<B::Move>| {
        moves.retain(|&mv| wanted.contains(&history.board().canonical(mv)));
        moves
    };
    let sound = among(B::sound_moves(history));
    if sound.is_empty() { among(history.board().legal_moves()) } else { sound }
}

fn analysis<B: Board>(
    history: &History<B>,
    lines: &[RootLine<B::Move>],
    depth: u8,
    budget: &Budget,
) -> Analysis {
    let lines = lines.iter().map(|line| principal_variation(history, line)).collect();
    Analysis { lines, depth, nodes: budget.nodes(), time: budget.elapsed() }
}

/// The line as text, as far as the referee would let it be played.
fn principal_variation<B: Board>(history: &History<B>, line: &RootLine<B::Move>) -> PrincipalVariation {
    let mut future = history.clone();
    for &mv in &line.moves {
        future.push(mv);
        if future.verdict().is_some() || future.board().has_chance() {
            break;
        }
    }
    // A search guesses at face-down pieces, so only a mate on the spot is certain while there are any.
    let is_certain = !history.board().has_chance() || plies_to_mate(line.score) == 1;
    let score = if is_certain { line.score } else { line.score.clamp(-LIKELY_WIN, LIKELY_WIN) };
    PrincipalVariation {
        moves: future.texts()[history.moves().len()..].to_vec(),
        score: score.into(),
        is_exact: false,
    }
}
