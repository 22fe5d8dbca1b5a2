//! Servers to test, and a client that speaks to them briefly.

mod client;
mod crowd;
mod database;
mod events;
mod peer;
mod process;
mod relay;
mod tournament;

use std::net::TcpListener;
use std::ops::Deref;
use std::sync::Arc;
use std::sync::atomic::{AtomicI64, Ordering};
use std::time::Duration;

pub use client::{Client, Game, PASSWORD, Reply, path_of};
pub use crowd::Crowd;
pub use database::Database;
pub use events::{Events, Socket};
pub use peer::Peer;
pub use process::{Process, complaint, output, qiju};
use qiju::endgame::Tables;
use qiju::game::{PlayerId, Time};
use qiju::http::{Listeners, Policy, Tokenless};
use qiju::service::{Limits, Options, Services};
pub use relay::Relay;
use serde_json::{Value, json};
use tokio::sync::oneshot;
use tokio::task::JoinHandle;
pub use tournament::{OnlineBoard, Tournament};

/// 弃马十三着: red mates on the last move.
pub const MATING_GAME: [&str; 25] = [
    "h2e2", "h7e7", "h0g2", "h9g7", "i0i1", "i9h9", "i1d1", "h9h3", "d1d8", "b9a7", "a0a1", "b7b0", "b2b7",
    "g7h9", "e2e6", "f9e8", "a1d1", "e9f9", "d8d9", "e8d9", "d1f1", "e7f7", "f1f7", "f9e9", "b7e7",
];

/// Asserts that `got` has everything that the JSON names. Objects may have more.
macro_rules! assert_has {
    ($got:expr, $($wanted:tt)+) => {{
        let (got, wanted): (&serde_json::Value, _) = (&$got, serde_json::json!($($wanted)+));
        assert!($crate::support::has(got, &wanted), "wanted {wanted}\n   got {got}");
    }};
}
pub(crate) use assert_has;

pub fn has(got: &Value, wanted: &Value) -> bool {
    match (got, wanted) {
        (Value::Object(got), Value::Object(wanted)) => {
            wanted.iter().all(|(key, wanted)| got.get(key).is_some_and(|got| has(got, wanted)))
        }
        (Value::Array(got), Value::Array(wanted)) => {
            got.len() == wanted.len() && got.iter().zip(wanted).all(|(got, wanted)| has(got, wanted))
        }
        _ => got == wanted,
    }
}

/// The canonical moves of a position, game or save.
pub fn log(position: &Value) -> Vec<&str> {
    position["moves"]
        .as_array()
        .unwrap_or_else(|| panic!("{position}"))
        .iter()
        .map(|one| one["move"].as_str().unwrap())
        .collect()
}

/// Asks until there is an answer. The bound is only there to end a test that has failed.
pub async fn eventually<T>(mut ask: impl AsyncFnMut() -> Option<T>) -> T {
    for _ in 0..3_000 {
        if let Some(answer) = ask().await {
            return answer;
        }
        tokio::time::sleep(Duration::from_millis(10)).await;
    }
    panic!("it never happened");
}

/// As `--open` has it, so that a test needs no token to list games.
pub fn open() -> Policy {
    Policy { tokenless: Tokenless::Anyone, ..Policy::default() }
}

/// A server in this process, whose clock stands still until a test moves it. It derefs to a client without a token.
pub struct App {
    client: Client,
    pub database: Database,
    now: Arc<AtomicI64>,
    settings: (Policy, Options),
    running: Option<(oneshot::Sender<()>, JoinHandle<()>, Arc<Services>)>,
}

impl App {
    pub async fn start() -> App {
        App::with(open(), Limits::default()).await
    }

    /// With the default rules of access.
    pub async fn guarded() -> App {
        App::with(Policy::default(), Limits::default()).await
    }

    /// With an empty folder of endgame tables, in that of its database.
    pub async fn with_tables(policy: Policy, limits: Limits) -> App {
        let database = Database::new().await;
        let tables = Some(Tables::open(&database.folder.path().join("tables"), 16 << 20).unwrap().into());
        App::with_options(database, policy, Options { limits, tables, ..Options::default() }).await
    }

    pub async fn with(policy: Policy, limits: Limits) -> App {
        App::on(Database::new().await, policy, limits).await
    }

    pub async fn on(database: Database, policy: Policy, limits: Limits) -> App {
        App::with_options(database, policy, Options { limits, ..Options::default() }).await
    }

    pub async fn with_options(database: Database, policy: Policy, options: Options) -> App {
        let now = Arc::new(AtomicI64::new(1_800_000_000_000));
        let mut app =
            App { client: Client::new(), database, now, settings: (policy, options), running: None };
        app.resume().await;
        app
    }

    /// Another server on the same database, whose clock is ahead by so much.
    pub async fn beside(&self, millis: i64) -> App {
        let now = Arc::new(AtomicI64::new(self.now.load(Ordering::SeqCst) + millis));
        let (database, settings) = (self.database.same(), self.settings.clone());
        let mut app = App { client: Client::new(), database, now, settings, running: None };
        app.resume().await;
        app
    }

    pub fn services(&self) -> &Services {
        &self.running.as_ref().unwrap().2
    }

    /// A client with a token of `local`.
    pub async fn owner(&self) -> Client {
        let token = self.services().accounts.add_token(&PlayerId::local(), false).await.unwrap();
        self.bearing(&json!(token.reveal()))
    }

    pub fn pass_time(&self, millis: i64) {
        self.now.fetch_add(millis, Ordering::SeqCst);
    }

    pub async fn stop(&mut self) {
        let (stop, stopped, _) = self.running.take().unwrap();
        drop(stop);
        stopped.await.unwrap();
    }

    pub async fn resume(&mut self) {
        let (now, (policy, options)) = (self.now.clone(), self.settings.clone());
        let clock = Arc::new(move || Time(now.load(Ordering::SeqCst)));
        let service = Services::start(&self.database.location(), Options { clock, ..options }).await.unwrap();
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        self.client.point_at(listener.local_addr().unwrap());
        let (stop, stopping) = oneshot::channel();
        let server =
            qiju::http::serve(Listeners { api: listener, metrics: None }, service.clone(), policy, async {
                _ = stopping.await;
                Duration::ZERO
            })
            .unwrap();
        let services = service.clone();
        let stopped = tokio::spawn(async move {
            server.await.unwrap();
            service.shut_down().await;
        });
        self.running = Some((stop, stopped, services));
    }

    /// An online game under way, as red and as black see it.
    pub async fn online_game(&self, mut settings: Value) -> (Game, Game) {
        (settings["mode"], settings["side"]) = (json!("online"), json!("red"));
        let red = self.new_player("红").await.new_game(settings).await;
        let black = self.new_player("黑").await;
        black
            .post(&format!("/v1/invites/{}/accept", red.first["invite"].as_str().unwrap()), json!({}))
            .await
            .ok();
        (red.clone(), red.seen_by(&black))
    }
}

impl Deref for App {
    type Target = Client;

    fn deref(&self) -> &Client {
        &self.client
    }
}
