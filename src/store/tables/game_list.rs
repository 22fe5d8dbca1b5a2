//! A player's games, without their logs.

use sqlx::{AssertSqlSafe, Database, Encode, FromRow, QueryBuilder, Type, query_as, query_scalar};

use super::games::{StateRow, line};
use super::seats::{Occupant, Seated, seat};
use crate::game::{GameId, Line, Mode, PlayerId, Seat, Status, Summary};
use crate::rules::Variant;
use crate::store::db::sql;
use crate::store::stored::{Word, count, parse};
use crate::store::{Db, Page, PageRequest, StoreError, search_text};

const MOST_LIVE_GAMES: i64 = 200;

const SUMMARIES: &str = "
    SELECT g.id, g.version, g.title, g.invite, s.created_at, g.updated_at, g.turn_since, g.details, g.variant,
           g.start_fen, g.ply, g.previous_fen, g.last_entry, s.side, p.name, p.is_bot,
           o.player AS opponent, q.name AS opponent_name, q.is_bot AS opponent_is_bot
    FROM seats s JOIN games g ON g.id = s.game JOIN players p ON p.id = s.player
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
    /// Part of the title or of a player's name.
    pub text: Option<String>,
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
        let mut list = QueryBuilder::new(SUMMARIES);
        list.push(" AND s.player = ").push_bind(player.as_str());
        list.push(" AND (s.created_at, s.game) < (").push_bind(page.after.rank);
        list.push(", ").push_bind(page.after.id.as_str()).push(")");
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
        if let Some(pattern) = self.text.as_deref().map(search_text::pattern) {
            list.push(" AND (g.search LIKE ").push_bind(pattern.as_str());
            list.push(r" ESCAPE '\' OR s.mode <> 'record' AND (p.search LIKE ").push_bind(pattern.as_str());
            list.push(r" ESCAPE '\' OR q.search LIKE ").push_bind(pattern.as_str()).push(r" ESCAPE '\'))");
        }
        list.push(" ORDER BY s.created_at DESC, s.game DESC LIMIT ").push_bind(page.rows_to_fetch());
        list
    }
}

#[derive(FromRow)]
struct SummaryRow {
    #[sqlx(flatten)]
    state: StateRow,
    variant: String,
    start_fen: String,
    ply: i64,
    previous_fen: String,
    last_entry: String,
    side: Option<i64>,
    name: Option<String>,
    is_bot: i64,
    opponent: Option<String>,
    opponent_name: Option<String>,
    opponent_is_bot: Option<i64>,
}

impl SummaryRow {
    fn read(self, player: &PlayerId) -> Result<Seated<Summary>, StoreError> {
        let mut occupants = vec![Occupant::new(player.clone(), seat(self.side), self.name, self.is_bot != 0)];
        if let (Some(opponent), Seat::Side(side)) = (self.opponent, seat(self.side)) {
            let (id, is_bot) = (parse("player", &opponent)?, self.opponent_is_bot == Some(1));
            occupants.push(Occupant::new(id, Seat::Side(!side), self.opponent_name, is_bot));
        }
        let tail = line(&self.variant, &self.previous_fen, &self.last_entry)?;
        let (state, opening) = self.state.read()?;
        let summary =
            Summary { state, start_fen: self.start_fen, ply: count("ply", self.ply)?, opening, tail };
        Ok(Seated::new(summary, |summary| &summary.state, &occupants, Some(0)))
    }
}

impl Db {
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
        let find = format!("{SUMMARIES} AND s.player = $1 AND s.game = $2");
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
                    AND hidden = 0 ORDER BY created_at + 0 DESC LIMIT $2";
        let ids: Vec<String> = sql!(self.fetch_all(query_scalar(find).bind(player.as_str()).bind(most)))?;
        ids.iter().map(|id| parse("game", id)).collect()
    }

    /// The player's newest online games that are under way: of each, its number of plies and its last move.
    pub async fn live_online_games(&mut self, player: &PlayerId) -> Result<Vec<(usize, Line)>, StoreError> {
        // Sorted by an expression, or the planner would walk all of the player's games in order.
        let find = format!(
            "SELECT g.ply, g.variant, g.previous_fen, g.last_entry FROM seats s JOIN games g ON g.id = s.game
             WHERE {LIVE_SEATS} ORDER BY s.created_at + 0 DESC LIMIT $2"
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
