//! Builds the tree from a list of moves.
//!
//! Each token is a move, a comment or known furniture, or else a warning names it. Words are kept as comments, but
//! where the moves around one do not add up, it stood for a move, and is refused as that.

mod comments;
mod ending;

use std::ops::ControlFlow::{self, Break, Continue};

use super::cursor::Cursor;
use super::named_lines::NamedLines;
use super::rounds::{Rounds, repeats_side};
use super::tokens::{LOOKAHEAD, Token, Tokens};
use super::warnings;
use crate::record::Failure;
use crate::record::draft::{Draft, NodeId};
use crate::record::parts::{Part, line_ends};
use crate::record::result::{DOUBLE_FORFEIT, StatedResult};
use crate::rules::Message;

/// What the header says about the moves.
#[derive(Clone, Copy, Default)]
pub struct Style {
    /// So a semicolon begins a comment.
    pub is_pgn: bool,
    /// So a line end in a comment may only be there to keep the lines short.
    pub is_wrapped: bool,
}

/// Text among the moves of the main line that may have been meant as one.
struct Suspect<'a> {
    text: &'a str,
    after: NodeId,
    line: Option<usize>,
}

struct Reader<'a, 'd> {
    text: &'a str,
    style: Style,
    tokens: Tokens<'a>,
    draft: &'d mut Draft,
    cursor: Cursor,
    rounds: Rounds,
    named_lines: NamedLines,
    /// The first since the latest number.
    suspect: Option<Suspect<'a>>,
    /// The move after which a number last failed to fit.
    miscounted_at: Option<NodeId>,
    /// A player of gomoku has chosen a colour, after which the numbers no longer count stones.
    has_swapped: bool,
}

/// Reading goes on, or has come to the end of the record.
type Step = Result<ControlFlow<()>, Failure>;

const GO_ON: Step = Ok(Continue(()));

pub fn read(Part { text, first_line }: Part, style: Style, draft: &mut Draft) -> Result<(), Failure> {
    let (cursor, rounds, named_lines) = (Cursor::at_end_of(draft), Rounds::default(), NamedLines::default());
    let tokens = Tokens::new(text);
    let mut reader = Reader {
        text,
        style,
        tokens,
        draft,
        cursor,
        rounds,
        named_lines,
        suspect: None,
        miscounted_at: None,
        has_swapped: false,
    };
    let (mut line, mut counted) = (first_line, 0);
    let mut previous = None;
    loop {
        let offset = text.len() - reader.tokens.rest.len();
        line += line_ends(&text[std::mem::replace(&mut counted, offset)..offset]);
        reader.draft.source_line = Some(line);
        if previous == Some(Token::LineEnd) {
            reader.begin_line();
        }
        let Some(token) = reader.tokens.next() else { break };
        if reader.take(token, previous)?.is_break() {
            return Ok(());
        }
        previous = Some(token);
    }
    reader.finish()
}

