//! Starting a game again. Online that is a rematch: the first player to ask opens it, and the second joins it.

use super::{Invitation, Lobby};
use crate::game::{Game, GameId, Phase, Refusal, Snapshot, StateConflict};
use crate::rules::message;
use crate::service::error::until_settled;
use crate::service::games::Change;
use crate::service::games::access::load_own;
use crate::service::webhooks::Webhook;
use crate::service::{Call, Caller, Error, Result, Seated};

impl Lobby {
    /// A new game with the same start and settings.
    pub async fn restart(
        &self,
        call: &Call,
        id: &GameId,
        version: Option<u64>,
        swap_sides: bool,
    ) -> Result<Seated<Game>> {
        let restart = until_settled(|| async {
            let old = load_own(&self.store, &call.caller, id, version).await?;
            let side =
                old.seat.and_then(|seat| old.game.state.side_of(seat)).unwrap_or(old.game.progress().turn);
            let snapshot = old.game.restarted(side, swap_sides);
            if old.game.state.is_online() {
                return self.rematch(call, old, snapshot).await;
            }
            let mut game = self.games.open(snapshot, old.game.state.title);
            game.state.problem = old.game.state.problem;
            self.games.store_new(call, game, None).await
        });
        self.games.create_once(call, restart).await
    }

    /// Either player can call off a rematch that is still waiting, and can then ask anew.
    pub async fn call_off_rematch(&self, caller: &Caller, id: &GameId) -> Result<()> {
        until_settled(|| async {
            let (mut old, now) = (load_own(&self.store, caller, id, None).await?, (self.clock)());
            let Some(rematch) = old.game.state.rematch.clone() else { return Ok(()) };
            let mut changes = Vec::new();
            if let Some(Invitation { mut table, .. }) = self.invitation_to(&rematch).await? {
                if table.game.state.phase != Phase::Waiting {
                    let message = message!("The rematch has begun already.", "新的一局已经开始了。");
                    return Err(Error::refused_by(old, StateConflict::SeatTaken.because(message)));
                }
                let read = table.game.revision();
                table.game.call_off(now);
                changes.push((rematch, Change::since(read, &table)));
            }
            let read = old.game.revision();
            old.game.name_rematch(None, now);
            changes.push((id.clone(), Change::since(read, &old)));
            changes.sort_by(|(one, _), (other, _)| one.cmp(other));
            self.store
                .transact(async |mut tx| {
                    for (_, change) in changes {
                        change.write(&mut tx).await?;
                    }
                    Ok(())
                })
                .await
        })
        .await
    }

    async fn rematch(&self, call: &Call, mut old: Seated<Game>, snapshot: Snapshot) -> Result<Seated<Game>> {
        if old.game.state.outcome().is_none() {
            let message =
                message!("A rematch can be proposed once this game is over.", "本局结束后才能再来一局。");
            return Err(Refusal::Forbidden(message).into());
        }
        if old.game.state.tournament.is_some() {
            let message = message!(
                "A tournament's game has no rematch. Send a challenge.",
                "比赛的对局不能再来一局，可以另行挑战。"
            );
            return Err(Refusal::Forbidden(message).into());
        }
        if let Some(id) = &old.game.state.rematch
            && let Some(invitation) = self.invitation_to(id).await?
            && invitation.table.game.state.outcome().is_none()
        {
            if old.opponent().is_none() {
                self.games.release_seat(id, call.player()).await?;
            }
            let Some(own) = self.own_game(call, id).await? else { return self.join(call, invitation).await };
            call.use_key_alone(&self.store, id.as_str()).await?;
            return Ok(own);
        }
        let (read, mut rematch) =
            (old.game.revision(), self.games.open(snapshot, old.game.state.title.clone()));
        // The seat is kept for the old opponent, so there is no code that could give it to another.
        rematch.state.invite.take_if(|_| old.opponent().is_some());
        rematch.state.is_rated = old.game.state.is_rated && old.opponent().is_some();
        old.game.name_rematch(Some(rematch.state.id.clone()), (self.clock)());
        let offer =
            old.seat.and_then(|seat| old.game.state.side_of(seat)).map(|by| Webhook::offer(&old.game, by));
        self.games.store_new(call, rematch, Some(Change::since(read, &old).telling(offer))).await
    }
}
