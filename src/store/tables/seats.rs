//! Who sits at which game.

use sqlx::{AssertSqlSafe, query, query_as, query_scalar};

use crate::game::{GameId, PlayerId, Seat, ShareKey, State};
use crate::index::Numbers;
use crate::rules::{BySide, Side};
use crate::store::db::{listed, sql};
use crate::store::stored::{count, parse};
use crate::store::{Conflict, Db, StoreError, Tx};

/// A player at a game.
#[derive(Clone, Debug)]
pub struct Occupant {
    pub player: PlayerId,
    pub seat: Seat,
    pub name: Option<String>,
    pub is_bot: bool,
    /// The player has deleted the game, which the opponent still has.
    pub has_left: bool,
    pub share_key: Option<ShareKey>,
    /// Now or ever: a spectator keeps the game's id when the key is revoked.
    pub has_shared: bool,
}

impl Occupant {
    pub fn new(player: PlayerId, seat: Seat, name: Option<String>, is_bot: bool) -> Occupant {
        Occupant { player, seat, name, is_bot, has_left: false, share_key: None, has_shared: false }
    }
}

/// One of the two players of an online game.
#[derive(Clone, Debug, Hash)]
pub struct Rival {
    pub id: PlayerId,
    pub is_bot: bool,
    has_left: bool,
}

/// A game or its summary, seen from one seat.
#[derive(Clone, Debug)]
pub struct Seated<G> {
    pub game: G,
    /// Whose seat it is. One who follows a tournament sees its games from none.
    pub player: Option<PlayerId>,
    /// `None` for a spectator, who may look over that player's shoulder.
    pub seat: Option<Seat>,
    /// Of an online game. A side has none if nobody has joined, or its player's account is gone.
    pub rivals: BySide<Option<Rival>>,
    /// The names of the people at the board.
    pub names: BySide<Option<String>>,
    /// It is seen in a public collection, and so with its comments.
    pub is_published: bool,
}

impl<G> Seated<G> {
    pub fn new(
        game: G,
        state: impl Fn(&G) -> &State,
        occupants: &[Occupant],
        own: Option<usize>,
    ) -> Seated<G> {
        let (player, seat) =
            own.and_then(|own| occupants.get(own)).map(|one| (one.player.clone(), one.seat)).unzip();
        let name = |side| {
            occupants.iter().find(|one| one.seat == Seat::Owner || one.seat == Seat::Side(side))?.name.clone()
        };
        let has_own_names = state(&game).is_record() || state(&game).tournament.is_some();
        let names = if has_own_names { state(&game).header.names.clone() } else { BySide::from_fn(name) };
        let rivals = BySide::from_fn(|side| {
            let one = occupants.iter().find(|one| one.seat == Seat::Side(side))?;
            Some(Rival { id: one.player.clone(), is_bot: one.is_bot, has_left: one.has_left })
        });
        Seated { game, player, seat, rivals, names, is_published: false }
    }

    pub fn map<T>(self, change: impl FnOnce(G) -> T) -> Seated<T> {
        let Seated { game, player, seat, rivals, names, is_published } = self;
        Seated { game: change(game), player, seat, rivals, names, is_published }
    }

    pub fn rival_ids(&self) -> BySide<Option<PlayerId>> {
        BySide::from_fn(|side| self.rivals[side].as_ref().map(|rival| rival.id.clone()))
    }

    /// `None` if the opponent has deleted the game, or the account, or there never was one.
    pub fn opponent(&self) -> Option<&PlayerId> {
        let Some(Seat::Side(side)) = self.seat else { return None };
        self.rivals[!side].as_ref().filter(|rival| !rival.has_left).map(|rival| &rival.id)
    }
}

pub(super) fn side(column: i64) -> Side {
    if column == 0 { Side::First } else { Side::Second }
}

pub(super) fn seat(column: Option<i64>) -> Seat {
    column.map(side).map_or(Seat::Owner, Seat::Side)
}

impl Db {
    /// `None` if the player has no such game.
    pub async fn number_of(&mut self, game: &GameId, player: &PlayerId) -> Result<Option<u32>, StoreError> {
        let find = "SELECT number FROM seats WHERE game = $1 AND player = $2 AND hidden = 0";
        let number = sql!(self.fetch_optional(query_scalar(find).bind(game.as_str()).bind(player.as_str())))?;
        number.map(|number| count("number", number)).transpose()
    }

    /// The number that the player's next game will get.
    pub async fn next_number(&mut self, player: &PlayerId) -> Result<u32, StoreError> {
        let find = "SELECT numbered FROM players WHERE id = $1";
        count("numbered", sql!(self.fetch_optional(query_scalar(find).bind(player.as_str())))?.unwrap_or(0))
    }
}

impl Tx {
    /// Gives the first. The player's row stays locked, so numbers are committed in their order.
    pub(super) async fn take_numbers(&mut self, player: &PlayerId, amount: usize) -> Result<u32, StoreError> {
        let take = "UPDATE players SET numbered = numbered + $2 WHERE id = $1 RETURNING numbered - $2";
        let first = sql!(self.fetch_optional(query_scalar(take).bind(player.as_str()).bind(amount as i64)))?;
        count("numbered", first.ok_or(StoreError::Conflict(Conflict::OwnerGone))?)
    }

