//! SGF. A point is two letters: the column from the left, and the row from the top.

mod go;
mod properties;
mod read;
mod syntax;
mod write;

pub use read::read;
pub use syntax::{recognises, split};
pub use write::{CAPACITY, write};
