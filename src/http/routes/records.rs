//! Records (棋谱) in and out, and comments.

use actix_web::web::{self, Bytes, Data};
use actix_web::{HttpRequest, HttpResponse, HttpResponseBuilder, get, post, put};
use encoding_rs::Encoding;
use futures_util::TryStreamExt;
use serde::Deserialize;
use utoipa::{IntoParams, ToSchema};
use utoipa_actix_web::service_config::ServiceConfig;

use crate::game::{GameId, SaveId};
use crate::http::request::fields::{self, LONGEST_NOTE};
use crate::http::request::{Id, Params, Sent, Style, path_ply};
use crate::http::views::ImportView;
use crate::http::{Answer, Code, Particulars, Problem};
use crate::record::{Cause, File, Format, Hints, LARGEST_FILE};
use crate::rules::{Variant, message};
use crate::service::{Annotated, Caller, Error, GameFilter, ImportOptions, Service, Viewer};

pub fn configure(routes: &mut ServiceConfig) {
    routes.service(import).service(export_game).service(export_save).service(export_all).service(set_comment);
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct ImportQuery {
    /// The game, where the file does not say or says it wrongly.
    variant: Option<Variant>,
    /// The encoding of a text file, such as `gbk` or `big5`, if it is guessed wrongly.
    encoding: Option<String>,
    /// Keep the legal beginning of a record that has a bad move.
    partial: Option<bool>,
    /// Read and report, but store nothing.
    dry_run: Option<bool>,
}

impl TryFrom<ImportQuery> for ImportOptions {
    type Error = Problem;

    fn try_from(query: ImportQuery) -> Result<ImportOptions, Problem> {
        let unknown = || {
            Problem::invalid(
                "encoding",
                message!(
                    "`encoding` must be one such as utf-8, gbk, big5, utf-16le or latin1.",
                    "`encoding` 应为 utf-8、gbk、big5、utf-16le、latin1 等。"
                ),
            )
        };
        let encoding = query
            .encoding
            .map(|label| {
                Encoding::for_label_no_replacement(label.replace("latin-1", "latin1").as_bytes())
                    .ok_or_else(unknown)
            })
            .transpose()?;
        let hints = Hints { variant: query.variant, encoding, partial: query.partial.unwrap_or(false) };
        Ok(ImportOptions { hints, dry_run: query.dry_run.unwrap_or(false) })
    }
}

/// Import a file
///
/// The body is the file's bytes. Its format, game, notation and encoding are told from them. A bad record is
/// reported and the others still load; if none can be read, the problem carries the same report.
#[utoipa::path(
    tag = "Records",
    params(ImportQuery),
    request_body(content = String, content_type = "application/octet-stream", example = "1. 炮二平五 马8进7"),
    responses((status = 201, body = ImportView))
)]
#[post("/v1/imports")]
async fn import(
    request: HttpRequest,
    payload: web::Payload,
    service: Data<Service>,
    caller: Caller,
    style: Style,
    query: Params<ImportQuery>,
) -> Answer {
    let (options, _ticket) = (query.0.try_into()?, service.admit_import(&caller.player)?);
    let Sent { call, body } = Sent::raw(&request, payload.into_inner(), caller, LARGEST_FILE).await?;
    let report = service.import(&call, body, options, |_, _| {}).await?;
    if report.records.iter().any(Result::is_ok) {
        return Ok(HttpResponse::Created().json(ImportView::new(&report, style.language)));
    }
    let first = report
        .records
        .iter()
        .find_map(|record| record.as_ref().err())
        .cloned()
        .unwrap_or_else(File::emptiness);
    if first.cause == Cause::TooLarge {
        return Err(Error::Record(first).into());
    }
    Err(Code::UnreadableRecord
        .with(first.message, Particulars { report: Some(report), ..Particulars::default() }))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct ExportQuery {
    /// PGN by default, and for one game of gomoku SGF.
    format: Option<Format>,
}

/// `name` is an id or a word of ours, never a user's text.
fn download(name: &str, format: Format) -> HttpResponseBuilder {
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
    service: &Service,
    name: &str,
    annotated: Annotated,
    query: ExportQuery,
    style: Style,
) -> Answer {
    let (format, bytes) = service.export(annotated, query.format, style.notation).await?;
    Ok(download(name, format).body(bytes))
}

/// Export a game
///
/// With its tags, its variations and the caller's comments. `notation` picks how xiangqi moves are written.
#[utoipa::path(tag = "Records", params(ExportQuery), responses((status = 200, description = "The file.", content((String = "text/plain"), (String = "application/octet-stream")))))]
#[get("/v1/games/{id}/export")]
async fn export_game(
    service: Data<Service>,
    viewer: Viewer,
    id: Id<GameId>,
    style: Style,
    query: Params<ExportQuery>,
) -> Answer {
    export(&service, id.0.as_str(), service.annotated_game(&viewer, &id.0).await?, query.0, style).await
}

/// Export a save
///
/// As a game is exported.
#[utoipa::path(tag = "Records", params(ExportQuery), responses((status = 200, description = "The file.", content((String = "text/plain"), (String = "application/octet-stream")))))]
#[get("/v1/saves/{id}/export")]
async fn export_save(
    service: Data<Service>,
    caller: Caller,
    id: Id<SaveId>,
    style: Style,
    query: Params<ExportQuery>,
) -> Answer {
    export(&service, id.0.as_str(), service.annotated_save(&caller.player, &id.0).await?, query.0, style)
        .await
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Selection {
    /// Only games of this variant.
    variant: Option<Variant>,
}

/// Export all my games
///
/// One file, streamed, newest first. PGN holds every game; `text`, `dhtmlxq` and `sgf` hold the games of their kind.
#[utoipa::path(tag = "Records", params(ExportQuery, Selection), responses((status = 200, description = "The file.", content_type = "text/plain", body = String)))]
#[get("/v1/exports")]
async fn export_all(
    service: Data<Service>,
    caller: Caller,
    style: Style,
    query: Params<ExportQuery>,
    selection: Params<Selection>,
) -> Answer {
    let filter = GameFilter { variant: selection.0.variant, ..GameFilter::default() };
    let format = query.0.format.unwrap_or(filter.variant.map_or(Format::Pgn, Format::usual_for));
    let parts = service.into_inner().export_all(caller.player, filter, format, style.notation)?;
    let parts = parts
        .try_filter(|bytes| std::future::ready(!bytes.is_empty()))
        .map_ok(Bytes::from)
        .map_err(Problem::from);
    Ok(download("qiju", format).streaming(parts))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(examples(json!({"text": "当头炮"})))]
struct CommentRequest {
    /// An empty text removes the comment.
    text: String,
    version: Option<u64>,
}

/// Comment on a ply
///
/// Ply 0 is the introduction. The opponent does not see it, and an undo takes it away with its move.
#[utoipa::path(tag = "Records", request_body = CommentRequest, responses((status = 204, description = "It is stored.")))]
#[put("/v1/games/{id}/comments/{ply}")]
async fn set_comment(
    request: HttpRequest,
    service: Data<Service>,
    id: Id<GameId>,
    sent: Sent<CommentRequest>,
) -> Answer {
    let text = fields::text("text", Some(sent.body.text), LONGEST_NOTE)?.unwrap_or_default();
    service.comment(&sent.call.player, &id.0, sent.body.version, path_ply(&request), text.trim()).await?;
    Ok(HttpResponse::NoContent().finish())
}
