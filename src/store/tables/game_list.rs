//! Many of a player's games at once.

use sqlx::{AssertSqlSafe, Database, Encode, FromRow, QueryBuilder, Type, query_as, query_scalar};

use super::games::{StateRow, line};
use super::seats::{Occupant, Seated, seat};
use crate::game::{Game, GameId, Line, Mode, PlayerId, Seat, Status, Summary};
use crate::rules::Variant;
use crate::store::db::{listed, sql};
use crate::store::page::Listed;
use crate::store::stored::{Word, count, parse, word};
use crate::store::{Db, Page, PageRequest, StoreError};

const MOST_LIVE_GAMES: i64 = 200;

/// Of the tables below.
const COLUMNS: &str = "
    s.number AS rank, g.id, g.version, g.title, g.invite, g.created_at, g.updated_at, g.turn_since, g.details, g.variant,
    g.start_fen, s.side, p.name, p.is_bot, o.player AS opponent, q.name AS opponent_name, q.is_bot AS opponent_is_bot";
const SUMMARY_COLUMNS: &str = "g.ply, g.previous_fen, g.last_entry";
const TABLES: &str = "
    seats s JOIN games g ON g.id = s.game JOIN players p ON p.id = s.player
    LEFT JOIN seats o ON s.side IS NOT NULL AND o.game = s.game AND o.player <> s.player
    LEFT JOIN players q ON q.id = o.player
    WHERE s.hidden = 0";

/// Of the seats `s`: those of the player `$1` at online games that are under way.
pub(super) const LIVE_SEATS: &str =
    "s.player = $1 AND s.mode = 'online' AND s.status IN ('playing', 'paused')";

#[derive(Clone, Debug, Default)]
pub struct GameFilter {
    pub variant: Option<Variant>,
    pub mode: Option<Mode>,
    pub status: Option<Status>,
    pub your_turn: Option<bool>,
}

impl GameFilter {
    /// The seats' columns that it names, with their values. The one whose index is best to walk comes first: most
    /// of a large collection is imported records, so that is one that leaves them out.
    fn indexed(&self) -> Vec<(&'static str, &'static str)> {
        let status = self.status.or((self.your_turn == Some(true)).then_some(Status::Playing));
        let named = [
            ("status", status.map(Word::word)),
            ("mode", self.mode.map(Word::word)),
            ("variant", self.variant.map(Word::word)),
        ];
        let mut named: Vec<_> =
            named.into_iter().filter_map(|(column, value)| Some((column, value?))).collect();
        named.sort_by_key(|&(_, value)| value == Status::Archived.word() || value == Mode::Record.word());
        named
    }

    fn query<DB: Database>(&self, player: &PlayerId, page: &PageRequest) -> QueryBuilder<DB>
    where
        for<'a> &'a str: Encode<'a, DB> + Type<DB>,
        for<'a> i64: Encode<'a, DB> + Type<DB>,
    {
        let mut list = QueryBuilder::new(format!("SELECT {COLUMNS}, {SUMMARY_COLUMNS} FROM {TABLES}"));
        list.push(" AND s.player = ").push_bind(player.as_str());
        list.push(" AND s.number < ").push_bind(page.after.rank);
        for (place, (column, value)) in self.indexed().into_iter().enumerate() {
            // An expression has no index, so the planner takes the first column's.
            let expression = if place == 0 { "" } else { "|| ''" };
            list.push(format_args!(" AND s.{column} {expression} = ")).push_bind(value);
        }
        if let Some(is_wanted) = self.your_turn {
            list.push(if is_wanted { " AND " } else { " AND NOT " });
            list.push(
                "(g.status = 'playing' AND g.reply_lease IS NULL AND COALESCE(s.side, g.turn) = g.turn)",
            );
        }
        list.push(" ORDER BY s.number DESC LIMIT ").push_bind(page.rows_to_fetch());
        list
    }
}

#[derive(FromRow)]
struct Occupants {
    side: Option<i64>,
    name: Option<String>,
    is_bot: i64,
    opponent: Option<String>,
    opponent_name: Option<String>,
    opponent_is_bot: Option<i64>,
}

impl Occupants {
    /// The player first.
    fn read(self, player: &PlayerId) -> Result<Vec<Occupant>, StoreError> {
        let mut occupants = vec![Occupant::new(player.clone(), seat(self.side), self.name, self.is_bot != 0)];
        if let (Some(opponent), Seat::Side(side)) = (self.opponent, seat(self.side)) {
            let (id, is_bot) = (parse("player", &opponent)?, self.opponent_is_bot == Some(1));
            occupants.push(Occupant::new(id, Seat::Side(!side), self.opponent_name, is_bot));
        }
        Ok(occupants)
    }
}

#[derive(FromRow)]
struct SummaryRow {
    #[sqlx(flatten)]
    state: StateRow,
    #[sqlx(flatten)]
    occupants: Occupants,
    variant: String,
    start_fen: String,
    ply: i64,
    previous_fen: String,
    last_entry: String,
}

impl SummaryRow {
    fn read(self, player: &PlayerId) -> Result<Seated<Summary>, StoreError> {
        let tail = line(&self.variant, &self.previous_fen, &self.last_entry)?;
        let (state, opening) = self.state.read()?;
        let summary =
            Summary { state, start_fen: self.start_fen, ply: count("ply", self.ply)?, opening, tail };
        Ok(Seated::new(summary, |summary| &summary.state, &self.occupants.read(player)?, Some(0)))
    }
}

