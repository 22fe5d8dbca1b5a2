//! Many games as one file.

use actix_web::web::Data;
use actix_web::{HttpRequest, get};
use utoipa_actix_web::service_config::ServiceConfig;

use super::exports::{ExportQuery, download, extension, streamed};
use super::filters::{Filters, Sorting};
use crate::http::Answer;
use crate::http::document::{ItemErrors, SpectatorKey};
use crate::http::request::{Params, Style};
use crate::index::Order;
use crate::record::Format;
use crate::service::{Output, Records, Viewer};

pub fn configure(routes: &mut ServiceConfig) {
    routes.service(export_all);
}

/// Export many games
///
/// All that the filters find, as one file, streamed: newest first, or in the order of a `collection`. PGN and `html` hold every
/// game; `text`, `dhtmlxq` and `sgf` hold the games of their kind.
/// In the place of a damaged game stands a record without moves, whose `Event` names it.
#[utoipa::path(
    tag = "Records",
    security(("token" = [])),
    params(ExportQuery, Filters, Sorting, SpectatorKey, Style),
    responses(
        (status = 200, description = "The file.", content((String = "text/plain"), (String = "text/html"))),
        ItemErrors,
    )
)]
#[get("/v1/exports")]
async fn export_all(
    records: Data<Records>,
    request: HttpRequest,
    viewer: Viewer,
    style: Style,
    query: Params<ExportQuery>,
    filters: Params<Filters>,
    sorting: Params<Sorting>,
) -> Answer {
    let mut search = filters.0.search(Order::Created)?;
    let is_collection = search.collection.is_some() || viewer.player().is_none();
    search.order = sorting.0.sort.unwrap_or(if is_collection { Order::Collected } else { Order::Created });
    let output = query
        .0
        .output()
        .unwrap_or(Output::File(search.criteria.variant.map_or(Format::Pgn, Format::usual_for)));
    let parts = records.into_inner().export_all(viewer, search, output, style.wording()).await?;
    Ok(streamed(&request, download("qiju", extension(output)), parts))
}
