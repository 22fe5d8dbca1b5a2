//! The caller's own account.

use actix_web::web::Data;
use actix_web::{HttpRequest, HttpResponse, delete, get, patch, post};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use utoipa_actix_web::service_config::ServiceConfig;

use crate::http::document::{Lang, ReadErrors, Retry, WriteErrors};
use crate::http::guards::{Signup, bearer_token};
use crate::http::request::fields::{self, nullable};
use crate::http::request::{PlayerBody, PublicBody};
use crate::http::views::{PlayerView, ProfileView};
use crate::http::{Answer, Code, Problem, Shared};
use crate::rules::message;
use crate::service::{Accounts, Player, PlayerEdit, Proven, Token, digest};

pub fn configure(routes: &mut ServiceConfig) {
    routes.service(create_player).service(get_me).service(edit_me).service(delete_me).service(replace_token);
}

#[derive(Serialize, ToSchema)]
struct PlayerWithToken {
    #[serde(flatten)]
    player: PlayerView,
    /// Shown only this once. Send it as `Authorization: Bearer TOKEN`.
    token: String,
}

fn with_token(player: Player, token: Token) -> PlayerWithToken {
    PlayerWithToken { player: (&player).into(), token: token.reveal() }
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
/// A guest, whose token is the only way into the account until it takes a username.
/// An `Idempotency-Key` counts here only if it is a random UUID.
#[utoipa::path(
    tag = "Players",
    security(()),
    params(Lang, Retry),
    request_body = PlayerRequest,
    responses((status = 201, body = PlayerWithToken), WriteErrors)
)]
#[post("/v1/players")]
async fn create_player(
    request: HttpRequest,
    accounts: Data<Accounts>,
    body: PublicBody<PlayerRequest>,
) -> Answer {
    let (shared, PlayerRequest { name, signup_key }) = (Shared::of(&request), body.body);
    shared.rates.admit_signup(&request)?;
    admit(&shared.policy.signup, signup_key.as_deref().or(bearer_token(&request)).unwrap_or_default())?;
    let (player, token) = accounts.register(fields::name("name", name)?, body.key).await?;
    Ok(HttpResponse::Created().json(with_token(player, token)))
}

fn admit(signup: &Signup, offered_key: &str) -> Result<(), Problem> {
    Err(Code::Forbidden.because(match signup {
        Signup::Open => return Ok(()),
        // Hashes are compared, so that the time taken says nothing about the key.
        Signup::WithKey(key) if digest(&[key.as_bytes()]) == digest(&[offered_key.as_bytes()]) => {
            return Ok(());
        }
        Signup::WithKey(_) => message!(
            "This server takes new players only with the `signup_key` that its operator gives out.",
            "本服务器需要管理员提供的 `signup_key` 才能创建棋手。"
        ),
        Signup::Closed => message!("This server takes no new players.", "本服务器不接受新棋手。"),
    }))
}

/// Read my account
///
/// The server's owner is the player `local`.
#[utoipa::path(
    tag = "Players",
    security(("token" = [])),
    params(Lang),
    responses((status = 200, body = ProfileView), ReadErrors)
)]
#[get("/v1/players/me")]
async fn get_me(accounts: Data<Accounts>, caller: Proven) -> Answer {
    Ok(HttpResponse::Ok().json(ProfileView::from(&accounts.own_profile(&caller).await?)))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(examples(json!({"name": "棋友"})))]
struct PlayerChange {
    /// Null removes it.
    #[serde(default, deserialize_with = "nullable")]
    #[schema(value_type = Option<String>)]
    name: Option<Option<String>>,
    /// True says that a program plays under this account. It cannot be taken back.
    bot: Option<bool>,
}

/// Change my account
///
/// A name changes in all of the caller's games.
#[utoipa::path(
    tag = "Players",
    security(("token" = [])),
    params(Lang),
    request_body = PlayerChange,
    responses((status = 200, body = ProfileView), WriteErrors)
)]
#[patch("/v1/players/me")]
async fn edit_me(accounts: Data<Accounts>, sent: PlayerBody<PlayerChange>) -> Answer {
    let caller = Proven::try_from(sent.call.caller)?;
    let PlayerChange { name, bot } = sent.body;
    let edit = PlayerEdit { name: name.map(|name| fields::name("name", name)).transpose()?, is_bot: bot };
    Ok(HttpResponse::Ok().json(ProfileView::from(&accounts.edit(&caller, edit).await?)))
}

/// Delete my account
///
/// Resigns the caller's online games, which the opponents keep without the name, and deletes everything else.
#[utoipa::path(
    tag = "Players",
    security(("token" = [])),
    params(Lang),
    responses((status = 204, description = "It is gone."), ReadErrors)
)]
#[delete("/v1/players/me")]
async fn delete_me(accounts: Data<Accounts>, caller: Proven) -> Answer {
    accounts.delete(&caller).await?;
    Ok(HttpResponse::NoContent().finish())
}

/// Replace my token
///
/// The token that makes this call ends when the new one is first used. The player's other tokens stay.
#[utoipa::path(
    tag = "Players",
    security(("token" = [])),
    params(Lang),
    responses((status = 200, body = PlayerWithToken), ReadErrors)
)]
#[post("/v1/players/me/token")]
async fn replace_token(accounts: Data<Accounts>, caller: Proven) -> Answer {
    let token = accounts.replace_token(&caller).await?;
    Ok(HttpResponse::Ok().json(with_token(accounts.player(&caller).await?, token)))
}
