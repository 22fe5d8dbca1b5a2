//! Tells a line of moves from a line of prose, which may quote moves that are not played.

use super::shapes::quotes_move;
use super::tokens::{LOOKAHEAD, Token, Tokens};

/// In bytes. A line is told by its beginning.
const TELLING_PART: usize = 512;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Context {
    /// Titles have numbers, results and codes in them, so it takes more for a line to be moves.
    Header,
    /// With the number that the next round would have.
    Moves { next_round: usize },
}

/// The start of the line that `text` starts with.
pub fn telling_part(text: &str) -> &str {
    let start = &text[..text.floor_char_boundary(TELLING_PART)];
    start.split('\n').next().unwrap_or(start)
}

/// `text` starts with the line.
pub fn is_prose(text: &str, context: Context) -> bool {
    let line = telling_part(text);
    let next_round = if let Context::Moves { next_round } = context { next_round } else { 1 };
    let (mut moves, mut words, mut previous, mut ends_with_result) = (0, 0, None, false);
    let mut tokens = Tokens::new(line);
    for _ in 0..LOOKAHEAD {
        let Some(token) = tokens.next() else { break };
        match (previous, token) {
            (_, Token::Ellipsis | Token::Open | Token::Close | Token::Comment(_) | Token::Glyph(_)) => {
                continue;
            }
            (Some(Token::Number(number)), Token::Move(_)) if words == 0 || number == next_round => {
                return false;
            }
            // A move that a sentence goes on from is its subject.
            (_, Token::Move(_)) if words == 0 && !tokens.rest.starts_with(|c: char| c.is_alphabetic()) => {
                if context != Context::Header || moves > 0 {
                    return false;
                }
                moves += 1;
            }
            (_, Token::Move(_)) => moves += 1,
            (_, Token::Word(word)) if quotes_move(word) => return true,
            // Something that is no move stands where the next one must.
            (Some(Token::Number(number)), Token::Word(_))
                if number == next_round && context != Context::Header =>
            {
                return false;
            }
            (_, Token::Word(_)) => words += 1,
            _ => {}
        }
        (previous, ends_with_result) = (Some(token), matches!(token, Token::Result(Some(_))));
    }
    // A sentence can name a few moves, but not many for each of its words.
    let moves_per_word = if line.contains(['，', '。']) { 4 } else { 1 };
    let is_list = moves >= moves_per_word * words && (moves >= 2 || context != Context::Header);
    words > 0 && !is_list && !(ends_with_result && moves == 0 && context != Context::Header)
}

/// Whether the header ends at this line.
pub fn starts_moves(line: &str) -> bool {
    let is_substance = |token| matches!(token, Token::Move(_) | Token::Result(None));
    line.starts_with('{')
        || line.starts_with("START{")
        || !is_prose(line, Context::Header)
            && Tokens::new(telling_part(line)).take(LOOKAHEAD).any(is_substance)
}
