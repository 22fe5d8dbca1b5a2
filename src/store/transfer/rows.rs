//! Moving the rows of every table, whatever its columns are.

use std::hash::{DefaultHasher, Hash, Hasher};

use futures_util::TryStreamExt;
use futures_util::stream::BoxStream;
use sqlx::{
    AssertSqlSafe, Column, ColumnIndex, Decode, FromRow, QueryBuilder, Row, Type, TypeInfo, query, query_as,
};

use super::endpoint::{Endpoint, Source, with_connection};
use super::{Copied, CopyError, Damage};
use crate::store::stored::{GameDetails, SaveDetails, from_json};
use crate::store::{Location, tables};

const ROWS_AT_ONCE: usize = 200;

/// Every column is one of these.
#[derive(Hash)]
enum Cell {
    Integer(Option<i64>),
    Text(Option<String>),
    Bytes(Option<Vec<u8>>),
}

/// Each cell with the name of its column, in the order of those names.
#[derive(Hash)]
struct AnyRow(Vec<(String, Cell)>);

impl<'r, R: Row> FromRow<'r, R> for AnyRow
where
    &'r str: ColumnIndex<R>,
    i64: Decode<'r, R::Database> + Type<R::Database>,
    String: Decode<'r, R::Database> + Type<R::Database>,
    Vec<u8>: Decode<'r, R::Database> + Type<R::Database>,
{
    fn from_row(row: &'r R) -> sqlx::Result<AnyRow> {
        let mut cells = Vec::with_capacity(row.len());
        for column in row.columns() {
            let cell = match column.type_info().name() {
                "TEXT" => Cell::Text(row.try_get(column.name())?),
                "BLOB" | "BYTEA" => Cell::Bytes(row.try_get(column.name())?),
                _ => Cell::Integer(row.try_get(column.name())?),
            };
            cells.push((column.name().to_owned(), cell));
        }
        cells.sort_by(|(a, _), (b, _)| a.cmp(b));
        Ok(AnyRow(cells))
    }
}

/// The same for the same rows in any order.
#[derive(Default, PartialEq, Eq)]
struct Digest {
    rows: u64,
    sum: u64,
}

impl Digest {
    fn add(&mut self, row: &AnyRow) {
        let mut hasher = DefaultHasher::new();
        row.hash(&mut hasher);
        (self.rows, self.sum) = (self.rows + 1, self.sum.wrapping_add(hasher.finish()));
    }
}

/// Both ends have the same version of the schema.
pub async fn copy_all(
    source: &mut Source,
    target: &mut Endpoint,
    to: &Location,
) -> Result<Copied, CopyError> {
    let tables = super::tables::in_order(source.version).await.map_err(CopyError::opening(to))?;
    let snapshot =
        "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY; SET LOCAL idle_in_transaction_session_timeout = 0";
    source.endpoint.run("BEGIN", snapshot).await?;
    let alone = "BEGIN; SET LOCAL idle_in_transaction_session_timeout = 0; LOCK TABLE players, games";
    target.run("BEGIN IMMEDIATE", alone).await?;
    if target.is_in_use().await? {
        return Err(CopyError::Occupied(to.to_string()));
    }
    // A new database has a few rows of its own.
    for table in tables.iter().rev() {
        let clear = AssertSqlSafe(format!("DELETE FROM {table}"));
        with_connection!(&mut *target, connection => query(clear).execute(connection).await.map(drop)?);
    }

    let mut counts = Vec::new();
    for table in tables {
        let copied = copy_table(&mut source.endpoint, target, &table).await;
        let (read, stored) = copied.map_err(|error| CopyError::Table(table.clone(), error.into()))?;
        if read != stored {
            return Err(CopyError::Mismatch(format!("the table {table}")));
        }
        counts.push((table, stored.rows));
    }
    let damage = find_damage(&mut source.endpoint).await?;
    source.require_undisturbed()?;
    target.run("COMMIT", "COMMIT").await?;
    Ok(Copied { counts, damage })
}

/// The digests of what was read, and of what the target then holds.
async fn copy_table(
    source: &mut Endpoint,
    target: &mut Endpoint,
    table: &str,
) -> sqlx::Result<(Digest, Digest)> {
    let (mut read, mut stored) = (Digest::default(), Digest::default());
    let mut chunks = all_rows(source, table).try_chunks(ROWS_AT_ONCE);
    while let Some(chunk) = chunks.try_next().await.map_err(|error| error.1)? {
        chunk.iter().for_each(|row| read.add(row));
        let columns = Vec::from_iter(chunk[0].0.iter().map(|(name, _)| format!("\"{name}\""))).join(", ");
        with_connection!(&mut *target, connection => {
            let mut insert = QueryBuilder::new(format!("INSERT INTO {table} ({columns}) "));
            insert.push_values(&chunk, |mut values, AnyRow(cells)| {
                for (_, cell) in cells {
                    match cell {
                        Cell::Integer(integer) => values.push_bind(integer),
                        Cell::Text(text) => values.push_bind(text),
                        Cell::Bytes(bytes) => values.push_bind(bytes),
                    };
                }
            });
            insert.build().execute(connection).await.map(drop)?
        });
    }
    let mut copied = all_rows(target, table);
    while let Some(row) = copied.try_next().await? {
        stored.add(&row);
    }
    Ok((read, stored))
}

fn all_rows<'a>(endpoint: &'a mut Endpoint, table: &str) -> BoxStream<'a, sqlx::Result<AnyRow>> {
    let select = AssertSqlSafe(format!("SELECT * FROM {table}"));
    with_connection!(endpoint, connection => query_as(select).fetch(connection))
}

/// The games and saves whose moves or details cannot be read. Every version of the schema has these columns.
pub async fn find_damage(endpoint: &mut Endpoint) -> sqlx::Result<Vec<Damage>> {
    let mut damage = Vec::new();
    for table in ["games", "saves"] {
        let select = AssertSqlSafe(format!("SELECT id, variant, start_fen, log, details FROM {table}"));
        let mut rows = with_connection!(&mut *endpoint, connection => query_as(select).fetch(connection));
        while let Some(row) = rows.try_next().await? {
            let (id, variant, start_fen, log, details): (String, String, String, String, String) = row;
            let has_details = match table {
                "games" => from_json::<GameDetails>("details", &details).is_ok(),
                _ => from_json::<SaveDetails>("details", &details).is_ok(),
            };
            if !has_details || tables::line(&variant, &start_fen, &log).is_err() {
                damage.push(Damage { table, id });
            }
        }
    }
    Ok(damage)
}
