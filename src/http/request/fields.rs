//! Checks on single fields.

use std::fmt::Display;
use std::ops::RangeInclusive;

use serde::{Deserialize, Deserializer};

use crate::http::Problem;
use crate::rules::message;
use crate::text::Text;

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

pub fn text<const LONGEST: usize>(
    field: &str,
    text: Option<String>,
) -> Result<Option<Text<LONGEST>>, Problem> {
    let length = text.as_ref().map_or(0, |text| text.chars().count());
    let too_long = || {
        let detail = message!(
            "`{field}` has {length} characters. Shorten it to {LONGEST}.",
            "`{field}` 有 {length} 个字符，最多只能有 {LONGEST} 个。"
        );
        Problem::invalid(field, detail)
    };
    text.map(|text| Text::new(text).ok_or_else(too_long)).transpose()
}

/// A text that is not blank.
pub fn name<const LONGEST: usize>(
    field: &str,
    name: Option<String>,
) -> Result<Option<Text<LONGEST>>, Problem> {
    if name.as_ref().is_some_and(|name| name.trim().is_empty()) {
        return Err(Problem::invalid(
            field,
            message!("`{field}` must not be blank.", "`{field}` 不能为空。"),
        ));
    }
    text(field, name)
}

pub fn exclusive(field: &str, other: &str) -> Problem {
    Problem::invalid(
        field,
        message!("Give either `{field}` or `{other}`, not both.", "`{field}` 和 `{other}` 只能二选一。"),
    )
}

pub fn missing(field: &str) -> Problem {
    Problem::invalid(field, message!("`{field}` is missing.", "缺少 `{field}`。"))
}
