//! Judging the moves of a game by how much of the point each one gave away.

use std::sync::atomic::AtomicBool;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{Assessment, Engine, Limits};
use crate::rules::{Message, MoveText, Position, message};

/// A node budget, so that load does not change a review.
const EFFORT: Limits = Limits { nodes: 80_000, ..Limits::within(Duration::from_secs(5)) };

/// The lead, in centipawns, that makes the odds e to 1.
const SPREAD: f32 = 250.0;

/// What a search of one position found.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Finding {
    pub score: Assessment,
    /// `None` where the game is over.
    pub best: Option<MoveText>,
}

/// `good` (好棋), `inaccuracy` (缓着), `mistake` (错着) or `blunder` (漏着).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Grade {
    Good,
    Inaccuracy,
    Mistake,
    Blunder,
}

impl Grade {
    /// By the share of a point that a move must lose to get it.
    const THRESHOLDS: [(Grade, f32); 3] =
        [(Grade::Blunder, 0.25), (Grade::Mistake, 0.14), (Grade::Inaccuracy, 0.06)];

    pub fn label(self) -> Message {
        match self {
            Grade::Good => message!("good", "好棋"),
            Grade::Inaccuracy => message!("inaccuracy", "缓着"),
            Grade::Mistake => message!("mistake", "错着"),
            Grade::Blunder => message!("blunder", "漏着"),
        }
    }
}

pub struct Judgement {
    /// For the mover.
    pub score: Assessment,
    pub best: Finding,
    pub grade: Grade,
    loss: f32,
}

pub fn examine(game: &Position, plies: impl Iterator<Item = usize>, cancelled: &AtomicBool) -> Vec<Finding> {
    let mut engine = Engine::default();
    let finding = |ply| {
        let position = game.until(ply);
        // A record may play on past a repetition, so only at the end does one count.
        let outcome = if ply == game.ply() { position.verdict() } else { None };
        let score = match outcome.as_ref().and_then(|outcome| outcome.winner) {
            Some(winner) if winner == position.turn() => Assessment::Centipawns(super::score::FOUL),
            Some(_) => Assessment::Mate(0),
            None => Assessment::Centipawns(0),
        };
        let best = outcome
            .is_none()
            .then(|| engine.analyse(&position, EFFORT, cancelled).lines.into_iter().next())
            .flatten();
        best.map_or(Finding { score, best: None }, |line| Finding {
            score: line.score,
            best: Some(line.moves[0]),
        })
    };
    plies.map(finding).collect()
}

/// Judges each move that has a finding before and after it.
pub fn judge(moves: &[MoveText], findings: &[Finding]) -> Vec<Judgement> {
    let expectation = |score: Assessment| 1.0 / (1.0 + (-score.centipawns() as f32 / SPREAD).exp());
    let judgement = |(mv, around): (&MoveText, &[Finding])| {
        let (best, score) = (around[0], around[1].score.before_the_move());
        // In jieqi the move that was played also names the piece that it turned up.
        let loss = if best.best.is_some_and(|best| {
            mv.strip_prefix(best.as_str()).is_some_and(|piece| !piece.starts_with(char::is_numeric))
        }) {
            0.0
        } else {
            expectation(best.score) - expectation(score)
        };
        let grade = Grade::THRESHOLDS
            .iter()
            .find(|&&(_, least)| loss >= least)
            .map_or(Grade::Good, |&(grade, _)| grade);
        Judgement { score, best, grade, loss }
    };
    moves.iter().zip(findings.windows(2)).map(judgement).collect()
}

/// The ply, from 1, of the move that lost the most, if it was at least a mistake.
pub fn turning_point(judgements: &[Judgement]) -> Option<usize> {
    let errors = judgements.iter().zip(1..).filter(|(judgement, _)| judgement.grade >= Grade::Mistake);
    errors.max_by(|(a, _), (b, _)| a.loss.total_cmp(&b.loss)).map(|(_, ply)| ply)
}
