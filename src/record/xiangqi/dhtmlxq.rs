//! DhtmlXQ, the markup of dpxq.com. A point is two digits: the file, and the row from the top.

use std::collections::BTreeMap;
use std::fmt::Write;

use super::{Point, SLOTS, from_top, move_points, move_text, slots};
use crate::record::draft::{Draft, NodeId, ROOT};
use crate::record::fit::Capacity;
use crate::record::parts::{Part, Parts, parts_from};
use crate::record::result::StatedResult;
use crate::record::{Comments, Failure, GameResult, MOST_NODES, Record};
use crate::rules::xiangqi::START_FEN;
use crate::rules::{MoveText, Side, message};

const OPENING: &str = "[DhtmlXQ_";
const CLOSING: &str = "[/DhtmlXQ_";

/// Fields and their tags. Of two for one tag, the later is the better.
#[rustfmt::skip]
const FIELDS: [(&str, &str); 16] = [
    ("title", "Title"), ("event", "Event"), ("date", "Date"), ("place", "Site"), ("round", "Round"), ("open", "Opening"),
    ("red", "Red"), ("redname", "Red"), ("redteam", "RedTeam"), ("black", "Black"), ("blackname", "Black"), ("blackteam", "BlackTeam"),
    ("timerule", "TimeControl"), ("remark", "Annotator"), ("author", "Author"), ("result", "Result"),
];

/// People also pass round the digits of the moves alone.
fn is_bare(text: &str) -> bool {
    let digits = text.trim();
    digits.len() >= 8 && digits.len().is_multiple_of(4) && digits.bytes().all(|byte| byte.is_ascii_digit())
}

fn starts_like_another_format(text: &str) -> bool {
    let is_pgn_tag = text
        .strip_prefix('[')
        .is_some_and(|tag| tag.trim_start_matches(char::is_alphanumeric).starts_with(" \""));
    is_pgn_tag || text.starts_with("(;") || text.starts_with("标题：") || text.starts_with("Piskvorky")
}

/// Other formats may quote the markup in a comment.
pub fn recognises(text: &str) -> bool {
    text.contains(CLOSING) && !starts_like_another_format(text.trim_start()) || is_bare(text)
}

pub fn split(text: &str) -> Parts {
    let is_block = |&(offset, mark): &(usize, &str)| {
        ["]", "iFrame]"].iter().any(|end| text[offset + mark.len()..].starts_with(end))
    };
    parts_from(
        text,
        [0].into_iter()
            .chain(text.match_indices("[DhtmlXQ").filter(is_block).skip(1).map(|(offset, _)| offset)),
    )
}

fn digit_point(digits: &[u8]) -> Point {
    from_top(digits[0].wrapping_sub(b'0'), digits[1].wrapping_sub(b'0'))
}

/// Four digits as ICCS. Anything else stays as it is, for the referee to refuse.
pub(super) fn digit_move(digits: &str) -> String {
    match digits.as_bytes() {
        bytes @ [_, _, _, _] if bytes.iter().all(u8::is_ascii_digit) => {
            move_text(digit_point(bytes), digit_point(&bytes[2..]))
        }
        _ => digits.to_owned(),
    }
}

/// The fields that are not empty. A value ends at the next closing tag of any name, since writers mix them up.
fn fields(text: &str) -> impl Iterator<Item = (&str, &str)> {
    let parts = text.split(OPENING).skip(1).filter_map(|part| part.split_once(CLOSING)?.0.split_once(']'));
    parts
        .map(|(name, value)| (name, value.trim()))
        .filter(|(_, value)| !value.is_empty())
        .take(4 * MOST_NODES)
}

/// A line of moves: the node that it leaves from, the ply of its first move, and its own nodes.
struct Branch {
    parent: usize,
    ply: usize,
    nodes: Vec<NodeId>,
}

/// The node after `ply` moves along a branch.
fn node_at(branches: &BTreeMap<usize, Branch>, mut number: usize, ply: usize) -> Option<NodeId> {
    const LONGEST_CHAIN: usize = 256;
    for _ in 0..LONGEST_CHAIN {
        let branch = branches.get(&number)?;
        match ply.checked_sub(branch.ply) {
            Some(index) => return branch.nodes.get(index).copied(),
            None if number == 0 => return Some(ROOT),
            None => number = branch.parent,
        }
    }
    None
}

