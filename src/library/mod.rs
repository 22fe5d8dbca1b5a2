//! What comes built in: classics, openings, puzzles (特色棋谱), a course of endings, and how to play each game. Pure.

mod course;
mod guide;

use std::collections::HashMap;
use std::sync::LazyLock;

pub use course::Ending;
pub use guide::how_to_play;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::rules::xiangqi::Opening;
use crate::rules::{GameHistory, Message, Setup, Variant, message};

/// A `composition` is to be drawn, a `mate` to be won, and an `endgame` to be won or held. An `opening` and a `game` are moves to study.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(as = EntryKind)]
pub enum Kind {
    Composition,
    Mate,
    Opening,
    Game,
    Endgame,
}

/// What the side to move is to achieve.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aim {
    Win,
    Draw,
}

pub const HARDEST: u8 = 5;

pub struct Entry {
    pub id: String,
    pub kind: Kind,
    pub title: Message,
    pub description: Message,
    /// From 1 to [`HARDEST`].
    pub difficulty: u8,
    pub aim: Option<Aim>,
    pub mate_in: Option<u8>,
    pub ending: Option<Ending>,
    /// A problem has no moves, which would give it away.
    pub history: GameHistory,
}

static ENTRIES: LazyLock<Vec<Entry>> = LazyLock::new(|| {
    let mut puzzles: Vec<_> =
        rows(include_str!("puzzles.txt")).chain(rows(include_str!("mates.txt"))).collect();
    // The sort is stable, so a puzzle keeps its number when more are added.
    puzzles
        .sort_by_key(|row| (["xiangqi", "gomoku", "chess"].iter().position(|&game| game == row[0]), row[1]));
    let puzzles = puzzles
        .chunk_by(|a, b| a[..2] == b[..2])
        .flat_map(|grade| grade.iter().zip(1..))
        .map(|(row, number)| puzzle(row, number));
    let entries = rows(include_str!("classics.txt"))
        .map(|row| classic(&row))
        .chain(Opening::all().iter().map(opening))
        .chain(puzzles);
    let entries = entries.collect::<Option<Vec<_>>>().zip(course::entries());
    let (mut entries, course) = entries.expect("the built-in entries are valid, as the tests show");
    entries.extend(course);
    entries
});

fn rows(text: &'static str) -> impl Iterator<Item = Vec<&'static str>> {
    text.lines().filter(|line| !line.starts_with('#')).map(|line| line.split(" | ").collect())
}

pub fn entries() -> &'static [Entry] {
    &ENTRIES
}

pub fn entry(id: &str) -> Option<&'static Entry> {
    ENTRIES.iter().find(|entry| entry.id == id)
}

/// The problem that starts from this position.
pub fn problem_at(start_fen: &str) -> Option<&'static Entry> {
    static PROBLEMS: LazyLock<HashMap<String, &Entry>> = LazyLock::new(|| {
        ENTRIES
            .iter()
            .filter(|entry| entry.aim.is_some())
            .map(|entry| (entry.history.start_fen(), entry))
            .collect()
    });
    PROBLEMS.get(start_fen).copied()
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
    let (kind, mate_in) = (serde_json::from_value(kind.into()).ok()?, mate_in.parse().ok());
    let (aim, difficulty) = match kind {
        Kind::Composition => (Some(Aim::Draw), HARDEST),
        Kind::Mate => (Some(Aim::Win), difficulty_of_mate(Variant::Xiangqi, mate_in?)),
        _ => (None, 1),
    };
    Some(Entry {
        id: id.into(),
        kind,
        title: message!("{title}", "{title_zh}"),
        description: message!("{line}", "{line_zh}"),
        difficulty,
        aim,
        mate_in,
        ending: None,
        history: position(Variant::Xiangqi, text)?,
    })
}

fn opening(opening: &Opening) -> Option<Entry> {
    let (title, description, history) =
        (opening.name.clone(), opening.idea.clone(), position(Variant::Xiangqi, &opening.moves.join(" "))?);
    Some(Entry {
        id: opening.id.into(),
        kind: Kind::Opening,
        title,
        description,
        difficulty: 1,
        aim: None,
        mate_in: None,
        ending: None,
        history,
    })
}

fn puzzle(row: &[&str], number: usize) -> Option<Entry> {
    let [variant, moves, fen] = *row else { return None };
    let (history, mate_in) = (position(variant.parse().ok()?, fen)?, moves.parse().ok()?);
    let Message { en, zh } = history.variant().color(history.turn()).name();
    Some(Entry {
        id: format!("{variant}-win-in-{moves}-{number}"),
        kind: Kind::Mate,
        title: message!("Win in {moves}, no. {number}", "{moves} 步杀 第 {number} 题"),
        description: message!(
            "Generated by the engine: {en} moves first and wins.",
            "由引擎生成：{zh}先行取胜。"
        ),
        difficulty: difficulty_of_mate(history.variant(), mate_in),
        aim: Some(Aim::Win),
        mate_in: Some(mate_in),
        ending: None,
        history,
    })
}

fn difficulty_of_mate(variant: Variant, moves: u8) -> u8 {
    // In gomoku the last two moves, an open four and the five, find themselves.
    match if variant == Variant::Gomoku { moves.saturating_sub(2) } else { moves } {
        ..=1 => 1,
        2 => 2,
        3 => 3,
        4 | 5 => 4,
        _ => HARDEST,
    }
}
