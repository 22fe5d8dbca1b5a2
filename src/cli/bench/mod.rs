//! `qiju bench`: loads a throw-away server on loopback, so that an operator can size a machine.

mod busy;
mod client;
mod moves;
mod server;
mod streams;

use std::fmt;
use std::path::PathBuf;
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
    /// Durable moves a second, from many clients at once
    Moves {
        #[arg(long, env = "QIJU_CLIENTS", default_value_t = moves::CLIENTS)]
        clients: usize,
        #[arg(long, env = "QIJU_SECONDS", default_value_t = moves::SECONDS)]
        seconds: u64,
    },
    /// How long a move and a read take while the computer has all the work that it accepts
    Busy,
    /// The memory that open event streams take, and how soon a move reaches its watcher
    Streams {
        #[arg(long, env = "QIJU_COUNT", default_value_t = 5_000)]
        count: usize,
    },
}

#[tokio::main(flavor = "current_thread")]
pub async fn run(flags: Flags) -> anyhow::Result<()> {
    rlimit::increase_nofile_limit(u64::MAX)?;
    let server = Server::start(&flags.folder)?;
    let report = match flags
        .scenario
        .unwrap_or(Scenario::Moves { clients: moves::CLIENTS, seconds: moves::SECONDS })
    {
        Scenario::Moves { clients, seconds } => {
            moves::measure(&server, clients, Duration::from_secs(seconds)).await?
        }
        Scenario::Busy => busy::measure(&server).await?,
        Scenario::Streams { count } => streams::measure(&server, count).await?,
    };
    super::print(&format!("{report}\nserver memory: {}\n", server.memory()))
}

#[derive(Default)]
struct Latencies(Vec<Duration>);

impl fmt::Display for Latencies {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut sorted = self.0.clone();
        sorted.sort_unstable();
        let percentile = |rank: usize| {
            sorted.get(sorted.len() * rank / 100).map_or(f64::NAN, |time| time.as_secs_f64() * 1e3)
        };
        write!(f, "median {:.2} ms, p99 {:.2} ms", percentile(50), percentile(99))
    }
}
