//! Who is calling, and making a repeated request change nothing.

use super::{Error, IdempotencyKey, Result, Service};
use crate::game::{PlayerId, ShareKey};
use crate::store::{Access, TokenHash, Write};

#[derive(Clone, Debug)]
pub struct Caller {
    pub player: PlayerId,
    /// Kept so that a stream can end with its token.
    pub(super) token: Option<TokenHash>,
}

impl Caller {
    pub fn local() -> Caller {
        Caller { player: PlayerId::local(), token: None }
    }
}

/// Someone who reads a game.
#[derive(Clone, Debug)]
pub enum Viewer {
    Player(Caller),
    Spectator(ShareKey),
}

impl Viewer {
    pub(super) fn access(&self) -> Access<'_> {
        match self {
            Viewer::Player(caller) => Access::Player(&caller.player),
            Viewer::Spectator(key) => Access::Spectator(key),
        }
    }
}

/// A request to change something.
#[derive(Clone, Debug)]
pub struct Call {
    pub player: PlayerId,
    pub key: Option<IdempotencyKey>,
    /// Whether the answer waits for the computer's move.
    pub waits: bool,
}

impl Service {
    /// Commits a write together with the call's idempotency key, which will then lead to `resource`.
    pub(super) async fn commit_call(&self, call: &Call, write: Write, resource: &str) -> Result<()> {
        let write = match &call.key {
            Some(key) => write.use_key(&call.player, key, resource, self.now()),
            None => write,
        };
        Ok(self.store.commit(write).await?)
    }

    /// Makes a change, unless the call repeats one that made it, in which case `read` gives what that one made.
    ///
    /// The key is looked up only after a failure. A first request thus costs no lookup, and a copy that loses
    /// the race against its original finds the key however it came to be refused.
    pub(super) async fn once<T>(
        &self,
        call: &Call,
        change: impl Future<Output = Result<T>>,
        read: impl AsyncFnOnce(String) -> Result<T>,
    ) -> Result<T> {
        let result = change.await;
        let Some(key) = call.key.as_ref().filter(|_| result.is_err()) else { return result };
        match self.store.used_key(&call.player, &key.name, self.now()).await? {
            Some(used) if used.fingerprint == key.fingerprint => read(used.resource).await,
            Some(_) => Err(Error::KeyReused),
            None => result,
        }
    }

    /// Starts a write that adds games or saves to a player's.
    pub(super) fn adding_for(&self, player: &PlayerId, count: usize) -> Write {
        Write::default().take_room(
            player,
            count,
            if player.is_local() { i64::MAX } else { self.limits.stored_per_player },
        )
    }
}
