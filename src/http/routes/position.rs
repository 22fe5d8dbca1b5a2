//! The referee on its own, with nothing stored.

use actix_web::post;
use serde::Deserialize;
use utoipa::ToSchema;
use utoipa_actix_web::service_config::ServiceConfig;

use crate::http::Answer;
use crate::http::document::WriteErrors;
use crate::http::request::{PlayerBody, Style};
use crate::http::views::{PositionView, position_answer};
use crate::rules::Variant;
use crate::service::Described;

pub fn configure(routes: &mut ServiceConfig) {
    routes.service(judge_position);
}

/// A start position and moves from it.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(examples(json!({"moves": ["炮二平五", "h9g7"]})))]
pub struct PositionRequest {
    /// `xiangqi` by default.
    pub variant: Option<Variant>,
    /// The width of a gomoku board, 15 by default.
    pub size: Option<usize>,
    /// The usual start by default. An EPD line, or an engine's `position … moves …`, is read too.
    pub fen: Option<String>,
    /// In any notation of the game.
    pub moves: Option<Vec<String>>,
}

impl PositionRequest {
    /// The first of its fields that the caller gave.
    pub fn given(&self) -> Option<&'static str> {
        let fields = [
            ("fen", self.fen.is_some()),
            ("moves", self.moves.is_some()),
            ("size", self.size.is_some()),
            ("variant", self.variant.is_some()),
        ];
        fields.into_iter().find_map(|(name, is_given)| is_given.then_some(name))
    }
}

impl From<PositionRequest> for Described {
    fn from(PositionRequest { variant, size, fen, moves }: PositionRequest) -> Described {
        Described { variant: variant.unwrap_or_default(), size, fen, moves: moves.unwrap_or_default() }
    }
}

/// Judge a position
///
/// Plays the moves from the start position and says what the rules make of it. Nothing is stored.
#[utoipa::path(
    tag = "Referee",
    security(("token" = []), ()),
    params(Style),
    request_body = PositionRequest,
    responses((status = 200, body = PositionView), WriteErrors)
)]
#[post("/v1/position")]
async fn judge_position(style: Style, sent: PlayerBody<PositionRequest>) -> Answer {
    let (position, outcome) = Described::from(sent.body).resolve()?;
    Ok(position_answer(&position, outcome.as_ref(), &[], style))
}
