//! Players: who they are, and how much each has stored.

use sqlx::{AssertSqlSafe, FromRow, query, query_as, query_scalar};

use super::game_list::LIVE_SEATS;
use crate::game::{PlayerId, Time};
use crate::index::Numbers;
use crate::store::db::{listed, sql};
use crate::store::stored::{count, parse};
use crate::store::{Db, Page, PageRequest, StoreError, Tx, search_text};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Player {
    pub id: PlayerId,
    pub name: Option<String>,
    pub username: Option<String>,
    /// The `sub` by which an app knows a user of its own.
    pub subject: Option<String>,
    pub is_bot: bool,
    pub is_banned: bool,
    pub results: Results,
    pub created_at: Time,
}

/// Of online games.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Results {
    pub wins: u32,
    pub draws: u32,
    pub losses: u32,
}

impl Player {
    pub fn guest(id: PlayerId, name: Option<String>, created_at: Time) -> Player {
        let results = Results::default();
        Player {
            id,
            name,
            username: None,
            subject: None,
            is_bot: false,
            is_banned: false,
            results,
            created_at,
        }
    }

    pub fn has_login(&self) -> bool {
        self.username.is_some() || self.subject.is_some()
    }
}

#[derive(Clone, Debug, Default)]
pub struct PlayerFilter {
    /// Part of the name or of the username.
    pub text: Option<String>,
    /// Guests and banned players too, which takes a look at every row.
    pub shows_all: bool,
}

/// Of the players `p`. Their names are set apart, so that they can stand beside another table's.
pub(super) const PLAYER_COLUMNS: &str =
    "p.id AS player_id, p.name, p.username, p.subject, p.is_bot, p.is_banned,
    p.wins, p.draws, p.losses, p.created_at AS joined_at";

#[derive(FromRow)]
pub(super) struct PlayerRow {
    player_id: String,
    name: Option<String>,
    username: Option<String>,
    subject: Option<String>,
    is_bot: i64,
    is_banned: i64,
    wins: i64,
    draws: i64,
    losses: i64,
    joined_at: i64,
}

impl PlayerRow {
    pub fn read(self) -> Result<Player, StoreError> {
        Ok(Player {
            id: parse("id", &self.player_id)?,
            name: self.name,
            username: self.username,
            subject: self.subject,
            is_bot: self.is_bot != 0,
            is_banned: self.is_banned != 0,
            results: Results {
                wins: count("wins", self.wins)?,
                draws: count("draws", self.draws)?,
                losses: count("losses", self.losses)?,
            },
            created_at: Time(self.joined_at),
        })
    }
}

/// Games and saves, and their size. It is negative for what is given back.
#[derive(Clone, Copy, Debug, Default)]
pub struct Usage {
    pub items: i64,
    pub bytes: i64,
}

/// The games of the player `$1` that nobody else still has, nor a tournament.
const OWN_GAMES: &str = "SELECT s.game FROM seats s WHERE s.player = $1 AND NOT EXISTS (
                             SELECT 1 FROM seats o WHERE o.game = s.game AND o.player <> $1 AND o.hidden = 0)
                         AND NOT EXISTS (SELECT 1 FROM pairings WHERE game = s.game)";

impl Db {
    pub async fn player(&mut self, id: &PlayerId) -> Result<Option<Player>, StoreError> {
        let find = format!("SELECT {PLAYER_COLUMNS} FROM players p WHERE id = $1");
        sql!(self.fetch_optional(query_as(AssertSqlSafe(&*find)).bind(id.as_str())))?
            .map(PlayerRow::read)
            .transpose()
    }

