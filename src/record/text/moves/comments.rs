//! Comments among the moves, and the words and prose that become comments.

use std::ops::ControlFlow::Break;

use super::{Reader, Step, Suspect};
use crate::record::draft::ROOT;
use crate::record::text::furniture::{tells_ending, trim_margin};
use crate::record::text::prose::{Context, is_prose, telling_part};
use crate::record::text::shapes::quotes_move;
use crate::record::text::tokens::{LOOKAHEAD, Token, Tokens};
use crate::record::text::{warnings, wrapping};
use crate::rules::Variant;
use crate::rules::position_line::PositionLine;

/// In characters.
const SHORT_LINE: usize = 6;

impl<'a> Reader<'a, '_> {
    /// Takes the line if it is not one of moves.
    pub(super) fn begin_line(&mut self) {
        let line = trim_margin(self.tokens.rest);
        if self.tokens.rest.starts_with('%') || self.named_lines.begin(telling_part(line), self.cursor.node) {
            if !self.tokens.take_line().starts_with('%') {
                self.cursor.begin_variation();
            }
        } else if !self.cursor.is_in_brackets() && is_prose(line, self.context()) {
            self.tokens.rest = line;
            let prose = self.tokens.advance(line.find(['\n', '{']).unwrap_or(line.len()));
            // Lists have paragraphs between their moves. PGN has none, and a short line may be a garbled move.
            if (self.style.is_pgn || prose.trim().chars().count() <= SHORT_LINE)
                && !quotes_move(prose)
                && !tells_ending(prose)
            {
                self.warn(warnings::not_a_move(prose));
                self.suspect(prose);
            }
            self.aside(prose, prose);
        }
    }

    /// Takes the words up to the next other token. Once one quotes a move, the sentence has begun to, and it runs to
    /// the next number.
    pub(super) fn words(&mut self) {
        let start = self.tokens.from_latest;
        let mut is_quoting = quotes_move(self.tokens.since(start));
        let mut ahead = self.tokens.clone();
        while let Some(token) = ahead.next() {
            match token {
                Token::Word(word) => is_quoting = is_quoting || quotes_move(word),
                Token::BareNumber(number) if !self.rounds.is_plausible(number) => {}
                Token::Move(_) | Token::Glyph(_) if is_quoting => {}
                _ => break,
            }
            self.tokens = ahead.clone();
        }
        let text = self.tokens.since(start);
        self.cursor.comment(self.draft, text);
        let is_gomoku = self.draft.variant.and_then(Variant::gomoku_rule).is_some();
        if is_gomoku && ["white", "black", "swap"].contains(&text) {
            self.has_swapped = true;
        } else if is_quoting || !tells_ending(text) {
            self.warn(if is_quoting { warnings::not_played(text) } else { warnings::not_a_move(text) });
            self.suspect(text);
        }
    }

    /// Keeps prose or a remark as a comment. `written` is the same with its brackets.
    pub(super) fn aside(&mut self, text: &'a str, written: &'a str) {
        self.cursor.comment(self.draft, text);
        if quotes_move(text) {
            self.warn(warnings::not_played(written));
            self.suspect(written);
        }
    }

    fn suspect(&mut self, text: &'a str) {
        let has_numbers = self.rounds.moves_in_round(0).is_some();
        if self.is_on_main_line() && (self.suspect.is_none() || !has_numbers) {
            self.suspect =
                Some(Suspect { text: text.trim(), after: self.cursor.node, line: self.draft.source_line });
        }
    }

    /// Ends the main line with the suspect as its last move, for the referee to refuse.
    pub(super) fn refuse_suspect(&mut self) -> Step {
        if let Some(Suspect { text, after, line }) = self.suspect.take() {
            self.draft.end_at(after);
            self.draft.source_line = line;
            self.draft.objection = Some((self.draft.add(after, text)?, warnings::stands_for_move()));
        }
        Ok(Break(()))
    }

    pub(super) fn comment(&mut self, text: &'a str) {
        // dpxq draws the position of a variation as a FEN with spaces.
        if self.named_lines.awaits_number() && text.contains('/') {
            return;
        }
        let written = self.tokens.since(self.tokens.from_latest);
        if written.ends_with(text) && self.tokens.rest.is_empty() && !written.ends_with(['}', '｝', '/']) {
            self.warn(warnings::unclosed_comment());
        }
        if self.cursor.node == ROOT && self.draft.fen.is_none() && PositionLine::parse(text).is_some() {
            self.warn(warnings::position_in_comment());
        }
        if self.style.is_wrapped && written.starts_with('{') && text.contains('\n') {
            let before = &self.text[..self.text.len() - self.tokens.from_latest.len()];
            let column = before.rsplit('\n').next().map_or(0, |line| line.chars().count());
            let unwrapped = wrapping::unwrap(written, column);
            self.cursor.comment(self.draft, unwrapped[1..].strip_suffix('}').unwrap_or(&unwrapped[1..]));
        } else {
            self.cursor.comment(self.draft, text);
        }
    }

    fn context(&self) -> Context {
        Context::Moves { next_round: self.rounds.next_number() }
    }

    /// In a list it parts two moves. In PGN it begins a comment, unless the game plainly goes on after it.
    pub(super) fn semicolon(&mut self) {
        let rest = self.tokens.rest;
        if !self.style.is_pgn {
            let clause = &rest[..rest.find([';', '\n']).unwrap_or(rest.len())];
            if is_prose(clause, self.context()) {
                self.tokens.advance(clause.len());
                self.aside(clause, clause);
            }
            return;
        }
        let line = telling_part(rest);
        let has_next_move = match Tokens::new(line).next() {
            Some(Token::Number(number)) => number == self.rounds.next_number() && self.is_before_move(),
            Some(Token::Move(text)) => !text.is_ascii(),
            _ => false,
        };
        if !has_next_move || Tokens::new(line).take(LOOKAHEAD).any(|token| matches!(token, Token::Word(_))) {
            let comment = self.tokens.take_line();
            if is_prose(comment, self.context()) {
                self.cursor.comment(self.draft, comment);
            } else {
                self.aside(comment, comment);
            }
        }
    }
}
