//! Lists, highest rank first, a page at a time. A cursor names a place in the order, so pages never overlap.

use std::fmt;
use std::str::FromStr;

use sqlx::{ColumnIndex, Decode, FromRow, Row, Type};

use super::StoreError;

/// The place after the item that has this `rank` and `id`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cursor {
    /// When the item was made, a game's number, or on the leaderboard a rating.
    pub rank: i64,
    pub id: String,
}

impl Default for Cursor {
    /// The place before every item.
    fn default() -> Cursor {
        Cursor { rank: i64::MAX, id: String::new() }
    }
}

impl fmt::Display for Cursor {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{:x}-{}", self.rank, self.id)
    }
}

impl FromStr for Cursor {
    type Err = ();

    fn from_str(text: &str) -> Result<Cursor, ()> {
        let (rank, id) = text.split_once('-').ok_or(())?;
        Ok(Cursor { rank: i64::from_str_radix(rank, 16).map_err(drop)?, id: id.to_owned() })
    }
}

#[derive(Clone, Debug)]
pub struct PageRequest {
    pub after: Cursor,
    pub limit: u16,
}

pub struct Page<T> {
    pub items: Vec<T>,
    /// The ids of the items that belong on this page and cannot be read.
    pub damaged: Vec<String>,
    pub next: Option<Cursor>,
}

/// A row of a list, with an `id`, and a `created_at` or some other `rank`. If it cannot be decoded it keeps its place,
/// so that it does not hide the others.
pub(super) struct Listed<T> {
    pub place: Cursor,
    pub row: sqlx::Result<T>,
}

impl<'r, R: Row, T: FromRow<'r, R>> FromRow<'r, R> for Listed<T>
where
    &'r str: ColumnIndex<R>,
    i64: Decode<'r, R::Database> + Type<R::Database>,
    String: Decode<'r, R::Database> + Type<R::Database>,
{
    fn from_row(row: &'r R) -> sqlx::Result<Listed<T>> {
        let place = Cursor {
            rank: row.try_get("rank").or_else(|_| row.try_get("created_at"))?,
            id: row.try_get("id")?,
        };
        Ok(Listed { place, row: T::from_row(row) })
    }
}

impl PageRequest {
    /// One more than the page holds, to learn whether another follows.
    pub(super) fn rows_to_fetch(&self) -> i64 {
        i64::from(self.limit) + 1
    }

    pub(super) fn page<R, T>(
        &self,
        mut rows: Vec<Listed<R>>,
        read: impl Fn(R) -> Result<T, StoreError>,
    ) -> Page<T> {
        let has_more = rows.len() > usize::from(self.limit);
        rows.truncate(self.limit.into());
        let next = rows.last().filter(|_| has_more).map(|last| last.place.clone());
        let mut page = Page { items: Vec::with_capacity(rows.len()), damaged: Vec::new(), next };
        for Listed { place, row } in rows {
            match row.map_err(StoreError::from).and_then(&read) {
                Ok(item) => page.items.push(item),
                Err(error) => {
                    tracing::error!(id = place.id, %error, "left out of a list");
                    page.damaged.push(place.id);
                }
            }
        }
        page
    }
}
