//! A player's one stream, as server-sent events and over a WebSocket.

use futures_util::future::join_all;
use serde_json::json;

use crate::support::{App, Events, Socket, assert_has, path_of};

#[tokio::test]
async fn the_stream_begins_with_what_is_open_and_then_tells_each_change() {
    let app = App::guarded().await;
    let (one, other) = (app.new_player("甲").await, app.new_player("乙").await);
    let (finished, _) = one.challenge(&other, json!({})).await;
    finished.act("resign").await.ok();
    let ((red, black), at_one_device) =
        (one.challenge(&other, json!({})).await, one.new_game(json!({})).await);
    let challenge = other.post("/v1/seeks", json!({"opponent": one.id().await})).await.ok();

    let mut stream = Events::open(&one, "/v1/players/me/events").await;
    let mut next = async || json!(stream.next().await.unwrap());
    assert_eq!(
        next().await,
        json!(["game", one.get("/v1/games?status=playing&mode=online").await.ok()["items"][0]])
    );
    assert_eq!([next().await, next().await], [json!(["seek", challenge]), json!(["ready", {}])]);

    at_one_device.play("h2e2").await.ok();
    red.play("h2e2").await.ok();
    assert_has!(next().await, ["game", {"id": red.first["id"], "ply": 1, "you": ["red"]}]);
    black.act("resign").await.ok();
    assert_has!(next().await, ["game", {"status": "finished"}]);
    other.delete(&path_of("seeks", &challenge)).await.ok();
    assert_has!(next().await, ["seek", {"status": "closed"}]);
    let waiting = one.new_game(json!({"mode": "online"})).await;
    assert_has!(next().await, ["game", {"status": "waiting"}]);
    one.delete(&waiting.path).await.ok();
    assert_eq!(next().await, json!(["gone", {"id": waiting.first["id"]}]));
}

#[tokio::test]
async fn a_stream_that_falls_behind_still_ends_on_the_newest_of_every_game() {
    let app = App::guarded().await;
    let (one, other) = (app.new_player("甲").await, app.new_player("乙").await);
    let mut games = Vec::new();
    for _ in 0..40 {
        games.push(one.challenge(&other, json!({})).await.0);
    }
    let mut stream = Events::of_player(&other).await;
    join_all(games.iter().map(async |game| game.act("resign").await.ok())).await;
    while !games.is_empty() {
        let ended = stream.until("game", json!({"status": "finished"})).await;
        games.retain(|game| game.first["id"] != ended["id"]);
    }
    assert_eq!(one.me().await["losses"], 40);
}

#[tokio::test]
async fn a_socket_carries_the_stream_and_watched_games_until_its_session_ends() {
    let app = App::guarded().await;
    let (red, black) = app.online_game(json!({})).await;
    let (id, mut socket) = (&red.first["id"], Socket::open(&app).await);
    socket.send(json!({"watch": id})).await;
    assert_has!(socket.next().await.unwrap(), {"event": "problem", "game": id, "data": {"status": 404}});
    for nonsense in ["{", "[]", r#"{"wacth": "x"}"#, r#"{"ping": 1, "unwatch": "x"}"#] {
        socket.send(nonsense).await;
        assert_eq!(socket.next().await.unwrap()["event"], "problem", "{nonsense}");
    }

    socket.send(json!({"token": black.client.token()})).await;
    assert_has!(socket.next().await.unwrap(), {"event": "game", "data": {"id": id}});
    assert_eq!(socket.next().await.unwrap()["event"], "ready");
    socket.send(json!({"watch": id})).await;
    assert_eq!(socket.next().await.unwrap(), json!({"event": "state", "data": black.read().await}));
    red.play("h2e2").await.ok();
    socket.until(json!({"event": "state", "data": {"ply": 1}})).await;

    socket.send(json!({"unwatch": id})).await;
    socket.send(json!({"ping": 7})).await;
    socket.until(json!({"event": "pong", "data": 7})).await;
    black.play("h9g7").await.ok();
    black
        .client
        .delete(&format!(
            "/v1/sessions/{}",
            black.client.listed("/v1/sessions", "id").await[0].as_str().unwrap()
        ))
        .await
        .ok();
    let mut last = json!(null);
    while let Some(message) = socket.next().await {
        assert_ne!(message["event"], "state");
        last = message;
    }
    assert_has!(last, {"event": "problem", "data": {"status": 401}});
}

#[tokio::test]
async fn without_a_token_a_socket_watches_what_a_request_could_and_a_wrong_token_closes_it() {
    let mut app = App::guarded().await;
    let (own, shared) = (app.new_game(json!({})).await, app.new_player("甲").await.new_game(json!({})).await);
    let (key, mut socket) = (shared.act("share").await.ok()["key"].clone(), Socket::open(&app).await);
    socket.send(json!({"watch": own.first["id"]})).await;
    assert_has!(socket.next().await.unwrap(), {"event": "state", "data": {"you": ["red", "black"]}});
    socket.send(json!({"watch": shared.first["id"], "key": key})).await;
    assert_has!(socket.next().await.unwrap(), {"event": "state", "data": {"you": []}});
    shared.client.delete(&format!("{}/share", shared.path)).await.ok();
    assert_has!(socket.next().await.unwrap(), {"event": "problem", "game": shared.first["id"]});

    let mut refused = Socket::open(&app).await;
    refused.send(json!({"token": "a guess"})).await;
    assert_has!(refused.next().await.unwrap(), {"data": {"code": "unauthorized"}});
    assert_eq!(refused.next().await, None);
    app.get("/v1/socket").await.refused(422, "invalid_request");
    assert_eq!(tokio::join!(app.stop(), socket.next()).1, None);
}
