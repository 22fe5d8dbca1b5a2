//! All of a player's games as one file.

use actix_web::web::{Bytes, Data};
use actix_web::{HttpRequest, get};
use futures_util::TryStreamExt;
use serde::Deserialize;
use utoipa::IntoParams;
use utoipa_actix_web::service_config::ServiceConfig;

use super::exports::{ExportQuery, download};
use crate::http::document::ReadErrors;
use crate::http::request::{Params, Style};
use crate::http::{Answer, Problem, Shared};
use crate::record::Format;
use crate::rules::Variant;
use crate::service::{BulkExport, GameFilter, Proven, Records};

pub fn configure(routes: &mut ServiceConfig) {
    routes.service(export_all);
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
/// In the place of a damaged game stands a record without moves, whose `Event` names it.
#[utoipa::path(
    tag = "Records",
    security(("token" = [])),
    params(ExportQuery, Selection, Style),
    responses(
        (status = 200, description = "The file.", content_type = "text/plain", body = String),
        ReadErrors,
    )
)]
#[get("/v1/exports")]
async fn export_all(
    records: Data<Records>,
    request: HttpRequest,
    caller: Proven,
    style: Style,
    query: Params<ExportQuery>,
    selection: Params<Selection>,
) -> Answer {
    let filter = GameFilter { variant: selection.0.variant, ..GameFilter::default() };
    let format = query.0.format.unwrap_or(filter.variant.map_or(Format::Pgn, Format::usual_for));
    let parts = records.into_inner().export_all(BulkExport {
        caller,
        filter,
        format,
        notation: style.notation,
        language: style.language,
    })?;
    // It counts as under way until its last byte.
    let under_way = Shared::of(&request).under_way.token();
    let parts = parts
        .inspect_ok(move |_| _ = &under_way)
        .try_filter(|bytes| std::future::ready(!bytes.is_empty()))
        .map_ok(Bytes::from)
        .map_err(Problem::from);
    Ok(download("qiju", format).streaming(parts))
}
