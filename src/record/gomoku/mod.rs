//! Gomoku's formats.

pub mod contest;
pub mod move_strings;
pub mod psq;
pub mod sgf;

use super::{Cause, Failure};
use crate::rules::gomoku::{DEFAULT_SIZE, SIZES};
use crate::rules::message;

/// Counted from 0. A point off the board stays off it, for the referee to refuse.
fn point_name(column: usize, from_top: usize, size: usize) -> String {
    format!("{}{}", char::from(b'a' + column.min(25) as u8), size.saturating_sub(from_top))
}

/// The column and the row from the top, counted from 0, of a canonical move.
fn coordinates(text: &str, size: usize) -> (usize, usize) {
    let row = text.get(1..).and_then(|digits| digits.parse().ok()).unwrap_or(size);
    (text.bytes().next().map_or(0, |letter| letter.saturating_sub(b'a').into()), size.saturating_sub(row))
}

/// Where no size is given, it is the usual one unless a point needs more, and then the largest.
pub fn size_for<'a>(mut moves: impl Iterator<Item = &'a str>) -> usize {
    let is_outside = |text: &str| {
        let (column, from_top) = coordinates(&text.to_ascii_lowercase(), *SIZES.end());
        column >= DEFAULT_SIZE || from_top < SIZES.end() - DEFAULT_SIZE && text.len() > 2
    };
    if moves.any(is_outside) { *SIZES.end() } else { DEFAULT_SIZE }
}

fn checked_size(size: Option<usize>) -> Result<usize, Failure> {
    let (least, most) = SIZES.into_inner();
    size.filter(|size| SIZES.contains(size)).ok_or_else(|| {
        Cause::InvalidPosition.because(message!(
            "The board must be a square, {least} to {most} points wide.",
            "棋盘应为 {least} 到 {most} 路的正方形。"
        ))
    })
}
