//! The referee: boards, moves, notation and endings. Pure, with no I/O and no clock.
//!
//! Each game implements [`Board`]. [`History`] adds what needs the past, such as repetition, and
//! [`Position`] picks the variant once, so that other modules never ask which game it is.

mod board;
pub mod chess;
mod error;
mod fen;
pub mod gomoku;
mod handicap;
mod history;
pub mod jieqi;
mod message;
mod outcome;
mod position;
mod side;
mod text;
mod variant;
pub mod xiangqi;
mod zobrist;

pub use board::Board;
pub use error::{Candidate, Fault, Flaw, IllegalMove, InvalidPosition, MoveError, SetupError};
pub use handicap::Handicap;
pub use history::{History, MAX_PLIES, MoveFacts};
pub(crate) use message::message;
pub use message::{Language, Message};
pub use outcome::{Ending, Outcome, Repetition};
pub use position::{Position, Setup};
pub use side::{BySide, Color, Side};
pub use text::{MoveText, Notation, NotationText, excerpt, half_width};
pub use variant::Variant;
