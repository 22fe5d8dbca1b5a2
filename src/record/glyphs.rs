//! The signs that annotators write for PGN's numeric annotation glyphs.

/// The first sign for each glyph is the usual one.
#[rustfmt::skip]
const SIGNS: [(&str, u8); 42] = [
    ("!", 1), ("?", 2), ("!!", 3), ("??", 4), ("!?", 5), ("?!", 6), ("‼", 3), ("⁇", 4), ("⁉", 5), ("⁈", 6), ("!!!", 3), ("???", 4),
    ("□", 7), ("=", 10), ("∞", 13), ("⩲", 14), ("+=", 14), ("+/=", 14), ("⩱", 15), ("=+", 15), ("=/+", 15),
    ("±", 16), ("+/-", 16), ("∓", 17), ("-/+", 17), ("+-", 18), ("-+", 19), ("⨀", 22), ("⊙", 22), ("⟳", 32), ("↑", 36),
    ("→", 40), ("=/∞", 44), ("=∞", 44), ("⇆", 132), ("⇄", 132), ("⊕", 138), ("∆", 140), ("Δ", 140), ("⌓", 142),
    ("N", 146), ("TN", 146),
];

/// `!`, `?` and their pairs, which every reader of text knows.
pub fn is_move_mark(glyph: u8) -> bool {
    (1..=6).contains(&glyph)
}

pub fn sign(glyph: u8) -> Option<&'static str> {
    SIGNS.iter().find(|&&(_, known)| known == glyph).map(|&(sign, _)| sign)
}

/// A move's mark, or else PGN's form, such as `$14`.
pub fn name(glyph: u8) -> String {
    sign(glyph).filter(|_| is_move_mark(glyph)).map_or_else(|| format!("${glyph}"), String::from)
}

/// By any of its signs, or by its number.
pub fn named(text: &str) -> Option<u8> {
    let text: String = text.trim().chars().map(crate::rules::plain).collect();
    let by_sign = SIGNS.into_iter().find_map(|(sign, glyph)| (sign == text).then_some(glyph));
    by_sign.or_else(|| text.strip_prefix('$').unwrap_or(&text).parse().ok().filter(|&glyph| glyph > 0))
}

/// The longest sign that `text` starts with, and its glyph.
pub fn at_start(text: &str) -> Option<(&'static str, u8)> {
    SIGNS.into_iter().filter(|(sign, _)| text.starts_with(sign)).max_by_key(|(sign, _)| sign.len())
}

/// Whether a character is a sign by itself and has no part in any move, so that it needs no space before it.
pub fn stands_alone(c: char) -> bool {
    matches!(c, '!' | '?')
        || !c.is_ascii() && !c.is_alphabetic() && SIGNS.iter().any(|(sign, _)| sign.starts_with(c))
}