    pub async fn players(
        &mut self,
        filter: &PlayerFilter,
        page: &PageRequest,
    ) -> Result<Page<Player>, StoreError> {
        let shown = if filter.shows_all {
            ""
        } else {
            "AND COALESCE(username_key, subject) IS NOT NULL AND is_banned = 0"
        };
        let list = format!(
            r"SELECT id, created_at, {PLAYER_COLUMNS} FROM players p WHERE (created_at, id) < ($1, $2) {shown}
              AND ($3 IS NULL OR search LIKE $3 ESCAPE '\' OR username_key LIKE $5 ESCAPE '\')
              ORDER BY created_at DESC, id DESC LIMIT $4"
        );
        let pattern = filter.text.as_deref().map(search_text::pattern);
        let rows = sql!(
            self.fetch_all(
                query_as(AssertSqlSafe(&*list))
                    .bind(page.after.rank)
                    .bind(&page.after.id)
                    .bind(&pattern)
                    .bind(page.rows_to_fetch())
                    .bind(
                        filter.text.as_deref().map(|text| search_text::anywhere(&super::username_key(text)))
                    )
            )
        )?;
        Ok(page.page(rows, PlayerRow::read))
    }

    /// The present names of the player and of everyone whom they have played online.
    pub async fn names_met_by(&mut self, id: &PlayerId) -> Result<Vec<(PlayerId, String)>, StoreError> {
        let find = "SELECT id, name FROM players WHERE name IS NOT NULL AND id IN (
                        SELECT o.player FROM seats s JOIN seats o ON o.game = s.game WHERE s.player = $1 AND s.mode = 'online'
                        UNION SELECT id FROM players WHERE id = $1)";
        let rows: Vec<(String, String)> = sql!(self.fetch_all(query_as(find).bind(id.as_str())))?;
        rows.into_iter().map(|(id, name)| Ok((parse("id", &id)?, name))).collect()
    }

    /// Whether anyone is waiting for the player's moves.
    pub async fn has_opponents(&mut self, id: &PlayerId) -> Result<bool, StoreError> {
        let find = format!("SELECT game FROM seats s WHERE {LIVE_SEATS} AND hidden = 0 LIMIT 1");
        let game: Option<String> =
            sql!(self.fetch_optional(query_scalar(AssertSqlSafe(&*find)).bind(id.as_str())))?;
        Ok(game.is_some())
    }
}

impl Tx {
    pub async fn insert_player(
        &mut self,
        Player { id, name, created_at, .. }: &Player,
    ) -> Result<(), StoreError> {
        let insert = "INSERT INTO players (id, name, search, created_at) VALUES ($1, $2, $3, $4)";
        let search = search_text::column([name.as_deref()]);
        sql!(self.execute(query(insert).bind(id.as_str()).bind(name).bind(&search).bind(created_at.0)))
            .map(drop)
    }

    /// Writes the name, and whether the player is a bot or banned.
    pub async fn update_player(&mut self, player: &Player) -> Result<(), StoreError> {
        let Player { id, name, is_bot, is_banned, .. } = player;
        let update = "UPDATE players SET name = $2, search = $3, is_bot = $4, is_banned = $5 WHERE id = $1";
        let (search, flags) = (search_text::column([name.as_deref()]), [*is_bot, *is_banned].map(i64::from));
        sql!(self.execute(
            query(update).bind(id.as_str()).bind(name).bind(&search).bind(flags[0]).bind(flags[1])
        ))?;
        self.list_ratings(id, !is_bot && !is_banned).await
    }

    pub async fn add_results(&mut self, id: &PlayerId, more: Results) -> Result<(), StoreError> {
        let update =
            "UPDATE players SET wins = wins + $2, draws = draws + $3, losses = losses + $4 WHERE id = $1";
        let [wins, draws, losses] = [more.wins, more.draws, more.losses].map(i64::from);
        sql!(self.execute(query(update).bind(id.as_str()).bind(wins).bind(draws).bind(losses))).map(drop)
    }

    /// The player, whose row and ratings nobody else can change until the commit.
    pub async fn hold_player(&mut self, id: &PlayerId) -> Result<Option<Player>, StoreError> {
        let find =
            format!("SELECT {PLAYER_COLUMNS} FROM players p WHERE id = $1 {}", self.for_no_key_update());
        sql!(self.fetch_optional(query_as(AssertSqlSafe(&*find)).bind(id.as_str())))?
            .map(PlayerRow::read)
            .transpose()
    }

    /// [Holds](Tx::hold_player) two players, in the order of their ids.
    pub async fn hold_players(
        &mut self,
        [one, other]: [&PlayerId; 2],
    ) -> Result<[Option<Player>; 2], StoreError> {
        let (lower, higher) =
            (self.hold_player(one.min(other)).await?, self.hold_player(one.max(other)).await?);
        Ok(if one < other { [lower, higher] } else { [higher, lower] })
    }

