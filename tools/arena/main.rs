//! Plays matches between engines, with our referee. Each opening is played once with each colour.

mod contestant;
mod cores;
mod game;
mod standings;

use std::fs::File;
use std::io::Write;
use std::path::PathBuf;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering};

use clap::Parser;
use qiju::rules::{Side, Variant};

use self::contestant::Contestant;
use self::standings::{Hypotheses, Standings};

/// A contestant is `qiju[:SETTING,...]`, `level:N`, `uci:COMMAND[,OPTION=VALUE...]` (also for UCCI) or
/// `gomocup:COMMAND`. The settings are `nodes=N` in place of time, `threads=N`, `odds=N` for N times the time, `even` for
/// an equal share of a clock at every move, and `network=FILE`.
#[derive(Parser)]
pub struct Match {
    variant: Variant,
    challenger: Contestant,
    opponent: Contestant,
    /// At most
    #[arg(long, default_value_t = 100)]
    games: u64,
    /// The time for each move
    #[arg(long, default_value_t = 100)]
    millis: u64,
    /// Start with so many milliseconds on a clock, to which the time for each move is added
    #[arg(long)]
    clock: Option<u64>,
    /// Stop once it is clear which of two gains in Elo the challenger's is nearer to, such as 0,10
    #[arg(long, allow_hyphen_values = true)]
    sprt: Option<Hypotheses>,
    /// How many games run at once. A move waits until there are cores for it
    #[arg(long, default_value_t = 1)]
    threads: usize,
    /// Picks the openings
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// The largest lead, in centipawns, that an opening may give
    #[arg(long, default_value_t = 60)]
    balance: i32,
    /// Write the games here as PGN, with the movers' scores
    #[arg(long)]
    record: Option<PathBuf>,
}

fn main() -> anyhow::Result<()> {
    let rules = Match::parse();
    let record = rules.record.as_ref().map(File::create).transpose()?;
    let (next_pair, results) = (AtomicU64::new(0), Mutex::new((Standings::new(rules.sprt), record)));
    let opening_for = |seed| cores::on_cores(1, || game::opening(&rules, seed));
    let play_pairs = || {
        while let pair = next_pair.fetch_add(1, Ordering::Relaxed)
            && pair < rules.games.div_ceil(2)
        {
            let seed = rules.seed << 32 | pair;
            let opening = opening_for(seed)?;
            // A contestant that plays itself would only repeat its game, so it gets another opening.
            let second =
                if rules.challenger == rules.opponent { opening_for(!seed)? } else { opening.clone() };
            let games = [
                game::play(&rules, opening, Side::First, seed)?,
                game::play(&rules, second, Side::Second, seed)?,
            ];

            let (standings, record) = &mut *results.lock().expect("no thread panics with the lock");
            if standings.verdict().is_none() {
                let half_points = |side: Side| {
                    games[side as usize].winner.map_or(1, |winner| 2 * usize::from(winner == side))
                };
                standings.add(Side::BOTH.map(half_points));
                eprintln!("{standings}");
            }
            if let Some(file) = record {
                games.iter().try_for_each(|game| file.write_all(game.pgn().as_bytes()))?;
            }
            if standings.verdict().is_some() {
                break;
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
