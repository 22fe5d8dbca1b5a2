//! A player's comments on a game.

use actix_web::web::Data;
use actix_web::{HttpRequest, HttpResponse, put};
use serde::Deserialize;
use utoipa::ToSchema;
use utoipa_actix_web::service_config::ServiceConfig;

use crate::game::GameId;
use crate::http::Answer;
use crate::http::document::{CommandErrors, IdPath, PlyPath};
use crate::http::request::Style;
use crate::http::request::fields;
use crate::http::request::{Id, PlayerBody, path_ply};
use crate::service::Records;

pub fn configure(routes: &mut ServiceConfig) {
    routes.service(set_comment);
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(examples(json!({"text": "当头炮"})))]
struct CommentRequest {
    /// An empty text removes the comment.
    text: String,
    version: Option<u64>,
}

/// Comment on a ply
///
/// Ply 0 is the introduction. The opponent does not see it, and an undo takes it away with its move.
#[utoipa::path(
    tag = "Records",
    security(("token" = []), ()),
    params(IdPath, PlyPath, Style),
    request_body = CommentRequest,
    responses((status = 204, description = "It is stored."), CommandErrors)
)]
#[put("/v1/games/{id}/comments/{ply}")]
async fn set_comment(
    request: HttpRequest,
    records: Data<Records>,
    id: Id<GameId>,
    sent: PlayerBody<CommentRequest>,
) -> Answer {
    let text = fields::text("text", Some(sent.body.text))?.unwrap_or_default();
    records
        .comment(
            &sent.call.caller,
            &id.0,
            sent.call.seen_version(sent.body.version),
            path_ply(&request),
            &text,
        )
        .await?;
    Ok(HttpResponse::NoContent().finish())
}
