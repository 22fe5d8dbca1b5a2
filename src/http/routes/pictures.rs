//! Pictures of a game, a save or any position.

use actix_web::web::Data;
use actix_web::{HttpRequest, HttpResponse, get};
use serde::Deserialize;
use utoipa::IntoParams;
use utoipa_actix_web::service_config::ServiceConfig;

use crate::game::{GameId, SaveId, Snapshot};
use crate::http::document::{Binary, IdPath, ItemErrors, PublicErrors, SpectatorKey};
use crate::http::guards::client_address;
use crate::http::request::{Id, Params, Style, preferred_media_type};
use crate::http::{Answer, Problem};
use crate::picture::{self, Scene};
use crate::rules::{GameHistory, Setup, Variant};
use crate::service::{Games, Reader, Records, Viewer};

pub fn configure(routes: &mut ServiceConfig) {
    routes.service(game_svg).service(game_png).service(game_text).service(animate_game);
    routes.service(save_svg).service(save_png).service(save_text).service(animate_save);
    routes.service(board_svg).service(board_png).service(board_text);
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct View {
    /// Put the second side at the bottom.
    flip: Option<bool>,
    /// For text: use ANSI colours.
    color: Option<bool>,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Moment {
    /// The position after this many moves; by default the last.
    ply: Option<usize>,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Diagram {
    /// `xiangqi` by default.
    variant: Option<Variant>,
    /// The width of an empty gomoku board.
    size: Option<usize>,
    /// The usual start by default.
    fen: Option<String>,
}

impl View {
    fn scene(&self, position: &GameHistory) -> Scene {
        Scene::new(position, self.flip.unwrap_or(false))
    }

    /// The path's extension picks the kind of picture.
    async fn still(&self, request: &HttpRequest, records: &Records, holder: &str, scene: Scene) -> Answer {
        let scene = scene.with_notation(Style::lenient(request).notation);
        let (kind, bytes) = match request.match_info().as_str().rsplit('.').next() {
            Some("png") => ("image/png", records.draw_still(holder, move || picture::png(&scene)).await?),
            Some("svg") => ("image/svg+xml", picture::svg(&scene).into_bytes()),
            _ => {
                ("text/plain; charset=utf-8", picture::text(&scene, self.color.unwrap_or(false)).into_bytes())
            }
        };
        Ok(picture_answer(request, kind, bytes))
    }

    async fn animation(
        &self,
        request: &HttpRequest,
        records: &Records,
        viewer: &Viewer,
        position: GameHistory,
    ) -> Answer {
        let is_flipped = self.flip.unwrap_or(false);
        let notation = Style::lenient(request).notation;
        let bytes = records
            .draw_animation(viewer, move |cancelled| picture::gif(&position, is_flipped, notation, cancelled))
            .await?;
        Ok(picture_answer(request, "image/gif", bytes))
    }
}

/// Some generated clients know no image types, and can take a picture only as plain bytes.
fn picture_answer(request: &HttpRequest, kind: &'static str, bytes: Vec<u8>) -> HttpResponse {
    const BYTES: &str = "application/octet-stream";
    let kind = preferred_media_type(request, &[kind, BYTES]).unwrap_or(kind);
    HttpResponse::Ok().content_type(kind).body(bytes)
}

impl Moment {
    fn of(&self, snapshot: Snapshot) -> Result<GameHistory, Problem> {
        Ok(snapshot.at(self.ply)?.line.history().clone())
    }
}

async fn draw_game(
    request: HttpRequest,
    records: Data<Records>,
    (games, viewer, id, moment): OfGame,
    view: View,
) -> Answer {
    let game = games.read(&viewer, &id.0).await?.game;
    let taken_back =
        game.state.undone.first().filter(|_| moment.0.ply.is_none_or(|ply| ply == game.line.ply()));
    let scene = view
        .scene(&moment.0.of(game.snapshot(games.now()))?)
        .with_taken_back(taken_back.map(|text| text.as_str()));
    view.still(&request, &records, viewer.holder(), scene).await
}

async fn draw_save(
    request: HttpRequest,
    records: Data<Records>,
    (reader, id, moment): OfSave,
    view: View,
) -> Answer {
    let position = moment.0.of(records.save(&reader, &id.0).await?.snapshot)?;
    view.still(&request, &records, reader.viewer().holder(), view.scene(&position)).await
}

async fn draw_board(
    request: HttpRequest,
    records: Data<Records>,
    Params(diagram): Params<Diagram>,
    view: View,
) -> Answer {
    let position = GameHistory::new(Setup {
        variant: diagram.variant.unwrap_or_default(),
        size: diagram.size,
        fen: diagram.fen.as_deref(),
    })?;
    view.still(&request, &records, &client_address(&request).to_string(), view.scene(&position)).await
}

/// The routes for the SVG, the PNG and the text of one subject, which differ only in their path and media types.
macro_rules! stills {
    ($summary:literal, $draw:ident($subject:ty), $notes:tt, $errors:ident, $($name:ident $path:literal),+) => {
        stills!(@each $summary, $draw($subject), $notes, $errors, [$($name $path)+]
            [(Binary = "image/svg+xml"), (Binary = "application/octet-stream")]
            [(Binary = "image/png"), (Binary = "application/octet-stream")]
            [(String = "text/plain")]);
    };
    (@each $summary:literal, $draw:ident($subject:ty), $notes:tt, $errors:ident, [$($name:ident $path:literal)+] $($media:tt)+) => {
        $(stills!(@one $summary, $draw($subject), $notes, $errors, $name $path $media);)+
    };
    (@one $summary:literal, $draw:ident($subject:ty), [$($note:tt)*], $errors:ident, $name:ident $path:literal [$($media:tt)*]) => {
        #[utoipa::path(
            tag = "Pictures",
            summary = $summary,
            description = "It marks the last move and, unless it is text without `color`, a move just taken back, check and the winning five.",
            $($note)*,
            responses((status = 200, description = "The picture.", content($($media)*)), $errors)
        )]
        #[get($path)]
        async fn $name(request: HttpRequest, records: Data<Records>, subject: $subject, view: Params<View>) -> Answer {
            $draw(request, records, subject, view.0).await
        }
    };
}

type OfGame = (Data<Games>, Viewer, Id<GameId>, Params<Moment>);
type OfSave = (Reader, Id<SaveId>, Params<Moment>);

stills!("Draw a game", draw_game(OfGame),
    [security(("token" = []), ()), params(IdPath, Moment, View, SpectatorKey, Style)], ItemErrors,
    game_svg "/v1/games/{id}/board.svg", game_png "/v1/games/{id}/board.png", game_text "/v1/games/{id}/board.txt");
stills!("Draw a save", draw_save(OfSave),
    [security(("token" = []), ()), params(IdPath, Moment, View, SpectatorKey, Style)], ItemErrors,
    save_svg "/v1/saves/{id}/board.svg", save_png "/v1/saves/{id}/board.png", save_text "/v1/saves/{id}/board.txt");
stills!("Draw a position", draw_board(Params<Diagram>),
    [security(()), params(Diagram, View, Style)], PublicErrors,
    board_svg "/v1/board.svg", board_png "/v1/board.png", board_text "/v1/board.txt");

/// Animate a game
///
/// From the start up to `ply`. A game of more than 300 plies is shown in even steps.
#[utoipa::path(
    tag = "Pictures",
    security(("token" = []), ()),
    params(IdPath, Moment, View, SpectatorKey, Style),
    responses(
        (status = 200, description = "The animation.", content((Binary = "image/gif"), (Binary = "application/octet-stream"))),
        ItemErrors,
    )
)]
#[get("/v1/games/{id}/replay.gif")]
async fn animate_game(
    request: HttpRequest,
    games: Data<Games>,
    records: Data<Records>,
    viewer: Viewer,
    id: Id<GameId>,
    moment: Params<Moment>,
    view: Params<View>,
) -> Answer {
    let seated = games.read(&viewer, &id.0).await?;
    view.0.animation(&request, &records, &viewer, moment.0.of(seated.game.snapshot(games.now()))?).await
}

/// Animate a save
///
/// As a game is animated.
#[utoipa::path(
    tag = "Pictures",
    security(("token" = []), ()),
    params(IdPath, Moment, View, SpectatorKey, Style),
    responses(
        (status = 200, description = "The animation.", content((Binary = "image/gif"), (Binary = "application/octet-stream"))),
        ItemErrors,
    )
)]
#[get("/v1/saves/{id}/replay.gif")]
async fn animate_save(
    request: HttpRequest,
    records: Data<Records>,
    reader: Reader,
    id: Id<SaveId>,
    moment: Params<Moment>,
    view: Params<View>,
) -> Answer {
    let position = moment.0.of(records.save(&reader, &id.0).await?.snapshot)?;
    view.0.animation(&request, &records, &reader.viewer(), position).await
}
