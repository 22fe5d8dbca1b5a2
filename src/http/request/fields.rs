//! Checks on single fields, and their limits.

use std::fmt::Display;
use std::ops::RangeInclusive;

use serde::{Deserialize, Deserializer};

use crate::http::Problem;
use crate::rules::message;

/// In characters.
pub const LONGEST_TITLE: usize = 200;
pub const LONGEST_PLAYER_NAME: usize = 50;
pub const LONGEST_NOTE: usize = 10_000;

/// For `deserialize_with`: tells a `null`, which clears a value, from a missing field, which keeps it.
pub fn nullable<'de, T: Deserialize<'de>, D: Deserializer<'de>>(
    field: D,
) -> Result<Option<Option<T>>, D::Error> {
    Option::deserialize(field).map(Some)
}

pub fn within<T: PartialOrd + Display>(
    field: &str,
    value: Option<T>,
    range: RangeInclusive<T>,
) -> Result<Option<T>, Problem> {
    if value.as_ref().is_none_or(|value| range.contains(value)) {
        return Ok(value);
    }
    let (least, most) = range.into_inner();
    Err(Problem::invalid(
        field,
        message!("`{field}` must be from {least} to {most}.", "`{field}` 应在 {least} 到 {most} 之间。"),
    ))
}

pub fn text(field: &str, text: Option<String>, longest: usize) -> Result<Option<String>, Problem> {
    match text.as_ref().map(|text| text.chars().count()) {
        Some(length) if length > longest => Err(Problem::invalid(
            field,
            message!(
                "`{field}` has {length} characters. Shorten it to {longest}.",
                "`{field}` 有 {length} 个字符，最多只能有 {longest} 个。"
            ),
        )),
        _ => Ok(text),
    }
}

/// A text that is not blank.
pub fn name(field: &str, name: Option<String>, longest: usize) -> Result<Option<String>, Problem> {
    if name.as_ref().is_some_and(|name| name.trim().is_empty()) {
        return Err(Problem::invalid(
            field,
            message!("`{field}` must not be blank.", "`{field}` 不能为空。"),
        ));
    }
    text(field, name, longest)
}

pub fn exclusive(field: &str, other: &str) -> Problem {
    Problem::invalid(
        field,
        message!("Give either `{field}` or `{other}`, not both.", "`{field}` 和 `{other}` 只能二选一。"),
    )
}

pub(super) fn holds_nul(field: &str) -> Problem {
    Problem::invalid(
        field,
        message!("`{field}` must not hold the character U+0000.", "`{field}` 不能包含 U+0000 字符。"),
    )
}

/// Puts serde's complaint in the API's terms, with the field that it is about.
pub(super) fn refused(error: &serde_path_to_error::Error<impl Display>) -> Problem {
    const LONGEST_QUOTE: usize = 400;
    let complaint = error.inner().to_string();
    let complaint: String =
        complaint.split(" at line ").next().unwrap_or_default().chars().take(LONGEST_QUOTE).collect();
    let mut field = error.path().to_string().trim_start_matches('.').to_owned();
    if complaint.starts_with("missing field") || complaint.starts_with("duplicate field") {
        let named = complaint.split('`').nth(1).unwrap_or_default();
        field = if field.is_empty() { named.to_owned() } else { format!("{field}.{named}") };
    }
    let expected = complaint.rsplit_once("expected ").map_or("", |(_, expected)| expected);
    let choices = expected.trim_start_matches("one of ").replace(" or ", ", ");
    let detail = match complaint.split(['`', ':']).next().unwrap_or_default().trim() {
        "missing field" => message!("`{field}` is required.", "缺少 `{field}`。"),
        "duplicate field" => message!("`{field}` is given twice.", "`{field}` 出现了两次。"),
        "unknown field" if choices.is_empty() => message!(
            "`{field}` is unknown: no field is taken here.",
            "未知字段 `{field}`：此处不接受任何字段。"
        ),
        "unknown field" => message!(
            "`{field}` is unknown. The fields are {choices}.",
            "未知字段 `{field}`，可用的字段有 {choices}。"
        ),
        "unknown variant" => {
            message!("`{field}` must be one of {choices}.", "`{field}` 应为以下之一：{choices}。")
        }
        _ => match expected {
            _ if ["u8", "u16", "u32", "u64", "usize", "i64"].contains(&expected)
                || complaint.contains("digit")
                || complaint.contains("number too") =>
            {
                message!(
                    "`{field}` must be a whole number, 0 or more, without quotes.",
                    "`{field}` 应为不带引号的非负整数。"
                )
            }
            "a string" => message!("`{field}` must be a text in quotes.", "`{field}` 应为带引号的字符串。"),
            _ if expected == "a boolean" || complaint.contains("`true` or `false`") => {
                message!("`{field}` must be true or false.", "`{field}` 应为 true 或 false。")
            }
            "a sequence" => message!("`{field}` must be a list in [ ].", "`{field}` 应为用 [ ] 括起的列表。"),
            _ if expected.starts_with("struct") => {
                message!("`{field}` must be an object in {{ }}.", "`{field}` 应为用 {{ }} 括起的对象。")
            }
            _ => message!(
                "`{field}` has a value that it cannot take: {complaint}.",
                "`{field}` 的取值无效：{complaint}。"
            ),
        },
    };
    Problem::invalid(&field, detail)
}
