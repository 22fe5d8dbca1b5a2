//! One game: who played, the moves, and how it ended.

use super::diagrams::Diagrams;
use super::html::Escaped;
use super::{Booklet, moves, round_name};
use crate::record::{GameResult, Record, tags};
use crate::rules::{Language, Message, Side, message};

pub fn write(booklet: &mut Booklet, record: &Record) -> String {
    let (header, result) = (header(booklet, record), result(record));
    let mut diagrams = Diagrams::new(record, booklet.language, booklet.notation, &mut booklet.sheet);
    let moves = moves::write(record, booklet.notation, &mut diagrams);
    let result = result.map(|result| format!("<p class=\"result\">{}</p>\n", result.text(booklet.language)));
    format!("<article>\n{header}{moves}{}</article>\n", result.unwrap_or_default())
}

fn header(booklet: &Booklet, record: &Record) -> String {
    let (variant, language) = (record.history.variant(), booklet.language);
    let known = |name| tags::known(&record.tags, name);
    let player = |side| {
        let (name, colour) = (tags::player(&record.tags, variant, side)?, variant.color(side).name());
        Some(format!(
            "<p class=\"player\"><span>{}</span><b>{}</b></p>",
            colour.text(language),
            Escaped(name)
        ))
    };
    let players: String = Side::BOTH.into_iter().filter_map(player).collect();
    let title = tags::title(&record.tags);
    let heading =
        title.filter(|&title| title != booklet.title).map(|title| format!("<h3>{}</h3>", Escaped(title)));
    let event = known("Event").filter(|&event| Some(event) != title && event != booklet.title);
    let opening = record.history.opening().map(|opening| opening.name.text(language));
    let facts = [
        event.map(String::from),
        known("Round").map(|round| numbered(round, round_name(round), language)),
        known("Board").map(|board| numbered(board, message!("Board {board}", "第 {board} 台"), language)),
        known("Site").map(String::from),
        known("Date").map(|date| date.trim_end_matches(['?', '.']).to_owned()),
        known("Opening").or(opening).map(String::from),
    ];
    let facts = facts.into_iter().flatten().reduce(|all, fact| format!("{all} · {fact}"));
    let facts = facts.unwrap_or_else(|| variant.name().text(language).to_owned());
    format!(
        "<header>{}{players}<p class=\"facts\">{}</p></header>\n",
        heading.unwrap_or_default(),
        Escaped(&facts)
    )
}

/// A tag that is more than a number has its own words.
fn numbered(value: &str, with_words: Message, language: Language) -> String {
    let is_number = value.chars().all(|c| c.is_ascii_digit() || c == '.');
    if is_number { with_words.text(language) } else { value }.to_owned()
}

fn result(record: &Record) -> Option<Message> {
    Some(match record.result? {
        GameResult::Draw => message!("Drawn", "和棋"),
        GameResult::Win(side) => {
            let Message { en, zh } = record.history.variant().color(side).name();
            message!("{en} wins", "{zh}胜")
        }
    })
}
