//! Boards for people to look at. Pure.

mod text;

pub use text::text;
