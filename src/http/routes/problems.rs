//! Sharing a save, and the tries at one that is a problem.

use actix_web::web::Data;
use actix_web::{HttpResponse, delete, get, post};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use utoipa_actix_web::service_config::ServiceConfig;

use super::invites::Share;
use crate::game::{Attempt, GoalState, SaveId};
use crate::http::Answer;
use crate::http::document::{IdPath, ItemErrors, Lang, NotFound, Retry, WriteErrors};
use crate::http::request::{Id, Paging, Params, PlayerBody};
use crate::http::views::{Instant, List};
use crate::service::{Problems, Proven, standing};

pub fn configure(routes: &mut ServiceConfig) {
    routes.service(share_save).service(unshare_save).service(list_attempts);
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(examples(json!({})))]
struct ShareRequest {}

/// Share a save
///
/// Gives a key, the same one until the caller revokes it. With it anyone reads the save, and any player opens it.
#[utoipa::path(
    tag = "Saves",
    security(("token" = []), ()),
    params(IdPath, Lang, Retry),
    request_body = ShareRequest,
    responses((status = 200, body = Share), WriteErrors, NotFound)
)]
#[post("/v1/saves/{id}/share")]
async fn share_save(problems: Data<Problems>, id: Id<SaveId>, sent: PlayerBody<ShareRequest>) -> Answer {
    Ok(HttpResponse::Ok().json(Share { key: problems.share(&sent.call, &id.0).await?.to_string() }))
}

/// Revoke a save's key
///
/// The tries that have begun go on, and stay in its list.
#[utoipa::path(
    tag = "Saves",
    security(("token" = [])),
    params(IdPath, Lang),
    responses((status = 204, description = "The key no longer works."), ItemErrors)
)]
#[delete("/v1/saves/{id}/share")]
async fn unshare_save(problems: Data<Problems>, caller: Proven, id: Id<SaveId>) -> Answer {
    problems.unshare(&caller, &id.0).await?;
    Ok(HttpResponse::NoContent().finish())
}

#[derive(Serialize, ToSchema)]
struct Solver {
    id: String,
    name: Option<String>,
}

/// One player's try at a problem.
#[derive(Serialize, ToSchema)]
#[schema(as = Attempt)]
struct AttemptView {
    player: Solver,
    /// The id of its game, which the problem's owner can read and replay.
    game: String,
    state: GoalState,
    /// As in the game's `goal`.
    lost_at: Option<usize>,
    /// It differs from the save's `goal_fen` if the problem has been changed since.
    start_fen: String,
    ply: usize,
    hints: u64,
    undos: u64,
    created_at: Instant,
    updated_at: Instant,
}

impl AttemptView {
    fn new(attempt: &Attempt) -> AttemptView {
        let Attempt { game, ply, hints, undos, .. } = attempt;
        let standing = standing(game, &attempt.start_fen, *ply);
        AttemptView {
            player: Solver { id: attempt.player.to_string(), name: attempt.name.clone() },
            game: game.id.to_string(),
            state: standing.as_ref().map_or(GoalState::Failed, |standing| standing.state),
            lost_at: standing.and_then(|standing| Some(standing.goal.slip?.ply)),
            start_fen: attempt.start_fen.clone(),
            ply: *ply,
            hints: *hints,
            undos: *undos,
            created_at: game.created_at.into(),
            updated_at: game.updated_at.into(),
        }
    }
}

/// List the tries at my problem
///
/// Those of other players, newest first.
#[utoipa::path(
    tag = "Saves",
    security(("token" = [])),
    params(IdPath, Paging, Lang),
    responses((status = 200, body = List<AttemptView>), ItemErrors)
)]
#[get("/v1/saves/{id}/attempts")]
async fn list_attempts(
    problems: Data<Problems>,
    caller: Proven,
    id: Id<SaveId>,
    paging: Params<Paging>,
) -> Answer {
    let page = problems.attempts(&caller, &id.0, paging.0.request()?).await?;
    Ok(HttpResponse::Ok().json(List::of(&page, AttemptView::new)))
}
