//! The texts of moves and positions. A move's text is held inline, since one answer carries hundreds.

use arrayvec::ArrayString;
use serde::Deserialize;
use utoipa::ToSchema;

/// A move in its variant's canonical form, such as `h2e2`.
pub type MoveText = ArrayString<8>;

/// A move as players write it, such as `炮二平五`.
pub type NotationText = ArrayString<20>;

/// How xiangqi moves are written. The other games have one notation each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Notation {
    #[default]
    Chinese,
    Traditional,
    Wxf,
    Iccs,
}

impl Notation {
    pub const ALL: [Notation; 4] = [Notation::Chinese, Notation::Traditional, Notation::Wxf, Notation::Iccs];
}

/// A number that sorts as the text does, only quicker.
pub(super) fn alphabetical(text: &MoveText) -> u64 {
    text.bytes().zip((0..8).rev()).map(|(byte, place)| u64::from(byte) << (8 * place)).sum()
}

/// Collects characters that are known to fit.
#[inline(always)]
pub(super) fn inline<const N: usize>(chars: impl IntoIterator<Item = char>) -> ArrayString<N> {
    let mut text = ArrayString::new();
    for c in chars {
        text.push(c);
    }
    text
}

/// Turns the full-width forms that Chinese keyboards type, and the dashes of typeset text, into ASCII.
pub fn plain(c: char) -> char {
    const FULL_WIDTH_OFFSET: u32 = '！' as u32 - '!' as u32;
    match c {
        '！'..='～' => char::from_u32(c as u32 - FULL_WIDTH_OFFSET).unwrap_or(c),
        '\u{2010}'..='\u{2015}' | '−' | '﹣' => '-',
        _ => c,
    }
}

/// Zero-width spaces, soft hyphens, marks of direction and the like, which come along when a web page is copied.
pub fn is_invisible(c: char) -> bool {
    matches!(c, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{2069}')
        || matches!(c, '\u{fe00}'..='\u{fe0f}' | '\u{feff}')
}

/// A move's text in plain characters, without spaces or marks of praise and check.
pub(super) fn bare_move(text: &str) -> String {
    let mut bare: String =
        text.chars().filter(|&c| !c.is_whitespace() && !is_invisible(c)).map(plain).collect();
    bare.truncate(bare.trim_end_matches(['!', '?', '+', '#']).len());
    bare
}

/// The start of someone's text, short enough to quote in a message.
pub fn excerpt(text: &str) -> String {
    const LONGEST: usize = 24;
    match text.char_indices().nth(LONGEST) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

/// Splits off the name of a point: a lower-case letter and the digits after it.
pub(super) fn split_point(text: &str) -> Option<(&str, &str)> {
    let digits = text.strip_prefix(|c: char| c.is_ascii_lowercase())?;
    let rest = digits.trim_start_matches(|c: char| c.is_ascii_digit());
    (rest.len() < digits.len()).then(|| text.split_at(text.len() - rest.len()))
}
