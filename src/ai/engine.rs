//! What the computer is asked about a position of any variant.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::time::Duration;

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::budget::Budget;
use super::deepening::{Findings, Report, RootLine};
use super::exact;
use super::level::{MAX_LEVEL, Strength};
use super::limits::SearchLimits;
use super::network::Network;
use super::noise::Noise;
use super::score::{Assessment, LIKELY_WIN, plies_to_mate};
use super::searcher::{Experiences, Question, Searcher};
use super::table::Table;
use crate::endgame::Tables;
use crate::rules::{Board, GameHistory, History, MoveText, Variant};

/// The table of an engine for a whole game has room for what so many searches find.
const SEARCHES_TO_REMEMBER: u64 = 5;

static NO_HELPERS: AtomicUsize = AtomicUsize::new(0);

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
/// answer every time, unless time cuts it short or it has helpers.
pub struct Engine {
    table: Table,
    /// The table grows to hold this many searches, up to `most_bytes`.
    searches: u64,
    most_bytes: usize,
    experiences: Experiences,
    /// The one that the table and the experiences are about.
    variant: Option<Variant>,
    tables: Option<Arc<Tables>>,
    network: Option<Arc<Network>>,
}

impl Default for Engine {
    fn default() -> Engine {
        Engine::with_tables(None)
    }
}

/// What a search may be told beside its limits.
#[derive(Default)]
pub struct SearchOptions<'a> {
    /// Only these canonical moves are considered.
    pub root_moves: Option<&'a [MoveText]>,
    /// The limits on time start to count only when this is cleared.
    pub clock_is_held: Option<&'a AtomicBool>,
    /// How many threads may help the caller's. It can change during the search.
    pub helpers: Option<&'a AtomicUsize>,
    /// Hears of each completed depth.
    pub progress: Option<&'a mut dyn FnMut(Analysis)>,
}

/// All that one search is asked.
struct SearchTask<'a> {
    budget: Budget<'a>,
    noise: Noise,
    uses_tables: bool,
    helpers: &'a AtomicUsize,
}

impl Engine {
    /// One that analyses, and plays at the top level, with the endgame tables that are there.
    pub fn with_tables(tables: Option<Arc<Tables>>) -> Engine {
        let (table, experiences, variant, network) = Default::default();
        Engine { table, searches: 1, most_bytes: Table::USUAL_BYTES, experiences, variant, tables, network }
    }

    /// With room for what earlier searches found, beside the present one's.
    #[must_use]
    pub fn for_whole_game(self) -> Engine {
        Engine { searches: SEARCHES_TO_REMEMBER, ..self }
    }

    /// A short search takes a smaller table.
    #[must_use]
    pub fn with_table_of_at_most(self, most_bytes: usize) -> Engine {
        Engine { most_bytes, ..self }
    }

    /// The table is made at once, so that no search waits for it.
    #[must_use]
    pub fn with_table_of(mut self, bytes: usize) -> Engine {
        self.table.make_room(u64::MAX, bytes);
        self.with_table_of_at_most(bytes)
    }

    /// The network must have been read for the game that the engine is asked about.
    #[must_use]
    pub fn with_network(self, network: Option<Arc<Network>>) -> Engine {
        Engine { network, ..self }
    }

    /// Lets go of what only helpers use, and gives the bytes that are still held.
    pub fn shrink(&mut self) -> usize {
        size_of::<Engine>() + self.table.bytes() + self.experiences.shrink()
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
        SearchOptions { root_moves, clock_is_held, helpers, progress }: SearchOptions<'a>,
    ) -> Analysis {
        let task = SearchTask {
            budget: Budget::new(limits, cancelled).with_clock_held(clock_is_held),
            noise: Noise::default(),
            uses_tables: true,
            helpers: helpers.unwrap_or(&NO_HELPERS),
        };
        self.think(history, root_moves, task, progress)
    }

    /// The move that a level plays, with its score if it was searched for.
    pub fn choose(
        &mut self,
        history: &GameHistory,
        player: (u8, u64),
        time: Duration,
        cancelled: &AtomicBool,
    ) -> Option<(MoveText, Option<Assessment>)> {
        self.choose_with(history, player, SearchLimits::within(time), cancelled, &NO_HELPERS)
    }

