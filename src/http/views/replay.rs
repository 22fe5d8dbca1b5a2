//! A game move by move.

use std::collections::BTreeMap;

use serde::Serialize;
use utoipa::ToSchema;

use super::game::Participant;
use super::position::ResultView;
use crate::game::{Millis, Snapshot};
use crate::http::request::Style;
use crate::rules::{BySide, Color, MoveText, NotationText, Variant};

/// A move and the position that it left. Frame 0 is the start, and has no move.
#[derive(Default, Serialize, ToSchema)]
struct Frame {
    ply: usize,
    #[serde(rename = "move")]
    #[schema(value_type = Option<String>)]
    text: Option<MoveText>,
    #[schema(value_type = Option<String>)]
    notation: Option<NotationText>,
    captured: Option<char>,
    check: bool,
    spent_ms: Option<Millis>,
    clock_ms: Option<Millis>,
    fen: String,
}

#[derive(Serialize, ToSchema)]
pub struct Replay {
    variant: Variant,
    players: BTreeMap<Color, Participant>,
    result: Option<ResultView>,
    frames: Vec<Frame>,
}

impl Replay {
    pub fn new(snapshot: &Snapshot, names: &BySide<Option<String>>, style: Style) -> Replay {
        let (position, timings) = (snapshot.line.position(), snapshot.line.timings());
        let start =
            Frame { fen: position.start_fen(), check: position.until(0).in_check(), ..Frame::default() };
        let moves = position.frames(style.notation).into_iter().zip(timings).zip(1..);
        let moves = moves.map(|(((facts, fen), timing), ply)| Frame {
            ply,
            text: Some(facts.text),
            notation: Some(facts.notation),
            captured: facts.captured,
            check: facts.check,
            spent_ms: Some(timing.spent),
            clock_ms: timing.left,
            fen,
        });
        let variant = position.variant();
        Replay {
            variant,
            players: Participant::both(variant, &snapshot.settings, names),
            result: snapshot.outcome.as_ref().map(|outcome| ResultView::new(variant, outcome)),
            frames: [start].into_iter().chain(moves).collect(),
        }
    }
}
