//! Fits an evaluation to games, and prints it: `weights.txt` for xiangqi and gomoku, `network.bin` for chess.

mod adam;
mod games;
mod linear;
mod network;

use std::io::Write;
use std::path::PathBuf;

use anyhow::bail;
use clap::Parser;
use qiju::rules::{GameHistory, Variant};

#[derive(Parser)]
pub struct Tuning {
    variant: Variant,
    /// Files of records, in any format that can be imported. A comment that is a number is a search's score for the first side, as the arena writes it
    #[arg(required = true)]
    games: Vec<PathBuf>,
    /// Start from these weights, instead of the built-in ones or a random network
    #[arg(long)]
    weights: Option<PathBuf>,
    #[arg(long, default_value_t = 25)]
    epochs: usize,
    /// Multiplies the steps of the descent
    #[arg(long, default_value_t = 1.0)]
    pace: f32,
    /// How much the rest of a game counts, against the search's score at each ply. At 1 only the result counts
    #[arg(long, default_value_t = 0.9)]
    hindsight: f32,
    /// How strongly a network's weights shrink. Fewer games need more
    #[arg(long, default_value_t = 0.35)]
    decay: f32,
}

fn main() -> anyhow::Result<()> {
    let tuning = &Tuning::parse();
    macro_rules! examples {
        ($game:path) => {
            games::read(tuning, |history| if let $game(game) = history { Some(game) } else { None })?
        };
    }
    let fitted = match tuning.variant {
        Variant::Xiangqi => linear::tune(tuning, examples!(GameHistory::Xiangqi))?,
        Variant::Gomoku => linear::tune(tuning, examples!(GameHistory::Gomoku))?,
        Variant::Chess => network::train(tuning, examples!(GameHistory::Chess))?,
        _ => bail!("weights are fitted for xiangqi, chess and gomoku"),
    };
    Ok(std::io::stdout().write_all(&fitted)?)
}
