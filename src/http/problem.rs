//! Errors as `application/problem+json` (RFC 9457). Every failure gets its status and code here.

use std::fmt;

use actix_web::http::StatusCode;
use actix_web::{HttpResponse, ResponseError};
use serde::Serialize;
use utoipa::ToSchema;

use crate::game::{Conflict, Game, Refusal};
use crate::rules::{Candidate, Fault, Flaw, Message, MoveError, SetupError, message};
use crate::service::{Error, Report, Seated};

/// A stable name for the kind of error.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Code {
    MalformedJson,
    Unauthorized,
    Forbidden,
    NotFound,
    MethodNotAllowed,
    RequestTimeout,
    StaleVersion,
    NotYourTurn,
    NotStarted,
    GameOver,
    NothingToUndo,
    UndoNotAllowed,
    NoOffer,
    SeatTaken,
    TooLarge,
    InvalidRequest,
    IdempotencyKeyReused,
    UnreadableRecord,
    InvalidPosition,
    UnreadableMove,
    AmbiguousMove,
    IllegalMove,
    RateLimited,
    DamagedData,
    InternalError,
    Busy,
    StorageUnavailable,
}

impl Code {
    pub fn status(self) -> StatusCode {
        use Code::*;
        match self {
            MalformedJson => StatusCode::BAD_REQUEST,
            Unauthorized => StatusCode::UNAUTHORIZED,
            Forbidden => StatusCode::FORBIDDEN,
            NotFound => StatusCode::NOT_FOUND,
            MethodNotAllowed => StatusCode::METHOD_NOT_ALLOWED,
            RequestTimeout => StatusCode::REQUEST_TIMEOUT,
            StaleVersion | NotYourTurn | NotStarted | GameOver | NothingToUndo | UndoNotAllowed | NoOffer
            | SeatTaken => StatusCode::CONFLICT,
            TooLarge => StatusCode::PAYLOAD_TOO_LARGE,
            InvalidRequest | IdempotencyKeyReused | UnreadableRecord | InvalidPosition | UnreadableMove
            | AmbiguousMove | IllegalMove => StatusCode::UNPROCESSABLE_ENTITY,
            RateLimited => StatusCode::TOO_MANY_REQUESTS,
            DamagedData | InternalError => StatusCode::INTERNAL_SERVER_ERROR,
            Busy | StorageUnavailable => StatusCode::SERVICE_UNAVAILABLE,
        }
    }

    pub fn because(self, detail: Message) -> Problem {
        self.with(detail, Particulars::default())
    }

    pub fn with(self, detail: Message, particulars: Particulars) -> Problem {
        Problem { code: self, detail, particulars: Box::new(particulars) }
    }
}

/// The rule that a move breaks, or what is wrong with a position.
#[derive(Clone, Copy, Debug, Serialize, ToSchema)]
#[serde(untagged)]
pub enum Reason {
    Move(Fault),
    Position(Flaw),
}

#[derive(Debug, Default)]
pub struct Particulars {
    pub field: Option<String>,
    pub reason: Option<Reason>,
    pub squares: Option<Vec<String>>,
    pub candidates: Option<Vec<Candidate>>,
    pub ply: Option<usize>,
    pub limit: Option<usize>,
    pub game: Option<Seated<Game>>,
    pub report: Option<Report>,
    pub retry_after_seconds: Option<u64>,
    pub allowed_methods: Option<String>,
}

#[derive(Debug)]
pub struct Problem {
    pub code: Code,
    pub detail: Message,
    pub particulars: Box<Particulars>,
}

pub type Answer = Result<HttpResponse, Problem>;

impl Problem {
    pub fn invalid(field: &str, detail: Message) -> Problem {
        Code::InvalidRequest
            .with(detail, Particulars { field: Some(field.to_owned()), ..Particulars::default() })
    }

    fn of_move(detail: Message, error: MoveError, ply: Option<usize>) -> Problem {
        let plain = Particulars { ply, ..Particulars::default() };
        match error {
            MoveError::Unreadable(_) => Code::UnreadableMove.with(detail, plain),
            MoveError::Ambiguous(candidates) => {
                Code::AmbiguousMove.with(detail, Particulars { candidates: Some(candidates), ..plain })
            }
            MoveError::Illegal(illegal) => {
                let (reason, squares) = (Some(Reason::Move(illegal.fault)), Some(illegal.squares));
                Code::IllegalMove.with(detail, Particulars { reason, squares, ..plain })
            }
        }
    }

