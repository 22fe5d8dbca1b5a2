//! Fits a network to games. Each thread finds the gradient of its own share of a batch.

use std::ops::Range;

use anyhow::ensure;
use fearless_simd::{Level, dispatch};
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::SliceRandom;
use rand::{Rng, SeedableRng};

use super::Training;
use super::adam::Adam;
use super::block::{Block, ZERO};
use super::examples::Examples;
use super::lessons::Lesson;
use super::trainable::Trainable;

/// The newest games, one in this many, are kept out of the fit, to show whether it generalises.
const HELD_OUT: usize = 100;

/// Only games are kept in memory. The positions of so many are made and shuffled at a time.
const GAMES_AT_A_TIME: usize = 16_384;

/// An epoch is this many passes over the games, each of which takes its part of the positions at random. That spreads
/// a game's positions, which are much alike, over the epoch.
const PASSES: u32 = 4;

struct Learner<E> {
    chance: Xoshiro256PlusPlus,
    examples: E,
    slopes: Vec<Block>,
    /// Of the epoch so far, over so many positions.
    error: f64,
    seen: usize,
}

/// Gives the file of the network, which starts from the one in `before`, or at random if that is all zeros.
pub fn learn<B: Trainable>(
    training: &Training,
    mut games: Vec<Lesson<B>>,
    before: &[u8],
) -> anyhow::Result<Vec<u8>> {
    ensure!(games.len() >= HELD_OUT, "a network needs at least {HELD_OUT} games");
    let (mut chance, mut held_out) =
        (Xoshiro256PlusPlus::seed_from_u64(training.seed), B::Examples::default());
    draw(&mut held_out, &games.split_off(games.len() - games.len() / HELD_OUT), 1, &mut chance);
    let held_out_error = |weights: &[Block]| {
        dispatch!(Level::new(), simd => held_out.assess(simd, weights, 0..held_out.count(), None))
            / held_out.count() as f64
    };

    let (sizes, is_new) = (held_out.sizes(), before.iter().all(|&byte| byte == 0));
    let mut weights =
        if is_new { B::Examples::first_weights(&sizes, &mut chance) } else { B::Examples::decode(before) };
    let mut adam = Adam::new(sizes, training.decay.unwrap_or(B::Examples::DECAY));
    let learner = |_| Learner {
        chance: Xoshiro256PlusPlus::from_rng(&mut chance),
        examples: B::Examples::default(),
        slopes: vec![ZERO; weights.len()],
        error: 0.0,
        seen: 0,
    };
    let mut learners: Vec<_> = (0..training.threads()).map(learner).collect();
    eprintln!("held-out error {:.6}", held_out_error(&weights));

    let (threads, mut left) = (learners.len(), 1.0);
    let all_games = (games.len() * training.epochs.get()) as f64 * f64::from(PASSES);
    for epoch in 1..=training.epochs.get() {
        for _ in 0..PASSES {
            games.shuffle(&mut chance);
            for games in games.chunks(GAMES_AT_A_TIME) {
                on_all_threads(&mut learners, |number, Learner { examples, chance, .. }| {
                    draw(examples, &games[share(games.len(), number, threads)], PASSES, chance);
                });
                let positions: usize = learners.iter().map(|learner| learner.examples.count()).sum();
                let batches = positions.div_ceil(B::Examples::BATCH);
                for batch in 0..batches {
                    assess(&mut learners, &weights, (batch, batches));
                    let step = B::Examples::STEP * training.pace * left as f32;
                    let mut slopes: Vec<_> = learners.iter_mut().map(|learner| &mut learner.slopes).collect();
                    dispatch!(Level::new(), _ => adam.descend(&mut weights, &mut slopes, step));
                    left -= games.len() as f64 / batches as f64 / all_games;
                }
            }
        }
        let error: f64 = learners.iter_mut().map(|learner| std::mem::take(&mut learner.error)).sum();
        let seen: usize = learners.iter_mut().map(|learner| std::mem::take(&mut learner.seen)).sum();
        let (error, held_out_error) = (error / seen as f64, held_out_error(&weights));
        eprintln!("epoch {epoch}: {seen} positions; error {error:.6}; held-out error {held_out_error:.6}");
    }
    Ok(B::Examples::encode(&weights))
}

/// Makes `examples` one in `parts` of the games' positions, in no order.
fn draw<B: Trainable>(examples: &mut B::Examples, games: &[Lesson<B>], parts: u32, chance: &mut impl Rng) {
    examples.clear();
    dispatch!(Level::new(), _ => for game in games {
        game.draw(examples, parts, chance);
    });
    examples.shuffle(chance);
}

/// Finds the slopes of one batch.
fn assess<E: Examples>(learners: &mut [Learner<E>], weights: &[Block], (batch, batches): (usize, usize)) {
    on_all_threads(learners, |_, Learner { examples, slopes, error, seen, .. }| {
        let part = share(examples.count(), batch, batches);
        *seen += part.len();
        *error += dispatch!(Level::new(), simd => examples.assess(simd, weights, part, Some(slopes)));
    });
}

fn share(items: usize, number: usize, shares: usize) -> Range<usize> {
    items * number / shares..items * (number + 1) / shares
}

fn on_all_threads<T: Send>(learners: &mut [T], work: impl Fn(usize, &mut T) + Sync) {
    let (work, mut learners) = (&work, learners.iter_mut().enumerate());
    std::thread::scope(|scope| {
        let own = learners.next();
        learners.for_each(|(number, learner)| drop(scope.spawn(move || work(number, learner))));
        own.into_iter().for_each(|(number, learner)| work(number, learner));
    });
}