    /// Adds to what the player has stored, which locks the player's row. It gives the new sum, or `None` if there is no
    /// such player.
    pub async fn add_usage(&mut self, id: &PlayerId, more: Usage) -> Result<Option<Usage>, StoreError> {
        let update = "UPDATE players SET stored = stored + $2, bytes = bytes + $3 WHERE id = $1 RETURNING stored, bytes";
        let sum =
            sql!(self.fetch_optional(query_as(update).bind(id.as_str()).bind(more.items).bind(more.bytes)))?;
        Ok(sum.map(|(items, bytes)| Usage { items, bytes }))
    }

    /// Until the commit nothing new can come to belong to the player. Says whether there is such a player.
    pub async fn lock_player(&mut self, id: &PlayerId) -> Result<bool, StoreError> {
        let find = format!("SELECT id FROM players WHERE id = $1 {}", self.for_update());
        let found: Option<String> =
            sql!(self.fetch_optional(query_scalar(AssertSqlSafe(&*find)).bind(id.as_str())))?;
        Ok(found.is_some())
    }

    /// Deletes up to `most` of the player's games that are neither online nor a tournament's, and says how much that was.
    /// Nobody else can change those, and the player must be [locked](Tx::lock_player).
    pub async fn delete_offline_games(
        &mut self,
        id: &PlayerId,
        among: Option<&Numbers>,
        most: i64,
    ) -> Result<Usage, StoreError> {
        let among = among.map(|numbers| format!("AND number IN ({})", listed(numbers))).unwrap_or_default();
        let find = format!(
            "SELECT number, bytes FROM seats WHERE player = $1 {among} AND side IS NULL AND hidden = 0
             AND NOT EXISTS (SELECT 1 FROM pairings WHERE game = seats.game) ORDER BY number LIMIT $2"
        );
        let found: Vec<(i64, i64)> = sql!(
            self.fetch_all(query_as(AssertSqlSafe(&*find)).persistent(false).bind(id.as_str()).bind(most))
        )?;
        let numbers = found
            .iter()
            .map(|&(number, _)| count::<u32>("number", number))
            .collect::<Result<Numbers, _>>()?;
        let delete = format!(
            "DELETE FROM games WHERE id IN (
                 SELECT id FROM games WHERE id IN (SELECT game FROM seats WHERE player = $1 AND number IN ({})) ORDER BY id {})",
            listed(&numbers),
            self.for_update()
        );
        sql!(self.execute(query(AssertSqlSafe(&*delete)).persistent(false).bind(id.as_str())))?;
        self.give_up_numbers(id, &numbers).await?;
        Ok(Usage { items: found.len() as i64, bytes: found.iter().map(|(_, bytes)| bytes).sum() })
    }

    pub async fn lock_games_of(&mut self, id: &PlayerId) -> Result<(), StoreError> {
        let lock = format!(
            "SELECT COUNT(*) FROM (
                 SELECT id FROM games WHERE id IN (SELECT game FROM seats WHERE player = $1) ORDER BY id {}) AS locked",
            self.for_update()
        );
        sql!(self.execute(query(AssertSqlSafe(&*lock)).bind(id.as_str()))).map(drop)
    }

    /// Deletes a player with all that is theirs alone. Their games must be [locked](Tx::lock_games_of), or two
    /// opponents who go at once would each leave a game to the other.
    pub async fn delete_player(&mut self, id: &PlayerId) -> Result<(), StoreError> {
        let delete_games = format!("DELETE FROM games WHERE id IN ({OWN_GAMES})");
        sql!(self.execute(query(AssertSqlSafe(&*delete_games)).bind(id.as_str())))?;
        // In one order, since two who have challenged each other may go at once.
        let delete_seeks = format!(
            "DELETE FROM seeks WHERE id IN (SELECT id FROM seeks WHERE player = $1 OR opponent = $1 ORDER BY id || '' {})",
            self.for_update()
        );
        sql!(self.execute(query(AssertSqlSafe(&*delete_seeks)).bind(id.as_str())))?;
        sql!(self.execute(query("DELETE FROM webhooks WHERE player = $1").bind(id.as_str())))?;
        sql!(self.execute(query("DELETE FROM unindexed WHERE player = $1").bind(id.as_str())))?;
        sql!(self.execute(query("DELETE FROM players WHERE id = $1").bind(id.as_str()))).map(drop)
    }
}
