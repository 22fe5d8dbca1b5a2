//! Creating, reading, listing and deleting games.

use super::error::until_settled;
use super::{Call, Choices, Error, GameFilter, Origin, Page, PageRequest, Result, Seated, Service, Viewer};
use crate::game::{Game, GameId, Phase, PlayerId, Refusal, Snapshot, State, Summary};
use crate::rules::{BySide, message};
use crate::store::{Access, Write};

#[derive(Clone, Debug)]
pub struct NewGame {
    pub origin: Origin,
    pub choices: Choices,
    pub title: Option<String>,
}

impl Service {
    pub async fn game(&self, viewer: &Viewer, id: &GameId) -> Result<Seated<Game>> {
        self.store.game(id, viewer.access()).await?.ok_or_else(Error::no_such_game)
    }

    pub(super) async fn own_game(&self, player: &PlayerId, id: &GameId) -> Result<Seated<Game>> {
        self.store.game(id, Access::Player(player)).await?.ok_or_else(Error::no_such_game)
    }

    pub async fn games(
        &self,
        player: &PlayerId,
        filter: &GameFilter,
        page: &PageRequest,
    ) -> Result<Page<Seated<Summary>>> {
        Ok(self.store.games(player, filter, page).await?)
    }

    pub async fn create_game(
        &self,
        call: &Call,
        NewGame { mut origin, choices, title }: NewGame,
    ) -> Result<Seated<Game>> {
        if let Origin::Described(described) = &mut origin {
            described.draw_start(choices.seed.flatten());
        }
        let create = async {
            let mut snapshot = self.snapshot(&call.player, &origin).await?;
            if !matches!(origin, Origin::Described(_)) {
                // A game is opened from another in order to play on, however that one ended.
                snapshot.outcome = None;
            }
            self.open_game(call, choices.over(snapshot)?, title, |write, _| write).await
        };
        self.game_once(call, create).await
    }

    /// A new game with the same start and settings. Of an online game, that is a rematch.
    pub async fn restart(
        &self,
        call: &Call,
        id: &GameId,
        version: Option<u64>,
        swap_sides: bool,
    ) -> Result<Seated<Game>> {
        let restart = until_settled(|| async {
            let old = self.game_at_version(&call.player, id, version).await?;
            let side =
                old.seat.and_then(|seat| old.game.state.side_of(seat)).unwrap_or(old.game.progress().turn);
            let snapshot = old.game.restarted(if swap_sides { !side } else { side });
            if old.game.state.is_online() {
                return self.rematch(call, old.game, snapshot).await;
            }
            self.open_game(call, snapshot, old.game.state.title, |write, _| write).await
        });
        self.game_once(call, restart).await
    }

    /// Stores a new game with its creator's seat, and whatever `also` adds to the same transaction.
    pub(super) async fn open_game(
        &self,
        call: &Call,
        snapshot: Snapshot,
        title: Option<String>,
        also: impl FnOnce(Write, &mut State) -> Write,
    ) -> Result<Seated<Game>> {
        let mut game = Game::open(snapshot, title, self.now(), &mut rand::rng());
        if game.awaits_computer() {
            self.admit_reply(&call.player)?;
        }
        let write = also(self.adding_for(&call.player, 1), &mut game.state);
        let (state, name) = (&game.state, self.player(&call.player).await?.name);
        let seat = state.settings.seating.creators_seat();
        let write = write.insert_game(&game).seat(state, &call.player, seat);
        self.commit_call(call, write, state.id.as_str()).await?;
        let names = BySide::from_fn(|side| name.clone().filter(|_| state.may_move(seat, side)));
        Ok(Seated { game, player: call.player.clone(), seat: Some(seat), names })
    }

    /// Answers a change with its game, once the computer has replied if the caller waits for that.
    pub(super) async fn game_once(
        &self,
        call: &Call,
        change: impl Future<Output = Result<Seated<Game>>>,
    ) -> Result<Seated<Game>> {
        let seated =
            self.once(call, change, async |id| self.own_game(&call.player, &id.into()).await).await?;
        Ok(if call.waits && seated.game.awaits_computer() {
            Box::pin(self.after_reply(seated)).await
        } else {
            seated
        })
    }

    pub async fn delete_game(&self, player: &PlayerId, id: &GameId, version: Option<u64>) -> Result<()> {
        until_settled(|| async {
            let state = match self.game_at_version(player, id, version).await {
                Err(Error::Damaged(_)) => {
                    return Ok(self.store.commit(Write::default().leave_game(id, player)).await?);
                }
                read => read?.game.state,
            };
            if state.is_online() && state.phase == Phase::Playing {
                return Err(Error::from(Refusal::Forbidden(message!(
                    "An online game cannot be deleted while it is being played. Resign first.",
                    "进行中的联机对局不能删除，请先认输。"
                ))));
            }
            Ok(self.store.commit(Write::default().require_unchanged(&state).leave_game(id, player)).await?)
        })
        .await
    }
}
