//! Finds where each game of a text begins.

use super::furniture::trim_margin;
use super::header::{HeaderLine, PgnTag, pgn_tags};
use super::prose::telling_part;
use super::tokens::{Token, Tokens};
use crate::record::parts::{Parts, lines, parts_from};
use crate::rules::position_line::{PositionLine, Sequel};

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Comment {
    #[default]
    None,
    /// The next brace closes it.
    Sound,
    /// Perhaps nobody closed it, and it must not swallow the games after it.
    Doubtful,
}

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
    comment: Comment,
    brackets: usize,
}

impl<'a> Seen<'a> {
    fn is_game(&self) -> bool {
        self.has_moves || self.has_start || self.first_tag.is_some()
    }

    fn ends_before(&self, line: &str, follows_blank: bool) -> bool {
        if let Some(PgnTag { name, is_quoted, .. }) = pgn_tags(line).next() {
            let opens_game = matches!(name, "Event" | "Game");
            let is_real = match self.comment {
                // `[White resigns]` is a remark.
                Comment::None => is_quoted || opens_game || name == "FEN",
                Comment::Doubtful => follows_blank && opens_game,
                Comment::Sound => false,
            };
            return is_real && (self.has_moves || follows_blank && self.first_tag == Some(name));
        }
        if self.comment != Comment::None || !self.has_moves && !self.has_start {
            return false;
        }
        if PositionLine::parse(line).is_some() {
            return true;
        }
        if line.starts_with(|c: char| c.is_numeric()) {
            let mut tokens = Tokens::new(telling_part(line));
            let may_restart = self.is_past_first_move && self.brackets == 0 && !self.has_named_lines;
            return may_restart
                && tokens.next() == Some(Token::Number(1))
                && matches!(tokens.next(), Some(Token::Move(_)));
        }
        let opens_header = |name: &str| matches!(name, "Title" | "Event" | "Red" | "FEN" | "Format");
        self.has_moves
            && (line.contains([':', '：']) || line.starts_with("FORMAT"))
            && matches!(HeaderLine::of(line), HeaderLine::Fields(fields) if opens_header(&fields[0].0))
    }

    /// `from_line` runs from the start of `line` to the end of the file.
    fn note(&mut self, whole_line: &'a str, from_line: &str) {
        let mut line = whole_line;
        if self.comment == Comment::None {
            for PgnTag { name, rest, .. } in pgn_tags(line) {
                self.first_tag.get_or_insert(name);
                line = rest;
            }
            if !self.has_moves {
                self.note_header(line);
            }
            self.has_named_lines |= line.starts_with(['变', '變']);
        }
        if !self.has_moves {
            return;
        }
        let line = line.strip_prefix("START{").unwrap_or(line);
        for (index, byte) in (whole_line.len() - line.len()..).zip(line.bytes()) {
            match (byte, self.comment) {
                (b'{', _) => {
                    let next_brace = from_line[index + 1..].bytes().find(|byte| matches!(byte, b'{' | b'}'));
                    self.comment = if next_brace == Some(b'}') { Comment::Sound } else { Comment::Doubtful };
                }
                (b'}', _) => self.comment = Comment::None,
                (b';', Comment::None) if self.first_tag.is_some() => break,
                (b'2', Comment::None) => {
                    self.is_past_first_move |= from_line[index + 1..].starts_with(['.', '、', '．'])
                }
                (b'(', Comment::None) => self.brackets += 1,
                (b')', Comment::None) => self.brackets = self.brackets.saturating_sub(1),
                _ => {}
            }
        }
        let has_result = ["1-0", "0-1", "1/2", "*"].iter().any(|result| line.ends_with(result));
        self.is_past_first_move |= has_result && self.comment == Comment::None;
    }

    fn note_header(&mut self, line: &str) {
        match HeaderLine::of(line) {
            HeaderLine::GameHistory(PositionLine { sequel, .. }) => {
                self.has_start = true;
                self.has_moves = matches!(sequel, Sequel::Moves(_) | Sequel::Other(_));
            }
            HeaderLine::Fields(fields) => self.has_start |= fields.iter().any(|(name, _)| name == "FEN"),
            HeaderLine::Moves => self.has_moves = true,
            // Under tags, a result or a number is sign enough, however the moves are spelt.
            HeaderLine::Prose | HeaderLine::Nothing => {
                self.has_moves = self.first_tag.is_some() && line.starts_with(|c: char| c.is_ascii_digit());
            }
        }
    }
}

pub fn split(text: &str) -> Parts {
    let (mut seen, mut follows_blank, mut has_begun) = (Seen::default(), true, false);
    let starts = lines(text).filter_map(|(offset, line)| {
        let unindented = trim_margin(line);
        let (from_line, line) = (&text[offset + line.len() - unindented.len()..], unindented.trim_end());
        let is_next_game = seen.ends_before(line, std::mem::replace(&mut follows_blank, line.is_empty()));
        if is_next_game {
            seen = Seen::default();
        }
        seen.note(line, from_line);
        (is_next_game || seen.is_game() && !std::mem::replace(&mut has_begun, true)).then_some(offset)
    });
    parts_from(text, starts)
}
