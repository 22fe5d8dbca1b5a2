//! A game's row. The move log is the truth; the other columns that follow from it are for lists and the scheduler.

use std::sync::LazyLock;

use sqlx::query::Query;
use sqlx::sqlite::SqliteArguments;
use sqlx::{AssertSqlSafe, FromRow, Sqlite, query, query_as, query_scalar};

use super::seats::{Occupant, Seated, seat};
use crate::game::{Game, GameId, InviteCode, Line, Revision, State, Time};
use crate::store::db::sql;
use crate::store::stored::{GameDetails, Word, count, from_json, parse, to_json, word};
use crate::store::{Conflict, Db, Notice, StoreError, Tx};

/// A game with everyone who sits at it. Who may see it can be told even if it is damaged.
#[derive(Clone)]
pub struct StoredGame {
    pub id: GameId,
    pub occupants: Vec<Occupant>,
    pub game: Result<Game, StoreError>,
}

impl StoredGame {
    /// The game as `occupant` sees it.
    pub fn into_seated(self, occupant: usize) -> Result<Seated<Game>, StoreError> {
        Ok(Seated::new(self.game?, |game| &game.state, &self.occupants, Some(occupant)))
    }

    /// The game from no seat.
    pub fn into_watched(self) -> Result<Seated<Game>, StoreError> {
        Ok(Seated::new(self.game?, |game| &game.state, &self.occupants, None))
    }
}

/// The columns of a [`State`].
#[derive(FromRow)]
pub(super) struct StateRow {
    id: String,
    version: i64,
    title: Option<String>,
    invite: Option<String>,
    created_at: i64,
    updated_at: i64,
    turn_since: i64,
    details: String,
}

impl StateRow {
    /// With the id of the game's opening.
    pub fn read(self) -> Result<(State, Option<String>), StoreError> {
        let mut details: GameDetails = from_json("details", &self.details)?;
        let opening = details.opening.take();
        let state = State {
            version: count("version", self.version)?,
            title: self.title,
            invite: self.invite.map(|code| parse("invite", &code)).transpose()?,
            created_at: Time(self.created_at),
            updated_at: Time(self.updated_at),
            ..details.into_state(parse("id", &self.id)?, Time(self.turn_since))?
        };
        Ok((state, opening))
    }
}

pub(in crate::store) fn line(variant: &str, start_fen: &str, log: &str) -> Result<Line, StoreError> {
    Line::restore(word("variant", variant)?, start_fen, log).ok_or_else(|| StoreError::damaged("log"))
}

pub(in crate::store) const GAME_COLUMNS: &str =
    "g.id, g.version, g.title, g.invite, g.created_at, g.updated_at, g.turn_since,
    g.details, g.variant, g.start_fen, g.log, s.player, s.side, s.hidden, s.share_key, s.was_shared, p.name,
    p.is_bot";
pub(in crate::store) const GAME_TABLES: &str =
    "games g LEFT JOIN seats s ON s.game = g.id LEFT JOIN players p ON p.id = s.player";

#[derive(FromRow)]
pub(in crate::store) struct GameAndSeatRow {
    #[sqlx(flatten)]
    state: StateRow,
    variant: String,
    start_fen: String,
    log: String,
    /// A tournament keeps its games when their players have gone.
    player: Option<String>,
    side: Option<i64>,
    hidden: Option<i64>,
    share_key: Option<String>,
    was_shared: Option<i64>,
    name: Option<String>,
    is_bot: Option<i64>,
}

impl StoredGame {
    /// From a row for each seat.
    pub(in crate::store) fn read(mut rows: Vec<GameAndSeatRow>) -> Result<Option<StoredGame>, StoreError> {
        let occupant = |row: &mut GameAndSeatRow| {
            Ok(Occupant {
                player: parse("player", row.player.as_deref().unwrap_or_default())?,
                seat: seat(row.side),
                name: row.name.take(),
                is_bot: row.is_bot == Some(1),
                has_left: row.hidden == Some(1),
                share_key: row.share_key.as_ref().map(|key| parse("share_key", key)).transpose()?,
                has_shared: row.was_shared == Some(1),
            })
        };
        let occupants = rows
            .iter_mut()
            .filter(|row| row.player.is_some())
            .map(occupant)
            .collect::<Result<_, StoreError>>()?;
        let game = |row: GameAndSeatRow| {
            Ok(Game { state: row.state.read()?.0, line: line(&row.variant, &row.start_fen, &row.log)? })
        };
        rows.pop()
            .map(|row| Ok(StoredGame { id: parse("id", &row.state.id)?, occupants, game: game(row) }))
            .transpose()
    }
}

