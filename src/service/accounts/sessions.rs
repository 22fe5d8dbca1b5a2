//! Each token is a session of its own, which can be listed and ended.

use tokio::time::Instant;

use super::profiles::in_good_standing;
use super::{Accounts, Token};
use crate::game::{Millis, PlayerId, Refusal, SessionId};
use crate::rules::message;
use crate::service::call::Proof;
use crate::service::{Caller, Error, Page, PageRequest, Proven, Result};
use crate::store::{Bearer, Db, Notice, Session, TokenHash};

/// One more sign-in ends the session that has been unused longest.
pub const MOST_SESSIONS: usize = 100;

/// A session's last use is stored only this exactly, so that requests cost no writes.
const USE_PRECISION: Millis = Millis::minutes(5);

impl Accounts {
    pub async fn authenticate(&self, token: &Token) -> Result<Caller> {
        if let Some((app_users, jwt)) = self.app_users.as_ref().zip(token.as_jwt()) {
            return Box::pin(app_users.authenticate(&self.store, jwt, (self.clock)())).await;
        }
        let (hash, now) = (token.hash(), (self.clock)());
        let Bearer { session, player, is_new_token, .. } =
            bearer(&mut self.store.read().await?, &hash).await?;
        if is_new_token {
            let (hash, player) = (hash.clone(), player.clone());
            self.store
                .transact(async move |mut tx| {
                    tx.announce(Notice::Account(player));
                    tx.adopt_token(&hash).await
                })
                .await?;
        }
        if now.since(session.last_used_at.unwrap_or(session.created_at)) >= USE_PRECISION {
            // Not waited for, so that reads go on while the database takes no writes.
            let (store, id) = (self.store.clone(), session.id.clone());
            tokio::spawn(
                async move { store.transact(async move |mut tx| tx.note_use(&id, now).await).await },
            );
        }
        Ok(Caller { player, proof: Proof::Token(session.id, hash) })
    }

    pub async fn sessions(&self, caller: &Proven, page: &PageRequest) -> Result<Page<Session>> {
        Ok(self.store.read().await?.sessions(&caller.player, page).await?)
    }

    pub async fn end_session(&self, caller: &Proven, id: SessionId) -> Result<()> {
        let player = caller.player.clone();
        let has_ended = self.store.transact(async move |mut tx| tx.end_session(&player, &id).await).await?;
        if has_ended { Ok(()) } else { Err(Error::no_such_session()) }
    }

    /// The caller's token works until the new one is first used, so an answer lost on the way locks nobody out.
    /// Callers without a token, on an open server, share one session between them.
    pub async fn replace_token(&self, caller: &Proven) -> Result<Token> {
        require_own_sign_in(caller)?;
        let (caller, token, now) = (Caller::clone(caller), Token::random(), (self.clock)());
        self.store
            .transact(async move |mut tx| {
                match caller.session() {
                    Some(id) if tx.prepare_token(id, &token.hash()).await? => {}
                    Some(_) => return Err(Error::unknown_token()),
                    None => tx.prepare_shared_token(&caller.player, &token.hash(), now).await?,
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
                    tx.end_sessions(&player, None).await?;
                }
                tx.insert_session(&Session::new(None, now), &player, &token.hash()).await?;
                Ok(token)
            })
            .await
    }

    /// The token of a link that signs a browser in as `local`. Unless it is used, it ends when the next is made.
    pub async fn link_token(&self) -> Result<Token> {
        let (token, now) = (Token::random(), (self.clock)());
        self.store
            .transact(async move |mut tx| {
                tx.replace_link_session(&PlayerId::local(), &token.hash(), now).await?;
                Ok(token)
            })
            .await
    }
}

async fn bearer(db: &mut Db, hash: &TokenHash) -> Result<Bearer> {
    let bearer = db.bearer(hash).await?.ok_or_else(Error::unknown_token)?;
    if bearer.is_banned { Err(Error::Banned) } else { Ok(bearer) }
}

/// A token or a password of ours would let an app's user in after the app has shut them out.
pub(super) fn require_own_sign_in(caller: &Caller) -> Result<()> {
    let Proof::Jwt { .. } = caller.proof else { return Ok(()) };
    Err(Error::from(Refusal::Forbidden(message!(
        "You sign in through your app, so you have no token or password here.",
        "你是通过所在的应用登录的，在这里没有令牌和密码。"
    ))))
}

/// Fails if the caller would no longer be let in.
pub async fn confirm(db: &mut Db, caller: &Caller) -> Result<()> {
    match &caller.proof {
        Proof::Token(_, hash) => bearer(db, hash).await.map(drop),
        Proof::Jwt { expires } if *expires <= Instant::now() => Err(Error::expired_jwt()),
        Proof::Jwt { .. } => in_good_standing(db.player(&caller.player).await?).map(drop),
        Proof::Operator | Proof::Nothing => Ok(()),
    }
}
