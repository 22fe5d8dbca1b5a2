//! The headers that make a request conditional: `Idempotency-Key`, `If-Match` and `If-None-Match`.

use actix_web::body::MessageBody;
use actix_web::dev::{ServiceRequest, ServiceResponse};
use actix_web::http::header::{EntityTag, IF_MATCH, IfMatch, IfNoneMatch};
use actix_web::middleware::Next;
use actix_web::{HttpMessage, HttpRequest};

use crate::http::{Code, Problem};
use crate::rules::message;
use crate::service::{IdempotencyKey, digest};

const LONGEST_KEY: usize = 255;

pub fn idempotency_key(request: &HttpRequest, body: &[u8]) -> Result<Option<IdempotencyKey>, Problem> {
    let Some(value) = request.headers().get("idempotency-key").filter(|_| request.method() == "POST") else {
        return Ok(None);
    };
    // The header's specification puts the key in quotes, and most clients do not.
    let unquoted =
        |name| str::strip_prefix(name, '"').and_then(|name| name.strip_suffix('"')).unwrap_or(name);
    let name = str::from_utf8(value.as_bytes()).ok().map(unquoted);
    let name = name.filter(|name| (1..=LONGEST_KEY).contains(&name.len())).ok_or_else(|| {
        let detail = message!(
            "An Idempotency-Key must be a text of 1 to {LONGEST_KEY} bytes.",
            "Idempotency-Key 应为 1 到 {LONGEST_KEY} 字节的文本。"
        );
        Problem::invalid("Idempotency-Key", detail)
    })?;
    let fingerprint = digest(&[request.path().as_bytes(), request.query_string().as_bytes(), body]);
    Ok(Some(IdempotencyKey { name: name.to_owned(), fingerprint }))
}

/// Whether the caller already has the answer that would carry `tag`.
pub fn is_known(request: &HttpRequest, tag: &EntityTag) -> bool {
    match request.get_header() {
        Some(IfNoneMatch::Items(known)) => known.iter().any(|known| known.weak_eq(tag)),
        other => other == Some(IfNoneMatch::Any),
    }
}

/// The newest version of a game that `If-Match` names. A game's tags are weak, since its clocks run on, and yet name
/// its state exactly, so they are taken.
pub fn matched_version(request: &HttpRequest) -> Result<Option<u64>, Problem> {
    if !request.headers().contains_key(IF_MATCH) {
        return Ok(None);
    }
    let tags = match request.get_header() {
        Some(IfMatch::Any) => return Ok(None),
        Some(IfMatch::Items(tags)) if request.path().starts_with("/v1/games/") => tags,
        _ => Vec::new(),
    };
    let versions = tags.iter().filter_map(|tag| tag.tag().split_once('-')?.0.parse().ok());
    versions.max().map(Some).ok_or_else(|| {
        Code::PreconditionFailed.because(message!(
            "If-Match must be the ETag of the game that is to change. Nothing else has one.",
            "If-Match 应为所要修改的对局的 ETag。其他资源没有 ETag。"
        ))
    })
}

/// Refuses an `If-Match` that cannot hold, also on a route that reads no body.
pub async fn check_if_match(
    request: ServiceRequest,
    next: Next<impl MessageBody + 'static>,
) -> actix_web::Result<ServiceResponse> {
    match matched_version(request.request()) {
        Err(problem) if !request.method().is_safe() => Ok(request.error_response(problem)),
        _ => Ok(next.call(request).await?.map_into_boxed_body()),
    }
}
