//! Thinks about a position of any variant.

use std::sync::atomic::AtomicBool;
use std::time::Duration;

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::budget::{Budget, Limits};
use super::level::Strength;
use super::noise::Noise;
use super::score::Assessment;
use super::search::{Memory, RootLine, Search, Searchable, safe_moves};
use crate::rules::{Board, History, MoveText, Position, Variant};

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
}

/// What one search is asked.
struct Question<'a> {
    budget: Budget<'a>,
    noise: Noise,
    /// Hears of each completed depth.
    progress: Option<&'a mut dyn FnMut(Analysis)>,
}

impl Engine {
    /// With memory for searches of any length, for a game whose first search says nothing about the later ones.
    pub fn for_whole_game(variant: Variant) -> Engine {
        Engine { memory: Some((variant, Memory::new(u64::MAX))) }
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
        let fresh = || (position.variant(), Memory::new(question.budget.limits.expected_nodes()));
        let (_, memory) = self.memory.get_or_insert_with(fresh);
        match position {
            Position::Xiangqi(history) => search(history, memory, question),
            Position::Gomoku(history) => search(history, memory, question),
            Position::Chess(history) => search(history, memory, question),
        }
    }
}

fn search<B: Searchable>(history: &History<B>, memory: &mut Memory, question: Question) -> Analysis {
    let Question { mut budget, noise, mut progress } = question;
    let mut report = |lines: &[RootLine<B::Move>], depth, budget: &Budget| {
        progress.iter_mut().for_each(|hear| hear(analysis(history, lines, depth, budget)));
    };
    let mut search = Search::new(history, memory, &mut budget, noise);
    let (lines, depth) = search.deepen(history.board(), safe_moves(history), &mut report);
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
        if future.verdict().is_some() {
            break;
        }
    }
    Variation { moves: future.texts()[history.moves().len()..].to_vec(), score: line.score.into() }
}
