//! Guests and their tokens.

use actix_web::web::Data;
use actix_web::{HttpRequest, HttpResponse, delete, get, patch, post};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use utoipa_actix_web::service_config::ServiceConfig;

use crate::http::guards::bearer_token;
use crate::http::request::fields::{self, LONGEST_PLAYER_NAME, nullable};
use crate::http::request::{Plain, Sent};
use crate::http::{Answer, Code, Shared};
use crate::rules::message;
use crate::service::{Caller, Player, Service, Token, digest};

pub fn configure(routes: &mut ServiceConfig) {
    routes.service(create_player).service(get_me).service(edit_me).service(delete_me).service(replace_token);
}

#[derive(Serialize, ToSchema)]
#[schema(as = Player)]
struct PlayerView {
    id: String,
    name: Option<String>,
}

impl From<Player> for PlayerView {
    fn from(Player { id, name }: Player) -> PlayerView {
        PlayerView { id: id.to_string(), name }
    }
}

#[derive(Serialize, ToSchema)]
struct PlayerWithToken {
    #[serde(flatten)]
    player: PlayerView,
    /// Shown only this once. Send it as `Authorization: Bearer TOKEN`.
    token: String,
}

fn with_token(player: Player, token: Token) -> PlayerWithToken {
    PlayerWithToken { player: player.into(), token: token.reveal() }
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(examples(json!({"name": "棋友"})))]
struct PlayerRequest {
    name: Option<String>,
    /// Needed on a server that runs with `--signup-key`. It can also come as the bearer token.
    signup_key: Option<String>,
}

/// Become a player
///
/// There is no sign-up: the token is the account.
#[utoipa::path(tag = "Players", security(()), request_body = PlayerRequest, responses((status = 201, body = PlayerWithToken)))]
#[post("/v1/players")]
async fn create_player(request: HttpRequest, service: Data<Service>, body: Plain<PlayerRequest>) -> Answer {
    let (shared, PlayerRequest { name, signup_key }) = (Shared::of(&request), body.0);
    shared.rates.admit_signup(&request)?;
    let offered = signup_key.as_deref().or(bearer_token(&request)).unwrap_or_default();
    // Hashes are compared, so that the time taken says nothing about the key.
    if shared
        .policy
        .signup_key
        .as_ref()
        .is_some_and(|key| digest(&[key.as_bytes()]) != digest(&[offered.as_bytes()]))
    {
        return Err(Code::Forbidden.because(message!(
            "This server takes new players only with the `signup_key` that its operator gives out.",
            "本服务器需要管理员提供的 `signup_key` 才能创建棋手。"
        )));
    }
    let (player, token) = service.register(fields::name("name", name, LONGEST_PLAYER_NAME)?).await?;
    Ok(HttpResponse::Created().json(with_token(player, token)))
}

/// Read my account
///
/// Without a token, on the server's own machine, this is the player `local`.
#[utoipa::path(tag = "Players", responses((status = 200, body = PlayerView)))]
#[get("/v1/players/me")]
async fn get_me(service: Data<Service>, caller: Caller) -> Answer {
    Ok(HttpResponse::Ok().json(PlayerView::from(service.player(&caller.player).await?)))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(examples(json!({"name": "棋友"})))]
struct PlayerChange {
    /// Null removes it.
    #[serde(default, deserialize_with = "nullable")]
    #[schema(value_type = Option<String>)]
    name: Option<Option<String>>,
}

/// Change my name
///
/// It changes in all of the caller's games.
#[utoipa::path(tag = "Players", request_body = PlayerChange, responses((status = 200, body = PlayerView)))]
#[patch("/v1/players/me")]
async fn edit_me(service: Data<Service>, sent: Sent<PlayerChange>) -> Answer {
    if let Some(name) = sent.body.name {
        service
            .rename_player(&sent.call.player, fields::name("name", name, LONGEST_PLAYER_NAME)?.as_deref())
            .await?;
    }
    Ok(HttpResponse::Ok().json(PlayerView::from(service.player(&sent.call.player).await?)))
}

/// Delete my account
///
/// Resigns the caller's online games, which the opponents keep without the name, and deletes everything else.
#[utoipa::path(tag = "Players", responses((status = 204, description = "It is gone.")))]
#[delete("/v1/players/me")]
async fn delete_me(service: Data<Service>, caller: Caller) -> Answer {
    service.delete_player(&caller.player).await?;
    Ok(HttpResponse::NoContent().finish())
}

/// Replace my token
///
/// The old token ends when the new one is first used. `local` can get one too, to reach its games from a phone.
#[utoipa::path(tag = "Players", responses((status = 200, body = PlayerWithToken)))]
#[post("/v1/players/me/token")]
async fn replace_token(service: Data<Service>, caller: Caller) -> Answer {
    let token = service.replace_token(&caller.player).await?;
    Ok(HttpResponse::Ok().json(with_token(service.player(&caller.player).await?, token)))
}
