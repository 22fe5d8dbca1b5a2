//! Request bodies: JSON whatever their `Content-Type` says, so that `curl -d` works.

use std::borrow::Cow;
use std::time::Duration;

use actix_web::dev::Payload;
use actix_web::error::ContentTypeError;
use actix_web::{FromRequest, HttpMessage, HttpRequest};
use encoding_rs::UTF_8;
use futures_util::StreamExt;
use futures_util::future::LocalBoxFuture;
use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::conditions::{idempotency_key, matched_version};
use super::input::Input;
use super::{Params, header};
use crate::http::guards::identify;
use crate::http::{Code, Members, Problem, Shared};
use crate::rules::message;
use crate::service::{Call, Caller, IdempotencyKey};

pub const LARGEST_BODY: usize = 256 * 1024;

/// A body that stalls for this long, or that takes this long for each mebibyte, is given up.
const PATIENCE: Duration = Duration::from_secs(10);

/// Some clients read no answer until they have sent everything, so an oversized body is heard out this long.
const DRAINING_TIME: Duration = Duration::from_secs(1);

/// The body of a route that needs no player.
pub struct PublicBody<T> {
    pub key: Option<IdempotencyKey>,
    pub body: T,
}

/// The body of a request that takes none.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Nothing {}

/// A player's request to change something.
pub struct PlayerBody<T> {
    pub call: Call,
    pub body: T,
}

impl<T: DeserializeOwned> FromRequest for PublicBody<T> {
    type Error = Problem;
    type Future = LocalBoxFuture<'static, Result<Self, Problem>>;

    fn from_request(request: &HttpRequest, payload: &mut Payload) -> Self::Future {
        let (request, payload) = (request.clone(), payload.take());
        Box::pin(async move {
            let body = receive(&request, payload, LARGEST_BODY).await?;
            Ok(PublicBody { key: idempotency_key(&request, &body)?, body: parse(&request, &body)? })
        })
    }
}

impl<T: DeserializeOwned> FromRequest for PlayerBody<T> {
    type Error = Problem;
    type Future = LocalBoxFuture<'static, Result<Self, Problem>>;

    fn from_request(request: &HttpRequest, payload: &mut Payload) -> Self::Future {
        let (request, payload) = (request.clone(), payload.take());
        Box::pin(async move {
            let PlayerBody { call, body } =
                PlayerBody::raw(&request, payload, identify(&request).await?, LARGEST_BODY).await?;
            Ok(PlayerBody { call, body: parse(&request, &body)? })
        })
    }
}

impl PlayerBody<Vec<u8>> {
    pub async fn raw(
        request: &HttpRequest,
        payload: Payload,
        caller: Caller,
        limit: usize,
    ) -> Result<Self, Problem> {
        #[derive(Deserialize)]
        struct Waiting {
            wait: Option<bool>,
        }
        let Params(Waiting { wait }) = Params::of(request)?;
        let body = receive(request, payload, limit).await?;
        let (key, now) = (idempotency_key(request, &body)?, Shared::of(request).services.now());
        let call = Call::new(caller, key, wait.unwrap_or(true), now).if_at(matched_version(request)?);
        Ok(PlayerBody { call, body })
    }
}

pub fn declared_size(request: &HttpRequest) -> Option<usize> {
    header(request, "content-length")?.parse().ok()
}

async fn receive(request: &HttpRequest, mut payload: Payload, limit: usize) -> Result<Vec<u8>, Problem> {
    let declared = declared_size(request).unwrap_or(0);
    let began = tokio::time::Instant::now();
    let mut body = Vec::new();
    while declared.max(body.len()) <= limit {
        let latest =
            (began + PATIENCE * (1 + (body.len() >> 20) as u32)).min(tokio::time::Instant::now() + PATIENCE);
        match tokio::time::timeout_at(latest, payload.next()).await {
            Ok(Some(Ok(chunk))) => body.extend_from_slice(&chunk),
            Ok(None) => return Ok(body),
            Ok(Some(Err(_))) => {
                return Err(Code::MalformedJson
                    .because(message!("The body broke off. Send it again.", "请求体不完整，请重新发送。")));
            }
            Err(_) => {
                return Err(Code::RequestTimeout.because(message!(
                    "The body came too slowly. Send it again.",
                    "请求体发送太慢，请重新发送。"
                )));
            }
        }
    }
    _ = tokio::time::timeout(DRAINING_TIME, async { while let Some(Ok(_)) = payload.next().await {} }).await;
    let detail =
        message!("The body is too large. The limit is {limit} bytes.", "请求体太大，上限是 {limit} 字节。");
    Err(Code::TooLarge.with(detail, Members { limit: Some(limit), ..Members::default() }))
}

fn parse<T: DeserializeOwned>(request: &HttpRequest, bytes: &[u8]) -> Result<T, Problem> {
    read_json(&decode(request, bytes)?)
}

pub fn read_json<T: DeserializeOwned>(text: &str) -> Result<T, Problem> {
    let text = if text.trim().is_empty() { "{}" } else { text };
    // Syntax comes first, so that a broken body is never blamed on one of its fields.
    let input: Input = serde_json::from_str(text).map_err(|error| {
        let (line, column) = (error.line(), error.column());
        Code::MalformedJson.because(message!(
            "The body is not JSON: {error}.",
            "请求体不是合法的 JSON：第 {line} 行第 {column} 列有误。"
        ))
    })?;
    Ok(T::deserialize(input)?)
}

/// Obeys a byte order mark, or else the `charset`.
fn decode<'a>(request: &HttpRequest, bytes: &'a [u8]) -> Result<Cow<'a, str>, Problem> {
    let declared = match request.encoding() {
        Err(ContentTypeError::UnknownEncoding) => {
            return Err(Code::MalformedJson.because(message!(
                "The `charset` is unknown. Send UTF-8.",
                "不支持这个 `charset`，请使用 UTF-8。"
            )));
        }
        declared => declared.unwrap_or(UTF_8),
    };
    match declared.decode(bytes) {
        // A raw zero is never JSON. It is what UTF-16 without a mark looks like.
        (text, _, false) if !text.contains('\0') => Ok(text),
        (_, encoding, _) => {
            let name = encoding.name();
            Err(Code::MalformedJson.because(message!(
                "The body's encoding is not {name}. Send UTF-8, or name the encoding, as in `Content-Type: application/json; charset=gbk`.",
                "请求体的编码不是 {name}。请使用 UTF-8，或注明编码，例如 `Content-Type: application/json; charset=gbk`。"
            )))
        }
    }
}
