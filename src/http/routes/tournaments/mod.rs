//! Tournaments: making, changing, sharing and deleting one. The files beside this one have its parts.

mod arbiter;
mod entrants;
mod reports;
mod rounds;

use actix_web::web::Data;
use actix_web::{HttpResponse, delete, get, patch, post};
use serde::Deserialize;
use utoipa::ToSchema;
use utoipa_actix_web::service_config::ServiceConfig;

use super::invites::Share;
use super::settings;
use crate::game::TournamentId;
use crate::http::document::{
    Conflict, IdPath, ItemErrors, Lang, NotFound, ReadErrors, Retry, SpectatorKey, WriteErrors,
};
use crate::http::request::fields::{self, nullable};
use crate::http::request::{Id, Paging, Params, PlayerBody};
use crate::http::views::{ClockSettings, List, TournamentView};
use crate::http::{Answer, Problem};
use crate::rules::{Variant, message};
use crate::service::{Plan, Proven, Tournaments, Viewer};
use crate::tournament::{System, Tiebreak};

pub fn configure(routes: &mut ServiceConfig) {
    routes
        .service(create_tournament)
        .service(list_tournaments)
        .service(get_tournament)
        .service(edit_tournament)
        .service(delete_tournament)
        .service(share_tournament)
        .service(unshare_tournament)
        .configure(entrants::configure)
        .configure(rounds::configure)
        .configure(reports::configure)
        .configure(arbiter::configure);
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(examples(json!({"name": "校赛", "system": "swiss", "rounds": 5})))]
struct TournamentRequest {
    /// A new tournament needs one.
    name: Option<String>,
    /// `swiss` by default.
    system: Option<System>,
    /// A Swiss needs them. A round robin without them has as many as its entrants need.
    #[serde(default, deserialize_with = "nullable")]
    #[schema(value_type = Option<usize>)]
    rounds: Option<Option<usize>>,
    /// Whether all meet twice in a round robin.
    double: Option<bool>,
    /// `xiangqi` by default.
    variant: Option<Variant>,
    size: Option<usize>,
    /// For the games that are played online.
    #[serde(default, deserialize_with = "nullable")]
    #[schema(value_type = Option<ClockSettings>)]
    clock: Option<Option<ClockSettings>>,
    rated: Option<bool>,
    /// For a win, a draw and a loss: by default 2, 1, 0 in xiangqi, and else 1, 0.5, 0.
    #[schema(min_items = 3, max_items = 3)]
    points: Option<Vec<f64>>,
    /// In the order in which they count.
    tiebreaks: Option<Vec<Tiebreak>>,
    /// Players' ids. The maker is always one.
    arbiters: Option<Vec<String>>,
}

impl TryFrom<TournamentRequest> for Plan {
    type Error = Problem;

    fn try_from(request: TournamentRequest) -> Result<Plan, Problem> {
        let not_three = |_| {
            let detail = message!(
                "`points` is three numbers: for a win, a draw and a loss.",
                "`points` 应为三个数：胜、和、负的得分。"
            );
            Problem::invalid("points", detail)
        };
        let no_id = |_| {
            Problem::invalid(
                "arbiters",
                message!("`arbiters` lists players' ids.", "`arbiters` 应为棋手编号的列表。"),
            )
        };
        Ok(Plan {
            name: fields::name("name", request.name)?,
            system: request.system,
            rounds: request.rounds,
            is_double: request.double,
            points: request.points.map(|points| points.try_into().map_err(not_three)).transpose()?,
            tiebreaks: request.tiebreaks,
            variant: request.variant,
            size: request.size,
            control: request.clock.map(settings::control).transpose()?,
            is_rated: request.rated,
            arbiters: request
                .arbiters
                .map(|ids| ids.iter().map(|id| id.parse().map_err(no_id)).collect())
                .transpose()?,
        })
    }
}