pub fn read(Part { text, .. }: Part) -> Result<Draft, Failure> {
    let fields: BTreeMap<&str, &str> =
        if is_bare(text) { [("movelist", text.trim())].into() } else { fields(text).collect() };
    let mut draft = match fields.get("binit") {
        Some(digits) if digits.len() != 2 * SLOTS.len() => return Err(Failure::cut_short()),
        Some(digits) => super::draft(
            SLOTS.iter().copied().zip(digits.as_bytes().chunks(2).map(digit_point)),
            fields.get("turn") != Some(&"b"),
        ),
        None => super::from_fen(START_FEN.into()),
    };
    FIELDS
        .iter()
        .filter_map(|(field, tag)| Some((tag, fields.get(field)?)))
        .for_each(|(tag, value)| draft.tag(tag, value));
    draft.result = fields.get("result").and_then(|&result| match result {
        "W" => Some(StatedResult::Plain(GameResult::Win(Side::First))),
        "L" => Some(StatedResult::Plain(GameResult::Win(Side::Second))),
        "D" => Some(StatedResult::Plain(GameResult::Draw)),
        other => StatedResult::read(other),
    });

    let numbers = |name: &str, prefix| {
        name.strip_prefix(prefix)?
            .split('_')
            .map(|number| number.parse().ok())
            .collect::<Option<Vec<usize>>>()
    };
    let mut lists = BTreeMap::from([(0, (0, 1, fields.get("movelist").copied().unwrap_or_default()))]);
    for (name, digits) in &fields {
        if let Some(&[parent, ply @ 1..=usize::MAX, number @ 1..=usize::MAX]) =
            numbers(name, "move_").as_deref()
        {
            lists.insert(number, (parent, ply, digits));
        }
    }
    let mut branches = BTreeMap::new();
    for (number, (parent, ply, digits)) in lists {
        let Some(mut node) = (if number == 0 { Some(ROOT) } else { node_at(&branches, parent, ply - 1) })
        else {
            draft.warnings.push(message!(
                "Variation {number} is left out: the line that it leaves has no ply {ply}.",
                "变着 {number} 未保留：它所接的着法没有第 {ply} 步。"
            ));
            continue;
        };
        let digits: Vec<u8> = digits.bytes().filter(|byte| !byte.is_ascii_whitespace()).collect();
        let mut nodes = Vec::new();
        for one in digits.chunks(4) {
            node = draft.add(node, &digit_move(&String::from_utf8_lossy(one)))?;
            nodes.push(node);
        }
        branches.insert(number, Branch { parent, ply, nodes });
    }
    for (name, comment) in &fields {
        let (number, ply) = match numbers(name, "comment").as_deref() {
            Some(&[ply]) => (0, ply),
            Some(&[number, ply]) => (number, ply),
            _ => continue,
        };
        match node_at(&branches, number, ply) {
            Some(node) => draft.comment(node, &comment.replace("||", "\n")),
            None => draft.warnings.push(message!(
                "A comment on ply {ply} is left out: its line has no such ply.",
                "第 {ply} 步的注释未保留：那条着法没有这一步。"
            )),
        }
    }
    Ok(draft)
}

pub const CAPACITY: Capacity = Capacity {
    tag: |name, value| FIELDS.iter().any(|&(_, tag)| tag == name).then(|| without_markup(value)),
    // Two bars are a line break, so a bar beside another or before a break would be misread.
    comment: Some(|text| without_markup(text).replace("||", "｜｜").replace("|\n", "｜\n")),
    ..Capacity::BARE
};

/// The markup has no escapes, and web pages paste it as it is, so brackets of both kinds become full-width.
fn without_markup(text: &str) -> String {
    text.replace("[D", "［D").replace("[/", "［/").replace('<', "＜").replace('>', "＞")
}

pub fn write(record: &Record) -> String {
    let mut text = String::from("[DhtmlXQ]\n");
    let mut field = |name: &str, value: &str| {
        let value = value.replace('\n', "||");
        _ = writeln!(text, "{OPENING}{name}]{value}{CLOSING}{name}]");
    };
    let digits = |(file, rank): Point| format!("{file}{}", 9 - rank);
    let list =
        |moves: &[MoveText]| moves.iter().flat_map(|text| move_points(text)).map(digits).collect::<String>();

    for (name, tag) in FIELDS.into_iter().filter(|(_, tag)| *tag != "Result") {
        record.tags.get(tag).into_iter().for_each(|value| field(name, value));
    }
    field("result", GameResult::xiangqi_word(record.result));
    field("binit", &slots(&record.history).map(|point| point.map_or("99".into(), digits)).concat());
    // Readers take the side to move from the first move. Without one, this field of our own says it.
    if record.history.ply() == 0 && record.history.turn() == Side::Second {
        field("turn", "b");
    }
    field("movelist", &list(record.history.texts()));
    let mut comments = |prefix: String, comments: &Comments| {
        comments.iter().for_each(|(ply, comment)| field(&format!("comment{prefix}{ply}"), comment))
    };
    comments(String::new(), &record.notes.comments);
    for (variation, number) in record.notes.variations.iter().zip(1..) {
        comments(format!("{number}_"), &variation.comments);
    }
    for (variation, number) in record.notes.variations.iter().zip(1..) {
        field(
            &format!("move_{}_{}_{number}", variation.parent.map_or(0, |parent| parent + 1), variation.ply),
            &list(&variation.moves),
        );
    }
    text + "[/DhtmlXQ]\n"
}
