//! How a tournament stands: the table, a live stream, and files.

use actix_web::http::header::ContentType;
use actix_web::web::Data;
use actix_web::{HttpRequest, HttpResponse, get};
use futures_util::{StreamExt, stream};
use serde::Deserialize;
use utoipa::IntoParams;
use utoipa_actix_web::service_config::ServiceConfig;

use crate::game::TournamentId;
use crate::http::Answer;
use crate::http::document::{IdPath, ItemErrors, Lang, SpectatorKey};
use crate::http::request::{Id, Params, Style};
use crate::http::routes::events::event_stream;
use crate::http::routes::exports::{download, streamed};
use crate::http::views::{GameView, List, StandingView, TournamentView, json_text};
use crate::service::{Games, Loaded, Streams, TournamentFormat, TournamentUpdate, Tournaments, Viewer};

pub fn configure(routes: &mut ServiceConfig) {
    routes.service(get_standings).service(stream_tournament).service(export_tournament);
}

/// Read the standings
///
/// Best first, whole, with the results that are in.
#[utoipa::path(
    tag = "Tournaments",
    security(("token" = [])),
    params(IdPath, SpectatorKey, Lang),
    responses((status = 200, body = List<StandingView>), ItemErrors)
)]
#[get("/v1/tournaments/{id}/standings")]
async fn get_standings(tournaments: Data<Tournaments>, viewer: Viewer, id: Id<TournamentId>) -> Answer {
    let write = |loaded: Loaded| {
        json_text(&List::whole(
            loaded.tournament.standings().into_iter().map(|row| StandingView::new(&loaded, row)),
        ))
    };
    Ok(HttpResponse::Ok()
        .content_type(ContentType::json())
        .body(tournaments.with_whole(&viewer, &id.0, write).await?))
}

/// Follow a tournament
///
/// Server-sent events: `tournament` whenever its entrants, rounds or results may have changed, and `game` (a whole Game)
/// for each board of the latest round and then for each change at any.
#[utoipa::path(
    tag = "Tournaments",
    security(("token" = [])),
    params(IdPath, SpectatorKey, Style),
    responses((status = 200, description = "The stream.", content_type = "text/event-stream", body = String), ItemErrors)
)]
#[get("/v1/tournaments/{id}/events")]
async fn stream_tournament(
    games: Data<Games>,
    streams: Data<Streams>,
    viewer: Viewer,
    id: Id<TournamentId>,
    style: Style,
) -> Answer {
    let broadcast = streams.into_inner().follow_tournament(viewer, id.0).await?;
    let updates =
        stream::unfold(broadcast, async |mut broadcast| Some((broadcast.next().await.ok()?, broadcast)));
    Ok(event_stream(updates.map(move |update| {
        let (name, data) = match update {
            TournamentUpdate::Table(seen) => ("tournament", json_text(&TournamentView::from(&*seen))),
            TournamentUpdate::Game(seated) => {
                ("game", json_text(&GameView::new(&seated, style, games.now())))
            }
        };
        format!("event: {name}\ndata: {data}\n\n")
    })))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct ExportQuery {
    /// `pgn` by default.
    format: Option<TournamentFormat>,
}

/// Export a tournament
///
/// The games have the tournament's names and results, and the caller's own comments.
#[utoipa::path(
    tag = "Tournaments",
    security(("token" = [])),
    params(IdPath, ExportQuery, SpectatorKey, Style),
    responses(
        (status = 200, description = "The file.", content((String = "text/plain"), (String = "text/csv"), (String = "text/html"))),
        ItemErrors,
    )
)]
#[get("/v1/tournaments/{id}/export")]
async fn export_tournament(
    request: HttpRequest,
    tournaments: Data<Tournaments>,
    viewer: Viewer,
    id: Id<TournamentId>,
    style: Style,
    query: Params<ExportQuery>,
) -> Answer {
    let format = query.0.format.unwrap_or_default();
    let extension = match format {
        TournamentFormat::Pgn => "pgn",
        TournamentFormat::Csv => "csv",
        TournamentFormat::Trf => "trf",
        TournamentFormat::Html => "html",
    };
    let file = tournaments.export(viewer, &id.0, format, style.wording()).await?;
    Ok(streamed(&request, download(id.0.as_str(), extension), file))
}
