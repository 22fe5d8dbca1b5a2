//! The referee: boards, moves, notation and endings. Pure, with no I/O and no clock.
//!
//! Each game implements [`Board`]. [`History`] adds what needs the past, such as repetition, and
//! [`GameHistory`] picks the variant once, so that other modules never ask which game it is.

mod board;
pub mod chess;
mod error;
mod fen;
mod game_history;
pub mod gomoku;
mod handicap;
mod history;
pub mod jieqi;
mod message;
mod outcome;
pub mod position_line;
mod side;
mod text;
mod variant;
pub mod xiangqi;
mod zobrist;

pub use board::Board;
pub use error::{Candidate, Fault, Flaw, IllegalMove, InvalidPosition, MoveError, SetupError};
pub use game_history::{GameHistory, Setup};
pub use handicap::Handicap;
pub use history::{History, MAX_PLIES, MoveFacts};
pub(crate) use message::message;
pub use message::{Language, Message};
pub use outcome::{Ending, Outcome, Repetition};
pub use side::{BySide, Color, Side};
pub use text::{MoveText, Notation, NotationText, excerpt, is_invisible, plain};
pub use variant::Variant;
