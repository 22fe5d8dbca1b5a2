//! The words of a list of moves.

use crate::record::tags::read_result;
use crate::rules::{Side, half_width};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Token<'a> {
    Number(usize),
    /// Dots that stand for the first side's move.
    Ellipsis,
    /// Something with the shape of a move.
    Move(&'a str),
    /// Any other word.
    Word(&'a str),
    Comment(&'a str),
    Open,
    Close,
    /// `None` is `*`.
    Result(Option<Option<Side>>),
    LineEnd,
}

/// Marks of judgement and other things that may stand between moves and mean nothing to the rules.
const FILLERS: [&str; 14] =
    ["+-", "-+", "+/-", "-/+", "+=", "=+", "+/=", "=/+", "=", "±", "∞", "N", "e.p.", "ep"];

const PIECES_AND_PLACES: &str = "车車俥马馬傌炮砲包相象仕士帅帥将將兵卒前中后後";
const ACTIONS: &str = "进進退平";

#[derive(Clone)]
pub struct Tokens<'a> {
    pub rest: &'a str,
}

fn ends_word(c: char) -> bool {
    c.is_whitespace()
        || matches!(half_width(c), '{' | '}' | '(' | ')' | ';' | ',' | '!' | '?' | '$' | '、' | '。' | '…')
}

/// The length in bytes of the Chinese move that `text` starts with, which needs no space after it.
fn chinese_move(text: &str) -> Option<usize> {
    let mut chars = text.char_indices();
    let first = chars.next()?.1;
    if !PIECES_AND_PLACES.contains(first) && !"一二三四五".contains(first) {
        return None;
    }
    chars.by_ref().take(3).skip(1).find(|&(_, c)| ACTIONS.contains(c))?;
    let end = chars.next().filter(|&(_, c)| !ends_word(c)).map(|(index, c)| index + c.len_utf8())?;
    Some(end + turned_up(&text[end..]))
}

/// A Chinese move with one character wrong or missing. It must be refused as a move, not kept as prose.
fn is_mistyped_move(word: &str) -> bool {
    let is_numeral = |c: char| half_width(c).is_ascii_digit() || "一二三四五六七八九".contains(c);
    let (is_piece, is_action) = (|c| PIECES_AND_PLACES.contains(c), |c| ACTIONS.contains(c));
    match word.chars().take(5).collect::<Vec<_>>()[..] {
        [first, second, last] => {
            is_piece(first)
                && (is_numeral(second) || is_action(second))
                && (is_numeral(last) || is_action(last))
        }
        [first, second, third, last] => {
            let names_piece =
                is_piece(first) && (is_numeral(second) || "前中后後".contains(first) && is_piece(second));
            is_numeral(last) && (names_piece || is_action(third) && (is_numeral(second) || is_piece(second)))
        }
        _ => false,
    }
}

/// The length in bytes of the piece in brackets that a move of jieqi ends with.
fn turned_up(text: &str) -> usize {
    match text.chars().take(3).map(half_width).collect::<Vec<_>>()[..] {
        ['(', piece, ')'] if piece.is_alphabetic() => text.chars().take(3).map(char::len_utf8).sum(),
        _ => 0,
    }
}

fn has_move_shape(word: &str) -> bool {
    let is_allowed = |c: char| c.is_ascii_alphanumeric() || "+-=./#×".contains(c) || ('♔'..='♟').contains(&c);
    let chars = || word.chars().map(half_width);
    let is_castling =
        matches!(word.trim_end_matches(['+', '#']), "O-O" | "O-O-O" | "0-0" | "0-0-0" | "o-o" | "o-o-o");
    is_castling
        || is_mistyped_move(word)
        || word == "--"
        || chars().count() <= 8
            && chars().all(is_allowed)
            && chars().any(|c| c.is_ascii_digit())
            && !chars().all(|c| c.is_ascii_digit() || c.is_ascii_punctuation() && c != '+')
}

/// Coordinates with nothing between the moves, such as `h2e2h9g7`.
fn is_glued_coordinates(word: &str) -> bool {
    word.len() >= 8
        && word.len().is_multiple_of(4)
        && word.as_bytes().chunks(2).all(|point| point[0].is_ascii_alphabetic() && point[1].is_ascii_digit())
}

impl<'a> Tokens<'a> {
    fn take(&mut self, length: usize) -> &'a str {
        let (taken, rest) = self.rest.split_at(length);
        self.rest = rest;
        taken
    }

    /// Takes up to `end`, and `end` too. Without one, it takes everything.
    fn take_through(&mut self, end: &str) -> &'a str {
        let (taken, rest) = self.rest.split_once(end).unwrap_or((self.rest, ""));
        self.rest = rest;
        taken
    }

    pub fn take_line(&mut self) -> &'a str {
        self.take(self.rest.find('\n').unwrap_or(self.rest.len()))
    }

    fn skip_over(&mut self, holds: impl Fn(char) -> bool) -> &'a str {
        self.take(self.rest.find(|c| !holds(half_width(c))).unwrap_or(self.rest.len()))
    }

    fn word(&mut self) -> Option<Token<'a>> {
        if let Some(length) = chinese_move(self.rest) {
            return Some(Token::Move(self.take(length)));
        }
        // No move or result is this long, which keeps a file of one endless word from being scanned again and again.
        let window = &self.rest[..self.rest.floor_char_boundary(8_192)];
        let word = &window[..window.find(ends_word).unwrap_or(window.len())];
        let digits = word.len() - word.trim_start_matches(|c| half_width(c).is_ascii_digit()).len();
        let after_digits = word[digits..].chars().next().map(half_width);
        if let Some(result) = (word.len() <= 12
            && (digits > 0 && after_digits != Some('.') || !word.is_ascii() || word == "0.5-0.5"))
            .then(|| read_result(word))
            .flatten()
        {
            self.take(word.len());
            return Some(Token::Result(Some(result)));
        }
        if digits > 0 && after_digits.is_none_or(|c| c == '.' || c.is_alphabetic()) {
            let number = self.take(digits).chars().map(half_width).collect::<String>().parse().unwrap_or(0);
            self.take(if after_digits == Some('.') {
                self.rest.chars().next().map_or(0, char::len_utf8)
            } else {
                0
            });
            return Some(Token::Number(number));
        }
        if let suffix @ 1.. = turned_up(&self.rest[word.len()..])
            && has_move_shape(word)
        {
            return Some(Token::Move(self.take(word.len() + suffix)));
        }
        let word = self.take(if is_glued_coordinates(word) { 4 } else { word.len() });
        let is_rule = word.len() > 2 && word.chars().all(|c| matches!(c, '-' | '=' | '_'));
        (!FILLERS.contains(&word) && !is_rule)
            .then(|| if has_move_shape(word) { Token::Move(word) } else { Token::Word(word) })
    }
}

