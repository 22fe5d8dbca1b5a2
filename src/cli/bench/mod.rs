//! `qiju bench`: loads a throw-away server on loopback, or the engines, so that an operator can size a machine.

mod busy;
mod client;
mod database;
mod games;
mod growth;
mod lobby;
mod long;
mod masters;
mod moves;
mod search;
mod server;
mod streams;
mod tournament;

use std::fmt;
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::{Args, Subcommand};

use self::server::Server;

#[derive(Args)]
pub struct Flags {
    /// What to measure; `moves` by default
    #[command(subcommand)]
    scenario: Option<Scenario>,
    /// Where the throw-away database goes. Choose the disk that the real one will use
    #[arg(long, env = "QIJU_FOLDER", default_value = ".", global = true)]
    folder: PathBuf,
}

#[derive(Subcommand)]
enum Scenario {
    /// Durable moves a second, from many clients at once. A long run reports memory each minute
    Moves {
        #[arg(long, env = "QIJU_CLIENTS", default_value_t = moves::CLIENTS)]
        clients: usize,
        #[arg(long, env = "QIJU_SECONDS", default_value_t = moves::SECONDS)]
        seconds: u64,
    },
    /// How long a move and a read take while the computer has all the work that it accepts
    Busy,
    /// Moves, reads, lists and start-up with very many stored games, against ten thousand
    Growth {
        #[arg(long, env = "QIJU_GAMES", default_value_t = 1_000_000)]
        games: usize,
    },
    /// Importing, searching and exploring very many games, against twenty thousand
    Database {
        #[arg(long, env = "QIJU_GAMES", default_value_t = 200_000)]
        games: usize,
        /// Another qiju program, to compare the rate of importing with
        #[arg(long, env = "QIJU_PEER")]
        peer: Option<PathBuf>,
    },
    /// The leaderboard's first page with very many players, against ten thousand
    Leaderboard {
        #[arg(long, env = "QIJU_PLAYERS", default_value_t = 1_000_000)]
        players: usize,
    },
    /// The memory that idle streams of players take
    Players {
        #[arg(long, env = "QIJU_COUNT", default_value_t = 10_000)]
        count: usize,
    },
    /// How soon a seek is paired beside very many that do not fit it, against ten
    Seeks {
        #[arg(long, env = "QIJU_COUNT", default_value_t = 10_000)]
        count: usize,
    },
    /// How long a round of a large online Swiss takes to pair and to start
    Tournament {
        #[arg(long, env = "QIJU_ENTRANTS", default_value_t = 500)]
        entrants: usize,
    },
    /// Reading a game of a thousand plies
    Long,
    /// Each engine's nodes to a fixed depth, which are the same on every machine, and its speed
    Search,
    /// The memory that open event streams take, and how soon a move reaches its watcher
    Streams {
        #[arg(long, env = "QIJU_COUNT", default_value_t = 5_000)]
        count: usize,
    },
}

#[tokio::main(flavor = "current_thread")]
pub async fn run(flags: Flags) -> anyhow::Result<()> {
    rlimit::increase_nofile_limit(u64::MAX)?;
    let (folder, usual) =
        (&flags.folder, Scenario::Moves { clients: moves::CLIENTS, seconds: moves::SECONDS });
    let report = match flags.scenario.unwrap_or(usual) {
        Scenario::Moves { clients, seconds } => {
            on_new_server(folder, async |server| {
                moves::measure(server, clients, Duration::from_secs(seconds)).await
            })
            .await
        }
        Scenario::Busy => on_new_server(folder, busy::measure).await,
        Scenario::Growth { games } => growth::measure(folder, games).await,
        Scenario::Database { games, peer } => database::measure(folder, games, peer.as_deref()).await,
        Scenario::Leaderboard { players } => lobby::leaderboard(folder, players).await,
        Scenario::Players { count } => lobby::idle_streams(&Server::start(folder)?, count).await,
        Scenario::Seeks { count } => lobby::seeks(folder, count).await,
        Scenario::Tournament { entrants } => {
            on_new_server(folder, async |server| tournament::measure(server, entrants).await).await
        }
        Scenario::Long => on_new_server(folder, long::measure).await,
        Scenario::Search => search::measure(),
        Scenario::Streams { count } => {
            on_new_server(folder, async |server| streams::measure(server, count).await).await
        }
    };
    super::print(&(report? + "\n"))
}

async fn on_new_server(
    folder: &Path,
    measure: impl AsyncFnOnce(&Server) -> anyhow::Result<String>,
) -> anyhow::Result<String> {
    let server = Server::start(folder)?;
    Ok(format!("{}\nserver: {}", measure(&server).await?, server.footprint()))
}

/// A line of a report: the medians on a small and on a large server, and their ratio.
fn comparison(name: &str, times: [Latencies; 2]) -> String {
    let [few, many] = times.map(|times| times.percentile(50));
    format!("\n{name:<26}{few:>8.2}{many:>8.2}{:>8.2}", many / few)
}

#[derive(Default)]
struct Latencies(Vec<Duration>);

impl Latencies {
    /// In milliseconds.
    fn percentile(&self, rank: usize) -> f64 {
        let mut sorted = self.0.clone();
        sorted.sort_unstable();
        sorted.get(sorted.len() * rank / 100).map_or(f64::NAN, |time| time.as_secs_f64() * 1e3)
    }
}

impl fmt::Display for Latencies {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "median {:.2} ms, p99 {:.2} ms", self.percentile(50), self.percentile(99))
    }
}
