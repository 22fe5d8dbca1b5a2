//! Says what a record has lost on its way into a file or a copy.

use super::result::StatedResult;
use super::{Notes, Tags, tags};
use crate::rules::{Message, excerpt, message};

/// What a copy of a record lacks. A copy that takes only the moves has empty tags and notes.
pub fn left_out_of_copy(original: (&Tags, &Notes), copy: (&Tags, &Notes)) -> Vec<Message> {
    let lacks = |count: fn(&Notes) -> usize| {
        Some(count(original.1).saturating_sub(count(copy.1))).filter(|&lost| lost > 0)
    };
    let tags = original.0.keys().filter(|name| is_telling(original.0, name) && !copy.0.contains_key(*name));
    let messages = [
        listed(tags).map(|names| message!("These tags are left out: {names}.", "以下标签未保留：{names}。")),
        lacks(comment_count)
            .map(|lost| message!("Comments are left out: {lost}.", "有 {lost} 条注释未保留。")),
        lacks(|notes| notes.variations.len())
            .map(|lost| message!("Variations are left out: {lost}.", "有 {lost} 个变着未保留。")),
        lacks(glyph_count).map(|lost| {
            message!(
                "Annotation glyphs, such as ! and ??, are left out: {lost}.",
                "有 {lost} 个评注符号（如 !、??）未保留。"
            )
        }),
    ];
    messages.into_iter().flatten().collect()
}

/// Whether a tag says anything that the moves and the result do not.
pub(super) fn is_telling(all: &Tags, name: &str) -> bool {
    tags::known(all, name).is_some_and(|value| match name {
        "Result" => !matches!(value, "*" | "未知") && StatedResult::read(value).is_none(),
        "Termination" => !value.eq_ignore_ascii_case(tags::NORMAL_END),
        _ => true,
    })
}

/// Short enough for an HTTP header, however many there are.
pub(super) fn listed(names: impl IntoIterator<Item = impl AsRef<str>>) -> Option<String> {
    const MOST: usize = 8;
    let mut names = names.into_iter();
    let mut list: Vec<String> = names.by_ref().take(MOST).map(|name| excerpt(name.as_ref())).collect();
    list.extend(names.next().map(|_| "…".into()));
    (!list.is_empty()).then(|| list.join(", "))
}

fn comment_count(notes: &Notes) -> usize {
    let in_variations =
        notes.variations.iter().map(|line| line.comments.len() + line.introduction.iter().len());
    notes.comments.len() + in_variations.sum::<usize>()
}

fn glyph_count(notes: &Notes) -> usize {
    let lines = notes.variations.iter().map(|line| &line.glyphs).chain([&notes.glyphs]);
    lines.flat_map(|glyphs| glyphs.values()).map(Vec::len).sum()
}
