//! Grades a move by the worst that can be said of it: the share of the point that it gave away, a mate that it
//! missed or allowed, or the material that it lost. The first alone sees nothing in a game that is lopsided.

use serde::Serialize;
use utoipa::ToSchema;

use super::{Finding, as_chosen};
use crate::ai::Assessment::{self, Centipawns, Mate};
use crate::ai::score::Score;
use crate::ai::search::Searchable;
use crate::rules::{GameHistory, History, Message, message};

/// The lead, in centipawns, that makes the odds e to 1.
const SPREAD: f32 = 250.0;

/// The least share of a point that a move must give away for each grade.
const SHARES: [(Grade, f32); 3] = [(Grade::Blunder, 0.25), (Grade::Mistake, 0.14), (Grade::Inaccuracy, 0.06)];

/// The least material, in centipawns, that it must lose: about a chariot or queen, a horse or knight, an advisor.
const MATERIAL: [(Grade, Score); 3] =
    [(Grade::Blunder, 700), (Grade::Mistake, 280), (Grade::Inaccuracy, 150)];

/// Large scores swing from search to search, so a fall alone counts as material only from one part in so many.
const SWING_PARTS: Score = 3;

/// A mate in up to so many moves is one that a player can be asked to see.
const SHORT_MATE: u32 = 4;

/// `good` (好棋) for the best move, `fair` (平稳) for another that does no harm, `inaccuracy` (缓着), `mistake` (错着)
/// or `blunder` (漏着).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Grade {
    Good,
    Fair,
    Inaccuracy,
    Mistake,
    Blunder,
}

impl Grade {
    pub fn label(self) -> Message {
        match self {
            Grade::Good => message!("good", "好棋"),
            Grade::Fair => message!("fair", "平稳"),
            Grade::Inaccuracy => message!("inaccuracy", "缓着"),
            Grade::Mistake => message!("mistake", "错着"),
            Grade::Blunder => message!("blunder", "漏着"),
        }
    }

    /// The gravest grade of `scale` whose least is reached.
    fn on_scale<T: Copy>(scale: [(Grade, T); 3], reaches: impl Fn(T) -> bool) -> Grade {
        scale.into_iter().find(|&(_, least)| reaches(least)).map_or(Grade::Fair, |(grade, _)| grade)
    }
}

pub struct GradedMove {
    /// For the mover.
    pub score: Assessment,
    pub best: Finding,
    pub grade: Grade,
    share_lost: f32,
}

/// Grades each move that has a finding before and after it.
pub fn grade_moves(game: &GameHistory, findings: &[Finding]) -> Vec<GradedMove> {
    let for_captures = match game {
        GameHistory::Xiangqi(history) => grade_captures(history, findings),
        GameHistory::Jieqi(history) => grade_captures(history, findings),
        GameHistory::Chess(history) => grade_captures(history, findings),
        GameHistory::Gomoku(_) => vec![Grade::Fair; game.ply()],
    };
    let moves = game.texts().iter().zip(findings.array_windows()).zip(for_captures);
    moves
        .map(|((&played, [best, next]), for_capture)| {
            let score = best.score_of_move_to(next);
            let grade = match best.best {
                Some(mv) if mv != as_chosen(game, played) => by_scores(best.score, score).max(for_capture),
                // No better move is known, but one that is mated, or turns out badly, earns no praise.
                Some(_) if !matches!(score, Mate(..=0)) && !is_refuted(best.score, score) => Grade::Good,
                _ => Grade::Fair,
            };
            GradedMove { score, best: *best, grade, share_lost: share_lost(best.score, score) }
        })
        .collect()
}

/// The ply, from 1, of the move that lost the most, if it was at least a mistake.
pub fn turning_point(moves: &[GradedMove]) -> Option<usize> {
    let errors = moves.iter().zip(1..).filter(|(graded, _)| graded.grade >= Grade::Mistake);
    errors.max_by(|(a, _), (b, _)| a.share_lost.total_cmp(&b.share_lost)).map(|(_, ply)| ply)
}

/// Whether a move has turned out clearly worse than the search expected. A mate that it found stays proven.
pub(super) fn is_refuted(expected: Assessment, score: Assessment) -> bool {
    !matches!(expected, Mate(1..)) && by_scores(expected, score) > Grade::Fair
}

fn share_lost(best: Assessment, played: Assessment) -> f32 {
    let share = |score: Assessment| 1.0 / (1.0 + (-score.centipawns() as f32 / SPREAD).exp());
    share(best) - share(played)
}

fn by_scores(best: Assessment, played: Assessment) -> Grade {
    let by_length = |moves: i32, [at_once, short, long]: [Grade; 3]| match moves.unsigned_abs() {
        ..=1 => at_once,
        2..=SHORT_MATE => short,
        _ => long,
    };
    // A mate that only comes sooner or later than it had to is one grade lighter.
    let lost_or_allowed = [Grade::Blunder, Grade::Mistake, Grade::Inaccuracy];
    let shifted = [Grade::Mistake, Grade::Inaccuracy, Grade::Fair];
    let whatever_the_lead = match (best, played) {
        _ if played.centipawns() >= best.centipawns() => Grade::Fair,
        (Mate(missed @ 1..), Mate(1..)) => by_length(missed, shifted),
        (Mate(missed @ 1..), _) => by_length(missed, lost_or_allowed),
        (Mate(_), Mate(allowed)) => by_length(allowed, shifted),
        (Mate(_), Centipawns(_)) => Grade::Fair,
        (Centipawns(_), Mate(allowed)) => by_length(allowed, lost_or_allowed),
        (Centipawns(best), Centipawns(played)) => {
            let swing = best.abs().max(played.abs()) / SWING_PARTS;
            Grade::on_scale(MATERIAL, |least| best - played >= least.max(swing))
        }
    };
    Grade::on_scale(SHARES, |least| share_lost(best, played) >= least).max(whatever_the_lead)
}

/// Grades each move by what the best reply takes beyond what the move took. A sacrifice keeps the score, and so
/// is not counted; nor is material where mate comes anyway.
fn grade_captures<B: Searchable>(history: &History<B>, findings: &[Finding]) -> Vec<Grade> {
    let mut board = history.start().clone();
    let grade = |(&played, [best, next]): (&B::Move, &[Finding; 2])| {
        let taken = board.gain(played);
        board.apply(played);
        let costs = |material: Score| match (best.score, best.score_of_move_to(next)) {
            (Centipawns(best), Centipawns(played)) => best - played >= material / 2,
            (Mate(..=0), _) => false,
            (best, played) => played.centipawns() < best.centipawns(),
        };
        next.best.and_then(|reply| board.stored_move(&reply)).map_or(Grade::Fair, |reply| {
            Grade::on_scale(MATERIAL, |least| costs(least) && board.exchange_nets(reply, taken + least))
        })
    };
    history.moves().iter().zip(findings.array_windows()).map(grade).collect()
}
