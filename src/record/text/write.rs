//! Writes PGN, and the labelled text that Chinese players paste.

use std::fmt::Write;

use crate::record::tags::{self, LABELS};
use crate::record::tree::{Step, Tree};
use crate::record::{Record, Tags};
use crate::rules::{Notation, Position, Setup, Side, Variant};

const LINE_WIDTH: usize = 79;

/// The FEN of the start, unless a reader would assume it.
fn unusual_start(position: &Position) -> Option<String> {
    let variant = position.variant();
    let usual =
        Position::new(Setup { variant, ..Setup::default() }).ok().filter(|_| variant != Variant::Chess960);
    Some(position.start_fen()).filter(|fen| usual.is_none_or(|usual| usual.fen() != *fen))
}

pub fn write_pgn(record: &Record, notation: Notation) -> String {
    let (variant, mut tags) = (record.position.variant(), record.tags.clone());
    let mut header: Vec<(&str, String)> = Vec::new();
    if variant == Variant::Xiangqi {
        header.push(("Game", "Chinese Chess".into()));
    }
    // The roster that PGN wants first and in this order. Xiangqi programs do without the ones that are unknown.
    let [first, second] = Side::BOTH.map(|side| tags::player_tag(variant, side));
    for name in ["Event", "Site", "Date", "Round", first, second] {
        let unknown = (first == "White").then(|| if name == "Date" { "????.??.??" } else { "?" }.to_owned());
        header.extend(tags.remove(name).or(unknown).map(|value| (name, value)));
    }
    tags.remove("Result");
    header.push(("Result", tags::result_token(record.result).into()));
    match variant {
        Variant::Xiangqi => {
            header.push(("Format", ["Chinese", "Chinese", "WXF", "ICCS"][notation as usize].into()))
        }
        Variant::Chess => {}
        Variant::Chess960 => header.push(("Variant", "Chess960".into())),
        other => header.push(("Variant", other.id())),
    }
    if let Some(fen) = unusual_start(&record.position) {
        header.extend([("SetUp", "1".into()), ("FEN", fen)]);
    }

    let mut pgn = String::new();
    for (name, value) in header
        .iter()
        .map(|(name, value)| (*name, value))
        .chain(tags.iter().map(|(name, value)| (name.as_str(), value)))
    {
        _ = writeln!(pgn, "[{name} \"{}\"]", one_line(value).replace('\\', "\\\\").replace('"', "\\\""));
    }
    let is_chinese_chess = first == "Red";
    format!("{pgn}\n{} {}\n\n", moves(record, notation, is_chinese_chess), tags::result_token(record.result))
}

pub fn write_labelled(record: &Record, notation: Notation) -> String {
    let mut tags: Tags = record.tags.clone();
    tags.insert("Result".into(), tags::chinese_result(record.result).into());
    tags.extend(unusual_start(&record.position).map(|fen| ("FEN".into(), fen)));
    // A title always comes first, since it is what parts one record from the next.
    tags.entry("Title".into()).or_default();
    let known: Vec<_> =
        LABELS.iter().filter_map(|(label, name)| Some((label.to_string(), tags.remove(*name)?))).collect();
    let header: String = known
        .into_iter()
        .chain(tags)
        .map(|(label, value)| format!("{label}：{}\n", one_line(&value)))
        .collect();
    // Without moves, the star is what shows a reader that this is a record.
    format!(
        "{header}\n{}{}\n\n",
        moves(record, notation, true),
        if record.position.ply() == 0 { " *" } else { "" }
    )
}

fn one_line(text: &str) -> String {
    text.replace(char::is_control, " ")
}

/// Xiangqi programs expect a line for each round of moves, and ICCS in the form `H2-E2`.
fn moves(record: &Record, notation: Notation, is_chinese_chess: bool) -> String {
    let tree = Tree::of(record, notation);
    let first_number = record
        .position
        .start_fen()
        .rsplit(' ')
        .next()
        .and_then(|number| number.parse().ok())
        .filter(|_| !is_chinese_chess);
    let offset = 2 * first_number.unwrap_or(1_usize) - 1 + record.position.turn_at(0) as usize;
    let mut lines = Lines::default();
    lines.comment(tree.0[0].comment);
    let (mut needs_number, mut depth) = (true, 0);
    tree.walk(|step| match step {
        Step::Open | Step::Close => {
            let opens = matches!(step, Step::Open);
            lines.word(if opens { "(" } else { ")" });
            (needs_number, depth) = (true, if opens { depth + 1 } else { depth - 1 });
        }
        Step::Move(node) => {
            let (round, is_first_side) = ((node.ply + offset) / 2, (node.ply + offset).is_multiple_of(2));
            if is_first_side && is_chinese_chess && depth == 0 {
                lines.end();
            }
            let text = match node
                .notation
                .split_at_checked(2)
                .filter(|_| is_chinese_chess && notation == Notation::Iccs)
            {
                Some((from, to)) if to.len() == 2 => format!("{from}-{to}").to_uppercase(),
                _ => node.notation.to_string(),
            };
            lines.word(&match (
                is_first_side,
                needs_number && (!is_chinese_chess || depth > 0 || node.ply == 1),
            ) {
                (true, _) => format!("{round}. {text}"),
                (false, true) => format!("{round}... {text}"),
                (false, false) => text,
            });
            needs_number = node.comment.is_some();
            lines.comment(node.comment);
        }
    });
    lines.text
}

#[derive(Default)]
struct Lines {
    text: String,
    width: usize,
}

impl Lines {
    fn word(&mut self, word: &str) {
        if self.width + 1 + word.len() > LINE_WIDTH {
            self.end();
        } else if self.width > 0 {
            self.text.push(' ');
        }
        self.text.push_str(word);
        self.width += 1 + word.len();
    }

    fn end(&mut self) {
        if std::mem::take(&mut self.width) > 0 {
            self.text.push('\n');
        }
    }

    /// PGN cannot escape a brace, so a full-width one takes its place, and no line of a comment may pass for a tag.
    fn comment(&mut self, comment: Option<&str>) {
        if let Some(comment) = comment {
            self.word(&format!("{{{}}}", comment.replace('}', "｝").replace("\n\n[", "\n[")));
        }
    }
}
