//! Bringing other people to a game: invitations, rematches and share keys.

use super::commands::stale_version;
use super::error::until_settled;
use super::{Call, Error, Result, Seated, Service};
use crate::game::{Conflict, Game, GameId, InviteCode, Phase, PlayerId, Refusal, Seat, ShareKey, Snapshot};
use crate::rules::{Ending, Side, message};
use crate::store::{Access, Mark, Write};

pub struct Invitation {
    pub game: Game,
    /// The side that the guest takes.
    pub side: Side,
    pub host: Option<String>,
}

impl Service {
    pub async fn invitation(&self, code: &InviteCode) -> Result<Invitation> {
        let id = self.store.game_with_invite(code).await?.ok_or_else(no_such_invitation)?;
        self.invitation_to(&id).await?.ok_or_else(no_such_invitation)
    }

    /// `None` if the game was deleted or came to nothing.
    async fn invitation_to(&self, id: &GameId) -> Result<Option<Invitation>> {
        let Some(Seated { mut game, names, .. }) = self.store.game(id, Access::Server).await? else {
            return Ok(None);
        };
        if game.state.phase == Phase::Waiting {
            game.expire(self.now());
        }
        let has_lapsed = game.state.outcome().is_some_and(|outcome| outcome.reason == Ending::Aborted);
        let host = game.state.settings.seating.side().filter(|_| !has_lapsed);
        Ok(host.map(|host| Invitation { game, side: !host, host: names[host].clone() }))
    }

    pub async fn accept_invitation(
        &self,
        call: &Call,
        code: &InviteCode,
        version: Option<u64>,
    ) -> Result<Seated<Game>> {
        let accept = until_settled(|| async {
            let id = self.store.game_with_invite(code).await?.ok_or_else(no_such_invitation)?;
            let Some(own) = self.store.game(&id, Access::Player(&call.player)).await? else {
                let invitation = self.invitation_to(&id).await?.ok_or_else(no_such_invitation)?;
                let state = &invitation.game.state;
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
                return Err(Error::refused_by(own, Conflict::SeatTaken.because(message)));
            }
            self.commit_call(call, Write::default(), id.as_str()).await?;
            Ok(own)
        });
        self.game_once(call, accept).await
    }

    async fn join(&self, call: &Call, Invitation { mut game, side, .. }: Invitation) -> Result<Seated<Game>> {
        let (id, read) = (game.state.id.clone(), Mark::of(&game));
        if game.state.phase != Phase::Waiting {
            // Another request of the same player may have taken the seat since this one looked.
            if self.store.game(&id, Access::Player(&call.player)).await?.is_some() {
                return Err(Error::Overtaken);
            }
            let message = message!("Someone else has taken this seat.", "这个座位已经有人了。");
            return Err(Conflict::SeatTaken.because(message).into());
        }
        game.begin(self.now());
        let write = self.adding_for(&call.player, 1).update_game(&game, read);
        self.commit_call(call, write.seat(&game.state, &call.player, Seat::Side(side)), id.as_str()).await?;
        self.own_game(&call.player, &id).await
    }

    /// The first player to ask opens the rematch, and the second joins it.
    pub(super) async fn rematch(
        &self,
        call: &Call,
        mut old: Game,
        snapshot: Snapshot,
    ) -> Result<Seated<Game>> {
        if old.state.outcome().is_none() {
            let message =
                message!("A rematch can be proposed once this game is over.", "本局结束后才能再来一局。");
            return Err(Refusal::Forbidden(message).into());
        }
        if let Some(id) = &old.state.rematch
            && let Some(invitation) = self.invitation_to(id).await?
            && invitation.game.state.outcome().is_none()
        {
            let Some(own) = self.store.game(id, Access::Player(&call.player)).await? else {
                return self.join(call, invitation).await;
            };
            self.commit_call(call, Write::default(), id.as_str()).await?;
            return Ok(own);
        }
        let (title, read) = (old.state.title.clone(), Mark::of(&old));
        let has_opponent = self.store.seat_count(&old.state.id).await? > 1;
        self.open_game(call, snapshot, title, |write, rematch| {
            // The seat is kept for the old opponent, so there is no code that could give it to another.
            rematch.invite.take_if(|_| has_opponent);
            old.name_rematch(rematch.id.clone(), self.now());
            write.update_game(&old, read)
        })
        .await
    }

    /// The key with which anyone can watch a game: the same one until its player revokes it.
    pub async fn share(&self, call: &Call, id: &GameId, version: Option<u64>) -> Result<ShareKey> {
        let share = until_settled(|| async {
            self.game_at_version(&call.player, id, version).await?;
            let write = Write::default().share(id, &call.player, &ShareKey::random(&mut rand::rng()));
            self.commit_call(call, write, id.as_str()).await
        });
        self.once(call, share, async |_| Ok(())).await?;
        let revoked = || Error::NotFound(message!("The share key has been revoked.", "分享密钥已被撤销。"));
        self.store.share_key(id, &call.player).await?.ok_or_else(revoked)
    }

    pub async fn unshare(&self, player: &PlayerId, id: &GameId) -> Result<()> {
        match self.store.commit(Write::default().unshare(id, player)).await.map_err(Error::from) {
            Err(Error::Overtaken) => Err(Error::no_such_game()),
            other => other,
        }
    }
}

fn no_such_invitation() -> Error {
    Error::NotFound(message!(
        "No invitation has this code. It may have been withdrawn or have lapsed.",
        "找不到这个邀请，它可能已被撤回或已过期。"
    ))
}
