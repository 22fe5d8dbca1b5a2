//! Pictures of a game, a save or any position.

use actix_web::web::Data;
use actix_web::{HttpRequest, HttpResponse, get};
use serde::Deserialize;
use utoipa::IntoParams;
use utoipa_actix_web::service_config::ServiceConfig;

use crate::game::{GameId, SaveId, Snapshot};
use crate::http::request::{Id, Params};
use crate::http::{Answer, Problem};
use crate::picture::{self, Scene};
use crate::rules::{Position, Setup, Variant};
use crate::service::{Caller, Service, Viewer};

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
    fn scene(&self, position: &Position) -> Scene {
        Scene::new(position, self.flip.unwrap_or(false))
    }

    /// The path's extension picks the kind of picture.
    async fn still(&self, request: &HttpRequest, service: &Service, scene: Scene) -> Answer {
        let (kind, bytes) = match request.match_info().as_str().rsplit('.').next() {
            Some("png") => ("image/png", service.draw_still(move || picture::png(&scene)).await?),
            Some("svg") => ("image/svg+xml", picture::svg(&scene).into_bytes()),
            _ => {
                ("text/plain; charset=utf-8", picture::text(&scene, self.color.unwrap_or(false)).into_bytes())
            }
        };
        Ok(HttpResponse::Ok().content_type(kind).body(bytes))
    }

    async fn animation(&self, service: &Service, viewer: &Viewer, position: Position) -> Answer {
        let is_flipped = self.flip.unwrap_or(false);
        let bytes = service
            .draw_animation(viewer, move |cancelled| picture::gif(&position, is_flipped, cancelled))
            .await?;
        Ok(HttpResponse::Ok().content_type("image/gif").body(bytes))
    }
}

impl Moment {
    fn of(&self, snapshot: Snapshot) -> Result<Position, Problem> {
        Ok(snapshot.at(self.ply)?.line.position().clone())
    }
}

async fn draw_game(
    request: HttpRequest,
    service: Data<Service>,
    (viewer, id, moment): (Viewer, Id<GameId>, Params<Moment>),
    view: View,
) -> Answer {
    let game = service.game(&viewer, &id.0).await?.game;
    let taken_back =
        game.state.undone.first().filter(|_| moment.0.ply.is_none_or(|ply| ply == game.line.ply()));
    let scene = view
        .scene(&moment.0.of(game.snapshot(service.now()))?)
        .with_taken_back(taken_back.map(|text| text.as_str()));
    view.still(&request, &service, scene).await
}

async fn draw_save(
    request: HttpRequest,
    service: Data<Service>,
    (caller, id, moment): (Caller, Id<SaveId>, Params<Moment>),
    view: View,
) -> Answer {
    let position = moment.0.of(service.save(&caller.player, &id.0).await?.snapshot)?;
    view.still(&request, &service, view.scene(&position)).await
}

async fn draw_board(
    request: HttpRequest,
    service: Data<Service>,
    Params(diagram): Params<Diagram>,
    view: View,
) -> Answer {
    let position = Position::new(Setup {
        variant: diagram.variant.unwrap_or_default(),
        size: diagram.size,
        fen: diagram.fen.as_deref(),
    })?;
    view.still(&request, &service, view.scene(&position)).await
}

/// The routes for the SVG, the PNG and the text of one subject, which differ only in their path and media type.
macro_rules! stills {
    ($summary:literal, $draw:ident($subject:ty), $notes:tt, $($name:ident $path:literal $media:literal),+) => {
        $(stills!(@one $summary, $draw($subject), $notes, $name $path $media);)+
    };
    (@one $summary:literal, $draw:ident($subject:ty), [$($note:tt)*], $name:ident $path:literal $media:literal) => {
        #[utoipa::path(
            tag = "Pictures",
            summary = $summary,
            description = "It marks the last move and, unless it is text without `color`, a move just taken back, check and the winning five.",
            $($note)*,
            responses((status = 200, description = "The picture.", content_type = $media, body = String))
        )]
        #[get($path)]
        async fn $name(request: HttpRequest, service: Data<Service>, subject: $subject, view: Params<View>) -> Answer {
            $draw(request, service, subject, view.0).await
        }
    };
}

type OfGame = (Viewer, Id<GameId>, Params<Moment>);
type OfSave = (Caller, Id<SaveId>, Params<Moment>);

stills!("Draw a game", draw_game(OfGame), [params(Moment, View)],
    game_svg "/v1/games/{id}/board.svg" "image/svg+xml", game_png "/v1/games/{id}/board.png" "image/png", game_text "/v1/games/{id}/board.txt" "text/plain");
stills!("Draw a save", draw_save(OfSave), [params(Moment, View)],
    save_svg "/v1/saves/{id}/board.svg" "image/svg+xml", save_png "/v1/saves/{id}/board.png" "image/png", save_text "/v1/saves/{id}/board.txt" "text/plain");
stills!("Draw a position", draw_board(Params<Diagram>), [params(Diagram, View), security(())],
    board_svg "/v1/board.svg" "image/svg+xml", board_png "/v1/board.png" "image/png", board_text "/v1/board.txt" "text/plain");

/// Animate a game
///
/// From the start up to `ply`. A game of more than 300 plies is shown in even steps.
#[utoipa::path(tag = "Pictures", params(Moment, View), responses((status = 200, description = "The animation.", content_type = "image/gif", body = String)))]
#[get("/v1/games/{id}/replay.gif")]
async fn animate_game(
    service: Data<Service>,
    viewer: Viewer,
    id: Id<GameId>,
    moment: Params<Moment>,
    view: Params<View>,
) -> Answer {
    let seated = service.game(&viewer, &id.0).await?;
    view.0.animation(&service, &viewer, moment.0.of(seated.game.snapshot(service.now()))?).await
}

/// Animate a save
///
/// As a game is animated.
#[utoipa::path(tag = "Pictures", params(Moment, View), responses((status = 200, description = "The animation.", content_type = "image/gif", body = String)))]
#[get("/v1/saves/{id}/replay.gif")]
async fn animate_save(
    service: Data<Service>,
    caller: Caller,
    id: Id<SaveId>,
    moment: Params<Moment>,
    view: Params<View>,
) -> Answer {
    let position = moment.0.of(service.save(&caller.player, &id.0).await?.snapshot)?;
    view.0.animation(&service, &Viewer::Player(caller), position).await
}
