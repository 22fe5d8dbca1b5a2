//! What the computer thinks.

use serde::Serialize;
use utoipa::ToSchema;

use crate::ai::review::{self, Grade};
use crate::ai::{Analysis, Assessment, PrincipalVariation};
use crate::game::Millis;
use crate::http::request::Style;
use crate::rules::{Color, GameHistory, MoveText, NotationText};
use crate::service::Review;

#[derive(Serialize, ToSchema)]
#[schema(as = Line)]
pub struct LineView {
    #[serde(rename = "move")]
    #[schema(value_type = String, examples("h9g7"))]
    text: MoveText,
    #[schema(value_type = String, examples("马8进7"))]
    notation: NotationText,
    score: Assessment,
    /// It comes from an endgame table, and not from a search.
    exact: bool,
    /// The expected moves, beginning with `move`.
    #[schema(value_type = Vec<String>)]
    pv: Vec<MoveText>,
    /// The same moves as players write them.
    #[schema(value_type = Vec<String>)]
    pv_notation: Vec<NotationText>,
}

impl LineView {
    pub fn new(position: &GameHistory, line: &PrincipalVariation, style: Style) -> LineView {
        let pv_notation = position.notate(&line.moves, style.notation);
        let notation = pv_notation.first().copied().unwrap_or_default();
        LineView {
            text: line.moves[0],
            notation,
            score: line.score,
            exact: line.is_exact,
            pv: line.moves.clone(),
            pv_notation,
        }
    }
}

#[derive(Serialize, ToSchema)]
#[schema(as = Analysis)]
pub struct AnalysisView {
    /// Best first. Empty if the game is over.
    lines: Vec<LineView>,
    depth: u8,
    nodes: u64,
    time_ms: Millis,
}

impl AnalysisView {
    pub fn new(
        position: &GameHistory,
        Analysis { lines, depth, nodes, time }: &Analysis,
        style: Style,
    ) -> AnalysisView {
        let lines = lines.iter().map(|line| LineView::new(position, line, style)).collect();
        AnalysisView { lines, depth: *depth, nodes: *nodes, time_ms: Millis(time.as_millis() as u64) }
    }
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
enum ReviewState {
    Running,
    Done,
}

#[derive(Serialize, ToSchema)]
struct ReviewedMove {
    /// From 1.
    ply: usize,
    side: Color,
    #[serde(rename = "move")]
    #[schema(value_type = String)]
    text: MoveText,
    /// What the move is worth to the side that played it.
    score: Assessment,
    /// The move that the computer would have played.
    #[schema(value_type = Option<String>)]
    best: Option<MoveText>,
    #[schema(value_type = Option<String>)]
    best_notation: Option<NotationText>,
    best_score: Assessment,
    grade: Grade,
    /// The grade in the caller's language.
    #[schema(examples("缓着"))]
    label: String,
}

#[derive(Serialize, ToSchema)]
#[schema(as = Review)]
pub struct ReviewView {
    state: ReviewState,
    /// From 0 to 1.
    progress: f32,
    /// The version of the game that it is about.
    version: u64,
    /// Once it is done: the ply of the move that lost the most, if any was a mistake or worse.
    turning_point: Option<usize>,
    moves: Vec<ReviewedMove>,
}

impl ReviewView {
    pub fn new(review: &Review, style: Style) -> ReviewView {
        let game = &review.history;
        let graded_moves = review::grade_moves(game, &review.findings);
        let best_notations =
            game.notate_instead(graded_moves.iter().map(|graded| graded.best.best), style.notation);
        let moves =
            graded_moves.iter().zip(best_notations).enumerate().map(|(index, (graded, best_notation))| {
                ReviewedMove {
                    ply: index + 1,
                    side: game.variant().color(game.turn_at(index)),
                    text: game.texts()[index],
                    score: graded.score,
                    best: graded.best.best,
                    best_notation,
                    best_score: graded.best.score,
                    grade: graded.grade,
                    label: graded.grade.label().text(style.language).to_owned(),
                }
            });
        ReviewView {
            state: if review.is_done() { ReviewState::Done } else { ReviewState::Running },
            progress: review.findings.len() as f32 / (game.ply() + 1) as f32,
            version: review.version,
            turning_point: review::turning_point(&graded_moves).filter(|_| review.is_done()),
            moves: moves.collect(),
        }
    }
}
