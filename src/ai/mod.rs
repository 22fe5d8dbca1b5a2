//! The computer player. Pure apart from the time that a search takes; each search runs on one thread.

mod budget;
mod chess;
mod gomoku;
mod level;
mod noise;
mod score;
mod search;
mod table;
mod xiangqi;

use std::sync::atomic::AtomicBool;
use std::time::Duration;

pub use budget::Limits;
pub use level::MAX_LEVEL;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
pub use score::Assessment;

use self::budget::Budget;
use self::level::Strength;
use self::noise::Noise;
use self::search::{Memory, RootLine, Search, Searchable, safe_moves};
use crate::rules::{Board, History, MoveText, Position};

/// About what one thread searches, to size the memory of a search that is limited by time.
const NODES_PER_MILLISECOND: u64 = 2_000;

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

pub fn analyse(position: &Position, limits: Limits, cancelled: &AtomicBool) -> Analysis {
    think(position, limits, Noise::default(), cancelled)
}

/// The move that a level plays. The same seed gives the same move, unless `time` cuts the search short.
pub fn choose(
    position: &Position,
    level: u8,
    time: Duration,
    seed: u64,
    cancelled: &AtomicBool,
) -> Option<MoveText> {
    let mut chance = Xoshiro256PlusPlus::seed_from_u64(seed ^ (position.ply() as u64).rotate_right(16));
    let legal = position.legal_moves();
    let Some(strength) = Strength::of(level, position.ply()).filter(|_| legal.len() > 1) else {
        return legal.choose(&mut chance).copied();
    };
    let limits = Limits { nodes: strength.nodes, ..Limits::within(time) };
    let analysis =
        think(position, limits, Noise { amplitude: strength.noise, seed: chance.random() }, cancelled);
    analysis.lines.first().map(|line| line.moves[0])
}

fn think(position: &Position, limits: Limits, noise: Noise, cancelled: &AtomicBool) -> Analysis {
    let mut budget = Budget::new(limits, cancelled);
    match position {
        Position::Xiangqi(history) => search(history, &mut budget, noise),
        Position::Gomoku(history) => search(history, &mut budget, noise),
        Position::Chess(history) => search(history, &mut budget, noise),
    }
}

fn search<B: Searchable>(history: &History<B>, budget: &mut Budget, noise: Noise) -> Analysis {
    let Limits { time, nodes, .. } = budget.limits;
    let mut memory = Memory::new::<B>(nodes.min(time.as_millis() as u64 * NODES_PER_MILLISECOND));
    let (lines, depth) =
        Search::new(history, &mut memory, budget, noise).deepen(history.board(), safe_moves(history));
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
