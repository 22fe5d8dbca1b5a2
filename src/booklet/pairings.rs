//! The boards of each round. A game without a result leaves room to write it in.

use super::html::{Cell, table};
use super::round_name;
use super::standings::score;
use crate::rules::{Language, Message, Variant, message};
use crate::tournament::{Fate, Number, Pairing, Round, Tournament};

pub fn write(tournament: &Tournament, variant: Variant, language: Language) -> String {
    if tournament.rounds().is_empty() {
        return String::new();
    }
    let round = |(number, round): (usize, &Round)| {
        let cell = |class, message: Message| Cell::new(class, message.text(language));
        let [first, second] = variant.colors().0.map(|color| cell("seat", color.name()));
        let head =
            vec![cell("", message!("Board", "台次")), first, cell("", message!("Result", "结果")), second];
        let boards =
            (1..).zip(&round.pairings).map(|(board, &pairing)| row(tournament, board, pairing, language));
        format!(
            "<section>\n<h3>{}</h3>\n{}</section>\n",
            round_name(number).text(language),
            table(head, boards)
        )
    };
    let rounds: String = (1..).zip(tournament.rounds()).map(round).collect();
    format!(
        "<h2>{}</h2>\n<div class=\"rounds\">\n{rounds}</div>\n",
        message!("Pairings", "对阵表").text(language)
    )
}

fn row(tournament: &Tournament, board: usize, pairing: Pairing, language: Language) -> Vec<Cell> {
    let score = |fate| score(fate, tournament.regulations().scoring().of(fate));
    let seat = |number: Number| {
        let name = tournament.entrant(number).map_or("", |entrant| &entrant.name);
        Cell::new("seat", format!("{name} ({number})"))
    };
    let (result, second) = match pairing {
        Pairing::Game { result, .. } => {
            (result.map(|it| it.fates().0.map(score).join(" : ")), pairing.second().map(seat))
        }
        Pairing::Bye(_) => (Some(score(Fate::Bye)), None),
    };
    vec![
        Cell::new("", board),
        seat(pairing.first()),
        Cell::new("points", result.unwrap_or_default()),
        second.unwrap_or_else(|| Cell::new("seat", message!("bye", "轮空").text(language))),
    ]
}
