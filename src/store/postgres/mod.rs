//! A PostgreSQL database, which any number of servers can share. Their transactions run side by side.
//!
//! Pooled connections keep no state of their own between transactions, so a pooler may stand in between.

mod address;
mod peers;
mod pool;
pub(super) mod schema;

use std::sync::Arc;
use std::time::Instant;

pub use address::Address;
pub use pool::{Connection, in_time};
use sqlx::raw_sql;
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;

use self::peers::Peers;
use self::pool::Pool;
use super::db::sql;
use super::transaction::{Commits, Open, Transaction, Work};
use super::{Db, LIST_CONNECTIONS, OpenError, Role, StoreError};

const LOOKUP_CONNECTIONS: u32 = 4;
const WRITING_CONNECTIONS: u32 = 12;

/// A server that freezes or loses its connection gives up its locks sooner than the others tire of waiting for them,
/// and a commit reaches the disk whatever the cluster's default is.
const BEGIN: &str = "BEGIN ISOLATION LEVEL READ COMMITTED;
                     SET LOCAL idle_in_transaction_session_timeout = '3s'; SET LOCAL lock_timeout = '5s';
                     SELECT set_config('synchronous_commit', 'on', true)
                     WHERE current_setting('synchronous_commit') = 'off'";

/// A search that is too slow is ended by PostgreSQL, before its connection is taken for a silent one.
const BEGIN_LIST: &str = "BEGIN READ ONLY; SET LOCAL statement_timeout = '7s'; SET LOCAL idle_in_transaction_session_timeout = '3s'";

pub(super) struct PostgresDatabase {
    pub lookups: Pool,
    lists: Pool,
    writing: Pool,
    /// Only a server has any.
    peers: Option<Arc<Peers>>,
    closing: CancellationToken,
    commits: Commits,
    tasks: TaskTracker,
}

impl PostgresDatabase {
    pub async fn open(
        address: &Address,
        role: Role,
        commits: Commits,
    ) -> Result<PostgresDatabase, OpenError> {
        schema::migrate(address).await?;
        let [lookups, lists, writing] =
            Pool::together(address.pooled()?, [LOOKUP_CONNECTIONS, LIST_CONNECTIONS, WRITING_CONNECTIONS]);
        let peers = Some(address.direct()?).filter(|_| role != Role::Tool).map(Peers::new).map(Arc::new);
        Ok(PostgresDatabase {
            lookups,
            lists,
            writing,
            peers,
            closing: CancellationToken::new(),
            commits,
            tasks: TaskTracker::new(),
        })
    }

    pub async fn connection_for_list(&self) -> Result<Db, StoreError> {
        let mut connection = self.lists.acquire().await?;
        connection.is_in_transaction = true;
        let mut db = Db::Postgres(connection);
        run(&mut db, BEGIN_LIST).await.map(|()| db)
    }

    pub fn start(&self, Transaction { work, ended }: Transaction) {
        let (pool, commits) = (self.writing.clone(), self.commits.clone());
        let outbox = self.peers.as_deref().map(Peers::outbox);
        self.tasks.spawn(async move {
            let mut notices = Vec::new();
            let result = commit(&pool, work, &commits, &mut notices).await;
            // A commit whose confirmation was lost may have happened, and a needless notice costs only a read.
            for notice in notices {
                outbox.iter().for_each(|outbox| outbox.send(&notice));
                (commits.announce)(notice);
            }
            _ = ended.send(result);
        });
    }

    pub fn keep_in_touch(&self) {
        if let Some(peers) = self.peers.clone() {
            let announce = self.commits.announce.clone();
            tokio::spawn(
                self.closing
                    .clone()
                    .run_until_cancelled_owned(async move { peers.keep_in_touch(&*announce).await }),
            );
        }
    }

    pub async fn has_other_servers(&self) -> Result<bool, StoreError> {
        let mut connection = self.lookups.acquire().await?;
        let servers = in_time(peers::servers(connection.raw())).await;
        Ok(!connection.check(servers)?.is_empty())
    }

    pub async fn close(&self) {
        self.tasks.close();
        self.tasks.wait().await;
        // Only now, since the others take its going for the last that they have to catch up with.
        self.closing.cancel();
        tokio::join!(self.lookups.close(), self.lists.close(), self.writing.close());
    }
}

async fn commit(
    pool: &Pool,
    work: Work,
    commits: &Commits,
    notices: &mut Vec<super::Notice>,
) -> Result<(), StoreError> {
    let (began, mut connection) = (Instant::now(), pool.acquire().await?);
    connection.is_in_transaction = true;
    let open = Open::shared(Db::Postgres(connection));
    run(&mut open.lock().await.db, BEGIN).await?;
    let has_succeeded = work.run(&open).await;

    let open = &mut *open.lock().await;
    notices.append(&mut open.notices);
    if let Db::Postgres(connection) = &open.db {
        connection.require_unbroken()?;
    }
    run(&mut open.db, if has_succeeded { "COMMIT" } else { "ROLLBACK" }).await?;
    if let Db::Postgres(connection) = &mut open.db {
        connection.is_in_transaction = false;
    }
    commits.count(1, began);
    Ok(())
}

async fn run(db: &mut Db, statements: &'static str) -> Result<(), StoreError> {
    sql!(db.execute(raw_sql(statements))).map(drop)
}
