//! The events of a player's stream, which server-sent events and the socket both carry.

use serde_json::json;

use super::{GameSummary, SeekView, json_text};
use crate::game::{PlayerId, Time};
use crate::http::request::Style;
use crate::service::Update;

/// Its name, and its data as JSON.
pub fn event_of(update: &Update, player: &PlayerId, style: Style, now: Time) -> (&'static str, String) {
    match update {
        Update::Game(seated) => ("game", json_text(&GameSummary::new(seated, style, now))),
        Update::Seek(posted) => ("seek", json_text(&SeekView::new(posted, player))),
        Update::Gone(id) => ("gone", json!({"id": id}).to_string()),
        Update::Ready => ("ready", "{}".into()),
    }
}
