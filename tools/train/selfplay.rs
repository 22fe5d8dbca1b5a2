//! The engine plays itself, on all threads. Many games count for more here than good ones.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};
use qiju::ai::network::Network;
use qiju::ai::{Engine, SearchLimits};
use qiju::rules::{History, Side};
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

use super::Training;
use super::folder::{Game, GameFile};
use super::openings::Openings;
use super::trainable::Trainable;

/// A search may take this many times its nodes to finish its depth.
const OVERRUN: u64 = 4;

/// An opening that gives a larger lead teaches too little.
const LARGEST_FIRST_LEAD: i32 = 600;

/// A game is won once a side has been this far ahead for this many plies.
const WINNING_LEAD: i32 = 1_100;
const WINNING_PLIES: usize = 6;

/// It is drawn after this many plies without progress, or this many if it is level.
const IDLE_PLIES: usize = 50;
const LEVEL_PLIES: usize = 20;
const LEVEL_LEAD: i32 = 25;

/// Plays until `file` has as many games as a round should.
pub fn play<B: Trainable>(
    training: &Training,
    openings: &Openings<B>,
    network: Arc<Network>,
    mut file: GameFile,
) -> anyhow::Result<()> {
    let (before, wanted) = (file.read()?.len() as u64, training.games as u64);
    let style = ProgressStyle::with_template("{pos} of {len} games, {eta} to go")?;
    let (progress, file) =
        (ProgressBar::new(wanted).with_style(style).with_position(before), Mutex::new(file));
    let limits = SearchLimits {
        enough_nodes: training.nodes,
        nodes: training.nodes.saturating_mul(OVERRUN),
        ..SearchLimits::within(Duration::from_secs(600))
    };
    let play_games = |mut chance: Xoshiro256PlusPlus| {
        let mut engine = Engine::default().for_whole_game().with_network(Some(network.clone()));
        while progress.position() < wanted {
            if let Some(game) = play_out(&mut engine, openings.draw(&mut chance), limits) {
                file.lock().expect("no thread panics with the lock").add(&game)?;
                progress.inc(1);
            }
        }
        anyhow::Ok(())
    };
    let mut chance = Xoshiro256PlusPlus::seed_from_u64(training.seed ^ before);
    std::thread::scope(|scope| {
        let start = |_| {
            let chance = Xoshiro256PlusPlus::from_rng(&mut chance);
            scope.spawn(move || play_games(chance))
        };
        let threads: Vec<_> = (0..training.threads()).map(start).collect();
        threads.into_iter().try_for_each(|thread| thread.join().expect("a game does not panic"))
    })
}

/// `None` if the game is decided before it begins.
fn play_out<B: Trainable>(engine: &mut Engine, start: B, limits: SearchLimits) -> Option<Game> {
    let (mut history, mut plies, mut leads) = (History::new(start), Vec::new(), Vec::new());
    let winner = loop {
        let (mv, score) = engine.best_move(&history, limits)?;
        let score = score.centipawns();
        if plies.is_empty() && score.abs() > LARGEST_FIRST_LEAD {
            return None;
        }
        plies.push((B::packed(mv), score as i16));
        leads.push(if history.board().turn() == Side::First { score } else { -score });
        history.push(mv);

        let lately = |plies: usize, holds: fn(i32) -> bool| {
            leads.len() >= plies && leads.iter().rev().take(plies).all(|&lead| holds(lead))
        };
        let idle = history.board().idle_plies();
        match history.verdict() {
            Some(outcome) => break outcome.winner,
            None if lately(WINNING_PLIES, |lead| lead >= WINNING_LEAD) => break Some(Side::First),
            None if lately(WINNING_PLIES, |lead| lead <= -WINNING_LEAD) => break Some(Side::Second),
            None if idle >= LEVEL_PLIES && lately(LEVEL_PLIES, |lead| lead.abs() <= LEVEL_LEAD) => {
                break None;
            }
            None if idle >= IDLE_PLIES => break None,
            None => {}
        }
    };
    let half_points = winner.map_or(1, |winner| if winner == Side::First { 2 } else { 0 });
    Some(Game { variant: history.start().variant(), start_fen: history.start().fen(), plies, half_points })
}
