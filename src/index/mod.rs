//! The search index of one player's games. Pure.
//!
//! A player's games are numbered. A [`Segment`] says, for some of them, which have each name, position and so on, as
//! sets of numbers. It never changes, but for the set of games that it still answers for. A [`Query`] reads only the
//! few buckets that it needs from each, and intersects their sets.
//!
//! What `terms`, `folding`, `position` and `segment` produce is stored. A change to it needs a migration that empties
//! the index, which is then built anew from the games.

mod builder;
mod folding;
mod order;
mod position;
mod query;
mod segment;
mod terms;

pub use builder::{Builder, RANGE};
pub use folding::{fold, without_case_or_width};
pub use order::{Order, Run};
pub use position::{Arrival, Material, Position};
pub use query::{Criteria, Detail, Hits, Query, Tally};
pub use segment::{Garbled, Segment};
pub use terms::{Identity, Sitting};

/// A set of a player's games, by their numbers.
pub type Numbers = roaring::RoaringBitmap;
