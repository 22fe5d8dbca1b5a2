//! Cuts a record down to what a format can hold, and says what that changed. A writer then writes all that it gets.

use super::encoding::with_plain_line_ends;
use super::omissions::{is_telling, left_out_of_copy, listed};
use super::{Comments, GameResult, Glyphs, Notes, Record, Tags, tags};
use crate::rules::{Message, message};

/// What a format can hold.
pub struct Capacity {
    /// Given a tag's name and its value on one line: the value that reads back the same, if the format has the tag.
    pub tag: fn(&str, &str) -> Option<String>,
    /// The same for a comment. A format without comments has no variations either.
    pub comment: Option<fn(&str) -> String>,
    /// Drops the glyphs of one move that the format has no place for.
    pub glyphs: fn(&mut Vec<u8>),
    /// A comment before the first move of a variation.
    pub has_introductions: bool,
    pub has_clocks_and_evaluations: bool,
    /// If not, only a result that the board shows is read back.
    pub has_result: bool,
}

impl Capacity {
    /// The moves and the result.
    pub const BARE: Capacity = Capacity {
        tag: |_, _| None,
        comment: None,
        glyphs: Vec::clear,
        has_introductions: false,
        has_clocks_and_evaluations: false,
        has_result: true,
    };
}

pub fn fit(original: &Record, capacity: &Capacity) -> (Record, Vec<Message>) {
    let mut record = original.clone();
    record.tags = fit_tags(original, capacity);
    let rewritten = fit_notes(&mut record.notes, capacity);
    let mut left_out = left_out_of_copy((&original.tags, &original.notes), (&record.tags, &record.notes));

    let changed = record.tags.iter().filter(|&(name, value)| {
        is_telling(&original.tags, name) && original.tags.get(name).is_some_and(|old| old.trim() != value)
    });
    left_out.extend(listed(changed.map(|(name, _)| name)).map(|names| {
        message!(
            "These tags are shortened or rewritten to fit the format: {names}.",
            "以下标签已按格式的要求截短或改写：{names}。"
        )
    }));
    left_out.extend((rewritten > 0).then(|| {
        message!(
            "Comments have characters replaced that the format cannot hold: {rewritten}.",
            "有 {rewritten} 条注释中格式不允许的字符已被替换。"
        )
    }));
    let moved = if capacity.has_introductions { 0 } else { move_introductions(&mut record.notes) };
    left_out.extend((moved > 0).then(|| {
        message!(
            "Comments before a variation are put behind its first move: {moved}.",
            "有 {moved} 条变着之前的注释移到了第一步之后。"
        )
    }));
    if !capacity.has_clocks_and_evaluations {
        let (clocks, evaluations) =
            (std::mem::take(&mut record.clocks), std::mem::take(&mut record.evaluations));
        left_out.extend(
            (!clocks.is_empty()).then(|| message!("The clock times are left out.", "每步的剩余时间未保留。")),
        );
        left_out.extend(
            (!evaluations.is_empty())
                .then(|| message!("The review's scores are left out.", "复盘分析的评分未保留。")),
        );
    }
    if !capacity.has_result
        && record.result.is_some()
        && record.result != record.history.standing().as_ref().and_then(GameResult::of)
    {
        left_out.push(message!("The result is left out.", "对局结果未保留。"));
    }
    (record, left_out)
}

/// What a reader takes out of any text file.
fn is_unwritable(c: char) -> bool {
    c.is_control() && !matches!(c, '\n' | '\t') || c == '\u{feff}'
}

fn fit_tags(record: &Record, capacity: &Capacity) -> Tags {
    let held = record
        .tags
        .iter()
        .filter(|(name, _)| *name != "Result" && !tags::OF_THE_START.contains(&name.as_str()));
    let fitted = held.filter_map(|(name, value)| {
        let line = with_plain_line_ends(value).replace(|c: char| c == '\n' || is_unwritable(c), " ");
        let value = (capacity.tag)(name, line.trim())?;
        (!value.trim().is_empty()).then(|| (name.clone(), value.trim().to_owned()))
    });
    fitted.collect()
}

/// Returns how many comments were rewritten.
fn fit_notes(notes: &mut Notes, capacity: &Capacity) -> usize {
    let Some(writable) = capacity.comment else {
        *notes = Notes::default();
        return 0;
    };
    let mut rewritten = 0;
    let mut keeps = |comment: &mut String| {
        let lines = with_plain_line_ends(comment.trim());
        *comment = writable(lines.replace(is_unwritable, " ").trim()).trim().to_owned();
        rewritten += usize::from(*comment != lines && !comment.is_empty());
        !comment.is_empty()
    };
    let mut fit_line = |comments: &mut Comments, glyphs: &mut Glyphs, introduction: &mut Option<String>| {
        comments.retain(|_, comment| keeps(comment));
        introduction.take_if(|comment| !keeps(comment));
        glyphs.values_mut().for_each(capacity.glyphs);
        glyphs.retain(|_, glyphs| !glyphs.is_empty());
    };
    fit_line(&mut notes.comments, &mut notes.glyphs, &mut None);
    for line in &mut notes.variations {
        fit_line(&mut line.comments, &mut line.glyphs, &mut line.introduction);
    }
    rewritten
}

fn move_introductions(notes: &mut Notes) -> usize {
    let mut moved = 0;
    for line in &mut notes.variations {
        let Some(introduction) = line.introduction.take() else { continue };
        let comment = line.comments.entry(line.ply).or_default();
        *comment = format!("{introduction}\n{comment}").trim_end().to_owned();
        moved += 1;
    }
    moved
}
