//! Letting others in: invitations to play, and keys to watch.

use actix_web::web::Data;
use actix_web::{HttpResponse, delete, get, post};
use serde::Serialize;
use utoipa::ToSchema;
use utoipa_actix_web::service_config::ServiceConfig;

use super::commands::Versioned;
use crate::game::{GameId, InviteCode, Status};
use crate::http::Answer;
use crate::http::request::{Id, Sent, Style};
use crate::http::views::{ClockSettings, GameView, game_answer};
use crate::rules::{Color, Variant};
use crate::service::{Caller, Invitation, Service};

pub fn configure(routes: &mut ServiceConfig) {
    routes.service(preview_invite).service(accept_invite).service(share_game).service(unshare_game);
}

#[derive(Serialize, ToSchema)]
struct Invite {
    variant: Variant,
    /// The position in which play begins.
    fen: String,
    /// The side that the guest takes.
    side: Color,
    clock: Option<ClockSettings>,
    /// The name of the player who invites.
    host: Option<String>,
    /// Whether the seat is still free.
    open: bool,
}

/// Preview an invitation
///
/// Needs no token. Once the seat is taken, it shows only the start position.
#[utoipa::path(tag = "Online", security(()), responses((status = 200, body = Invite)))]
#[get("/v1/invites/{code}")]
async fn preview_invite(service: Data<Service>, code: Id<InviteCode>) -> Answer {
    let Invitation { game, side, host } = service.invitation(&code.0).await?;
    let (position, open) = (game.position(), game.state.status() == Status::Waiting);
    Ok(HttpResponse::Ok().json(Invite {
        variant: position.variant(),
        // A used code must not go on working as a key to watch the game.
        fen: if open { position.fen() } else { position.start_fen() },
        side: position.variant().color(side),
        clock: game.state.settings.control.map(Into::into),
        host,
        open,
    }))
}

/// Accept an invitation
///
/// Takes the empty seat and starts the game. Accepting again gives the same seat.
#[utoipa::path(tag = "Online", request_body = Versioned, responses((status = 200, body = GameView)))]
#[post("/v1/invites/{code}/accept")]
async fn accept_invite(
    service: Data<Service>,
    code: Id<InviteCode>,
    style: Style,
    sent: Sent<Versioned>,
) -> Answer {
    Ok(game_answer(
        HttpResponse::Ok(),
        &service.accept_invitation(&sent.call, &code.0, sent.body.version).await?,
        style,
        service.now(),
    ))
}

#[derive(Serialize, ToSchema)]
struct Share {
    /// As `?key=`, it opens every GET under the game to anyone.
    key: String,
}

/// Share a game
///
/// Gives a key for watching, the same one until the caller revokes it.
#[utoipa::path(tag = "Online", request_body = Versioned, responses((status = 200, body = Share)))]
#[post("/v1/games/{id}/share")]
async fn share_game(service: Data<Service>, id: Id<GameId>, sent: Sent<Versioned>) -> Answer {
    Ok(HttpResponse::Ok()
        .json(Share { key: service.share(&sent.call, &id.0, sent.body.version).await?.to_string() }))
}

/// Revoke my share key
///
/// Streams that use it end. The opponent's key is not touched.
#[utoipa::path(tag = "Online", responses((status = 204, description = "The key no longer works.")))]
#[delete("/v1/games/{id}/share")]
async fn unshare_game(service: Data<Service>, caller: Caller, id: Id<GameId>) -> Answer {
    service.unshare(&caller.player, &id.0).await?;
    Ok(HttpResponse::NoContent().finish())
}
