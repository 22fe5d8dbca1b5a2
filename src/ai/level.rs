//! Levels of play. Below the top they are node budgets, so that load does not change their strength.

use super::score::Score;
use crate::rules::GameHistory;

pub const MAX_LEVEL: u8 = 10;

#[derive(Clone, Copy, Debug)]
pub struct Strength {
    pub nodes: u64,
    /// The largest error in judging a position.
    pub noise: Score,
}

/// Levels 1 to 10.
const STRENGTHS: [Strength; MAX_LEVEL as usize] = [
    Strength { nodes: 1, noise: 450 },
    Strength { nodes: 150, noise: 290 },
    Strength { nodes: 350, noise: 200 },
    Strength { nodes: 800, noise: 135 },
    Strength { nodes: 1_800, noise: 90 },
    Strength { nodes: 4_000, noise: 58 },
    Strength { nodes: 8_500, noise: 36 },
    Strength { nodes: 18_000, noise: 20 },
    Strength { nodes: 40_000, noise: 8 },
    Strength { nodes: u64::MAX, noise: 0 },
];

/// Xiangqi's network makes more of each node, and a level is to play alike from one release to the next.
const XIANGQI_STRENGTHS: [Strength; MAX_LEVEL as usize] = [
    Strength { nodes: 1, noise: 470 },
    Strength { nodes: 130, noise: 315 },
    Strength { nodes: 270, noise: 235 },
    Strength { nodes: 520, noise: 175 },
    Strength { nodes: 1_000, noise: 126 },
    Strength { nodes: 1_700, noise: 97 },
    Strength { nodes: 2_800, noise: 74 },
    Strength { nodes: 5_500, noise: 48 },
    Strength { nodes: 11_000, noise: 28 },
    Strength { nodes: u64::MAX, noise: 0 },
];

/// Gomoku's network leads the search straight to the threats, and its scores swing widely.
const GOMOKU_STRENGTHS: [Strength; MAX_LEVEL as usize] = [
    Strength { nodes: 1, noise: 2_300 },
    Strength { nodes: 40, noise: 1_180 },
    Strength { nodes: 75, noise: 830 },
    Strength { nodes: 170, noise: 440 },
    Strength { nodes: 320, noise: 375 },
    Strength { nodes: 470, noise: 350 },
    Strength { nodes: 720, noise: 325 },
    Strength { nodes: 920, noise: 310 },
    Strength { nodes: 1_650, noise: 285 },
    Strength { nodes: u64::MAX, noise: 0 },
];

/// Even the top level misjudges this much in the first plies, so that its games differ.
const OPENING_NOISE: Score = 16;
const OPENING_PLIES: usize = 8;

impl Strength {
    /// `None` for level 0, which does not search.
    pub fn of(level: u8, history: &GameHistory) -> Option<Strength> {
        let strengths = match history {
            GameHistory::Xiangqi(_) => XIANGQI_STRENGTHS,
            GameHistory::Gomoku(_) => GOMOKU_STRENGTHS,
            GameHistory::Jieqi(_) | GameHistory::Chess(_) => STRENGTHS,
        };
        let strength = strengths[usize::from(level.min(MAX_LEVEL).checked_sub(1)?)];
        let least_noise = if history.ply() < OPENING_PLIES { OPENING_NOISE } else { 0 };
        Some(Strength { noise: strength.noise.max(least_noise), ..strength })
    }
}
