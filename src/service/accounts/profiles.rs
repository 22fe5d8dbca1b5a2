//! What others see of a player, and the leaderboard.

use super::Accounts;
use crate::game::{PlayerId, Rating, Refusal, Time};
use crate::rules::{Variant, message};
use crate::service::{Error, Page, PageRequest, Player, Proven, Result};
use crate::store::{Db, PlayerFilter, StoreError};
use crate::text::PlayerName;

pub struct Profile {
    pub player: Player,
    pub ratings: Vec<(Variant, Rating)>,
}

/// `None` leaves a part as it is.
pub struct PlayerEdit {
    pub name: Option<Option<PlayerName>>,
    pub is_bot: Option<bool>,
}

impl Accounts {
    pub async fn player(&self, caller: &Proven) -> Result<Player> {
        self.store.read().await?.player(&caller.player).await?.ok_or_else(Error::unknown_token)
    }

    pub async fn own_profile(&self, caller: &Proven) -> Result<Profile> {
        let player = self.player(caller).await?;
        Ok(profile(&mut self.store.read().await?, player, (self.clock)()).await?)
    }

    /// A guest has none, and a banned player's is not shown.
    pub async fn profile(&self, _: &Proven, id: &PlayerId) -> Result<Profile> {
        let db = &mut self.store.read().await?;
        let player = db.player(id).await?.filter(|player| player.has_login() && !player.is_banned);
        Ok(profile(db, player.ok_or_else(Error::no_such_player)?, (self.clock)()).await?)
    }

    pub async fn profiles(
        &self,
        caller: &Proven,
        text: Option<String>,
        page: PageRequest,
    ) -> Result<Page<Profile>> {
        let (filter, now) = (PlayerFilter { text, shows_all: false }, (self.clock)());
        let list = async move |mut db: Db| {
            let Page { items: players, damaged, next } = db.players(&filter, &page).await?;
            let mut items = Vec::new();
            for player in players {
                items.push(profile(&mut db, player, now).await?);
            }
            Ok(Page { items, damaged, next })
        };
        self.lists.read(caller.player.as_str(), list).await
    }

    pub async fn leaderboard(
        &self,
        caller: &Proven,
        variant: Variant,
        has_provisional: bool,
        page: PageRequest,
    ) -> Result<Page<(Player, Rating)>> {
        let now = (self.clock)();
        let list = async move |mut db: Db| db.leaderboard(variant, has_provisional, now, &page).await;
        self.lists.read(caller.player.as_str(), list).await
    }

    pub async fn edit(&self, caller: &Proven, PlayerEdit { name, is_bot }: PlayerEdit) -> Result<Profile> {
        let (id, now) = (caller.player.clone(), (self.clock)());
        self.store
            .transact(async move |mut tx| {
                let mut player = in_good_standing(tx.hold_player(&id).await?)?;
                match (player.is_bot, is_bot) {
                    (true, Some(false)) => {
                        let message = message!("A bot stays a bot.", "机器人账号不能改回普通账号。");
                        return Err(Refusal::Invalid { field: "bot", message }.into());
                    }
                    // They were made by, or for, a person.
                    (false, Some(true)) => tx.close_seeks_of(&id).await?,
                    _ => {}
                }
                player.is_bot = is_bot.unwrap_or(player.is_bot);
                player.name = name.map_or(player.name, |name| name.map(String::from));
                tx.update_player(&player).await?;
                Ok(profile(&mut tx, player, now).await?)
            })
            .await
    }
}

async fn profile(db: &mut Db, player: Player, now: Time) -> std::result::Result<Profile, StoreError> {
    Ok(Profile { ratings: db.ratings(&player.id, now).await?, player })
}

/// For a caller, whose account may have been deleted or banned since the request was let in.
pub(in crate::service) fn in_good_standing(caller: Option<Player>) -> Result<Player> {
    let player = caller.ok_or_else(Error::unknown_token)?;
    if player.is_banned { Err(Error::Banned) } else { Ok(player) }
}
