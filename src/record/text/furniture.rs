//! What stands among moves and says nothing about the game: punctuation, the markup of forums, and labels.

use super::shapes::{chinese_move, is_chinese_numeral};
use crate::rules::{is_invisible, plain};

/// dpxq marks its variations with these, and prints no more than there are.
pub const CIRCLED_DIGITS: std::ops::RangeInclusive<char> = '①'..='⑳';

#[rustfmt::skip]
const ELEMENTS: [&str; 27] = [
    "a", "b", "i", "u", "p", "br", "em", "strong", "span", "div", "pre", "code", "font", "li", "ol", "ul", "table", "tr", "td",
    "html", "body", "pgn", "quote", "color", "size", "url", "align",
];

/// Words for how a game ended, which stand where a move would.
#[rustfmt::skip]
const ENDINGS: [&str; 18] = [
    "white", "black", "red", "resigns", "resigned", "resign", "mate", "checkmate", "stalemate", "draw", "drawn", "wins",
    "认负", "认输", "認負", "超时", "绝杀", "议和",
];

pub fn is_separator(c: char) -> bool {
    match plain(c) {
        '\n' => false,
        ';' => c != ';',
        ',' | '、' | '。' | '|' | '"' | '“' | '”' | '`' | '>' | '•' | '·' | '─' | '\0' => true,
        _ => c.is_whitespace() || is_invisible(c) || CIRCLED_DIGITS.contains(&c),
    }
}

/// `text` after the one piece of markup that it starts with.
pub fn after_markup(text: &str) -> Option<&str> {
    const LONGEST_TAG: usize = 200;
    let element = |close: char| {
        let inside = text[1..text.floor_char_boundary(LONGEST_TAG)].split_once(close)?.0;
        let name = inside.trim_matches('/').split([' ', '=']).next()?;
        // BBCode has no blank after its name, and a PGN tag has.
        let is_known = ELEMENTS.iter().any(|known| known.eq_ignore_ascii_case(name))
            && (close == '>' || !inside[name.len()..].starts_with(' '));
        (is_known && !inside.contains('\n')).then(|| &text[inside.len() + 2..])
    };
    match text.as_bytes().first()? {
        b'<' => element('>'),
        b'[' => element(']'),
        b'&' => text.strip_prefix("&nbsp;"),
        b'*' => text.strip_prefix("**").map(|rest| rest.trim_start_matches('*')),
        b'`' => text.strip_prefix("```").map(|rest| {
            let after_language = rest.trim_start_matches(|c: char| c.is_ascii_lowercase());
            if after_language.starts_with('\n') { after_language } else { rest }
        }),
        // A terminal's colours.
        0x1b => text
            .strip_prefix("\u{1b}[")?
            .trim_start_matches(|c: char| c.is_ascii_digit() || c == ';')
            .strip_prefix('m'),
        // The braces of a WXF file hold its moves, not a comment.
        b'S' => text.strip_prefix("START{"),
        b'}' => text.strip_prefix("}END"),
        _ => None,
    }
}

/// A line without the blanks, quotation marks and markup that it starts with.
pub fn trim_margin(mut line: &str) -> &str {
    loop {
        line = line
            .trim_start_matches(|c: char| c != '\n' && (c.is_whitespace() || is_invisible(c) || c == '>'));
        match after_markup(line).filter(|_| !line.starts_with("START{")) {
            Some(rest) => line = rest,
            None => return line,
        }
    }
}

/// `text` after a `红方：` or `黑` that stands before a move.
pub fn after_side_label(text: &str) -> Option<&str> {
    let rest = text.strip_prefix(['红', '紅', '黑'])?.trim_start_matches(['方', '棋', '先']);
    Some(rest.trim_start_matches([':', '：', ' ', '\u{3000}'])).filter(|rest| chinese_move(rest).is_some())
}

/// `text` after `第三回合` or `第3步`.
pub fn after_round_label(text: &str) -> Option<&str> {
    let is_numeral = |c| plain(c).is_ascii_digit() || is_chinese_numeral(c) || c == '十';
    let rest = text.strip_prefix('第')?.trim_start_matches(is_numeral);
    ["回合", "步", "着", "手"].into_iter().find_map(|unit| rest.strip_prefix(unit))
}

/// A ruled line, a sign of check that stands apart, or the mark of a capture in passing.
pub fn is_idle_word(word: &str) -> bool {
    word.chars().all(|c| "-=_~+#/:'‘’".contains(c)) || matches!(word, "e.p" | "ep" | "ch")
}

pub fn tells_ending(words: &str) -> bool {
    let mut words = words.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    words.all(|word| ENDINGS.iter().any(|known| known.eq_ignore_ascii_case(word)))
}
