//! A WebSocket, for clients that have no server-sent events or too few connections. It only tells: moves stay POSTs.
//!
//! Each thing that is followed has a task of its own, which reads only when the socket has taken its last message.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use actix_web::web::{Data, Payload};
use actix_web::{HttpRequest, get, rt};
use actix_ws::{AggregatedMessage, AggregatedMessageStream, CloseCode, Session};
use serde::Deserialize;
use tokio::sync::SetOnce;
use tokio::time::{Instant, interval, timeout};
use tokio_util::task::AbortOnDropHandle;
use utoipa_actix_web::service_config::ServiceConfig;

use super::events::HEARTBEAT_INTERVAL;
use crate::game::GameId;
use crate::http::document::ReadErrors;
use crate::http::guards::{client_address, identify};
use crate::http::request::{Identifier, Style, read_json};
use crate::http::views::{GameView, ProblemView, event_of, json_text};
use crate::http::{Answer, Code, Problem, Shared};
use crate::rules::message;
use crate::service::{Caller, Error, Feed, Permit, Proven, Services, Streams, Token, Viewer, Watcher};

/// Room for a large JWT.
const LARGEST_MESSAGE: usize = 16 * 1024;

/// Clients answer our pings by themselves, so one that is silent or takes nothing for this long has gone.
const LONGEST_SILENCE: Duration = Duration::from_secs(50);

pub fn configure(routes: &mut ServiceConfig) {
    routes.service(open_socket);
}

