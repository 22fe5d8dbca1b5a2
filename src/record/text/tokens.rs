//! The tokens of a list of moves.

use super::furniture::{after_markup, after_round_label, after_side_label, is_idle_word, is_separator};
use super::shapes;
use super::word::{Word, ends_word};
use crate::record::glyphs;
use crate::record::result::StatedResult;
use crate::rules::{NotationText, plain};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Token<'a> {
    /// With its dot or bracket.
    Number(usize),
    /// It may count the moves, or be anything else.
    BareNumber(usize),
    /// Dots that stand for the first side's move.
    Ellipsis,
    /// Something with the shape of a move, in plain characters.
    Move(NotationText),
    /// Any other word.
    Word(&'a str),
    Comment(&'a str),
    /// What stands in brackets and is no variation.
    Remark(&'a str),
    Glyph(u8),
    Open,
    Close,
    /// PGN's comment to the end of the line, or what many lists have between their moves.
    Semicolon,
    /// `None` is `*`.
    Result(Option<StatedResult>),
    LineEnd,
}

/// How many tokens are looked at to tell what a bracket or a line holds.
pub const LOOKAHEAD: usize = 24;

#[derive(Clone)]
pub struct Tokens<'a> {
    pub rest: &'a str,
    /// The text from the start of the latest token.
    pub from_latest: &'a str,
    brackets: Brackets,
}

/// How far a bracket is followed. Each step down keeps a hostile text from being scanned again and again.
#[derive(Clone, Copy, PartialEq)]
enum Brackets {
    ToEndOfParagraph,
    /// One has been left open.
    ToEndOfLine,
    /// This is a look into another bracket.
    NotAtAll,
}

impl<'a> Tokens<'a> {
    pub fn new(text: &'a str) -> Tokens<'a> {
        Tokens { rest: text, from_latest: text, brackets: Brackets::ToEndOfParagraph }
    }

    /// The text from `start`, an earlier value of `from_latest`, to here.
    pub fn since(&self, start: &'a str) -> &'a str {
        &start[..start.len() - self.rest.len()]
    }

    pub fn advance(&mut self, length: usize) -> &'a str {
        let (taken, rest) = self.rest.split_at(length);
        self.rest = rest;
        taken
    }

    pub fn take_line(&mut self) -> &'a str {
        self.advance(self.rest.find('\n').unwrap_or(self.rest.len()))
    }

    /// Takes up to `end`, and `end` too. Without one, it takes everything.
    fn take_through(&mut self, end: &str) -> &'a str {
        let (taken, rest) = self.rest.split_once(end).unwrap_or((self.rest, ""));
        self.rest = rest;
        taken
    }

    /// Whether the bracket that has just opened has a move before any word.
    fn is_variation(&self) -> bool {
        let inside = Tokens { brackets: Brackets::NotAtAll, ..*self }.take(LOOKAHEAD);
        let mut is_empty = true;
        for token in inside {
            match token {
                Token::Move(_) => return true,
                Token::Word(_) | Token::Result(_) => return false,
                Token::Close => return is_empty,
                Token::BareNumber(_) | Token::Glyph(_) => is_empty = false,
                _ => {}
            }
        }
        true
    }

    /// What stands up to the bracket that closes `open`, or else the rest of the line.
    fn remark(&mut self, open: char, close: char) -> Token<'a> {
        if self.brackets == Brackets::NotAtAll {
            return Token::Word("");
        }
        let (mut depth, mut previous) = (1, ' ');
        let end = self.rest.char_indices().find(|&(_, c)| {
            depth += i32::from(plain(c) == open) - i32::from(plain(c) == close);
            let stops = c == '\n' && (previous == '\n' || self.brackets == Brackets::ToEndOfLine);
            previous = c;
            depth == 0 || stops
        });
        let Some((length, bracket)) = end.filter(|&(_, c)| c != '\n') else {
            self.brackets = Brackets::ToEndOfLine;
            return Token::Remark(self.take_line());
        };
        Token::Remark(&self.advance(length + bracket.len_utf8())[..length])
    }

    /// `None` for furniture.
    fn word(&mut self) -> Option<Token<'a>> {
        // A third of all tokens are such numbers, and they need no closer look.
        let after_digits = self.rest.trim_start_matches(|c: char| c.is_ascii_digit());
        if let Some(rest) = after_digits.strip_prefix(". ")
            && let Ok(number) = self.rest[..self.rest.len() - after_digits.len()].parse()
        {
            self.rest = rest;
            return Some(Token::Number(number));
        }
        if let Some((text, length)) = shapes::chinese_move(self.rest) {
            self.advance(length);
            return Some(self.with_piece_in_brackets(text));
        }
        if let Some(rest) = after_side_label(self.rest).or_else(|| after_round_label(self.rest)) {
            self.rest = rest;
            return None;
        }
        let word = Word::at_start(self.rest);
        if let Some((text, length)) = word.as_move() {
            self.advance(length);
            return Some(self.with_piece_in_brackets(text));
        }
        let known = word.as_result().map(|(result, length)| (Token::Result(Some(result)), length));
        let known = known.or_else(|| word.as_glyph().map(|(glyph, length)| (Token::Glyph(glyph), length)));
        let number = |(number, has_dot, length)| {
            (if has_dot { Token::Number(number) } else { Token::BareNumber(number) }, length)
        };
        if let Some((token, length)) = known.or_else(|| word.as_number().map(number)) {
            self.advance(length);
            return Some(token);
        }
        if is_idle_word(word.text()) && !word.text().is_empty() {
            self.advance(word.length());
            return None;
        }
        // A word keeps its colon and its exclamation mark, which would else pass for a glyph.
        let first = self.rest.chars().next().map_or(0, char::len_utf8);
        let body = self.rest[first..].trim_start_matches(|c| !ends_word(c) && plain(c) != ':');
        let after = body.trim_start_matches(|c| matches!(plain(c), ':' | '!' | '?'));
        Some(Token::Word(self.advance(self.rest.len() - after.len())))
    }

    fn with_piece_in_brackets(&mut self, mut text: NotationText) -> Token<'a> {
        if let Some(length) =
            shapes::piece_in_brackets(self.rest).filter(|&length| length <= text.remaining_capacity())
        {
            self.advance(length).chars().for_each(|c| text.push(plain(c)));
        }
        Token::Move(text)
    }
}

