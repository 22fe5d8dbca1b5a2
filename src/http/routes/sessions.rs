//! Usernames, passwords and the devices that are signed in.
//!
//! No route here heeds an `Idempotency-Key`, which would store a quick hash of a body that holds a password.

use actix_web::web::Data;
use actix_web::{HttpRequest, HttpResponse, delete, get, post, put};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use utoipa_actix_web::service_config::ServiceConfig;

use crate::game::SessionId;
use crate::http::document::{Conflict, IdPath, ItemErrors, Lang, ReadErrors, WriteErrors};
use crate::http::guards::client_address;
use crate::http::request::{Id, Paging, Params, PlayerBody, PublicBody, fields};
use crate::http::views::{Instant, List, PlayerView};
use crate::http::{Answer, Problem};
use crate::service::{
    Accounts, NewLogin, Password, Proven, RecoveryCode, Session, SignIn, SignedIn, Username,
};

pub fn configure(routes: &mut ServiceConfig) {
    routes.service(set_login).service(sign_in).service(recover).service(list_sessions).service(end_session);
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(examples(json!({"username": "橘中客", "password": "a long password"})))]
struct LoginRequest {
    /// 2 to 30 characters in any script. Case and width make no difference.
    username: String,
    /// 8 to 256 characters.
    password: String,
    /// Needed once there is a password.
    current_password: Option<String>,
}

#[derive(Serialize, ToSchema)]
struct Login {
    username: String,
    /// Shown only this once. It takes the place of an email address when the password is lost.
    recovery_code: String,
}

/// Take or change a username and password
///
/// A guest keeps its id, games and token. A changed password ends the other sessions.
#[utoipa::path(
    tag = "Players",
    security(("token" = [])),
    params(Lang),
    request_body = LoginRequest,
    responses((status = 200, body = Login), WriteErrors, Conflict)
)]
#[put("/v1/players/me/login")]
async fn set_login(request: HttpRequest, accounts: Data<Accounts>, sent: PlayerBody<LoginRequest>) -> Answer {
    let (caller, LoginRequest { username, password, current_password }) =
        (Proven::try_from(sent.call.caller)?, sent.body);
    let login = NewLogin {
        username: Username::new(&username)?,
        password: Password::new(&password)?,
        current_password: current_password.as_deref().map(Password::offered),
    };
    let username = login.username.as_str().to_owned();
    let code = accounts.set_login(&caller, login, client_address(&request)).await?;
    Ok(HttpResponse::Ok().json(Login { username, recovery_code: code.reveal() }))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(examples(json!({"username": "橘中客", "password": "a long password", "device": "phone"})))]
struct SessionRequest {
    username: String,
    password: String,
    /// A name by which the player will know this session in the list.
    device: Option<String>,
}

#[derive(Serialize, ToSchema)]
struct NewSession {
    id: String,
    /// Shown only this once. Send it as `Authorization: Bearer TOKEN`.
    token: String,
    player: PlayerView,
}

impl From<SignedIn> for NewSession {
    fn from(SignedIn { session, token, player }: SignedIn) -> NewSession {
        NewSession { id: session.to_string(), token: token.reveal(), player: (&player).into() }
    }
}

fn who(request: &HttpRequest, username: String, device: Option<String>) -> Result<SignIn, Problem> {
    // Longer than any username, and short enough to be cheap to compare.
    let username = username.trim().chars().take(8 * Username::LENGTHS.end()).collect();
    Ok(SignIn { username, device: fields::text("device", device)?, address: client_address(request) })
}

/// Sign in
///
/// A wrong password and an unknown username get the same 401, and too many of them a 429.
#[utoipa::path(
    tag = "Players",
    security(()),
    params(Lang),
    request_body = SessionRequest,
    responses((status = 201, body = NewSession), WriteErrors)
)]
#[post("/v1/sessions")]
async fn sign_in(request: HttpRequest, accounts: Data<Accounts>, sent: PublicBody<SessionRequest>) -> Answer {
    let SessionRequest { username, password, device } = sent.body;
    let signed_in = accounts.sign_in(who(&request, username, device)?, Password::offered(&password)).await?;
    Ok(HttpResponse::Created().json(NewSession::from(signed_in)))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(examples(json!({"username": "橘中客", "recovery_code": "7KQT-2MPA-9XW4-B3ZD-H8RN", "password": "a new password"})))]
struct RecoveryRequest {
    username: String,
    recovery_code: String,
    /// The new one.
    password: String,
    device: Option<String>,
}

#[derive(Serialize, ToSchema)]
struct RecoveredSession {
    #[serde(flatten)]
    session: NewSession,
    /// The one that was used no longer works.
    recovery_code: String,
}

/// Sign in with the recovery code
///
/// Sets a new password, and ends every other session.
#[utoipa::path(
    tag = "Players",
    security(()),
    params(Lang),
    request_body = RecoveryRequest,
    responses((status = 201, body = RecoveredSession), WriteErrors)
)]
#[post("/v1/sessions/recover")]
async fn recover(
    request: HttpRequest,
    accounts: Data<Accounts>,
    sent: PublicBody<RecoveryRequest>,
) -> Answer {
    let RecoveryRequest { username, recovery_code, password, device } = sent.body;
    let (who, code) = (who(&request, username, device)?, RecoveryCode::offered(recovery_code));
    let (signed_in, code) = accounts.recover(who, code, Password::new(&password)?).await?;
    Ok(HttpResponse::Created()
        .json(RecoveredSession { session: signed_in.into(), recovery_code: code.reveal() }))
}

#[derive(Serialize, ToSchema)]
#[schema(as = Session)]
struct SessionView {
    id: String,
    device: Option<String>,
    created_at: Instant,
    /// To within five minutes.
    last_used_at: Instant,
    /// Whether it is the one that is calling.
    current: bool,
}

/// List my sessions
///
/// One for each token, newest first.
#[utoipa::path(
    tag = "Players",
    security(("token" = [])),
    params(Paging, Lang),
    responses((status = 200, body = List<SessionView>), ReadErrors)
)]
#[get("/v1/sessions")]
async fn list_sessions(accounts: Data<Accounts>, caller: Proven, paging: Params<Paging>) -> Answer {
    let view = |Session { id, device, created_at, last_used_at }: &Session| SessionView {
        id: id.to_string(),
        device: device.clone(),
        created_at: (*created_at).into(),
        last_used_at: last_used_at.unwrap_or(*created_at).into(),
        current: caller.session() == Some(id),
    };
    Ok(HttpResponse::Ok().json(List::of(&accounts.sessions(&caller, &paging.0.request()?).await?, view)))
}

/// End a session
///
/// Its token stops working, and its streams end. A guest who ends its only session cannot get back in.
#[utoipa::path(
    tag = "Players",
    security(("token" = [])),
    params(IdPath, Lang),
    responses((status = 204, description = "It has ended."), ItemErrors)
)]
#[delete("/v1/sessions/{id}")]
async fn end_session(accounts: Data<Accounts>, caller: Proven, id: Id<SessionId>) -> Answer {
    accounts.end_session(&caller, id.0).await?;
    Ok(HttpResponse::NoContent().finish())
}
