//! Use cases: who may, load, decide, commit, wake. No game is kept in memory between requests.
//!
//! Each folder is one service, named for what a user is doing. The files beside this one are what they share.

mod accounts;
mod call;
mod engines;
mod error;
mod games;
mod hub;
mod limits;
mod lists;
mod lobby;
mod pool;
mod quota;
mod records;
mod searches;
mod study;
mod turns;
mod upkeep;

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

pub use accounts::{Accounts, Token, digest};
pub use call::{Call, Caller, Proven, Viewer};
pub use engines::OutsideEngine;
pub use error::{Error, Result};
pub use games::access::named_ply;
pub use games::{Action, Choices, Described, Games, NewGame, Origin, SideChoice, Watcher, Watchers, goal_of};
pub use limits::Limits;
pub use lobby::{Invitation, Lobby};
use prometheus_client::metrics::gauge::Gauge;
use prometheus_client::registry::Registry;
pub use records::{Annotated, BulkExport, ImportOptions, NewSave, Records, Report, SaveEdit};
pub use study::{Review, Study};
use tokio::sync::mpsc;
use tokio_util::sync::CancellationToken;

use self::games::Computer;
use self::hub::Hub;
use self::lists::Lists;
use self::searches::Searches;
use self::upkeep::{Scheduler, Timekeeper, Work};
use crate::game::Time;
pub use crate::store::{
    Cursor, GameFilter, IdempotencyKey, KEY_LIFETIME, Location, OpenError, Page, PageRequest, Player,
    SaveFilter, Seated,
};
use crate::store::{Role, Store};

/// Tells the time. Tests bring their own.
pub type WallClock = Arc<dyn Fn() -> Time + Send + Sync>;

#[derive(Clone)]
pub struct Options {
    pub limits: Limits,
    pub clock: WallClock,
    /// Outside engines, each for one variant.
    pub engines: Vec<OutsideEngine>,
}

impl Default for Options {
    fn default() -> Options {
        Options {
            limits: Limits::default(),
            clock: Arc::new(|| Time(jiff::Timestamp::now().as_millisecond())),
            engines: Vec::new(),
        }
    }
}

/// The services of one database, and their life together.
pub struct Services {
    pub accounts: Arc<Accounts>,
    pub games: Arc<Games>,
    pub watchers: Arc<Watchers>,
    pub lobby: Arc<Lobby>,
    pub records: Arc<Records>,
    pub study: Arc<Study>,
    pub limits: Limits,
    store: Store,
    clock: WallClock,
    searches: Arc<Searches>,
    timekeeper: Arc<Timekeeper>,
    /// Cancelled when the server is asked to stop, and by `stopping`.
    draining: CancellationToken,
    /// Cancelled when what is still under way has to end.
    stopping: CancellationToken,
}

impl Services {
    /// Opens the database, gives running clocks back the time that no server ran, and starts the scheduler.
    pub async fn start(
        database: &Location,
        options: Options,
    ) -> std::result::Result<Arc<Services>, OpenError> {
        let (services, scheduler) = Services::assemble(database, Role::Server, options).await?;
        services.timekeeper.make_up_for_downtime().await?;
        services.store.keep_in_touch();
        tokio::spawn(services.stopping.clone().run_until_cancelled_owned(scheduler.run()));
        Ok(Arc::new(services))
    }

    /// For a command that works on the database beside any server, and leaves clocks and replies to that.
    pub async fn open(database: &Location) -> std::result::Result<Services, OpenError> {
        Ok(Services::assemble(database, Role::Tool, Options::default()).await?.0)
    }

    async fn assemble(
        database: &Location,
        role: Role,
        Options { limits, clock, engines }: Options,
    ) -> std::result::Result<(Services, Scheduler), OpenError> {
        let (hub, (work, waiting)) = (Arc::<Hub>::default(), mpsc::unbounded_channel());
        let announce = {
            let (hub, work, clock) = (hub.clone(), work.clone(), clock.clone());
            move |notice| match Work::called_for(&notice, clock()) {
                Some(called_for) => _ = work.send(called_for),
                None => hub.publish(notice),
            }
        };
        let store = Store::open(database, role, announce).await?;
        let stopping = CancellationToken::new();
        let draining = stopping.child_token();

        let searches = Arc::new(Searches::new(engines, limits));
        let lists = Lists::new(store.clone(), limits.queued_jobs);
        let timekeeper = Arc::new(Timekeeper::new(store.clone(), clock.clone()));
        let computer = Arc::new(Computer {
            store: store.clone(),
            clock: clock.clone(),
            hub: hub.clone(),
            searches: searches.clone(),
            timekeeper: timekeeper.clone(),
            stopping: stopping.clone(),
        });
        let games = Arc::new(Games {
            store: store.clone(),
            clock: clock.clone(),
            limits,
            lists: lists.clone(),
            timekeeper: timekeeper.clone(),
            computer: computer.clone(),
        });
        let study = Arc::new(Study {
            store: store.clone(),
            clock: clock.clone(),
            searches: searches.clone(),
            stopping: stopping.clone(),
        });
        let scheduler = Scheduler::new(
            store.clone(),
            clock.clone(),
            timekeeper.clone(),
            computer,
            study.clone(),
            (work, waiting),
        );
        let services = Services {
            accounts: Arc::new(Accounts { store: store.clone(), clock: clock.clone(), games: games.clone() }),
            watchers: Arc::new(Watchers::new(store.clone(), hub, limits, draining.clone())),
            lobby: Arc::new(Lobby { store: store.clone(), clock: clock.clone(), games: games.clone() }),
            records: Arc::new(Records::new(
                store.clone(),
                clock.clone(),
                limits,
                lists,
                searches.clone(),
                stopping.clone(),
            )),
            games,
            study,
            limits,
            store,
            clock,
            searches,
            timekeeper,
            draining,
            stopping,
        };
        Ok((services, scheduler))
    }

    pub fn now(&self) -> Time {
        (self.clock)()
    }

    /// Succeeds if a move could be stored now, and the server is not about to stop.
    pub async fn ready(&self) -> Result<()> {
        self.draining.run_until_cancelled(self.timekeeper.probe()).await.unwrap_or(Err(Error::Stopping))
    }

    /// Ends streams and long polls, and stops being [ready](Services::ready). Everything else goes on.
    pub fn drain(&self) {
        self.draining.cancel();
    }

    /// Ends searches, imports and the scheduler too. Requests under way can still commit.
    pub fn stop(&self) {
        self.stopping.cancel();
    }

    /// Returns once [`stop`](Services::stop) has been called.
    pub async fn stopped(&self) {
        self.stopping.cancelled().await;
    }

    /// Ends what [`start`](Services::start) began.
    pub async fn shut_down(&self) {
        self.stop();
        if let Err(error) = self.timekeeper.beat().await {
            tracing::warn!(?error, "the last heartbeat was not stored");
        }
        self.close().await;
    }

    pub async fn close(&self) {
        self.store.close().await;
    }

    /// The gauges hold their values of this moment, so each scrape registers them anew.
    pub fn register_metrics(&self, registry: &mut Registry) {
        self.store.register_metrics(registry);
        self.searches.pool.register_metrics(registry);
        for (name, help, quota) in [
            ("streams", "Open event streams and long polls", &self.watchers.streams),
            ("searches", "Searches, running or waiting", &self.searches.running),
            ("imports", "Imports under way", &self.records.imports),
        ] {
            let gauge: Gauge = Gauge::default();
            gauge.set(quota.total() as i64);
            registry.register(name, help, gauge);
        }
    }
}

/// What our locks guard is whole after every statement, so a panic elsewhere leaves it usable.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