impl<'a> Iterator for Tokens<'a> {
    type Item = Token<'a>;

    fn next(&mut self) -> Option<Token<'a>> {
        loop {
            self.from_latest = self.rest;
            let first = self.rest.chars().next()?;
            if let Some(rest) = after_markup(self.rest) {
                self.rest = rest;
                continue;
            }
            if let Some(rest) = self.rest.strip_prefix("/*") {
                self.rest = rest;
                return Some(Token::Comment(self.take_through("*/")));
            }
            let is_sign = glyphs::stands_alone(plain(first)) || plain(first) == '$';
            if is_sign || !ends_word(first) && !is_separator(first) && !matches!(plain(first), '.' | ':') {
                match self.word() {
                    Some(token) => return Some(token),
                    None => continue,
                }
            }
            let bracket = self.advance(first.len_utf8());
            return Some(match plain(first) {
                ':' => continue,
                _ if is_separator(first) => continue,
                '\n' => Token::LineEnd,
                '{' => Token::Comment(self.take_through(if first == '{' { "}" } else { "｝" })),
                ';' => Token::Semicolon,
                '(' if self.brackets == Brackets::NotAtAll || self.is_variation() => Token::Open,
                '(' => self.remark('(', ')'),
                '[' => self.remark('[', ']'),
                '【' => self.remark('【', '】'),
                '〔' => self.remark('〔', '〕'),
                ')' => Token::Close,
                '*' => Token::Result(None),
                '.' | '…' | '⋯' => Token::Ellipsis,
                _ => Token::Word(bracket),
            });
        }
    }
}
