//! Looking into a game: its legal moves, its replay and its earlier positions.

use actix_web::http::header::ContentType;
use actix_web::web::Data;
use actix_web::{HttpRequest, HttpResponse, get};
use serde::Deserialize;
use utoipa::IntoParams;
use utoipa_actix_web::service_config::ServiceConfig;

use crate::game::{GameId, SaveId, Snapshot, Status};
use crate::http::document::{IdPath, ItemErrors, PlyPath, SpectatorKey};
use crate::http::request::{Id, Params, Style, path_ply};
use crate::http::views::{List, MoveView, PositionView, Replay, position_answer};
use crate::http::{Answer, Problem};
use crate::record::tags;
use crate::rules::message;
use crate::service::{Annotated, Error, Games, Reader, Records, Viewer, named_ply};

pub fn configure(routes: &mut ServiceConfig) {
    routes.service(list_legal_moves).service(replay_game).service(get_position).service(replay_save);
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Departure {
    /// Only the moves of the piece on this square.
    #[param(example = "h2")]
    from: Option<String>,
}

/// List the legal moves
///
/// Each with its notation, what it takes and whether it checks. Empty unless the game is `playing`.
#[utoipa::path(
    tag = "Playing",
    security(("token" = []), ()),
    params(IdPath, Departure, SpectatorKey, Style),
    responses((status = 200, body = List<MoveView>), ItemErrors)
)]
#[get("/v1/games/{id}/legal-moves")]
async fn list_legal_moves(
    games: Data<Games>,
    viewer: Viewer,
    id: Id<GameId>,
    style: Style,
    departure: Params<Departure>,
) -> Answer {
    let game = games.read(&viewer, &id.0).await?.game;
    let from = departure.0.from.map(|square| square.to_ascii_lowercase());
    if from.as_ref().is_some_and(|square| !game.history().has_point(square)) {
        return Err(Problem::invalid(
            "from",
            message!(
                "`from` must be a point of the board, such as `b2`.",
                "`from` 应为棋盘上的一个点，例如 `b2`。"
            ),
        ));
    }
    // `a1` must not match a move on `a10`.
    let starts_there = |text: &str| {
        from.as_ref().is_none_or(|from| {
            text.strip_prefix(from).is_some_and(|rest| !rest.starts_with(char::is_numeric))
        })
    };
    let moves = if game.state.status() == Status::Playing {
        game.history().legal_facts(style.notation)
    } else {
        Vec::new()
    };
    let moves = moves.into_iter().filter(|facts| starts_there(&facts.text));
    Ok(HttpResponse::Ok().json(List::whole(moves.map(|facts| MoveView::new(facts, None)))))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Branch {
    /// The id of a variation, to get the frames from the start to its end instead of the main line's.
    variation: Option<usize>,
}

impl Branch {
    fn of(&self, annotated: Annotated) -> Result<Annotated, Error> {
        let Some(id) = self.variation else { return Ok(annotated) };
        let unknown = || Error::NotFound(message!("There is no variation {id}.", "没有编号为 {id} 的变着。"));
        id.checked_sub(1).and_then(|index| annotated.along(index)).ok_or_else(unknown)
    }
}

/// Replay a game
///
/// A frame for the start and for each move.
#[utoipa::path(
    tag = "Replay",
    security(("token" = []), ()),
    params(IdPath, Branch, SpectatorKey, Style),
    responses((status = 200, body = Replay), ItemErrors)
)]
#[get("/v1/games/{id}/replay")]
async fn replay_game(
    records: Data<Records>,
    viewer: Viewer,
    id: Id<GameId>,
    style: Style,
    branch: Params<Branch>,
) -> Answer {
    let replay = move |(game, names)| branch.0.of(game).map(|game| json(&Replay::new(game, &names, style)));
    Ok(HttpResponse::Ok()
        .content_type(ContentType::json())
        .body(records.with_loaded(viewer.holder(), records.annotated_game(&viewer, &id.0), replay).await??))
}

/// Replay a save
///
/// A frame for the start and for each move.
#[utoipa::path(
    tag = "Replay",
    security(("token" = []), ()),
    params(IdPath, Branch, SpectatorKey, Style),
    responses((status = 200, body = Replay), ItemErrors)
)]
#[get("/v1/saves/{id}/replay")]
async fn replay_save(
    records: Data<Records>,
    reader: Reader,
    id: Id<SaveId>,
    style: Style,
    branch: Params<Branch>,
) -> Answer {
    let replay = move |save: Annotated| {
        let names = tags::players(&save.tags, save.snapshot.line.history().variant());
        branch.0.of(save).map(|save| json(&Replay::new(save, &names, style)))
    };
    let load = records.annotated_save(&reader, &id.0);
    Ok(HttpResponse::Ok()
        .content_type(ContentType::json())
        .body(records.with_loaded(reader.viewer().holder(), load, replay).await??))
}

/// Written in the pool, since one with many variations would hold up an HTTP worker.
fn json(replay: &Replay) -> Vec<u8> {
    serde_json::to_vec(replay).unwrap_or_default()
}

/// Read an earlier position
///
/// Only the last one has a result.
#[utoipa::path(
    tag = "Replay",
    security(("token" = []), ()),
    params(IdPath, PlyPath, SpectatorKey, Style),
    responses((status = 200, body = PositionView), ItemErrors)
)]
#[get("/v1/games/{id}/positions/{ply}")]
async fn get_position(
    request: HttpRequest,
    games: Data<Games>,
    viewer: Viewer,
    id: Id<GameId>,
    style: Style,
) -> Answer {
    let game = games.read(&viewer, &id.0).await?.game;
    let ply = named_ply(&game.line, path_ply(&request))?;
    let Snapshot { line, outcome, .. } = game.snapshot(games.now()).until(ply);
    Ok(position_answer(line.history(), outcome.as_ref(), line.timings(), style))
}
