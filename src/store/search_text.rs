//! Text as searches compare it. It is folded here and not in SQL, so that both databases find the same rows.

use unicode_normalization::UnicodeNormalization;

/// Without differences of case or width. It is stored, so a change to it needs a job that folds every row again.
pub(super) fn fold(text: &str) -> String {
    caseless::default_case_fold_str(&text.nfkc().collect::<String>())
}

/// What a `search` column holds for these parts of a row.
pub(super) fn column<'a>(parts: impl IntoIterator<Item = Option<&'a str>>) -> Option<String> {
    let parts: Vec<&str> = parts.into_iter().flatten().collect();
    (!parts.is_empty()).then(|| fold(&parts.join("\n")))
}

/// A `LIKE` pattern, with `\` as its escape, that finds `text` anywhere in a `search` column.
pub(super) fn pattern(text: &str) -> String {
    format!("%{}%", fold(text).replace('\\', "\\\\").replace('%', "\\%").replace('_', "\\_"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_stored_form_is_pinned() {
        assert_eq!(column([Some("RÉTI–Groß"), None, Some("ＡＢ１ 許")]).unwrap(), "réti–gross\nab1 許");
        assert_eq!(pattern("５０％_\\"), r"%50\%\_\\%");
    }
}
