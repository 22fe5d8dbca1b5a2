//! Files of records (棋谱) coming in.

use actix_web::web::{self, Data};
use actix_web::{HttpRequest, HttpResponse, get, post};
use encoding_rs::Encoding;
use serde::Deserialize;
use utoipa::{IntoParams, ToSchema};
use utoipa_actix_web::service_config::ServiceConfig;

use crate::http::document::{Lang, NotFound, ReadErrors, Retry, Upload, WriteErrors};
use crate::http::request::{Identifier, Params, PlayerBody, Style, declared_size};
use crate::http::views::{ImportView, List, ProgressView};
use crate::http::{Answer, Code, Members, Problem, Shared};
use crate::record::{Cause, File, Hints, LARGEST_FILE};
use crate::rules::{Variant, message};
use crate::service::{Caller, Error, ImportOptions, Imports, Proven, Sources};

pub fn configure(routes: &mut ServiceConfig) {
    routes.service(import).service(list_imports);
}

/// What becomes of a record that has the start, moves, players and result of one that the caller has, and brings no
/// new comment or variation.
#[derive(Clone, Copy, PartialEq, Eq, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Duplicates {
    Keep,
    Skip,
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
    /// The collection that gets the games. A zip's folders become collections under it.
    collection: Option<String>,
    /// `skip` by default with a collection, which then gets the game that is there already; else `keep`.
    duplicates: Option<Duplicates>,
}

impl TryFrom<ImportQuery> for (Hints, ImportOptions) {
    type Error = Problem;

    fn try_from(query: ImportQuery) -> Result<Self, Problem> {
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
        let collection = query.collection.map(|id| Identifier::read(&id)).transpose()?;
        let skips_duplicates =
            query.duplicates.map_or(collection.is_some(), |choice| choice == Duplicates::Skip);
        let dry_run = query.dry_run.unwrap_or(false);
        Ok((hints, ImportOptions { collection, skips_duplicates, dry_run, forgets_key: false }))
    }
}

/// Import a file
///
/// The body is the file's bytes, perhaps a zip or a gzip. Its format, game, notation and encoding are told from them. A bad
/// record is reported and the others still load; if none can be read, the problem carries the same report.
#[utoipa::path(
    tag = "Records",
    security(("token" = []), ()),
    params(ImportQuery, Style, Retry),
    request_body(content = Upload, content_type = "application/octet-stream", example = "1. 炮二平五 马8进7"),
    responses((status = 201, body = ImportView), WriteErrors, NotFound)
)]
#[post("/v1/imports")]
async fn import(
    request: HttpRequest,
    payload: web::Payload,
    imports: Data<Imports>,
    caller: Caller,
    style: Style,
    query: Params<ImportQuery>,
) -> Answer {
    let ((hints, options), _permit) = (query.0.try_into()?, imports.admit(&caller)?);
    let receive = async {
        // One that is too large is never held, and is refused without waiting.
        let size = declared_size(&request).map(|size| if size > LARGEST_FILE { 0 } else { size });
        let turn = imports.room_for_file(&caller, size).await?;
        PlayerBody::raw(&request, payload.into_inner(), caller, LARGEST_FILE).await.map(|sent| (sent, turn))
    };
    let (PlayerBody { call, body }, turn) = tokio::select! {
        received = receive => received?,
        () = Shared::of(&request).services.stopped() => return Err(Error::Stopping.into()),
    };
    let report = imports.import(&call, (Sources::upload(body, hints), turn), options, |_| {}).await?;
    if report.counts.done() > report.counts.failed {
        return Ok(HttpResponse::Created().json(ImportView::new(&report, style.language)));
    }
    let first = report
        .records
        .iter()
        .find_map(|(_, record)| record.as_ref().err())
        .cloned()
        .unwrap_or_else(File::emptiness);
    if first.cause == Cause::TooLarge {
        return Err(Error::Record(first).into());
    }
    Err(Code::UnreadableRecord.with(first.message, Members { report: Some(report), ..Members::default() }))
}

/// Follow my imports
///
/// Those that are under way on this server, once their records have been counted.
#[utoipa::path(
    tag = "Records",
    security(("token" = [])),
    params(Lang),
    responses((status = 200, body = List<ProgressView>), ReadErrors)
)]
#[get("/v1/imports")]
async fn list_imports(imports: Data<Imports>, caller: Proven) -> HttpResponse {
    HttpResponse::Ok().json(List::whole(imports.under_way(&caller).into_iter().map(ProgressView::from)))
}
