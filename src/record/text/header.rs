//! The lines above the moves: PGN tags, WXF keywords, labels, or a position.

use super::furniture::{after_side_label, trim_margin};
use super::prose::starts_moves;
use super::shapes::chinese_move;
use crate::record::draft::{Draft, ROOT};
use crate::record::result::StatedResult;
use crate::record::tags::LABELS;
use crate::rules::position_line::{PositionLine, is_board};
use crate::rules::{Variant, excerpt, gomoku, message, plain};

/// Tags that are recognised in any letter case, and without quotes.
#[rustfmt::skip]
const STANDARD_TAGS: [&str; 23] = [
    "Event", "Site", "Date", "Round", "Red", "White", "Black", "Result", "FEN", "Variant", "Game", "Format", "Title", "SetUp",
    "GameType", "ECO", "ECCO", "Opening", "WhiteElo", "BlackElo", "TimeControl", "Termination", "Annotator",
];

/// In bytes. A label is a short word. Anything longer before a colon is prose.
const LONGEST_LABEL: usize = 24;

/// A tag that is never closed is sought to the end of its line, so a line cannot have any number of them.
const MOST_TAGS_IN_LINE: usize = 100;

/// PlayOK's number for gomoku, which its `GameType` tag has before the size of the board.
const PLAYOK_GOMOKU: &str = "61";

/// What a line is, if it stands above the moves.
pub enum HeaderLine<'a> {
    /// Named values, in WXF's form or as labels.
    Fields(Vec<(String, &'a str)>),
    GameHistory(PositionLine<'a>),
    /// The header has ended.
    Moves,
    Prose,
    Nothing,
}

impl<'a> HeaderLine<'a> {
    /// `line` has had its PGN tags taken off.
    pub fn of(line: &'a str) -> HeaderLine<'a> {
        let line = trim_margin(line).trim_end();
        // dpxq marks the start of the main line with 【, and PGN a line to skip with %.
        if line.starts_with("【主") || line.starts_with('%') {
            return HeaderLine::Nothing;
        }
        if let Some(history) = PositionLine::parse(line) {
            return HeaderLine::GameHistory(history);
        }
        if let Some((name, value)) = wxf_field(line) {
            return HeaderLine::Fields(vec![(name.into(), value)]);
        }
        let labels = labels(line);
        if labels.first().is_some_and(|(name, _)| is_known(name)) && after_side_label(line).is_none() {
            HeaderLine::Fields(labels)
        } else if let Some(history) = quoted_position(line) {
            HeaderLine::GameHistory(history)
        } else if starts_moves(line) || line.strip_prefix("moves ").is_some_and(starts_moves) {
            HeaderLine::Moves
        } else if labels.first().is_some_and(|(_, value)| chinese_move(value.trim_start()).is_none()) {
            HeaderLine::Fields(labels)
        } else if line.contains(char::is_alphanumeric) {
            HeaderLine::Prose
        } else {
            HeaderLine::Nothing
        }
    }
}

/// A FEN after words of any kind. To pass it over would be to play the moves from another start.
fn quoted_position(line: &str) -> Option<PositionLine<'_>> {
    let is_edge =
        |c: char| c.is_whitespace() || matches!(plain(c), ':' | '=' | '"' | '\'' | '“' | '[' | '(' | '`');
    let is_whole_board = |word: &&str| is_board(word) && word.matches('/').count() >= 7;
    let board = line.split(is_edge).find(is_whole_board).filter(|_| !line.starts_with('{'))?;
    let (before, history) = line.split_at(line.find(board)?);
    let history = history.trim_end_matches(['"', '\'', '”', ']', ')', '）', '`', '.', '。']);
    PositionLine::parse(history).filter(|_| !starts_moves(before))
}

fn standard_name(name: &str) -> Option<&'static str> {
    STANDARD_TAGS.into_iter().find(|standard| standard.eq_ignore_ascii_case(name))
}

pub fn is_known(name: &str) -> bool {
    standard_name(name).is_some() || LABELS.iter().any(|&(_, tag)| tag == name)
}

/// Says whether the line was one. Only among other tags can one of any name be told from a remark in brackets.
pub fn read_unquoted_tag(line: &str, draft: &mut Draft) -> bool {
    let tag = line.trim().strip_prefix('[').and_then(|rest| rest.strip_suffix(']')?.split_once(' '));
    let tag = tag
        .filter(|(name, _)| name.starts_with(char::is_uppercase) && name.chars().all(char::is_alphanumeric));
    tag.inspect(|(name, value)| draft.tag(name, value)).is_some()
}

pub struct PgnTag<'a> {
    pub name: &'a str,
    /// Still escaped.
    value: &'a str,
    pub is_quoted: bool,
    /// The rest of the line.
    pub rest: &'a str,
}

/// The tags at the start of a line.
pub fn pgn_tags(line: &str) -> impl Iterator<Item = PgnTag<'_>> {
    std::iter::successors(pgn_tag(line), |tag| pgn_tag(tag.rest)).take(MOST_TAGS_IN_LINE)
}

