//! Other players, and the leaderboard.

use actix_web::web::Data;
use actix_web::{HttpResponse, get};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};
use utoipa_actix_web::service_config::ServiceConfig;

use crate::game::PlayerId;
use crate::http::Answer;
use crate::http::document::{IdPath, ItemErrors, Lang, ReadErrors};
use crate::http::request::{Id, Paging, Params, fields};
use crate::http::views::{List, PlayerView, ProfileView, RatingView};
use crate::rules::Variant;
use crate::service::{Accounts, Proven};
use crate::text::PlayerName;

pub fn configure(routes: &mut ServiceConfig) {
    routes.service(list_players).service(get_player).service(get_leaderboard);
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Filter {
    /// Part of the name or of the username.
    q: Option<String>,
}

/// Find players
///
/// Those with a login, newest first.
#[utoipa::path(
    tag = "Players",
    security(("token" = [])),
    params(Filter, Paging, Lang),
    responses((status = 200, body = List<ProfileView>), ReadErrors)
)]
#[get("/v1/players")]
async fn list_players(
    accounts: Data<Accounts>,
    caller: Proven,
    filter: Params<Filter>,
    paging: Params<Paging>,
) -> Answer {
    let text = fields::text("q", filter.0.q)?.map(PlayerName::into);
    let page = accounts.profiles(&caller, text, paging.0.request()?).await?;
    Ok(HttpResponse::Ok().json(List::of(&page, |profile| ProfileView::from(profile))))
}

/// Read a player's profile
///
/// A guest has none.
#[utoipa::path(
    tag = "Players",
    security(("token" = [])),
    params(IdPath, Lang),
    responses((status = 200, body = ProfileView), ItemErrors)
)]
#[get("/v1/players/{id}")]
async fn get_player(accounts: Data<Accounts>, caller: Proven, id: Id<PlayerId>) -> Answer {
    Ok(HttpResponse::Ok().json(ProfileView::from(&accounts.profile(&caller, &id.0).await?)))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Board {
    /// `xiangqi` by default.
    variant: Option<Variant>,
    /// Whether ratings that are not yet settled are listed too.
    provisional: Option<bool>,
}

#[derive(Serialize, ToSchema)]
struct Leader {
    player: PlayerView,
    #[serde(flatten)]
    rating: RatingView,
}

/// Read the leaderboard
///
/// Best first, without bots.
#[utoipa::path(
    tag = "Lobby",
    security(("token" = [])),
    params(Board, Paging, Lang),
    responses((status = 200, body = List<Leader>), ReadErrors)
)]
#[get("/v1/leaderboard")]
async fn get_leaderboard(
    accounts: Data<Accounts>,
    caller: Proven,
    board: Params<Board>,
    paging: Params<Paging>,
) -> Answer {
    let (variant, has_provisional) =
        (board.0.variant.unwrap_or_default(), board.0.provisional.unwrap_or(false));
    let page = accounts.leaderboard(&caller, variant, has_provisional, paging.0.request()?).await?;
    Ok(HttpResponse::Ok()
        .json(List::of(&page, |(player, rating)| Leader { player: player.into(), rating: (*rating).into() })))
}
