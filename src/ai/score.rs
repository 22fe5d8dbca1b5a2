//! Scores, always from the side to move. A soldier or pawn is worth about 100.

pub type Score = i32;

pub const DRAW: Score = 0;
pub const INFINITE: Score = 32_500;
const MATE: Score = 32_000;
const SLOWEST_MATE: Score = 31_000;

/// A win by the opponent's perpetual check or chase. It ranks below every mate, so that mate scores stay exact.
pub const FOUL: Score = 29_000;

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

/// A score as people read it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Assessment {
    Centipawns(i32),
    /// In so many of the side's own moves; negative when it is the one mated.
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
            Assessment::Mate(moves) => moves.signum() * MATE - moves,
        }
    }
}
