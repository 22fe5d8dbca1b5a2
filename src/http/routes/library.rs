//! The built-in library (特色棋谱).

use std::collections::HashMap;

use actix_web::web::{Data, Path};
use actix_web::{HttpRequest, HttpResponse, get};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};
use utoipa_actix_web::service_config::ServiceConfig;

use crate::endgame::Material;
use crate::game::GoalKind;
use crate::http::document::{IdPath, NotFound, PublicErrors, ReadErrors};
use crate::http::guards::{identify, recognise};
use crate::http::request::fields::within;
use crate::http::request::{Paging, Params, Style};
use crate::http::views::{List, PositionView};
use crate::http::{Answer, Code, Problem};
use crate::library::{self, Entry, HARDEST, Kind};
use crate::rules::{Variant, message};
use crate::service::{Problems, Proven, goal_of};

pub fn configure(routes: &mut ServiceConfig) {
    routes.service(list_library).service(get_entry);
}

#[derive(Serialize, ToSchema)]
struct EntryGoal {
    kind: GoalKind,
    /// The shortest win, in the solver's moves. A longer one fails the goal.
    mate_in: Option<u8>,
}

/// What the five or more positions of one ending of the course share.
#[derive(Serialize, ToSchema)]
#[schema(as = CourseEnding)]
struct EndingView {
    #[schema(examples("KN-KA"))]
    material: &'static str,
    #[schema(examples("单马胜单士"))]
    name: &'static str,
    rule: &'static str,
}

/// A problem is `tried` once a game is opened from it, and `solved` once such a game achieves its goal.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
enum Progress {
    Tried,
    Solved,
}

/// `unsolved` is every problem that is not `solved`, tried or not.
#[derive(Clone, Copy, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum ProgressFilter {
    Tried,
    Solved,
    Unsolved,
}

/// The caller's. One who is not known has none.
#[derive(Default)]
struct Record(HashMap<String, bool>);

impl Record {
    async fn of(problems: &Problems, caller: Option<Proven>) -> Result<Record, Problem> {
        let Some(caller) = caller else { return Ok(Record::default()) };
        Ok(Record(problems.progress(&caller).await?))
    }

    fn at(&self, entry: &Entry) -> Option<Progress> {
        self.0.get(&entry.id).map(|&is_solved| if is_solved { Progress::Solved } else { Progress::Tried })
    }

    fn fits(&self, entry: &Entry, wanted: ProgressFilter) -> bool {
        match wanted {
            ProgressFilter::Tried => self.at(entry) == Some(Progress::Tried),
            ProgressFilter::Solved => self.at(entry) == Some(Progress::Solved),
            ProgressFilter::Unsolved => entry.aim.is_some() && self.at(entry) != Some(Progress::Solved),
        }
    }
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
    #[schema(minimum = 1, maximum = 5)]
    difficulty: u8,
    /// The caller's, if it brings a token.
    progress: Option<Progress>,
    ending: Option<EndingView>,
    #[serde(flatten)]
    position: PositionView,
}

impl EntryView {
    fn new(entry: &'static Entry, record: &Record, style: Style) -> EntryView {
        EntryView {
            id: &entry.id,
            title: entry.title.text(style.language),
            description: entry.description.text(style.language),
            kind: entry.kind,
            goal: goal_of(entry).map(|goal| EntryGoal { kind: goal.kind, mate_in: entry.mate_in }),
            difficulty: entry.difficulty,
            progress: record.at(entry),
            ending: entry.ending.as_ref().map(|ending| EndingView {
                material: ending.material,
                name: ending.name.text(style.language),
                rule: ending.rule.text(style.language),
            }),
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
    /// Only entries of this difficulty.
    #[param(minimum = 1, maximum = 5)]
    difficulty: Option<i64>,
    /// Only problems with which the caller has come so far. It takes a token.
    progress: Option<ProgressFilter>,
    /// Only the positions of this ending of the course.
    #[param(example = "KN-KA")]
    material: Option<String>,
}

/// List the library
///
/// Classics first, then openings, then puzzles from easy to hard, then the course of endings. Open one with `from` in `POST /v1/games`.
#[utoipa::path(
    tag = "Library",
    security((), ("token" = [])),
    params(Filter, Paging, Style),
    responses((status = 200, body = List<EntryView>), ReadErrors)
)]
#[get("/v1/library")]
async fn list_library(
    request: HttpRequest,
    problems: Data<Problems>,
    style: Style,
    filter: Params<Filter>,
    paging: Params<Paging>,
) -> Answer {
    let Filter { variant, kind, difficulty, progress, material } = filter.0;
    let difficulty = within("difficulty", difficulty, 1..=HARDEST.into())?;
    let material =
        material.map(|text| text.parse().map_err(|_| bad_material())).transpose()?.map(Material::table);
    let caller = match progress {
        Some(_) => Some(identify(&request).await?.try_into()?),
        None => recognise(&request).await,
    };
    let record = Record::of(&problems, caller).await?;
    let table_of = |entry: &Entry| entry.ending.as_ref()?.material.parse().ok();
    let fits = |entry: &&Entry| {
        variant.is_none_or(|variant| variant == entry.history.variant())
            && kind.is_none_or(|kind| kind == entry.kind)
            && difficulty.is_none_or(|difficulty| difficulty == i64::from(entry.difficulty))
            && progress.is_none_or(|wanted| record.fits(entry, wanted))
            && material.is_none_or(|table| Some(table) == table_of(entry))
    };
    let (entries, next) = paging.0.of_fixed_list(library::entries(), fits)?;
    Ok(HttpResponse::Ok()
        .json(List::new(entries.into_iter().map(|entry| EntryView::new(entry, &record, style)), next)))
}

fn bad_material() -> Problem {
    let message = message!(
        "`material` is red's pieces, a hyphen and black's, in the letters K R N C P A B, such as `KN-KA`.",
        "`material` 应为红方子力、连字符和黑方子力，用字母 K R N C P A B，例如 `KN-KA`。"
    );
    Problem::invalid("material", message)
}

/// Read a library entry
///
/// A problem comes without its solution: ask a game opened from it for a hint.
#[utoipa::path(
    tag = "Library",
    security((), ("token" = [])),
    params(IdPath, Style),
    responses((status = 200, body = EntryView), PublicErrors, NotFound)
)]
#[get("/v1/library/{id}")]
async fn get_entry(request: HttpRequest, problems: Data<Problems>, id: Path<String>, style: Style) -> Answer {
    let entry = library::entry(&id).ok_or_else(|| Code::NotFound.because(library::no_such_entry()))?;
    let record = Record::of(&problems, recognise(&request).await).await?;
    Ok(HttpResponse::Ok().json(EntryView::new(entry, &record, style)))
}
