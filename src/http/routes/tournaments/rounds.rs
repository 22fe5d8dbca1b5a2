//! A tournament's rounds, and the results of their pairings.

use actix_web::web::Data;
use actix_web::{HttpRequest, HttpResponse, delete, get, post, put};
use serde::Deserialize;
use utoipa::ToSchema;
use utoipa_actix_web::service_config::ServiceConfig;

use crate::game::{EntrantId, PairingId, TournamentId};
use crate::http::document::{
    Conflict, IdPath, ItemErrors, Lang, NotFound, PairingPath, Retry, RoundPath, SpectatorKey, WriteErrors,
};
use crate::http::request::fields::{self, nullable};
use crate::http::request::{Id, Identifier, PartId, PlayerBody};
use crate::http::views::{PairingView, RoundView};
use crate::http::{Answer, Problem};
use crate::rules::message;
use crate::service::{BoardEdit, Proven, Tournaments, Viewer};
use crate::tournament::PairingResult;

pub fn configure(routes: &mut ServiceConfig) {
    routes
        .service(pair_round)
        .service(get_round)
        .service(take_back_round)
        .service(start_round)
        .service(set_result);
}

/// What is no number names no round, like 0.
fn round_number(request: &HttpRequest) -> usize {
    request.match_info().query("number").parse().unwrap_or(0)
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(examples(json!({})))]
struct RoundRequest {
    /// In the place of the system's: `[first, second]` for each board, by entrant ids. A bye has `second` null.
    pairings: Option<Vec<Vec<Option<String>>>>,
}

fn seats(board: Vec<Option<String>>) -> Result<(EntrantId, Option<EntrantId>), Problem> {
    let read = || match &board[..] {
        [Some(first)] | [Some(first), None] => Some((first.parse().ok()?, None)),
        [Some(first), Some(second)] => Some((first.parse().ok()?, Some(second.parse().ok()?))),
        _ => None,
    };
    read().ok_or_else(|| {
        let detail = message!(
            "Each of `pairings` is two entrants' ids, or for a bye one and null.",
            "`pairings` 的每一项应为两位参赛者的编号；轮空时第二个为 null。"
        );
        Problem::invalid("pairings", detail)
    })
}

/// Pair the next round
///
/// Two players with accounts get a `game`. No clock runs before its first move, or the arbiter's `start`.
#[utoipa::path(
    tag = "Tournaments",
    security(("token" = [])),
    params(IdPath, Lang, Retry),
    request_body = RoundRequest,
    responses((status = 201, body = RoundView), WriteErrors, NotFound, Conflict)
)]
#[post("/v1/tournaments/{id}/rounds")]
async fn pair_round(
    tournaments: Data<Tournaments>,
    id: Id<TournamentId>,
    sent: PlayerBody<RoundRequest>,
) -> Answer {
    let given = sent.body.pairings.map(|boards| boards.into_iter().map(seats).collect()).transpose()?;
    let round = RoundView::from(&tournaments.pair_round(&sent.call, &id.0, given).await?);
    let location = ("location", format!("/v1/tournaments/{}/rounds/{}", id.0, round.number));
    Ok(HttpResponse::Created().insert_header(location).json(round))
}

/// Read a round
///
/// Its pairings, with their games and results.
#[utoipa::path(
    tag = "Tournaments",
    security(("token" = [])),
    params(IdPath, RoundPath, SpectatorKey, Lang),
    responses((status = 200, body = RoundView), ItemErrors)
)]
#[get("/v1/tournaments/{id}/rounds/{number}")]
async fn get_round(
    request: HttpRequest,
    tournaments: Data<Tournaments>,
    viewer: Viewer,
    id: Id<TournamentId>,
) -> Answer {
    Ok(HttpResponse::Ok()
        .json(RoundView::from(&tournaments.round(&viewer, &id.0, round_number(&request)).await?)))
}

/// Take back a round
///
/// Only the latest, and only while nothing has been played in it. Its games go with it.
#[utoipa::path(
    tag = "Tournaments",
    security(("token" = [])),
    params(IdPath, RoundPath, Lang),
    responses((status = 204, description = "It can be paired anew."), ItemErrors, Conflict)
)]
#[delete("/v1/tournaments/{id}/rounds/{number}")]
async fn take_back_round(
    request: HttpRequest,
    tournaments: Data<Tournaments>,
    caller: Proven,
    id: Id<TournamentId>,
) -> Answer {
    tournaments.take_back_round(&caller, &id.0, round_number(&request)).await?;
    Ok(HttpResponse::NoContent().finish())
}

/// Start a round's clocks
///
/// All that are not yet running start together, two seconds later.
#[utoipa::path(
    tag = "Tournaments",
    security(("token" = [])),
    params(IdPath, RoundPath, Lang),
    responses((status = 204, description = "They have been started."), ItemErrors)
)]
#[post("/v1/tournaments/{id}/rounds/{number}/start")]
async fn start_round(
    request: HttpRequest,
    tournaments: Data<Tournaments>,
    caller: Proven,
    id: Id<TournamentId>,
) -> Answer {
    tournaments.start_clocks(&caller, &id.0, round_number(&request)).await?;
    Ok(HttpResponse::NoContent().finish())
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(examples(json!({"result": "draw"})))]
struct PairingRequest {
    /// Null takes it away.
    #[serde(default, deserialize_with = "nullable")]
    #[schema(value_type = Option<PairingResult>)]
    result: Option<Option<PairingResult>>,
    /// The id of a record of the game, imported or played at one device by the caller.
    game: Option<String>,
}

/// Set or correct a pairing's result
///
/// It overrules the game, and ends one that is still being played. The standings follow at once.
#[utoipa::path(
    tag = "Tournaments",
    security(("token" = [])),
    params(IdPath, PairingPath, Lang),
    request_body = PairingRequest,
    responses((status = 200, body = PairingView), WriteErrors, NotFound)
)]
#[put("/v1/tournaments/{id}/pairings/{pairing}")]
async fn set_result(
    tournaments: Data<Tournaments>,
    id: Id<TournamentId>,
    pairing: PartId<PairingId>,
    sent: PlayerBody<PairingRequest>,
) -> Answer {
    let (caller, PairingRequest { result, game }) = (sent.call.caller.try_into()?, sent.body);
    if result.is_none() && game.is_none() {
        return Err(fields::missing("result"));
    }
    let edit = BoardEdit { result, game: game.as_deref().map(Identifier::read).transpose()? };
    let (loaded, board) = tournaments.edit_board(&caller, &id.0, &pairing.0, edit).await?;
    Ok(HttpResponse::Ok().json(PairingView::new(&loaded, &board)))
}
