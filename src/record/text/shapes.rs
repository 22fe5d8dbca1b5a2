//! What moves look like, in any game. The shapes are loose on purpose: a mistyped move must reach the referee and be
//! refused there, and never pass for prose.

use crate::rules::xiangqi::Kind;
use crate::rules::{NotationText, is_invisible, plain};

/// In characters, as in `Ng1xf3+` or `e7xd8=Q+`.
const LONGEST_MOVE: usize = 10;

fn is_piece(c: char) -> bool {
    !c.is_ascii() && Kind::from_symbol(c).is_some()
}

fn is_place(c: char) -> bool {
    matches!(c, '前' | '中' | '后' | '後')
}

fn is_action(c: char) -> bool {
    matches!(c, '进' | '進' | '退' | '平')
}

pub fn is_chinese_numeral(c: char) -> bool {
    matches!(c, '一' | '二' | '三' | '四' | '五' | '六' | '七' | '八' | '九')
}

fn is_numeral(c: char) -> bool {
    c.is_ascii_digit() || is_chinese_numeral(c)
}

/// The Chinese move that `text` starts with, and its length in bytes. It needs no space after it, and may have
/// spaces inside.
pub fn chinese_move(text: &str) -> Option<(NotationText, usize)> {
    const WIDEST_SPACING: usize = 16;
    let first = text.chars().next().filter(|&c| is_piece(c) || is_place(c) || is_chinese_numeral(c))?;
    let shown = text.char_indices().take(WIDEST_SPACING).skip(1);
    let mut shown = shown.filter(|&(_, c)| !matches!(c, ' ' | '\u{a0}' | '\u{3000}') && !is_invisible(c));
    let mut take = |fits: &dyn Fn(char) -> bool| shown.next().filter(|&(_, c)| fits(plain(c)));
    // Only soldiers stand three on a file: 中炮进三兵 is the name of an opening.
    let names_piece = |c| is_piece(c) && !is_piece(first) && (first != '中' || matches!(c, '兵' | '卒'));
    let (_, second) = take(&|c| is_numeral(c) || names_piece(c))?;
    let (_, third) = take(&|c| is_action(c) || is_numeral(c) && is_place(first) && is_piece(second))?;
    let action = if is_action(third) { None } else { Some(take(&is_action)?.1) };
    let (index, last) = take(&is_numeral)?;
    let mut name = NotationText::new();
    [first, second, third].into_iter().chain(action).chain([last]).for_each(|c| name.push(plain(c)));
    Some((name, index + last.len_utf8()))
}

/// A Chinese move with one character wrong or missing.
fn is_mistyped_chinese(word: &str) -> bool {
    let is_subject = |c| is_piece(c) || is_place(c);
    match word.chars().take(5).collect::<Vec<_>>()[..] {
        [first, second, last] => {
            is_subject(first)
                && (is_numeral(second) || is_action(second))
                && (is_numeral(last) || is_action(last))
        }
        [first, second, third, last] => {
            let names_piece = is_piece(first) && is_numeral(second) || is_place(first) && is_piece(second);
            let has_action = is_action(third) && (is_numeral(second) || is_piece(second));
            is_numeral(last) && (names_piece || has_action) || names_piece && has_action && first != '中'
        }
        _ => false,
    }
}

/// The length in bytes of the piece in brackets that a move of jieqi, or a promotion, ends with.
pub fn piece_in_brackets(text: &str) -> Option<usize> {
    let mut chars = text.chars().map(plain);
    let (Some('('), Some(piece), Some(')')) = (chars.next(), chars.next(), chars.next()) else { return None };
    (piece == 'Q' || Kind::from_symbol(piece).is_some())
        .then(|| text.chars().take(3).map(char::len_utf8).sum())
}

