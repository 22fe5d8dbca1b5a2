//! Errors as `application/problem+json` (RFC 9457). Every failure gets its status and code here.

use std::fmt;

use actix_web::http::StatusCode;
use actix_web::{HttpResponse, ResponseError};
use serde::Serialize;
use utoipa::ToSchema;

use crate::game::{Game, Refusal, StateConflict};
use crate::rules::{Candidate, Fault, Flaw, Message, MoveError, SetupError, message};
use crate::service::{Error, Report, Seated};
use crate::tournament::{self, Conflict};

/// A stable name for the kind of error.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Code {
    MalformedJson,
    Unauthorized,
    Forbidden,
    Banned,
    LoginRequired,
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
    OfferOpen,
    OfferDeclined,
    SeatTaken,
    MainLineFixed,
    UsernameTaken,
    RoundUnfinished,
    RoundBegun,
    NoPairing,
    TournamentStarted,
    TournamentFull,
    TournamentOver,
    PreconditionFailed,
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
            Forbidden | Banned | LoginRequired => StatusCode::FORBIDDEN,
            NotFound => StatusCode::NOT_FOUND,
            MethodNotAllowed => StatusCode::METHOD_NOT_ALLOWED,
            RequestTimeout => StatusCode::REQUEST_TIMEOUT,
            StaleVersion | NotYourTurn | NotStarted | GameOver | NothingToUndo | UndoNotAllowed | NoOffer
            | OfferOpen | OfferDeclined | SeatTaken | MainLineFixed | UsernameTaken | RoundUnfinished
            | RoundBegun | NoPairing | TournamentStarted | TournamentFull | TournamentOver => {
                StatusCode::CONFLICT
            }
            PreconditionFailed => StatusCode::PRECONDITION_FAILED,
            TooLarge => StatusCode::PAYLOAD_TOO_LARGE,
            InvalidRequest | IdempotencyKeyReused | UnreadableRecord | InvalidPosition | UnreadableMove
            | AmbiguousMove | IllegalMove => StatusCode::UNPROCESSABLE_ENTITY,
            RateLimited => StatusCode::TOO_MANY_REQUESTS,
            DamagedData | InternalError => StatusCode::INTERNAL_SERVER_ERROR,
            Busy | StorageUnavailable => StatusCode::SERVICE_UNAVAILABLE,
        }
    }

    pub fn because(self, detail: Message) -> Problem {
        self.with(detail, Members::default())
    }

    pub fn with(self, detail: Message, members: Members) -> Problem {
        Problem { code: self, detail, members: Box::new(members) }
    }
}

/// The rule that a move breaks, or what is wrong with a position.
#[derive(Clone, Copy, Debug, Serialize, ToSchema)]
#[serde(untagged)]
pub enum Reason {
    Move(Fault),
    Position(Flaw),
}

/// What a problem has beside its code and its detail.
#[derive(Debug, Default)]
pub struct Members {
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
    pub members: Box<Members>,
}

pub type Answer = Result<HttpResponse, Problem>;

impl Problem {
    pub fn invalid(field: &str, detail: Message) -> Problem {
        Code::InvalidRequest.with(detail, Members { field: Some(field.to_owned()), ..Members::default() })
    }

    fn of_move(detail: Message, error: MoveError, ply: Option<usize>) -> Problem {
        let plain = Members { ply, ..Members::default() };
        match error {
            MoveError::Unreadable(_) => Code::UnreadableMove.with(detail, plain),
            MoveError::Ambiguous(candidates) => {
                Code::AmbiguousMove.with(detail, Members { candidates: Some(candidates), ..plain })
            }
            MoveError::Illegal(illegal) => {
                let (reason, squares) = (Some(Reason::Move(illegal.fault)), Some(illegal.squares));
                Code::IllegalMove.with(detail, Members { reason, squares, ..plain })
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
            StateConflict::StaleVersion => Code::StaleVersion,
            StateConflict::NotYourTurn => Code::NotYourTurn,
            StateConflict::NotStarted => Code::NotStarted,
            StateConflict::GameOver => Code::GameOver,
            StateConflict::NothingToUndo => Code::NothingToUndo,
            StateConflict::UndoNotAllowed => Code::UndoNotAllowed,
            StateConflict::NoOffer => Code::NoOffer,
            StateConflict::OfferOpen => Code::OfferOpen,
            StateConflict::OfferDeclined => Code::OfferDeclined,
            StateConflict::SeatTaken => Code::SeatTaken,
            StateConflict::MainLineFixed => Code::MainLineFixed,
        };
        code.with(detail, Members { game, ..Members::default() })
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
                Code::InvalidPosition.with(detail, Members { reason, squares, ..Members::default() })
            }
        }
    }
}