    fn of_refusal(refusal: Refusal, game: Option<Seated<Game>>) -> Problem {
        let (conflict, detail) = match refusal {
            Refusal::Conflict(conflict, detail) => (conflict, detail),
            Refusal::Forbidden(detail) => return Code::Forbidden.because(detail),
            Refusal::Invalid { field, message } => return Problem::invalid(field, message),
            Refusal::Move(error) => return Problem::of_move(error.message(), error, None),
        };
        let code = match conflict {
            Conflict::StaleVersion => Code::StaleVersion,
            Conflict::NotYourTurn => Code::NotYourTurn,
            Conflict::NotStarted => Code::NotStarted,
            Conflict::GameOver => Code::GameOver,
            Conflict::NothingToUndo => Code::NothingToUndo,
            Conflict::UndoNotAllowed => Code::UndoNotAllowed,
            Conflict::NoOffer => Code::NoOffer,
            Conflict::SeatTaken => Code::SeatTaken,
        };
        code.with(detail, Particulars { game, ..Particulars::default() })
    }
}

impl From<SetupError> for Problem {
    fn from(error: SetupError) -> Problem {
        let detail = error.message();
        match error {
            SetupError::Size(_) => Problem::invalid("size", detail),
            SetupError::Move { ply, error } => Problem::of_move(detail, error, Some(ply)),
            SetupError::Position(invalid) => {
                let (reason, squares) = (Some(Reason::Position(invalid.flaw)), Some(invalid.squares));
                Code::InvalidPosition.with(detail, Particulars { reason, squares, ..Particulars::default() })
            }
        }
    }
}

impl From<Refusal> for Problem {
    fn from(refusal: Refusal) -> Problem {
        Problem::of_refusal(refusal, None)
    }
}

impl From<Error> for Problem {
    fn from(error: Error) -> Problem {
        match error {
            Error::Refused(refusal, game) => Problem::of_refusal(refusal, game.map(|game| *game)),
            Error::Setup(error) => error.into(),
            Error::Record(failure) => {
                let code = if failure.limit.is_some() { Code::TooLarge } else { Code::UnreadableRecord };
                code.with(failure.message, Particulars { limit: failure.limit, ..Particulars::default() })
            }
            Error::Unauthorized(detail) => Code::Unauthorized.because(detail),
            Error::NotFound(detail) => Code::NotFound.because(detail),
            Error::TooMany(detail) => Code::RateLimited.because(detail),
            Error::KeyReused => Code::IdempotencyKeyReused.with(
                message!(
                    "This Idempotency-Key was used for a different request. Make a new key for each change.",
                    "这个 Idempotency-Key 已用于另一个请求。每个操作请使用新的键。"
                ),
                Particulars { field: Some("Idempotency-Key".into()), ..Particulars::default() },
            ),
            Error::Full => Code::Forbidden.because(message!(
                "You have as many games and saves as one player may keep (see /v1/info). Delete some first.",
                "你的对局和存档数量已达上限（见 /v1/info），请先删除一些。"
            )),
            Error::Busy | Error::Overtaken => Code::Busy
                .because(message!("The server is busy. Try again in a moment.", "服务器繁忙，请稍后再试。")),
            Error::Storage(reason) => {
                tracing::error!(reason, "the database is unavailable");
                Code::StorageUnavailable.because(message!(
                    "The database is unavailable. Try again in a moment, with the same Idempotency-Key.",
                    "数据库暂时不可用。请稍后用同一个 Idempotency-Key 重试。"
                ))
            }
            Error::Damaged(part) => {
                tracing::error!(part, "a stored item is damaged");
                Code::DamagedData.because(message!(
                    "The stored `{part}` of this item is damaged. The operator can restore it from a backup.",
                    "这条记录的 `{part}` 已损坏，请管理员从备份恢复。"
                ))
            }
            Error::Internal => Code::InternalError.because(message!(
                "The server made an error, which its log describes.",
                "服务器内部出错，详情见服务器日志。"
            )),
        }
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.detail.en)
    }
}

impl std::error::Error for Problem {}

/// The body is written on the way out, by the middleware that knows the request's language.
impl ResponseError for Problem {
    fn status_code(&self) -> StatusCode {
        self.code.status()
    }
}
