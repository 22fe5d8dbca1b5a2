//! An arbiter's ruling on a game.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::Instant;
use crate::game::{Decision, Millis, Ruling};
use crate::rules::{Color, Variant};

/// `start` runs the clocks without waiting for the first move, and `abort` ends a game without a result.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum ArbiterAction {
    Start,
    Pause,
    Resume,
    Undo,
    AddTime,
    Result,
    Abort,
}

/// What an arbiter has done. It has the fields of its `action`, and the others are null.
#[derive(Serialize, ToSchema)]
#[schema(as = Ruling)]
pub struct RulingView {
    action: ArbiterAction,
    /// How many moves had been played.
    ply: usize,
    at: Instant,
    note: Option<String>,
    plies: Option<usize>,
    side: Option<Color>,
    ms: Option<Millis>,
    winner: Option<Color>,
}

impl RulingView {
    pub fn new(Ruling { decision, ply, at, note }: &Ruling, variant: Variant) -> RulingView {
        let (ply, at, note) = (*ply, (*at).into(), note.clone());
        let plain =
            |action| RulingView { action, ply, at, note, plies: None, side: None, ms: None, winner: None };
        match *decision {
            Decision::Start => plain(ArbiterAction::Start),
            Decision::Pause => plain(ArbiterAction::Pause),
            Decision::Resume => plain(ArbiterAction::Resume),
            Decision::Abort => plain(ArbiterAction::Abort),
            Decision::Undo { plies } => RulingView { plies: Some(plies), ..plain(ArbiterAction::Undo) },
            Decision::AddTime { side, time } => RulingView {
                side: Some(variant.color(side)),
                ms: Some(time),
                ..plain(ArbiterAction::AddTime)
            },
            Decision::Result { winner } => {
                RulingView { winner: winner.map(|side| variant.color(side)), ..plain(ArbiterAction::Result) }
            }
        }
    }
}
