//! The lines above the moves: PGN tags, WXF keywords, labels, or a bare FEN.

use crate::record::draft::Draft;
use crate::record::tags::{LABELS, read_result};
use crate::rules::{Variant, excerpt, message};

/// Tags that are recognised in any letter case.
const STANDARD_TAGS: [&str; 13] = [
    "Event", "Site", "Date", "Round", "Red", "White", "Black", "Result", "FEN", "Variant", "Game", "Format",
    "Title",
];

/// In bytes. A label is a short word. Anything longer before a colon is prose.
const LONGEST_LABEL: usize = 24;

fn standard_name(name: &str) -> Option<&'static str> {
    STANDARD_TAGS.into_iter().find(|standard| standard.eq_ignore_ascii_case(name))
}

/// The tags at the start of a line, each with its raw value and what follows it.
pub fn pgn_tags(mut line: &str) -> impl Iterator<Item = (&str, &str, &str)> {
    std::iter::from_fn(move || {
        let (name, rest) = line.trim_start().strip_prefix('[')?.split_once(['"', '“'])?;
        let name =
            Some(name.trim()).filter(|name| !name.is_empty() && !name.contains([' ', '[', ']', '%']))?;
        // Few writers escape quotes, so a value ends only at a quote before the closing bracket.
        let is_end = |&(index, quote): &(usize, &str)| {
            let is_escaped = (index - rest[..index].trim_end_matches('\\').len()) % 2 == 1;
            rest[index + quote.len()..]
                .trim_start()
                .strip_prefix(']')
                .is_some_and(|after| !is_escaped || after.trim().is_empty())
        };
        let (end, _) = rest.match_indices(['"', '”']).find(is_end)?;
        line = rest[end..].split_once(']')?.1;
        Some((name, &rest[..end], line))
    })
}

/// Returns the rest of the line.
pub fn read_pgn_tags<'a>(line: &'a str, draft: &mut Draft) -> &'a str {
    pgn_tags(line).fold(line, |_, (name, value, rest)| {
        let value = value.split("\\\\").map(|part| part.replace("\\\"", "\"")).collect::<Vec<_>>().join("\\");
        draft.tag(standard_name(name).unwrap_or(name), &value);
        rest
    })
}

/// A keyword in capitals, and its value.
pub fn wxf_field(line: &str) -> Option<(&'static str, &str)> {
    let (keyword, value) = line.trim().split_once(char::is_whitespace).unwrap_or((line.trim(), ""));
    let name = standard_name(keyword)
        .filter(|_| !keyword.contains(char::is_lowercase) && !value.trim_start().starts_with([':', '：']))?;
    Some((name, if matches!(name, "Red" | "Black") { value.split(';').next()? } else { value }))
}

/// `label：value`, of which a line can hold several, set apart by two blanks.
pub fn labels(line: &str) -> Vec<(String, &str)> {
    let (mut labels, mut rest) = (Vec::new(), line.trim());
    while let Some((label, after)) = rest.split_once([':', '：']) {
        let label: String = label.chars().filter(|c| !c.is_whitespace()).take(LONGEST_LABEL + 1).collect();
        if label.len() > LONGEST_LABEL
            || label.is_empty()
            || !label.chars().all(char::is_alphabetic)
            || after.starts_with("//")
        {
            break;
        }
        let end = after.split_once('：').and_then(|(before, _)| before.rfind("  ")).unwrap_or(after.len());
        labels.push((
            LABELS
                .iter()
                .find(|(known, _)| *known == label)
                .map(|(_, tag)| *tag)
                .or(standard_name(&label))
                .map_or(label, String::from),
            &after[..end],
        ));
        rest = &after[end..];
    }
    labels
}

pub fn is_fen(line: &str) -> bool {
    line.split_whitespace().next().is_some_and(|board| {
        board.matches('/').count() >= 4 && board.chars().all(|c| c == '/' || c.is_alphanumeric())
    })
}

/// Says whether the line was part of a header.
pub fn read_line(line: &str, draft: &mut Draft) -> bool {
    if let Some((name, value)) = wxf_field(line).or(is_fen(line).then_some(("FEN", line))) {
        draft.tag(name, value);
        return true;
    }
    let labels = labels(line);
    labels.iter().for_each(|(name, value)| draft.tag(name, value));
    // dpxq marks the start of the main line with 【, and PGN a line to skip with %.
    !labels.is_empty() || line.trim_start().starts_with(['【', '%'])
}

/// Takes the game, the start and the result from the tags.
pub fn interpret(draft: &mut Draft) {
    draft.fen = draft
        .tags
        .get("FEN")
        .map(|fen| if fen.is_ascii() { fen.clone() } else { fen.chars().map(fen_letter).collect() });
    draft.result = draft.tags.get("Result").and_then(|result| read_result(result));
    let Some((tag, named)) =
        ["Variant", "Game"].into_iter().find_map(|tag| Some((tag, draft.tags.get(tag)?)))
    else {
        return;
    };
    let name: String = named.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect();
    draft.variant = match name.as_str() {
        "chinesechess" | "象棋" | "中国象棋" => Some(Variant::Xiangqi),
        "standard" | "normal" | "fromposition" => Some(Variant::Chess),
        "fischerandom" | "fischerrandom" | "freestyle" => Some(Variant::Chess960),
        "揭棋" => Some(Variant::Jieqi),
        "gomokuexact" => Some(Variant::GomokuExact),
        other => other.parse().ok(),
    };
    if draft.variant.is_none() && tag == "Variant" {
        let named = excerpt(named);
        draft.warnings.push(message!(
            "The variant \"{named}\" is unknown, so the usual rules were applied.",
            "不支持“{named}”这种玩法，已按常规规则读取。"
        ));
    }
}

/// In a FEN of characters, the traditional ones are red's.
fn fen_letter(c: char) -> char {
    "車俥馬傌相仕帅帥炮兵车马象士将將砲包卒红紅黑"
        .chars()
        .zip("RRNNBAKKCPrnbakkccpwwb".chars())
        .find(|&(known, _)| known == c)
        .map_or(c, |(_, letter)| letter)
}
