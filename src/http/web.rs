//! The browser board's files. A release has them built in, and a debug build reads them anew for each request.

use std::collections::HashMap;
use std::io::Read;
use std::sync::{LazyLock, Mutex, PoisonError};

use actix_web::http::header::{AcceptEncoding, ContentEncoding, ETag, Encoding, EntityTag};
use actix_web::web::Bytes;
use actix_web::{HttpMessage, HttpRequest, HttpResponse, web};
use flate2::Compression;
use flate2::read::GzEncoder;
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
    let digest = digest(&[&content]);
    let tag = EntityTag::new_weak(digest.clone());
    let is_known = is_known(&request, &tag);
    let mut response = if is_known { HttpResponse::NotModified() } else { HttpResponse::Ok() };
    response
        .insert_header(ETag(tag))
        .insert_header(("cache-control", "no-cache"))
        .insert_header(("content-security-policy", POLICY));
    if is_known {
        return response.finish();
    }
    response.content_type(kind);
    let offered = [Encoding::gzip(), Encoding::identity()];
    match request.get_header::<AcceptEncoding>().and_then(|accepted| accepted.negotiate(offered.iter())) {
        Some(encoding) if encoding == Encoding::gzip() => response
            .insert_header(ContentEncoding::Gzip)
            .append_header(("vary", "accept-encoding"))
            .body(packed(digest, &content)),
        _ => response.body(content),
    }
}

/// Other answers are compressed in haste. These are the same for everybody, so they are worth doing well, once.
fn packed(digest: String, content: &[u8]) -> Bytes {
    static PACKED: LazyLock<Mutex<HashMap<String, Bytes>>> = LazyLock::new(Mutex::default);
    let pack = || {
        let mut packed = Vec::new();
        GzEncoder::new(content, Compression::best()).read_to_end(&mut packed).expect("it reads from memory");
        packed.into()
    };
    PACKED.lock().unwrap_or_else(PoisonError::into_inner).entry(digest).or_insert_with(pack).clone()
}
