//! A row from either database. A value that is not what its column should hold is reported as damage.

use serde::de::DeserializeOwned;
use sqlx::postgres::PgRow;
use sqlx::sqlite::SqliteRow;
use sqlx::{Column, Decode, Postgres, Row as _, Sqlite, Type, TypeInfo};

use super::StoreError;
use super::sql::Value;
use crate::game::Time;

pub enum Row {
    Sqlite(SqliteRow),
    Postgres(PgRow),
}

impl Row {
    pub fn get<'r, T>(&'r self, column: &str) -> Result<T, StoreError>
    where
        T: Decode<'r, Sqlite> + Type<Sqlite> + Decode<'r, Postgres> + Type<Postgres>,
    {
        match self {
            Row::Sqlite(row) => row.try_get(column),
            Row::Postgres(row) => row.try_get(column),
        }
        .map_err(|_| StoreError::damaged(column))
    }

    /// Every column of a table's row, in order.
    pub fn values(&self) -> Result<Vec<Value>, StoreError> {
        let value = |name: &str, kind: &str| match kind {
            "TEXT" => self.get(name).map(Value::Text),
            _ => self.get(name).map(Value::Integer),
        };
        match self {
            Row::Sqlite(row) => row.columns().iter().map(|c| value(c.name(), c.type_info().name())).collect(),
            Row::Postgres(row) => {
                row.columns().iter().map(|c| value(c.name(), c.type_info().name())).collect()
            }
        }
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
