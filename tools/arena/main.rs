//! Plays matches between engines, with our referee. Each opening is played once with each colour.

mod contestant;
mod game;
mod standings;

use std::fs::File;
use std::io::Write;
use std::path::PathBuf;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use anyhow::Context;
use clap::Parser;
use qiju::ai::chess::network::{self, Network};
use qiju::ai::weights::{Weighed, Weights};
use qiju::rules::{Side, Variant, gomoku, xiangqi};

use self::contestant::Contestant;
use self::standings::Standings;

/// A contestant is `qiju`, `level:N`, `nodes:N`, `uci:COMMAND[,OPTION=VALUE...]` (also for UCCI) or
/// `gomocup:COMMAND`.
#[derive(Parser)]
pub struct Match {
    variant: Variant,
    challenger: Contestant,
    opponent: Contestant,
    #[arg(long, default_value_t = 100)]
    games: u64,
    /// The time for each move
    #[arg(long, default_value_t = 100)]
    millis: u64,
    /// How many games run at once
    #[arg(long, default_value_t = 1)]
    threads: usize,
    /// Picks the openings
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// The largest lead, in centipawns, that an opening may give
    #[arg(long, default_value_t = 60)]
    balance: i32,
    /// Write the games here as PGN, with the movers' scores, for the tuner
    #[arg(long)]
    record: Option<PathBuf>,
    /// Evaluate with these weights, or this network, instead of the built-in ones
    #[arg(long)]
    weights: Option<PathBuf>,
}

impl Match {
    /// Self-play for the tuner, where many games count for more than fair ones.
    fn is_rehearsal(&self) -> bool {
        self.challenger == self.opponent && matches!(self.challenger, Contestant::Nodes(_))
    }

    fn move_time(&self) -> Duration {
        Duration::from_millis(self.millis)
    }
}

fn main() -> anyhow::Result<()> {
    let rules = Match::parse();
    if let Some(path) = &rules.weights {
        let bytes = std::fs::read(path).with_context(|| path.display().to_string())?;
        let text = String::from_utf8_lossy(&bytes);
        match rules.variant {
            Variant::Chess | Variant::Chess960 => {
                _ = network::IN_USE.set(Network::read(&bytes).context("the network has another shape")?);
            }
            variant if variant.gomoku_rule().is_some() => weigh_with::<gomoku::Board>(&text),
            _ => weigh_with::<xiangqi::Board>(&text),
        }
    }
    let record = rules.record.as_ref().map(File::create).transpose()?;
    let (next_pair, results) = (AtomicU64::new(0), Mutex::new((Standings::default(), record)));
    let play_pairs = || {
        while let pair = next_pair.fetch_add(1, Ordering::Relaxed)
            && pair < rules.games.div_ceil(2)
        {
            let seed = rules.seed << 32 | pair;
            let opening = game::opening(&rules, seed)?;

            for side in Side::BOTH {
                // A contestant that plays itself would only repeat its game, so it gets another opening.
                let opening = if rules.challenger == rules.opponent && side == Side::Second {
                    game::opening(&rules, !seed)?
                } else {
                    opening.clone()
                };
                let played = game::play(&rules, opening, side, seed)?;
                let (standings, record) = &mut *results.lock().expect("no thread panics with the lock");
                standings.add(played.winner.map(|winner| winner == side));
                record.iter_mut().try_for_each(|file| file.write_all(played.pgn().as_bytes()))?;
                eprintln!("{standings}");
            }
        }
        anyhow::Ok(())
    };
    std::thread::scope(|scope| {
        let threads: Vec<_> = (0..rules.threads).map(|_| scope.spawn(play_pairs)).collect();
        threads.into_iter().try_for_each(|thread| thread.join().expect("a game does not panic"))
    })?;
    println!("{}", results.lock().expect("the games are over").0);
    Ok(())
}

fn weigh_with<B: Weighed>(text: &str) {
    B::weights().get_or_init(|| Weights::read(B::TERMS, text));
}
