//! Request bodies: JSON whatever their `Content-Type` says, so that `curl -d` works.

use std::borrow::Cow;
use std::time::Duration;

use actix_web::dev::Payload;
use actix_web::{FromRequest, HttpRequest};
use encoding_rs::{Encoding, UTF_8};
use futures_util::StreamExt;
use futures_util::future::LocalBoxFuture;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::{Params, fields, header};
use crate::http::guards::identify;
use crate::http::{Code, Particulars, Problem};
use crate::rules::message;
use crate::service::{Call, Caller, IdempotencyKey, digest};

pub const LARGEST_BODY: usize = 256 * 1024;
const LONGEST_KEY: usize = 255;

/// A body that stalls for this long, or that takes this long for each mebibyte, is given up.
const PATIENCE: Duration = Duration::from_secs(10);

/// Some clients read no answer until they have sent everything, so an oversized body is heard out this long.
const DRAINING_TIME: Duration = Duration::from_secs(1);

/// The body of a route that needs no player.
pub struct Plain<T>(pub T);

/// A player's request to change something.
pub struct Sent<T> {
    pub call: Call,
    pub body: T,
}

impl<T: DeserializeOwned> FromRequest for Plain<T> {
    type Error = Problem;
    type Future = LocalBoxFuture<'static, Result<Self, Problem>>;

    fn from_request(request: &HttpRequest, payload: &mut Payload) -> Self::Future {
        let (request, payload) = (request.clone(), payload.take());
        Box::pin(async move { parse(&request, &receive(&request, payload, LARGEST_BODY).await?).map(Plain) })
    }
}

impl<T: DeserializeOwned> FromRequest for Sent<T> {
    type Error = Problem;
    type Future = LocalBoxFuture<'static, Result<Self, Problem>>;

    fn from_request(request: &HttpRequest, payload: &mut Payload) -> Self::Future {
        let (request, payload) = (request.clone(), payload.take());
        Box::pin(async move {
            let Sent { call, body } =
                Sent::raw(&request, payload, identify(&request).await?, LARGEST_BODY).await?;
            Ok(Sent { call, body: parse(&request, &body)? })
        })
    }
}

impl Sent<Vec<u8>> {
    pub async fn raw(
        request: &HttpRequest,
        payload: Payload,
        Caller { player, .. }: Caller,
        limit: usize,
    ) -> Result<Self, Problem> {
        #[derive(Deserialize)]
        struct Waiting {
            wait: Option<bool>,
        }
        let Params(Waiting { wait }) = Params::of(request)?;
        let body = receive(request, payload, limit).await?;
        Ok(Sent {
            call: Call { player, key: idempotency_key(request, &body)?, waits: wait.unwrap_or(true) },
            body,
        })
    }
}

fn idempotency_key(request: &HttpRequest, body: &[u8]) -> Result<Option<IdempotencyKey>, Problem> {
    let Some(value) = request.headers().get("idempotency-key").filter(|_| request.method() == "POST") else {
        return Ok(None);
    };
    let name = str::from_utf8(value.as_bytes()).ok().filter(|name| (1..=LONGEST_KEY).contains(&name.len()));
    let name = name.ok_or_else(|| {
        let detail = message!(
            "An Idempotency-Key must be a text of 1 to {LONGEST_KEY} bytes.",
            "Idempotency-Key 应为 1 到 {LONGEST_KEY} 字节的文本。"
        );
        Problem::invalid("Idempotency-Key", detail)
    })?;
    let fingerprint = digest(&[request.path().as_bytes(), request.query_string().as_bytes(), body]);
    Ok(Some(IdempotencyKey { name: name.to_owned(), fingerprint }))
}

async fn receive(request: &HttpRequest, mut payload: Payload, limit: usize) -> Result<Vec<u8>, Problem> {
    let declared = header(request, "content-length").and_then(|length| length.parse().ok()).unwrap_or(0);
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
    Err(Code::TooLarge.with(detail, Particulars { limit: Some(limit), ..Particulars::default() }))
}

fn parse<T: DeserializeOwned>(request: &HttpRequest, bytes: &[u8]) -> Result<T, Problem> {
    let text = decode(request, bytes)?;
    let text = if text.trim().is_empty() { "{}" } else { &text };
    // Syntax comes first, so that a broken body is never blamed on one of its fields.
    let value: Value = serde_json::from_str(text).map_err(|error| {
        let (line, column) = (error.line(), error.column());
        Code::MalformedJson.because(message!(
            "The body is not JSON: {error}.",
            "请求体不是合法的 JSON：第 {line} 行第 {column} 列有误。"
        ))
    })?;
    let Some(object) = value.as_object() else {
        return Err(Problem::invalid(
            "",
            message!("The body must be a JSON object in {{ }}.", "请求体应为用 {{ }} 括起的 JSON 对象。"),
        ));
    };
    if let Some((field, _)) = object.iter().find(|(_, value)| holds_nul(value)) {
        return Err(fields::holds_nul(field));
    }
    serde_path_to_error::deserialize(&mut serde_json::Deserializer::from_str(text))
        .map_err(|error| fields::refused(&error))
}

fn holds_nul(value: &Value) -> bool {
    match value {
        Value::String(text) => text.contains('\0'),
        Value::Array(items) => items.iter().any(holds_nul),
        Value::Object(fields) => fields.values().any(holds_nul),
        _ => false,
    }
}

/// Obeys a byte order mark, or else the `charset`.
fn decode<'a>(request: &HttpRequest, bytes: &'a [u8]) -> Result<Cow<'a, str>, Problem> {
    let parameters = header(request, "content-type").unwrap_or_default().split(';');
    let charset = parameters
        .filter_map(|part| part.split_once('='))
        .find(|(name, _)| name.trim().eq_ignore_ascii_case("charset"));
    let (encoding, mark) = match (Encoding::for_bom(bytes), charset) {
        (Some(marked), _) => marked,
        (None, None) => (UTF_8, 0),
        (None, Some((_, label))) => {
            let label = label.trim().trim_matches('"');
            let unknown = || {
                message!(
                    "The encoding \"{label}\" is unknown. Send UTF-8.",
                    "不支持“{label}”编码，请使用 UTF-8。"
                )
            };
            (
                Encoding::for_label(label.as_bytes())
                    .ok_or_else(|| Code::MalformedJson.because(unknown()))?,
                0,
            )
        }
    };
    // A raw zero is never JSON. It is what UTF-16 without a mark looks like.
    let text = encoding.decode_without_bom_handling_and_without_replacement(&bytes[mark..]);
    text.filter(|text| !text.contains('\0')).ok_or_else(|| {
        let name = encoding.name();
        Code::MalformedJson.because(message!(
            "The body's encoding is not {name}. Send UTF-8, or name the encoding, as in `Content-Type: application/json; charset=gbk`.",
            "请求体的编码不是 {name}。请使用 UTF-8，或注明编码，例如 `Content-Type: application/json; charset=gbk`。"
        ))
    })
}
