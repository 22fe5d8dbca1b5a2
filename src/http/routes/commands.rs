//! Playing: moves, undo, resigning, offers and pauses.

use actix_web::web::Data;
use actix_web::{HttpResponse, post};
use serde::Deserialize;
use utoipa::ToSchema;
use utoipa_actix_web::service_config::ServiceConfig;

use crate::game::{Command, GameId, OfferKind};
use crate::http::Answer;
use crate::http::request::{Id, Sent, Style, fields};
use crate::http::views::{GameView, game_answer};
use crate::rules::{Color, MAX_PLIES};
use crate::service::{Call, Order, Service, SideChoice};

pub fn configure(routes: &mut ServiceConfig) {
    routes.service(play_move).service(undo).service(resign).service(pause).service(resume);
    routes.service(make_offer).service(accept_offer).service(decline_offer);
}

pub async fn carry_out(
    service: &Service,
    call: &Call,
    id: &GameId,
    version: Option<u64>,
    order: Order,
    style: Style,
) -> Answer {
    Ok(game_answer(
        HttpResponse::Ok(),
        &service.command(call, id, version, order).await?,
        style,
        service.now(),
    ))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(examples(json!({})))]
pub struct Versioned {
    /// If the game has another version, nothing happens and the answer is `stale_version`.
    pub version: Option<u64>,
}

impl Sent<Versioned> {
    async fn carry_out(self, service: &Service, id: &GameId, command: Command, style: Style) -> Answer {
        carry_out(service, &self.call, id, self.body.version, Order::Plain(command), style).await
    }
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(examples(json!({"move": "炮二平五"})))]
struct MoveRequest {
    /// In any notation of the game.
    #[serde(rename = "move")]
    text: String,
    version: Option<u64>,
}

/// Play a move
///
/// The move is on disk before the answer leaves. Against the computer, the answer holds its reply too.
#[utoipa::path(tag = "Playing", request_body = MoveRequest, responses((status = 200, body = GameView)))]
#[post("/v1/games/{id}/moves")]
async fn play_move(service: Data<Service>, id: Id<GameId>, style: Style, sent: Sent<MoveRequest>) -> Answer {
    carry_out(&service, &sent.call, &id.0, sent.body.version, Order::Move(sent.body.text), style).await
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(examples(json!({})))]
struct UndoRequest {
    /// By default one ply in `hotseat`, and in `ai` back to the caller's previous turn.
    #[schema(minimum = 1)]
    plies: Option<usize>,
    version: Option<u64>,
}

/// Take moves back
///
/// As far as the game's `undo` policy allows. In an online game, make an offer instead.
#[utoipa::path(tag = "Playing", request_body = UndoRequest, responses((status = 200, body = GameView)))]
#[post("/v1/games/{id}/undo")]
async fn undo(service: Data<Service>, id: Id<GameId>, style: Style, sent: Sent<UndoRequest>) -> Answer {
    let plies = fields::within("plies", sent.body.plies, 1..=MAX_PLIES)?;
    carry_out(&service, &sent.call, &id.0, sent.body.version, Order::Plain(Command::Undo { plies }), style)
        .await
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(examples(json!({})))]
struct ResignRequest {
    /// In `hotseat`, who resigns; by default the side to move.
    side: Option<Color>,
    version: Option<u64>,
}

/// Resign
///
/// Also out of turn.
#[utoipa::path(tag = "Playing", request_body = ResignRequest, responses((status = 200, body = GameView)))]
#[post("/v1/games/{id}/resign")]
async fn resign(service: Data<Service>, id: Id<GameId>, style: Style, sent: Sent<ResignRequest>) -> Answer {
    carry_out(
        &service,
        &sent.call,
        &id.0,
        sent.body.version,
        Order::Resign(sent.body.side.map(SideChoice::Color)),
        style,
    )
    .await
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(examples(json!({"kind": "draw"})))]
struct OfferRequest {
    kind: OfferKind,
    version: Option<u64>,
}

/// Offer a draw, or ask for an undo
///
/// The computer answers at once: it takes a draw unless it is ahead.
#[utoipa::path(tag = "Playing", request_body = OfferRequest, responses((status = 200, body = GameView)))]
#[post("/v1/games/{id}/offers")]
async fn make_offer(
    service: Data<Service>,
    id: Id<GameId>,
    style: Style,
    sent: Sent<OfferRequest>,
) -> Answer {
    carry_out(&service, &sent.call, &id.0, sent.body.version, Order::Offer(sent.body.kind), style).await
}

/// Accept the opponent's offer
///
/// In `hotseat` the caller answers for the other side.
#[utoipa::path(tag = "Playing", request_body = Versioned, responses((status = 200, body = GameView)))]
#[post("/v1/games/{id}/offers/accept")]
async fn accept_offer(service: Data<Service>, id: Id<GameId>, style: Style, sent: Sent<Versioned>) -> Answer {
    sent.carry_out(&service, &id.0, Command::Accept, style).await
}

/// Decline the opponent's offer
///
/// Playing a move does the same.
#[utoipa::path(tag = "Playing", request_body = Versioned, responses((status = 200, body = GameView)))]
#[post("/v1/games/{id}/offers/decline")]
async fn decline_offer(
    service: Data<Service>,
    id: Id<GameId>,
    style: Style,
    sent: Sent<Versioned>,
) -> Answer {
    sent.carry_out(&service, &id.0, Command::Decline, style).await
}

/// Pause a game
///
/// Stops the clocks and the computer. Not for online games.
#[utoipa::path(tag = "Playing", request_body = Versioned, responses((status = 200, body = GameView)))]
#[post("/v1/games/{id}/pause")]
async fn pause(service: Data<Service>, id: Id<GameId>, style: Style, sent: Sent<Versioned>) -> Answer {
    sent.carry_out(&service, &id.0, Command::Pause, style).await
}

/// Resume a game
///
/// The present move goes on with the time that it had left.
#[utoipa::path(tag = "Playing", request_body = Versioned, responses((status = 200, body = GameView)))]
#[post("/v1/games/{id}/resume")]
async fn resume(service: Data<Service>, id: Id<GameId>, style: Style, sent: Sent<Versioned>) -> Answer {
    sent.carry_out(&service, &id.0, Command::Resume, style).await
}