    /// Only the top level takes helpers, or stops before its nodes are searched because the best move is stable.
    pub fn choose_with(
        &mut self,
        history: &GameHistory,
        (level, seed): (u8, u64),
        limits: SearchLimits,
        cancelled: &AtomicBool,
        helpers: &AtomicUsize,
    ) -> Option<(MoveText, Option<Assessment>)> {
        let mut chance = Xoshiro256PlusPlus::seed_from_u64(seed ^ (history.ply() as u64).rotate_right(16));
        let legal = history.legal_moves();
        let Some(strength) = Strength::of(level, history).filter(|_| legal.len() > 1) else {
            return legal.choose(&mut chance).map(|&mv| (mv, None));
        };
        let is_top = level >= MAX_LEVEL;
        let counted = SearchLimits { nodes: strength.nodes, ..SearchLimits::within(limits.even_time()) };
        let task = SearchTask {
            budget: Budget::new(if is_top { limits } else { counted }, cancelled),
            noise: Noise { amplitude: strength.noise, seed: chance.random() },
            uses_tables: is_top,
            helpers: if is_top { helpers } else { &NO_HELPERS },
        };
        let best = self.think(history, None, task, None).lines.into_iter().next()?;
        Some((best.moves[0], Some(best.score)))
    }

    /// The best move and its score, without the cost of writing lines down. The engine must keep to one game.
    pub fn best_move<B: Searcher>(
        &mut self,
        history: &History<B>,
        limits: SearchLimits,
    ) -> Option<(B::Move, Assessment)> {
        let never = AtomicBool::new(false);
        let budget = Budget::new(limits, &never);
        let task = SearchTask { budget, noise: Noise::default(), uses_tables: true, helpers: &NO_HELPERS };
        let ((lines, _), ..) = self.search(history, B::sound_moves(history), task, &mut |_, _, _| {});
        lines.first().map(|best| (best.moves[0], best.score.into()))
    }

    fn think(
        &mut self,
        history: &GameHistory,
        root_moves: Option<&[MoveText]>,
        task: SearchTask,
        mut progress: Option<&mut dyn FnMut(Analysis)>,
    ) -> Analysis {
        if let Some(analysis) = self.look_up(history, root_moves, &task) {
            progress.iter_mut().for_each(|hear| hear(analysis.clone()));
            return analysis;
        }
        if self.variant.replace(history.variant()).is_some_and(|before| before != history.variant()) {
            (self.table, self.experiences) = Default::default();
        }
        match history {
            GameHistory::Xiangqi(history) => self.think_of(history, root_moves, task, progress),
            GameHistory::Jieqi(history) => self.think_of(history, root_moves, task, progress),
            GameHistory::Gomoku(history) => self.think_of(history, root_moves, task, progress),
            GameHistory::Chess(history) => self.think_of(history, root_moves, task, progress),
        }
    }

    /// A table that is missing or cannot be read leaves the position to the search.
    fn look_up(
        &self,
        history: &GameHistory,
        root_moves: Option<&[MoveText]>,
        task: &SearchTask,
    ) -> Option<Analysis> {
        let tables = self.tables.as_ref().filter(|_| task.uses_tables)?;
        let GameHistory::Xiangqi(history) = history else { return None };
        tables.probe(history.board()).ok()?;
        let moves = candidates(history, root_moves);
        let lines = exact::best_lines(tables, history, &moves, task.budget.limits.lines).ok()?;
        Some(Analysis { lines, time: task.budget.elapsed(), ..Analysis::default() })
    }

    fn think_of<B: Searcher>(
        &mut self,
        history: &History<B>,
        root_moves: Option<&[MoveText]>,
        task: SearchTask,
        mut progress: Option<&mut dyn FnMut(Analysis)>,
    ) -> Analysis {
        let written = |lines: &[_]| lines.iter().map(|line| principal_variation(history, line)).collect();
        let mut report = |lines: &[RootLine<B::Move>], depth, budget: &Budget| {
            if let Some(hear) = &mut progress {
                hear(Analysis {
                    lines: written(lines),
                    depth,
                    nodes: budget.nodes(),
                    time: budget.elapsed(),
                });
            }
        };
        let ((lines, depth), nodes, time) =
            self.search(history, candidates(history, root_moves), task, &mut report);
        Analysis { lines: written(&lines), depth, nodes, time }
    }

    fn search<B: Searcher>(
        &mut self,
        history: &History<B>,
        moves: Vec<B::Move>,
        SearchTask { budget, noise, uses_tables, helpers }: SearchTask,
        report: Report<B::Move>,
    ) -> (Findings<B::Move>, u64, Duration) {
        let threads = 1 + helpers.load(Ordering::Relaxed) as u64;
        let nodes = budget.limits.expected_nodes().saturating_mul(self.searches.max(threads));
        self.table.make_room(nodes, self.most_bytes);
        self.table.age();
        let (tables, network) = (self.tables.as_deref().filter(|_| uses_tables), self.network.as_deref());
        let question = Question { history, moves, table: &self.table, noise, tables, network };
        question.answer(&mut self.experiences, (budget, helpers), report)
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
