//! What comes built in: classics, openings and puzzles (特色棋谱), and how to play each game. Pure.

mod guide;

use std::collections::HashMap;
use std::sync::LazyLock;

pub use guide::how_to_play;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::rules::xiangqi::Opening;
use crate::rules::{GameHistory, Message, Setup, Variant, message};

/// A `composition` is to be drawn and a `mate` to be won. An `opening` and a `game` are moves to study.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(as = EntryKind)]
pub enum Kind {
    Composition,
    Mate,
    Opening,
    Game,
}

pub struct Entry {
    pub id: String,
    pub kind: Kind,
    pub title: Message,
    pub description: Message,
    pub mate_in: Option<u8>,
    /// A problem has no moves, which would give it away.
    pub history: GameHistory,
}

static ENTRIES: LazyLock<Vec<Entry>> = LazyLock::new(|| {
    let rows = |text: &'static str| text.lines().skip(1).map(|line| line.split(" | ").collect::<Vec<_>>());
    let puzzles: Vec<_> = rows(include_str!("puzzles.txt")).collect();
    let puzzles = puzzles
        .chunk_by(|a, b| a[..2] == b[..2])
        .flat_map(|grade| grade.iter().zip(1..))
        .map(|(row, number)| puzzle(row, number));
    let entries = rows(include_str!("classics.txt"))
        .map(|row| classic(&row))
        .chain(Opening::all().iter().map(opening))
        .chain(puzzles);
    entries.collect::<Option<_>>().expect("the built-in entries are valid, as the tests show")
});

pub fn entries() -> &'static [Entry] {
    &ENTRIES
}

pub fn entry(id: &str) -> Option<&'static Entry> {
    ENTRIES.iter().find(|entry| entry.id == id)
}

/// The number of moves in which the problem that starts from this position is to be won.
pub fn mate_in(start_fen: &str) -> Option<u8> {
    static MATES: LazyLock<HashMap<String, u8>> = LazyLock::new(|| {
        ENTRIES.iter().filter_map(|entry| Some((entry.history.start_fen(), entry.mate_in?))).collect()
    });
    MATES.get(start_fen).copied()
}

pub fn no_such_entry() -> Message {
    message!(
        "The library has no such entry. GET /v1/library lists them.",
        "棋谱库中没有这一局。GET /v1/library 列出了全部棋谱。"
    )
}

/// `text` is a FEN, or moves from the usual start.
fn position(variant: Variant, text: &str) -> Option<GameHistory> {
    let (fen, moves) =
        if text.contains('/') { (Some(text), Vec::new()) } else { (None, text.split(' ').collect()) };
    Some(GameHistory::from_moves(Setup { variant, size: None, fen }, &moves).ok()?.0)
}

fn classic(row: &[&str]) -> Option<Entry> {
    let [id, kind, mate_in, title, title_zh, line, line_zh, text] = *row else { return None };
    Some(Entry {
        id: id.into(),
        kind: serde_json::from_value(kind.into()).ok()?,
        title: message!("{title}", "{title_zh}"),
        description: message!("{line}", "{line_zh}"),
        mate_in: mate_in.parse().ok(),
        history: position(Variant::Xiangqi, text)?,
    })
}

fn opening(opening: &Opening) -> Option<Entry> {
    let (title, description, history) =
        (opening.name.clone(), opening.idea.clone(), position(Variant::Xiangqi, &opening.moves.join(" "))?);
    Some(Entry { id: opening.id.into(), kind: Kind::Opening, title, description, mate_in: None, history })
}

fn puzzle(row: &[&str], number: usize) -> Option<Entry> {
    let [variant, moves, fen] = *row else { return None };
    let history = position(variant.parse().ok()?, fen)?;
    let Message { en, zh } = history.variant().color(history.turn()).name();
    Some(Entry {
        id: format!("{variant}-win-in-{moves}-{number}"),
        kind: Kind::Mate,
        title: message!("Win in {moves}, no. {number}", "{moves} 步杀 第 {number} 题"),
        description: message!(
            "Generated from the engine's own games: {en} moves first and wins.",
            "由引擎自对弈生成：{zh}先行取胜。"
        ),
        mate_in: moves.parse().ok(),
        history,
    })
}
