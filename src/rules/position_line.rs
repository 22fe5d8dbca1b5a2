//! A position as engines and test suites write it on one line: `position fen … moves …`, or EPD.

use super::is_invisible;

/// The most fields that a FEN has after its board.
const FEN_FIELDS: usize = 5;

/// EPD's usual operations. Others are told by the semicolon that ends them.
const OPCODES: [&str; 9] = ["bm", "am", "id", "c0", "ce", "dm", "pv", "hmvc", "fmvn"];

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PositionLine<'a> {
    /// `None` is the usual start. It is not validated.
    pub fen: Option<String>,
    pub sequel: Sequel<'a>,
}

/// What follows the position. Each text runs to the end of the line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sequel<'a> {
    Nothing,
    /// What follows the word `moves`.
    Moves(&'a str),
    /// EPD's, such as `bm Nf3; id "one";`.
    Operations(&'a str),
    Other(&'a str),
}

impl<'a> PositionLine<'a> {
    /// `None` if the line does not begin with a position.
    pub fn parse(line: &'a str) -> Option<PositionLine<'a>> {
        let line = after_word(line, "position").unwrap_or(line);
        if let Some(rest) = after_word(line, "startpos") {
            return Some(PositionLine { fen: None, sequel: Sequel::of(rest) });
        }
        let (board, mut rest) = first_word(after_word(line, "fen").unwrap_or(line));
        if !is_board(board) {
            return None;
        }
        let mut fields = vec![board];
        while let (field, after) = first_word(rest)
            && fields.len() <= FEN_FIELDS
            && is_field(field, fields.len(), board)
        {
            fields.push(field);
            rest = after;
        }
        let sequel = Sequel::of(rest);
        if let (Sequel::Operations(text), 4) = (sequel, fields.len()) {
            let operand = |wanted| operations(text).find(|&(opcode, _)| opcode == wanted).map(|pair| pair.1);
            fields.extend([operand("hmvc").unwrap_or("0"), operand("fmvn").unwrap_or("1")]);
        }
        Some(PositionLine { fen: Some(fields.join(" ")), sequel })
    }
}

impl<'a> Sequel<'a> {
    fn of(text: &'a str) -> Sequel<'a> {
        let (word, _) = first_word(text);
        let is_opcode = word.chars().all(|c| c.is_ascii_alphabetic()) && text.trim_end().ends_with(';');
        match after_word(text, "moves") {
            Some(moves) => Sequel::Moves(moves),
            None if text.trim().is_empty() => Sequel::Nothing,
            None if is_opcode || word.is_empty() || OPCODES.contains(&word) => Sequel::Operations(text),
            None => Sequel::Other(text),
        }
    }
}

/// Each of EPD's opcodes, with its operands.
pub fn operations(text: &str) -> impl Iterator<Item = (&str, &str)> {
    let mut is_quoted = false;
    let ends = move |c| {
        is_quoted ^= c == '"';
        c == ';' && !is_quoted
    };
    let pairs = text.split(ends).map(first_word).filter(|(opcode, _)| !opcode.is_empty());
    pairs.map(|(opcode, operands)| (opcode, operands.trim().trim_matches('"')))
}

/// Whether a word has the shape of a FEN's first field.
pub fn is_board(word: &str) -> bool {
    word.matches('/').count() >= 4 && word.chars().all(|c| c == '/' || c.is_alphanumeric() || is_invisible(c))
}

/// `place` counts from 1 after the board.
fn is_field(field: &str, place: usize, board: &str) -> bool {
    match (place, field.as_bytes()) {
        (_, []) => false,
        (1, _) => field.chars().count() == 1,
        _ if field.chars().all(|c| c == '-' || c.is_numeric()) => true,
        // Castling rights, or the unseen pools of jieqi.
        (2, bytes) => {
            bytes.iter().all(|letter| b"kqabcdefgh".contains(&letter.to_ascii_lowercase()))
                || board.contains(['x', 'X']) && field != "moves" && field.chars().all(char::is_alphanumeric)
        }
        (3, [file, b'3' | b'6']) => file.is_ascii_alphabetic(),
        _ => false,
    }
}

fn first_word(text: &str) -> (&str, &str) {
    let text = text.trim_start();
    text.split_at(text.find(|c: char| c.is_whitespace() || c == ';').unwrap_or(text.len()))
}

fn after_word<'a>(text: &'a str, wanted: &str) -> Option<&'a str> {
    let (word, rest) = first_word(text);
    word.eq_ignore_ascii_case(wanted).then_some(rest)
}
