//! The moves of a game.

use serde::Serialize;
use utoipa::ToSchema;

use crate::game::{Millis, Timing};
use crate::rules::{MoveFacts, MoveText, NotationText};

#[derive(Serialize, ToSchema)]
#[schema(as = Move)]
pub struct MoveView {
    /// The canonical form.
    #[serde(rename = "move")]
    #[schema(value_type = String, examples("h2e2"))]
    text: MoveText,
    /// As players write it.
    #[schema(value_type = String, examples("炮二平五"))]
    notation: NotationText,
    /// The FEN letter of the piece that it takes.
    captured: Option<char>,
    /// Whether it gives check.
    check: bool,
    /// In a game: how long the move took.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    spent_ms: Option<Millis>,
    /// Under a clock: the mover's time after it.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    clock_ms: Option<Millis>,
}

impl MoveView {
    pub fn new(
        MoveFacts { text, notation, captured, check }: MoveFacts,
        timing: Option<&Timing>,
    ) -> MoveView {
        let (spent_ms, clock_ms) = (timing.map(|timing| timing.spent), timing.and_then(|timing| timing.left));
        MoveView { text, notation, captured, check, spent_ms, clock_ms }
    }
}
