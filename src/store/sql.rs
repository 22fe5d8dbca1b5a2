//! Statements and rows as plain data: the only place where values meet the database driver.

use serde::Serialize;
use serde::de::DeserializeOwned;
use sqlx::Row as _;
use sqlx::query::Query;
use sqlx::sqlite::{Sqlite, SqliteArguments, SqliteRow};

use super::StoreError;
use crate::game::Time;

#[derive(Clone, Debug)]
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

impl Statement {
    pub fn query(&self) -> Query<'_, Sqlite, SqliteArguments> {
        self.arguments.iter().fold(sqlx::query(self.sql), |query, value| match value {
            Value::Integer(integer) => query.bind(integer),
            Value::Text(text) => query.bind(text),
        })
    }
}

pub struct Row(pub SqliteRow);

impl Row {
    pub fn get<'r, T>(&'r self, column: &str) -> Result<T, StoreError>
    where
        T: sqlx::Decode<'r, Sqlite> + sqlx::Type<Sqlite>,
    {
        self.0.try_get(column).map_err(|_| StoreError::damaged(column))
    }

    pub fn name<T: From<String>>(&self, column: &str) -> Result<T, StoreError> {
        self.get::<String>(column).map(T::from)
    }

    pub fn optional_name<T: From<String>>(&self, column: &str) -> Result<Option<T>, StoreError> {
        Ok(self.get::<Option<String>>(column)?.map(T::from))
    }

    pub fn time(&self, column: &str) -> Result<Time, StoreError> {
        self.get(column).map(Time)
    }

    pub fn count<T: TryFrom<i64>>(&self, column: &str) -> Result<T, StoreError> {
        self.get::<i64>(column)?.try_into().map_err(|_| StoreError::damaged(column))
    }

    pub fn parse<T: std::str::FromStr>(&self, column: &str) -> Result<T, StoreError> {
        self.get::<&str>(column)?.parse().map_err(|_| StoreError::damaged(column))
    }

    pub fn json<T: DeserializeOwned>(&self, column: &str) -> Result<T, StoreError> {
        serde_json::from_str(self.get(column)?).map_err(|_| StoreError::damaged(column))
    }
}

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
