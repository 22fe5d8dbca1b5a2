//! Who is calling, and making a repeated request change nothing.

use std::ops::Deref;
use std::str::FromStr;

use tokio::time::Instant;

use super::{Error, IdempotencyKey, Result};
use crate::game::{PlayerId, SessionId, ShareKey, Time};
use crate::rules::message;
use crate::store::{Store, TokenHash, Tx, UsedKey};

#[derive(Clone, Debug)]
pub struct Caller {
    pub player: PlayerId,
    pub(super) proof: Proof,
}

/// What shows that the caller is that player.
#[derive(Clone, Debug)]
pub(super) enum Proof {
    /// The hash is kept so that a stream can end with its token.
    Token(SessionId, TokenHash),
    /// An app vouches for its own user.
    Jwt { expires: Instant },
    /// The operator vouches for the caller: by `--open`, or by running a command.
    Operator,
    /// Nothing does. The request seems to come from this machine, but so does any that a proxy passes on.
    Nothing,
}

impl Caller {
    pub fn vouched_for(player: PlayerId) -> Caller {
        Caller { player, proof: Proof::Operator }
    }

    /// It can make things as `local`, and reach those whose ids it knows and nobody else does.
    pub fn tokenless() -> Caller {
        Caller { player: PlayerId::local(), proof: Proof::Nothing }
    }

    pub fn session(&self) -> Option<&SessionId> {
        if let Proof::Token(session, _) = &self.proof { Some(session) } else { None }
    }

    pub(super) fn is_proven(&self) -> bool {
        !matches!(self.proof, Proof::Nothing)
    }

    /// The server's owner, or someone for whom a command acts.
    pub(super) fn is_operator(&self) -> bool {
        matches!(self.proof, Proof::Operator) || self.player.is_local() && self.is_proven()
    }

    /// How much of something this caller may have, if a player may have `limit`. The owner has no limits.
    pub(super) fn allowance(&self, limit: usize) -> usize {
        if self.player.is_local() && self.is_proven() { usize::MAX } else { limit }
    }
}

/// A caller who may reach the player's things without knowing their ids. Whatever lists them takes one.
#[derive(Clone, Debug)]
pub struct Proven(Caller);

impl TryFrom<Caller> for Proven {
    type Error = Error;

    fn try_from(caller: Caller) -> Result<Proven> {
        let reason = || {
            message!(
                "Without a token, only a game or save whose id you know can be reached.",
                "没有令牌时，只能凭编号访问对局和存档。"
            )
        };
        if caller.is_proven() { Ok(Proven(caller)) } else { Err(Error::needs_token(reason())) }
    }
}

impl Deref for Proven {
    type Target = Caller;

    fn deref(&self) -> &Caller {
        &self.0
    }
}

/// Someone who reads a game.
#[derive(Clone, Debug)]
pub enum Viewer {
    Player(Caller),
    Spectator(ShareKey),
}

impl Viewer {
    pub fn player(&self) -> Option<&PlayerId> {
        if let Viewer::Player(caller) = self { Some(&caller.player) } else { None }
    }

    /// Under which name what it uses is counted. Spectators count under their key, so that a posted link cannot use up
    /// what its owner needs to play.
    pub fn holder(&self) -> &str {
        match self {
            Viewer::Player(caller) => caller.player.as_str(),
            Viewer::Spectator(key) => key.as_str(),
        }
    }
}

/// A request to change something.
#[derive(Clone, Debug)]
pub struct Call {
    pub caller: Caller,
    pub(super) key: Option<IdempotencyKey>,
    /// Whether the answer waits for the computer's move.
    pub(super) waits: bool,
    pub(super) received_at: Time,
    condition: Option<u64>,
}

/// Keeps the keys of callers without a token apart from those of the owner. No header can hold a line break.
const TOKENLESS_KEYS: &str = "tokenless\n";

impl Call {
    pub fn new(caller: Caller, mut key: Option<IdempotencyKey>, waits: bool, received_at: Time) -> Call {
        if let Some(key) = key.as_mut().filter(|_| !caller.is_proven()) {
            key.name.insert_str(0, TOKENLESS_KEYS);
        }
        Call { caller, key, waits, received_at, condition: None }
    }

