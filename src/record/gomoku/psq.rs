//! Piskvork's PSQ, and the older `.rec` of Gomocup: a line of `x,y,milliseconds` for each stone.

use std::fmt::Write;

use super::{checked_size, coordinates, point_name};
use crate::record::draft::{Draft, ROOT};
use crate::record::fit::Capacity;
use crate::record::parts::{Part, Parts, lines, parts_from};
use crate::record::{Failure, GameResult, Record, tags};
use crate::rules::{Message, Side, Variant, message};

const MARK: &str = "Piskvorky";
const UNKNOWN_NAME: &str = "?";
const REC_SIZE: usize = 20;

fn stone(line: &str) -> Option<(usize, usize)> {
    let mut numbers = line.split(',').map(|number| number.trim().parse::<i64>().ok());
    let (column, row) = (numbers.next()??.try_into().ok()?, numbers.next()??.try_into().ok()?);
    numbers.all(|number| number.is_some()).then_some((column, row))
}

fn filled_lines(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.lines().map(str::trim).filter(|line| !line.is_empty())
}

pub fn has_header(text: &str) -> bool {
    text.trim_start().starts_with(MARK)
}

pub fn recognises(text: &str) -> bool {
    has_header(text)
        || filled_lines(text)
            .nth(2)
            .is_some_and(|line| stone(line).is_some() && line.matches(',').count() == 2)
}

pub fn split(text: &str) -> Parts {
    let headers = lines(text).filter(|(_, line)| has_header(line)).map(|(offset, _)| offset);
    parts_from(text, [0].into_iter().chain(headers.skip(1)))
}

/// The winner that some files give is a player and not a colour, so the result comes from the board.
pub fn read(Part { text, .. }: Part) -> Result<Draft, Failure> {
    let mut draft = Draft { variant: Some(Variant::Gomoku), result_is_on_board: true, ..Draft::new() };
    let mut lines = filled_lines(text);
    let first_line = lines.next().unwrap_or_default();
    let (size, origin, mut names) = match first_line.strip_prefix(MARK) {
        Some(header) => {
            let shape = header
                .split(',')
                .next()
                .and_then(|shape| shape.trim().split_once('x'))
                .filter(|(width, height)| width == height);
            (checked_size(shape.and_then(|(width, _)| width.parse().ok()))?, 1, Vec::new())
        }
        None => (REC_SIZE, 0, vec![first_line, lines.next().unwrap_or_default()]),
    };
    draft.size = Some(size);
    let mut node = ROOT;
    // Up to the last stone every line is one, so a damaged line is reported and does not end the game.
    let is_numbers = |line: &str| line.contains(',') && !line.contains(char::is_alphabetic);
    let stones =
        lines.clone().zip(1..).filter(|(line, _)| is_numbers(line)).last().map_or(0, |(_, count)| count);
    for line in lines.by_ref().take(stones) {
        let name = |(column, row): (usize, usize)| {
            point_name(column.wrapping_sub(origin), row.wrapping_sub(origin), size)
        };
        node = draft.add(node, stone(line).map(name).as_deref().unwrap_or(line))?;
    }

    for line in lines.take(8).filter(|line| line.parse::<i64>().is_err()) {
        match line
            .split_once(',')
            .filter(|(winner, _)| winner.parse::<u8>().is_ok())
            .map(|(_, league)| league)
        {
            Some(league) => {
                // We write a league only to name the rules.
                draft.tag("Event", if matches!(league, "Standard" | "Renju") { "" } else { league });
                let rules = [("standard", Variant::GomokuExact), ("renju", Variant::Renju)];
                draft.variant = rules
                    .into_iter()
                    .find(|(name, _)| league.to_lowercase().contains(name))
                    .map(|(_, variant)| variant)
                    .or(draft.variant);
            }
            None => names.push(line),
        }
    }
    let second_starts =
        origin == 1 && first_line.rsplit(',').next().is_some_and(|starter| starter.trim() == "1");
    for (name, tag) in
        names.into_iter().zip(if second_starts { ["White", "Black"] } else { ["Black", "White"] })
    {
        draft.tag(tag, if name == UNKNOWN_NAME { "" } else { name });
    }
    Ok(draft)
}

pub const CAPACITY: Capacity = Capacity {
    // A name must not pass for a stone, a status or a header.
    tag: |tag, name| {
        let name = name.replace(',', "，").replace(MARK, "piskvorky");
        let name = if name.parse::<i64>().is_ok() { name + "." } else { name };
        matches!(tag, "Black" | "White").then_some(name)
    },
    has_result: false,
    ..Capacity::BARE
};

pub fn write(record: &Record) -> Result<String, Message> {
    let (history, size) = (&record.history, record.history.size().unwrap_or_default());
    if history.until(0).rows().concat().contains(['b', 'w']) || history.turn_at(0) == Side::Second {
        return Err(message!(
            "PSQ holds only games from the empty board. Use `sgf`.",
            "PSQ 只能保存从空棋盘开始的对局，请改用 `sgf`。"
        ));
    }
    let mut text = format!("{MARK} {size}x{size}, 11:11, 0\n");
    for (column, row) in history.texts().iter().map(|mv| coordinates(mv, size)) {
        _ = writeln!(text, "{},{},0", column + 1, row + 1);
    }
    for side in Side::BOTH {
        _ = writeln!(text, "{}", tags::player(&record.tags, history.variant(), side).unwrap_or(UNKNOWN_NAME));
    }
    let winner = record.result.and_then(GameResult::winner).map_or(0, |side| side as usize + 1);
    Ok(text
        + &match history.variant() {
            Variant::GomokuExact => format!("-1\n{winner},Standard\n"),
            Variant::Renju => format!("-1\n{winner},Renju\n"),
            _ => "-1\n".to_owned(),
        })
}
