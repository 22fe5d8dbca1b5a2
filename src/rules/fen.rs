//! The syntax that the FENs of all games share: rows of letters and counts, then optional fields.
//!
//! Reading is lenient about spacing and missing fields. Each game validates the result strictly.

use std::fmt::Write;

use super::text::{excerpt, is_invisible, plain};
use super::{Flaw, InvalidPosition, Message, Side, message};

/// Counters stay so far below `u16::MAX` that a game of any length cannot overflow them.
const LARGEST_COUNTER: u16 = 9_999;

/// No board is wider, so a larger count of empty points is a mistake and allocates nothing.
const LONGEST_ROW: usize = 99;
const USUAL_ROW: usize = 15;

pub struct Fen {
    /// The rows from the top, with `None` for an empty point.
    pub rows: Vec<Vec<Option<char>>>,
    fields: Vec<String>,
}

/// How a run of digits counts empty points.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Digits {
    /// `45` is nine points, as some programs write it.
    AddUp,
    /// `15` is fifteen points.
    FormOneNumber,
}

impl Fen {
    pub fn split(text: &str, digits: Digits) -> Result<Fen, InvalidPosition> {
        let text: String = text.chars().filter(|&c| !is_invisible(c)).map(plain).collect();
        let mut fields = text.split_whitespace();
        let Some(board) = fields.next() else {
            return Err(unreadable(message!("The FEN is empty.", "FEN 是空的。")));
        };
        let rows =
            board.trim_matches('/').split('/').map(|row| expand(row, digits)).collect::<Result<_, _>>()?;
        Ok(Fen { rows, fields: fields.map(str::to_owned).collect() })
    }

    pub fn require_shape(&self, width: usize, height: usize) -> Result<(), InvalidPosition> {
        let rows = self.rows.len();
        if rows != height {
            return Err(unreadable(message!(
                "The FEN has {rows} rows, but the board has {height}.",
                "FEN 有 {rows} 行，而棋盘应有 {height} 行。"
            )));
        }
        match self.rows.iter().map(Vec::len).zip(1..).find(|&(points, _)| points != width) {
            Some((points, row)) => Err(unreadable(message!(
                "Row {row} of the FEN has {points} points, but the board is {width} wide.",
                "FEN 第 {row} 行有 {points} 个点，而棋盘每行应有 {width} 个。"
            ))),
            None => Ok(()),
        }
    }

    /// The letters on the board, each with its column and its row from the bottom.
    pub fn letters(&self) -> impl Iterator<Item = (usize, usize, char)> {
        self.rows.iter().rev().enumerate().flat_map(|(row, points)| {
            points.iter().enumerate().filter_map(move |(column, letter)| Some((column, row, (*letter)?)))
        })
    }

    /// A field after the board, counted from 0. A dash stands for a missing one.
    pub fn field(&self, index: usize) -> Option<&str> {
        self.fields.get(index).map(String::as_str).filter(|&field| field != "-")
    }

    /// The side to move, given the letters that name each side.
    pub fn turn(&self, first: &[&str], second: &str) -> Result<Option<Side>, InvalidPosition> {
        let Some(field) = self.field(0) else { return Ok(None) };
        if first.iter().any(|letter| field.eq_ignore_ascii_case(letter)) {
            return Ok(Some(Side::First));
        }
        if field.eq_ignore_ascii_case(second) {
            return Ok(Some(Side::Second));
        }
        let (field, first) = (excerpt(field), first[0]);
        Err(unreadable(message!(
            "The side to move in the FEN must be {first} or {second}, not \"{field}\".",
            "FEN 中的走棋方应为 {first} 或 {second}，而不是“{field}”。"
        )))
    }

    /// The last two of the six fields: plies without progress, and the move number.
    pub fn counters(&self) -> Result<(u16, u16), InvalidPosition> {
        self.counters_from(3)
    }

    pub fn counters_from(&self, first: usize) -> Result<(u16, u16), InvalidPosition> {
        self.require_at_most(first + 2)?;
        let counter = |index| {
            let Some(field) = self.field(index) else { return Ok(0) };
            field.parse().ok().filter(|&count| count <= LARGEST_COUNTER).ok_or_else(|| {
                let field = excerpt(field);
                unreadable(message!(
                    "The counter \"{field}\" in the FEN must be a number from 0 to {LARGEST_COUNTER}.",
                    "FEN 中的计数“{field}”应为 0 到 {LARGEST_COUNTER} 的整数。"
                ))
            })
        };
        Ok((counter(first)?, counter(first + 1)?.max(1)))
    }

    /// Refuses more than `fields` after the board, since moves written there would be lost.
    pub fn require_at_most(&self, fields: usize) -> Result<(), InvalidPosition> {
        let extra =
            self.fields.iter().enumerate().find(|&(index, field)| index >= fields || field == "moves");
        let Some((_, extra)) = extra else { return Ok(()) };
        let extra = excerpt(extra);
        Err(unreadable(message!(
            "The FEN should end before \"{extra}\". Moves go in `moves`.",
            "FEN 应在“{extra}”之前结束。着法请放在 `moves` 中。"
        )))
    }
}

/// Counts one more, but no further than a FEN that can be read back.
pub fn count_up(counter: u16) -> u16 {
    (counter + 1).min(LARGEST_COUNTER)
}

pub fn unreadable(message: Message) -> InvalidPosition {
    Flaw::UnreadableFen.because(message)
}

pub fn unknown_letter(letter: char, known: &str) -> InvalidPosition {
    unreadable(message!(
        "\"{letter}\" in the FEN is not a piece of this game, whose letters are {known}.",
        "FEN 中的“{letter}”不是这种棋的棋子，可用的字母是 {known}。"
    ))
}

fn expand(row: &str, digits: Digits) -> Result<Vec<Option<char>>, InvalidPosition> {
    let mut points = Vec::with_capacity(USUAL_ROW);
    let mut run = 0;
    for c in row.chars() {
        match c.to_digit(10) {
            Some(digit) if digits == Digits::FormOneNumber => run = run * 10 + digit as usize,
            Some(digit) => run += digit as usize,
            None => {
                points.resize(points.len() + std::mem::take(&mut run), None);
                points.push(Some(c));
            }
        }
        if points.len() + run > LONGEST_ROW {
            let row = excerpt(row);
            return Err(unreadable(message!(
                "The row \"{row}\" of the FEN is too long.",
                "FEN 的“{row}”这一行太长。"
            )));
        }
    }
    points.resize(points.len() + run, None);
    Ok(points)
}

/// The board field of a FEN, from rows with `.` for an empty point.
pub fn board_field(rows: &[impl AsRef<[u8]>]) -> String {
    let mut field = String::with_capacity(96);
    for row in rows {
        if !field.is_empty() {
            field.push('/');
        }
        for run in row.as_ref().chunk_by(|&a, &b| a == b'.' && b == b'.') {
            match run[0] {
                b'.' if run.len() < 10 => field.push((b'0' + run.len() as u8).into()),
                b'.' => _ = write!(field, "{}", run.len()),
                letter => field.push(letter.into()),
            }
        }
    }
    field
}