/// Open a WebSocket
///
/// The client sends `{"token": TOKEN}`, then any of `{"watch": GAME}` (with a share `"key"` in the place of a token),
/// `{"unwatch": GAME}` and `{"ping": NUMBER}`. It receives `{"event", "data"}`: the events of
/// `GET /v1/players/me/events`, `state` (a whole Game) for each game that it watches, `pong`, and `problem`, with the
/// `game` beside `event` if a watch has ended. A token that is refused or ends closes the socket.
#[utoipa::path(
    tag = "Players",
    security(("token" = []), ()),
    params(Style),
    responses((status = 101, description = "The socket is open."), ReadErrors)
)]
#[get("/v1/socket")]
async fn open_socket(request: HttpRequest, payload: Payload, streams: Data<Streams>, style: Style) -> Answer {
    let bearer = match request.headers().contains_key("authorization") {
        true => Some(Proven::try_from(identify(&request).await?)?),
        false => None,
    };
    let (response, session, messages) = actix_ws::handle(&request, payload).map_err(|_| {
        Problem::invalid(
            "Upgrade",
            message!("Open this address as a WebSocket.", "请用 WebSocket 连接这个地址。"),
        )
    })?;
    let services = Shared::of(&request).services.clone();
    let mut socket = Socket {
        stranger: Some(streams.admit_stranger(client_address(&request))?),
        out: Outlet { session, services, style, closing: Arc::default() },
        request,
        bearer: None,
        feed: None,
        watches: HashMap::new(),
    };
    if let Some(bearer) = bearer {
        socket.belong_to(bearer)?;
    }
    let messages = messages.max_frame_size(LARGEST_MESSAGE).aggregate_continuations();
    rt::spawn(socket.serve(messages.max_continuation_size(LARGEST_MESSAGE)));
    Ok(response)
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Incoming {
    token: Option<String>,
    watch: Option<String>,
    key: Option<String>,
    unwatch: Option<String>,
    ping: Option<f64>,
}

struct Socket {
    /// The handshake.
    request: HttpRequest,
    out: Outlet,
    /// Until it has a token, the socket counts against its address.
    stranger: Option<Permit>,
    bearer: Option<Proven>,
    feed: Option<AbortOnDropHandle<()>>,
    watches: HashMap<String, AbortOnDropHandle<()>>,
}

impl Socket {
    async fn serve(mut self, mut messages: AggregatedMessageStream) {
        let (mut beats, mut last_heard, out) =
            (interval(HEARTBEAT_INTERVAL), Instant::now(), self.out.clone());
        beats.reset();
        let code = loop {
            tokio::select! {
                message = messages.recv() => {
                    last_heard = Instant::now();
                    match message {
                        Some(Ok(AggregatedMessage::Text(text))) => Box::pin(self.hear(&text)).await,
                        Some(Ok(AggregatedMessage::Ping(bytes))) => out.write(self.out.session.pong(&bytes)).await,
                        Some(Ok(AggregatedMessage::Pong(_))) => {}
                        Some(Ok(AggregatedMessage::Binary(_))) => break CloseCode::Unsupported,
                        Some(Err(_)) => break CloseCode::Protocol,
                        Some(Ok(AggregatedMessage::Close(_))) | None => break CloseCode::Normal,
                    }
                }
                _ = beats.tick() => {
                    if last_heard.elapsed() >= LONGEST_SILENCE || !self.is_in_use() {
                        break CloseCode::Away;
                    }
                    out.write(self.out.session.ping(b"")).await;
                }
                code = out.closing.wait() => break *code,
                () = out.services.streams.draining() => break CloseCode::Restart,
            }
        };
        drop((self.feed, self.watches));
        out.write(self.out.session.close(Some(code.into()))).await;
    }

    /// One with neither a token nor a watch would hold a place that anyone can take.
    fn is_in_use(&self) -> bool {
        self.bearer.is_some() || self.watches.values().any(|task| !task.is_finished())
    }

    async fn hear(&mut self, text: &str) {
        let incoming = read_json::<Incoming>(text);
        let game = incoming.as_ref().ok().and_then(|incoming| incoming.watch.clone());
        let player = self.bearer.as_ref().map(|bearer| &bearer.player);
        let admitted = Shared::of(&self.request).rates.admit_message(player, client_address(&self.request));
        if let Err(problem) = async { self.obey(admitted.and(incoming)?).await }.await {
            self.out.complain(problem, game.as_deref()).await;
        }
    }

    async fn obey(&mut self, incoming: Incoming) -> Result<(), Problem> {
        match incoming {
            Incoming { token: Some(token), watch: None, key: None, unwatch: None, ping: None } => {
                if let Err(problem) = self.sign_in(&Token::from(&*token)).await {
                    self.out.end_with(problem).await;
                }
            }
            Incoming { watch: Some(id), key, token: None, unwatch: None, ping: None } => {
                self.watch(id, key).await?
            }
            Incoming { unwatch: Some(id), token: None, watch: None, key: None, ping: None } => {
                drop(self.watches.remove(&id))
            }
            Incoming { ping: Some(number), token: None, watch: None, key: None, unwatch: None } => {
                self.out.send("pong", None, &number.to_string()).await;
            }
            _ => {
                let detail = message!(
                    "A message has one of `token`, `watch`, `unwatch` and `ping`.",
                    "每条消息只能有 `token`、`watch`、`unwatch`、`ping` 中的一项。"
                );
                return Err(Problem::invalid("watch", detail));
            }
        }
        Ok(())
    }

    async fn sign_in(&mut self, token: &Token) -> Result<(), Problem> {
        let bearer = self.out.services.accounts.authenticate(token).await?.try_into()?;
        // The socket starts afresh, and the old streams first give up their places.
        for task in self.feed.take().into_iter().chain(self.watches.drain().map(|(_, task)| task)) {
            task.abort();
            _ = task.await;
        }
        self.belong_to(bearer)
    }

    fn belong_to(&mut self, bearer: Proven) -> Result<(), Problem> {
        let feed = self.out.services.streams.follow(&bearer)?;
        self.feed = Some(AbortOnDropHandle::new(rt::spawn(self.out.clone().pass_feed(feed, bearer.clone()))));
        (self.bearer, self.stranger) = (Some(bearer), None);
        Ok(())
    }

    async fn watch(&mut self, id: String, key: Option<String>) -> Result<(), Problem> {
        let viewer = match (key, &self.bearer) {
            (Some(key), _) => Viewer::Spectator(key.parse().map_err(|_| Error::no_such_game())?),
            (None, Some(bearer)) => Viewer::Player(Caller::clone(bearer)),
            (None, None) => Viewer::Player(identify(&self.request).await?),
        };
        self.watches.retain(|watched, task| *watched != id && !task.is_finished());
        let watcher = self.out.services.streams.watch(viewer, GameId::read(&id)?).await?;
        self.watches
            .insert(id.clone(), AbortOnDropHandle::new(rt::spawn(self.out.clone().pass_game(watcher, id))));
        Ok(())
    }
}

/// The sending half.
#[derive(Clone)]
struct Outlet {
    session: Session,
    services: Arc<Services>,
    style: Style,
    closing: Arc<SetOnce<CloseCode>>,
}

impl Outlet {
    async fn pass_feed(self, mut feed: Feed, bearer: Proven) {
        loop {
            match feed.next().await {
                Ok(update) => {
                    let (name, data) = event_of(&update, &bearer.player, self.style, self.services.now());
                    self.send(name, None, &data).await;
                }
                Err(Error::Stopping) => return,
                Err(error) => return self.end_with(error.into()).await,
            }
        }
    }

    async fn pass_game(self, mut watcher: Watcher, id: String) {
        let mut next = watcher.read().await;
        loop {
            match next {
                Err(Error::Storage(_)) => {}
                Ok(seated) => {
                    self.send(
                        "state",
                        None,
                        &json_text(&GameView::new(&seated, self.style, self.services.now())),
                    )
                    .await
                }
                Err(Error::Stopping) => return,
                Err(error) => return self.complain(error.into(), Some(&id)).await,
            }
            next = watcher.changed().await;
        }
    }

    async fn end_with(&self, problem: Problem) {
        let may_pass = matches!(problem.code, Code::Busy | Code::StorageUnavailable | Code::RateLimited);
        self.complain(problem, None).await;
        _ = self.closing.set(if may_pass { CloseCode::Again } else { CloseCode::Policy });
    }

    async fn complain(&self, problem: Problem, game: Option<&str>) {
        let view = ProblemView::new(problem.code, &problem, self.style, self.services.now());
        self.send("problem", game, &json_text(&view)).await;
    }

    async fn send(&self, event: &str, game: Option<&str>, data: &str) {
        let game = game.map(|id| format!(r#""game":{},"#, json_text(&id))).unwrap_or_default();
        self.write(self.session.clone().text(format!(r#"{{"event":"{event}",{game}"data":{data}}}"#))).await;
    }

    async fn write(&self, writing: impl Future<Output = Result<(), actix_ws::Closed>>) {
        if !matches!(timeout(LONGEST_SILENCE, writing).await, Ok(Ok(()))) {
            _ = self.closing.set(CloseCode::Away);
        }
    }
}
