//! The crosstable for a spreadsheet, as RFC 4180 has it.

use super::{Column, Crosstable, on_one_line};
use crate::rules::{Language, Variant, plain};
use crate::tournament::Tournament;

/// Without it Excel reads the file in the system's code page.
const BYTE_ORDER_MARK: &str = "\u{feff}";

const MONTHS: [&str; 12] = [
    "january",
    "february",
    "march",
    "april",
    "may",
    "june",
    "july",
    "august",
    "september",
    "october",
    "november",
    "december",
];

pub fn csv(tournament: &Tournament, variant: Variant, language: Language) -> String {
    let table = Crosstable::new(tournament, variant, language);
    let line = |cell: &dyn Fn(Column) -> String| {
        Vec::from_iter(table.columns.iter().copied().map(cell)).join(",") + "\r\n"
    };
    let mut csv = BYTE_ORDER_MARK.to_owned() + &line(&|column| column.name().text(language).to_owned());
    for row in &table.rows {
        csv += &line(&|column| {
            let cell = table.cell(row, column);
            if column.is_free_text() && !cell.is_empty() { as_text(&cell) } else { cell }
        });
    }
    csv
}

/// Quotes do not stop a spreadsheet from computing a cell or converting it, but an apostrophe before it does.
fn as_text(text: &str) -> String {
    let text = on_one_line(text);
    // Where the decimal sign is a comma, Excel begins a new cell at a semicolon, even between these quotes.
    let parts = text.split(';').enumerate().map(|(index, part)| {
        let needs_guard = if index == 0 { could_be_a_value(part) } else { could_be_a_formula(part) };
        if needs_guard { format!("'{part}") } else { part.to_owned() }
    });
    format!("\"{}\"", Vec::from_iter(parts).join(";").replace('"', "\"\""))
}

fn could_be_a_formula(text: &str) -> bool {
    text.trim_start_matches([' ', '"']).starts_with(|c| matches!(plain(c), '=' | '+' | '-' | '@'))
}

/// Anything that does not begin with a letter, a truth value, and a date such as `May 5`.
fn could_be_a_value(text: &str) -> bool {
    let text = text.trim_end().to_lowercase();
    let (word, rest) = text.split_at(text.find(|c: char| !c.is_alphabetic()).unwrap_or(text.len()));
    let is_month = word.len() >= 3 && MONTHS.iter().any(|month| month.starts_with(word));
    word.is_empty()
        || text == "true"
        || text == "false"
        || is_month && rest.contains(|c: char| c.is_ascii_digit())
}
