//! Who is calling: the bearer of a token, the player `local`, or a spectator with a share key.

use std::net::IpAddr;

use actix_web::dev::Payload;
use actix_web::{FromRequest, HttpMessage, HttpRequest};
use futures_util::future::LocalBoxFuture;

use crate::game::PlayerId;
use crate::http::request::{header, query_value};
use crate::http::{Code, Problem, Shared};
use crate::rules::{Message, message};
use crate::service::{Caller, Error, Proven, Reader, Token, Viewer};

/// Who may call without a token, as the player `local`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tokenless {
    Nobody,
    /// A proxy's requests can look just like this machine's own, so these reach only what they know the id of.
    #[default]
    ThisMachine,
    /// With all that `local` may.
    Anyone,
}

/// Any of these, or an `X-Forwarded-*`, shows that a request from loopback began somewhere else.
const FORWARDING_HEADERS: [&str; 6] =
    ["forwarded", "via", "x-real-ip", "x-client-ip", "true-client-ip", "cf-connecting-ip"];

pub fn bearer_token(request: &HttpRequest) -> Option<&str> {
    let (scheme, token) = header(request, "authorization")?.split_once(' ')?;
    scheme.eq_ignore_ascii_case("bearer").then_some(token.trim())
}

pub async fn identify(request: &HttpRequest) -> Result<Caller, Problem> {
    let shared = Shared::of(request);
    if !request.headers().contains_key("authorization") {
        return match (bar_to_local(request, shared.policy.tokenless), shared.policy.tokenless) {
            (None, Tokenless::Anyone) => Ok(Caller::vouched_for(PlayerId::local())),
            (None, _) => Ok(Caller::tokenless()),
            (Some(Message { en, zh }), _) => Err(Code::Unauthorized.because(message!(
                "{en} Get one from POST /v1/players, or the owner's from `qiju token`, and send it as `Authorization: Bearer TOKEN`.",
                "{zh}请用 POST /v1/players 获取令牌（主人的令牌用 `qiju token`），并以 `Authorization: Bearer 令牌` 发送。"
            ))),
        };
    }
    // The rate limiter has mostly looked it up already.
    let found = request.extensions_mut().remove::<Result<Caller, Problem>>();
    match found {
        Some(caller) => caller,
        None => authenticate(request).await,
    }
}

/// The player, for a route that anyone may call and that has more to show to one who is known.
pub async fn recognise(request: &HttpRequest) -> Option<Proven> {
    identify(request).await.ok()?.try_into().ok()
}

pub(super) async fn authenticate(request: &HttpRequest) -> Result<Caller, Problem> {
    let token = bearer_token(request).ok_or_else(|| {
        Code::Unauthorized.because(message!(
            "The Authorization header must have the form `Bearer TOKEN`.",
            "Authorization 头的格式应为 `Bearer 令牌`。"
        ))
    })?;
    Ok(Shared::of(request).services.accounts.authenticate(&Token::from(token)).await?)
}

/// Why a request without a token is not the player `local`.
pub fn bar_to_local(request: &HttpRequest, tokenless: Tokenless) -> Option<Message> {
    match tokenless {
        Tokenless::Nobody => Some(message!("This server needs a token.", "本服务器需要令牌。")),
        _ if is_from_foreign_page(request) => {
            Some(message!("A page from another site needs a token.", "来自其他网站的页面需要令牌。"))
        }
        Tokenless::ThisMachine if !is_from_this_machine(request) => Some(message!(
            "Only a direct call to localhost, from the server's own machine, needs no token.",
            "只有在服务器本机直接访问 localhost 才不需要令牌。"
        )),
        Tokenless::ThisMachine | Tokenless::Anyone => None,
    }
}

fn is_from_foreign_page(request: &HttpRequest) -> bool {
    if request.headers().contains_key("origin") {
        let origin = header(request, "origin").and_then(|origin| origin.split_once("://"));
        return !origin
            .zip(header(request, "host"))
            .is_some_and(|((_, origin), host)| origin.eq_ignore_ascii_case(host));
    }
    // Images and scripts are fetched without an Origin, but browsers still say who asked for them.
    matches!(header(request, "sec-fetch-site"), Some("cross-site" | "same-site"))
        && header(request, "sec-fetch-dest") != Some("document")
}

fn is_from_this_machine(request: &HttpRequest) -> bool {
    let is_forwarding = |name: &str| name.starts_with("x-forwarded-") || FORWARDING_HEADERS.contains(&name);
    request.peer_addr().is_some_and(|peer| peer.ip().to_canonical().is_loopback())
        // HTTP/1.0 needs no Host, and a browser always sends one.
        && request.headers().get("host").is_none_or(|host| host.to_str().is_ok_and(names_loopback))
        && !request.headers().keys().any(|name| is_forwarding(name.as_str()))
}

/// The name matters because any site can point a name of its own at 127.0.0.1 (DNS rebinding).
fn names_loopback(host: &str) -> bool {
    let name =
        host.rsplit_once(':').filter(|(_, port)| port.parse::<u16>().is_ok()).map_or(host, |(name, _)| name);
    name.eq_ignore_ascii_case("localhost")
        || name.trim_matches(['[', ']']).parse().is_ok_and(|ip: IpAddr| ip.is_loopback())
}

impl FromRequest for Caller {
    type Error = Problem;
    type Future = LocalBoxFuture<'static, Result<Caller, Problem>>;

    fn from_request(request: &HttpRequest, _: &mut Payload) -> Self::Future {
        let request = request.clone();
        Box::pin(async move { identify(&request).await })
    }
}

impl FromRequest for Proven {
    type Error = Problem;
    type Future = LocalBoxFuture<'static, Result<Proven, Problem>>;

    fn from_request(request: &HttpRequest, _: &mut Payload) -> Self::Future {
        let request = request.clone();
        Box::pin(async move { Ok(identify(&request).await?.try_into()?) })
    }
}

impl FromRequest for Viewer {
    type Error = Problem;
    type Future = LocalBoxFuture<'static, Result<Viewer, Problem>>;

    fn from_request(request: &HttpRequest, _: &mut Payload) -> Self::Future {
        let request = request.clone();
        Box::pin(async move {
            match query_value(&request, "key") {
                Some(key) => Ok(Viewer::Spectator(key.parse().map_err(|_| Error::no_such_game())?)),
                None => identify(&request).await.map(Viewer::Player),
            }
        })
    }
}

impl FromRequest for Reader {
    type Error = Problem;
    type Future = LocalBoxFuture<'static, Result<Reader, Problem>>;

    fn from_request(request: &HttpRequest, _: &mut Payload) -> Self::Future {
        let request = request.clone();
        Box::pin(async move {
            let Some(key) = query_value(&request, "key") else {
                return identify(&request).await.map(Reader::Owner);
            };
            let player = recognise(&request).await.map(|caller| caller.player.clone());
            Ok(Reader::Key(key.parse().map_err(|_| Error::no_such_save())?, player))
        })
    }
}
