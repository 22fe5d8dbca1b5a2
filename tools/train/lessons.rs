//! Turns games into the positions to learn, each with how it turned out.

use anyhow::Context;
use qiju::rules::Side;
use rand::{Rng, RngExt};

use super::examples::Examples;
use super::folder::Game;
use super::trainable::{Trainable, position};

/// The lead, in centipawns, that makes the odds e to 1. It fixes the scale of the evaluation.
pub const SPREAD: f32 = 200.0;

pub fn expectation(lead: f32) -> f32 {
    1.0 / (1.0 + (-lead / SPREAD).exp())
}

/// A game that is ready to be learnt from.
pub struct Lesson<B: Trainable> {
    start: B,
    /// Each move, and the mover's share of the point if the position before it is one to learn.
    plies: Vec<(B::Move, Option<f32>)>,
}

impl<B: Trainable> Lesson<B> {
    /// Adds one in `parts` of its positions, at random.
    #[inline(always)]
    pub fn draw(&self, examples: &mut B::Examples, parts: u32, chance: &mut impl Rng) {
        let mut board = self.start.clone();
        for &(mv, target) in &self.plies {
            if let Some(target) = target.filter(|_| chance.random_ratio(1, parts)) {
                examples.add(&board, mv, target, chance);
            }
            board.apply(mv);
        }
    }
}

pub fn lessons<B: Trainable>(games: &[Game], hindsight: f32) -> anyhow::Result<Vec<Lesson<B>>> {
    games.iter().map(|game| lesson(game, hindsight)).collect()
}

/// A position's target blends the scores that followed it, the nearer the more, and at last the result (TD(λ)).
/// That keeps most of what the result says, without the noise of the mistakes in between.
fn lesson<B: Trainable>(game: &Game, hindsight: f32) -> anyhow::Result<Lesson<B>> {
    let start: B = position(game.variant, Some(&game.start_fen))?;
    let (mut board, mut plies) = (start.clone(), Vec::with_capacity(game.plies.len()));
    for &(packed, score) in &game.plies {
        let mv = board.read_packed(packed).context("a game has an illegal move")?;
        plies.push((mv, board.is_to_learn(mv, score).then_some(0.0)));
        board.apply(mv);
    }
    let result = f32::from(game.half_points) / 2.0;
    let mut share = if board.turn() == Side::First { result } else { 1.0 - result };
    for ((_, target), &(_, score)) in plies.iter_mut().zip(&game.plies).rev() {
        share = hindsight * (1.0 - share) + (1.0 - hindsight) * expectation(score.into());
        *target = target.and(Some(share));
    }
    Ok(Lesson { start, plies })
}

#[test]
fn a_target_blends_the_scores_after_a_position_with_the_result() {
    use qiju::ai::Searchable;
    use qiju::rules::{Board as _, Variant, xiangqi};

    let mut board: xiangqi::Board = position(Variant::Xiangqi, None).unwrap();
    let start_fen = board.fen();
    let plies = ["h2e2", "h9g7", "e2e6", "g7e6", "b0c2"].map(|text| {
        let mv = board.read_move(text).unwrap();
        board.apply(mv);
        (xiangqi::Board::pack(mv), 0)
    });
    let lost = lesson::<xiangqi::Board>(
        &Game { variant: Variant::Xiangqi, start_fen, plies: plies.into(), half_points: 0 },
        0.5,
    )
    .unwrap();
    let targets: Vec<_> = lost.plies.iter().map(|&(_, target)| target).collect();
    assert_eq!(targets, [Some(0.5 - 1.0 / 64.0), Some(0.5 + 1.0 / 32.0), None, None, Some(0.25)]);
}