impl From<Refusal> for Problem {
    fn from(refusal: Refusal) -> Problem {
        Problem::of_refusal(refusal, None)
    }
}

impl From<tournament::Refusal> for Problem {
    fn from(refusal: tournament::Refusal) -> Problem {
        let (conflict, detail) = match refusal {
            tournament::Refusal::Conflict(conflict, detail) => (conflict, detail),
            tournament::Refusal::Invalid { field, message } => return Problem::invalid(field, message),
            tournament::Refusal::NotFound(detail) => return Code::NotFound.because(detail),
        };
        let code = match conflict {
            Conflict::RoundUnfinished => Code::RoundUnfinished,
            Conflict::RoundBegun => Code::RoundBegun,
            Conflict::NoPairing => Code::NoPairing,
            Conflict::Started => Code::TournamentStarted,
            Conflict::Full => Code::TournamentFull,
            Conflict::Over => Code::TournamentOver,
        };
        code.because(detail)
    }
}

impl From<Error> for Problem {
    fn from(error: Error) -> Problem {
        match error {
            Error::Refused(refusal, game) => Problem::of_refusal(refusal, game.map(|game| *game)),
            Error::Setup(error) => error.into(),
            Error::Tournament(refusal) => refusal.into(),
            Error::Record(failure) => {
                let code = if failure.limit.is_some() { Code::TooLarge } else { Code::UnreadableRecord };
                code.with(failure.message, Members { limit: failure.limit, ..Members::default() })
            }
            Error::Unauthorized(detail) => Code::Unauthorized.because(detail),
            Error::WrongCurrentPassword => Code::Unauthorized.with(
                message!(
                    "You have a password, and `current_password` is missing or wrong.",
                    "你已经设有密码，`current_password` 没有填写或不对。"
                ),
                Members { field: Some("current_password".into()), ..Members::default() },
            ),
            Error::Banned => Code::Banned.because(message!("The operator has banned this player.", "这位棋手已被管理员封禁。")),
            Error::LoginRequired => Code::LoginRequired.because(message!(
                "A guest cannot be rated. Take a username with PUT /v1/players/me/login.",
                "游客没有等级分。请先用 PUT /v1/players/me/login 设置用户名。"
            )),
            Error::UsernameTaken => Code::UsernameTaken.with(
                message!("Another player has this username.", "这个用户名已经有人用了。"),
                Members { field: Some("username".into()), ..Members::default() },
            ),
            Error::Guessing(wait) => {
                let seconds = wait.0.div_ceil(1_000);
                let detail = message!("Too many wrong tries. Try again in {seconds} s.", "错误次数太多，请 {seconds} 秒后再试。");
                Code::RateLimited.with(detail, Members { retry_after_seconds: Some(seconds), ..Members::default() })
            }
            Error::NotFound(detail) => Code::NotFound.because(detail),
            Error::TooMany(detail) => Code::RateLimited.because(detail),
            Error::KeyReused => Code::IdempotencyKeyReused.with(
                message!(
                    "This Idempotency-Key was used for a different request. Make a new key for each change.",
                    "这个 Idempotency-Key 已用于另一个请求。每个操作请使用新的键。"
                ),
                Members { field: Some("Idempotency-Key".into()), ..Members::default() },
            ),
            Error::Full => Code::Forbidden.because(message!(
                "Your games and saves are as many, or as large, as one player may keep (see /v1/info). Delete some first.",
                "你的对局和存档的数量或大小已达上限（见 /v1/info），请先删除一些。"
            )),
            Error::Interrupted(cause, report) => {
                let Problem { code, detail: Message { en, zh }, members } = (*cause).into();
                let (done, total) = (report.counts.done(), report.counts.total);
                let detail = message!(
                    "The import ended after {done} of {total} records, and the report says which are stored. A repeat with the same Idempotency-Key stores the rest; without a token that key must be a random UUID. {en}",
                    "导入在 {total} 局中的第 {done} 局之后中断，已保存的对局见报告。用同一个 Idempotency-Key 重试即可导入其余部分（没有令牌时，这个键须是随机 UUID）。{zh}"
                );
                code.with(detail, Members { report: Some(*report), ..*members })
            }
            Error::Stopping => Code::Busy.because(message!("The server is stopping.", "服务器正在关闭。")),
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
                    "The stored `{part}` is damaged. The operator can restore it from a backup.",
                    "存储的 `{part}` 已损坏，请管理员从备份恢复。"
                ))
            }
            Error::Bug(what) => {
                tracing::error!(what, "a fault of the server's");
                Code::InternalError.because(message!(
                    "The server made an error, which its log describes.",
                    "服务器内部出错，详情见服务器日志。"
                ))
            }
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
