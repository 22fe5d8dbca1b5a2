//! Fits an evaluation's weights to games (Texel's method), and prints them in the form of `weights.txt`.

mod fit;
mod samples;

use std::fmt::Write;
use std::path::PathBuf;

use anyhow::{Context, bail};
use clap::Parser;
use qiju::ai::weights::{Weighed, Weights};
use qiju::rules::{Position, Variant, chess, gomoku, xiangqi};

#[derive(Parser)]
pub struct Tuning {
    variant: Variant,
    /// PGN files. A comment that is a number is a search's score for the first side, as the arena writes it
    #[arg(required = true)]
    games: Vec<PathBuf>,
    /// Start from these weights instead of the built-in ones
    #[arg(long)]
    weights: Option<PathBuf>,
    #[arg(long, default_value_t = 25)]
    epochs: usize,
    /// The first steps of the descent, in the weights' own units
    #[arg(long, default_value_t = 1.5)]
    step: f32,
    /// How much the rest of a game counts, against the search's score at each ply. At 1 only the result counts
    #[arg(long, default_value_t = 0.9)]
    hindsight: f32,
    /// How strongly each weight is pulled back to where it started, which keeps rare terms sane
    #[arg(long, default_value_t = 5e-10)]
    pull: f32,
}

fn main() -> anyhow::Result<()> {
    let tuning = Tuning::parse();
    match tuning.variant {
        Variant::Xiangqi => tune::<xiangqi::Board>(&tuning, |position| {
            if let Position::Xiangqi(game) = position { Some(game.board()) } else { None }
        }),
        Variant::Chess => tune::<chess::Board>(&tuning, |position| {
            if let Position::Chess(game) = position { Some(game.board()) } else { None }
        }),
        Variant::Gomoku => tune::<gomoku::Board>(&tuning, |position| {
            if let Position::Gomoku(game) = position { Some(game.board()) } else { None }
        }),
        _ => bail!("weights are fitted for xiangqi, chess and gomoku"),
    }
}

fn tune<B: Weighed>(tuning: &Tuning, board: fn(&Position) -> Option<&B>) -> anyhow::Result<()> {
    let read = |path: &PathBuf| std::fs::read_to_string(path).with_context(|| path.display().to_string());
    let start = Weights::read(B::TERMS, &tuning.weights.as_ref().map_or(Ok(B::FITTED.to_owned()), read)?);
    let count = B::TERMS.iter().map(|(_, length)| length).sum();
    let start: Vec<_> = (0..count).map(|index| start.pair(index).map(|value| value as f32)).collect();

    let mut samples = Vec::new();
    for path in &tuning.games {
        samples::collect(tuning, &read(path)?, board, &mut samples);
    }
    let mut fitted = fit::fit(tuning, samples, &start).into_iter();

    let mut text = String::from(
        "# Middlegame/endgame weights in centipawns, fitted by tools/tune. The evaluation names the terms.\n",
    );
    for &(name, length) in B::TERMS {
        let pairs: Vec<_> = fitted
            .by_ref()
            .take(length)
            .map(|[middle, end]| format!("{}/{}", middle.round() as i32, end.round() as i32))
            .collect();
        let rows: Vec<_> =
            pairs.chunks(if length % 5 == 0 { 10 } else { 12 }).map(|row| row.join(" ")).collect();
        write!(text, "\n{name}\n{}\n", rows.join("\n"))?;
    }
    print!("{text}");
    Ok(())
}
