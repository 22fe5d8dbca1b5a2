//! Pairing a round, and taking it back.

use std::collections::BTreeMap;

use super::loaded::Extent;
use super::rulings::lock_own_game;
use super::{Listed, Loaded, Tournaments, as_arbiter, lock_as_arbiter};
use crate::game::{EntrantId, Header, PairingId, PlayerId, Refusal, Time, TournamentId, UndoPolicy};
use crate::rules::{BySide, message};
use crate::service::call::resource;
use crate::service::error::until_settled;
use crate::service::games::Change;
use crate::service::pool::Lane;
use crate::service::{Board, Call, Caller, Charter, Error, Proven, Result, Viewer};
use crate::store::{Notice, Tx, Usage};
use crate::tournament::{self, Conflict};

type Seats = (EntrantId, Option<EntrantId>);
type NewGame = (Change, BySide<PlayerId>);

impl Tournaments {
    /// By the tournament's system, unless the arbiter has `given` the pairings. All its games are stored together, and no
    /// clock runs before a first move or the arbiter's word.
    pub async fn pair_round(
        &self,
        call: &Call,
        id: &TournamentId,
        given: Option<Vec<Seats>>,
    ) -> Result<Loaded> {
        let viewer = Viewer::Player(call.caller.clone());
        let pair = until_settled(|| async {
            as_arbiter(&mut self.store.read().await?, &call.caller, id).await?;
            let (given, now) = (given.clone(), (self.clock)());
            let load = self.load(&viewer, id, Extent::Whole);
            let pair = move |loaded: Loaded| loaded.with_next_round(given, now);
            let (mut loaded, games) =
                self.records.with_loaded_in(Lane::Study, viewer.holder(), load, pair).await??;
            let (caller, number) = (call.caller.clone(), loaded.tournament.rounds().len());
            call.transact(&self.store, &number.to_string(), async move |mut tx| {
                lock_unchanged(&mut tx, &caller, &loaded.charter).await?;
                let sizes = games
                    .iter()
                    .flat_map(|(change, players)| players.0.clone().map(|player| (player, change.bytes)));
                // An entrant who is over the limit still gets the game.
                for (player, bytes) in BTreeMap::from_iter(sizes) {
                    tx.add_usage(&player, Usage { items: 1, bytes }).await?.ok_or(Error::Overtaken)?;
                }
                for (change, _) in games {
                    change.write(&mut tx).await?;
                }
                for board in &loaded.boards {
                    tx.put_board(&loaded.charter.id, board).await?;
                }
                loaded.store_charter(&mut tx).await.map(|()| loaded)
            })
            .await
        });
        call.create_once(&self.store, pair, async |used| self.round(&viewer, id, resource(&used)?).await)
            .await
    }

    /// Its games go with it, so none may have had a move.
    pub async fn take_back_round(&self, caller: &Proven, id: &TournamentId, number: usize) -> Result<()> {
        until_settled(|| async {
            as_arbiter(&mut self.store.read().await?, caller, id).await?;
            let mut loaded = self.load(&Viewer::Player(Caller::clone(caller)), id, Extent::Whole).await?;
            loaded.tournament.take_back_round(number)?;
            loaded.boards.retain(|board| board.round == number);
            loaded.boards.sort_by(|one, other| one.game.cmp(&other.game));
            let caller = Caller::clone(caller);
            self.store
                .transact(async move |mut tx| {
                    lock_unchanged(&mut tx, &caller, &loaded.charter).await?;
                    let seats = loaded.boards.iter().flat_map(|board| loaded.seats(board).0).flatten();
                    let mut players = Vec::from_iter(seats.filter_map(|one| one.registration.player));
                    players.sort();
                    for player in &players {
                        tx.hold_player(player).await?;
                    }
                    for board in &loaded.boards {
                        vacate_unplayed_game(&mut tx, &loaded.charter.id, board).await?;
                    }
                    tx.delete_round(&loaded.charter.id, number).await?;
                    for game in loaded.boards.iter().filter_map(|board| board.game.as_ref()) {
                        tx.delete_game_if_all_have_left(game).await?;
                    }
                    loaded.store_charter(&mut tx).await
                })
                .await
        })
        .await
    }
}

impl Loaded {
    /// With the boards of the new round alone, and a game for each at which two players with accounts meet.
    fn with_next_round(mut self, given: Option<Vec<Seats>>, now: Time) -> Result<(Loaded, Vec<NewGame>)> {
        let number_of = |id: &EntrantId| {
            let message =
                message!("The tournament has no entrant `{id}`.", "这场比赛没有编号为 `{id}` 的参赛者。");
            self.number_of(id).ok_or(Refusal::Invalid { field: "pairings", message })
        };
        let numbers =
            |(first, second): &Seats| Ok((number_of(first)?, second.as_ref().map(number_of).transpose()?));
        let given = given.map(|given| given.iter().map(numbers).collect::<Result<Vec<_>>>()).transpose()?;
        let pairings = match given {
            Some(seats) => self.tournament.give_round(&seats)?.pairings.clone(),
            None => self.tournament.pair_round()?.pairings.clone(),
        };
        let (round, chance, mut games) = (self.tournament.rounds().len(), &mut rand::rng(), Vec::new());
        self.boards.clear();
        for (number, pairing) in (1..).zip(pairings) {
            let mut board =
                Board { id: PairingId::random(chance), round, number, pairing, game: None, paired_at: now };
            let account = |seat: Option<Listed>| {
                seat.and_then(|one| Some((one.registration.player?, one.entrant.name)))
            };
            if let (true, [Some(first), Some(second)]) =
                (pairing.is_pending(), self.seats(&board).0.map(account))
            {
                let mut game = self.charter.terms.open_game(now, chance)?;
                let state = &mut game.state;
                (state.tournament, state.title) =
                    (Some(self.charter.id.clone()), Some(self.charter.name.clone()));
                state.header =
                    Header { tags: self.tags_of(&board), names: BySide([Some(first.1), Some(second.1)]) };
                state.settings.undo = UndoPolicy::Off;
                board.game = Some(state.id.clone());
                let players = BySide([first.0, second.0]);
                games.push((Change::paired(&game, &players), players));
            }
            self.boards.push(board);
        }
        Ok((self, games))
    }
}

async fn lock_unchanged(tx: &mut Tx, caller: &Caller, read: &Charter) -> Result<()> {
    if lock_as_arbiter(tx, caller, &read.id).await?.version == read.version {
        Ok(())
    } else {
        Err(Error::Overtaken)
    }
}

/// Takes a board's online game from its players, who are held.
async fn vacate_unplayed_game(tx: &mut Tx, id: &TournamentId, board: &Board) -> Result<()> {
    let Some(game) = &board.game else { return Ok(()) };
    if let Some(seated) = lock_own_game(tx, id, game).await? {
        if seated.game.line.ply() > 0 || board.pairing.is_pending() && !seated.game.state.is_under_way() {
            let Board { round, number, .. } = board;
            let message = message!(
                "Round {round} has begun: play has started at board {number}.",
                "第 {round} 轮已经开始：第 {number} 台已经开局。"
            );
            return Err(tournament::Refusal::Conflict(Conflict::RoundBegun, message).into());
        }
        let players = Vec::from_iter(seated.rival_ids().0.into_iter().flatten());
        for player in &players {
            if let Some(bytes) = tx.leave_seat(game, player).await? {
                tx.add_usage(player, Usage { items: -1, bytes: -bytes }).await?;
            }
        }
        tx.announce(Notice::Game { id: game.clone(), players });
    }
    Ok(())
}
