//! Fits a network to games. Each thread finds the gradient of its own share of a batch.

use anyhow::ensure;
use fearless_simd::{Level, dispatch};
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::SliceRandom;

use super::adam::Adam;
use super::examples::{Examples, Lesson};
use super::model::Model;
use super::{Trainable, Training};

const BATCH: usize = 4_096;

/// The first steps of the descent, in a unit's range.
const STEP: f32 = 0.002;

/// The newest games, one in this many, are kept out of the fit, to show whether it generalises.
const HELD_OUT: usize = 100;

/// Only games are kept in memory. The positions of so many are made and shuffled at a time.
const GAMES_AT_A_TIME: usize = 16_384;

/// An epoch is this many passes over the games, each of which takes its part of the positions at random. That spreads
/// a game's positions, which are much alike, over the epoch.
const PASSES: u32 = 4;

struct Learner {
    chance: Xoshiro256PlusPlus,
    examples: Examples,
    slopes: Model,
    error: f64,
    seen: usize,
}

/// Gives the file of the network, which starts from the one in `before`, or at random if that is all zeros.
pub fn learn<B: Trainable>(
    training: &Training,
    mut games: Vec<Lesson<B>>,
    before: &[u8],
) -> anyhow::Result<Vec<u8>> {
    let (mut chance, mut held_out) = (Xoshiro256PlusPlus::seed_from_u64(training.seed), Examples::default());
    held_out.draw(&games.split_off(games.len() - games.len().div_ceil(HELD_OUT)), 1, &mut chance);
    let positions: usize = games.iter().map(Lesson::positions).sum();
    ensure!(positions >= BATCH && !held_out.list.is_empty(), "a network needs at least {BATCH} positions");
    let held_out_error = |model: &Model| {
        dispatch!(Level::new(), simd => model.assess(simd, &held_out, &held_out.list, None))
            / held_out.list.len() as f64
    };

    let sizes = typical_sizes::<B>(&held_out);
    let is_new = before.iter().all(|&byte| byte == 0);
    let mut model = if is_new { Model::random::<B>(&sizes, &mut chance) } else { Model::decode::<B>(before) };
    let mut adam = Adam::new(Model::zero::<B>(), sizes, training.decay);
    let learner = |_| Learner {
        chance: Xoshiro256PlusPlus::from_rng(&mut chance),
        examples: Examples::default(),
        slopes: Model::zero::<B>(),
        error: 0.0,
        seen: 0,
    };
    let mut learners: Vec<_> = (0..training.threads()).map(learner).collect();
    eprintln!("{positions} positions; held-out error {:.6}", held_out_error(&model));

    let (mut done, all) = (0, positions * training.epochs.get());
    for epoch in 1..=training.epochs.get() {
        for _ in 0..PASSES {
            games.shuffle(&mut chance);
            for games in games.chunks(GAMES_AT_A_TIME) {
                let batches = draw(&mut learners, games);
                for batch in 0..batches {
                    let step = STEP * training.pace * (1.0 - done as f32 / all as f32).max(0.0);
                    done += assess(&mut learners, &model, (batch, batches));
                    let mut slopes: Vec<_> = learners.iter_mut().map(|learner| &mut learner.slopes).collect();
                    dispatch!(Level::new(), _ => adam.descend(&mut model, &mut slopes, step));
                }
            }
        }
        let error: f64 = learners.iter_mut().map(|learner| std::mem::take(&mut learner.error)).sum();
        eprintln!(
            "epoch {epoch}: error {:.6}; held-out error {:.6}",
            error / positions as f64,
            held_out_error(&model)
        );
    }
    Ok(model.encode())
}

/// Shares the games out, and gives the number of batches that their positions make.
fn draw<B: Trainable>(learners: &mut [Learner], games: &[Lesson<B>]) -> usize {
    let threads = learners.len();
    on_all_threads(learners, |number, Learner { examples, chance, .. }| {
        dispatch!(Level::new(), _ => examples.draw(share(games, number, threads), PASSES, chance));
    });
    learners.iter().map(|learner| learner.examples.list.len()).sum::<usize>().div_ceil(BATCH)
}

/// Finds the slopes of one batch, and gives its size.
fn assess(learners: &mut [Learner], model: &Model, (batch, batches): (usize, usize)) -> usize {
    on_all_threads(learners, |_, Learner { examples, slopes, error, seen, .. }| {
        let part = share(&examples.list, batch, batches);
        *error += dispatch!(Level::new(), simd => model.assess(simd, examples, part, Some(slopes)));
        *seen = part.len();
    });
    learners.iter().map(|learner| learner.seen).sum()
}

fn share<T>(items: &[T], number: usize, shares: usize) -> &[T] {
    &items[items.len() * number / shares..items.len() * (number + 1) / shares]
}

fn on_all_threads(learners: &mut [Learner], work: impl Fn(usize, &mut Learner) + Sync) {
    let (work, mut learners) = (&work, learners.iter_mut().enumerate());
    std::thread::scope(|scope| {
        let own = learners.next();
        learners.for_each(|(number, learner)| drop(scope.spawn(move || work(number, learner))));
        own.into_iter().for_each(|(number, learner)| work(number, learner));
    });
}

/// How many times each input counts when it counts at all.
fn typical_sizes<B: Trainable>(examples: &Examples) -> Vec<f32> {
    let mut totals = vec![(1.0, 1.0); B::INPUTS];
    for &([index, _], times) in &examples.inputs {
        let (sum, seen) = &mut totals[usize::from(index)];
        (*sum, *seen) = (*sum + times, *seen + 1.0);
    }
    totals.into_iter().map(|(sum, seen)| sum / seen).collect()
}
