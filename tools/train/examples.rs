//! Turns games into quiet positions, each with how it turned out, in the form that the model takes.

use anyhow::Context;
use qiju::ai::network::{FULL_PHASE, FULL_SCALE, InputSink};
use qiju::rules::Side;
use rand::seq::SliceRandom;
use rand::{Rng, RngExt};

use super::Trainable;
use super::folder::Game;
use super::openings::position;

/// The lead, in centipawns, that makes the odds e to 1. It fixes the scale of the evaluation.
pub const SPREAD: f32 = 200.0;

/// Beyond this lead a search has seen the end, which no evaluation can be asked to.
const DECIDED: u16 = 3_000;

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
    pub fn positions(&self) -> usize {
        self.plies.iter().filter(|(_, target)| target.is_some()).count()
    }
}

pub fn lessons<B: Trainable>(games: &[Game], hindsight: f32) -> anyhow::Result<Vec<Lesson<B>>> {
    games.iter().map(|game| lesson(game, hindsight)).collect()
}

/// A position's target blends the scores that followed it, the nearer the more, and at last the result (TD(λ)).
/// That keeps most of what the result says, without the noise of the mistakes in between.
fn lesson<B: Trainable>(game: &Game, hindsight: f32) -> anyhow::Result<Lesson<B>> {
    let start: B = position(Some(&game.start_fen))?;
    let (mut board, mut plies) = (start.clone(), Vec::with_capacity(game.plies.len()));
    for &(packed, score) in &game.plies {
        let mv = board.unpack(packed).context("a game has an illegal move")?;
        let is_quiet = !board.in_check() && board.gain(mv) == 0 && score.unsigned_abs() < DECIDED;
        plies.push((mv, is_quiet.then_some(0.0)));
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

/// An input's index in its own side's view and in the other's, and how many times it counts.
pub type Input = ([u16; 2], f32);

/// All is for the side to move first.
pub struct Example {
    /// Where its inputs start, where the other side's do, and where they end.
    bounds: [u32; 3],
    pub balance: f32,
    /// From 0 in the endgame to 1.
    pub phase: f32,
    /// By the side that leads.
    pub scales: [f32; 2],
    pub target: f32,
}

#[derive(Default)]
pub struct Examples {
    pub list: Vec<Example>,
    pub inputs: Vec<Input>,
    spare: Vec<Input>,
    /// Room for each side's, while a position is observed.
    sinks: [Inputs; 2],
}

#[derive(Default)]
struct Inputs(Vec<Input>);

impl InputSink for Inputs {
    #[inline(always)]
    fn add(&mut self, indexes: [usize; 2], times: i32) {
        if times != 0 {
            self.0.push((indexes.map(|index| index as u16), times as f32));
        }
    }
}

impl Examples {
    /// Becomes one in `parts` of the lessons' positions, in no order.
    #[inline(always)]
    pub fn draw<B: Trainable>(&mut self, lessons: &[Lesson<B>], parts: u32, chance: &mut impl Rng) {
        self.list.clear();
        self.inputs.clear();
        for lesson in lessons {
            let mut board = lesson.start.clone();
            for &(mv, target) in &lesson.plies {
                if let Some(target) = target.filter(|_| chance.random_ratio(1, parts)) {
                    self.add(&board, target, chance.random());
                }
                board.apply(mv);
            }
        }
        self.list.shuffle(chance);
        // The inputs follow, so that the model reads them in the order of the memory.
        let unshuffled = std::mem::replace(&mut self.inputs, std::mem::take(&mut self.spare));
        for Example { bounds, .. } in &mut self.list {
            let ([start, _, end], new_start) = (*bounds, self.inputs.len() as u32);
            self.inputs.extend_from_slice(&unshuffled[start as usize..end as usize]);
            *bounds = bounds.map(|bound| bound - start + new_start);
        }
        self.spare = unshuffled;
        self.spare.clear();
    }

    #[inline(always)]
    pub fn add<B: Trainable>(&mut self, board: &B, target: f32, mirrors: bool) {
        let [first, second] = &mut self.sinks;
        board.observe(mirrors, first, second);
        let (sides, start) = ([board.turn(), !board.turn()], self.inputs.len() as u32);
        let [middle, end] = sides.map(|side| {
            self.inputs.append(&mut self.sinks[side as usize].0);
            self.inputs.len() as u32
        });
        self.list.push(Example {
            bounds: [start, middle, end],
            balance: board.balance() as f32,
            phase: board.phase() as f32 / FULL_PHASE as f32,
            scales: sides.map(|leader| board.scale(leader) as f32 / FULL_SCALE as f32),
            target,
        });
    }

    /// The mover's, and the other side's.
    #[inline(always)]
    pub fn inputs_of(&self, example: &Example) -> [&[Input]; 2] {
        let [start, middle, end] = example.bounds.map(|bound| bound as usize);
        [&self.inputs[start..middle], &self.inputs[middle..end]]
    }
}

#[test]
fn a_target_blends_the_scores_after_a_position_with_the_result() {
    use qiju::ai::Searchable;
    use qiju::rules::{Board as _, xiangqi};

    let mut board: xiangqi::Board = position(None).unwrap();
    let start_fen = board.fen();
    let plies = ["h2e2", "h9g7", "e2e6", "g7e6", "b0c2"].map(|text| {
        let mv = board.read_move(text).unwrap();
        board.apply(mv);
        (xiangqi::Board::pack(mv), 0)
    });
    let lost =
        lesson::<xiangqi::Board>(&Game { start_fen, plies: plies.into(), half_points: 0 }, 0.5).unwrap();
    let targets: Vec<_> = lost.plies.iter().map(|&(_, target)| target).collect();
    assert_eq!(targets, [Some(0.5 - 1.0 / 64.0), Some(0.5 + 1.0 / 32.0), None, None, Some(0.25)]);
}
