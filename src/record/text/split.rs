//! Finds where each game of a text begins.

use super::header::{is_fen, labels, pgn_tags, wxf_field};
use super::tokens::{Token, Tokens, starts_moves};
use crate::record::file::{Parts, lines, parts_from};

/// What the lines of the present game have held so far.
#[derive(Default)]
struct Seen<'a> {
    first_tag: Option<&'a str>,
    has_start: bool,
    has_moves: bool,
    /// The moves have gone past the first, or have ended, so another `1.` is another game.
    is_past_first_move: bool,
    /// dpxq's variations follow, which count from any move.
    has_named_lines: bool,
    in_comment: bool,
    brackets: usize,
}

impl Seen<'_> {
    fn is_game(&self) -> bool {
        self.has_moves || self.has_start || self.first_tag.is_some()
    }

    fn ends_before(&self, line: &str, follows_blank: bool) -> bool {
        if let Some((name, ..)) = pgn_tags(line).next() {
            // A comment that nobody closed must not swallow the games after it.
            let is_real = !self.in_comment || follows_blank && matches!(name, "Event" | "Game");
            return is_real && (self.has_moves || follows_blank && self.first_tag == Some(name));
        }
        if self.in_comment || !self.has_moves {
            return false;
        }
        if line.starts_with(|c: char| c.is_ascii_digit()) && !is_fen(line) {
            let mut tokens = Tokens { rest: line };
            let restarts = tokens.next() == Some(Token::Number(1))
                && line[1..].starts_with('.')
                && matches!(tokens.next(), Some(Token::Move(_)));
            return restarts && self.is_past_first_move && self.brackets == 0 && !self.has_named_lines;
        }
        let opens_header =
            |(name, _): &(String, &str)| matches!(name.as_str(), "Title" | "Event" | "Red" | "FEN");
        is_fen(line)
            || wxf_field(line).is_some_and(|(name, _)| name == "Format")
            || labels(line).first().is_some_and(opens_header)
    }
}

impl<'a> Seen<'a> {
    fn note(&mut self, mut line: &'a str) {
        if !self.in_comment {
            for (name, _, rest) in pgn_tags(line) {
                self.first_tag.get_or_insert(name);
                line = rest;
            }
            if !self.has_moves {
                self.has_start |= is_fen(line)
                    || wxf_field(line).is_some_and(|(name, _)| name == "FEN")
                    || labels(line).iter().any(|(name, _)| name == "FEN");
                self.has_moves =
                    starts_moves(line) && (!line.starts_with('{') || line.contains('}') || self.is_game());
            }
            self.is_past_first_move |= self.has_moves
                && (line.contains("2.")
                    || ["1-0", "0-1", "1/2", "*"].iter().any(|result| line.ends_with(result)));
            self.has_named_lines |= line.starts_with(['变', '變']);
        }
        if !self.has_moves && !self.in_comment && !line.starts_with('{') {
            return;
        }
        for byte in line.strip_prefix("START{").unwrap_or(line).bytes() {
            match (byte, self.in_comment) {
                (b'{', _) => self.in_comment = true,
                (b'}', _) => self.in_comment = false,
                (b';', false) => break,
                (b'(', false) => self.brackets += 1,
                (b')', false) => self.brackets = self.brackets.saturating_sub(1),
                _ => {}
            }
        }
    }
}

pub fn split(text: &str) -> Parts {
    let (mut seen, mut follows_blank, mut has_begun) = (Seen::default(), true, false);
    let starts = lines(text).filter_map(|(offset, line)| {
        let line = line.trim();
        if std::mem::replace(&mut follows_blank, line.is_empty()) && seen.ends_before(line, true)
            || seen.ends_before(line, false)
        {
            seen = Seen::default();
            seen.note(line);
            return Some(offset);
        }
        seen.note(line);
        (seen.is_game() && !std::mem::replace(&mut has_begun, true)).then_some(offset)
    });
    parts_from(text, starts)
}