#[derive(FromRow)]
struct WholeRow {
    #[sqlx(flatten)]
    state: StateRow,
    #[sqlx(flatten)]
    occupants: Occupants,
    variant: String,
    start_fen: String,
    log: String,
}

/// A game that has been fetched by its number. Reading it replays it, which is work for the pool.
pub struct NumberedGame {
    pub number: u32,
    pub id: String,
    row: Result<WholeRow, StoreError>,
}

impl NumberedGame {
    pub fn read(self, player: &PlayerId) -> Result<Seated<Game>, StoreError> {
        let WholeRow { state, occupants, variant, start_fen, log } = self.row?;
        let game = Game { state: state.read()?.0, line: line(&variant, &start_fen, &log)? };
        Ok(Seated::new(game, |game| &game.state, &occupants.read(player)?, Some(0)))
    }
}

impl Db {
    /// Those that the player still has, lowest number first.
    pub async fn numbered_games(
        &mut self,
        player: &PlayerId,
        numbers: &[u32],
    ) -> Result<Vec<NumberedGame>, StoreError> {
        let find = format!(
            "SELECT {COLUMNS}, g.log FROM {TABLES} AND s.player = $1 AND s.number IN ({}) ORDER BY s.number",
            listed(numbers.iter().copied())
        );
        let rows: Vec<Listed<WholeRow>> =
            sql!(self.fetch_all(query_as(AssertSqlSafe(&*find)).persistent(false).bind(player.as_str())))?;
        let numbered = |Listed { place, row }: Listed<WholeRow>| {
            Ok(NumberedGame {
                number: count("number", place.rank)?,
                id: place.id,
                row: row.map_err(Into::into),
            })
        };
        rows.into_iter().map(numbered).collect()
    }

    /// The id and the variant of those that the player still has, in the order given.
    pub async fn numbered_ids(
        &mut self,
        player: &PlayerId,
        numbers: &[u32],
    ) -> Result<Vec<(GameId, Variant)>, StoreError> {
        let find = format!(
            "SELECT number, game, variant FROM seats WHERE player = $1 AND hidden = 0 AND number IN ({})",
            listed(numbers.iter().copied())
        );
        let mut rows: Vec<(i64, String, String)> =
            sql!(self.fetch_all(query_as(AssertSqlSafe(&*find)).persistent(false).bind(player.as_str())))?;
        rows.sort_by_cached_key(|(found, ..)| numbers.iter().position(|&number| i64::from(number) == *found));
        rows.iter().map(|(_, id, variant)| Ok((parse("game", id)?, word("variant", variant)?))).collect()
    }

    pub async fn games(
        &mut self,
        player: &PlayerId,
        filter: &GameFilter,
        page: &PageRequest,
    ) -> Result<Page<Seated<Summary>>, StoreError> {
        let rows = sql!(self.fetch_all(filter.query(player, page).build_query_as()))?;
        Ok(page.page(rows, |row: SummaryRow| row.read(player)))
    }

    pub async fn game_summary(
        &mut self,
        player: &PlayerId,
        id: &GameId,
    ) -> Result<Option<Seated<Summary>>, StoreError> {
        let find =
            format!("SELECT {COLUMNS}, {SUMMARY_COLUMNS} FROM {TABLES} AND s.player = $1 AND s.game = $2");
        let row = sql!(
            self.fetch_optional(query_as(AssertSqlSafe(&*find)).bind(player.as_str()).bind(id.as_str()))
        )?;
        row.map(|row: SummaryRow| row.read(player)).transpose()
    }

    /// The newest, waiting ones too.
    pub async fn unfinished_online_games(
        &mut self,
        player: &PlayerId,
        most: i64,
    ) -> Result<Vec<GameId>, StoreError> {
        let find = "SELECT game FROM seats WHERE player = $1 AND mode = 'online' AND status IN ('waiting', 'playing', 'paused')
                    AND hidden = 0 ORDER BY number + 0 DESC LIMIT $2";
        let ids: Vec<String> = sql!(self.fetch_all(query_scalar(find).bind(player.as_str()).bind(most)))?;
        ids.iter().map(|id| parse("game", id)).collect()
    }

    /// The player's newest online games that are under way: of each, its number of plies and its last move.
    pub async fn live_online_games(&mut self, player: &PlayerId) -> Result<Vec<(usize, Line)>, StoreError> {
        // Sorted by an expression, or the planner would walk all of the player's games in order.
        let find = format!(
            "SELECT g.ply, g.variant, g.previous_fen, g.last_entry FROM seats s JOIN games g ON g.id = s.game
             WHERE {LIVE_SEATS} ORDER BY s.number + 0 DESC LIMIT $2"
        );
        let rows: Vec<(i64, String, String, String)> = sql!(
            self.fetch_all(query_as(AssertSqlSafe(&*find)).bind(player.as_str()).bind(MOST_LIVE_GAMES))
        )?;
        // A damaged game cannot be played, so it needs no mention here.
        let read = |(ply, variant, fen, entry): (i64, String, String, String)| {
            Some((ply.try_into().ok()?, line(&variant, &fen, &entry).ok()?))
        };
        Ok(rows.into_iter().filter_map(read).collect())
    }
}
