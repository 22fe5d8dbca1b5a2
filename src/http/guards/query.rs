//! Query parameters that a route does not take. Proxies and caches add their own, so only one that looks like a slip
//! of the hand is refused. The others are named in the answer's `X-Ignored-Parameters`.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use actix_web::body::MessageBody;
use actix_web::dev::{ServiceRequest, ServiceResponse};
use actix_web::http::header::HeaderName;
use actix_web::middleware::Next;
use serde_json::Value;

use crate::http::Problem;
use crate::http::document::DOCUMENT;
use crate::rules::{excerpt, message};

pub const IGNORED_PARAMETERS: &str = "x-ignored-parameters";
const MOST_NAMED: usize = 10;

/// A parameter of one route is no slip on another: a front end may send `lang` everywhere.
static ALL_PARAMETERS: LazyLock<BTreeSet<&str>> =
    LazyLock::new(|| members(&DOCUMENT["paths"]).flat_map(members).flat_map(parameters).collect());

fn members(object: &Value) -> impl Iterator<Item = &Value> {
    object.as_object().into_iter().flat_map(|object| object.values())
}

fn parameters(operation: &Value) -> impl Iterator<Item = &str> {
    let all = operation["parameters"].as_array().into_iter().flatten();
    all.filter(|parameter| parameter["in"] == "query").filter_map(|parameter| parameter["name"].as_str())
}

fn is_slip(sent: &str, meant: &str) -> bool {
    let allowed = match meant.len() {
        ..3 => 0,
        3..6 => 1,
        _ => 2,
    };
    sent.len().abs_diff(meant.len()) <= allowed
        && strsim::osa_distance(&sent.to_lowercase(), meant) <= allowed
}

pub async fn check_query(
    request: ServiceRequest,
    next: Next<impl MessageBody + 'static>,
) -> actix_web::Result<ServiceResponse> {
    let route = (!request.query_string().is_empty()).then(|| request.match_pattern()).flatten();
    let operation = route.map(|route| &DOCUMENT["paths"][route][request.method().as_str().to_lowercase()]);
    let mut ignored = Vec::new();
    if let Some(operation) = operation.filter(|operation| operation.is_object()) {
        let taken = Vec::from_iter(parameters(operation));
        let names = form_urlencoded::parse(request.query_string().as_bytes()).map(|(name, _)| name);
        ignored.extend(
            names.filter(|name| !taken.contains(&&**name)).take(MOST_NAMED).map(|name| excerpt(&name)),
        );
        let mut unknown = ignored.iter().filter(|name| !ALL_PARAMETERS.contains(name.as_str()));
        if let Some((sent, meant)) =
            unknown.find_map(|sent| Some((sent, taken.iter().find(|meant| is_slip(sent, meant))?)))
        {
            let detail = message!(
                "There is no parameter `{sent}`. Did you mean `{meant}`?",
                "没有参数 `{sent}`。是不是 `{meant}`？"
            );
            return Ok(request.error_response(Problem::invalid(sent, detail)));
        }
    }
    let mut response = next.call(request).await?.map_into_boxed_body();
    for name in ignored {
        if let Ok(name) = String::from_iter(form_urlencoded::byte_serialize(name.as_bytes())).try_into() {
            response.headers_mut().append(HeaderName::from_static(IGNORED_PARAMETERS), name);
        }
    }
    Ok(response)
}
