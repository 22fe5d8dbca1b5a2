//! Taking a username and a password, and signing in with them.
//!
//! A hash takes too long for a transaction. So a secret is checked first, and the transaction then makes sure that it
//! is still the player's.

use std::net::IpAddr;

use super::guesses::Guess;
use super::profiles::in_good_standing;
use super::sessions::{MOST_SESSIONS, confirm, require_own_sign_in};
use super::{Accounts, Password, RecoveryCode, Token, Username};
use crate::game::{PlayerId, SessionId, Time};
use crate::rules::message;
use crate::service::{Caller, Error, Player, Proven, Result};
use crate::store::{Secrets, Session, Tx};
use crate::text::DeviceName;

pub struct NewLogin {
    pub username: Username,
    pub password: Password,
    pub current_password: Option<Password>,
}

/// Who wants in, and from where.
pub struct SignIn {
    pub username: String,
    pub device: Option<DeviceName>,
    pub address: IpAddr,
}

pub struct SignedIn {
    pub session: SessionId,
    pub token: Token,
    pub player: Player,
}

impl Accounts {
    /// The recovery code is new each time. A player without a name takes the username for one.
    pub async fn set_login(&self, caller: &Proven, login: NewLogin, address: IpAddr) -> Result<RecoveryCode> {
        require_own_sign_in(caller)?;
        let NewLogin { username, password, current_password } = login;
        let old = self.store.read().await?.secrets(&caller.player).await?;
        let ends_others = old.is_some() && current_password.as_ref() != Some(&password);
        if let Some(Secrets { password_hash, .. }) = old.clone() {
            let guess = Guess::new(address, caller.player.as_str());
            let current = current_password.ok_or(Error::WrongCurrentPassword)?;
            if !self.passwords.check(guess, current, Some(password_hash)).await? {
                return Err(Error::WrongCurrentPassword);
            }
        }
        let (secrets, code) = self.new_secrets(address, password).await?;
        let caller = Caller::clone(caller);
        self.store
            .transact(async move |mut tx| {
                let player =
                    hold_unchanged(&mut tx, &caller.player, old).await?.ok_or(Error::WrongCurrentPassword)?;
                confirm(&mut tx, &caller).await?;
                tx.set_username(&player.id, username.as_str()).await?;
                tx.set_secrets(&player.id, &secrets).await?;
                if ends_others {
                    tx.end_sessions(&player.id, caller.session()).await?;
                }
                let name = player.name.or_else(|| Some(username.as_str().to_owned()));
                tx.update_player(&Player { name, ..player }).await?;
                Ok(code)
            })
            .await
    }

    pub async fn sign_in(&self, who: SignIn, password: Password) -> Result<SignedIn> {
        let wrong =
            || Error::Unauthorized(message!("The username or the password is wrong.", "用户名或密码不对。"));
        let (player, secrets) = self.store.read().await?.login(&who.username).await?.unzip();
        let stored = secrets.as_ref().map(|secrets| secrets.password_hash.clone());
        let is_right = self.passwords.check(Guess::new(who.address, &who.username), password, stored).await?;
        let (player, now) = (player.filter(|_| is_right).ok_or_else(wrong)?, (self.clock)());
        self.store
            .transact(async move |mut tx| {
                let player = hold_unchanged(&mut tx, &player.id, secrets).await?.ok_or_else(wrong)?;
                open_session(&mut tx, player, who.device, now).await
            })
            .await
    }

    /// The code works once, and every other session ends.
    pub async fn recover(
        &self,
        who: SignIn,
        code: RecoveryCode,
        password: Password,
    ) -> Result<(SignedIn, RecoveryCode)> {
        let wrong = || {
            Error::Unauthorized(message!(
                "The username or the recovery code is wrong.",
                "用户名或恢复码不对。"
            ))
        };
        let (player, old) = self.store.read().await?.login(&who.username).await?.unzip();
        let stored = old.as_ref().and_then(|secrets| secrets.recovery_hash.as_deref());
        let is_right = self.passwords.check_code(&Guess::new(who.address, &who.username), &code, stored)?;
        let player = player.filter(|_| is_right).ok_or_else(wrong)?;
        let ((secrets, code), now) = (self.new_secrets(who.address, password).await?, (self.clock)());
        self.store
            .transact(async move |mut tx| {
                let player = hold_unchanged(&mut tx, &player.id, old).await?.ok_or_else(wrong)?;
                tx.set_secrets(&player.id, &secrets).await?;
                tx.end_sessions(&player.id, None).await?;
                Ok((open_session(&mut tx, player, who.device, now).await?, code))
            })
            .await
    }

    async fn new_secrets(&self, address: IpAddr, password: Password) -> Result<(Secrets, RecoveryCode)> {
        let (password_hash, code) = (self.passwords.hash(address, password).await?, RecoveryCode::random());
        Ok((Secrets { password_hash, recovery_hash: Some(code.hash()) }, code))
    }
}

/// `None` if the player's secrets are no longer those that were `checked`.
async fn hold_unchanged(tx: &mut Tx, id: &PlayerId, checked: Option<Secrets>) -> Result<Option<Player>> {
    let player = in_good_standing(tx.hold_player(id).await?)?;
    Ok((tx.secrets(id).await? == checked).then_some(player))
}

async fn open_session(
    tx: &mut Tx,
    player: Player,
    device: Option<DeviceName>,
    now: Time,
) -> Result<SignedIn> {
    let (session, token) = (Session::new(device.map(String::from), now), Token::random());
    tx.end_stale_sessions(&player.id, MOST_SESSIONS as i64 - 1).await?;
    tx.insert_session(&session, &player.id, &token.hash()).await?;
    Ok(SignedIn { session: session.id, token, player })
}
