//! Thinks about a position of any variant.

use std::sync::atomic::AtomicBool;
use std::time::Duration;

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::budget::{Budget, Limits};
use super::deepening::{Report, RootLine};
use super::level::Strength;
use super::noise::Noise;
use super::score::{Assessment, LIKELY_WIN, plies_to_mate};
use super::search::Memory;
use crate::rules::{Board, History, MoveText, Position, Variant};

/// A search with fewer nodes, or a limit on its depth, does not look for forced wins first.
const NODES_TO_PROVE: u64 = 4_000;

/// Forced wins get one part in so many of a quick search, and of one that lasts [`LONG_SEARCH`].
const QUICK_PROOF_PARTS: u32 = 10;
const LONG_PROOF_PARTS: u32 = 3;
const LONG_SEARCH: Duration = Duration::from_millis(500);

/// A game's searches.
pub(super) trait Thinks: Board {
    /// A win by forcing moves alone.
    fn prove_win(history: &History<Self>, budget: &mut Budget) -> Option<RootLine<Self::Move>>;

    /// The legal moves, without those that lose by repetition while there are others.
    fn sound_moves(history: &History<Self>) -> Vec<Self::Move>;

    /// The best lines that start with one of `moves`, and the depth that was completed.
    fn search(
        history: &History<Self>,
        moves: Vec<Self::Move>,
        means: (&mut Memory, &mut Budget, Noise),
        report: Report<Self::Move>,
    ) -> (Vec<RootLine<Self::Move>>, u8);
}

#[derive(Clone, Debug, Default)]
pub struct Analysis {
    /// Best first. Empty if there is no legal move.
    pub lines: Vec<Variation>,
    pub depth: u8,
    pub nodes: u64,
    pub time: Duration,
}

#[derive(Clone, Debug)]
pub struct Variation {
    /// Never empty.
    pub moves: Vec<MoveText>,
    pub score: Assessment,
}

/// It remembers what it found, which helps with the later positions of one game. A new one gives the same
/// answer every time, unless time cuts it short.
#[derive(Default)]
pub struct Engine {
    memory: Option<(Variant, Memory)>,
    earlier_searches: u64,
}

/// What one search is asked.
struct Question<'a> {
    budget: Budget<'a>,
    noise: Noise,
    /// Hears of each completed depth.
    progress: Option<&'a mut dyn FnMut(Analysis)>,
}

impl Engine {
    /// With room for what earlier searches found, beside the present one's.
    pub fn for_whole_game() -> Engine {
        Engine { memory: None, earlier_searches: 4 }
    }

    pub fn analyse(&mut self, position: &Position, limits: Limits, cancelled: &AtomicBool) -> Analysis {
        self.think(
            position,
            Question { budget: Budget::new(limits, cancelled), noise: Noise::default(), progress: None },
        )
    }

    pub fn analyse_aloud(
        &mut self,
        position: &Position,
        limits: Limits,
        cancelled: &AtomicBool,
        progress: &mut dyn FnMut(Analysis),
    ) -> Analysis {
        let budget = Budget::new(limits, cancelled);
        self.think(position, Question { budget, noise: Noise::default(), progress: Some(progress) })
    }

    /// The move that a level plays, with its score if it was searched for.
    pub fn choose(
        &mut self,
        position: &Position,
        (level, seed): (u8, u64),
        time: Duration,
        cancelled: &AtomicBool,
    ) -> Option<(MoveText, Option<Assessment>)> {
        let mut chance = Xoshiro256PlusPlus::seed_from_u64(seed ^ (position.ply() as u64).rotate_right(16));
        let legal = position.legal_moves();
        let Some(strength) = Strength::of(level, position).filter(|_| legal.len() > 1) else {
            return legal.choose(&mut chance).map(|&mv| (mv, None));
        };
        let budget = Budget::new(Limits { nodes: strength.nodes, ..Limits::within(time) }, cancelled);
        let noise = Noise { amplitude: strength.noise, seed: chance.random() };
        let best =
            self.think(position, Question { budget, noise, progress: None }).lines.into_iter().next()?;
        Some((best.moves[0], Some(best.score)))
    }

    fn think(&mut self, position: &Position, question: Question) -> Analysis {
        self.memory.take_if(|(variant, _)| *variant != position.variant());
        let (_, memory) = self.memory.get_or_insert_with(|| (position.variant(), Memory::default()));
        memory
            .table
            .make_room(question.budget.limits.expected_nodes().saturating_mul(1 + self.earlier_searches));
        match position {
            Position::Xiangqi(history) => search(history, memory, question),
            Position::Jieqi(history) => search(history, memory, question),
            Position::Gomoku(history) => search(history, memory, question),
            Position::Chess(history) => search(history, memory, question),
        }
    }
}

/// See [`Thinks::sound_moves`].
pub fn sound_moves(position: &Position) -> Vec<MoveText> {
    fn texts<B: Thinks>(history: &History<B>) -> Vec<MoveText> {
        B::sound_moves(history).into_iter().map(|mv| history.board().canonical(mv)).collect()
    }
    match position {
        Position::Xiangqi(history) => texts(history),
        Position::Jieqi(history) => texts(history),
        Position::Gomoku(history) => texts(history),
        Position::Chess(history) => texts(history),
    }
}

fn search<B: Thinks>(history: &History<B>, memory: &mut Memory, question: Question) -> Analysis {
    let Question { mut budget, noise, mut progress } = question;
    let (moves, limits) = (B::sound_moves(history), budget.limits);
    let parts = if limits.expected_nodes() >= Limits::within(LONG_SEARCH).expected_nodes() {
        LONG_PROOF_PARTS
    } else {
        QUICK_PROOF_PARTS
    };
    let may_prove =
        limits.nodes >= NODES_TO_PROVE && limits.depth == Limits::MAX_DEPTH && !history.board().has_chance();
    let proven = may_prove.then(|| budget.lend(parts, |part| B::prove_win(history, part))).flatten();
    let proven = proven.filter(|win| moves.contains(&win.moves[0]));
    if let Some(win) = &proven {
        // All that is left to find is a shorter win.
        budget.limits.depth = (2 * plies_to_mate(win.score)).clamp(4, Limits::MAX_DEPTH.into()) as u8;
    }

    let mut report = |lines: &[RootLine<B::Move>], depth, budget: &Budget| {
        progress.iter_mut().for_each(|hear| hear(analysis(history, lines, depth, budget)));
    };
    let (mut lines, depth) = B::search(history, moves, (memory, &mut budget, noise), &mut report);
    if let Some(win) = proven.filter(|win| lines.iter().all(|line| line.score < win.score)) {
        lines.retain(|line| line.moves[0] != win.moves[0]);
        lines.insert(0, win);
        lines.truncate(limits.lines);
    }
    analysis(history, &lines, depth, &budget)
}

fn analysis<B: Board>(
    history: &History<B>,
    lines: &[RootLine<B::Move>],
    depth: u8,
    budget: &Budget,
) -> Analysis {
    let lines = lines.iter().map(|line| variation(history, line)).collect();
    Analysis { lines, depth, nodes: budget.nodes(), time: budget.elapsed() }
}

/// The line as text, as far as the referee would let it be played.
fn variation<B: Board>(history: &History<B>, line: &RootLine<B::Move>) -> Variation {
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
    Variation { moves: future.texts()[history.moves().len()..].to_vec(), score: score.into() }
}
