//! Dates. Records have them as free text, and PGN and SGF each want one form.

use crate::rules::plain;

/// As much of a date as is known for sure.
#[derive(Clone, Copy)]
pub struct Date {
    year: u16,
    month: Option<u16>,
    day: Option<u16>,
}

impl Date {
    /// Of a date that does not begin with its year, only the year is taken: 01/02 can be read both ways.
    pub fn read(text: &str) -> Option<Date> {
        let text: String = text.chars().map(plain).collect();
        let is_separator = |c: char| !c.is_ascii_alphanumeric() && c != '?';
        let fields: Vec<_> =
            text.split(|c| is_separator(c) || c == 'T').filter(|field| !field.is_empty()).collect();
        let fields = match fields[..] {
            [digits] if digits.len() == 8 => vec![&digits[..4], &digits[4..6], &digits[6..]],
            _ => fields,
        };
        let is_year = |field: &&str| field.len() == 4 && field.bytes().all(|byte| byte.is_ascii_digit());
        let place = fields.iter().position(is_year)?;
        let number = |index: usize, most| {
            fields
                .get(index)
                .filter(|_| place == 0)?
                .parse()
                .ok()
                .filter(|number| (1..=most).contains(number))
        };
        let month = number(1, 12);
        Some(Date { year: fields[place].parse().ok()?, month, day: month.and(number(2, 31)) })
    }

    pub fn pgn(self) -> String {
        let [month, day] =
            [self.month, self.day].map(|part| part.map_or("??".into(), |part| format!("{part:02}")));
        format!("{:04}.{month}.{day}", self.year)
    }

    pub fn sgf(self) -> String {
        self.pgn().trim_end_matches(['?', '.']).replace('.', "-")
    }
}
