//! Writes PGN, and the labelled text that Chinese players paste.

use std::fmt::Write;

use super::header::{HeaderLine, pgn_tags};
use super::movetext::{self, Layout};
use crate::record::date::Date;
use crate::record::fit::Capacity;
use crate::record::tags::{self, LABELS};
use crate::record::{GameResult, Record, Tags, chess};
use crate::rules::{Color, GameHistory, Notation, Setup, Side, Variant};

pub const PGN_CAPACITY: Capacity = Capacity {
    tag: |name, value| {
        let reads_back = pgn_tags(&format!("[{name} \"\"]")).next().is_some_and(|tag| tag.name == name);
        reads_back.then(|| value.to_owned())
    },
    comment: Some(without_braces),
    glyphs: |_| {},
    has_introductions: true,
    has_clocks_and_evaluations: true,
    has_result: true,
};

/// The export format is strict about names and dates.
pub const CHESS_PGN_CAPACITY: Capacity = Capacity {
    tag: |name, value| match name {
        "Date" => Date::read(value).map(Date::pgn),
        _ if name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_') => {
            (PGN_CAPACITY.tag)(name, &value.replace('\t', " "))
        }
        _ => None,
    },
    ..PGN_CAPACITY
};

pub const LABELLED_CAPACITY: Capacity = Capacity {
    // Two blanks can begin another label, and a value can pass for moves.
    tag: |name, value| {
        let reads_back = |value: &String| match HeaderLine::of(&labelled(name, value)) {
            HeaderLine::Fields(fields) => {
                matches!(&fields[..], [(read, text)] if read == name && text == value)
            }
            _ => false,
        };
        [value.to_owned(), value.split_whitespace().collect::<Vec<_>>().join(" ")]
            .into_iter()
            .find(reads_back)
    },
    has_clocks_and_evaluations: false,
    ..PGN_CAPACITY
};

/// PGN cannot escape a closing brace, so a full-width one takes its place. An opening one is harmless, except that
/// after a line like a tag it would be taken for the sign of a comment that was never closed.
fn without_braces(comment: &str) -> String {
    let has_tag_line = comment.lines().skip(1).any(|line| pgn_tags(line).next().is_some());
    if has_tag_line { comment.replace('{', "｛") } else { comment.to_owned() }.replace('}', "｝")
}

/// The FEN of the start, unless a reader would assume it.
fn unusual_start(history: &GameHistory) -> Option<String> {
    let variant = history.variant();
    let usual =
        GameHistory::new(Setup { variant, ..Setup::default() }).ok().filter(|_| variant != Variant::Chess960);
    Some(history.start_fen()).filter(|fen| usual.is_none_or(|usual| usual.fen() != *fen))
}

pub fn write_pgn(record: &Record, notation: Notation) -> String {
    let (variant, mut tags) = (record.history.variant(), record.tags.clone());
    let layout = match variant.color(Side::First) {
        Color::White => Layout::Chess,
        Color::Red => Layout::Xiangqi,
        Color::Black => Layout::Gomoku,
    };
    let mut header: Vec<(String, String)> = Vec::new();
    if variant == Variant::Xiangqi {
        header.push(("Game".into(), "Chinese Chess".into()));
    }
    // The roster that PGN wants first and in this order. Xiangqi programs do without the ones that are unknown.
    let [first, second] = Side::BOTH.map(|side| tags::player_tag(variant, side));
    for name in ["Event", "Site", "Date", "Round", first, second] {
        let unknown =
            (layout == Layout::Chess).then(|| if name == "Date" { "????.??.??" } else { "?" }.to_owned());
        header.extend(tags.remove(name).or(unknown).map(|value| (name.into(), value)));
    }
    let result = GameResult::pgn_token(record.result);
    header.push(("Result".into(), result.into()));
    match variant {
        Variant::Xiangqi => {
            tags.insert("Format".into(), ["Chinese", "Chinese", "WXF", "ICCS"][notation as usize].into())
        }
        // A reader could take it for Chess960.
        Variant::Chess if chess::is_chess960(&record.history.start_fen()) => {
            tags.insert("Variant".into(), "Standard".into())
        }
        Variant::Chess => None,
        Variant::Chess960 => tags.insert("Variant".into(), "Chess960".into()),
        other => tags.insert("Variant".into(), other.id()),
    };
    if let Some(fen) = unusual_start(&record.history) {
        tags.extend([("SetUp".into(), "1".into()), ("FEN".into(), fen)]);
    }

    let mut pgn = String::new();
    for (name, value) in header.into_iter().chain(tags) {
        _ = writeln!(pgn, "[{name} \"{}\"]", value.replace('\\', "\\\\").replace('"', "\\\""));
    }
    format!("{pgn}\n{}\n\n", movetext::write(record, notation, layout, Some(result)))
}

fn labelled(name: &str, value: &str) -> String {
    let label = LABELS.iter().find(|&&(_, tag)| tag == name).map_or(name, |&(label, _)| label);
    format!("{label}：{value}\n")
}

pub fn write_labelled(record: &Record, notation: Notation) -> String {
    let mut tags: Tags = record.tags.clone();
    tags.insert("Result".into(), GameResult::xiangqi_word(record.result).into());
    tags.extend(unusual_start(&record.history).map(|fen| ("FEN".into(), fen)));
    // A title always comes first, since it is what parts one record from the next.
    tags.entry("Title".into()).or_default();
    let known: Vec<_> = LABELS.iter().filter_map(|(_, name)| tags.remove_entry(*name)).collect();
    let header: String = known.into_iter().chain(tags).map(|(name, value)| labelled(&name, &value)).collect();
    // Without moves, the star is what shows a reader that this is a record.
    let ending = (record.history.ply() == 0).then_some("*");
    format!("{header}\n{}\n\n", movetext::write(record, notation, Layout::Labelled, ending))
}
