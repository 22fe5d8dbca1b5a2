//! Scores, always from the side to move. A soldier or pawn is worth about 100.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

pub type Score = i32;

pub const DRAW: Score = 0;
pub const INFINITE: Score = 32_500;
const MATE: Score = 32_000;
const SLOWEST_MATE: Score = 31_000;

/// A win by the opponent's perpetual check or chase. It ranks below every mate, so that mate scores stay exact.
pub const FOUL: Score = 29_000;

/// What a win counts for where chance has a part in it.
pub const LIKELY_WIN: Score = 3_000;

/// No evaluation reaches this, so a score beyond it is a proven result.
pub const DECISIVE: Score = 25_000;

/// The score of being mated `ply` plies from the root.
pub const fn mated_at(ply: usize) -> Score {
    ply as Score - MATE
}

pub const fn is_mate(score: Score) -> bool {
    score.abs() >= SLOWEST_MATE
}

pub const fn is_decisive(score: Score) -> bool {
    score.abs() >= DECISIVE
}

pub const fn plies_to_mate(score: Score) -> Score {
    MATE - score.abs()
}

/// The scores between which a search must be exact.
#[derive(Clone, Copy)]
pub struct Window {
    pub alpha: Score,
    pub beta: Score,
}

impl Window {
    /// Asks only whether the score is above `alpha`.
    pub fn above(alpha: Score) -> Window {
        Window { alpha, beta: alpha + 1 }
    }

    #[must_use]
    pub fn flipped(self) -> Window {
        Window { alpha: -self.beta, beta: -self.alpha }
    }
}

/// A score, from the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[schema(as = Score)]
pub enum Assessment {
    /// In hundredths of a soldier or pawn.
    #[serde(rename = "cp")]
    Centipawns(i32),
    /// In so many of the side's own moves; negative when it is the one that loses.
    #[serde(rename = "mate")]
    Mate(i32),
}

impl From<Score> for Assessment {
    fn from(score: Score) -> Assessment {
        if is_mate(score) {
            Assessment::Mate(score.signum() * ((plies_to_mate(score) + 1) / 2))
        } else {
            Assessment::Centipawns(score)
        }
    }
}

impl Assessment {
    /// On one scale, on which every mate is beyond every other score.
    pub fn centipawns(self) -> i32 {
        match self {
            Assessment::Centipawns(score) => score,
            Assessment::Mate(moves @ 1..) => MATE - moves,
            Assessment::Mate(moves) => -MATE - moves,
        }
    }

    /// The same score for the side whose move led here.
    #[must_use]
    pub fn before_the_move(self) -> Assessment {
        match self {
            Assessment::Centipawns(score) => Assessment::Centipawns(-score),
            Assessment::Mate(moves @ 1..) => Assessment::Mate(-moves),
            Assessment::Mate(moves) => Assessment::Mate(1 - moves),
        }
    }
}
