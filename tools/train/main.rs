//! Makes the network of xiangqi, gomoku or chess. In each round the engine plays itself, and the network learns from the games.
//!
//! All that is done is kept in a folder, as `1.games`, `1.network`, `2.games` and so on. The same command goes on
//! from there, however the last one ended.

mod adam;
mod block;
mod examples;
mod folder;
mod learning;
mod lessons;
mod lines;
mod openings;
mod pieces;
mod selfplay;
mod trainable;

use std::num::NonZero;
use std::path::PathBuf;

use anyhow::{Context, bail};
use clap::Parser;
use qiju::ai::network::Network;
use qiju::rules::{Variant, chess, gomoku, xiangqi};

use self::folder::Folder;
use self::openings::Openings;
use self::trainable::Trainable;

#[derive(Parser)]
pub struct Training {
    /// xiangqi, gomoku (for all its rules) or chess
    variant: Variant,
    /// Where the games and networks are kept
    folder: PathBuf,
    /// Files of records, in any format that can be imported, whose openings the games start from
    #[arg(long, num_args = 1..)]
    openings: Vec<PathBuf>,
    /// Start from no knowledge but the material, or in gomoku the threats, instead of from the built-in network
    #[arg(long)]
    afresh: bool,
    #[arg(long, default_value_t = 6)]
    rounds: usize,
    /// In each round
    #[arg(long, default_value_t = 100_000)]
    games: usize,
    /// For each move
    #[arg(long, default_value_t = 600)]
    nodes: u64,
    /// How many of the latest rounds' games the network learns from
    #[arg(long, default_value = "6")]
    window: NonZero<usize>,
    #[arg(long, default_value = "4")]
    epochs: NonZero<usize>,
    /// Multiplies the steps of the descent
    #[arg(long, default_value_t = 1.0)]
    pace: f32,
    /// How much the rest of a game counts, against the search's score at each ply. At 1 only the result counts
    #[arg(long, default_value_t = 0.7)]
    hindsight: f32,
    /// How strongly the weights shrink. Fewer games need more. By default 0.2, and in gomoku 0.03
    #[arg(long)]
    decay: Option<f32>,
    /// By default one for each core
    #[arg(long)]
    threads: Option<NonZero<usize>>,
    /// Makes a run on one thread repeatable
    #[arg(long, default_value_t = rand::random(), hide_default_value = true)]
    seed: u64,
}

impl Training {
    fn threads(&self) -> usize {
        self.threads.or(std::thread::available_parallelism().ok()).map_or(1, usize::from)
    }
}

fn main() -> anyhow::Result<()> {
    let training = &Training::parse();
    let newest = match training.variant {
        Variant::Xiangqi => train::<xiangqi::Board>(training)?,
        Variant::Chess => train::<chess::Board>(training)?,
        Variant::Gomoku => train::<gomoku::Board>(training)?,
        _ => bail!("the networks are those of xiangqi, gomoku and chess"),
    };
    println!("{}", newest.display());
    Ok(())
}

/// Gives the path of the last round's network.
fn train<B: Trainable>(training: &Training) -> anyhow::Result<PathBuf> {
    let (folder, openings) = (Folder::open(&training.folder)?, Openings::<B>::read(&training.openings)?);
    let mut weights = if training.afresh { vec![0; B::FILE.len()] } else { B::FILE.to_vec() };
    for round in 1..=training.rounds {
        if let Some(finished) = folder.network(round)? {
            weights = finished;
            continue;
        }
        let player =
            Network::read::<B>(&weights).context("the folder's network is for another game or shape")?;
        selfplay::play(training, &openings, player.into(), folder.games(round)?)?;
        let mut games = Vec::new();
        for round in round.saturating_sub(training.window.get()) + 1..=round {
            games.extend(lessons::lessons::<B>(&folder.games(round)?.read()?, training.hindsight)?);
        }
        eprintln!("round {round}: learning from {} games", games.len());
        weights = learning::learn(training, games, &weights)?;
        folder.keep_network(round, &weights)?;
    }
    Ok(folder.network_path(training.rounds))
}

#[cfg(test)]
mod tests {
    use std::fs::read;

    use super::*;

    fn goes_from_nothing_to_a_network_and_on_from_there<B: Trainable>() {
        let place = tempfile::tempdir().unwrap();
        let run = |rounds: &str| {
            let flags = "--afresh --games 200 --nodes 1 --epochs 1 --threads 2 --rounds".split(' ');
            let variant = B::VARIANT.id();
            let words = ["train", &variant, place.path().to_str().unwrap()].into_iter().chain(flags);
            read(train::<B>(&Training::parse_from(words.chain([rounds]))).unwrap()).unwrap()
        };
        let games = || read(place.path().join("1.games")).unwrap();
        let (first, played) = (run("1"), games());
        let second = run("2");
        assert!(games() == played && run("1") == first, "a round that is over is left alone");
        assert!(second != first && Network::read::<B>(&second).is_some());
    }

    #[test]
    fn every_game_is_trained() {
        goes_from_nothing_to_a_network_and_on_from_there::<xiangqi::Board>();
        goes_from_nothing_to_a_network_and_on_from_there::<gomoku::Board>();
        goes_from_nothing_to_a_network_and_on_from_there::<chess::Board>();
    }
}
