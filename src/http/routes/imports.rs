//! Files of records (棋谱) coming in.

use actix_web::web::{self, Data};
use actix_web::{HttpRequest, HttpResponse, post};
use encoding_rs::Encoding;
use serde::Deserialize;
use utoipa::IntoParams;
use utoipa_actix_web::service_config::ServiceConfig;

use crate::http::document::{Retry, Upload, WriteErrors};
use crate::http::request::{Params, PlayerBody, Style, declared_size};
use crate::http::views::ImportView;
use crate::http::{Answer, Code, Members, Problem, Shared};
use crate::record::{Cause, File, Hints, LARGEST_FILE};
use crate::rules::{Variant, message};
use crate::service::{Caller, Error, ImportOptions, Records};

pub fn configure(routes: &mut ServiceConfig) {
    routes.service(import);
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
    security(("token" = []), ()),
    params(ImportQuery, Style, Retry),
    request_body(content = Upload, content_type = "application/octet-stream", example = "1. 炮二平五 马8进7"),
    responses((status = 201, body = ImportView), WriteErrors)
)]
#[post("/v1/imports")]
async fn import(
    request: HttpRequest,
    payload: web::Payload,
    records: Data<Records>,
    caller: Caller,
    style: Style,
    query: Params<ImportQuery>,
) -> Answer {
    let (options, _permit) = (query.0.try_into()?, records.admit_import(&caller)?);
    let receive = async {
        // One that is too large is never held, and is refused without waiting.
        let size = declared_size(&request).map(|size| if size > LARGEST_FILE { 0 } else { size });
        let turn = records.room_for_file(&caller, size).await?;
        PlayerBody::raw(&request, payload.into_inner(), caller, LARGEST_FILE).await.map(|sent| (sent, turn))
    };
    let (PlayerBody { call, body }, _turn) = tokio::select! {
        received = receive => received?,
        () = Shared::of(&request).services.stopped() => return Err(Error::Stopping.into()),
    };
    let report = records.import(&call, body, options, |_| {}).await?;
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
    Err(Code::UnreadableRecord.with(first.message, Members { report: Some(report), ..Members::default() }))
}
