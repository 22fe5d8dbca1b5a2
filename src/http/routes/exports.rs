//! One game or save as a file, and how any file is sent.

use actix_web::web::{Bytes, Data};
use actix_web::{HttpRequest, HttpResponse, HttpResponseBuilder, get};
use futures_util::{Stream, TryStreamExt};
use serde::Deserialize;
use utoipa::{IntoParams, ToSchema};
use utoipa_actix_web::service_config::ServiceConfig;

use crate::booklet::CONTENT_SECURITY_POLICY;
use crate::game::{GameId, SaveId};
use crate::http::document::{Binary, IdPath, ItemErrors, SpectatorKey};
use crate::http::request::{Id, Params, Style};
use crate::http::{Answer, Problem, Shared};
use crate::record::{Format, Record, Written};
use crate::rules::{Language, Message};
use crate::service::{self, Output, Reader, Records, Viewer};

pub fn configure(routes: &mut ServiceConfig) {
    routes.service(export_game).service(export_save);
}

/// `pgn` and `html` (a page to print) for any game; `text`, `dhtmlxq` and `xqf` for xiangqi; `sgf` and `psq` for gomoku.
#[derive(Clone, Copy, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum ExportFormat {
    Pgn,
    Text,
    Dhtmlxq,
    Xqf,
    Sgf,
    Psq,
    Html,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(super) struct ExportQuery {
    /// PGN by default, and for one game of gomoku SGF.
    format: Option<ExportFormat>,
}

impl ExportQuery {
    pub fn output(&self) -> Option<Output> {
        Some(Output::File(match self.format? {
            ExportFormat::Pgn => Format::Pgn,
            ExportFormat::Text => Format::Text,
            ExportFormat::Dhtmlxq => Format::Dhtmlxq,
            ExportFormat::Xqf => Format::Xqf,
            ExportFormat::Sgf => Format::Sgf,
            ExportFormat::Psq => Format::Psq,
            ExportFormat::Html => return Some(Output::Booklet),
        }))
    }
}

pub(super) fn extension(output: Output) -> &'static str {
    if let Output::File(format) = output { format.extension() } else { "html" }
}

/// `name` is an id or a word of ours, never a user's text.
pub(super) fn download(name: &str, extension: &str) -> HttpResponseBuilder {
    let mut response = HttpResponse::Ok();
    let (kind, disposition) = match extension {
        "xqf" => ("application/octet-stream", "attachment"),
        "csv" => ("text/csv; charset=utf-8", "attachment"),
        // Shown, so that the browser can print it.
        "html" => ("text/html; charset=utf-8", "inline"),
        _ => ("text/plain; charset=utf-8", "attachment"),
    };
    response
        .content_type(kind)
        .insert_header(("content-security-policy", CONTENT_SECURITY_POLICY))
        .insert_header(("content-disposition", format!("{disposition}; filename=\"{name}.{extension}\"")));
    response
}

/// The request counts as under way until the file's last byte.
pub(super) fn streamed(
    request: &HttpRequest,
    mut response: HttpResponseBuilder,
    parts: impl Stream<Item = service::Result<Vec<u8>>> + 'static,
) -> HttpResponse {
    let under_way = Shared::of(request).under_way.token();
    let parts =
        parts.inspect_ok(move |_| _ = &under_way).try_filter(|bytes| std::future::ready(!bytes.is_empty()));
    response.streaming(parts.map_ok(Bytes::from).map_err(Problem::from))
}

async fn export(
    records: &Records,
    viewer: &Viewer,
    name: &str,
    record: impl Future<Output = service::Result<Record>>,
    query: ExportQuery,
    style: Style,
) -> Answer {
    let (output, Written { bytes, left_out }) =
        records.export(viewer, record, query.output(), style.wording()).await?;
    let mut response = download(name, extension(output));
    if !left_out.is_empty() {
        response.insert_header(("x-left-out", ascii_json(&left_out, style.language)));
    }
    Ok(response.body(bytes))
}

/// A header is safe only in printable ASCII, and JSON can escape all else.
fn ascii_json(messages: &[Message], language: Language) -> String {
    let json =
        serde_json::Value::from_iter(messages.iter().map(|message| message.text(language))).to_string();
    let escaped = |unit: u16| match u8::try_from(unit) {
        Ok(byte @ b' '..=b'~') => char::from(byte).to_string(),
        _ => format!("\\u{unit:04x}"),
    };
    json.encode_utf16().map(escaped).collect()
}

/// Export a game
///
/// With its tags, its variations and the caller's comments, and in PGN its clock times and the scores of its review.
/// `notation` picks how xiangqi moves are written.
#[utoipa::path(
    tag = "Records",
    security(("token" = []), ()),
    params(IdPath, ExportQuery, SpectatorKey, Style),
    responses(
        (
        status = 200,
        description = "The file.",
        content((String = "text/plain"), (String = "text/html"), (Binary = "application/octet-stream")),
        headers(("X-Left-Out" = String, description = "What the format could not hold, if anything: a JSON array of sentences, in ASCII."))
    ),
        ItemErrors,
    )
)]
#[get("/v1/games/{id}/export")]
async fn export_game(
    records: Data<Records>,
    viewer: Viewer,
    id: Id<GameId>,
    style: Style,
    query: Params<ExportQuery>,
) -> Answer {
    export(&records, &viewer, id.0.as_str(), records.game_record(&viewer, &id.0), query.0, style).await
}

/// Export a save
///
/// As a game is exported.
#[utoipa::path(
    tag = "Records",
    security(("token" = []), ()),
    params(IdPath, ExportQuery, SpectatorKey, Style),
    responses(
        (
        status = 200,
        description = "The file.",
        content((String = "text/plain"), (String = "text/html"), (Binary = "application/octet-stream")),
        headers(("X-Left-Out" = String, description = "What the format could not hold, if anything: a JSON array of sentences, in ASCII."))
    ),
        ItemErrors,
    )
)]
#[get("/v1/saves/{id}/export")]
async fn export_save(
    records: Data<Records>,
    reader: Reader,
    id: Id<SaveId>,
    style: Style,
    query: Params<ExportQuery>,
) -> Answer {
    let record = async { Ok(records.annotated_save(&reader, &id.0).await?.into_record()) };
    export(&records, &reader.viewer(), id.0.as_str(), record, query.0, style).await
}
