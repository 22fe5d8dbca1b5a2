//! One game or save as a file.

use actix_web::web::Data;
use actix_web::{HttpResponse, HttpResponseBuilder, get};
use serde::Deserialize;
use utoipa::IntoParams;
use utoipa_actix_web::service_config::ServiceConfig;

use crate::game::{GameId, SaveId};
use crate::http::Answer;
use crate::http::document::{Binary, IdPath, ItemErrors, SpectatorKey};
use crate::http::request::{Id, Params, Style};
use crate::record::{Format, Record, Written};
use crate::rules::{Language, Message};
use crate::service::{self, Caller, Records, Viewer};

pub fn configure(routes: &mut ServiceConfig) {
    routes.service(export_game).service(export_save);
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(super) struct ExportQuery {
    /// PGN by default, and for one game of gomoku SGF.
    pub format: Option<Format>,
}

/// `name` is an id or a word of ours, never a user's text.
pub(super) fn download(name: &str, format: Format) -> HttpResponseBuilder {
    let mut response = HttpResponse::Ok();
    response.content_type(if format == Format::Xqf {
        "application/octet-stream"
    } else {
        "text/plain; charset=utf-8"
    });
    response.insert_header((
        "content-disposition",
        format!("attachment; filename=\"{name}.{}\"", format.extension()),
    ));
    response
}

async fn export(
    records: &Records,
    viewer: &Viewer,
    name: &str,
    record: impl Future<Output = service::Result<Record>>,
    query: ExportQuery,
    style: Style,
) -> Answer {
    let (format, Written { bytes, left_out }) =
        records.export(viewer, record, query.format, style.notation).await?;
    let mut response = download(name, format);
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
        content((String = "text/plain"), (Binary = "application/octet-stream")),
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
    params(IdPath, ExportQuery, Style),
    responses(
        (
        status = 200,
        description = "The file.",
        content((String = "text/plain"), (Binary = "application/octet-stream")),
        headers(("X-Left-Out" = String, description = "What the format could not hold, if anything: a JSON array of sentences, in ASCII."))
    ),
        ItemErrors,
    )
)]
#[get("/v1/saves/{id}/export")]
async fn export_save(
    records: Data<Records>,
    caller: Caller,
    id: Id<SaveId>,
    style: Style,
    query: Params<ExportQuery>,
) -> Answer {
    let record = async { Ok(records.annotated_save(&caller.player, &id.0).await?.into_record()) };
    export(&records, &Viewer::Player(caller.clone()), id.0.as_str(), record, query.0, style).await
}
