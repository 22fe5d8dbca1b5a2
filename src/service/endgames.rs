//! The server's endgame tables. A small one that is missing is built when it is first needed.

use std::num::NonZeroUsize;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use tokio_util::sync::CancellationToken;

use super::turns::{Turn, Turns};
use super::{Error, Limits, Result, lock};
use crate::endgame::{Crew, Material, Plan, Room, TableError, Tables};
use crate::rules::GameHistory;

/// After a build has failed none is tried for this long, so that not every request waits for a full disk.
const REST: Duration = Duration::from_secs(60);

/// A build leaves this much free, since the database is usually on the same disk.
const DISK_RESERVE: u64 = 100_000_000;

pub struct Endgames {
    pub tables: Option<Arc<Tables>>,
    largest: u64,
    /// One at a time, so whoever comes later finds the table there, and builds take one core at most.
    builds: Turns,
    failed_at: Mutex<Option<Instant>>,
    stopping: CancellationToken,
}

/// The material of a position for which there could be a table.
pub fn ending_of(history: &GameHistory) -> Option<Material> {
    let GameHistory::Xiangqi(history) = history else { return None };
    Some(Material::of(history.board())).filter(|material| material.slots().is_some())
}

impl Endgames {
    pub fn new(tables: Option<Arc<Tables>>, limits: Limits, stopping: CancellationToken) -> Endgames {
        let builds = Turns::new(1, 0, limits.queued_jobs);
        Endgames { tables, largest: limits.table_slots, builds, failed_at: Mutex::default(), stopping }
    }

    /// Returns once the tables for a position are there, or cannot be had. A build that has begun goes on without its
    /// caller, or one who is always in a hurry would never get the table.
    pub async fn provide(self: &Arc<Self>, holder: &str, history: &GameHistory) -> Result<()> {
        self.provide_in_turn(history, self.builds.take(holder)).await
    }

    /// For work that was admitted earlier, and can no longer be refused.
    pub async fn provide_regardless(self: &Arc<Self>, holder: &str, history: &GameHistory) -> Result<()> {
        self.provide_in_turn(history, self.builds.take_regardless(holder)).await
    }

    async fn provide_in_turn(
        self: &Arc<Self>,
        history: &GameHistory,
        turn: impl Future<Output = Result<Turn>>,
    ) -> Result<()> {
        let Some((tables, material)) = self.tables.clone().zip(ending_of(history)) else { return Ok(()) };
        if tables.covers_family(material) {
            return Ok(());
        }
        let (this, known) = (self.clone(), tables.clone());
        if blocking(move || this.plan(&known, material)).await?.is_none() {
            return Ok(());
        }
        let (this, turn) = (self.clone(), turn.await?);
        blocking(move || {
            let _turn = turn;
            if let Some(plan) = this.plan(&tables, material) {
                this.noting_failure(this.build(&tables, &plan));
            }
        })
        .await
    }

    /// What is missing, if the server is to build it. It also learns what `qiju tables build` has added.
    fn plan(&self, tables: &Tables, material: Material) -> Option<Plan> {
        let plan = tables.plan(&[material]);
        if lock(&self.failed_at).is_some_and(|at| at.elapsed() < REST) {
            return None;
        }
        let is_small = |plan: &Plan| plan.tables().all(|(_, slots)| slots <= self.largest);
        self.noting_failure(plan).filter(|plan| !plan.is_empty() && is_small(plan))
    }

    fn build(&self, tables: &Tables, plan: &Plan) -> std::result::Result<(), TableError> {
        let (free, began) = (Room::available(tables.folder())?, Instant::now());
        let crew = Crew { threads: NonZeroUsize::MIN, is_cancelled: &|| self.stopping.is_cancelled() };
        tables.build(plan, Room { disk: free.disk.saturating_sub(DISK_RESERVE), ..free }, &crew, |_| ())?;
        let table = plan.tables().last().map(|(table, _)| tracing::field::display(table));
        tracing::info!(table, ms = began.elapsed().as_millis(), "built an endgame table");
        Ok(())
    }

    fn noting_failure<T>(&self, result: std::result::Result<T, TableError>) -> Option<T> {
        if let Some(error) = result.as_ref().err().filter(|error| !matches!(error, TableError::Cancelled)) {
            tracing::warn!(%error, "an endgame table was not built");
            *lock(&self.failed_at) = Some(Instant::now());
        }
        result.ok()
    }
}

async fn blocking<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> Result<T> {
    tokio::task::spawn_blocking(work).await.map_err(|_| Error::bug("the build of a table panicked"))
}
