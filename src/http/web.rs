//! The browser board's files. A release has them built in, and a debug build reads them anew for each request.

use actix_web::http::header::{ETag, EntityTag};
use actix_web::{HttpRequest, HttpResponse, web};
use rust_embed::Embed;

use super::request::is_known;
use crate::picture::GLYPHS_JSON;
use crate::service::digest;

/// The page loads nothing from elsewhere and runs no inline code, so injected markup could do nothing.
const POLICY: &str =
    "default-src 'self'; base-uri 'none'; object-src 'none'; form-action 'self'; frame-ancestors 'none'";

#[derive(Embed)]
#[folder = "src/web"]
struct Files;

pub fn configure(routes: &mut web::ServiceConfig) {
    routes.route("/", web::get().to(file)).route("/web/{name:.+}", web::get().to(file));
}

async fn file(request: HttpRequest) -> HttpResponse {
    let name = request.match_info().get("name").unwrap_or("index.html");
    let content = match name {
        "glyphs.json" => Some(GLYPHS_JSON.as_bytes().into()),
        _ => Files::get(name).map(|file| file.data),
    };
    let Some(content) = content else { return HttpResponse::NotFound().finish() };
    let kind = match name.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("js" | "mjs") => "text/javascript; charset=utf-8",
        Some("svg") => "image/svg+xml",
        Some("json") => "application/json",
        _ => "text/plain; charset=utf-8",
    };
    let tag = EntityTag::new_weak(digest(&[&content]));
    let is_known = is_known(&request, &tag);
    let mut response = if is_known { HttpResponse::NotModified() } else { HttpResponse::Ok() };
    response
        .insert_header(ETag(tag))
        .insert_header(("cache-control", "no-cache"))
        .insert_header(("content-security-policy", POLICY));
    if is_known { response.finish() } else { response.content_type(kind).body(content) }
}
