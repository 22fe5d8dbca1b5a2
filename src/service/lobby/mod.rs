//! Bringing other people to a game: seeks, invitations, rematches and share keys.

mod rematch;
mod seeks;
mod sharing;

use std::sync::Arc;

pub use seeks::{MOST_CHALLENGES, NewSeek};

use super::call::resource;
use super::error::until_settled;
use super::games::Change;
use super::games::access::{load_any, load_own, stale_version};
use super::{Call, Error, Games, Proven, Result, Seated, WallClock};
use crate::game::{Game, GameId, InviteCode, Phase, Seat, StateConflict};
use crate::rules::{Side, message};
use crate::store::Store;

pub struct Lobby {
    pub(super) store: Store,
    pub(super) clock: WallClock,
    pub(super) games: Arc<Games>,
}

/// An online game, as one who is asked to it sees it.
pub struct Invitation {
    pub table: Seated<Game>,
    /// The side that the guest takes.
    pub side: Side,
}

impl Lobby {
    pub async fn invitation(&self, code: &InviteCode) -> Result<Invitation> {
        let id =
            self.store.read().await?.game_with_invite(code).await?.ok_or_else(Error::no_such_invitation)?;
        self.invitation_to(&id).await?.ok_or_else(Error::no_such_invitation)
    }

    /// `None` if the game was deleted or came to nothing.
    async fn invitation_to(&self, id: &GameId) -> Result<Option<Invitation>> {
        let Some(mut table) = load_any(&self.store, id).await? else { return Ok(None) };
        if table.game.state.phase == Phase::Waiting {
            table.game.expire((self.clock)());
        }
        let has_lapsed = table.game.state.outcome().is_some_and(|outcome| !outcome.is_result());
        let host = table.game.state.settings.seating.side().filter(|_| !has_lapsed);
        Ok(host.map(|host| Invitation { table, side: !host }))
    }

    pub async fn accept(&self, call: &Call, code: &InviteCode, version: Option<u64>) -> Result<Seated<Game>> {
        // The host knows the game's id, so a seat without a token would be open to them.
        Proven::try_from(call.caller.clone())?;
        let accept = until_settled(|| async {
            let id = self
                .store
                .read()
                .await?
                .game_with_invite(code)
                .await?
                .ok_or_else(Error::no_such_invitation)?;
            let Some(own) = self.own_game(call, &id).await? else {
                let invitation = self.invitation_to(&id).await?.ok_or_else(Error::no_such_invitation)?;
                let state = &invitation.table.game.state;
                if state.phase == Phase::Waiting && version.is_some_and(|version| version != state.version) {
                    return Err(stale_version(state.version).into());
                }
                return self.join(call, invitation).await;
            };
            if own.seat == Some(own.game.state.settings.seating.creators_seat()) {
                let message = message!(
                    "This is your own invitation. Send it to your opponent.",
                    "这是你自己的邀请，请把它发给对手。"
                );
                return Err(Error::refused_by(own, StateConflict::SeatTaken.because(message)));
            }
            call.use_key_alone(&self.store, id.as_str()).await?;
            Ok(own)
        });
        let again = async |used| load_own(&self.store, &call.caller, &resource(&used)?, None).await;
        call.change_once(&self.store, accept, again).await
    }

    async fn own_game(&self, call: &Call, id: &GameId) -> Result<Option<Seated<Game>>> {
        match load_own(&self.store, &call.caller, id, None).await {
            Err(Error::NotFound(_)) => Ok(None),
            found => found.map(Some),
        }
    }

    async fn join(&self, call: &Call, Invitation { mut table, side }: Invitation) -> Result<Seated<Game>> {
        let (id, read) = (table.game.state.id.clone(), table.game.revision());
        if table.game.state.phase != Phase::Waiting {
            // Another request of the same player may have taken the seat since this one looked.
            if self.own_game(call, &id).await?.is_some() {
                return Err(Error::Overtaken);
            }
            let message = message!("Someone else has taken this seat.", "这个座位已经有人了。");
            return Err(StateConflict::SeatTaken.because(message).into());
        }
        if table.player.as_ref() == Some(call.player()) {
            // The host's own other request has made the game since this one looked.
            return Err(Error::Overtaken);
        }
        let host = table.player.as_ref().ok_or_else(Error::no_such_invitation)?;
        if self.store.read().await?.player(host).await?.is_none_or(|host| host.is_banned) {
            return Err(Error::no_such_invitation());
        }
        table.game.begin((self.clock)());
        let change = Change::since(read, &table).seating(call.player(), Seat::Side(side));
        let storage = self.games.limits.storage_of(&call.caller);
        call.transact(&self.store, id.as_str(), async move |mut tx| {
            storage.add(&mut tx, 1, change.bytes).await?;
            change.write(&mut tx).await
        })
        .await?;
        load_own(&self.store, &call.caller, &id, None).await
    }
}
