//! What the rules say about a position.

use actix_web::HttpResponse;
use serde::Serialize;
use utoipa::ToSchema;

use super::{MoveView, negotiate, terminal};
use crate::game::Timing;
use crate::http::request::Style;
use crate::rules::xiangqi::Opening;
use crate::rules::{Color, Ending, Fault, GameHistory, MoveText, Outcome, Variant};

#[derive(Serialize, ToSchema)]
#[schema(as = GameResult)]
pub struct ResultView {
    /// Null for a draw.
    winner: Option<Color>,
    reason: Ending,
    /// The stones that won a gomoku game.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    line: Vec<String>,
}

impl ResultView {
    pub fn new(variant: Variant, Outcome { winner, reason, line }: &Outcome) -> ResultView {
        ResultView { winner: winner.map(|side| variant.color(side)), reason: *reason, line: line.clone() }
    }
}

/// The part of a position that lists show too.
#[derive(Serialize, ToSchema)]
pub struct PositionHead {
    variant: Variant,
    /// The width of a gomoku board.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    size: Option<usize>,
    #[schema(examples("rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR w - - 0 1"))]
    pub(super) start_fen: String,
    #[schema(examples("rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C2C4/9/RNBAKABNR b - - 1 1"))]
    fen: String,
    /// How many moves have been played, counting each side's.
    pub(super) ply: usize,
    turn: Color,
    /// Whether the side to move is in check.
    check: bool,
    result: Option<ResultView>,
    pub(super) opening: Option<OpeningView>,
}

/// A named opening of xiangqi. Its id is also that of a library entry.
#[derive(Serialize, ToSchema)]
#[schema(as = Opening)]
pub struct OpeningView {
    id: &'static str,
    #[schema(examples("中炮对屏风马"))]
    name: &'static str,
}

impl OpeningView {
    pub fn new(opening: &'static Opening, style: Style) -> OpeningView {
        OpeningView { id: opening.id, name: opening.name.text(style.language) }
    }
}

impl PositionHead {
    pub fn new(position: &GameHistory, outcome: Option<&Outcome>, style: Style) -> PositionHead {
        let variant = position.variant();
        PositionHead {
            variant,
            size: position.size(),
            start_fen: position.start_fen(),
            fen: position.fen(),
            ply: position.ply(),
            turn: variant.color(position.turn()),
            check: position.in_check(),
            result: outcome.map(|outcome| ResultView::new(variant, outcome)),
            opening: position.opening().map(|opening| OpeningView::new(opening, style)),
        }
    }
}

#[derive(Serialize, ToSchema)]
struct Forbidden {
    #[serde(rename = "move")]
    #[schema(value_type = String, examples("h8"))]
    text: MoveText,
    reason: Fault,
}

/// A position that has stood before. The third occurrence ends the game.
#[derive(Serialize, ToSchema)]
struct Repetition {
    count: usize,
    /// Who loses if the cycle is played again.
    offender: Option<Color>,
}

/// What the rules say about a start position and a list of moves.
#[derive(Serialize, ToSchema)]
#[schema(as = Position)]
pub struct PositionView {
    #[serde(flatten)]
    pub(super) head: PositionHead,
    /// The rows from the top, with a FEN letter or `.` for each point.
    board: Vec<String>,
    /// Empty once there is a result, and in a game that is not `playing`.
    #[schema(value_type = Vec<String>, examples(json!(["a6a5", "a9a7"])))]
    pub(super) legal_moves: Vec<MoveText>,
    /// Renju's banned points.
    forbidden: Vec<Forbidden>,
    repetition: Option<Repetition>,
    moves: Vec<MoveView>,
}

impl PositionView {
    pub fn new(
        position: &GameHistory,
        outcome: Option<&Outcome>,
        timings: &[Timing],
        style: Style,
    ) -> PositionView {
        let moves = position.moves(style.notation).into_iter().enumerate();
        let (legal_moves, forbidden) = if outcome.is_none() {
            (position.legal_moves(), position.forbidden())
        } else {
            Default::default()
        };
        let color = |side| position.variant().color(side);
        PositionView {
            head: PositionHead::new(position, outcome, style),
            board: position.rows(),
            moves: moves.map(|(index, facts)| MoveView::new(facts, timings.get(index))).collect(),
            legal_moves,
            forbidden: forbidden.into_iter().map(|(text, reason)| Forbidden { text, reason }).collect(),
            repetition: position
                .repetition()
                .map(|seen| Repetition { count: seen.count, offender: seen.offender.map(color) }),
        }
    }
}

pub fn position_answer(
    position: &GameHistory,
    outcome: Option<&Outcome>,
    timings: &[Timing],
    style: Style,
) -> HttpResponse {
    let view = || PositionView::new(position, outcome, timings, style);
    negotiate(HttpResponse::Ok(), style, view, || terminal::position(position, outcome, style))
}
