//! PGN, WXF files, labelled text and pasted lists. They differ only in how the header is written and in how much
//! prose may stand among the moves, and real files mix them, so one reader takes them all.

mod cursor;
mod furniture;
mod header;
mod moves;
mod movetext;
mod named_lines;
mod prose;
mod rounds;
mod shapes;
mod split;
mod tokens;
mod warnings;
mod word;
mod wrapping;
mod write;

use header::HeaderLine;
use moves::Style;
pub use split::split;
use tokens::{Token, Tokens};
pub use write::{CHESS_PGN_CAPACITY, LABELLED_CAPACITY, PGN_CAPACITY, write_labelled, write_pgn};

use super::Failure;
use super::draft::{Draft, ROOT};
use super::parts::{Part, lines};
use crate::rules::position_line::{PositionLine, Sequel};
use crate::rules::{Color, Side};

pub fn format_name(text: &str) -> &'static str {
    let start = || text.lines().take(100);
    if start().any(|line| header::wxf_field(line).is_some_and(|(name, _)| name == "Format")) {
        "wxf"
    } else if start().any(|line| header::pgn_tags(line).next().is_some()) {
        "pgn"
    } else {
        "text"
    }
}

pub fn read(part: Part) -> Result<Draft, Failure> {
    let mut draft = Draft::new();
    let (mut is_pgn, mut has_header, mut moves_start, mut prose) =
        (false, false, part.text.len(), Vec::new());
    for ((offset, line), number) in lines(part.text).zip(part.first_line..) {
        draft.source_line = Some(number);
        let rest = header::read_pgn_tags(line, &mut draft);
        is_pgn |= rest.len() < line.len();
        let first_token = Tokens::new(rest).next();
        let is_numbered = matches!(first_token, Some(Token::Number(_)));
        // Under tags, a number or a result is sign enough, however the moves are spelt.
        let has_begun = is_pgn && (is_numbered || matches!(first_token, Some(Token::Result(_))));
        let first_moves = match if has_begun { HeaderLine::Moves } else { HeaderLine::of(rest) } {
            HeaderLine::Moves => Some(rest.trim().trim_start_matches("moves ")),
            HeaderLine::GameHistory(history) => {
                has_header = true;
                read_position(history, &mut draft)
            }
            HeaderLine::Fields(fields) => {
                has_header |= fields.iter().any(|(name, _)| header::is_known(name));
                fields.iter().for_each(|(name, value)| draft.tag(name, value));
                None
            }
            HeaderLine::Prose if is_pgn && header::read_unquoted_tag(rest, &mut draft) => None,
            HeaderLine::Prose => {
                if shapes::quotes_move(rest) {
                    draft.warn_at(ROOT, warnings::not_played(rest));
                } else if is_numbered {
                    draft.warn_at(ROOT, warnings::not_a_move(rest));
                }
                prose.push(rest.trim());
                None
            }
            HeaderLine::Nothing => None,
        };
        if let Some(moves) = first_moves {
            moves_start = offset + line.rfind(moves).unwrap_or(0);
            break;
        }
    }
    // What stands above a record that has no title is its title, and then its introduction.
    let mut prose = prose.into_iter();
    if !draft.tags.contains_key("Title") {
        draft.tag("Title", prose.next().unwrap_or_default());
    }
    prose.for_each(|line| draft.comment(ROOT, line));
    read_fen_tag(&mut draft)?;
    header::interpret(&mut draft);

    let is_chess = draft.variant.map_or_else(
        || draft.tags.contains_key("White"),
        |variant| variant.color(Side::First) == Color::White,
    );
    let moves = Part { text: &part.text[moves_start..], first_line: draft.source_line.unwrap_or(1) };
    moves::read(moves, Style { is_pgn, is_wrapped: is_pgn && is_chess }, &mut draft)?;
    if is_pgn || has_header || draft.nodes.len() > 1 { Ok(draft) } else { Err(Failure::no_game()) }
}

/// Programs that talk to engines put an engine's whole line there, with its moves.
fn read_fen_tag(draft: &mut Draft) -> Result<(), Failure> {
    let Some(value) = draft.tags.get("FEN").filter(|_| draft.fen.is_none()).cloned() else { return Ok(()) };
    match PositionLine::parse(&value) {
        None | Some(PositionLine { sequel: Sequel::Other(_), .. }) => draft.fen = Some(value.clone()),
        Some(history) => {
            let moves = read_position(history, draft).unwrap_or_default();
            moves.split_whitespace().try_fold(ROOT, |node, text| draft.add(node, text))?;
        }
    }
    Ok(())
}

/// Returns the moves that follow on the same line.
fn read_position<'a>(PositionLine { fen, sequel }: PositionLine<'a>, draft: &mut Draft) -> Option<&'a str> {
    draft.fen = fen;
    match sequel {
        Sequel::Moves(moves) => return Some(moves),
        Sequel::Other(moves) if prose::starts_moves(moves) => return Some(moves),
        // It may be a field that is misspelt, which the reader of FENs will name.
        Sequel::Other(rest) => {
            draft.fen = Some(format!("{} {rest}", draft.fen.as_deref().unwrap_or("startpos")))
        }
        Sequel::Operations(text) => header::read_operations(text, draft),
        Sequel::Nothing => {}
    }
    None
}
