//! Which tables there are. The migrations are asked, so a new table cannot be left out of a copy.

use sqlx::{ConnectOptions, Connection, query_as};

use crate::store::OpenError;
use crate::store::sqlite::file;

/// Those of that version of the schema, each after the ones that it refers to.
pub async fn in_order(version: i64) -> Result<Vec<String>, OpenError> {
    let folder = tempfile::tempdir()?;
    let path = folder.path().join("schema.db");
    file::create_or_recognise(&path)?;
    file::migrate(&path, Some(version)).await?;
    let mut connection = file::options(&path)?.connect().await?;
    let by_depth = r#"
        WITH RECURSIVE depths (name, depth) AS (
            SELECT name, 0 FROM sqlite_schema WHERE type = 'table' AND name NOT LIKE 'sqlite%' AND name <> 'qiju_migrations'
            UNION
            SELECT child.name, depth + 1 FROM depths, sqlite_schema child, pragma_foreign_key_list(child.name) key
            WHERE key."table" = depths.name AND child.name <> depths.name)
        SELECT name FROM depths GROUP BY name ORDER BY MAX(depth), name"#;
    let names: Vec<(String,)> = query_as(by_depth).fetch_all(&mut connection).await?;
    connection.close().await?;
    Ok(names.into_iter().map(|(name,)| name).collect())
}