    /// To be carried out only on that version of its game.
    #[must_use]
    pub fn if_at(self, condition: Option<u64>) -> Call {
        Call { condition, ..self }
    }

    /// The version that the caller has seen, by that condition or as the request has `named` it. Of two, the older.
    pub fn seen_version(&self, named: Option<u64>) -> Option<u64> {
        self.condition.into_iter().chain(named).min()
    }

    pub fn player(&self) -> &PlayerId {
        &self.caller.player
    }

    /// Runs `work` in one transaction with the use of the call's idempotency key, which will then lead to `resource`.
    pub(super) async fn transact<T, F>(
        &self,
        store: &Store,
        resource: &str,
        work: impl FnOnce(Tx) -> F + Send + 'static,
    ) -> Result<T>
    where
        F: Future<Output = Result<T>> + Send + 'static,
        T: Send + 'static,
    {
        let key =
            self.key.clone().map(|key| (self.player().clone(), key, resource.to_owned(), self.received_at));
        let keyed = async move |mut tx: Tx| {
            if let Some((player, key, resource, now)) = key {
                tx.use_key(&player, &key, &resource, now).await?;
            }
            work(tx).await
        };
        store.transact(keyed).await
    }

    /// For a call that has nothing to change, so that its repeat changes nothing either.
    pub(super) async fn use_key_alone(&self, store: &Store, resource: &str) -> Result<()> {
        if self.key.is_some() { self.transact(store, resource, async |_| Ok(())).await } else { Ok(()) }
    }

    /// Makes a change to something that the request names, unless the call repeats one that made it. Then `again`
    /// gives the answer.
    ///
    /// The key is looked up only after a failure. A first request thus costs no lookup, and a copy that loses
    /// the race against its original finds the key however it came to be refused.
    pub(super) async fn change_once<T>(
        &self,
        store: &Store,
        change: impl Future<Output = Result<T>>,
        again: impl AsyncFnOnce(UsedKey) -> Result<T>,
    ) -> Result<T> {
        let result = change.await;
        let Some(key) = self.key.as_ref().filter(|_| !matches!(result, Ok(_) | Err(Error::Storage(_))))
        else {
            return result;
        };
        let used = store.read().await?.used_key(self.player(), &key.name, self.received_at).await?;
        match used {
            Some(used) if used.fingerprint == key.fingerprint => again(used).await,
            Some(_) => Err(Error::KeyReused),
            None => result,
        }
    }

    /// As [`change_once`](Call::change_once), for a call that makes something new. The answer to a repeat gives its
    /// id away, so without a token that takes a key which cannot have been guessed.
    pub(super) async fn create_once<T>(
        &self,
        store: &Store,
        create: impl Future<Output = Result<T>>,
        again: impl AsyncFnOnce(UsedKey) -> Result<T>,
    ) -> Result<T> {
        let name = self.key.as_ref().and_then(|key| key.name.strip_prefix(TOKENLESS_KEYS));
        let guarded = async |used| match name {
            Some(name) if !is_random_uuid(name) => Err(Error::needs_token(message!(
                "This request has been carried out already. Its answer is repeated only for an Idempotency-Key that is a random UUID, or with a token.",
                "这个请求已经执行过了。只有 Idempotency-Key 是随机 UUID，或者带有令牌时，才会再次给出结果。"
            ))),
            _ => again(used).await,
        };
        self.change_once(store, create, guarded).await
    }
}

/// The id that a used key leads to.
pub(super) fn resource<T: FromStr>(used: &UsedKey) -> Result<T> {
    used.resource.parse().map_err(|_| Error::Damaged("idempotency key".into()))
}

/// A UUID of version 4 is 122 random bits (RFC 9562).
pub(super) fn is_random_uuid(text: &str) -> bool {
    let bytes = hex::decode(text.replace('-', "")).unwrap_or_default();
    bytes.len() == 16 && bytes[6] >> 4 == 4 && bytes[8] >> 6 == 2
}
