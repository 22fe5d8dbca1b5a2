//! Reading a game, and keeping up with it: `ETag`, long polling and server-sent events.

use std::convert::Infallible;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::time::Duration;

use actix_web::http::header::{ContentEncoding, ETag, EntityTag, IfNoneMatch};
use actix_web::web::{Bytes, Data};
use actix_web::{HttpMessage, HttpRequest, HttpResponse, get};
use futures_util::{StreamExt, stream};
use serde::Deserialize;
use tokio::time::{Instant, timeout, timeout_at};
use utoipa::IntoParams;
use utoipa_actix_web::service_config::ServiceConfig;

use crate::game::{Game, GameId, Time};
use crate::http::Answer;
use crate::http::document::{IdPath, ItemErrors, SpectatorKey};
use crate::http::request::{Id, Params, Style, header};
use crate::http::views::{GameView, game_answer};
use crate::service::{self, Games, Seated, Viewer, Watcher, Watchers};

pub const LONGEST_POLL: Duration = Duration::from_secs(25);

/// Well within the minute after which proxies commonly drop a silent connection.
pub const HEARTBEAT_INTERVAL: Duration = Duration::from_secs(15);

pub fn configure(routes: &mut ServiceConfig) {
    routes.service(get_game).service(stream_game);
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
    watchers: Data<Watchers>,
    viewer: Viewer,
    id: Id<GameId>,
    style: Style,
    poll: Params<Poll>,
) -> Answer {
    let seated = match poll.0.after {
        Some(version) => newer_than(version, watchers.into_inner().watch(viewer, id.0).await?).await?,
        None => games.read(&viewer, &id.0).await?,
    };
    let tag = entity_tag(&seated, style);
    let is_unchanged = match request.get_header() {
        Some(IfNoneMatch::Items(known)) => known.iter().any(|known| known.weak_eq(&tag)),
        other => other == Some(IfNoneMatch::Any),
    };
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
    (&seated.names.0, seated.seat, seated.game.state.stopwatch.since, style).hash(&mut rest);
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
    watchers: Data<Watchers>,
    viewer: Viewer,
    id: Id<GameId>,
    style: Style,
) -> Answer {
    let mut watcher = watchers.into_inner().watch(viewer, id.0).await?;
    let seated = watcher.read().await?;
    // A restart gives running clocks time back without a new version, so they are always sent again.
    let has_running_clock = seated
        .game
        .state
        .reading(seated.game.progress(), games.now())
        .is_some_and(|clock| clock.running.is_some());
    let sent = header(&request, "last-event-id")
        .and_then(|id| id.trim().parse().ok())
        .filter(|_| !has_running_clock);
    let mut events = Events { games, watcher, style, sent, turn_since: seated.game.state.stopwatch.since };
    let first = events.if_unsent(&seated).unwrap_or(Events::HEARTBEAT);
    let later = stream::unfold(events, async |mut events| Some((events.next().await?, events)));
    Ok(HttpResponse::Ok()
        .content_type("text/event-stream")
        .insert_header(("x-accel-buffering", "no"))
        // A compressor would hold events back.
        .insert_header(ContentEncoding::Identity)
        .streaming(stream::iter([first]).chain(later).map(Ok::<_, Infallible>)))
}

/// Reads the game only when the connection can take another event, so a slow reader builds no backlog.
struct Events {
    games: Data<Games>,
    watcher: Watcher,
    style: Style,
    sent: Option<u64>,
    /// When the turn began. It moves without a new version when clocks get back the time of an outage.
    turn_since: Time,
}

impl Events {
    const HEARTBEAT: Bytes = Bytes::from_static(b": heartbeat\n\n");

    async fn next(&mut self) -> Option<Bytes> {
        match timeout(HEARTBEAT_INTERVAL, self.watcher.woken()).await {
            Ok(true) => match self.watcher.read().await {
                Ok(seated) => Some(self.if_unsent(&seated).unwrap_or(Events::HEARTBEAT)),
                Err(service::Error::Storage(_)) => Some(Events::HEARTBEAT),
                Err(_) => None,
            },
            Ok(false) => None,
            Err(_) => Some(Events::HEARTBEAT),
        }
    }

    fn if_unsent(&mut self, seated: &Seated<Game>) -> Option<Bytes> {
        let version = seated.game.state.version;
        let since = seated.game.state.stopwatch.since;
        if (self.sent.replace(version), std::mem::replace(&mut self.turn_since, since))
            == (Some(version), since)
        {
            return None;
        }
        let game = serde_json::to_string(&GameView::new(seated, self.style, self.games.now())).ok()?;
        Some(format!("event: game\nid: {version}\ndata: {game}\n\n").into())
    }
}
