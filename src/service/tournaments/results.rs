//! An arbiter's word on a board: its result, and the record of what was played there.

use super::rulings::require_impartial;
use super::{Loaded, Tournaments, as_arbiter, lock_as_arbiter};
use crate::game::{Decision, Game, GameId, PairingId, Refusal, TournamentId};
use crate::rules::{Side, message};
use crate::service::error::until_settled;
use crate::service::games::Change;
use crate::service::games::access::load_own;
use crate::service::{Board, Caller, Charter, Error, Proven, Result, Viewer};
use crate::tournament::{Pairing, PairingResult};

/// `None` leaves a part as it is.
#[derive(Clone)]
pub struct BoardEdit {
    pub result: Option<Option<PairingResult>>,
    /// One of the arbiter's own games, as the record of what was played.
    pub game: Option<GameId>,
}

impl Tournaments {
    /// A result ends the board's online game, or corrects it.
    pub async fn edit_board(
        &self,
        caller: &Proven,
        id: &TournamentId,
        pairing: &PairingId,
        edit: BoardEdit,
    ) -> Result<(Loaded, Board)> {
        let board = until_settled(|| self.try_edit_board(caller, id, pairing, edit.clone())).await?;
        Ok((self.entries(&Viewer::Player(Caller::clone(caller)), id).await?, board))
    }

    async fn try_edit_board(
        &self,
        caller: &Proven,
        id: &TournamentId,
        pairing: &PairingId,
        edit: BoardEdit,
    ) -> Result<Board> {
        let charter = as_arbiter(&mut self.store.read().await?, caller, id).await?;
        let old = self.store.read().await?.board(id, pairing).await?.ok_or_else(Error::no_such_pairing)?;
        let Pairing::Game { seats, result } = old.pairing else {
            let message = message!(
                "A bye scores a win, and takes no result or game.",
                "轮空按胜局计分，不用录入结果或棋谱。"
            );
            return Err(Refusal::Invalid { field: "result", message }.into());
        };
        let record = edit.game.filter(|game| old.game.as_ref() != Some(game));
        if let Some(record) = &record {
            require_record_for(&charter, &load_own(&self.store, caller, record, None).await?.game)?;
        }
        let ruling = self.ruling_for(caller, &old, edit.result.flatten(), record.is_some()).await?;
        let pairing = Pairing::Game { seats, result: edit.result.unwrap_or(result) };
        let new = Board { pairing, game: record.clone().or(old.game.clone()), ..old.clone() };
        let (caller, id) = (Caller::clone(caller), id.clone());
        self.store
            .transact(async move |mut tx| {
                let charter = lock_as_arbiter(&mut tx, &caller, &id).await?;
                if tx
                    .board(&id, &old.id)
                    .await?
                    .is_none_or(|now| (now.pairing, now.game) != (old.pairing, old.game.clone()))
                {
                    return Err(Error::Overtaken);
                }
                if let Some(change) = ruling {
                    change.write(&mut tx).await?;
                }
                if let Some(record) = &record {
                    tx.lock_game(record, None).await?;
                    tx.note_known(record, &caller.player)
                        .await?
                        .then_some(())
                        .ok_or_else(Error::no_such_game)?;
                }
                tx.put_board(&id, &new).await?;
                if let Some(replaced) = old.game.filter(|_| record.is_some()) {
                    tx.lock_game(&replaced, None).await?;
                    tx.delete_game_if_all_have_left(&replaced).await?;
                }
                tx.put_charter(&charter).await.map(|()| new).map_err(Error::from)
            })
            .await
    }

    /// What a board's new `result` does to the game that is played there online.
    async fn ruling_for(
        &self,
        caller: &Caller,
        board: &Board,
        result: Option<PairingResult>,
        is_replaced: bool,
    ) -> Result<Option<Change>> {
        let Some(id) = &board.game else { return Ok(None) };
        let Some(mut seated) =
            self.up_to_date(id).await?.filter(|seated| seated.game.state.tournament.is_some())
        else {
            return Ok(None);
        };
        require_impartial(caller, &seated)?;
        let decision = match result {
            None if is_replaced && seated.game.state.is_under_way() => {
                let message = message!(
                    "This board's game is still being played. Give its `result` too.",
                    "这一台的对局还在进行，请同时给出 `result`。"
                );
                return Err(Refusal::Invalid { field: "game", message }.into());
            }
            None => return Ok(None),
            Some(PairingResult::First | PairingResult::SecondAbsent) => {
                Decision::Result { winner: Some(Side::First) }
            }
            Some(PairingResult::Second | PairingResult::FirstAbsent) => {
                Decision::Result { winner: Some(Side::Second) }
            }
            Some(PairingResult::Draw) => Decision::Result { winner: None },
            Some(PairingResult::BothAbsent) => Decision::Abort,
        };
        let read = seated.game.revision();
        // A finished game that has had all its rulings stays as it is, and the pairing overrules it.
        _ = seated.game.rule(decision, None, (self.clock)());
        Ok(Some(Change::since(read, &seated)))
    }
}

fn require_record_for(charter: &Charter, game: &Game) -> Result<()> {
    if game.state.is_online() || game.history().variant() != charter.terms.variant() {
        let message = message!(
            "`game` must be of the tournament's variant, and imported or played at one device.",
            "`game` 须是本比赛的棋种，并且是导入的棋谱或同屏对局。"
        );
        return Err(Refusal::Invalid { field: "game", message }.into());
    }
    Ok(())
}
