//! Use cases: who may, load, decide, commit, wake. No game is kept in memory between requests.

mod call;
mod commands;
mod computer;
mod engines;
mod error;
mod follow;
mod games;
mod hub;
mod imports;
mod limits;
mod metrics;
mod online;
mod origin;
mod players;
mod pool;
mod records;
mod reviews;
mod saves;
mod scheduler;
mod study;
mod tally;
mod uptime;

use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Instant;

pub use call::{Call, Caller, Viewer};
pub use commands::Order;
pub use error::{Error, Result};
pub use follow::Follower;
pub use games::NewGame;
pub use imports::{ImportOptions, Report};
pub use limits::Limits;
pub use online::Invitation;
pub use origin::{Choices, Described, Origin, SideChoice, goal_of};
pub use players::{Token, digest};
pub use records::Annotated;
pub use reviews::Review;
pub use saves::{NewSave, SaveEdit};
use tokio::sync::mpsc;
use tokio_util::sync::CancellationToken;

use self::engines::Engines;
use self::hub::{Hub, Topic};
use self::pool::Pool;
use self::scheduler::Duty;
use self::tally::Tally;
use crate::game::Time;
use crate::rules::Variant;
pub use crate::store::{
    Cursor, GameFilter, IdempotencyKey, KEY_LIFETIME, Location, Page, PageRequest, Player, SaveFilter, Seated,
};
use crate::store::{Notice, OpenError, Store, StoreError};

/// Tells the time. Tests bring their own.
pub type WallClock = Arc<dyn Fn() -> Time + Send + Sync>;

#[derive(Clone)]
pub struct Options {
    pub limits: Limits,
    pub clock: WallClock,
    /// Outside engines, each for one variant.
    pub engines: Vec<(Variant, PathBuf)>,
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

#[derive(Debug, thiserror::Error)]
pub enum StartError {
    #[error(transparent)]
    Open(#[from] OpenError),
    #[error(transparent)]
    Store(#[from] StoreError),
}

pub struct Service {
    store: Store,
    hub: Arc<Hub>,
    pool: Pool,
    engines: Arc<Engines>,
    clock: WallClock,
    limits: Limits,
    streams: Tally,
    searches: Tally,
    imports: Tally,
    /// When the last heartbeat that was stored was sent.
    last_beat: Mutex<Instant>,
    refunding: tokio::sync::Mutex<()>,
    stopping: CancellationToken,
}

impl Service {
    /// Opens the database, gives running clocks back the time that no server ran, and starts the scheduler.
    pub async fn start(
        database: &Location,
        options: Options,
    ) -> std::result::Result<Arc<Service>, StartError> {
        let (duties, queue) = mpsc::unbounded_channel();
        let service = Arc::new(Service::new(database, options, duties.clone()).await?);
        service.make_up_for_downtime().await?;
        tokio::spawn(scheduler::run(service.clone(), duties, queue));
        Ok(service)
    }

    /// For a command that works on the database beside any server, and leaves clocks and replies to that.
    pub async fn open(database: &Location) -> std::result::Result<Service, StartError> {
        Service::new(database, Options::default(), mpsc::unbounded_channel().0).await
    }

    async fn new(
        database: &Location,
        options: Options,
        duties: mpsc::UnboundedSender<Duty>,
    ) -> std::result::Result<Service, StartError> {
        let (Options { limits, clock, engines }, hub) = (options, Arc::<Hub>::default());
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        Ok(Service {
            store: Store::open(database, announcer(hub.clone(), duties, clock.clone())).await?,
            hub,
            pool: Pool::new(cores, limits.queued_jobs),
            engines: Arc::new(Engines::new(engines)),
            clock,
            limits,
            streams: Tally::default(),
            searches: Tally::default(),
            imports: Tally::default(),
            last_beat: Mutex::new(Instant::now()),
            refunding: tokio::sync::Mutex::default(),
            stopping: CancellationToken::new(),
        })
    }

    pub fn now(&self) -> Time {
        (self.clock)()
    }

    pub fn limits(&self) -> Limits {
        self.limits
    }

    /// Ends streams, waits and searches. Requests under way can still commit.
    pub fn stop(&self) {
        self.stopping.cancel();
    }

    /// Ends what [`start`](Service::start) began.
    pub async fn shut_down(&self) {
        self.stop();
        if let Err(error) = self.beat().await {
            tracing::warn!(?error, "the last heartbeat was not stored");
        }
        self.close().await;
    }

    pub async fn close(&self) {
        self.store.close().await;
    }
}

fn announcer(hub: Arc<Hub>, duties: mpsc::UnboundedSender<Duty>, clock: WallClock) -> impl Fn(Notice) {
    move |notice| {
        Duty::announced_by(&notice, clock()).for_each(|duty| _ = duties.send(duty));
        match notice {
            Notice::Game { id, .. } => hub.publish(&Topic::Game(id)),
            Notice::Player(id) => hub.publish(&Topic::Player(id)),
            Notice::Missed => hub.publish_all(),
            Notice::Review(_) => {}
        }
    }
}

/// What our locks guard is whole after every statement, so a panic elsewhere leaves it usable.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
