//! A save (残局).

use std::collections::BTreeMap;

use actix_web::{HttpResponse, HttpResponseBuilder};
use serde::Serialize;
use utoipa::ToSchema;

use super::{Instant, PositionView, by_color, negotiate, terminal};
use crate::game::{GoalKind, Millis, Mode, Save, Snapshot, UndoPolicy};
use crate::http::request::Style;
use crate::rules::Color;

/// A time control, and the time with which each side plays on.
#[derive(Serialize, ToSchema)]
#[schema(as = SavedClock)]
pub struct StoppedClock {
    initial_ms: Millis,
    increment_ms: Millis,
    per_move_ms: Option<Millis>,
    remaining_ms: BTreeMap<Color, Millis>,
}

impl StoppedClock {
    pub fn of(Snapshot { line, settings, time_left, .. }: &Snapshot) -> Option<StoppedClock> {
        let control = settings.control?;
        let left = |side| time_left.map_or(control.initial, |left| left[side]);
        Some(StoppedClock {
            initial_ms: control.initial,
            increment_ms: control.increment,
            per_move_ms: control.per_move,
            remaining_ms: by_color(line.history().variant(), left),
        })
    }
}

/// What a game opened from the save takes, unless it names its own.
#[derive(Serialize, ToSchema)]
struct SavedSettings {
    mode: Mode,
    /// The side of the person who played the computer.
    side: Option<Color>,
    level: u8,
    think_ms: Option<Millis>,
    seed: Option<u64>,
    undo: UndoPolicy,
    clock: Option<StoppedClock>,
}

/// A named copy of a game at one ply.
#[derive(Serialize, ToSchema)]
#[schema(as = Save)]
pub struct SaveView {
    id: String,
    #[schema(examples("七星聚会"))]
    name: String,
    note: Option<String>,
    /// Rises with every change.
    version: u64,
    created_at: Instant,
    updated_at: Instant,
    /// The game that it was copied from.
    game: Option<String>,
    /// Of a problem, for the side to move in `goal_fen`.
    goal: Option<GoalKind>,
    /// The position at which tries begin.
    goal_fen: Option<String>,
    settings: SavedSettings,
    #[serde(flatten)]
    position: PositionView,
}

impl SaveView {
    pub fn new(save: &Save, style: Style) -> SaveView {
        let Snapshot { line, settings, outcome, .. } = &save.snapshot;
        let variant = line.history().variant();
        SaveView {
            id: save.id.to_string(),
            name: save.name.clone(),
            note: save.note.clone(),
            version: save.version,
            created_at: save.created_at.into(),
            updated_at: save.updated_at.into(),
            game: save.source.as_ref().map(ToString::to_string),
            goal: save.problem.as_ref().map(|problem| problem.kind),
            goal_fen: save.problem.as_ref().map(|problem| problem.position.fen()),
            settings: SavedSettings {
                mode: settings.seating.mode(),
                side: settings.seating.side().map(|side| variant.color(side)),
                level: settings.level,
                think_ms: settings.think,
                seed: settings.seed,
                undo: settings.undo,
                clock: StoppedClock::of(&save.snapshot),
            },
            position: PositionView::new(line.history(), outcome.as_ref(), line.timings(), style),
        }
    }
}

pub fn save_answer(response: HttpResponseBuilder, save: &Save, style: Style) -> HttpResponse {
    negotiate(response, style, || SaveView::new(save, style), || terminal::save(save, style))
}
