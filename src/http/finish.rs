//! What happens to every answer on its way out: errors get their body, and the request is named, counted
//! and logged.

use std::time::Instant;

use actix_cors::CorsError;
use actix_web::body::{BodySize, BoxBody, MessageBody};
use actix_web::dev::{ResourceDef, ServiceRequest, ServiceResponse};
use actix_web::http::header::{self, HeaderName, HeaderValue};
use actix_web::http::{ConnectionType, Method, StatusCode, Version};
use actix_web::middleware::Next;
use actix_web::{HttpRequest, HttpResponse};
use tracing::{Instrument, Level};

use super::document::DOCUMENT;
use super::request::Style;
use super::views::ProblemView;
use super::{Answer, Code, Members, Problem, Shared};
use crate::rules::message;
use crate::service::Error;

const REQUEST_ID: HeaderName = HeaderName::from_static("x-request-id");
const LONGEST_REQUEST_ID: usize = 64;

pub async fn finish(
    mut request: ServiceRequest,
    next: Next<impl MessageBody + 'static>,
) -> actix_web::Result<ServiceResponse> {
    let (began, _under_way) = (Instant::now(), Shared::of(request.request()).under_way.token());
    // The connection remembers that it was asked for a HEAD, and leaves the body out.
    if request.method() == Method::HEAD && !is_stream(request.path()) {
        request.head_mut().method = Method::GET;
    }
    let id = request_id(request.request());
    // At this level, so that whatever is logged within the request names it.
    let span = tracing::error_span!("request", request_id = id);
    let answer = next.call(request).instrument(span.clone()).await?;
    let (request, mut response) = answer.map_into_boxed_body().into_parts();
    if response.status().as_u16() >= 400 {
        response = with_problem(&request, response);
    }
    let headers = response.headers_mut();
    headers.insert(header::X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff"));
    if !headers.contains_key(header::CACHE_CONTROL) {
        headers.insert(header::CACHE_CONTROL, HeaderValue::from_static("no-store"));
    }
    if let Ok(id) = id.try_into() {
        headers.insert(REQUEST_ID, id);
    }

    let requests = &Shared::of(&request).requests;
    if requests.is_some() || tracing::enabled!(Level::DEBUG) {
        // The route and not the address, which can hold an invitation or a share key.
        let (method, route) = (request.method(), request.match_pattern().unwrap_or_default());
        let (status, time) = (response.status(), began.elapsed());
        tracing::debug!(parent: &span, %method, route, status = status.as_u16(), micros = time.as_micros() as u64, "answered");
        if let Some(requests) = requests {
            requests.note(method, route, status, time);
        }
    }
    Ok(ServiceResponse::new(request, response))
}

/// HTTP/1.0 has no chunks, so there an answer of unknown length ends with its connection.
pub async fn without_chunks_for_old_clients(
    request: ServiceRequest,
    next: Next<impl MessageBody>,
) -> actix_web::Result<ServiceResponse<impl MessageBody>> {
    let mut answer = next.call(request).await?;
    if answer.request().version() < Version::HTTP_11 && answer.response().body().size() == BodySize::Stream {
        let head = answer.response_mut().head_mut();
        head.no_chunking(true);
        head.set_connection_type(ConnectionType::Close);
    }
    Ok(answer)
}

fn is_stream(path: &str) -> bool {
    path.ends_with("/events") || path == "/v1/socket"
}

/// The one that a proxy or the caller gave, if it is fit for a log, or else a new one.
fn request_id(request: &HttpRequest) -> String {
    let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || b"-_.:".contains(&byte);
    super::request::header(request, "x-request-id")
        .filter(|id| (1..=LONGEST_REQUEST_ID).contains(&id.len()) && id.bytes().all(is_plain))
        .map_or_else(|| format!("{:016x}", rand::random::<u64>()), str::to_owned)
}

/// The framework and its middleware have errors of their own: a missing file, a refused preflight.
fn foreign_problem(response: &HttpResponse) -> Problem {
    if response.error().is_some_and(|error| error.as_error::<CorsError>().is_some()) {
        return Code::Forbidden.because(message!(
            "This origin may not call the API from a browser. The operator can allow it with --cors-origin.",
            "不允许该来源从浏览器调用本接口。管理员可以用 --cors-origin 放行。"
        ));
    }
    match response.status() {
        StatusCode::NOT_FOUND => no_such_route(),
        status => Error::Bug(format!("the framework answered {status}")).into(),
    }
}

fn with_problem(request: &HttpRequest, response: HttpResponse) -> HttpResponse {
    let foreign;
    let problem = match response.error().and_then(|error| error.as_error()) {
        Some(ours) => ours,
        None => {
            foreign = foreign_problem(&response);
            &foreign
        }
    };
    let is_unmatched = problem.code == Code::StaleVersion && request.headers().contains_key(header::IF_MATCH);
    let code = if is_unmatched { Code::PreconditionFailed } else { problem.code };
    let view = ProblemView::new(code, problem, Style::lenient(request), Shared::of(request).services.now());
    let status = code.status();
    let extra = match status {
        StatusCode::UNAUTHORIZED => Some((header::WWW_AUTHENTICATE, "Bearer".to_owned())),
        StatusCode::METHOD_NOT_ALLOWED => {
            problem.members.allowed_methods.clone().map(|methods| (header::ALLOW, methods))
        }
        StatusCode::TOO_MANY_REQUESTS | StatusCode::SERVICE_UNAVAILABLE => {
            Some((header::RETRY_AFTER, problem.members.retry_after_seconds.unwrap_or(1).to_string()))
        }
        _ => None,
    };

    let mut response =
        response.set_body(BoxBody::new(serde_json::to_string(&view).unwrap_or_default() + "\n"));
    *response.status_mut() = status;
    response.headers_mut().insert(header::CONTENT_TYPE, HeaderValue::from_static("application/problem+json"));
    if let Some((name, Ok(value))) = extra.map(|(name, value)| (name, value.try_into())) {
        response.headers_mut().insert(name, value);
    }
    response
}

/// Answers a request that no route took.
pub async fn unrouted(request: HttpRequest) -> Answer {
    let mut paths = DOCUMENT["paths"].as_object().into_iter().flatten();
    let (_, item) = paths
        .find(|(path, _)| ResourceDef::new(path.as_str()).is_match(request.path()))
        .ok_or_else(no_such_route)?;
    let mut methods: Vec<_> =
        item.as_object().into_iter().flatten().map(|(method, _)| method.to_uppercase()).collect();
    if methods.iter().any(|method| method == "GET") && !is_stream(request.path()) {
        methods.push("HEAD".into());
    }
    let methods = methods.join(", ");
    let detail = message!("This route takes {methods}.", "此路径只接受 {methods}。");
    Err(Code::MethodNotAllowed.with(detail, Members { allowed_methods: Some(methods), ..Members::default() }))
}

fn no_such_route() -> Problem {
    Code::NotFound.because(message!(
        "There is no such route. /docs lists them all.",
        "没有这个路径。/docs 列出了全部接口。"
    ))
}
