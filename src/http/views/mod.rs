//! The shapes of answers. Their doc comments are the prose of the OpenAPI document.
//!
//! A nullable field is always present. One that can be missing is marked `nullable = false`.

mod catalog;
mod endgame;
mod game;
mod import;
mod moves;
mod player;
mod position;
mod problem;
mod replay;
mod ruling;
mod save;
mod seek;
mod study;
mod terminal;
mod tournament;
mod tree;
mod update;

use std::collections::BTreeMap;

use actix_web::{HttpResponse, HttpResponseBuilder};
pub use catalog::{CollectionView, ExplorerView, listing_view};
pub use endgame::EndgameView;
pub use game::{ClockSettings, GameSummary, GameView, copy_answer, game_answer};
pub use import::{ImportView, ProgressView};
pub use moves::MoveView;
pub use player::{PlayerView, ProfileView, RatingView};
pub use position::{PositionView, position_answer};
pub use problem::ProblemView;
pub use replay::Replay;
pub use ruling::ArbiterAction;
pub use save::{SaveView, StoppedClock, save_answer};
pub use seek::{SeekView, TermsView};
use serde::Serialize;
pub use study::{AnalysisView, LineView, ReviewView};
pub use tournament::{EntrantView, PairingView, RoundView, StandingView, TournamentView};
pub use tree::{EditedNode, TreeView};
pub use update::event_of;
use utoipa::ToSchema;

use super::request::Style;
use crate::game::Time;
use crate::rules::{Color, Side, Variant};
use crate::service::Page;

/// One page of a list.
#[derive(Serialize, ToSchema)]
pub struct List<T> {
    items: Vec<T>,
    /// The `cursor` of the following page, if there is one.
    next: Option<String>,
    /// The ids of items that belong on this page and cannot be read, if there are any.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    damaged: Vec<String>,
    /// How many items all pages have, if `count` asked for it.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    total: Option<u64>,
}

impl<T> List<T> {
    pub fn new(items: impl IntoIterator<Item = T>, next: Option<String>) -> List<T> {
        List { items: items.into_iter().collect(), next, damaged: Vec::new(), total: None }
    }

    pub fn whole(items: impl IntoIterator<Item = T>) -> List<T> {
        List::new(items, None)
    }

    pub fn of<S>(page: &Page<S>, view: impl Fn(&S) -> T) -> List<T> {
        List {
            items: page.items.iter().map(view).collect(),
            next: page.next.as_ref().map(ToString::to_string),
            damaged: page.damaged.clone(),
            total: None,
        }
    }
}

/// An instant in RFC 3339, in UTC.
#[derive(Serialize, ToSchema)]
#[schema(value_type = String, format = DateTime, examples("2026-01-31T08:15:00.000Z"))]
pub struct Instant(String);

impl From<Time> for Instant {
    fn from(time: Time) -> Instant {
        Instant(time.to_string())
    }
}

pub fn json_text(view: &impl Serialize) -> String {
    serde_json::to_string(view).unwrap_or_default()
}

fn by_color<T>(variant: Variant, value: impl Fn(Side) -> T) -> BTreeMap<Color, T> {
    Side::BOTH.into_iter().map(|side| (variant.color(side), value(side))).collect()
}

/// JSON, or the text for a terminal if the caller asked for that.
fn negotiate<V: Serialize>(
    mut response: HttpResponseBuilder,
    style: Style,
    view: impl FnOnce() -> V,
    text: impl FnOnce() -> String,
) -> HttpResponse {
    if style.is_plain {
        response.content_type("text/plain; charset=utf-8").body(text())
    } else {
        response.json(view())
    }
}
