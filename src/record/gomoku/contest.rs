//! The form of China's computer games contests: `{[C5][black][white][result][time and place][event];B(H,8);W(G,9)}`.

use crate::record::draft::{Draft, ROOT};
use crate::record::parts::{Part, Parts, line_ends, parts_from};
use crate::record::result::StatedResult;
use crate::record::{Cause, Failure};
use crate::rules::{Variant, excerpt, is_invisible, message, plain};

const GOMOKU: &str = "C5";

/// The contests' other games, which have the same form.
const OTHER_GAMES: [&str; 6] = ["C6", "AM", "DB", "GO", "HEX", "NG"];

/// The code of the game whose record `text` starts with.
fn game_code(text: &str) -> Option<&str> {
    let rest = text.strip_prefix('{')?.trim_start().strip_prefix('[')?;
    let is_named = |code: &&str| {
        rest.get(..code.len()).is_some_and(|start| start.eq_ignore_ascii_case(code))
            && rest[code.len()..].starts_with(']')
    };
    OTHER_GAMES.into_iter().chain([GOMOKU]).find(is_named)
}

/// Other formats may quote the form in a comment.
pub fn recognises(text: &str) -> bool {
    let Some(start) = text.find(['{', '[']) else { return false };
    let heading = &text[..start];
    game_code(&text[start..]).is_some() && !heading.contains('：') && !heading.starts_with("Piskvorky")
}

pub fn split(text: &str) -> Parts {
    parts_from(
        text,
        text.match_indices('{')
            .map(|(offset, _)| offset)
            .filter(|&offset| game_code(&text[offset..]).is_some()),
    )
}

pub fn read(Part { text, first_line }: Part) -> Result<Draft, Failure> {
    let start = text.find('{').unwrap_or(0);
    if let Some(code) = game_code(&text[start..]).filter(|&code| code != GOMOKU) {
        return Err(Cause::UnreadableRecord
            .because(message!("[{code}] marks another game than gomoku.", "[{code}] 表示的不是五子棋。")));
    }
    let mut draft = Draft { variant: Some(Variant::Gomoku), ..Draft::new() };
    let (mut rest, mut fields) = (text[start..].trim_start_matches('{'), Vec::new());
    while let Some((field, after)) = rest.trim_start().strip_prefix('[').and_then(|rest| rest.split_once(']'))
    {
        fields.push(field);
        rest = after;
    }
    let field = |index: usize| fields.get(index).copied().unwrap_or_default();
    let when_and_where = field(4).trim();
    let site = when_and_where.trim_start_matches(|c: char| c.is_ascii_digit() || " .:-/".contains(c));
    let when = &when_and_where[..when_and_where.len() - site.len()];
    let (date, time) = when.split_once(' ').unwrap_or((when, ""));
    let tags = [
        ("Black", field(1)),
        ("White", field(2)),
        ("Date", date),
        ("Time", time),
        ("Site", site),
        ("Event", field(5)),
    ];
    tags.into_iter().for_each(|(name, value)| draft.tag(name, value));
    draft.result = StatedResult::read(field(3));

    let (moves, tail) = rest.split_once('}').unwrap_or((rest, ""));
    let (mut node, mut line) = (ROOT, first_line + line_ends(&text[..text.len() - rest.len()]));
    for entry in moves.split([';', '；']) {
        draft.source_line = Some(line + line_ends(&entry[..entry.len() - entry.trim_start().len()]));
        line += line_ends(entry);
        let (stone, mark) = entry.split_once("MARK").unwrap_or((entry, ""));
        let stone: String =
            stone.chars().filter(|&c| !c.is_whitespace() && !is_invisible(c)).map(plain).collect();
        if !stone.is_empty() {
            // Anything else, or one side moving twice, stays as it is, for the referee to refuse.
            let colour = ["B(", "W("][draft.nodes[node].ply % 2];
            let point = stone.to_ascii_uppercase();
            let point = point.strip_prefix(colour).and_then(|rest| rest.strip_suffix(')')?.split_once(','));
            node = draft.add(node, &point.map_or(stone, |(column, row)| format!("{column}{row}")))?;
        }
        match mark.trim() {
            "" | "[0]" => {}
            "[1]" => draft.glyph(node, 1),
            "[-1]" => draft.glyph(node, 2),
            "[2]" => draft.glyph(node, 3),
            "[-2]" => draft.glyph(node, 4),
            other => {
                let mark = excerpt(other);
                draft.warn_at(node, message!("\"MARK{mark}\" is left out.", "“MARK{mark}”未保留。"));
            }
        }
    }
    if tail.contains(char::is_alphanumeric) {
        let tail = excerpt(tail.trim());
        draft.warn_at(
            node,
            message!("\"{tail}\" follows the record, and is left out.", "棋谱之后的“{tail}”未予导入。"),
        );
    }
    Ok(draft)
}