impl Db {
    pub async fn game(&mut self, id: &GameId) -> Result<Option<StoredGame>, StoreError> {
        let find = format!("SELECT {GAME_COLUMNS} FROM {GAME_TABLES} WHERE g.id = $1");
        StoredGame::read(sql!(self.fetch_all(query_as(AssertSqlSafe(&*find)).bind(id.as_str())))?)
    }

    pub async fn game_with_invite(&mut self, code: &InviteCode) -> Result<Option<GameId>, StoreError> {
        let find = "SELECT id FROM games WHERE invite = $1";
        let id: Option<String> = sql!(self.fetch_optional(query_scalar(find).bind(code.as_str())))?;
        id.map(|id| parse("id", &id)).transpose()
    }
}

/// A game as it is written. Making one takes longer than writing it, so that is done before the transaction.
pub struct GameColumns {
    pub id: GameId,
    version: i64,
    title: Option<String>,
    updated_at: i64,
    turn_since: i64,
    details: String,
    pub(super) mode: &'static str,
    pub(super) status: &'static str,
    ply: i64,
    turn: i64,
    previous_fen: String,
    last_entry: String,
    deadline: Option<i64>,
    reply_lease: Option<i64>,
    log: String,
    invite: Option<String>,
    // These never change.
    pub(super) variant: &'static str,
    created_at: i64,
    start_fen: String,
}

impl GameColumns {
    pub fn bytes(&self) -> i64 {
        let texts = [self.title.as_ref(), Some(&self.details), Some(&self.log)];
        texts.into_iter().flatten().map(String::len).sum::<usize>() as i64
    }

    pub fn of(game: &Game) -> GameColumns {
        let (state, history, progress) = (&game.state, game.history(), game.progress());
        let opening = history.opening().map(|opening| opening.id.to_owned());
        GameColumns {
            id: state.id.clone(),
            version: state.version.cast_signed(),
            title: state.title.clone(),
            updated_at: state.updated_at.0,
            turn_since: state.stopwatch.since.0,
            details: to_json(&GameDetails::new(state, opening)),
            mode: state.settings.seating.mode().word(),
            status: state.status().word(),
            ply: progress.ply as i64,
            turn: progress.turn as i64,
            previous_fen: history.previous_fen(),
            last_entry: game.line.log(progress.ply.saturating_sub(1)),
            deadline: game.deadline().map(|time| time.0),
            reply_lease: game.awaits_computer().then_some(state.updated_at.0),
            log: game.line.log(0),
            variant: history.variant().word(),
            invite: state.invite.as_ref().map(ToString::to_string),
            created_at: state.created_at.0,
            start_fen: history.start_fen(),
        }
    }
}

/// The columns that can change, as `$1` to `$15`.
macro_rules! bind_changing {
    ($query:expr, $game:ident) => {
        $query
            .bind($game.id.as_str())
            .bind($game.version)
            .bind(&$game.title)
            .bind($game.updated_at)
            .bind($game.turn_since)
            .bind(&$game.details)
            .bind($game.mode)
            .bind($game.status)
            .bind($game.ply)
            .bind($game.turn)
            .bind(&$game.previous_fen)
            .bind(&$game.last_entry)
            .bind($game.deadline)
            .bind($game.reply_lease)
            .bind(&$game.log)
    };
}

/// A change to a game's row that goes with no other write.
pub struct GameUpdate {
    pub game: GameColumns,
    pub read: Revision,
    pub notices: Vec<Notice>,
}

/// The statement that updates a game, once for each place that it can have among several in one query.
pub(in crate::store) static UPDATES: LazyLock<[String; 48]> =
    LazyLock::new(|| std::array::from_fn(update_statement));

