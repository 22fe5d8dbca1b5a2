//! PGN, WXF files, labelled text and pasted lists. They differ only in how the header is written and in how much
//! prose may stand among the moves, and real files mix them, so one reader takes them all.

mod header;
mod moves;
mod split;
mod tokens;
mod write;

pub use split::split;
pub use write::{write_labelled, write_pgn};

use super::draft::{Draft, ROOT};
use super::{Failure, file};

pub fn format_name(text: &str) -> &'static str {
    let start = || text.lines().take(100);
    if start().any(|line| header::wxf_field(line).is_some_and(|(name, _)| name == "Format")) {
        "wxf"
    } else if start().any(|line| header::pgn_tags(line).next().is_some()) {
        "pgn"
    } else {
        "text"
    }
}

pub fn read(text: &str) -> Result<Draft, Failure> {
    let mut draft = Draft::new();
    let (mut has_tags, mut moves_start, mut prose) = (false, text.len(), Vec::new());
    for (offset, line) in file::lines(text) {
        let after_tags = header::read_pgn_tags(line, &mut draft);
        has_tags |= after_tags.len() < line.len();
        if tokens::starts_moves(after_tags)
            || has_tags && after_tags.trim_start().starts_with(|c: char| c.is_ascii_digit())
        {
            moves_start = offset + line.len() - after_tags.len();
            break;
        }
        if !header::read_line(after_tags, &mut draft) && after_tags.contains(char::is_alphanumeric) {
            prose.push(after_tags.trim());
        }
    }
    // What stands above a record that has no title is its title, and then its introduction.
    let mut prose = prose.into_iter();
    if !draft.tags.contains_key("Title") {
        draft.tag("Title", prose.next().unwrap_or_default());
    }
    prose.for_each(|line| draft.comment(ROOT, line));

    header::interpret(&mut draft);
    moves::read(&text[moves_start..], has_tags, &mut draft)?;
    Ok(draft)
}
