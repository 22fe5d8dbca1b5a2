//! The `search` columns of players and saves. They are stored folded, so a change to the folding needs a job that
//! folds every row again.

use crate::index::fold;

/// What a `search` column holds for these parts of a row.
pub(super) fn column<'a>(parts: impl IntoIterator<Item = Option<&'a str>>) -> Option<String> {
    let parts: Vec<&str> = parts.into_iter().flatten().collect();
    (!parts.is_empty()).then(|| fold(&parts.join("\n")))
}

/// What finds `text` in a `search` column.
pub(super) fn pattern(text: &str) -> String {
    anywhere(&fold(text))
}

/// A `LIKE` pattern, with `\` as its escape.
pub(super) fn anywhere(text: &str) -> String {
    format!("%{}%", text.replace('\\', "\\\\").replace('%', "\\%").replace('_', "\\_"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pattern_holds_no_wildcard_of_the_callers() {
        assert_eq!(pattern("５０％_\\"), r"%50\%\_\\%");
    }
}
