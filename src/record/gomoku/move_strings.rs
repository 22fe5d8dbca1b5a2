//! Bare points, such as `h8i9j10`, with one game on each line.

use crate::record::draft::{Draft, ROOT};
use crate::record::file::{Parts, lines, parts_from};
use crate::record::{Failure, Hints, judge, text};
use crate::rules::Variant;

/// Two points of another game's move can be a legal pair of stones by chance. This many such moves are no chance.
const CONVINCING_PLIES: usize = 4;

fn points(line: &str) -> impl Iterator<Item = &str> {
    let mut rest = line;
    std::iter::from_fn(move || {
        rest = rest.trim_start_matches(|c: char| c.is_whitespace() || c == ',');
        let first = rest.chars().next()?.len_utf8();
        let (point, after) =
            rest.split_at(rest.len() - rest[first..].trim_start_matches(|c: char| c.is_ascii_digit()).len());
        rest = after;
        Some(point)
    })
}

/// The same points could be moves of xiangqi or chess. If those are legal, they are.
pub fn recognises(content: &str, named: Option<Variant>) -> bool {
    let is_point =
        |point: &str| point.starts_with(|c: char| c.is_ascii_alphabetic()) && (2..=3).contains(&point.len());
    if content.trim().is_empty() || !points(content).all(is_point) {
        return false;
    }
    let reads_as = |variant| {
        let hints = Hints { variant: Some(variant), partial: true, ..Hints::default() };
        let reading = text::read(content).and_then(|draft| judge::judge(draft, hints));
        reading.is_ok_and(|reading| {
            reading.record.position.ply() >= if reading.warnings.is_empty() { 1 } else { CONVINCING_PLIES }
        })
    };
    named.map_or_else(
        || !reads_as(Variant::Xiangqi) && !reads_as(Variant::Chess),
        |variant| variant.gomoku_rule().is_some(),
    )
}

pub fn split(text: &str) -> Parts {
    let filled = || lines(text).filter(|(_, line)| !line.trim().is_empty());
    // Lines of a move or two are the rounds of one game.
    let is_one_game = filled().all(|(_, line)| points(line).nth(2).is_none());
    parts_from(text, filled().map(|(offset, _)| offset).take(if is_one_game { 1 } else { usize::MAX }))
}

pub fn read(text: &str) -> Result<Draft, Failure> {
    let mut draft = Draft { variant: Some(Variant::Gomoku), result_is_on_board: true, ..Draft::new() };
    points(text).try_fold(ROOT, |node, point| draft.add(node, point))?;
    Ok(draft)
}
