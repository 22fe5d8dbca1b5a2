//! Bare points, such as `h8i9j10`, with one game on each line.

use crate::record::draft::{Draft, ROOT};
use crate::record::parts::{Part, Parts, lines, parts_from};
use crate::record::resolve::{Hints, resolve};
use crate::record::{Failure, text};
use crate::rules::{Variant, is_invisible};

/// How many legal moves of another game are no chance, by how the first word groups its points. Only stones are run
/// together, and a square or a pair of them with blanks around it is how the other games write a move.
fn convincing_plies(content: &str) -> usize {
    match content.split_whitespace().next().map_or(0, |word| points(word).take(3).count()) {
        1 => 2,
        2 => 1,
        _ => 4,
    }
}

fn points(line: &str) -> impl Iterator<Item = &str> {
    let mut rest = line;
    std::iter::from_fn(move || {
        rest =
            rest.trim_start_matches(|c: char| c.is_whitespace() || is_invisible(c) || ",，、;；".contains(c));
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
        let reading =
            text::read(Part { text: content, first_line: 1 }).and_then(|draft| resolve(draft, hints));
        reading.is_ok_and(|reading| {
            reading.record.history.ply()
                >= if reading.warnings.is_empty() { 1 } else { convincing_plies(content) }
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

pub fn read(Part { text, first_line }: Part) -> Result<Draft, Failure> {
    let mut draft = Draft { variant: Some(Variant::Gomoku), result_is_on_board: true, ..Draft::new() };
    let mut node = ROOT;
    for (line, number) in text.lines().zip(first_line..) {
        draft.source_line = Some(number);
        node = points(line).try_fold(node, |node, point| draft.add(node, point))?;
    }
    Ok(draft)
}