fn update_statement(earlier: usize) -> String {
    let [id, values @ .., version, turn_since]: [String; 17] =
        std::array::from_fn(|index| format!("${}", earlier * 17 + index + 1));
    format!(
        "UPDATE games SET (version, title, updated_at, turn_since, details, mode, status, ply, turn,
                           previous_fen, last_entry, deadline, reply_lease, log) = ({})
         WHERE id = {id} AND version = {version} AND turn_since = {turn_since};",
        values.join(", ")
    )
}

impl GameUpdate {
    pub(in crate::store) fn bind<'q>(&self, query: SqliteQuery<'q>) -> SqliteQuery<'q> {
        let GameUpdate { game, read, .. } = self;
        bind_changing!(query, game).bind(read.version.cast_signed()).bind(read.turn_since.0)
    }
}

type SqliteQuery<'q> = Query<'q, Sqlite, SqliteArguments>;

const CHANGED: StoreError = StoreError::Conflict(Conflict::Changed);

impl Tx {
    /// Conflicts, and writes nothing, if there is a game with this id.
    pub async fn insert_game(&mut self, game: &GameColumns) -> Result<(), StoreError> {
        if self.insert_games(&[game]).await?.is_empty() { Err(CHANGED) } else { Ok(()) }
    }

    /// Leaves out those whose ids are taken, and gives the ids of the others.
    pub(super) async fn insert_games(&mut self, games: &[&GameColumns]) -> Result<Vec<String>, StoreError> {
        let insert = format!(
            "INSERT INTO games (id, version, title, updated_at, turn_since, details, mode, status, ply, turn, previous_fen,
                                last_entry, deadline, reply_lease, log, variant, invite, created_at, start_fen)
             VALUES {} ON CONFLICT (id) DO NOTHING RETURNING id",
            self.rows_of_values(games.len(), 19)
        );
        sql!(self.fetch_all(games.iter().fold(
            query_scalar(AssertSqlSafe(&*insert)).persistent(games.len() == 1),
            |insert, game| {
                let insert = bind_changing!(insert, game).bind(game.variant).bind(&game.invite);
                insert.bind(game.created_at).bind(&game.start_fen)
            }
        )))
    }

    /// Conflicts unless the stored game is still as it was `read`. A refund of clock time changes only `turn_since`.
    pub async fn update_game(&mut self, game: &GameColumns, read: Revision) -> Result<(), StoreError> {
        let (version, turn_since) = (read.version.cast_signed(), read.turn_since.0);
        let updated = sql!(self.execute(
            bind_changing!(query(AssertSqlSafe(&*UPDATES[0])), game).bind(version).bind(turn_since)
        ))?;
        if updated == 1 { Ok(()) } else { Err(CHANGED) }
    }

    /// Apart from the other columns, so that a move does not touch its index.
    pub async fn update_invite(&mut self, game: &GameColumns) -> Result<(), StoreError> {
        sql!(self.execute(
            query("UPDATE games SET invite = $2 WHERE id = $1").bind(game.id.as_str()).bind(&game.invite)
        ))
        .map(drop)
    }

    /// Keeps others from changing the game until the commit. Conflicts if it has gone, or has another `version`.
    pub async fn lock_game(&mut self, id: &GameId, version: Option<u64>) -> Result<(), StoreError> {
        let find = format!("SELECT version FROM games WHERE id = $1 {}", self.for_update());
        let found: Option<i64> =
            sql!(self.fetch_optional(query_scalar(AssertSqlSafe(&*find)).bind(id.as_str())))?;
        found
            .filter(|&found| version.is_none_or(|version| version.cast_signed() == found))
            .map(drop)
            .ok_or(CHANGED)
    }

    /// For a game that is [locked](Tx::lock_game), or two who leave at once would each leave it to the other.
    pub async fn delete_game_if_all_have_left(&mut self, id: &GameId) -> Result<(), StoreError> {
        let delete = "DELETE FROM games WHERE id = $1 AND NOT EXISTS (SELECT 1 FROM seats WHERE game = $1 AND hidden = 0)
                      AND NOT EXISTS (SELECT 1 FROM pairings WHERE game = $1)";
        sql!(self.execute(query(delete).bind(id.as_str()))).map(drop)
    }
}
