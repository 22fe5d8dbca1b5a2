//! How a game is laid out in its row, and read back as one of its players sees it.

use serde::{Deserialize, Serialize};

use super::StoreError;
use super::row::Row;
use super::sql::{Statement, json, statement, word};
use crate::game::{
    Clock, Game, GameId, Header, Line, Millis, Mode, Offer, Phase, PlayerId, Seat, Settings, State, Status,
    Stopwatch, Summary,
};
use crate::rules::{BySide, MoveText, Side};

/// A game or its summary, seen from one seat.
#[derive(Clone, Debug)]
pub struct Seated<G> {
    pub game: G,
    /// Whose seat it is.
    pub player: PlayerId,
    /// `None` for a spectator, who looks over that player's shoulder.
    pub seat: Option<Seat>,
    /// The names of the people at the board.
    pub names: BySide<Option<String>>,
}

/// What has to be known of a game as it was read, in order to write it back.
#[derive(Clone, Copy, Debug)]
pub struct Mark {
    pub version: u64,
    pub(super) mode: Mode,
    pub(super) status: Status,
}

impl Mark {
    pub fn of(Game { state, .. }: &Game) -> Mark {
        Mark { version: state.version, mode: state.settings.seating.mode(), status: state.status() }
    }
}

/// The parts of a game that no query looks into.
#[derive(Serialize, Deserialize)]
struct Details {
    settings: Settings,
    phase: Phase,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    offer: Option<Offer>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    undone: Vec<MoveText>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    clock: Option<Clock>,
    banked: Millis,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    rematch: Option<GameId>,
    #[serde(default, skip_serializing_if = "Header::is_empty")]
    header: Header,
    /// Derived, for lists.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    opening: Option<String>,
}

/// A query for rows that [`seated`] can read: `$columns` of a game `g` that has a seat `s`.
macro_rules! select_seated {
    ($columns:literal, $($rest:literal),+) => {
        concat!(
            "SELECT g.id, g.version, g.variant, g.title, g.invite, s.created_at, g.updated_at, g.turn_since,
                    g.details, g.start_fen, s.player, s.side, p.name,
                    (SELECT q.name FROM seats o JOIN players q ON q.id = o.player
                     WHERE s.side IS NOT NULL AND o.game = s.game AND o.player <> s.player) AS other_name, ",
            $columns,
            " FROM seats s JOIN games g ON g.id = s.game JOIN players p ON p.id = s.player ",
            $($rest),+
        )
    };
}
pub(super) use select_seated;

fn seated<G>(
    row: &Row,
    recorded_names: Option<BySide<Option<String>>>,
    game: G,
) -> Result<Seated<G>, StoreError> {
    let (name, other_name): (Option<String>, _) = (row.get("name")?, row.get("other_name")?);
    let (seat, names) = match row.get::<Option<i64>>("side")? {
        None => (Seat::Owner, [name.clone(), name]),
        Some(0) => (Seat::Side(Side::First), [name, other_name]),
        Some(_) => (Seat::Side(Side::Second), [other_name, name]),
    };
    Ok(Seated {
        game,
        player: row.name("player")?,
        seat: Some(seat),
        names: recorded_names.unwrap_or(BySide(names)),
    })
}

fn recorded_names(state: &State) -> Option<BySide<Option<String>>> {
    state.is_record().then(|| state.header.names.clone())
}

pub fn game(row: &Row) -> Result<Seated<Game>, StoreError> {
    let state = state(row)?;
    seated(row, recorded_names(&state), Game { state, line: line(row, "start_fen", "log")? })
}

pub fn summary(row: &Row) -> Result<Seated<Summary>, StoreError> {
    let tail = line(row, "previous_fen", "last_entry")?;
    let state = state(row)?;
    seated(
        row,
        recorded_names(&state),
        Summary {
            state,
            start_fen: row.get("start_fen")?,
            ply: row.count("ply")?,
            opening: row.json::<Details>("details")?.opening,
            tail,
        },
    )
}

pub fn line(row: &Row, fen: &str, log: &str) -> Result<Line, StoreError> {
    Line::restore(row.parse("variant")?, row.get(fen)?, row.get(log)?).ok_or_else(|| StoreError::damaged(log))
}

fn state(row: &Row) -> Result<State, StoreError> {
    let Details { settings, phase, offer, undone, clock, banked, rematch, header, .. } =
        row.json("details")?;
    Ok(State {
        id: row.name("id")?,
        version: row.count("version")?,
        title: row.get("title")?,
        created_at: row.time("created_at")?,
        updated_at: row.time("updated_at")?,
        settings,
        phase,
        offer,
        undone,
        clock,
        stopwatch: Stopwatch { banked, since: row.time("turn_since")? },
        invite: row.optional_name("invite")?,
        rematch,
        header,
    })
}

pub fn insert(game: &Game) -> Statement {
    let mut insert = with_changing_columns(
        "INSERT INTO games (id, version, title, updated_at, turn_since, details, mode, status, ply, turn,
                            previous_fen, last_entry, deadline, reply_lease, log,
                            variant, invite, created_at, start_fen, names)
         VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $15, $16, $17, $18, $19, $20)
         ON CONFLICT (id) DO NOTHING",
        game,
    );
    let (state, position) = (&game.state, game.position());
    let invite = state.invite.as_ref().map(ToString::to_string);
    insert.arguments.extend([
        word(position.variant()).into(),
        invite.into(),
        state.created_at.into(),
        position.start_fen().into(),
        state
            .is_record()
            .then(|| state.header.names.0.clone().map(Option::unwrap_or_default).join("\n"))
            .into(),
    ]);
    insert
}

/// Changes the row only if it still has the version that the game was read with.
pub fn update(game: &Game, read_version: u64) -> Statement {
    let mut update = with_changing_columns(
        "UPDATE games SET version = $2, title = $3, updated_at = $4, turn_since = $5, details = $6, mode = $7,
                          status = $8, ply = $9, turn = $10, previous_fen = $11, last_entry = $12,
                          deadline = $13, reply_lease = $14, log = $15
         WHERE id = $1 AND version = $16",
        game,
    );
    update.arguments.push(read_version.cast_signed().into());
    update
}

fn with_changing_columns(sql: &'static str, game: &Game) -> Statement {
    let (state, progress) = (&game.state, game.progress());
    let details = Details {
        settings: state.settings,
        phase: state.phase.clone(),
        offer: state.offer,
        undone: state.undone.clone(),
        clock: state.clock,
        banked: state.stopwatch.banked,
        rematch: state.rematch.clone(),
        header: state.header.clone(),
        opening: game.position().opening().map(|opening| opening.id.to_owned()),
    };
    statement!(
        sql,
        state.id.as_str(),
        state.version.cast_signed(),
        state.title.clone(),
        state.updated_at,
        state.stopwatch.since,
        json(&details),
        word(state.settings.seating.mode()),
        word(state.status()),
        progress.ply as i64,
        progress.turn as i64,
        game.position().previous_fen(),
        game.line.log(progress.ply.saturating_sub(1)),
        game.deadline(),
        game.awaits_computer().then_some(state.updated_at),
        game.line.log(0),
    )
}
