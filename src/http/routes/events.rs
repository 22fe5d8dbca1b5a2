//! Reading a game, and keeping up with one or with all: `ETag`, long polling and server-sent events.

use std::convert::Infallible;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::time::Duration;

use actix_web::http::header::{ContentEncoding, ETag, EntityTag};
use actix_web::web::{Bytes, Data};
use actix_web::{HttpRequest, HttpResponse, get};
use futures_util::{Stream, StreamExt, stream};
use serde::Deserialize;
use tokio::time::{Instant, timeout, timeout_at};
use utoipa::IntoParams;
use utoipa_actix_web::service_config::ServiceConfig;

use crate::game::{Game, GameId};
use crate::http::Answer;
use crate::http::document::{IdPath, ItemErrors, ReadErrors, SpectatorKey};
use crate::http::request::{Id, Params, Style, header, is_known};
use crate::http::views::{GameView, event_of, game_answer, json_text};
use crate::service::{self, Games, Proven, Seated, Streams, Viewer, Watcher};

pub const LONGEST_POLL: Duration = Duration::from_secs(25);

/// Well within the minute after which proxies commonly drop a silent connection.
pub const HEARTBEAT_INTERVAL: Duration = Duration::from_secs(15);

pub(super) const EVENT_STREAM: &str = "text/event-stream";

const HEARTBEAT: &str = ": heartbeat\n\n";

pub fn configure(routes: &mut ServiceConfig) {
    routes.service(get_game).service(stream_game).service(stream_player);
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Poll {
    /// Wait up to 25 s for a version newer than this one, then answer with the game as it is.
    after: Option<u64>,
}

/// Read a game
///
/// Send its `ETag` back as `If-None-Match` to get a 304 while nothing has changed.
#[utoipa::path(
    tag = "Games",
    security(("token" = []), ()),
    params(
        IdPath,
        Poll,
        ("If-None-Match" = Option<String>, Header, description = "The `ETag` of an earlier answer."),
        SpectatorKey,
        Style,
    ),
    responses(
        (status = 200, body = GameView),
        (status = 304, description = "The game has not changed."),
        ItemErrors,
    )
)]
#[get("/v1/games/{id}")]
async fn get_game(
    request: HttpRequest,
    games: Data<Games>,
    streams: Data<Streams>,
    viewer: Viewer,
    id: Id<GameId>,
    style: Style,
    poll: Params<Poll>,
) -> Answer {
    let seated = match poll.0.after {
        Some(version) => newer_than(version, streams.into_inner().watch(viewer, id.0).await?).await?,
        None => games.read(&viewer, &id.0).await?,
    };
    let tag = entity_tag(&seated, style);
    let is_unchanged = is_known(&request, &tag);
    let mut response = if is_unchanged { HttpResponse::NotModified() } else { HttpResponse::Ok() };
    response.insert_header(ETag(tag)).insert_header(("vary", "accept, accept-language, authorization"));
    // Under a running clock a browser must not serve its own copy, whose reading would pass for a fresh one.
    if seated.game.deadline().is_none() {
        response.insert_header(("cache-control", "private, no-cache"));
    }
    Ok(if is_unchanged { response.finish() } else { game_answer(response, &seated, style, games.now()) })
}

async fn newer_than(version: u64, mut watcher: Watcher) -> service::Result<Seated<Game>> {
    let latest = Instant::now() + LONGEST_POLL;
    loop {
        let seated = watcher.read().await?;
        if seated.game.state.version > version {
            return Ok(seated);
        }
        if timeout_at(latest, watcher.woken()).await != Ok(true) {
            return watcher.read().await;
        }
    }
}

/// The version, and a hash of what can differ within one version.
fn entity_tag(seated: &Seated<Game>, style: Style) -> EntityTag {
    let mut rest = DefaultHasher::new();
    (&seated.names.0, &seated.rivals.0, seated.seat, seated.game.state.stopwatch.since, style)
        .hash(&mut rest);
    EntityTag::new_weak(format!("{}-{:x}", seated.game.state.version, rest.finish()))
}

/// Follow a game
///
/// Server-sent events named `game`, whose `id` is the version and whose `data` is the Game. A slow reader skips
/// versions and always ends on the newest. The stream ends with its token, key or game, and at shutdown.
#[utoipa::path(
    tag = "Games",
    security(("token" = []), ()),
    params(
        IdPath,
        ("Last-Event-ID" = Option<u64>, Header, description = "The version that the reader already has."),
        SpectatorKey,
        Style,
    ),
    responses(
        (status = 200, description = "The stream.", content_type = "text/event-stream", body = String),
        ItemErrors,
    )
)]
#[get("/v1/games/{id}/events")]
async fn stream_game(
    request: HttpRequest,
    games: Data<Games>,
    streams: Data<Streams>,
    viewer: Viewer,
    id: Id<GameId>,
    style: Style,
) -> Answer {
    let mut watcher = streams.into_inner().watch(viewer, id.0).await?;
    let seated = watcher.read().await?;
    // A restart gives running clocks time back without a new version, so they are always sent again.
    let has_running_clock = seated
        .game
        .state
        .reading(seated.game.progress(), games.now())
        .is_some_and(|clock| clock.running.is_some());
    let known = header(&request, "last-event-id").and_then(|id| id.trim().parse().ok());
    let is_known = known == Some(seated.game.state.version) && !has_running_clock;
    let event = move |seated: &Seated<Game>| {
        let (version, game) =
            (seated.game.state.version, json_text(&GameView::new(seated, style, games.now())));
        format!("event: game\nid: {version}\ndata: {game}\n\n")
    };
    let first = if is_known { HEARTBEAT.into() } else { event(&seated) };
    let changes = stream::unfold(watcher, async |mut watcher| Some((watcher.changed().await.ok()?, watcher)));
    Ok(event_stream(stream::iter([first]).chain(changes.map(move |seated| event(&seated)))))
}

/// Follow all my online games and seeks
///
/// Server-sent events: `game` (an item of the games list), `seek` (a Seek) and `gone` (the `id` of one that was deleted).
/// First come the caller's unfinished online games and open seeks, then `ready`, then each change. After a break,
/// connect again: what does not come before `ready` is no longer open.
#[utoipa::path(
    tag = "Players",
    security(("token" = [])),
    params(Style),
    responses((status = 200, description = "The stream.", content_type = "text/event-stream", body = String), ReadErrors)
)]
#[get("/v1/players/me/events")]
async fn stream_player(games: Data<Games>, streams: Data<Streams>, caller: Proven, style: Style) -> Answer {
    let feed = streams.into_inner().follow(&caller)?;
    let updates = stream::unfold(feed, async |mut feed| Some((feed.next().await.ok()?, feed)));
    Ok(event_stream(updates.map(move |update| {
        let (name, data) = event_of(&update, &caller.player, style, games.now());
        format!("event: {name}\ndata: {data}\n\n")
    })))
}

/// An event is read only when the connection can take it, so a slow reader builds no backlog.
pub(super) fn event_stream(events: impl Stream<Item = String> + 'static) -> HttpResponse {
    let with_heartbeats = stream::unfold(Box::pin(events), async |mut events| {
        let event =
            timeout(HEARTBEAT_INTERVAL, events.next()).await.unwrap_or_else(|_| Some(HEARTBEAT.into()))?;
        Some((Ok::<_, Infallible>(Bytes::from(event)), events))
    });
    HttpResponse::Ok()
        .content_type(EVENT_STREAM)
        .insert_header(("x-accel-buffering", "no"))
        // A compressor would hold events back.
        .insert_header(ContentEncoding::Identity)
        .streaming(with_heartbeats)
}