fn pgn_tag(line: &str) -> Option<PgnTag<'_>> {
    let is_quote = |c| matches!(c, '"' | '“' | '”' | '„' | '＂');
    let inside = trim_margin(line).strip_prefix(['[', '［'])?.trim_start();
    let (name, rest) =
        inside.split_at(inside.find(|c: char| c.is_whitespace() || is_quote(c) || "[]%:".contains(c))?);
    let (known, rest) =
        (standard_name(name), rest.trim_start_matches(|c: char| c.is_whitespace() || c == ':'));
    // Few writers escape quotes, so a value ends only at a quote before the closing bracket.
    let quoted = rest.strip_prefix(is_quote).filter(|_| !name.is_empty()).and_then(|inside| {
        let end_at = |(index, quote): (usize, &str)| {
            let is_escaped = (index - inside[..index].trim_end_matches('\\').len()) % 2 == 1;
            let after = inside[index + quote.len()..].trim_start().strip_prefix([']', '］'])?;
            (!is_escaped || after.trim().is_empty()).then_some((&inside[..index], after))
        };
        // Between straight quotes, curly ones are text.
        let straight = rest.starts_with('"').then(|| inside.match_indices('"').find_map(end_at)).flatten();
        straight.or_else(|| inside.match_indices(is_quote).find_map(end_at))
    });
    if let Some((value, rest)) = quoted {
        return Some(PgnTag { name: known.unwrap_or(name), value, is_quoted: true, rest });
    }
    // A line without its closing bracket may be where a file was cut, unless its value is whole.
    let unclosed = rest.trim_end().strip_suffix(is_quote).filter(|value| !value.is_empty());
    let (value, rest) = rest.split_once([']', '］']).or(unclosed.map(|value| (value, "")))?;
    let value = value.trim().trim_matches(|c| is_quote(c) || matches!(c, '\'' | '‘' | '’' | '«' | '»'));
    Some(PgnTag { name: known?, value, is_quoted: false, rest })
}

/// Returns the rest of the line.
pub fn read_pgn_tags<'a>(line: &'a str, draft: &mut Draft) -> &'a str {
    pgn_tags(line).fold(line, |_, PgnTag { name, value, rest, .. }| {
        let value = value.split("\\\\").map(|part| part.replace("\\\"", "\"")).collect::<Vec<_>>().join("\\");
        draft.tag(name, &value);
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
fn labels(line: &str) -> Vec<(String, &str)> {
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
        let tag =
            LABELS.iter().find(|(known, _)| *known == label).map(|(_, tag)| *tag).or(standard_name(&label));
        labels.push((tag.map_or(label, String::from), &after[..end]));
        rest = &after[end..];
    }
    labels
}

/// EPD's operations say something about the position. None of them is a move to play.
pub fn read_operations(text: &str, draft: &mut Draft) {
    for (opcode, operands) in crate::rules::position_line::operations(text) {
        match opcode {
            "hmvc" | "fmvn" => {}
            "id" => draft.tag("Title", operands),
            _ => draft.comment(ROOT, &format!("{opcode} {operands}")),
        }
    }
}

/// Takes the game, the start and the result from the tags.
pub fn interpret(draft: &mut Draft) {
    let fen = draft.fen.take();
    draft.fen = fen.map(|fen| if fen.is_ascii() { fen } else { fen.chars().map(fen_letter).collect() });
    if draft.fen.is_none() && draft.tags.get("SetUp").is_some_and(|flag| flag == "1") {
        draft.warnings.push(message!(
            "The SetUp tag promises a FEN, and there is none. The moves are played from the usual start.",
            "SetUp 标签表示另有起始局面，但没有找到 FEN，已从常规开局走起。"
        ));
    }
    draft.result = draft.tags.get("Result").and_then(|result| StatedResult::read(result));
    if let Some((PLAYOK_GOMOKU, size)) =
        draft.tags.get("GameType").map(|kind| kind.split_once(',').unwrap_or((kind, "")))
    {
        let size = size.split(',').next().and_then(|size| size.trim().parse().ok());
        (draft.variant, draft.size) =
            (Some(Variant::Gomoku), size.filter(|size| gomoku::SIZES.contains(size)));
    }
    let Some((tag, named)) =
        ["Variant", "Game"].into_iter().find_map(|tag| Some((tag, draft.tags.get(tag)?)))
    else {
        return;
    };
    let name: String = named.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect();
    let variant = match name.as_str() {
        "chinesechess" | "象棋" | "中国象棋" => Some(Variant::Xiangqi),
        "standard" | "normal" => Some(Variant::Chess),
        // Lichess says this of any FEN, one of Chess960 too.
        "fromposition" if draft.fen.is_some() => return,
        "fromposition" => Some(Variant::Chess),
        "fischerandom" | "fischerrandom" | "freestyle" => Some(Variant::Chess960),
        "揭棋" => Some(Variant::Jieqi),
        "五子棋" => Some(Variant::Gomoku),
        "gomokuexact" => Some(Variant::GomokuExact),
        other => other.parse().ok(),
    };
    if variant.is_none() && tag == "Variant" {
        let named = excerpt(named);
        draft.warnings.push(message!(
            "The variant \"{named}\" is unknown, so the usual rules were applied.",
            "不支持“{named}”这种玩法，已按常规规则读取。"
        ));
    }
    draft.variant = draft.variant.filter(|_| variant.and_then(Variant::gomoku_rule).is_none()).or(variant);
}

/// In a FEN of characters, the traditional ones are red's.
fn fen_letter(c: char) -> char {
    "車俥馬傌相仕帅帥炮兵车马象士将將砲包卒红紅黑"
        .chars()
        .zip("RRNNBAKKCPrnbakkccpwwb".chars())
        .find(|&(known, _)| known == c)
        .map_or(c, |(_, letter)| letter)
}
