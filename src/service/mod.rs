//! Use cases: who may, load, decide, commit, wake. No game is kept in memory between requests.
//!
//! Each folder is one service, named for what a user is doing. The files beside this one are what they share.

mod accounts;
mod call;
mod catalog;
mod cores;
mod endgames;
mod engines;
mod error;
mod games;
mod hub;
mod imports;
mod limits;
mod lists;
mod lobby;
mod outbound;
mod pool;
mod problems;
mod quota;
mod records;
mod searches;
mod streams;
mod study;
mod tournaments;
mod turns;
mod upkeep;
mod warm;
mod webhooks;

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

pub use accounts::{
    Accounts, AppUsers, GUESSES_AT_ONCE, JwtKeys, MOST_SESSIONS, NewLogin, Password, PlayerEdit, Profile,
    RecoveryCode, Renaming, SignIn, SignedIn, Token, Username, digest,
};
pub use call::{Call, Caller, Proven, Viewer};
pub use catalog::{
    Catalog, CollectionEdit, DEEPEST_COLLECTION, Exploration, Hit, Listing, MOST_COLLECTED, MOST_COLLECTIONS,
    Search, SeenCollection,
};
pub use engines::OutsideEngine;
pub use error::{Error, Result};
pub use games::access::named_ply;
pub use games::{Action, Choices, Described, Games, NewGame, Origin, SideChoice, goal_of};
pub use imports::{Content, Counts, ImportOptions, Imported, Imports, Progress, Report, Source, Sources};
pub use limits::Limits;
pub use lobby::{Invitation, Lobby, MOST_CHALLENGES, NewSeek};
pub use outbound::Outbound;
pub use problems::{Problems, Reader, standing};
use prometheus_client::metrics::gauge::Gauge;
use prometheus_client::registry::Registry;
pub use records::{Annotated, EditedTree, MoveTree, NewSave, Output, Records, SaveEdit};
pub use streams::{Broadcast, Feed, MOST_FIRST_EVENTS, Permit, Streams, TournamentUpdate, Update, Watcher};
pub use study::{Review, Study, Truth};
use tokio::sync::{Notify, mpsc};
use tokio_util::sync::CancellationToken;
pub use tournaments::{
    BoardEdit, EntryEdit, Instruction, Listed, Loaded, MOST_ARBITERS, Plan, Seen, TournamentFile,
    TournamentFormat, Tournaments,
};
pub use webhooks::Receiver;

use self::endgames::Endgames;
use self::games::Computer;
use self::hub::Hub;
use self::lists::Lists;
use self::searches::Searches;
use self::upkeep::{Scheduler, Timekeeper, Work};
use self::webhooks::Courier;
use crate::endgame::Tables;
use crate::game::Time;
pub use crate::store::{
    Board, Charter, Cursor, GameFilter, IdempotencyKey, KEY_LIFETIME, Location, OpenError, Page, PageRequest,
    Player, PostedSeek, Registration, Results, Rival, SaveFilter, Seated, Session, WEBHOOK_LIFETIME,
};
use crate::store::{Notice, Role, Store};

/// Tells the time. Tests bring their own.
pub type WallClock = Arc<dyn Fn() -> Time + Send + Sync>;

#[derive(Clone)]
pub struct Options {
    pub limits: Limits,
    pub clock: WallClock,
    /// Outside engines, each for one variant.
    pub engines: Vec<OutsideEngine>,
    /// Without a folder of endgame tables, none is used or built.
    pub tables: Option<Arc<Tables>>,
    pub app_users: Option<Arc<AppUsers>>,
    pub webhooks: Option<Arc<Receiver>>,
}

impl Default for Options {
    fn default() -> Options {
        Options {
            limits: Limits::default(),
            clock: Arc::new(|| Time(jiff::Timestamp::now().as_millisecond())),
            engines: Vec::new(),
            tables: None,
            app_users: None,
            webhooks: None,
        }
    }
}

