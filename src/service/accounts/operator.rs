//! What the operator can do to any player.

use std::net::Ipv4Addr;

use super::{Accounts, Password, Username};
use crate::game::{PlayerId, Refusal};
use crate::rules::message;
use crate::service::{Error, Page, PageRequest, Player, Result};
use crate::store::{Notice, PlayerFilter, Secrets};
use crate::text::PlayerName;

/// `None` leaves a part as it is.
pub struct Renaming {
    pub name: Option<PlayerName>,
    pub username: Option<Username>,
}

impl Accounts {
    /// Guests and banned players too.
    pub async fn all_players(&self, text: Option<String>, page: &PageRequest) -> Result<Page<Player>> {
        Ok(self.store.read_list().await?.players(&PlayerFilter { text, shows_all: true }, page).await?)
    }

    /// By id or by username. Anyone can take another's id for a username, so a text that is both is refused.
    pub async fn find(&self, text: &str) -> Result<Player> {
        let mut db = self.store.read().await?;
        let by_id = match text.parse() {
            Ok(id) => db.player(&id).await?,
            Err(_) => None,
        };
        match (by_id, db.login(text).await?.map(|(player, _)| player)) {
            (Some(Player { id: one, .. }), Some(Player { id: other, .. })) if one != other => {
                Err(Error::from(Refusal::Forbidden(message!(
                    "This is one player's id, and the username of the player {other}. Rename that one first.",
                    "这既是一位棋手的编号，又是棋手 {other} 的用户名。请先给后者改名。"
                ))))
            }
            (by_id, by_username) => by_id.or(by_username).ok_or_else(Error::no_such_player),
        }
    }

    /// The player's sessions and games stay, so lifting the ban gives all back.
    pub async fn set_banned(&self, id: PlayerId, is_banned: bool) -> Result<()> {
        if id.is_local() {
            return Err(Refusal::Forbidden(message!(
                "The owner cannot be banned.",
                "不能封禁服务器的主人。"
            ))
            .into());
        }
        self.store
            .transact(async move |mut tx| {
                let player = tx.hold_player(&id).await?.ok_or_else(Error::no_such_player)?;
                tx.update_player(&Player { is_banned, ..player }).await?;
                if is_banned {
                    tx.close_seeks_of(&id).await?;
                    tx.announce(Notice::Account(id));
                }
                Ok(())
            })
            .await
    }

    pub async fn rename(&self, id: PlayerId, Renaming { name, username }: Renaming) -> Result<()> {
        self.store
            .transact(async move |mut tx| {
                let player = tx.hold_player(&id).await?.ok_or_else(Error::no_such_player)?;
                if let Some(username) = username {
                    require_password(&player)?;
                    tx.set_username(&id, username.as_str()).await?;
                }
                Ok(tx
                    .update_player(&Player { name: name.map(String::from).or(player.name), ..player })
                    .await?)
            })
            .await
    }

    /// Whoever had the account may have its recovery code too, so that ends with the sessions.
    pub async fn reset_password(&self, id: PlayerId) -> Result<Password> {
        let password = Password::random();
        let password_hash = self.passwords.hash(Ipv4Addr::LOCALHOST.into(), password.clone()).await?;
        self.store
            .transact(async move |mut tx| {
                require_password(&tx.hold_player(&id).await?.ok_or_else(Error::no_such_player)?)?;
                tx.set_secrets(&id, &Secrets { password_hash, recovery_hash: None }).await?;
                tx.end_sessions(&id, None).await?;
                Ok(password)
            })
            .await
    }
}

fn require_password(player: &Player) -> Result<()> {
    let message = message!("This player has no username or password.", "这位棋手没有用户名和密码。");
    if player.username.is_some() { Ok(()) } else { Err(Refusal::Forbidden(message).into()) }
}
