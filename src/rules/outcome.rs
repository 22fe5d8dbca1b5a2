//! How a game ends.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{Message, Side, message};

/// Why a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Ending {
    Checkmate,
    Stalemate,
    PerpetualCheck,
    PerpetualChase,
    Repetition,
    MoveLimit,
    InsufficientMaterial,
    FiveInARow,
    BoardFull,
    Resignation,
    Agreement,
    Timeout,
    Aborted,
    /// An arbiter has set the result.
    Ruling,
    /// As an imported record gives it.
    Recorded,
}

impl Ending {
    pub fn name(self) -> Message {
        match self {
            Ending::Checkmate => message!("checkmate", "将死"),
            Ending::Stalemate => message!("stalemate", "困毙"),
            Ending::PerpetualCheck => message!("perpetual check", "长将"),
            Ending::PerpetualChase => message!("perpetual chase", "长捉"),
            Ending::Repetition => message!("repetition", "重复局面"),
            Ending::MoveLimit => message!("move limit", "限着"),
            Ending::InsufficientMaterial => message!("insufficient material", "子力不足"),
            Ending::FiveInARow => message!("five in a row", "五连"),
            Ending::BoardFull => message!("full board", "棋盘已满"),
            Ending::Resignation => message!("resignation", "认输"),
            Ending::Agreement => message!("agreement", "议和"),
            Ending::Timeout => message!("timeout", "超时"),
            Ending::Ruling => message!("the arbiter's ruling", "裁判判定"),
            Ending::Recorded => message!("as recorded", "棋谱记载"),
            Ending::Aborted => message!("aborted", "对局取消"),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Outcome {
    pub winner: Option<Side>,
    pub reason: Ending,
    /// The stones that won a gomoku game.
    pub line: Vec<String>,
}

impl Outcome {
    pub fn win(winner: Side, reason: Ending) -> Outcome {
        Outcome { winner: Some(winner), reason, line: Vec::new() }
    }

    /// As an imported record gives it. No winner means a draw.
    pub fn recorded(winner: Option<Side>) -> Outcome {
        Outcome { winner, reason: Ending::Recorded, line: Vec::new() }
    }

    /// An aborted game has none.
    pub fn is_result(&self) -> bool {
        self.reason != Ending::Aborted
    }

    pub fn draw(reason: Ending) -> Outcome {
        Outcome { winner: None, reason, line: Vec::new() }
    }
}

/// A position that has stood before.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Repetition {
    pub count: usize,
    /// Who loses if the cycle is played again.
    pub offender: Option<Side>,
}
