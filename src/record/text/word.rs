//! One word of a list of moves, as it looks: in plain characters, and without the invisible ones.

use arrayvec::{ArrayString, ArrayVec};

use super::furniture::is_separator;
use super::shapes;
use crate::record::glyphs;
use crate::record::result::StatedResult;
use crate::rules::{NotationText, is_invisible, plain};

/// In characters. No move, number or result is this long, so the rest of a word need not be looked at.
const WINDOW: usize = 20;

pub fn ends_word(c: char) -> bool {
    is_separator(c) && !is_invisible(c)
        || glyphs::stands_alone(plain(c))
        || matches!(plain(c), '\n' | '{' | '}' | '(' | ')' | '[' | '【' | '〔' | ';' | '$' | '*' | '…' | '⋯')
}

/// Each `as_` method also gives how many bytes of the source its finding takes.
pub struct Word<'a> {
    source: &'a str,
    /// Up to the next blank.
    shown: ArrayString<{ 4 * WINDOW }>,
    /// Where each character of `shown` ends in `source`.
    ends: ArrayVec<usize, WINDOW>,
    /// How much of `shown` is the word.
    word_length: usize,
}

impl<'a> Word<'a> {
    pub fn at_start(source: &'a str) -> Word<'a> {
        let (mut shown, mut ends) = (ArrayString::new(), ArrayVec::new());
        let chars = source.char_indices().take(WINDOW).take_while(|&(_, c)| !c.is_whitespace());
        for (index, c) in chars.filter(|&(_, c)| !is_invisible(c)) {
            shown.push(plain(c));
            ends.push(index + c.len_utf8());
        }
        let stops = |&(index, c): &(usize, char)| {
            // An arrow is a glyph after a move, and a dash inside one.
            let joins =
                c == '→' && shown[index + c.len_utf8()..].starts_with(|c: char| c.is_ascii_alphabetic());
            ends_word(c) && !joins
                || shown[index..].starts_with("..")
                || c == '<' && index > 0
                || c == '&' && index > 0
        };
        let end = shown.char_indices().find(stops).map_or(shown.len(), |(index, _)| index);
        let word_length = shown[..end].trim_end_matches(['.', ':']).len();
        Word { source, shown, ends, word_length }
    }

    pub fn text(&self) -> &str {
        &self.shown[..self.word_length]
    }

    pub fn length(&self) -> usize {
        self.length_of(self.text())
    }

    fn length_of(&self, start: &str) -> usize {
        start.chars().count().checked_sub(1).map_or(0, |last| self.ends[last])
    }

    pub fn as_move(&self) -> Option<(NotationText, usize)> {
        let word = self.text();
        // A null move, which the referee will refuse. Typeset dashes only stand for the other side's move.
        if word == "--" && self.source.starts_with("--") {
            return Some((NotationText::from(word).ok()?, word.len()));
        }
        if self
            .leading_number()
            .is_some_and(|(_, after)| after.starts_with(|c: char| c == '.' || c.is_alphabetic()))
        {
            return None;
        }
        let written =
            if shapes::starts_with_glued_coordinates(word) { &word[..4] } else { without_sign(word) };
        let text = written.strip_suffix("e.p").unwrap_or(written).replace('→', "-");
        // Zeros are kept, since `0-0` can also be a result.
        let text = shapes::castling(&text).filter(|_| text != "0-0").unwrap_or(&text);
        shapes::is_move(text).then_some((NotationText::from(text).ok()?, self.length_of(written)))
    }

    pub fn as_result(&self) -> Option<(StatedResult, usize)> {
        let word = self.text();
        let spaced = || {
            let (first, rest) = self.source.split_at(self.length());
            let is_blank = |c| matches!(c, ' ' | '\u{a0}');
            let second = rest
                .strip_prefix(is_blank)?
                .strip_prefix(|c| matches!(plain(c), '-' | ':'))?
                .strip_prefix(is_blank)?;
            let length = self.source.len() - second.len() + Word::at_start(second).length();
            StatedResult::read(&self.source[..length])
                .filter(|_| !first.is_empty())
                .map(|result| (result, length))
        };
        if word.starts_with(|c: char| c.is_ascii_alphabetic()) {
            return None;
        }
        spaced().or_else(|| Some((StatedResult::read(word)?, self.length())))
    }

    pub fn as_glyph(&self) -> Option<(u8, usize)> {
        if let Some(rest) = self.shown.strip_prefix('$') {
            let end = self.shown.len() - rest.trim_start_matches(|c: char| c.is_ascii_digit()).len();
            return Some((self.shown[1..end].parse().ok()?, self.length_of(&self.shown[..end])));
        }
        let (sign, glyph) = glyphs::at_start(&self.shown)?;
        (sign.len() >= self.word_length).then(|| (glyph, self.length_of(sign)))
    }

    /// The number, and whether a dot or the like marks it as a move's.
    pub fn as_number(&self) -> Option<(usize, bool, usize)> {
        let (digits, after) = self.leading_number()?;
        let (number, rest) = (digits.parse().unwrap_or(usize::MAX), &self.shown[digits.len()..]);
        // `0.35` is a score and `0:12` a time, but `5.0-0` is a move.
        let is_figure = |c: char| c.is_ascii_digit() || matches!(c, '.' | ':' | '/');
        if !after.is_empty() && after.chars().all(is_figure) {
            return None;
        }
        match rest.chars().next() {
            Some(mark @ ('.' | '、' | '。' | ':')) => {
                Some((number, true, self.length_of(&self.shown[..digits.len() + mark.len_utf8()])))
            }
            Some('…' | '⋯') => Some((number, true, self.length_of(digits))),
            _ if after.is_empty()
                || shapes::is_move(without_sign(after))
                || shapes::chinese_move(after).is_some() =>
            {
                Some((number, false, self.length_of(digits)))
            }
            _ => None,
        }
    }

    /// The word's first digits, and the rest of it.
    fn leading_number(&self) -> Option<(&str, &str)> {
        let word = self.text();
        let digits = word.len() - word.trim_start_matches(|c: char| c.is_ascii_digit()).len();
        (digits > 0).then(|| word.split_at(digits))
    }
}

/// A move without the sign of evaluation that sticks to it.
fn without_sign(word: &str) -> &str {
    let before = |sign| word.strip_suffix(sign).filter(|rest| shapes::is_move(rest));
    // After a pawn's last step, or a move of jieqi, N is a piece and not a novelty.
    let is_novelty = |rest: &&str| {
        let rest = rest.trim_end_matches('+');
        let is_piece_move = rest.starts_with(['K', 'Q', 'R', 'B', 'N'])
            && rest[1..].starts_with(|c: char| c.is_ascii_lowercase());
        let is_pawn_move =
            rest.ends_with(['2', '3', '4', '5', '6', '7']) && rest.matches(char::is_numeric).count() == 1;
        is_piece_move || is_pawn_move || shapes::castling(rest).is_some()
    };
    let signs = ["+/-", "-/+", "+/=", "=/+", "+-", "-+", "+=", "=+", "=/", "="];
    signs.into_iter().find_map(before).or_else(|| before("N").filter(is_novelty)).unwrap_or(word)
}
