//! The browser board's files, built into the binary.

use actix_web::{HttpRequest, HttpResponse, web};

use crate::picture::GLYPHS_JSON;

/// The page loads nothing from elsewhere and runs no inline code, so injected markup could do nothing.
const POLICY: &str =
    "default-src 'self'; base-uri 'none'; object-src 'none'; form-action 'self'; frame-ancestors 'none'";

macro_rules! files {
    ($($name:literal),*) => {
        [("glyphs.json", GLYPHS_JSON), $(($name, include_str!(concat!("../web/", $name)))),*]
    };
}

#[rustfmt::skip]
const FILES: &[(&str, &str)] = &files![
    "index.html", "icon.svg", "style.css", "table.css", "board.css", "api.js", "art.js", "board.js", "controls.js",
    "dialogs.js", "dom.js", "editor.js", "lists.js", "main.js", "panel.js", "play.js", "setup.js", "sound.js", "study.js",
    "tokens.js", "words.js"
];

pub fn configure(routes: &mut web::ServiceConfig) {
    routes.route("/", web::get().to(file)).route("/web/{name}", web::get().to(file));
}

async fn file(request: HttpRequest) -> HttpResponse {
    let wanted = request.match_info().get("name").unwrap_or("index.html");
    let Some((name, content)) = FILES.iter().find(|(name, _)| *name == wanted) else {
        return HttpResponse::NotFound().finish();
    };
    let kind = match name.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("js") => "text/javascript; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => "application/json",
    };
    HttpResponse::Ok().content_type(kind).insert_header(("content-security-policy", POLICY)).body(*content)
}
