//! Keys with which anyone can watch a game.

use super::Lobby;
use crate::game::{GameId, ShareKey};
use crate::rules::message;
use crate::service::games::access::{self, load_own};
use crate::service::{Call, Error, Proven, Result};
use crate::store::Notice;

impl Lobby {
    /// The same key, until its player revokes it.
    pub async fn share(&self, call: &Call, id: &GameId, version: Option<u64>) -> Result<ShareKey> {
        let share = async {
            load_own(&self.store, &call.caller, id, version).await?;
            let (game, player, fresh) =
                (id.clone(), call.player().clone(), ShareKey::random(&mut rand::rng()));
            call.transact(&self.store, id.as_str(), async move |mut tx| {
                tx.share(&game, &player, &fresh).await?.ok_or_else(Error::no_such_game)
            })
            .await
        };
        let again = async |_| {
            let mut stored = access::stored(&self.store, id).await?.ok_or_else(Error::no_such_game)?;
            let place = access::place_of(&stored, &call.caller)?;
            let revoked =
                || Error::NotFound(message!("The share key has been revoked.", "分享密钥已被撤销。"));
            stored.occupants[place].share_key.take().ok_or_else(revoked)
        };
        call.change_once(&self.store, share, again).await
    }

    pub async fn unshare(&self, caller: &Proven, id: &GameId) -> Result<()> {
        access::place_of(&access::stored(&self.store, id).await?.ok_or_else(Error::no_such_game)?, caller)?;
        let (id, player) = (id.clone(), caller.player.clone());
        self.store
            .transact(async move |mut tx| {
                tx.unshare(&id, &player).await?;
                tx.announce(Notice::Game { id, players: Vec::new() });
                Ok(())
            })
            .await
    }
}
