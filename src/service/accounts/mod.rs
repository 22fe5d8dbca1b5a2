//! Players and their tokens.

mod deletion;
mod token;

use std::sync::Arc;

pub use token::{Token, digest};

use super::call::{Proof, is_random_uuid};
use super::{Call, Caller, Error, Games, IdempotencyKey, Player, Proven, Result, WallClock};
use crate::game::{PlayerId, SessionId};
use crate::store::{Notice, Store, Tx, UsedKey};
use crate::text::PlayerName;

pub struct Accounts {
    pub(super) store: Store,
    pub(super) clock: WallClock,
    /// For resigning the games of an account that is deleted.
    pub(super) games: Arc<Games>,
}

impl Accounts {
    /// A repeat is answered with the same token, so only a `key` that cannot be guessed counts. The token follows from
    /// the key, of which a hash is stored, and from a seed that is stored for a day. Neither alone gives it away.
    pub async fn register(
        &self,
        name: Option<PlayerName>,
        key: Option<IdempotencyKey>,
    ) -> Result<(Player, Token)> {
        let key = key.filter(|key| is_random_uuid(&key.name));
        let secret = key.as_ref().map(|key| key.name.clone()).unwrap_or_default();
        let token_of = |seed: &str| Token::from(&*digest(&[secret.as_bytes(), seed.as_bytes()]));
        let key = key.map(|key| IdempotencyKey { name: digest(&[key.name.as_bytes()]), ..key });
        let (seed, now) = (Token::random().reveal(), (self.clock)());
        let call = Call::new(Caller::tokenless(), key, false, now);

        let player = Player { id: PlayerId::random(&mut rand::rng()), name: name.map(String::from) };
        let token = token_of(&seed);
        let register = call.transact(&self.store, &seed, async move |mut tx: Tx| {
            tx.insert_player(&player, now).await?;
            tx.insert_session(&new_session(), &player.id, &token.hash(), now).await?;
            Ok((player, token))
        });
        let again = async |used: UsedKey| {
            let token = token_of(&used.resource);
            Ok((self.player(&self.authenticate(&token).await?.try_into()?).await?, token))
        };
        call.change_once(&self.store, register, again).await
    }

    pub async fn authenticate(&self, token: &Token) -> Result<Caller> {
        let hash = token.hash();
        let session = self.store.read().await?.session(&hash).await?.ok_or_else(Error::unknown_token)?;
        if session.is_new_token {
            let (hash, player) = (hash.clone(), session.player.clone());
            self.store
                .transact(async move |mut tx| {
                    tx.announce(Notice::Account(player));
                    tx.adopt_token(&hash).await
                })
                .await?;
        }
        Ok(Caller { player: session.player, proof: Proof::Token(session.id, hash) })
    }

    pub async fn player(&self, caller: &Proven) -> Result<Player> {
        self.store.read().await?.player(&caller.player).await?.ok_or_else(Error::unknown_token)
    }

    pub async fn rename(&self, caller: &Proven, name: Option<PlayerName>) -> Result<Player> {
        let player = Player { id: caller.player.clone(), name: name.map(String::from) };
        self.store
            .transact(
                async move |mut tx| {
                    if tx.rename_player(&player).await? { Ok(player) } else { Err(Error::unknown_token()) }
                },
            )
            .await
    }

    /// The caller's token works until the new one is first used, so an answer lost on the way locks nobody out.
    /// Callers without a token, on an open server, share one session between them.
    pub async fn replace_token(&self, caller: &Proven) -> Result<Token> {
        let (caller, token, now) = (Caller::clone(caller), Token::random(), (self.clock)());
        self.store
            .transact(async move |mut tx| {
                match caller.proof {
                    Proof::Token(session, _) => {
                        tx.prepare_token(&session, &token.hash())
                            .await?
                            .then_some(())
                            .ok_or_else(Error::unknown_token)?;
                    }
                    _ => tx.prepare_shared_token(&caller.player, &token.hash(), now).await?,
                }
                Ok(token)
            })
            .await
    }

    /// One more token of the player's, or else the only one.
    pub async fn add_token(&self, player: &PlayerId, ends_others: bool) -> Result<Token> {
        let (player, token, now) = (player.clone(), Token::random(), (self.clock)());
        self.store
            .transact(async move |mut tx| {
                if ends_others {
                    tx.delete_sessions(&player).await?;
                    tx.announce(Notice::Account(player.clone()));
                }
                tx.insert_session(&new_session(), &player, &token.hash(), now).await?;
                Ok(token)
            })
            .await
    }

    /// The token of a link that signs a browser in as `local`. Unless it is used, it ends when the next is made.
    pub async fn link_token(&self) -> Result<Token> {
        let (token, now) = (Token::random(), (self.clock)());
        self.store
            .transact(async move |mut tx| {
                tx.replace_link_session(&new_session(), &PlayerId::local(), &token.hash(), now).await?;
                Ok(token)
            })
            .await
    }
}

/// Fails if the caller's token has ended since it was checked.
pub(super) async fn confirm(store: &Store, caller: &Caller) -> Result<()> {
    let Proof::Token(_, hash) = &caller.proof else { return Ok(()) };
    store.read().await?.session(hash).await?.map(drop).ok_or_else(Error::unknown_token)
}

fn new_session() -> SessionId {
    SessionId::random(&mut rand::rng())
}
