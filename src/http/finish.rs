//! What happens to every answer on its way out: errors get their body, and the request is named, counted
//! and logged.

use std::time::Instant;

use actix_web::body::{BoxBody, MessageBody};
use actix_web::dev::{ResourceDef, ServiceRequest, ServiceResponse};
use actix_web::http::header::{self, HeaderName, HeaderValue};
use actix_web::http::{Method, StatusCode};
use actix_web::middleware::Next;
use actix_web::{HttpRequest, HttpResponse};
use tracing::{Instrument, Level};

use super::document::DOCUMENT;
use super::request::Style;
use super::views::ProblemView;
use super::{Answer, Code, Particulars, Problem, Shared};
use crate::rules::message;

const REQUEST_ID: HeaderName = HeaderName::from_static("x-request-id");
const LONGEST_REQUEST_ID: usize = 64;

pub async fn finish(
    mut request: ServiceRequest,
    next: Next<impl MessageBody + 'static>,
) -> actix_web::Result<ServiceResponse> {
    let began = Instant::now();
    // The connection remembers that it was asked for a HEAD, and leaves the body out.
    if request.method() == Method::HEAD && !request.path().ends_with("/events") {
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

/// The one that a proxy or the caller gave, if it is fit for a log, or else a new one.
fn request_id(request: &HttpRequest) -> String {
    let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || b"-_.:".contains(&byte);
    super::request::header(request, "x-request-id")
        .filter(|id| (1..=LONGEST_REQUEST_ID).contains(&id.len()) && id.bytes().all(is_plain))
        .map_or_else(|| format!("{:016x}", rand::random::<u64>()), str::to_owned)
}

fn with_problem(request: &HttpRequest, response: HttpResponse) -> HttpResponse {
    // The framework and its middleware have errors of their own: a missing file, a refused preflight.
    let foreign = match response.status() {
        StatusCode::NOT_FOUND => no_such_route(),
        StatusCode::BAD_REQUEST => Code::Forbidden.because(message!(
            "This origin may not call the API from a browser. The operator can allow it with --cors-origin.",
            "不允许该来源从浏览器调用本接口。管理员可以用 --cors-origin 放行。"
        )),
        _ => crate::service::Error::Internal.into(),
    };
    let problem = response.error().and_then(|error| error.as_error()).unwrap_or(&foreign);
    let view = ProblemView::new(problem, Style::lenient(request), Shared::of(request).service.now());
    let status = problem.code.status();
    let extra = match status {
        StatusCode::UNAUTHORIZED => Some((header::WWW_AUTHENTICATE, "Bearer".to_owned())),
        StatusCode::METHOD_NOT_ALLOWED => {
            problem.particulars.allowed_methods.clone().map(|methods| (header::ALLOW, methods))
        }
        StatusCode::TOO_MANY_REQUESTS | StatusCode::SERVICE_UNAVAILABLE => {
            Some((header::RETRY_AFTER, problem.particulars.retry_after_seconds.unwrap_or(1).to_string()))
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
    let methods: Vec<_> =
        item.as_object().into_iter().flatten().map(|(method, _)| method.to_uppercase()).collect();
    let methods = methods.join(", ");
    let detail = message!("This route takes {methods}.", "此路径只接受 {methods}。");
    Err(Code::MethodNotAllowed
        .with(detail, Particulars { allowed_methods: Some(methods), ..Particulars::default() }))
}

fn no_such_route() -> Problem {
    Code::NotFound.because(message!(
        "There is no such route. /docs lists them all.",
        "没有这个路径。/docs 列出了全部接口。"
    ))
}
