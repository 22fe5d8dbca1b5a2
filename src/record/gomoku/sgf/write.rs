//! Writes SGF, in FF[4].

use std::fmt::Write;

use super::properties::{GLYPHS, INCREMENT, LABEL_OPENING, RULES, TAGS};
use super::syntax::{escaped, letters};
use crate::record::date::Date;
use crate::record::fit::Capacity;
use crate::record::gomoku::{coordinates, point_name};
use crate::record::tree::Tree;
use crate::record::{GameResult, Record, glyphs, tags};
use crate::rules::{Notation, Side};

pub const CAPACITY: Capacity = Capacity {
    tag: |name, value| match name {
        "Date" => Date::read(value).map(Date::pgn),
        "TimeControl" => value.splitn(2, '+').all(is_seconds).then(|| value.to_owned()),
        "Termination" => (value == tags::TIME_FORFEIT).then(|| value.to_owned()),
        _ => TAGS.iter().any(|&(_, tag)| tag == name).then(|| value.to_owned()),
    },
    comment: Some(str::to_owned),
    // A node may judge its move only once.
    glyphs: |all| *all = all.iter().copied().find(|&glyph| glyphs::is_move_mark(glyph)).into_iter().collect(),
    has_introductions: true,
    ..Capacity::BARE
};

fn is_seconds(text: &str) -> bool {
    text.starts_with(|c: char| c.is_ascii_digit()) && text.chars().all(|c| c.is_ascii_digit() || c == '.')
}

fn colour(side: Side) -> char {
    ['B', 'W'][side as usize]
}

pub fn write(record: &Record) -> String {
    let (history, size) = (&record.history, record.history.size().unwrap_or_default());
    let mut text = root(record, size);
    // For each open bracket, the ply of the move that opened it.
    let mut brackets = Vec::new();
    for (node, has_elder, has_younger) in Tree::of(record, Notation::Iccs).preorder() {
        while has_elder && brackets.pop_if(|&mut ply| ply >= node.ply).is_some() {
            text.push(')');
        }
        if has_elder || has_younger {
            brackets.push(node.ply);
            text.push_str("\n(");
        }
        text.extend(node.introduction.map(|comment| format!(";{}", annotation(comment, size))));
        if let Some(before) = node.ply.checked_sub(1) {
            _ = write!(
                text,
                ";{}[{}]",
                colour(history.turn_at(before)),
                letters(coordinates(&node.text, size))
            );
        }
        for (name, value) in
            node.glyphs.iter().filter_map(|&glyph| GLYPHS.get(usize::from(glyph).checked_sub(1)?))
        {
            _ = write!(text, "{name}[{value}]");
        }
        text.extend(node.comment.map(|comment| annotation(comment, size)));
    }
    text + &")".repeat(brackets.len()) + ")\n"
}

fn root(record: &Record, size: usize) -> String {
    let (history, mut text) = (&record.history, format!("(;GM[4]FF[4]CA[UTF-8]SZ[{size}]"));
    text.extend(
        RULES
            .iter()
            .find(|(_, variant)| *variant == history.variant())
            .map(|(name, _)| format!("RU[{name}]")),
    );
    for (name, value) in TAGS.iter().filter_map(|&(name, tag)| Some((name, record.tags.get(tag)?))) {
        _ = match (name, value.split_once('+')) {
            ("DT", _) => write!(text, "DT[{}]", Date::read(value).map(Date::sgf).unwrap_or_default()),
            ("TM", Some((initial, increment))) => write!(text, "TM[{initial}]OT[{increment}{INCREMENT}]"),
            _ => write!(text, "{name}[{}]", escaped(value)),
        };
    }
    let reason = if record.tags.contains_key("Termination") { "T" } else { "" };
    text.extend(record.result.map(|result| match result {
        GameResult::Win(side) => format!("RE[{}+{reason}]", colour(side)),
        GameResult::Draw => "RE[0]".into(),
    }));
    let rows = history.until(0).rows();
    for (stone, side) in ['b', 'w'].into_iter().zip(Side::BOTH) {
        let points = rows
            .iter()
            .enumerate()
            .flat_map(|(row, line)| line.match_indices(stone).map(move |(column, _)| (column, row)));
        let values: String = points.map(|point| format!("[{}]", letters(point))).collect();
        text.extend((!values.is_empty()).then(|| format!("A{}{values}", colour(side))));
    }
    text.extend((history.turn_at(0) == Side::Second).then_some("PL[W]"));
    text
}

/// A comment, whose last lines become labels again if that is what they were.
fn annotation(comment: &str, size: usize) -> String {
    let label = |line: &str| {
        let (name, label) = line.strip_prefix(LABEL_OPENING)?.strip_suffix(']')?.split_once(' ')?;
        let (column, row) = Some(name).filter(|name| name.is_ascii()).map(|name| coordinates(name, size))?;
        let is_on_board = column.max(row) < size && point_name(column, row, size) == name;
        is_on_board.then(|| format!("[{}:{}]", letters((column, row)), escaped(label)))
    };
    let (mut prose, mut labels) = (comment, Vec::new());
    while let (before, last) = prose.rsplit_once('\n').unwrap_or(("", prose))
        && let Some(label) = label(last).filter(|_| before.trim_end() == before)
    {
        labels.push(label);
        prose = before;
    }
    let prose = (!prose.is_empty()).then(|| format!("C[{}]", escaped(prose)));
    prose
        .into_iter()
        .chain((!labels.is_empty()).then(|| "LB".into()))
        .chain(labels.into_iter().rev())
        .collect()
}