impl<'a> Iterator for Tokens<'a> {
    type Item = Token<'a>;

    fn next(&mut self) -> Option<Token<'a>> {
        loop {
            // The braces of a WXF file hold its moves, not a comment.
            if let Some(rest) = ["START{", "}END"].iter().find_map(|mark| self.rest.strip_prefix(mark)) {
                self.rest = rest;
                continue;
            }
            if let Some(rest) = self.rest.strip_prefix("/*") {
                self.rest = rest;
                return Some(Token::Comment(self.take_through("*/")));
            }
            let first = self.rest.chars().next()?;
            if !ends_word(first) && !matches!(half_width(first), '.' | '*') {
                match self.word() {
                    Some(token) => return Some(token),
                    None => continue,
                }
            }
            self.take(first.len_utf8());
            return Some(match half_width(first) {
                '\n' => Token::LineEnd,
                '{' => Token::Comment(self.take_through(if first == '{' { "}" } else { "｝" })),
                ';' if first == ';' => Token::Comment(self.take_line()),
                '(' => Token::Open,
                ')' => Token::Close,
                '*' => Token::Result(None),
                '.' | '…' => Token::Ellipsis,
                '$' => {
                    self.skip_over(|c| c.is_ascii_digit());
                    continue;
                }
                _ => continue,
            });
        }
    }
}

/// Whether the line that `text` starts with is one of moves: a numbered move, or moves and nothing else.
pub fn holds_moves(text: &str) -> bool {
    const TOKENS_TO_JUDGE_BY: usize = 16;
    let tokens = Tokens { rest: Tokens { rest: text }.take_line() }.take(TOKENS_TO_JUDGE_BY);
    let tokens: Vec<_> = tokens
        .filter(|token| !matches!(token, Token::Ellipsis | Token::Open | Token::Close | Token::Comment(_)))
        .collect();
    matches!(tokens[..], [Token::Number(_), Token::Move(_), ..])
        || !tokens.iter().any(|token| matches!(token, Token::Word(_)))
}

/// Whether the header ends at this line.
pub fn starts_moves(line: &str) -> bool {
    let is_substance = |token: Token| matches!(token, Token::Move(_) | Token::Result(_));
    let line = line.trim_start();
    line.starts_with('{')
        || line.starts_with("START{")
        || holds_moves(line) && Tokens { rest: line }.take(16).any(is_substance)
}
