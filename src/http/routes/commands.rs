//! Playing: moves, undo, resigning, offers and pauses.

use actix_web::web::Data;
use actix_web::{HttpResponse, post};
use serde::Deserialize;
use utoipa::ToSchema;
use utoipa_actix_web::service_config::ServiceConfig;

use crate::game::{Command, GameId, OfferKind};
use crate::http::Answer;
use crate::http::document::{CommandErrors, IdPath, Retry, Wait};
use crate::http::request::{Id, PlayerBody, Style, fields};
use crate::http::views::{GameView, game_answer};
use crate::rules::{Color, MAX_PLIES};
use crate::service::{Action, Call, Games, SideChoice};

pub fn configure(routes: &mut ServiceConfig) {
    routes.service(play_move).service(undo).service(resign).service(pause).service(resume);
    routes.service(make_offer).service(accept_offer).service(decline_offer);
}

pub async fn carry_out(
    games: &Games,
    call: &Call,
    id: &GameId,
    version: Option<u64>,
    action: Action,
    style: Style,
) -> Answer {
    Ok(game_answer(HttpResponse::Ok(), &games.act(call, id, version, action).await?, style, games.now()))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(examples(json!({})))]
pub struct Versioned {
    /// If the game has another version, nothing happens and the answer is `stale_version`.
    pub version: Option<u64>,
}

impl PlayerBody<Versioned> {
    async fn carry_out(self, games: &Games, id: &GameId, command: Command, style: Style) -> Answer {
        carry_out(
            games,
            &self.call,
            id,
            self.call.seen_version(self.body.version),
            Action::Plain(command),
            style,
        )
        .await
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
#[utoipa::path(
    tag = "Playing",
    security(("token" = []), ()),
    params(IdPath, Style, Wait, Retry),
    request_body = MoveRequest,
    responses((status = 200, body = GameView), CommandErrors)
)]
#[post("/v1/games/{id}/moves")]
async fn play_move(
    games: Data<Games>,
    id: Id<GameId>,
    style: Style,
    sent: PlayerBody<MoveRequest>,
) -> Answer {
    carry_out(
        &games,
        &sent.call,
        &id.0,
        sent.call.seen_version(sent.body.version),
        Action::Move(sent.body.text),
        style,
    )
    .await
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
#[utoipa::path(
    tag = "Playing",
    security(("token" = []), ()),
    params(IdPath, Style, Wait, Retry),
    request_body = UndoRequest,
    responses((status = 200, body = GameView), CommandErrors)
)]
#[post("/v1/games/{id}/undo")]
async fn undo(games: Data<Games>, id: Id<GameId>, style: Style, sent: PlayerBody<UndoRequest>) -> Answer {
    let plies = fields::within("plies", sent.body.plies, 1..=MAX_PLIES)?;
    carry_out(
        &games,
        &sent.call,
        &id.0,
        sent.call.seen_version(sent.body.version),
        Action::Plain(Command::Undo { plies }),
        style,
    )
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
#[utoipa::path(
    tag = "Playing",
    security(("token" = []), ()),
    params(IdPath, Style, Wait, Retry),
    request_body = ResignRequest,
    responses((status = 200, body = GameView), CommandErrors)
)]
#[post("/v1/games/{id}/resign")]
async fn resign(games: Data<Games>, id: Id<GameId>, style: Style, sent: PlayerBody<ResignRequest>) -> Answer {
    carry_out(
        &games,
        &sent.call,
        &id.0,
        sent.call.seen_version(sent.body.version),
        Action::Resign(sent.body.side.map(SideChoice::Color)),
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
/// One offer is open at a time. The computer answers at once: it takes a draw unless it is ahead.
#[utoipa::path(
    tag = "Playing",
    security(("token" = []), ()),
    params(IdPath, Style, Wait, Retry),
    request_body = OfferRequest,
    responses((status = 200, body = GameView), CommandErrors)
)]
#[post("/v1/games/{id}/offers")]
async fn make_offer(
    games: Data<Games>,
    id: Id<GameId>,
    style: Style,
    sent: PlayerBody<OfferRequest>,
) -> Answer {
    carry_out(
        &games,
        &sent.call,
        &id.0,
        sent.call.seen_version(sent.body.version),
        Action::Offer(sent.body.kind),
        style,
    )
    .await
}

/// Accept the opponent's offer
///
/// In `hotseat` the caller answers for the other side.
#[utoipa::path(
    tag = "Playing",
    security(("token" = []), ()),
    params(IdPath, Style, Wait, Retry),
    request_body = Versioned,
    responses((status = 200, body = GameView), CommandErrors)
)]
#[post("/v1/games/{id}/offers/accept")]
async fn accept_offer(
    games: Data<Games>,
    id: Id<GameId>,
    style: Style,
    sent: PlayerBody<Versioned>,
) -> Answer {
    sent.carry_out(&games, &id.0, Command::Accept, style).await
}

/// Decline the opponent's offer
///
/// Playing a move does the same.
#[utoipa::path(
    tag = "Playing",
    security(("token" = []), ()),
    params(IdPath, Style, Wait, Retry),
    request_body = Versioned,
    responses((status = 200, body = GameView), CommandErrors)
)]
#[post("/v1/games/{id}/offers/decline")]
async fn decline_offer(
    games: Data<Games>,
    id: Id<GameId>,
    style: Style,
    sent: PlayerBody<Versioned>,
) -> Answer {
    sent.carry_out(&games, &id.0, Command::Decline, style).await
}

/// Pause a game
///
/// Stops the clocks and the computer. Not for online games.
#[utoipa::path(
    tag = "Playing",
    security(("token" = []), ()),
    params(IdPath, Style, Wait, Retry),
    request_body = Versioned,
    responses((status = 200, body = GameView), CommandErrors)
)]
#[post("/v1/games/{id}/pause")]
async fn pause(games: Data<Games>, id: Id<GameId>, style: Style, sent: PlayerBody<Versioned>) -> Answer {
    sent.carry_out(&games, &id.0, Command::Pause, style).await
}

/// Resume a game
///
/// The present move goes on with the time that it had left.
#[utoipa::path(
    tag = "Playing",
    security(("token" = []), ()),
    params(IdPath, Style, Wait, Retry),
    request_body = Versioned,
    responses((status = 200, body = GameView), CommandErrors)
)]
#[post("/v1/games/{id}/resume")]
async fn resume(games: Data<Games>, id: Id<GameId>, style: Style, sent: PlayerBody<Versioned>) -> Answer {
    sent.carry_out(&games, &id.0, Command::Resume, style).await
}
