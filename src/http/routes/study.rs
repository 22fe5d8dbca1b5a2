//! Learning from the computer: analysis, hints, reviews and the truth of an ending.

use actix_web::web::Data;
use actix_web::{HttpRequest, HttpResponse, get, post};
use futures_util::{FutureExt, StreamExt, future, stream};
use serde::Deserialize;
use tokio::sync::watch;
use utoipa::ToSchema;
use utoipa_actix_web::service_config::ServiceConfig;

use super::commands::Versioned;
use super::events::{EVENT_STREAM, event_stream};
use super::position::PositionRequest;
use super::settings::{self, LONGEST_THINK};
use crate::ai::SearchLimits;
use crate::game::{GameId, Millis, Settings};
use crate::http::document::{CommandErrors, Forbidden, IdPath, ItemErrors, Retry, SpectatorKey, WriteErrors};
use crate::http::request::fields::within;
use crate::http::request::{Id, PlayerBody, Style, preferred_media_type};
use crate::http::views::{AnalysisView, EndgameView, LineView, ReviewView, json_text};
use crate::http::{Answer, Problem};
use crate::rules::Variant;
use crate::service::{Caller, Described, Error, Study, Viewer};

pub const MOST_ANALYSIS_NODES: u64 = 30_000_000;

pub fn configure(routes: &mut ServiceConfig) {
    routes
        .service(analyse)
        .service(look_up_endgame)
        .service(hint)
        .service(request_review)
        .service(get_review);
}

/// A position, and limits. The search stops at the first limit that it reaches; by default after a second.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(examples(json!({"moves": ["炮二平五"], "time_ms": 200, "lines": 3})))]
struct AnalysisRequest {
    variant: Option<Variant>,
    size: Option<usize>,
    fen: Option<String>,
    moves: Option<Vec<String>>,
    /// At most 30,000, which also bounds a search by `nodes` or `depth`.
    time_ms: Option<Millis>,
    #[schema(minimum = 1, maximum = 30_000_000)]
    nodes: Option<u64>,
    #[schema(minimum = 1, maximum = 64)]
    depth: Option<u64>,
    /// How many of the best moves to report; 1 by default.
    #[schema(minimum = 1, maximum = 10)]
    lines: Option<usize>,
}

impl AnalysisRequest {
    fn limits(&self) -> Result<SearchLimits, Problem> {
        let (nodes, depth) = (
            within("nodes", self.nodes, 1..=MOST_ANALYSIS_NODES)?,
            within("depth", self.depth, 1..=SearchLimits::MAX_DEPTH.into())?,
        );
        let default_time = if nodes.or(depth).is_some() { LONGEST_THINK } else { Settings::DEFAULT_THINK };
        Ok(SearchLimits {
            nodes: nodes.unwrap_or(u64::MAX),
            depth: depth.map_or(SearchLimits::MAX_DEPTH, |depth| depth as u8),
            lines: within("lines", self.lines, 1..=SearchLimits::MAX_LINES)?.unwrap_or(1),
            ..SearchLimits::within(settings::think("time_ms", self.time_ms)?.unwrap_or(default_time).into())
        })
    }
}

/// Analyse a position
///
/// The best lines, with scores from the side to move. Hanging up cancels the search.
///
/// With `Accept: text/event-stream` the lines come as they deepen, in server-sent events whose `data` is an Analysis:
/// any number named `depth`, and then one named `done`. A slow reader skips depths.
#[utoipa::path(
    tag = "Study",
    security(("token" = []), ()),
    params(Style),
    request_body = AnalysisRequest,
    responses((status = 200, body = AnalysisView), WriteErrors)
)]
#[post("/v1/analysis")]
async fn analyse(
    request: HttpRequest,
    study: Data<Study>,
    style: Style,
    sent: PlayerBody<AnalysisRequest>,
) -> Answer {
    let (caller, limits) = (sent.call.caller, sent.body.limits()?);
    let AnalysisRequest { variant, size, fen, moves, .. } = sent.body;
    let described = PositionRequest { variant, size, fen, moves }.into();
    if preferred_media_type(&request, &["application/json", EVENT_STREAM]) == Some(EVENT_STREAM) {
        return stream_analysis(study, caller, described, limits, style).await;
    }
    let (position, analysis) = study.analyse(&caller, &described, limits, |_, _| {}).await?;
    Ok(HttpResponse::Ok().json(AnalysisView::new(&position, &analysis, style)))
}

