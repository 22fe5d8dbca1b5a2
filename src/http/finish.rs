//! What happens to every answer on its way out: errors get their body, and the request is logged.

use std::time::Instant;

use actix_web::body::{BoxBody, MessageBody};
use actix_web::dev::{ResourceDef, ServiceRequest, ServiceResponse};
use actix_web::http::header::{self, HeaderValue};
use actix_web::http::{Method, StatusCode};
use actix_web::middleware::Next;
use actix_web::{HttpRequest, HttpResponse};

use super::document::DOCUMENT;
use super::request::Style;
use super::views::ProblemView;
use super::{Answer, Code, Particulars, Problem, Shared};
use crate::rules::message;

pub async fn finish(
    mut request: ServiceRequest,
    next: Next<impl MessageBody + 'static>,
) -> actix_web::Result<ServiceResponse> {
    let began = Instant::now();
    // The connection remembers that it was asked for a HEAD, and leaves the body out.
    if request.method() == Method::HEAD && !request.path().ends_with("/events") {
        request.head_mut().method = Method::GET;
    }
    let (request, mut response) = next.call(request).await?.map_into_boxed_body().into_parts();
    if response.status().as_u16() >= 400 {
        response = with_problem(&request, response);
    }
    let headers = response.headers_mut();
    headers.insert(header::X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff"));
    if !headers.contains_key(header::CACHE_CONTROL) {
        headers.insert(header::CACHE_CONTROL, HeaderValue::from_static("no-store"));
    }
    // The route and not the address, which can hold an invitation or a share key.
    tracing::debug!(
        method = %request.method(),
        route = request.match_pattern().unwrap_or_default(),
        status = response.status().as_u16(),
        micros = began.elapsed().as_micros(),
        "answered"
    );
    Ok(ServiceResponse::new(request, response))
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
