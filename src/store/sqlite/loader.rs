//! Loads all the games that are being waited for in one query. Each query is a trip to its connection's thread and
//! back, which costs more than finding a game, and nearly every request begins with one.

use sqlx::sqlite::SqliteRow;
use sqlx::{AssertSqlSafe, FromRow, Row, query};
use tokio::sync::{mpsc, oneshot};

use super::Pool;
use crate::game::GameId;
use crate::store::StoreError;
use crate::store::stored::to_json;
use crate::store::tables::{GAME_COLUMNS, GAME_TABLES, GameAndSeatRow};

const LARGEST_BATCH: usize = 128;

type Request = (GameId, oneshot::Sender<Result<Vec<SqliteRow>, StoreError>>);

pub struct Loader(mpsc::UnboundedSender<Request>);

impl Loader {
    pub(super) fn new(pool: Pool) -> Loader {
        let (requests, mut waiting) = mpsc::unbounded_channel();
        tokio::spawn(async move {
            let mut batch = Vec::new();
            while waiting.recv_many(&mut batch, LARGEST_BATCH).await > 0 {
                let (ids, callers): (Vec<_>, Vec<oneshot::Sender<_>>) = batch.drain(..).unzip();
                match load(&pool, &ids).await {
                    Ok(games) => {
                        callers.into_iter().zip(games).for_each(|(caller, rows)| _ = caller.send(Ok(rows)))
                    }
                    Err(error) => callers.into_iter().for_each(|caller| _ = caller.send(Err(error.clone()))),
                }
            }
        });
        Loader(requests)
    }

    /// The caller decodes its own rows, so that a damaged one fails nobody else.
    pub(in crate::store) async fn rows(&self, id: &GameId) -> Result<Vec<GameAndSeatRow>, StoreError> {
        let (answer, answered) = oneshot::channel();
        _ = self.0.send((id.clone(), answer));
        let rows = answered.await.map_err(|_| StoreError::unavailable("it is closed"))??;
        Ok(rows.iter().map(GameAndSeatRow::from_row).collect::<Result<_, _>>()?)
    }
}

/// The rows of each game, in the order of `ids`.
async fn load(pool: &Pool, ids: &[GameId]) -> Result<Vec<Vec<SqliteRow>>, StoreError> {
    let find = format!(
        "SELECT wanted.key, {GAME_COLUMNS} FROM json_each($1) wanted CROSS JOIN {GAME_TABLES} WHERE g.id = wanted.value"
    );
    let wanted = to_json(&Vec::from_iter(ids.iter().map(GameId::as_str)));
    let mut connection = pool.acquire().await?;
    let rows = query(AssertSqlSafe(find)).bind(wanted).fetch_all(connection.raw()).await;
    let mut games = Vec::from_iter(ids.iter().map(|_| Vec::new()));
    for row in connection.check(rows)? {
        games[row.try_get::<u32, _>(0)? as usize].push(row);
    }
    Ok(games)
}
