//! Playing: creating, reading, changing and deleting games.

pub(super) mod access;
mod actions;
mod change;
mod computer;
pub(super) mod origin;
mod results;

use std::sync::Arc;

pub use actions::Action;
pub(super) use change::Change;
pub(super) use computer::{Computer, thinking_time};
pub use origin::{Choices, Described, Origin, SideChoice, goal_of};

use super::call::resource;
use super::error::until_settled;
use super::lists::Lists;
use super::searches::Reservation;
use super::upkeep::Timekeeper;
use super::{
    Call, Caller, Error, GameFilter, Limits, Page, PageRequest, Proven, Result, Seated, Viewer, WallClock,
};
use crate::game::{Game, GameId, InviteCode, PlayerId, Refusal, Snapshot, Summary, Time};
use crate::rules::message;
use crate::store::{Job, Notice, Occupant, Store, Tx};
use crate::text::Title;

pub struct Games {
    pub(super) store: Store,
    pub(super) clock: WallClock,
    pub(super) limits: Limits,
    pub(super) lists: Lists,
    pub(super) timekeeper: Arc<Timekeeper>,
    pub(super) computer: Arc<Computer>,
}

#[derive(Clone, Debug)]
pub struct NewGame {
    pub origin: Origin,
    pub choices: Choices,
    pub title: Option<Title>,
}

impl Games {
    pub fn now(&self) -> Time {
        (self.clock)()
    }

    pub async fn read(&self, viewer: &Viewer, id: &GameId) -> Result<Seated<Game>> {
        access::load(&self.store, viewer, id).await
    }

    pub async fn list(
        &self,
        caller: &Proven,
        filter: &GameFilter,
        page: &PageRequest,
    ) -> Result<Page<Seated<Summary>>> {
        self.lists.games(&caller.player, filter, page).await
    }

    pub async fn create(
        &self,
        call: &Call,
        NewGame { mut origin, choices, title }: NewGame,
    ) -> Result<Seated<Game>> {
        if let Origin::Described(described) = &mut origin {
            described.draw_start(choices.seed.flatten());
        }
        let create = async {
            let mut snapshot = origin.snapshot(&self.store, &call.caller, self.now()).await?;
            if !matches!(origin, Origin::Described(_)) {
                // A game is opened from another in order to play on, however that one ended.
                snapshot.outcome = None;
            }
            let mut game = self.open(choices.over(snapshot)?, title.map(String::from));
            if let (Origin::SharedSave { id, .. }, Some(_)) = (&origin, game.state.settings.goal) {
                game.state.problem = Some(id.clone()).filter(|_| !game.state.is_online());
            }
            self.store_new(call, game, None).await
        };
        self.create_once(call, create).await
    }

    pub(super) fn open(&self, snapshot: Snapshot, title: Option<String>) -> Game {
        Game::open(snapshot, title, self.now(), &mut rand::rng())
    }

    /// Stores a new game with its creator's seat, and in the same transaction a change to the game that it follows.
    pub(super) async fn store_new(
        &self,
        call: &Call,
        game: Game,
        earlier: Option<Change>,
    ) -> Result<Seated<Game>> {
        let reservation = self.computer.admit_game(&call.caller, &game).await?;
        let (player, storage) = (call.player().clone(), self.limits.storage_of(&call.caller));
        let change = Change::new_game(&game, &player);
        let store = async move |mut tx: Tx| {
            storage.add(&mut tx, 1, change.bytes).await?;
            if let Some(earlier) = earlier {
                earlier.write(&mut tx).await?;
            }
            change.write(&mut tx).await?;
            tx.player(&player).await?.ok_or_else(Error::unknown_token)
        };
        let creator = call.transact(&self.store, game.state.id.as_str(), store).await?;
        reservation.into_iter().for_each(Reservation::keep);
        let occupant = Occupant::new(
            creator.id,
            game.state.settings.seating.creators_seat(),
            creator.name,
            creator.is_bot,
        );
        Ok(Seated::new(game, |game| &game.state, &[occupant], Some(0)))
    }

    /// Makes a game once, however often the call is repeated, and answers with it.
    pub(super) async fn create_once(
        &self,
        call: &Call,
        create: impl Future<Output = Result<Seated<Game>>>,
    ) -> Result<Seated<Game>> {
        let again = async |used| access::load_own(&self.store, &call.caller, &resource(&used)?, None).await;
        Ok(self.computer.with_reply(call, call.create_once(&self.store, create, again).await?).await)
    }

    pub async fn delete(&self, caller: &Caller, id: &GameId, version: Option<u64>) -> Result<()> {
        let delete = until_settled(|| async {
            let stored = access::stored(&self.store, id).await?.ok_or_else(Error::no_such_game)?;
            let place = access::place_of(&stored, caller)?;
            // A damaged game can be deleted too.
            let seated = stored.into_seated(place).ok();
            let rematch =
                seated.as_ref().and_then(|old| old.game.state.rematch.clone().zip(old.opponent().cloned()));
            let is_online = seated.as_ref().is_some_and(|seated| seated.game.state.is_online());
            let read = seated.map(|seated| deletable(seated, version)).transpose()?;
            let (id, player, storage) = (id.clone(), caller.player.clone(), self.limits.storage_of(caller));
            self.store
                .transact(async move |mut tx| {
                    storage.lock(&mut tx).await?;
                    tx.lock_game(&id, read).await?;
                    let bytes = tx.leave_seat(&id, &player).await?.ok_or_else(Error::no_such_game)?;
                    storage.add(&mut tx, -1, -bytes).await?;
                    tx.delete_game_if_all_have_left(&id).await?;
                    // Or the marks of deleted games would pile up for a player who never searches.
                    if tx.is_index_behind(&player).await? {
                        tx.leave_job(&Job::Index(player.clone())).await?;
                    }
                    tx.announce(Notice::Game { id, players: Vec::from_iter(is_online.then_some(player)) });
                    Ok(rematch)
                })
                .await
        });
        // The deletion stands if this fails, and the host's next request for the rematch makes up for it.
        if let Some((rematch, host)) = delete.await? {
            _ = self.release_seat(&rematch, &host).await;
        }
        Ok(())
    }

    /// A rematch is joined through the old game. Once the opponent has left that, the host gets a code to send.
    pub(super) async fn release_seat(&self, rematch: &GameId, host: &PlayerId) -> Result<()> {
        until_settled(|| async {
            let table = access::load_any(&self.store, rematch).await?;
            let Some(mut table) = table.filter(|table| table.player.as_ref() == Some(host)) else {
                return Ok(());
            };
            let (read, code) = (table.game.revision(), InviteCode::random(&mut rand::rng()));
            if table.game.invite_anyone(code, self.now()) {
                Change::since(read, &table).commit(&self.store).await
            } else {
                Ok(())
            }
        })
        .await
    }
}

/// The version at which a game may be deleted.
fn deletable(seated: Seated<Game>, wanted: Option<u64>) -> Result<u64> {
    let state = &seated.game.state;
    if wanted.is_some_and(|version| version != state.version) {
        return Err(access::stale(seated));
    }
    if state.is_online() && state.is_under_way() {
        return Err(Error::from(Refusal::Forbidden(message!(
            "An online game cannot be deleted while it is being played. Resign first.",
            "进行中的联机对局不能删除，请先认输。"
        ))));
    }
    Ok(state.version)
}
