//! SGF. A point is two letters: the column from the left, and the row from the top.

use std::fmt::Write;

use super::{checked_size, coordinates, point_name};
use crate::record::draft::{Draft, NodeId, ROOT};
use crate::record::file::{Parts, parts_from};
use crate::record::tree::Tree;
use crate::record::{Failure, MOST_NODES, Record};
use crate::rules::gomoku::DEFAULT_SIZE;
use crate::rules::{Notation, Side, Variant, message};

#[rustfmt::skip]
const PROPERTIES: [(&str, &str); 12] = [
    ("GN", "Title"), ("EV", "Event"), ("PC", "Site"), ("DT", "Date"), ("RO", "Round"), ("PB", "Black"), ("PW", "White"),
    ("BR", "BlackRank"), ("WR", "WhiteRank"), ("AN", "Annotator"), ("US", "Author"), ("CP", "Copyright"),
];
const RULES: [(&str, Variant); 3] =
    [("Freestyle", Variant::Gomoku), ("Standard", Variant::GomokuExact), ("Renju", Variant::Renju)];

enum Token<'a> {
    Open,
    Close,
    Node,
    /// A property's name and one of its values, still escaped.
    Value(&'a str, &'a str),
}

/// Each token with its offset. A value that never ends is left out.
fn tokens(text: &str) -> impl Iterator<Item = (usize, Token<'_>)> {
    let (mut offset, mut name) = (0, "");
    std::iter::from_fn(move || {
        let rest = &text[offset..];
        let (found, mark) = rest.match_indices(['(', ')', ';', '[']).next()?;
        let start = offset + found;
        offset = start + 1;
        let token = match mark {
            "(" => Token::Open,
            ")" => Token::Close,
            ";" => Token::Node,
            _ => {
                name = Some(rest[..found].trim()).filter(|name| !name.is_empty()).unwrap_or(name);
                let mut is_escaped = false;
                let length = text[offset..].find(|c| {
                    let ends = c == ']' && !is_escaped;
                    is_escaped = c == '\\' && !is_escaped;
                    ends
                })?;
                offset += length + 1;
                Token::Value(name, &text[start + 1..offset - 1])
            }
        };
        Some((start, token))
    })
}

fn unescaped(value: &str) -> String {
    value.split("\\\\").map(|part| part.replace("\\\n", "").replace('\\', "")).collect::<Vec<_>>().join("\\")
}

pub fn recognises(text: &str) -> bool {
    text.trim_start().strip_prefix('(').is_some_and(|rest| rest.trim_start().starts_with(';'))
}

pub fn split(text: &str) -> Parts {
    let mut depth = 0_usize;
    let starts = tokens(text).filter_map(|(offset, token)| {
        match token {
            Token::Open => depth += 1,
            Token::Close => depth = depth.saturating_sub(1),
            _ => return None,
        }
        (depth == 1 && matches!(token, Token::Open) && recognises(&text[offset..])).then_some(offset)
    });
    parts_from(text, starts)
}

/// Where a line has come to, and whose turn it is there.
#[derive(Clone, Copy)]
struct Place {
    node: NodeId,
    turn: Side,
}