    /// The player's row has to be locked already, since it comes before the game's.
    pub async fn insert_seat(
        &mut self,
        game: &GameId,
        player: &PlayerId,
        seat: Seat,
        bytes: i64,
    ) -> Result<(), StoreError> {
        let side = if let Seat::Side(side) = seat { Some(side as i64) } else { None };
        let number = i64::from(self.take_numbers(player, 1).await?);
        let insert = "INSERT INTO seats (game, player, side, bytes, number, variant, mode, status)
                      SELECT id, $2, $3, $4, $5, variant, mode, status FROM games WHERE id = $1";
        sql!(self.execute(
            query(insert).bind(game.as_str()).bind(player.as_str()).bind(side).bind(bytes).bind(number)
        ))
        .map(drop)
    }

    /// Copies the game's mode and status to its seats, whose indexes serve the lists.
    pub async fn refresh_seats(&mut self, game: &GameId) -> Result<(), StoreError> {
        let update = "UPDATE seats SET (mode, status) = (SELECT mode, status FROM games WHERE id = $1) WHERE game = $1";
        sql!(self.execute(query(update).bind(game.as_str()))).map(drop)
    }

    /// Gives the bytes that the seat counted for, or `None` if the player no longer had the game.
    pub async fn leave_seat(&mut self, game: &GameId, player: &PlayerId) -> Result<Option<i64>, StoreError> {
        let forget = "DELETE FROM notes WHERE game = $1 AND player = $2";
        sql!(self.execute(query(forget).bind(game.as_str()).bind(player.as_str())))?;
        let hide =
            "UPDATE seats SET hidden = 1, share_key = NULL WHERE game = $1 AND player = $2 AND hidden = 0
                    RETURNING number, bytes";
        let left = sql!(self.fetch_optional(query_as(hide).bind(game.as_str()).bind(player.as_str())))?;
        let Some((number, bytes)) = left else { return Ok(None) };
        self.give_up_numbers(player, &Numbers::from([count("number", number)?])).await?;
        Ok(Some(bytes))
    }

    /// Takes games that the player no longer has out of collections and searches.
    pub(super) async fn give_up_numbers(
        &mut self,
        player: &PlayerId,
        gone: &Numbers,
    ) -> Result<(), StoreError> {
        self.take_from_collections(player, None, gone).await?;
        self.distrust_index_on(player, gone).await
    }

    /// Others may know the ids of these games from now on. Says whether the player has them all.
    pub(super) async fn note_all_known(
        &mut self,
        player: &PlayerId,
        games: &Numbers,
    ) -> Result<bool, StoreError> {
        let update = format!(
            "UPDATE seats SET was_shared = 1 WHERE player = $1 AND number IN ({}) AND hidden = 0",
            listed(games)
        );
        Ok(sql!(self.execute(query(AssertSqlSafe(&*update)).persistent(false).bind(player.as_str())))?
            == games.len())
    }

    /// Says whether the player still has the game.
    pub async fn add_to_seat(
        &mut self,
        game: &GameId,
        player: &PlayerId,
        bytes: i64,
    ) -> Result<bool, StoreError> {
        let add = "UPDATE seats SET bytes = bytes + $3 WHERE game = $1 AND player = $2 AND hidden = 0";
        Ok(sql!(self.execute(query(add).bind(game.as_str()).bind(player.as_str()).bind(bytes)))? == 1)
    }

    /// The seat's key, which is `fresh` unless it had one. `None` if the player has no such game.
    pub async fn share(
        &mut self,
        game: &GameId,
        player: &PlayerId,
        fresh: &ShareKey,
    ) -> Result<Option<ShareKey>, StoreError> {
        let share = "UPDATE seats SET share_key = COALESCE(share_key, $3), was_shared = 1
                     WHERE game = $1 AND player = $2 AND hidden = 0 RETURNING share_key";
        let key: Option<String> = sql!(self.fetch_optional(
            query_scalar(share).bind(game.as_str()).bind(player.as_str()).bind(fresh.as_str())
        ))?;
        key.map(|key| parse("share_key", &key)).transpose()
    }

    /// Others know the game's id from now on. Says whether the player has the game.
    pub async fn note_known(&mut self, game: &GameId, player: &PlayerId) -> Result<bool, StoreError> {
        let update = "UPDATE seats SET was_shared = 1 WHERE game = $1 AND player = $2 AND hidden = 0";
        Ok(sql!(self.execute(query(update).bind(game.as_str()).bind(player.as_str())))? == 1)
    }

    pub async fn unshare(&mut self, game: &GameId, player: &PlayerId) -> Result<(), StoreError> {
        let unshare = "UPDATE seats SET share_key = NULL WHERE game = $1 AND player = $2";
        sql!(self.execute(query(unshare).bind(game.as_str()).bind(player.as_str()))).map(drop)
    }
}