/// Typists also use zeros, and the Cyrillic or Greek letter.
pub fn castling(word: &str) -> Option<&'static str> {
    let rings = word.trim_end_matches(['+', '#']).split('-');
    let count = rings.map(|ring| matches!(ring, "O" | "o" | "0" | "О" | "о" | "Ο").then_some(1)).sum();
    match count {
        Some(2) => Some("O-O"),
        Some(3) => Some("O-O-O"),
        _ => ["OO", "OOO"].into_iter().find(|&bare| bare == word),
    }
}

/// `word` is in [`plain`] characters.
pub fn is_move(word: &str) -> bool {
    let is_figurine = |c| ('♔'..='♟').contains(&c);
    let is_sign = |c| "+-=./#×:@".contains(c);
    if word.chars().count() > LONGEST_MOVE {
        return false;
    }
    if word.chars().all(|c| c.is_ascii_alphanumeric() || is_sign(c) || is_figurine(c)) {
        let is_number = word.chars().all(|c| c.is_ascii_digit() || is_sign(c));
        // WXF can name a soldier by its file and place alone: `2++1`, `++=5`.
        let is_wxf_soldier = word.len() == 4
            && word.as_bytes()[1..3].contains(&b'+')
            && word.ends_with(|c: char| c.is_ascii_digit());
        let is_bare_capture =
            matches!(word.as_bytes(), [a, b'x', b] if [a, b].iter().all(|c| b"KQRBNPabcdefgh".contains(c)));
        let has_digit = word.contains(|c: char| c.is_ascii_digit());
        return if is_number { is_wxf_soldier } else { has_digit && !is_quantity(word) || is_bare_capture }
            || castling(word).is_some();
    }
    is_mistyped_chinese(word) || castling(word).is_some() || has_foreign_letter(word)
}

/// Such as `12s`, `2nd` or `5min`.
fn is_quantity(word: &str) -> bool {
    let unit = word.trim_start_matches(|c: char| c.is_ascii_digit() || c == '.');
    matches!(unit, "s" | "ms" | "m" | "min" | "sec" | "st" | "nd" | "rd" | "th") && unit.len() < word.len()
}

/// A chess move with a letter or two of another script, such as `Кf3` or `马f3`.
fn has_foreign_letter(word: &str) -> bool {
    let squares = word.trim_end_matches(|c: char| !c.is_ascii_digit());
    let mut before_rank = squares.chars().rev().skip(1);
    let is_cyrillic = |c| ('А'..='я').contains(&c);
    word.chars().count() <= squares.chars().count() + 3
        && before_rank.next().is_some_and(|file| matches!(file, 'a'..='h' | 'а' | 'с' | 'е'))
        && before_rank.filter(|&c| !c.is_ascii() && !is_cyrillic(c)).count() <= 1
}

/// Whether `word` starts with two moves in coordinates and nothing between them, such as `h2e2h9g7`.
pub fn starts_with_glued_coordinates(word: &str) -> bool {
    let is_point = |point: &[u8]| point[0].is_ascii_alphabetic() && point[1].is_ascii_digit();
    word.as_bytes().get(..8).is_some_and(|points| points.chunks(2).all(is_point))
}

/// Whether prose has a move in it, also one with no space around it.
pub fn quotes_move(prose: &str) -> bool {
    let has_point = |word: &str| {
        let is_point = |pair: &[u8]| pair[0].is_ascii_alphabetic() && pair[1].is_ascii_digit();
        // `B20` is the code of an opening, and `h8` a point.
        let is_code =
            word.starts_with(char::is_uppercase) && word.len() == 3 && word[1..].parse::<u8>().is_ok();
        word.as_bytes().windows(2).any(is_point) && word.len() <= LONGEST_MOVE && !is_code
    };
    prose.char_indices().any(|(index, _)| chinese_move(&prose[index..]).is_some())
        || prose
            .split(|c: char| !c.is_ascii_alphanumeric() && !"+-=".contains(c))
            .any(|word| has_point(word) || castling(word).is_some())
}