/// The answer begins with the first event, so that a refusal is an ordinary one.
async fn stream_analysis(
    study: Data<Study>,
    caller: Caller,
    described: Described,
    limits: SearchLimits,
    style: Style,
) -> Answer {
    let event = move |name: &str, position: &_, analysis: &_| {
        format!("event: {name}\ndata: {}\n\n", json_text(&AnalysisView::new(position, analysis, style)))
    };
    let (tell, latest) = watch::channel(String::new());
    let progress = move |position: &_, so_far| drop(tell.send_replace(event("depth", position, &so_far)));
    let done = async move { study.analyse(&caller, &described, limits, progress).await };
    let search = (done.boxed_local(), latest);
    let events = stream::unfold(Some(search), move |search| async move {
        let (mut done, mut latest) = search?;
        tokio::select! {
            biased;
            found = &mut done => Some((found.map(|(position, analysis)| event("done", &position, &analysis)), None)),
            Ok(()) = latest.changed() => {
                let event = latest.borrow_and_update().clone();
                Some((Ok(event), Some((done, latest))))
            }
        }
    });
    let mut events = Box::pin(events.fuse());
    let first = events.next().await.transpose()?;
    Ok(event_stream(stream::iter(first).chain(events.filter_map(|event| future::ready(event.ok())))))
}

/// Look up an ending
///
/// The exact verdict on a xiangqi position and on each of its moves. The server builds a small table when it is first
/// asked for, which can take some seconds.
#[utoipa::path(
    tag = "Study",
    security(("token" = []), ()),
    params(Style),
    request_body = PositionRequest,
    responses((status = 200, body = EndgameView), WriteErrors)
)]
#[post("/v1/endgame")]
async fn look_up_endgame(study: Data<Study>, style: Style, sent: PlayerBody<PositionRequest>) -> Answer {
    let truth = study.truth(&sent.call.caller, &sent.body.into()).await?;
    Ok(HttpResponse::Ok().json(EndgameView::new(truth, style)))
}

/// Ask for a hint
///
/// The best line for the side to move, found in the game's `think_ms`. Not in an online game.
#[utoipa::path(
    tag = "Study",
    security(("token" = []), ()),
    params(IdPath, Style, Retry),
    request_body = Versioned,
    responses((status = 200, body = LineView), CommandErrors)
)]
#[post("/v1/games/{id}/hint")]
async fn hint(study: Data<Study>, id: Id<GameId>, style: Style, sent: PlayerBody<Versioned>) -> Answer {
    let (position, analysis) =
        study.hint(&sent.call.caller, &id.0, sent.call.seen_version(sent.body.version)).await?;
    Ok(HttpResponse::Ok().json(LineView::new(
        &position,
        analysis.lines.first().ok_or_else(|| Error::bug("a hint has no line"))?,
        style,
    )))
}

/// Start a review
///
/// The computer goes through every move in the background. An online game must be over first.
#[utoipa::path(
    tag = "Study",
    security(("token" = []), ()),
    params(IdPath, Style, Retry),
    request_body = Versioned,
    responses((status = 202, body = ReviewView), CommandErrors)
)]
#[post("/v1/games/{id}/review")]
async fn request_review(
    study: Data<Study>,
    id: Id<GameId>,
    style: Style,
    sent: PlayerBody<Versioned>,
) -> Answer {
    Ok(HttpResponse::Accepted().json(ReviewView::new(
        &study.request_review(&sent.call, &id.0, sent.call.seen_version(sent.body.version)).await?,
        style,
    )))
}

/// Read the review
///
/// While it runs, it has the moves that are judged so far.
#[utoipa::path(
    tag = "Study",
    security(("token" = []), ()),
    params(IdPath, SpectatorKey, Style),
    responses((status = 200, body = ReviewView), ItemErrors, Forbidden)
)]
#[get("/v1/games/{id}/review")]
async fn get_review(study: Data<Study>, viewer: Viewer, id: Id<GameId>, style: Style) -> Answer {
    Ok(HttpResponse::Ok().json(ReviewView::new(&study.review(&viewer, &id.0).await?, style)))
}
