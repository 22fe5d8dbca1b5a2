//! All of a player's games as one file.

use actix_web::web::Data;
use actix_web::{HttpRequest, get};
use serde::Deserialize;
use utoipa::IntoParams;
use utoipa_actix_web::service_config::ServiceConfig;

use super::exports::{ExportQuery, download, extension, streamed};
use crate::http::Answer;
use crate::http::document::ReadErrors;
use crate::http::request::{Params, Style};
use crate::record::Format;
use crate::rules::Variant;
use crate::service::{GameFilter, Output, Proven, Records};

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
/// One file, streamed, newest first. PGN and `html` hold every game; `text`, `dhtmlxq` and `sgf` hold the games of their kind.
/// In the place of a damaged game stands a record without moves, whose `Event` names it.
#[utoipa::path(
    tag = "Records",
    security(("token" = [])),
    params(ExportQuery, Selection, Style),
    responses(
        (status = 200, description = "The file.", content((String = "text/plain"), (String = "text/html"))),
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
    let output =
        query.0.output().unwrap_or(Output::File(filter.variant.map_or(Format::Pgn, Format::usual_for)));
    let parts = records.into_inner().export_all(caller, filter, output, style.wording())?;
    Ok(streamed(&request, download("qiju", extension(output)), parts))
}