impl<'a> Reader<'a, '_> {
    fn take(&mut self, token: Token<'a>, previous: Option<Token>) -> Step {
        let starts_line = previous.is_none_or(|token| token == Token::LineEnd);
        match token {
            Token::Move(text) if text.as_str() == "--" && self.has_swapped => {}
            Token::Move(text) if text.as_str() == DOUBLE_FORFEIT && self.is_double_forfeit(previous) => {
                self.draft.tag("Result", DOUBLE_FORFEIT);
                self.warn(warnings::double_forfeit());
            }
            Token::Move(text) => return self.play(&text),
            Token::Number(number) => return self.number(number),
            Token::BareNumber(number) if self.rounds.is_plausible(number) || self.cursor.is_in_brackets() => {
                if self.peek() == Some(Token::Close) && !self.cursor.is_in_brackets() {
                    self.tokens.next();
                }
                // A number with no dot is too weak a sign to hold the moves against, unless it is the next one.
                if number == self.rounds.next_number() {
                    return self.number(number);
                }
            }
            Token::BareNumber(_) if self.ply() == 0 && matches!(self.peek(), Some(Token::Move(_))) => {}
            Token::BareNumber(_) | Token::Word(_) => self.words(),
            Token::Ellipsis => self.rounds.note_ellipsis(self.ply()),
            Token::Comment(text) => self.comment(text),
            Token::Remark(text) => match (text.parse::<usize>(), StatedResult::read(text)) {
                (Ok(number), _)
                    if number == self.ply() / 2 + 1
                        && self.ply().is_multiple_of(2)
                        && self.is_before_move() => {}
                (_, Some(result)) if self.is_on_main_line() => self.state_result(result),
                _ => self.aside(text, self.tokens.since(self.tokens.from_latest)),
            },
            Token::Glyph(glyph) => self.cursor.glyph(self.draft, glyph),
            Token::Open => self.cursor.open(self.draft)?,
            Token::Close if self.cursor.is_in_brackets() => self.cursor.close(self.draft),
            Token::Close => self.warn(warnings::stray_bracket()),
            Token::Semicolon => self.semicolon(),
            // A star is also the bullet of a list.
            Token::Result(None) if starts_line && self.is_before_move() => {}
            Token::Result(result) if self.is_on_main_line() => return self.end(result),
            Token::Result(Some(_)) => {
                self.cursor.comment(self.draft, self.tokens.since(self.tokens.from_latest))
            }
            Token::Result(None) | Token::LineEnd => {}
        }
        GO_ON
    }

    fn ply(&self) -> usize {
        self.draft.nodes[self.cursor.node].ply
    }

    fn peek(&self) -> Option<Token<'a>> {
        self.tokens.clone().next()
    }

    fn is_before_move(&self) -> bool {
        let mut ahead = self.tokens.clone().take(LOOKAHEAD);
        let next =
            ahead.find(|token| !matches!(token, Token::Number(_) | Token::BareNumber(_) | Token::Ellipsis));
        matches!(next, Some(Token::Move(_)))
    }

    fn is_on_main_line(&self) -> bool {
        !self.cursor.is_in_brackets() && !self.named_lines.has_begun()
    }

    fn warn(&mut self, warning: Message) {
        self.draft.warn_at(self.cursor.node, warning);
    }

    fn play(&mut self, text: &str) -> Step {
        if self.is_on_main_line() && repeats_side(self.draft, self.cursor.node, text) {
            if self.suspect.is_some() {
                return self.refuse_suspect();
            }
            if self.miscounted_at == Some(self.cursor.node) {
                self.draft.objection =
                    Some((self.draft.add(self.cursor.node, text)?, warnings::follows_gap()));
                return Ok(Break(()));
            }
            self.warn(warnings::other_sides_numerals(text));
        }
        self.cursor.play(self.draft, text)?;
        GO_ON
    }

    fn number(&mut self, number: usize) -> Step {
        let is_second_move = self.peek() == Some(Token::Ellipsis);
        if let Some(node) = self.named_lines.branch_point(self.draft, number, is_second_move) {
            self.cursor.node = node;
        }
        if !self.is_on_main_line() || self.has_swapped {
            return GO_ON;
        }
        let (ply, expected) = (self.ply(), self.rounds.next_number());
        let is_late_start = expected == 1 && ply == 0 && number > 1 && self.draft.fen.is_none();
        // Lists of gomoku often number each stone.
        let is_stone =
            self.draft.nodes[self.cursor.node].text.get(1..).is_some_and(|row| row.parse::<u8>().is_ok());
        if is_late_start || !self.rounds.begin(number, ply, self.suspect.is_some() && !is_stone) {
            if self.suspect.is_some() {
                return self.refuse_suspect();
            }
            self.rounds.begin(number, ply, false);
            self.miscounted_at = Some(self.cursor.node);
            self.warn(warnings::miscounted(number));
        }
        self.suspect.take_if(|_| number >= expected);
        GO_ON
    }
}
