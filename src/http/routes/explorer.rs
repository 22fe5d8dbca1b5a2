//! The opening explorer.

use actix_web::web::Data;
use actix_web::{HttpResponse, get};
use serde::Deserialize;
use utoipa::IntoParams;
use utoipa_actix_web::service_config::ServiceConfig;

use super::filters::Filters;
use crate::http::Answer;
use crate::http::document::{ItemErrors, SpectatorKey};
use crate::http::request::{Params, Style};
use crate::http::views::ExplorerView;
use crate::index::Order;
use crate::service::{Catalog, Games, Search, Viewer};

pub fn configure(routes: &mut ServiceConfig) {
    routes.service(explore);
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct BoardSize {
    /// The width of an empty gomoku board, 15 by default.
    size: Option<usize>,
}

/// Explore a position
///
/// The moves that were played in it, with their results, in the games that the filters find. Without `fen` it is the
/// start. A game counts once, with the move that was played when the position first stood.
#[utoipa::path(
    tag = "Database",
    security(("token" = [])),
    params(Filters, BoardSize, SpectatorKey, Style),
    responses((status = 200, body = ExplorerView), ItemErrors)
)]
#[get("/v1/explorer")]
async fn explore(
    (catalog, games): (Data<Catalog>, Data<Games>),
    viewer: Viewer,
    style: Style,
    filters: Params<Filters>,
    board: Params<BoardSize>,
) -> Answer {
    let position = filters.0.position(board.0.size)?;
    let Search { collection, criteria, .. } = filters.0.search(Order::default())?;
    let found = catalog.explore(&viewer, collection.as_ref(), position.clone(), criteria).await?;
    Ok(HttpResponse::Ok().json(ExplorerView::new(&position, &found, style, games.now())))
}
