//! What players write about their games. A comment is its writer's own: no opponent or spectator sees it.

use super::Records;
use crate::game::{Game, GameId};
use crate::record::Notes;
use crate::record::{MOST_COMMENT_BYTES, too_many_comments};
use crate::service::error::until_settled;
use crate::service::games::access::{load_own, named_ply};
use crate::service::{Caller, Error, Result, Seated};
use crate::text::Comment;

impl Records {
    pub(super) async fn notes(&self, seated: &Seated<Game>) -> Result<Notes> {
        let notes = self.store.read().await?.notes(&seated.game.state.id, seated.player.as_ref()).await?;
        let mut notes = notes.until(seated.game.line.ply());
        if seated.seat.is_none() {
            notes.comments.clear();
            for variation in &mut notes.variations {
                variation.comments.clear();
                variation.introduction = None;
            }
        }
        Ok(notes)
    }

    /// The game's version stays.
    pub async fn comment(
        &self,
        caller: &Caller,
        id: &GameId,
        version: Option<u64>,
        ply: Option<usize>,
        text: &Comment,
    ) -> Result<()> {
        until_settled(|| async {
            let game = load_own(&self.store, caller, id, version).await?.game;
            let ply = named_ply(&game.line, ply)?;
            let (id, read, player, text) =
                (id.clone(), game.state.version, caller.player.clone(), text.trim().to_owned());
            let storage = self.limits.storage_of(caller);
            self.store
                .transact(async move |mut tx| {
                    storage.lock(&mut tx).await?;
                    tx.lock_game(&id, Some(read)).await?;
                    let before = tx.comment_bytes(&id, &player).await?;
                    tx.set_comment(&id, &player, ply, &text).await?;
                    let after = tx.comment_bytes(&id, &player).await?;
                    if after > before.max(MOST_COMMENT_BYTES as i64) {
                        return Err(Error::Record(too_many_comments()));
                    }
                    tx.add_to_seat(&id, &player, after - before)
                        .await?
                        .then_some(())
                        .ok_or_else(Error::no_such_game)?;
                    storage.add(&mut tx, 0, after - before).await
                })
                .await
        })
        .await
    }
}
