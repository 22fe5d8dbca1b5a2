//! SGF's trees, nodes and values.

use arrayvec::ArrayString;

use crate::record::parts::{Parts, lines, parts_from};

/// A property's name as FF[4] has it.
pub type Name = ArrayString<8>;

pub enum Token<'a> {
    Open,
    Close,
    Node,
    /// A property's name and one of its values, still escaped.
    Value(Name, &'a str),
}

/// Up to FF[3] the small letters of a name do not count: `AddBlack` is `AB`.
fn name(written: &str) -> Name {
    let word = written
        .rsplit(|c: char| !c.is_ascii_alphanumeric())
        .find(|word| !word.is_empty())
        .unwrap_or_default();
    let has_capitals = word.contains(|c: char| c.is_ascii_uppercase());
    let letters = word.chars().filter(|c| !has_capitals || !c.is_ascii_lowercase());
    letters.take(Name::new().capacity()).fold(Name::new(), |mut name, letter| {
        name.push(letter.to_ascii_uppercase());
        name
    })
}

/// Each token with its offset. A value that never ends is left out.
pub fn tokens(text: &str) -> impl Iterator<Item = (usize, Token<'_>)> {
    let (mut offset, mut latest) = (tree_start(text).unwrap_or(0), Name::new());
    std::iter::from_fn(move || {
        let rest = &text[offset..];
        let (found, mark) = rest.match_indices(['(', ')', ';', '[']).next()?;
        let start = offset + found;
        offset = start + 1;
        let token = match mark {
            "(" => Token::Open,
            ")" => Token::Close,
            ";" => Token::Node,
            _ => {
                latest = Some(name(&rest[..found])).filter(|name| !name.is_empty()).unwrap_or(latest);
                let mut is_escaped = false;
                let length = text[offset..].find(|c| {
                    let ends = c == ']' && !is_escaped;
                    is_escaped = c == '\\' && !is_escaped;
                    ends
                })?;
                offset += length + 1;
                Token::Value(latest, &text[start + 1..offset - 1])
            }
        };
        Some((start, token))
    })
}

pub fn unescaped(value: &str) -> String {
    value.split("\\\\").map(|part| part.replace("\\\n", "").replace('\\', "")).collect::<Vec<_>>().join("\\")
}

pub fn escaped(text: &str) -> String {
    text.replace('\\', "\\\\").replace(']', "\\]")
}

/// A column and a row, counted from 0.
pub fn point(value: &str) -> Option<(usize, usize)> {
    match *value.trim().as_bytes() {
        [column @ b'a'..=b'z', row @ b'a'..=b'z'] => {
            Some((usize::from(column - b'a'), usize::from(row - b'a')))
        }
        _ => None,
    }
}

pub fn letters((column, row): (usize, usize)) -> String {
    [column, row].map(|index| char::from(b'a' + index as u8)).iter().collect()
}

fn starts_tree(text: &str) -> bool {
    text.strip_prefix('(').is_some_and(|rest| rest.trim_start().starts_with(';'))
}

/// A heading may stand above the first tree, but no tag or comment, in which another format could quote one.
fn tree_start(text: &str) -> Option<usize> {
    const LONGEST_HEADING: usize = 20;
    for (offset, line) in lines(text).filter(|(_, line)| !line.trim().is_empty()).take(LONGEST_HEADING) {
        let start = offset + line.len() - line.trim_start().len();
        if starts_tree(&text[start..]) {
            return Some(start);
        }
        if line.contains(['[', '{']) || line.starts_with("Piskvorky") {
            break;
        }
    }
    None
}

pub fn recognises(text: &str) -> bool {
    tree_start(text).is_some()
}

pub fn split(text: &str) -> Parts {
    let mut depth = 0_usize;
    let starts = tokens(text).filter_map(|(offset, token)| {
        match token {
            Token::Open => depth += 1,
            Token::Close => depth = depth.saturating_sub(1),
            _ => return None,
        }
        (depth == 1 && matches!(token, Token::Open) && starts_tree(&text[offset..])).then_some(offset)
    });
    parts_from(text, starts)
}
