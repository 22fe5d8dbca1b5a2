//! The result of a list of moves, and what follows it.

use std::ops::ControlFlow::Break;

use super::{GO_ON, Reader, Step, Suspect};
use crate::record::Failure;
use crate::record::draft::ROOT;
use crate::record::parts::line_ends;
use crate::record::result::{DOUBLE_FORFEIT, StatedResult};
use crate::record::text::named_lines::NamedLines;
use crate::record::text::rounds::changes_side;
use crate::record::text::shapes::quotes_move;
use crate::record::text::tokens::{LOOKAHEAD, Token, Tokens};
use crate::record::text::warnings;
use crate::rules::plain;

impl Reader<'_, '_> {
    /// `0-0` is castling, unless it closes a game whose result it is, or stands where a number would come first.
    pub(super) fn is_double_forfeit(&self, previous: Option<Token>) -> bool {
        let is_last = || {
            self.tokens
                .clone()
                .take(LOOKAHEAD)
                .all(|token| matches!(token, Token::LineEnd | Token::Comment(_)))
        };
        let is_result = self
            .draft
            .tags
            .get("Result")
            .is_some_and(|result| result.chars().map(plain).eq(DOUBLE_FORFEIT.chars()));
        let follows_number = matches!(previous, Some(Token::Number(_) | Token::Ellipsis));
        self.is_on_main_line()
            && !follows_number
            && (is_result || self.rounds.moves_in_round(self.ply()) == Some(2))
            && is_last()
    }

    pub(super) fn state_result(&mut self, result: StatedResult) {
        let stated = *self.draft.result.get_or_insert(result);
        let variant = self.draft.variant.unwrap_or_default();
        if stated.in_game(variant).zip(result.in_game(variant)).is_some_and(|(first, second)| first != second)
        {
            self.warn(warnings::other_result(self.tokens.since(self.tokens.from_latest)));
        }
    }

    pub(super) fn end(&mut self, result: Option<StatedResult>) -> Step {
        result.into_iter().for_each(|result| self.state_result(result));
        if self.cursor.node == ROOT
            && self.tokens.clone().take(LOOKAHEAD).any(|token| matches!(token, Token::Move(_)))
        {
            return GO_ON;
        }
        // Some programs put their last comment after the result. Others put an advertisement there, under a rule.
        while let Some(token @ (Token::Comment(_) | Token::Remark(_) | Token::Result(_))) = self.peek() {
            self.tokens.next();
            match token {
                Token::Comment(text) => self.comment(text),
                Token::Remark(text) if StatedResult::read(text).is_none() => self.aside(text, text),
                _ => {}
            }
        }
        let heading = NamedLines::first_heading(self.tokens.rest);
        let tail = self.tokens.advance(heading.unwrap_or(self.tokens.rest.len()));
        let blank_lines = line_ends(&tail[..tail.len() - tail.trim_start().len()]);
        self.draft.source_line = self.draft.source_line.map(|line| line + blank_lines);
        let is_telling = |token| matches!(token, Token::Move(_) | Token::Word(_) | Token::Remark(_));
        if let Some(Token::Comment(text)) = Tokens::new(tail.trim_start()).next() {
            self.cursor.comment(self.draft, text);
        }
        let is_advertisement = tail.trim_start().starts_with("====") && !quotes_move(tail);
        if !is_advertisement && Tokens::new(tail).any(is_telling) {
            self.warn(warnings::after_result(tail.trim()));
        }
        if heading.is_some() {
            self.begin_line();
            return GO_ON;
        }
        self.finish().map(|()| Break(()))
    }

    pub(super) fn finish(&mut self) -> Result<(), Failure> {
        if self.cursor.is_in_brackets() {
            self.warn(warnings::unclosed_variation());
        } else if let Some(Suspect { after, .. }) = self.suspect.as_ref().filter(|_| self.is_on_main_line()) {
            // No number follows that could tell. A word before the only move of a round stood for the first,
            // unless that move has the first side's numerals.
            let moves =
                [*after, self.cursor.node].map(|node| self.rounds.moves_in_round(self.draft.nodes[node].ply));
            let is_unproven = moves == [Some(0), Some(1)] && !changes_side(self.draft, self.cursor.node);
            if is_unproven || matches!(moves, [Some(0), Some(0)] | [Some(0..=2), Some(3)]) {
                return self.refuse_suspect().map(drop);
            }
        }
        self.cursor.close(self.draft);
        Ok(())
    }
}
