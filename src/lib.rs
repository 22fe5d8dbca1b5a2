//! The parts of the `qiju` game server. `docs/architecture.md` says how they fit together.
//!
//! These items exist only for the binary, the tests and the tools. They are not a stable API.

#![warn(clippy::unwrap_used)]

pub mod ai;
pub mod booklet;
pub mod cli;
pub mod endgame;
pub mod game;
pub mod http;
pub mod index;
pub mod library;
pub mod picture;
pub mod record;
pub mod rules;
pub mod service;
pub mod store;
pub mod text;
pub mod tournament;
