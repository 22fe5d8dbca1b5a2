//! The computer player. Each search runs on the thread that calls it, with any helpers that it is allowed, and stops
//! when its budget is spent.

mod budget;
mod chess;
mod crew;
mod deepening;
mod engine;
mod exact;
pub mod gomoku;
mod jieqi;
mod level;
mod limits;
pub mod network;
mod noise;
pub mod protocol;
pub mod review;
mod score;
mod scout;
mod search;
mod searcher;
mod table;
mod terms;
mod xiangqi;

pub use engine::{Analysis, Engine, PrincipalVariation, SearchOptions, sound_moves};
pub use level::MAX_LEVEL;
pub use limits::SearchLimits;
pub use score::Assessment;
pub use search::Searchable;
pub use table::MEGABYTE;
