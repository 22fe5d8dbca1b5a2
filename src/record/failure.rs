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
    /// The line of a text file on which that move stands, from 1.
    pub line: Option<usize>,
    /// The limit that was passed.
    pub limit: Option<usize>,
}

impl Cause {
    pub(super) fn because(self, message: Message) -> Failure {
        Failure { cause: self, message, at: None, line: None, limit: None }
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

    /// Of the disk, or of an archive.
    pub fn unreadable(error: impl std::fmt::Display) -> Failure {
        Cause::UnreadableRecord
            .because(message!("The file cannot be read: {error}.", "文件无法读取：{error}。"))
    }

    pub(super) fn no_game() -> Failure {
        Cause::UnreadableRecord.because(message!(
            "No game was found. The file must be PGN, a list of moves, or one of XQF, CBR, CBL, CBF, DhtmlXQ, WXF, SGF and PSQ.",
            "没有找到棋谱。文件应为 PGN、着法列表，或 XQF、CBR、CBL、CBF、DhtmlXQ、WXF、SGF、PSQ 格式。"
        ))
    }

    pub(super) fn of_move(error: &MoveError, ply: usize, text: &str, line: Option<usize>) -> Failure {
        let cause = match error {
            MoveError::Unreadable(_) => Cause::UnreadableMove,
            MoveError::Ambiguous(_) => Cause::AmbiguousMove,
            MoveError::Illegal(_) => Cause::IllegalMove,
        };
        let (Message { en, zh }, text) = (error.message(), excerpt(text));
        let message = match line {
            Some(line) => message!(
                "Ply {ply}, {text}, on line {line}: {en}",
                "第 {ply} 步 {text}（第 {line} 行）：{zh}"
            ),
            None => message!("Ply {ply}, {text}: {en}", "第 {ply} 步 {text}：{zh}"),
        };
        Failure { at: Some((ply, text)), line, ..cause.because(message) }
    }
}
