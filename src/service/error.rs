//! Why a use case failed. `http` turns each of these into one status and code.

use super::Seated;
use crate::game::{Game, Refusal};
use crate::record::Failure;
use crate::rules::{Message, SetupError, message};
use crate::store::{Clash, StoreError};

#[derive(Debug)]
pub enum Error {
    /// With the game as it is, if the caller may see it.
    Refused(Refusal, Option<Box<Seated<Game>>>),
    Setup(SetupError),
    /// A whole file is refused.
    Record(Failure),
    Unauthorized(Message),
    NotFound(Message),
    KeyReused,
    /// The player has stored as much as one player may.
    Full,
    /// The caller has as many streams or searches as one caller may.
    TooMany(Message),
    /// The server as a whole has no room for the work.
    Busy,
    /// Someone else's write came first. The use cases that expect this try again.
    Overtaken,
    Damaged(String),
    Storage(String),
    /// A fault of ours.
    Internal,
}

pub type Result<T> = std::result::Result<T, Error>;

impl Error {
    pub(super) fn no_such_game() -> Error {
        Error::NotFound(message!("You have no game with this id.", "找不到这个对局。"))
    }

    pub fn no_such_ply(played: usize) -> Error {
        Error::NotFound(message!(
            "This game has the plies 0 to {played}.",
            "本局的步数范围是 0 到 {played}。"
        ))
    }

    pub(super) fn refused_by(game: Seated<Game>, refusal: Refusal) -> Error {
        Error::Refused(refusal, Some(Box::new(game)))
    }
}

impl From<Refusal> for Error {
    fn from(refusal: Refusal) -> Error {
        Error::Refused(refusal, None)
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
            StoreError::Clash(Clash::Changed) => Error::Overtaken,
            StoreError::Clash(Clash::KeyTaken) => Error::KeyReused,
            StoreError::Clash(Clash::Full) => Error::Full,
            StoreError::Damaged(part) => Error::Damaged(part),
            StoreError::Unavailable(reason) => Error::Storage(reason),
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
    Err(Error::Busy)
}
