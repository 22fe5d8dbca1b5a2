//! Finding an opponent: public seeks, and challenges to one player.

use std::ops::RangeInclusive;

use actix_web::web::Data;
use actix_web::{HttpResponse, delete, get, post};
use serde::Deserialize;
use utoipa::{IntoParams, ToSchema};
use utoipa_actix_web::service_config::ServiceConfig;

use super::settings::{self, SideOrRandom};
use crate::game::{SeekId, Terms};
use crate::http::document::{Conflict, IdPath, ItemErrors, Lang, NotFound, ReadErrors, Retry, WriteErrors};
use crate::http::request::{Id, Identifier, Nothing, Paging, Params, PlayerBody, Style, fields};
use crate::http::views::{ClockSettings, GameView, List, SeekView, game_answer};
use crate::http::{Answer, Problem};
use crate::rules::{Variant, message};
use crate::service::{Games, Lobby, NewSeek, Proven};

pub fn configure(routes: &mut ServiceConfig) {
    routes
        .service(create_seek)
        .service(list_seeks)
        .service(get_seek)
        .service(close_seek)
        .service(accept_seek);
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(examples(json!({"clock": {"initial_ms": 600_000, "increment_ms": 5_000}})))]
struct SeekRequest {
    /// `xiangqi` by default.
    variant: Option<Variant>,
    /// The width of a gomoku board, 15 by default.
    size: Option<usize>,
    clock: Option<ClockSettings>,
    /// The caller's; `random` by default.
    side: Option<SideOrRandom>,
    /// It needs a login, a clock and the usual board.
    rated: Option<bool>,
    /// The least and the most rating of an opponent. One who has none counts as 1500.
    #[schema(min_items = 2, max_items = 2)]
    rating_range: Option<Vec<i32>>,
    /// Whether a bot may be the opponent.
    bots: Option<bool>,
    /// A player's id, which makes this a challenge that nobody else sees.
    opponent: Option<String>,
}

impl TryFrom<SeekRequest> for NewSeek {
    type Error = Problem;

    fn try_from(request: SeekRequest) -> Result<NewSeek, Problem> {
        let SeekRequest { variant, size, clock, side, rated, rating_range, bots, opponent } = request;
        if opponent.is_some() && rating_range.is_some() {
            return Err(fields::exclusive("rating_range", "opponent"));
        }
        Ok(NewSeek {
            terms: Terms::new(
                variant.unwrap_or_default(),
                size,
                settings::control(clock)?,
                rated.unwrap_or(false),
            )?,
            side: side.unwrap_or(SideOrRandom::Random).into(),
            ratings: rating_range.as_deref().map(range).transpose()?,
            takes_bots: bots.unwrap_or(false),
            opponent: opponent.as_deref().map(Identifier::read).transpose()?,
        })
    }
}

fn range(bounds: &[i32]) -> Result<RangeInclusive<i32>, Problem> {
    match *bounds {
        [least, most] if least <= most => Ok(least..=most),
        _ => Err(Problem::invalid(
            "rating_range",
            message!(
                "`rating_range` is two ratings, the lower one first.",
                "`rating_range` 应为两个分数，小的在前。"
            ),
        )),
    }
}

/// Seek an opponent
///
/// A public seek that fits an open one is `matched` at once, with the oldest. Otherwise it waits: for ten minutes if
/// it has a clock, or else for seven days.
#[utoipa::path(
    tag = "Lobby",
    security(("token" = [])),
    params(Lang, Retry),
    request_body = SeekRequest,
    responses((status = 201, body = SeekView), WriteErrors, NotFound)
)]
#[post("/v1/seeks")]
async fn create_seek(lobby: Data<Lobby>, sent: PlayerBody<SeekRequest>) -> Answer {
    let posted = lobby.post_seek(&sent.call, sent.body.try_into()?).await?;
    let location = ("location", format!("/v1/seeks/{}", posted.seek.id));
    Ok(HttpResponse::Created().insert_header(location).json(SeekView::new(&posted, sent.call.player())))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Filter {
    /// Only seeks for this variant.
    variant: Option<Variant>,
}

/// List open seeks
///
/// The public ones, and challenges to or from the caller, newest first.
#[utoipa::path(
    tag = "Lobby",
    security(("token" = [])),
    params(Filter, Paging, Lang),
    responses((status = 200, body = List<SeekView>), ReadErrors)
)]
#[get("/v1/seeks")]
async fn list_seeks(
    lobby: Data<Lobby>,
    caller: Proven,
    filter: Params<Filter>,
    paging: Params<Paging>,
) -> Answer {
    let page = lobby.seeks(&caller, filter.0.variant, paging.0.request()?).await?;
    Ok(HttpResponse::Ok().json(List::of(&page, |posted| SeekView::new(posted, &caller.player))))
}

/// Read a seek
///
/// It can be read until a day after its `expires_at`.
#[utoipa::path(
    tag = "Lobby",
    security(("token" = [])),
    params(IdPath, Lang),
    responses((status = 200, body = SeekView), ItemErrors)
)]
#[get("/v1/seeks/{id}")]
async fn get_seek(lobby: Data<Lobby>, caller: Proven, id: Id<SeekId>) -> Answer {
    Ok(HttpResponse::Ok().json(SeekView::new(&lobby.seek(&caller, &id.0).await?, &caller.player)))
}

/// Withdraw or decline a seek
///
/// A 409 means that it has led to a game, which the seek names.
#[utoipa::path(
    tag = "Lobby",
    security(("token" = [])),
    params(IdPath, Lang),
    responses((status = 204, description = "It is closed."), ItemErrors, Conflict)
)]
#[delete("/v1/seeks/{id}")]
async fn close_seek(lobby: Data<Lobby>, caller: Proven, id: Id<SeekId>) -> Answer {
    lobby.close_seek(&caller, &id.0).await?;
    Ok(HttpResponse::NoContent().finish())
}

/// Accept a seek
///
/// Starts its game. Accepting again gives the same game.
#[utoipa::path(
    tag = "Lobby",
    security(("token" = [])),
    params(IdPath, Style, Retry),
    responses((status = 200, body = GameView), WriteErrors, NotFound, Conflict)
)]
#[post("/v1/seeks/{id}/accept")]
async fn accept_seek(
    lobby: Data<Lobby>,
    games: Data<Games>,
    id: Id<SeekId>,
    style: Style,
    sent: PlayerBody<Nothing>,
) -> Answer {
    Ok(game_answer(HttpResponse::Ok(), &lobby.accept_seek(&sent.call, &id.0).await?, style, games.now()))
}
