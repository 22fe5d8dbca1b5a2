//! Letting others in: invitations to play, and keys to watch.

use actix_web::web::Data;
use actix_web::{HttpResponse, delete, get, post};
use serde::Serialize;
use utoipa::ToSchema;
use utoipa_actix_web::service_config::ServiceConfig;

use super::commands::Versioned;
use crate::game::{GameId, InviteCode, Status, UndoPolicy};
use crate::http::Answer;
use crate::http::document::{
    CommandErrors, IdPath, InvitePath, ItemErrors, Lang, NotFound, PublicErrors, Retry, Wait,
};
use crate::http::request::{Id, PlayerBody, Style};
use crate::http::views::{GameView, StoppedClock, game_answer};
use crate::rules::{Color, Handicap, MoveText, Variant};
use crate::service::{Games, Invitation, Lobby, Proven, Seated};

pub fn configure(routes: &mut ServiceConfig) {
    routes.service(preview_invite).service(accept_invite).service(share_game).service(unshare_game);
}

/// All that the guest agrees to.
#[derive(Serialize, ToSchema)]
struct Invite {
    variant: Variant,
    title: Option<String>,
    /// The position in which play begins.
    fen: String,
    /// The position that `moves` lead from.
    start_fen: String,
    /// The moves that the game is opened with. They count towards repetition, and an undo can reach them.
    #[schema(value_type = Vec<String>)]
    moves: Vec<MoveText>,
    /// The id of the handicap that the game starts from.
    handicap: Option<&'static str>,
    /// The side that the guest takes.
    side: Color,
    /// The side that moves first.
    turn: Color,
    undo: UndoPolicy,
    /// A game that was opened `from` another keeps its times, so they can be unequal.
    clock: Option<StoppedClock>,
    /// The name of the player who invites.
    host: Option<String>,
    /// Whether the seat is still free.
    open: bool,
}

/// Preview an invitation
///
/// Needs no token. Once the seat is taken, it shows only the start position and the settings.
#[utoipa::path(
    tag = "Online",
    security(()),
    params(InvitePath, Lang),
    responses((status = 200, body = Invite), PublicErrors, NotFound)
)]
#[get("/v1/invites/{code}")]
async fn preview_invite(lobby: Data<Lobby>, games: Data<Games>, code: Id<InviteCode>) -> Answer {
    let Invitation { table: Seated { game, names, .. }, side } = lobby.invitation(&code.0).await?;
    let open = game.state.status() == Status::Waiting;
    // A used code must not go on working as a key to watch the game.
    let shown = if open { game.snapshot(games.now()) } else { game.restarted(!side, false) };
    let (position, variant) = (shown.line.history(), game.history().variant());
    Ok(HttpResponse::Ok().json(Invite {
        variant,
        title: game.state.title.filter(|_| open),
        fen: position.fen(),
        start_fen: position.start_fen(),
        moves: position.texts().to_vec(),
        handicap: Handicap::of(variant, &position.start_fen()).map(|handicap| handicap.id),
        side: variant.color(side),
        turn: variant.color(position.turn()),
        undo: shown.settings.undo,
        clock: StoppedClock::of(&shown),
        host: names[!side].clone(),
        open,
    }))
}

/// Accept an invitation
///
/// Takes the empty seat and starts the game. Accepting again gives the same seat.
#[utoipa::path(
    tag = "Online",
    security(("token" = [])),
    params(InvitePath, Style, Wait, Retry),
    request_body = Versioned,
    responses((status = 200, body = GameView), CommandErrors)
)]
#[post("/v1/invites/{code}/accept")]
async fn accept_invite(
    lobby: Data<Lobby>,
    games: Data<Games>,
    code: Id<InviteCode>,
    style: Style,
    sent: PlayerBody<Versioned>,
) -> Answer {
    Ok(game_answer(
        HttpResponse::Ok(),
        &lobby.accept(&sent.call, &code.0, sent.call.seen_version(sent.body.version)).await?,
        style,
        games.now(),
    ))
}

#[derive(Serialize, ToSchema)]
pub(super) struct Share {
    /// As `?key=`, it opens every GET under what is shared to anyone.
    pub key: String,
}

/// Share a game
///
/// Gives a key for watching, the same one until the caller revokes it.
#[utoipa::path(
    tag = "Online",
    security(("token" = []), ()),
    params(IdPath, Style, Retry),
    request_body = Versioned,
    responses((status = 200, body = Share), CommandErrors)
)]
#[post("/v1/games/{id}/share")]
async fn share_game(lobby: Data<Lobby>, id: Id<GameId>, sent: PlayerBody<Versioned>) -> Answer {
    Ok(HttpResponse::Ok().json(Share {
        key: lobby.share(&sent.call, &id.0, sent.call.seen_version(sent.body.version)).await?.to_string(),
    }))
}

/// Revoke my share key
///
/// Streams that use it end. The opponent's key is not touched.
#[utoipa::path(
    tag = "Online",
    security(("token" = [])),
    params(IdPath, Lang),
    responses((status = 204, description = "The key no longer works."), ItemErrors)
)]
#[delete("/v1/games/{id}/share")]
async fn unshare_game(lobby: Data<Lobby>, caller: Proven, id: Id<GameId>) -> Answer {
    lobby.unshare(&caller, &id.0).await?;
    Ok(HttpResponse::NoContent().finish())
}
