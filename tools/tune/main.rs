//! Fits the weights of gomoku's evaluation to games, and prints them as `weights.txt` has them.

mod fit;
mod games;

use std::path::PathBuf;

use anyhow::Context;
use clap::Parser;
use qiju::ai::gomoku::evaluation;

#[derive(Parser)]
pub struct Tuning {
    /// Files of records, in any format that can be imported. A comment that is a number is a search's score for the first side, as the arena writes it
    #[arg(required = true)]
    games: Vec<PathBuf>,
    /// Start from these weights, instead of the built-in ones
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
}

fn main() -> anyhow::Result<()> {
    let tuning = &Tuning::parse();
    let start = match &tuning.weights {
        Some(path) => {
            let text = std::fs::read_to_string(path).with_context(|| path.display().to_string())?;
            evaluation::read(&text).context("the weights are not those of this evaluation")?
        }
        None => *evaluation::weights(),
    };
    print!("{}", evaluation::write(&fit::fit(tuning, games::read(tuning)?, &start)));
    Ok(())
}