pub fn read(text: &str) -> Result<Draft, Failure> {
    let values = || {
        tokens(text).filter_map(|(_, token)| {
            if let Token::Value(name, value) = token { Some((name, value)) } else { None }
        })
    };
    let size = checked_size(
        values()
            .find(|&(name, _)| name == "SZ")
            .map_or(Some(DEFAULT_SIZE), |(_, size)| size.trim().parse().ok()),
    )?;
    let point = |value: &str| match *value.trim().as_bytes() {
        [column @ b'a'..=b'z', row @ b'a'..=b'z'] => {
            Some((usize::from(column - b'a'), usize::from(row - b'a')))
        }
        _ => None,
    };
    let first_mover = values().find_map(|(name, value)| {
        Some(if name == "PL" { value } else { name }).filter(|name| matches!(*name, "B" | "W"))
    });
    let mut place =
        Place { node: ROOT, turn: if first_mover == Some("W") { Side::Second } else { Side::First } };
    let (mut draft, mut forks) =
        (Draft { variant: Some(Variant::Gomoku), size: Some(size), ..Draft::new() }, Vec::new());
    let (mut rows, mut comment) = (vec![vec!['1'; size]; size], None);

    // Where the first branch has no move, the line ends, and the other branches have no move to differ from.
    let mut dead_ends = Vec::new();
    for (_, token) in tokens(text) {
        // A comment can stand before the move of its node.
        if !matches!(token, Token::Value(..)) {
            comment.take().into_iter().for_each(|comment| draft.comment(place.node, &unescaped(comment)));
        }
        match token {
            Token::Open if forks.len() > MOST_NODES => return Err(Failure::cut_short()),
            Token::Open => forks.push(place),
            Token::Close if forks.len() <= 1 => {
                forks.clear();
                break;
            }
            Token::Close => {
                let fork = forks.pop().unwrap_or(place);
                dead_ends.extend((draft.nodes[fork.node].next.is_none()).then_some(fork.node));
                place = fork;
            }
            Token::Value(name @ ("B" | "W"), value) => {
                // A pass, or one side moving twice, keeps its SGF spelling, which the referee will refuse.
                let in_turn = point(value).filter(|_| (name == "B") == (place.turn == Side::First));
                let text = in_turn.map_or_else(
                    || format!("{name}[{value}]"),
                    |(column, row)| point_name(column, row, size),
                );
                place = Place { node: draft.add(place.node, &text)?, turn: !place.turn };
            }
            Token::Value(name @ ("AB" | "AW"), value) => match point(value)
                .filter(|_| draft.nodes.len() == 1)
                .and_then(|(column, row)| rows.get_mut(row)?.get_mut(column))
            {
                Some(stone) => *stone = if name == "AB" { 'b' } else { 'w' },
                None => draft.warnings.push(message!(
                    "A set-up stone after the first move, or off the board, is left out.",
                    "开局之后或棋盘之外的摆子未保留。"
                )),
            },
            Token::Value("C", value) => comment = Some(value),
            Token::Value("RE", value) => draft.result = result(value),
            Token::Value("RU", value) => {
                draft.variant = RULES
                    .iter()
                    .find(|(name, _)| name.eq_ignore_ascii_case(value))
                    .map(|&(_, variant)| variant)
                    .or(draft.variant)
            }
            Token::Value(name, value) => PROPERTIES
                .iter()
                .filter(|(known, _)| *known == name)
                .for_each(|(_, tag)| draft.tag(tag, &unescaped(value))),
            Token::Node => {}
        }
    }
    for node in dead_ends {
        if draft.nodes[node].next.take().is_some() {
            draft.warnings.push(message!(
                "A branch that follows the end of its line is left out.",
                "接在着法结束之后的分支未保留。"
            ));
        }
    }
    if !forks.is_empty() {
        draft.warnings.push(message!(
            "The file ends inside the record, so its last part may be missing.",
            "文件在棋谱中间结束，后面的内容可能已丢失。"
        ));
    }
    let row = |row: &Vec<char>| {
        row.chunk_by(|a, b| (*a, *b) == ('1', '1'))
            .map(|run| if run[0] == '1' { run.len().to_string() } else { run[0].into() })
            .collect::<String>()
    };
    draft.fen = Some(format!(
        "{} {}",
        rows.iter().map(row).collect::<Vec<_>>().join("/"),
        if first_mover == Some("W") { 'w' } else { 'b' }
    ));
    Ok(draft)
}

fn result(value: &str) -> Option<Option<Side>> {
    match value.trim().to_ascii_uppercase().split('+').next()? {
        "B" => Some(Some(Side::First)),
        "W" => Some(Some(Side::Second)),
        "0" | "DRAW" => Some(None),
        _ => None,
    }
}

pub fn write(record: &Record) -> String {
    let (position, size) = (&record.position, record.position.size().unwrap_or_default());
    let letters = |(column, row): (usize, usize)| {
        [column, row].map(|index| char::from(b'a' + index as u8)).iter().collect::<String>()
    };
    let escaped = |text: &str| text.replace('\\', "\\\\").replace(']', "\\]");
    let colour = |side: Side| ['B', 'W'][side as usize];

    let mut text = format!("(;GM[4]FF[4]CA[UTF-8]SZ[{size}]");
    RULES
        .iter()
        .filter(|(_, variant)| *variant == position.variant())
        .for_each(|(name, _)| _ = write!(text, "RU[{name}]"));
    PROPERTIES
        .iter()
        .filter_map(|(name, tag)| Some((name, record.tags.get(*tag)?)))
        .for_each(|(name, value)| _ = write!(text, "{name}[{}]", escaped(value)));
    if let Some(winner) = record.result {
        _ = write!(text, "RE[{}]", winner.map_or("0".into(), |side| format!("{}+", colour(side))));
    }
    let rows = position.until(0).rows();
    for (stone, side) in ['b', 'w'].into_iter().zip(Side::BOTH) {
        let points = rows
            .iter()
            .enumerate()
            .flat_map(|(row, line)| line.match_indices(stone).map(move |(column, _)| (column, row)));
        let values: String = points.map(|point| format!("[{}]", letters(point))).collect();
        text.extend((!values.is_empty()).then(|| format!("A{}{values}", colour(side))));
    }
    text.extend((position.turn_at(0) == Side::Second).then_some("PL[W]"));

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
        if let Some(before) = node.ply.checked_sub(1) {
            _ = write!(
                text,
                ";{}[{}]",
                colour(position.turn_at(before)),
                letters(coordinates(&node.text, size))
            );
        }
        text.extend(node.comment.map(|comment| format!("C[{}]", escaped(comment))));
    }
    text + &")".repeat(brackets.len()) + ")\n"
}
