//! Why a use case failed. `http` turns each of these into one status and code.

use super::{Report, Seated};
use crate::game::{Game, Millis, Refusal};
use crate::record::Failure;
use crate::rules::{Message, SetupError, message};
use crate::store::{Conflict, StoreError};
use crate::tournament;

#[derive(Debug)]
pub enum Error {
    /// With the game as it is, if the caller may see it.
    Refused(Refusal, Option<Box<Seated<Game>>>),
    Setup(SetupError),
    Tournament(tournament::Refusal),
    /// A whole file is refused.
    Record(Failure),
    /// An import ended early for this reason, having stored what the report says.
    Interrupted(Box<Error>, Box<Report>),
    Unauthorized(Message),
    WrongCurrentPassword,
    Banned,
    /// A guest cannot be rated.
    LoginRequired,
    UsernameTaken,
    /// Too many wrong passwords. The next can be tried after this long.
    Guessing(Millis),
    NotFound(Message),
    KeyReused,
    /// The player has stored as much as one player may.
    Full,
    /// The caller has as many streams or searches as one caller may.
    TooMany(Message),
    /// The server as a whole has no room for the work.
    Busy,
    Stopping,
    /// Someone else's write came first. [`until_settled`] tries again.
    Overtaken,
    Damaged(String),
    /// The database is unavailable for the moment.
    Storage(String),
    /// A fault of ours, described for the log.
    Bug(String),
}

pub type Result<T> = std::result::Result<T, Error>;

impl Error {
    pub fn no_such_game() -> Error {
        Error::NotFound(message!("You have no game with this id.", "找不到这个对局。"))
    }

    pub fn no_such_save() -> Error {
        Error::NotFound(message!("You have no save with this id.", "找不到这个存档。"))
    }

    pub fn no_such_collection() -> Error {
        Error::NotFound(message!("You have no collection with this id.", "找不到这个棋谱集。"))
    }

    pub fn no_such_node() -> Error {
        Error::NotFound(message!(
            "The tree has no node with this id. It may have been deleted.",
            "棋谱中没有这个节点，它可能已被删除。"
        ))
    }

    pub fn no_such_invitation() -> Error {
        Error::NotFound(message!(
            "No invitation has this code. It may have been withdrawn or have lapsed.",
            "找不到这个邀请，它可能已被撤回或已过期。"
        ))
    }

    pub fn no_such_player() -> Error {
        Error::NotFound(message!("There is no such player.", "找不到这位棋手。"))
    }

    pub fn no_such_session() -> Error {
        Error::NotFound(message!("You have no session with this id.", "找不到这个登录会话。"))
    }

    pub fn no_such_tournament() -> Error {
        Error::NotFound(message!("You have no tournament with this id.", "找不到这场比赛。"))
    }

    pub fn no_such_entrant() -> Error {
        Error::NotFound(message!("The tournament has no entrant with this id.", "这场比赛没有这位参赛者。"))
    }

    pub fn no_such_pairing() -> Error {
        Error::NotFound(message!("The tournament has no pairing with this id.", "这场比赛没有这一台对阵。"))
    }

    pub fn no_such_seek() -> Error {
        Error::NotFound(message!("There is no seek for you with this id.", "找不到这个约战。"))
    }

    pub(super) fn unknown_token() -> Error {
        Error::Unauthorized(message!(
            "This token is unknown, or its session has ended. POST /v1/sessions signs in, and POST /v1/players gives a new player.",
            "令牌无效，或其会话已经结束。可以用 POST /v1/sessions 登录，或用 POST /v1/players 创建新棋手。"
        ))
    }

    pub(super) fn expired_jwt() -> Error {
        Error::Unauthorized(message!(
            "This JWT has expired. Get a new one from your app.",
            "JWT 已过期，请向应用获取新的。"
        ))
    }

    /// Why a caller without a token may not do this, and what to do about it.
    pub fn needs_token(Message { en, zh }: Message) -> Error {
        Error::Unauthorized(message!(
            "{en} On the server, `qiju token` prints the owner's; POST /v1/players gives a new player's. Send it as `Authorization: Bearer TOKEN`, or start the server with --open.",
            "{zh}在服务器上运行 `qiju token` 可得到主人的令牌，POST /v1/players 可得到新棋手的令牌。请以 `Authorization: Bearer 令牌` 发送，或者用 --open 启动服务器。"
        ))
    }

    pub(super) fn refused_by(game: Seated<Game>, refusal: Refusal) -> Error {
        Error::Refused(refusal, Some(Box::new(game)))
    }

    pub fn bug(what: &str) -> Error {
        Error::Bug(what.to_owned())
    }
}

impl From<Refusal> for Error {
    fn from(refusal: Refusal) -> Error {
        Error::Refused(refusal, None)
    }
}

impl From<tournament::Refusal> for Error {
    fn from(refusal: tournament::Refusal) -> Error {
        Error::Tournament(refusal)
    }
}

impl From<SetupError> for Error {
    fn from(error: SetupError) -> Error {
        Error::Setup(error)
    }
}

impl From<StoreError> for Error {
    fn from(error: StoreError) -> Error {
        match error {
            StoreError::Conflict(Conflict::Changed) => Error::Overtaken,
            StoreError::Conflict(Conflict::KeyTaken) => Error::KeyReused,
            // A game is locked before anything is added to it, so the owner that can have gone is the player.
            StoreError::Conflict(Conflict::OwnerGone) => Error::unknown_token(),
            StoreError::Conflict(Conflict::UsernameTaken) => Error::UsernameTaken,
            StoreError::Conflict(Conflict::Duplicate) => Error::bug("a unique value was stored twice"),
            StoreError::Damaged(part) => Error::Damaged(part),
            StoreError::Unavailable(reason) => Error::Storage(reason),
            StoreError::Bug(what) => Error::Bug(what),
        }
    }
}

/// How often a use case starts again after losing a race, before it calls the server busy.
const MOST_ATTEMPTS: usize = 32;

/// Runs `attempt`, which reads, decides and commits, until no other write has come in between.
pub(super) async fn until_settled<T, F: Future<Output = Result<T>>>(
    mut attempt: impl FnMut() -> F,
) -> Result<T> {
    for _ in 0..MOST_ATTEMPTS {
        match attempt().await {
            Err(Error::Overtaken) => {}
            settled => return settled,
        }
    }
    tracing::warn!("a write was overtaken {MOST_ATTEMPTS} times");
    Err(Error::Busy)
}
