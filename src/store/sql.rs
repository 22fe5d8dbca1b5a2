//! Statements as plain data.

use serde::Serialize;

use crate::game::Time;

#[derive(Clone, Debug, Hash)]
pub enum Value {
    Integer(Option<i64>),
    Text(Option<String>),
}

macro_rules! into_value {
    ($($source:ty => $variant:ident by $convert:expr;)*) => {$(
        impl From<$source> for Value {
            fn from(value: $source) -> Value {
                Some(value).into()
            }
        }

        impl From<Option<$source>> for Value {
            fn from(value: Option<$source>) -> Value {
                Value::$variant(value.map($convert))
            }
        }
    )*};
}

into_value! {
    i64 => Integer by |integer| integer;
    Time => Integer by |time| time.0;
    String => Text by |text| text;
    &str => Text by str::to_owned;
}

/// SQL is always a constant, so users' text can only ever be an argument.
#[derive(Clone, Debug)]
pub struct Statement {
    pub sql: &'static str,
    pub arguments: Vec<Value>,
}

macro_rules! statement {
    ($sql:expr $(, $argument:expr)* $(,)?) => {
        $crate::store::sql::Statement { sql: $sql, arguments: vec![$($argument.into()),*] }
    };
}
pub(super) use statement;

pub fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("our types have no map keys or fallible parts")
}

/// The name of a plain enum's value, as the API spells it.
pub fn word(value: impl Serialize) -> String {
    json(&value).trim_matches('"').to_owned()
}

/// A `LIKE` pattern, with `\` as its escape, that finds `text` anywhere.
pub fn containing(text: &str) -> String {
    format!("%{}%", text.replace('\\', "\\\\").replace('%', "\\%").replace('_', "\\_"))
}
