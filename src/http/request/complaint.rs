//! Why an [`Input`](super::input::Input) does not fit a request's type.

use std::fmt;

use crate::http::Problem;
use crate::rules::{Message, message};

#[derive(Debug)]
pub struct InputError {
    /// Such as `clock.initial_ms` or `moves[1]`.
    field: String,
    complaint: Complaint,
}

#[derive(Debug)]
pub enum Complaint {
    Missing,
    GivenTwice,
    /// With the fields that there are.
    Unknown(&'static [&'static str]),
    IsNot(Expected),
    HoldsNul,
    /// A type's own, in English.
    Other(String),
}

#[derive(Debug)]
pub enum Expected {
    WholeNumber,
    Boolean,
    Text,
    List,
    Object,
    OneOf(&'static [&'static str]),
}

impl InputError {
    #[must_use]
    pub fn within(self, outer: &str) -> InputError {
        let dot = if self.field.is_empty() || self.field.starts_with('[') { "" } else { "." };
        InputError { field: format!("{outer}{dot}{}", self.field), ..self }
    }

    fn message(&self) -> Message {
        let field = &self.field;
        let listed = |names: &[&str]| Vec::from_iter(names.iter().map(|name| format!("`{name}`"))).join(", ");
        match &self.complaint {
            Complaint::Missing => message!("`{field}` is required.", "缺少 `{field}`。"),
            Complaint::GivenTwice => message!("`{field}` is given twice.", "`{field}` 出现了两次。"),
            Complaint::Unknown(fields) => {
                let fields = listed(fields);
                message!(
                    "`{field}` is unknown. The fields are {fields}.",
                    "未知字段 `{field}`，可用的字段有 {fields}。"
                )
            }
            Complaint::IsNot(Expected::OneOf(choices)) => {
                let choices = listed(choices);
                message!("`{field}` must be one of {choices}.", "`{field}` 应为以下之一：{choices}。")
            }
            Complaint::IsNot(Expected::WholeNumber) => {
                message!(
                    "`{field}` must be a whole number, 0 or more, without quotes.",
                    "`{field}` 应为不带引号的非负整数。"
                )
            }
            Complaint::IsNot(Expected::Boolean) => {
                message!("`{field}` must be true or false.", "`{field}` 应为 true 或 false。")
            }
            Complaint::IsNot(Expected::Text) => {
                message!("`{field}` must be a text in quotes.", "`{field}` 应为带引号的字符串。")
            }
            Complaint::IsNot(Expected::List) => {
                message!("`{field}` must be a list in [ ].", "`{field}` 应为用 [ ] 括起的列表。")
            }
            Complaint::IsNot(Expected::Object) if field.is_empty() => {
                message!("The body must be a JSON object in {{ }}.", "请求体应为用 {{ }} 括起的 JSON 对象。")
            }
            Complaint::IsNot(Expected::Object) => {
                message!("`{field}` must be an object in {{ }}.", "`{field}` 应为用 {{ }} 括起的对象。")
            }
            Complaint::HoldsNul => {
                message!("`{field}` must not hold the character U+0000.", "`{field}` 不能包含 U+0000 字符。")
            }
            Complaint::Other(why) => {
                message!("`{field}` has a value that it cannot take: {why}.", "`{field}` 的取值无效：{why}。")
            }
        }
    }
}

impl From<Complaint> for InputError {
    fn from(complaint: Complaint) -> InputError {
        InputError { field: String::new(), complaint }
    }
}

impl From<Expected> for InputError {
    fn from(expected: Expected) -> InputError {
        Complaint::IsNot(expected).into()
    }
}

impl From<InputError> for Problem {
    fn from(error: InputError) -> Problem {
        Problem::invalid(&error.field, error.message())
    }
}

impl serde::de::Error for InputError {
    fn custom<T: fmt::Display>(why: T) -> InputError {
        Complaint::Other(why.to_string()).into()
    }

    fn missing_field(field: &'static str) -> InputError {
        InputError::from(Complaint::Missing).within(field)
    }

    fn duplicate_field(field: &'static str) -> InputError {
        InputError::from(Complaint::GivenTwice).within(field)
    }

    fn unknown_field(field: &str, fields: &'static [&'static str]) -> InputError {
        InputError::from(Complaint::Unknown(fields)).within(field)
    }

    fn unknown_variant(_: &str, choices: &'static [&'static str]) -> InputError {
        Expected::OneOf(choices).into()
    }
}

impl fmt::Display for InputError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.message().en)
    }
}

impl std::error::Error for InputError {}
