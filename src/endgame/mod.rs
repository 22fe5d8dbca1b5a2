//! Endgame tables (残局库) for xiangqi: built by retrograde analysis, kept in files, and probed.
//!
//! [`Tables`] is a folder of them, and everything starts there. A table holds the [`Value`] of every position
//! of one [`Material`], whichever colour has which pieces. It knows that stalemate and perpetual check lose, and
//! ignores the chase rule and the limit on moves without capture. `docs/endgames.md` gives the method.

mod answer;
mod build;
mod cache;
mod crew;
mod error;
mod file;
mod index;
mod material;
mod name;
mod plan;
mod positions;
mod solve;
mod statistics;
mod tables;
mod textbook;
mod value;
mod verify;

pub use answer::{Answer, JudgedMove, Line};
pub use build::Progress;
pub use crew::Crew;
pub use error::{Damage, Resource, TableError};
pub use material::{BadMaterial, Material};
pub use plan::{Plan, Room};
pub use positions::Positions;
pub use statistics::{LongestMate, Statistics, Tally};
pub use tables::Tables;
pub use textbook::textbook;
pub use value::{Value, Verdict};
