//! Problems: sharing a save, judging the moves of a try, and who has solved what.

pub(super) mod access;
pub(super) mod judge;

use std::collections::HashMap;

pub use access::Reader;
pub use judge::standing;

use super::lists::Lists;
use super::{Call, Error, Page, PageRequest, Proven, Result};
use crate::game::{Attempt, SaveId, ShareKey};
use crate::rules::message;
use crate::store::Store;

pub struct Problems {
    pub(super) store: Store,
    pub(super) lists: Lists,
}

impl Problems {
    /// The same key, until its owner revokes it.
    pub async fn share(&self, call: &Call, id: &SaveId) -> Result<ShareKey> {
        let share = async {
            access::require_token_if_shared(&self.store, &call.caller, id).await?;
            let (save, player, fresh) =
                (id.clone(), call.player().clone(), ShareKey::random(&mut rand::rng()));
            call.transact(&self.store, id.as_str(), async move |mut tx| {
                tx.share_save(&save, &player, &fresh).await?.ok_or_else(Error::no_such_save)
            })
            .await
        };
        let again = async |_| {
            access::require_token_if_shared(&self.store, &call.caller, id).await?;
            let revoked =
                || Error::NotFound(message!("The share key has been revoked.", "分享密钥已被撤销。"));
            self.store.read().await?.key_of_save(id, call.player()).await?.ok_or_else(revoked)
        };
        call.change_once(&self.store, share, again).await
    }

    pub async fn unshare(&self, caller: &Proven, id: &SaveId) -> Result<()> {
        let (id, player) = (id.clone(), caller.player.clone());
        let was_there = self.store.transact(async move |mut tx| tx.unshare_save(&id, &player).await).await?;
        if was_there { Ok(()) } else { Err(Error::no_such_save()) }
    }

    /// The library's entries that the caller has tried, each with whether it is solved.
    pub async fn progress(&self, caller: &Proven) -> Result<HashMap<String, bool>> {
        Ok(self.store.read().await?.progress(&caller.player).await?)
    }

    pub async fn attempts(&self, caller: &Proven, id: &SaveId, page: PageRequest) -> Result<Page<Attempt>> {
        let id = access::own(&self.store, caller, id).await?.id;
        self.lists.read(caller.player.as_str(), async move |mut db| db.attempts(&id, None, &page).await).await
    }
}