/// Make a tournament
///
/// Its maker is an arbiter.
#[utoipa::path(
    tag = "Tournaments",
    security(("token" = [])),
    params(Lang, Retry),
    request_body = TournamentRequest,
    responses((status = 201, body = TournamentView), WriteErrors)
)]
#[post("/v1/tournaments")]
async fn create_tournament(tournaments: Data<Tournaments>, sent: PlayerBody<TournamentRequest>) -> Answer {
    let mut plan = Plan::try_from(sent.body)?;
    let name = plan.name.take().ok_or_else(|| fields::missing("name"))?;
    let seen = tournaments.create(&sent.call, name, plan).await?;
    let location = ("location", format!("/v1/tournaments/{}", seen.charter.id));
    Ok(HttpResponse::Created().insert_header(location).json(TournamentView::from(&seen)))
}

/// List my tournaments
///
/// Those in which the caller is an arbiter or an entrant, newest first.
#[utoipa::path(
    tag = "Tournaments",
    security(("token" = [])),
    params(Paging, Lang),
    responses((status = 200, body = List<TournamentView>), ReadErrors)
)]
#[get("/v1/tournaments")]
async fn list_tournaments(tournaments: Data<Tournaments>, caller: Proven, paging: Params<Paging>) -> Answer {
    let page = tournaments.list(&caller, paging.0.request()?).await?;
    Ok(HttpResponse::Ok().json(List::of(&page, |seen| TournamentView::from(seen))))
}

/// Read a tournament
///
/// For its arbiters, its entrants, and the bearers of its key.
#[utoipa::path(
    tag = "Tournaments",
    security(("token" = [])),
    params(IdPath, SpectatorKey, Lang),
    responses((status = 200, body = TournamentView), ItemErrors)
)]
#[get("/v1/tournaments/{id}")]
async fn get_tournament(tournaments: Data<Tournaments>, viewer: Viewer, id: Id<TournamentId>) -> Answer {
    Ok(HttpResponse::Ok().json(TournamentView::from(&tournaments.read(&viewer, &id.0).await?)))
}

/// Change a tournament
///
/// Once a round is paired, `system`, `variant`, `size` and `rated` are fixed. Fewer `rounds` end it early.
#[utoipa::path(
    tag = "Tournaments",
    security(("token" = [])),
    params(IdPath, Lang),
    request_body = TournamentRequest,
    responses((status = 200, body = TournamentView), WriteErrors, NotFound, Conflict)
)]
#[patch("/v1/tournaments/{id}")]
async fn edit_tournament(
    tournaments: Data<Tournaments>,
    id: Id<TournamentId>,
    sent: PlayerBody<TournamentRequest>,
) -> Answer {
    let seen = tournaments.edit(&sent.call.caller.try_into()?, &id.0, sent.body.try_into()?).await?;
    Ok(HttpResponse::Ok().json(TournamentView::from(&seen)))
}

/// Delete a tournament
///
/// Its games stay with their players, and those under way are aborted.
#[utoipa::path(
    tag = "Tournaments",
    security(("token" = [])),
    params(IdPath, Lang),
    responses((status = 204, description = "It is gone."), ItemErrors)
)]
#[delete("/v1/tournaments/{id}")]
async fn delete_tournament(tournaments: Data<Tournaments>, caller: Proven, id: Id<TournamentId>) -> Answer {
    tournaments.delete(&caller, &id.0).await?;
    Ok(HttpResponse::NoContent().finish())
}

/// Share a tournament
///
/// Gives a key that opens its GETs and those of all its games, the same one until it is revoked.
#[utoipa::path(
    tag = "Tournaments",
    security(("token" = [])),
    params(IdPath, Lang),
    responses((status = 200, body = Share), ItemErrors)
)]
#[post("/v1/tournaments/{id}/share")]
async fn share_tournament(tournaments: Data<Tournaments>, caller: Proven, id: Id<TournamentId>) -> Answer {
    Ok(HttpResponse::Ok().json(Share { key: tournaments.share(&caller, &id.0).await?.to_string() }))
}

/// Revoke a tournament's key
///
/// Streams that use it end.
#[utoipa::path(
    tag = "Tournaments",
    security(("token" = [])),
    params(IdPath, Lang),
    responses((status = 204, description = "The key no longer works."), ItemErrors)
)]
#[delete("/v1/tournaments/{id}/share")]
async fn unshare_tournament(tournaments: Data<Tournaments>, caller: Proven, id: Id<TournamentId>) -> Answer {
    tournaments.unshare(&caller, &id.0).await?;
    Ok(HttpResponse::NoContent().finish())
}
