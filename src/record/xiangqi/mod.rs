//! Xiangqi's own formats, and what they share: points, slots and the side to move.

pub mod cbf;
pub mod cbl_old;
pub mod cbr;
pub mod dhtmlxq;
mod dialect;
pub mod xqf;

pub use dialect::Dialect;

use super::Failure;
use super::draft::Draft;
use crate::rules::xiangqi::Square;
use crate::rules::{GameHistory, Variant};

/// XQF, DhtmlXQ and old CBL give each piece's point in this order.
const SLOTS: &[u8; 32] = b"RNBAKABNRCCPPPPPrnbakabnrccppppp";

/// A file and a rank, either of which a damaged record may put off the board.
type Point = (u8, u8);

/// The point of a file and a row counted from the top.
fn from_top(file: u8, row: u8) -> Point {
    (file, 9_u8.wrapping_sub(row))
}

/// ICCS. A point off the board stays off it, for the referee to refuse.
fn move_text(from: Point, to: Point) -> String {
    [from, to].map(|(file, rank)| format!("{}{rank}", char::from(b'a' + file.min(25)))).concat()
}

/// The points of a canonical move.
fn move_points(text: &str) -> [Point; 2] {
    [0, 2].map(|at| {
        text.get(at..at + 2)
            .and_then(Square::parse)
            .map_or((0, 0), |square| (square.file() as u8, square.rank() as u8))
    })
}

/// A draft of a format that lists pieces, each as its letter and point, and has only coordinates for moves.
fn draft(pieces: impl Iterator<Item = (u8, Point)>, red_moves: bool) -> Draft {
    // FEN's digits add up, so each empty point can be a 1.
    let mut rows = [[b'1'; 9]; 10];
    for (letter, (file, rank)) in pieces.filter(|&(_, (file, rank))| file < 9 && rank < 10) {
        rows[usize::from(9 - rank)][usize::from(file)] = letter;
    }
    let board = rows.map(|row| String::from_utf8_lossy(&row).into_owned()).join("/");
    from_fen(format!("{board} {}", if red_moves { 'w' } else { 'b' }))
}

fn from_fen(fen: String) -> Draft {
    Draft {
        variant: Some(Variant::Xiangqi),
        fen: Some(fen),
        turn_is_unsure: true,
        is_canonical: true,
        ..Draft::new()
    }
}

/// The point of each of the [`SLOTS`] in a game's start.
fn slots(history: &GameHistory) -> [Option<Point>; 32] {
    let mut rows: Vec<Vec<u8>> = history.until(0).rows().into_iter().map(String::into_bytes).collect();
    // Each side's pieces are taken from its own right, which is where other programs expect them.
    SLOTS.map(|letter| {
        let files = |file: u8| if letter.is_ascii_uppercase() { 8 - file } else { file };
        let mut points = (0..9).map(files).flat_map(|file| (0..10).map(move |row: u8| (file, row)));
        let (file, row) = points.find(|&(file, row)| rows[usize::from(row)][usize::from(file)] == letter)?;
        rows[usize::from(row)][usize::from(file)] = b'.';
        Some(from_top(file, row))
    })
}

/// The FEN with the owner of the first piece that moves as its side to move.
pub fn with_turn_of_first_move(fen: &str, draft: &Draft) -> String {
    let board = fen.split_whitespace().next().unwrap_or_default();
    let letter = draft.main_line().next().and_then(|text| Square::parse(text.get(..2)?)).and_then(|from| {
        let row = board.split('/').nth(9 - from.rank() as usize)?;
        row.chars()
            .flat_map(|c| std::iter::repeat_n(c, c.to_digit(10).unwrap_or(1) as usize))
            .nth(from.file() as usize)
    });
    match letter.filter(char::is_ascii_alphabetic) {
        Some(letter) => format!("{board} {}", if letter.is_ascii_uppercase() { 'w' } else { 'b' }),
        None => fen.to_owned(),
    }
}

/// Reads a binary record from its start.
struct Bytes<'a>(&'a [u8]);

impl<'a> Bytes<'a> {
    fn at(bytes: &'a [u8], offset: usize) -> Bytes<'a> {
        Bytes(bytes.get(offset..).unwrap_or_default())
    }

    fn take(&mut self, length: usize) -> Result<&'a [u8], Failure> {
        self.0.split_off(..length).ok_or_else(Failure::cut_short)
    }

    fn array<const N: usize>(&mut self) -> Result<[u8; N], Failure> {
        self.take(N)?.try_into().map_err(|_| Failure::cut_short())
    }

    /// Four bytes, the lowest first.
    fn number(&mut self) -> Result<usize, Failure> {
        Ok(u32::from_le_bytes(self.array()?) as usize)
    }
}
