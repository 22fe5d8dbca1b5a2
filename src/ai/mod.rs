//! The computer player. Each search runs on the thread that calls it, and stops when its budget is spent.

mod budget;
pub mod chess;
mod deepening;
mod engine;
mod exact;
mod gomoku;
mod jieqi;
mod level;
mod noise;
pub mod protocol;
pub mod review;
mod score;
mod search;
mod table;
pub mod weights;
mod xiangqi;

pub use budget::SearchLimits;
pub use engine::{Analysis, Engine, PrincipalVariation, SearchOptions, sound_moves};
pub use level::MAX_LEVEL;
pub use score::Assessment;
