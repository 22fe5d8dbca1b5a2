//! Lists, newest first, a page at a time. A cursor names a place in the order, so pages never overlap.

use std::fmt;
use std::str::FromStr;

use super::StoreError;
use super::row::Row;
use crate::game::Time;

/// The place after the item that was created at `created_at` and has this `id`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cursor {
    pub(super) created_at: Time,
    pub(super) id: String,
}

impl Default for Cursor {
    /// The place before every item.
    fn default() -> Cursor {
        Cursor { created_at: Time(i64::MAX), id: String::new() }
    }
}

impl fmt::Display for Cursor {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{:x}-{}", self.created_at.0, self.id)
    }
}

impl FromStr for Cursor {
    type Err = ();

    fn from_str(text: &str) -> Result<Cursor, ()> {
        let (time, id) = text.split_once('-').ok_or(())?;
        Ok(Cursor { created_at: Time(i64::from_str_radix(time, 16).map_err(drop)?), id: id.to_owned() })
    }
}

#[derive(Clone, Debug)]
pub struct PageRequest {
    pub after: Cursor,
    pub limit: u16,
}

pub struct Page<T> {
    pub items: Vec<T>,
    pub next: Option<Cursor>,
}

impl PageRequest {
    /// One more than the page holds, to learn whether another follows.
    pub(super) fn rows_to_fetch(&self) -> i64 {
        i64::from(self.limit) + 1
    }

    /// A damaged row is logged and left out, so that it does not hide the others.
    pub(super) fn page<T>(
        &self,
        rows: &[Row],
        read: impl Fn(&Row) -> Result<T, StoreError>,
    ) -> Result<Page<T>, StoreError> {
        let (shown, rest) = rows.split_at(rows.len().min(self.limit.into()));
        let readable = |row: &Row| {
            let id = row.get::<&str>("id").unwrap_or_default();
            read(row).inspect_err(|error| tracing::error!(id, %error, "left out of a list")).ok()
        };
        let next = match shown.last() {
            Some(last) if !rest.is_empty() => {
                Some(Cursor { created_at: last.time("created_at")?, id: last.get("id")? })
            }
            _ => None,
        };
        Ok(Page { items: shown.iter().filter_map(readable).collect(), next })
    }
}
