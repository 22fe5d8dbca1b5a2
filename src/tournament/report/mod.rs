//! A tournament as files for other programs.

mod crosstable;
mod csv;
mod trf;

pub use crosstable::{Column, Crosstable};
pub use csv::csv;
pub use trf::trf;

use crate::rules::Variant;

/// What a report says of a tournament beyond its rounds.
#[derive(Clone, Copy, Debug, Default)]
pub struct Heading<'a> {
    pub name: &'a str,
    pub variant: Variant,
    pub arbiter: Option<&'a str>,
    pub first_day: Option<Day>,
    pub last_day: Option<Day>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Day {
    pub year: i16,
    pub month: i8,
    pub day: i8,
}

/// A user's text with a space for whatever a reader could take for the end of a line or a field.
fn on_one_line(text: &str) -> String {
    text.replace(|c: char| c.is_control() || matches!(c, '\u{2028}' | '\u{2029}'), " ")
}
