//! An error's body.

use serde::Serialize;
use utoipa::ToSchema;

use super::import::ReportMembers;
use super::{GameView, ImportView};
use crate::game::Time;
use crate::http::problem::Reason;
use crate::http::request::Style;
use crate::http::{Code, Problem};
use crate::rules::{MoveText, NotationText};

#[derive(Serialize, ToSchema)]
struct Candidate {
    #[serde(rename = "move")]
    #[schema(value_type = String)]
    text: MoveText,
    #[schema(value_type = String)]
    notation: NotationText,
}

/// An error, as RFC 9457 describes it.
#[derive(Serialize, ToSchema)]
#[schema(as = Problem)]
pub struct ProblemView {
    /// Always `about:blank`: `code` tells the kinds of error apart.
    #[serde(rename = "type")]
    kind: &'static str,
    /// The name of the status.
    title: &'static str,
    status: u16,
    code: Code,
    /// A sentence that says what to change, in the caller's language.
    detail: String,
    /// The field, parameter or header at fault.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    field: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    reason: Option<Reason>,
    /// The points that cause the fault.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    squares: Option<Vec<String>>,
    /// The moves that an ambiguous text fits.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    candidates: Option<Vec<Candidate>>,
    /// The place of the refused move in a list, from 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    ply: Option<usize>,
    /// The limit that was passed.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    limit: Option<usize>,
    /// With a 409: the game as it is.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    game: Option<GameView>,
    #[serde(flatten)]
    report: ReportMembers,
}

impl ProblemView {
    pub fn new(
        code: Code,
        Problem { detail, members, .. }: &Problem,
        style: Style,
        now: Time,
    ) -> ProblemView {
        let candidates = members.candidates.as_ref().map(|candidates| {
            candidates
                .iter()
                .map(|one| Candidate { text: one.text, notation: one.notation(style.notation) })
                .collect()
        });
        ProblemView {
            kind: "about:blank",
            title: code.status().canonical_reason().unwrap_or_default(),
            status: code.status().as_u16(),
            code,
            detail: detail.text(style.language).to_owned(),
            field: members.field.clone(),
            reason: members.reason,
            squares: members.squares.clone(),
            candidates,
            ply: members.ply,
            limit: members.limit,
            report: members
                .report
                .as_ref()
                .map(|report| ImportView::new(report, style.language).into())
                .unwrap_or_default(),
            game: members.game.as_ref().map(|game| GameView::new(game, style, now)),
        }
    }
}