/// The services of one database, and their life together.
pub struct Services {
    pub accounts: Arc<Accounts>,
    pub games: Arc<Games>,
    pub streams: Arc<Streams>,
    pub lobby: Arc<Lobby>,
    pub problems: Arc<Problems>,
    pub records: Arc<Records>,
    pub catalog: Arc<Catalog>,
    pub imports: Arc<Imports>,
    pub study: Arc<Study>,
    pub tournaments: Arc<Tournaments>,
    pub limits: Limits,
    store: Store,
    clock: WallClock,
    searches: Arc<Searches>,
    timekeeper: Arc<Timekeeper>,
    webhook_stored: Arc<Notify>,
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
        let (app_users, receiver) = (options.app_users.clone(), options.webhooks.clone());
        let role = Role::Server { sends_webhooks: receiver.is_some() };
        let (services, scheduler) = Services::assemble(database, role, options).await?;
        services.timekeeper.make_up_for_downtime().await?;
        services.store.keep_in_touch();
        services.keep_running(scheduler.run());
        if let Some(app_users) = app_users {
            services.keep_running(app_users.keep_keys_fresh());
        }
        if let Some(receiver) = receiver {
            let courier = Courier::new(services.store.clone(), services.clock.clone(), receiver);
            services.keep_running(courier.run(services.webhook_stored.clone()));
        }
        Ok(Arc::new(services))
    }

    fn keep_running(&self, work: impl Future<Output = ()> + Send + 'static) {
        tokio::spawn(self.stopping.clone().run_until_cancelled_owned(work));
    }

    /// For a command that works on the database beside any server, and leaves clocks and replies to that.
    pub async fn open(database: &Location) -> std::result::Result<Services, OpenError> {
        Ok(Services::assemble(database, Role::Tool, Options::default()).await?.0)
    }

    async fn assemble(
        database: &Location,
        role: Role,
        Options { limits, clock, engines, tables, app_users, .. }: Options,
    ) -> std::result::Result<(Services, Scheduler), OpenError> {
        let (hub, (work, waiting)) = (Arc::<Hub>::default(), mpsc::unbounded_channel());
        let webhook_stored = Arc::<Notify>::default();
        let announce = {
            let (hub, work, clock, webhook_stored) =
                (hub.clone(), work.clone(), clock.clone(), webhook_stored.clone());
            move |notice| match Work::called_for(&notice, clock()) {
                Some(called_for) => _ = work.send(called_for),
                None if notice == Notice::Webhook => webhook_stored.notify_one(),
                None => hub.publish(notice),
            }
        };
        let store = Store::open(database, role, announce).await?;
        let stopping = CancellationToken::new();
        let draining = stopping.child_token();

        let endgames = Endgames::new(tables, limits, stopping.clone());
        let searches = Arc::new(Searches::new(engines, endgames, limits));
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
        let catalog = Arc::new(Catalog::new(games.clone(), searches.clone()));
        let scheduler = Scheduler::new(
            store.clone(),
            clock.clone(),
            timekeeper.clone(),
            computer,
            study.clone(),
            catalog.clone(),
            (work, waiting),
        );
        let records = Arc::new(Records::new(
            store.clone(),
            clock.clone(),
            limits,
            lists.clone(),
            searches.clone(),
            catalog.clone(),
        ));
        let services = Services {
            accounts: Arc::new(Accounts::new(games.clone(), app_users)),
            streams: Arc::new(Streams::new(store.clone(), clock.clone(), hub, limits, draining.clone())),
            lobby: Arc::new(Lobby { store: store.clone(), clock: clock.clone(), games: games.clone() }),
            problems: Arc::new(Problems { store: store.clone(), lists }),
            tournaments: Arc::new(Tournaments {
                store: store.clone(),
                clock: clock.clone(),
                games: games.clone(),
                records: records.clone(),
            }),
            imports: Arc::new(Imports::new(
                store.clone(),
                limits,
                searches.clone(),
                catalog.clone(),
                stopping.clone(),
            )),
            records,
            catalog,
            games,
            study,
            limits,
            store,
            clock,
            searches,
            timekeeper,
            webhook_stored,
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
            ("streams", "Open event streams and long polls", &self.streams.open),
            ("searches", "Searches, running or waiting", &self.searches.running),
            ("imports", "Imports under way", &self.imports.admitted),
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
