//! Why a record, or a whole file, cannot be read.

use serde::Serialize;
use utoipa::ToSchema;

use crate::rules::{Message, MoveError, excerpt, message};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(as = RecordErrorCode)]
pub enum Cause {
    UnreadableRecord,
    TooLarge,
    InvalidPosition,
    UnreadableMove,
    AmbiguousMove,
    IllegalMove,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Failure {
    pub cause: Cause,
    pub message: Message,
    /// The ply of the move at fault, from 1, and its text.
    pub at: Option<(usize, String)>,
    /// The limit that was passed.
    pub limit: Option<usize>,
}

impl Cause {
    pub(super) fn because(self, message: Message) -> Failure {
        Failure { cause: self, message, at: None, limit: None }
    }
}

impl Failure {
    pub(super) fn too_large(limit: usize, message: Message) -> Failure {
        Failure { limit: Some(limit), ..Cause::TooLarge.because(message) }
    }

    pub(super) fn cut_short() -> Failure {
        Cause::UnreadableRecord.because(message!(
            "The record breaks off, or its sizes do not add up.",
            "棋谱数据不完整或已损坏。"
        ))
    }

    pub(super) fn of_move(error: &MoveError, ply: usize, text: &str) -> Failure {
        let cause = match error {
            MoveError::Unreadable(_) => Cause::UnreadableMove,
            MoveError::Ambiguous(_) => Cause::AmbiguousMove,
            MoveError::Illegal(_) => Cause::IllegalMove,
        };
        let (Message { en, zh }, text) = (error.message(), excerpt(text));
        let message = message!("Ply {ply}, {text}: {en}", "第 {ply} 步 {text}：{zh}");
        Failure { at: Some((ply, text)), ..cause.because(message) }
    }
}
