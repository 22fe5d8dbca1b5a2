//! The built-in library (特色棋谱).

use actix_web::web::Path;
use actix_web::{HttpResponse, get};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};
use utoipa_actix_web::service_config::ServiceConfig;

use crate::game::GoalKind;
use crate::http::document::{IdPath, NotFound, PublicErrors};
use crate::http::request::{Paging, Params, Style};
use crate::http::views::{List, PositionView};
use crate::http::{Answer, Code};
use crate::library::{self, Entry, Kind};
use crate::rules::Variant;
use crate::service::goal_of;

pub fn configure(routes: &mut ServiceConfig) {
    routes.service(list_library).service(get_entry);
}

#[derive(Serialize, ToSchema)]
struct EntryGoal {
    kind: GoalKind,
    /// The shortest win, in the solver's moves. A longer one fails the goal.
    mate_in: Option<u8>,
}

#[derive(Serialize, ToSchema)]
#[schema(as = Entry)]
struct EntryView {
    #[schema(examples("seven-stars"))]
    id: &'static str,
    title: &'static str,
    description: &'static str,
    kind: Kind,
    /// For the side to move.
    goal: Option<EntryGoal>,
    #[serde(flatten)]
    position: PositionView,
}

impl EntryView {
    fn new(entry: &'static Entry, style: Style) -> EntryView {
        EntryView {
            id: &entry.id,
            title: entry.title.text(style.language),
            description: entry.description.text(style.language),
            kind: entry.kind,
            goal: goal_of(entry).map(|goal| EntryGoal { kind: goal.kind, mate_in: entry.mate_in }),
            position: PositionView::new(&entry.history, entry.history.standing().as_ref(), &[], style),
        }
    }
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Filter {
    /// Only entries of this variant.
    variant: Option<Variant>,
    /// Only entries of this kind.
    kind: Option<Kind>,
}

/// List the library
///
/// Classics first, then openings, then puzzles from easy to hard. Open one with `from` in `POST /v1/games`.
#[utoipa::path(
    tag = "Library",
    security(()),
    params(Filter, Paging, Style),
    responses((status = 200, body = List<EntryView>), PublicErrors)
)]
#[get("/v1/library")]
async fn list_library(style: Style, filter: Params<Filter>, paging: Params<Paging>) -> Answer {
    let Filter { variant, kind } = filter.0;
    let fits = |entry: &&Entry| {
        variant.is_none_or(|variant| variant == entry.history.variant())
            && kind.is_none_or(|kind| kind == entry.kind)
    };
    let (entries, next) = paging.0.of_fixed_list(library::entries().iter().filter(fits))?;
    Ok(HttpResponse::Ok()
        .json(List::new(entries.into_iter().map(|entry| EntryView::new(entry, style)), next)))
}

/// Read a library entry
///
/// A problem comes without its solution: ask a game opened from it for a hint.
#[utoipa::path(
    tag = "Library",
    security(()),
    params(IdPath, Style),
    responses((status = 200, body = EntryView), PublicErrors, NotFound)
)]
#[get("/v1/library/{id}")]
async fn get_entry(id: Path<String>, style: Style) -> Answer {
    let entry = library::entry(&id).ok_or_else(|| Code::NotFound.because(library::no_such_entry()))?;
    Ok(HttpResponse::Ok().json(EntryView::new(entry, style)))
}
