//! Deleting an account. Its tokens end last, so a deletion that is cut short can be asked for again.

use super::Accounts;
use crate::game::{Mode, PlayerId, Status, Time};
use crate::service::error::until_settled;
use crate::service::{
    Action, Call, Caller, Cursor, Error, GameFilter, PageRequest, Player, Proven, Result, tournaments,
};
use crate::store::{Notice, Tx, Usage};

/// An account's games go so many to a transaction, so that live games can write in between.
const GAMES_AT_ONCE: u16 = 200;

impl Accounts {
    /// `local` starts afresh.
    pub async fn delete(&self, caller: &Proven) -> Result<()> {
        until_settled(|| async {
            for status in [Status::Playing, Status::Paused] {
                self.resign_online_games(caller, status).await?;
            }
            let player = || caller.player.clone();
            while self
                .store
                .transact({
                    let player = player();
                    |tx| delete_some_games(tx, player)
                })
                .await?
            {}
            self.store
                .transact({
                    let player = player();
                    |tx| delete_the_rest(tx, player)
                })
                .await
        })
        .await
    }

    async fn resign_online_games(&self, caller: &Proven, status: Status) -> Result<()> {
        let filter = GameFilter { mode: Some(Mode::Online), status: Some(status), ..GameFilter::default() };
        let call = Call::new(Caller::clone(caller), None, false, (self.clock)());
        let mut next = Some(Cursor::default());
        while let Some(after) = next {
            let page = self.games.list(caller, &filter, &PageRequest { after, limit: GAMES_AT_ONCE }).await?;
            if !page.damaged.is_empty() {
                return Err(Error::Damaged("online game".into()));
            }
            for seated in page.items {
                match self.games.act(&call, &seated.game.state.id, None, Action::Resign(None)).await {
                    // The game has ended or moved on. If it is still open, the deletion will start again.
                    Ok(_) | Err(Error::Refused(..) | Error::NotFound(_)) => {}
                    Err(error) => return Err(error),
                }
            }
            next = page.next;
        }
        Ok(())
    }
}

/// Says whether there may be more.
async fn delete_some_games(mut tx: Tx, player: PlayerId) -> Result<bool> {
    tx.lock_player(&player).await?;
    let Usage { items, bytes } = tx.delete_offline_games(&player, None, GAMES_AT_ONCE.into()).await?;
    tx.add_usage(&player, Usage { items: -items, bytes: -bytes }).await?;
    Ok(tx.delete_some_of_index(&player).await? || items == i64::from(GAMES_AT_ONCE))
}

async fn delete_the_rest(mut tx: Tx, player: PlayerId) -> Result<()> {
    let joined = tx.joined_tournaments(&player).await?;
    for id in &joined {
        tournaments::leave(&mut tx, id, &player).await?;
    }
    if !tx.lock_player(&player).await? {
        return Err(Error::unknown_token());
    }
    tx.lock_games_of(&player).await?;
    if tx.has_opponents(&player).await? || tx.joined_tournaments(&player).await? != joined {
        return Err(Error::Overtaken);
    }
    tx.close_seeks_of(&player).await?;
    tx.delete_player(&player).await?;
    for id in &joined {
        if !tx.has_members(id).await? {
            tx.delete_tournament(id).await?;
        }
    }
    if player.is_local() {
        tx.insert_player(&Player::guest(player.clone(), None, Time(0))).await?;
    }
    tx.announce(Notice::Account(player));
    Ok(())
}
