//! Folding the `search` columns of the rows that an earlier release wrote.

use sqlx::{AssertSqlSafe, query, query_as, query_scalar};

use super::{Job, SearchedTable};
use crate::index::fold;
use crate::store::db::sql;
use crate::store::{StoreError, Tx};

const ROWS_FOLDED_AT_ONCE: i64 = 500;

impl Tx {
    /// Does the next part of [`Job::FoldSearchText`], and says whether any is left.
    pub async fn fold_search_text(&mut self, table: SearchedTable) -> Result<bool, StoreError> {
        let job = Job::FoldSearchText(table);
        let (kind, name) = job.columns();
        let find =
            format!("SELECT progress FROM jobs WHERE kind = $1 AND subject = $2 {}", self.for_update());
        let after: Option<String> =
            sql!(self.fetch_optional(query_scalar(AssertSqlSafe(&*find)).bind(kind).bind(name)))?;
        let Some(after) = after else { return Ok(false) };

        let next = format!("SELECT id, search FROM {name} WHERE id > $1 ORDER BY id LIMIT $2");
        let rows: Vec<(String, Option<String>)> =
            sql!(self.fetch_all(query_as(AssertSqlSafe(&*next)).bind(&after).bind(ROWS_FOLDED_AT_ONCE)))?;
        // A row that has been written meanwhile is folded already.
        let update = format!("UPDATE {name} SET search = $3 WHERE id = $1 AND search = $2");
        for (id, text) in &rows {
            let folded = text.as_deref().map(fold);
            if folded != *text {
                sql!(self.execute(query(AssertSqlSafe(&*update)).bind(id).bind(text).bind(&folded)))?;
            }
        }
        let Some((last, _)) = rows.last() else { return self.finish_job(&job).await.map(|()| false) };
        let note = "UPDATE jobs SET progress = $3 WHERE kind = $1 AND subject = $2";
        sql!(self.execute(query(note).bind(kind).bind(name).bind(last))).map(|_| true)
    }
}
