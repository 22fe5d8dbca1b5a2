//! HTTP as its specifications have it.

use serde_json::json;
use tokio::io::{AsyncReadExt, AsyncWriteExt};

use crate::support::{App, assert_has};

#[tokio::test]
async fn if_match_guards_a_write() {
    let app = App::start().await;
    let game = app.new_game(json!({})).await;
    let conditional = game.seen_by(&app.header("if-match", game.get("").await.header("etag")));
    conditional.play("h2e2").await.ok();
    assert_has!(conditional.play("h9g7").await.refused(412, "precondition_failed"), {"game": {"ply": 1}});
    conditional.client.patch(&game.path, json!({"title": "新"})).await.refused(412, "precondition_failed");
    conditional.client.delete(&game.path).await.refused(412, "precondition_failed");
    let save = format!("/v1/saves/{}", game.save("一").await["id"].as_str().unwrap());
    conditional.client.patch(&save, json!({"name": "二"})).await.refused(412, "precondition_failed");
    conditional.client.delete(&save).await.refused(412, "precondition_failed");
    app.header("if-match", "junk").delete(&game.path).await.refused(412, "precondition_failed");
    app.header("if-match", "*").delete(&game.path).await.ok();
}

#[tokio::test]
async fn a_repeated_sign_up_gives_the_same_token_only_for_a_key_that_cannot_be_guessed() {
    const KEY: &str = "8e03978e-40d5-43e8-bc93-6894a57f9324";
    let app = App::guarded().await;
    let sign_up =
        async |key: &str| app.header("idempotency-key", key).post("/v1/players", json!({})).await.ok();
    let first = sign_up(KEY).await;
    assert_eq!(sign_up(&format!("\"{KEY}\"")).await, first);
    assert!(!app.database.texts("SELECT name || resource FROM idempotency_keys").await[0].contains(KEY));
    assert_ne!(sign_up("1").await["token"], sign_up("1").await["token"]);
    app.pass_time(25 * 3_600_000);
    assert_ne!(sign_up(KEY).await["token"], first["token"]);
}

#[tokio::test]
async fn allow_names_head_and_accept_is_weighed() {
    let app = App::start().await;
    assert_eq!(app.send("PUT", "/v1/info", "").await.header("allow"), "GET, HEAD");
    let game = app.new_game(json!({})).await;
    for (accept, kind) in [
        ("text/plain;q=0.1, application/json", "application/json"),
        ("application/json;q=0.1, text/plain", "text/plain"),
    ] {
        assert!(app.header("accept", accept).get(&game.path).await.header("content-type").starts_with(kind));
    }
}

#[tokio::test]
async fn a_client_of_http_1_0_needs_no_host_and_gets_no_chunks() {
    let app = App::start().await;
    app.new_game(json!({"moves": ["h2e2"]})).await;
    let ask = async |app: &App, request: &str| {
        let (mut socket, mut answer) =
            (tokio::net::TcpStream::connect(app.address()).await.unwrap(), String::new());
        socket.write_all(request.as_bytes()).await.unwrap();
        socket.read_to_string(&mut answer).await.unwrap();
        answer
    };
    let answer = ask(&app, "GET /v1/exports HTTP/1.0\r\nConnection: keep-alive\r\n\r\n").await;
    assert!(answer.split_once("\r\n\r\n").unwrap().1.starts_with('['), "{answer}");
    let answer = ask(&App::guarded().await, "POST /v1/games HTTP/1.0\r\nContent-Length: 0\r\n\r\n").await;
    assert!(answer.starts_with("HTTP/1.0 201"), "{answer}");
}

#[tokio::test]
async fn answers_are_compressed_for_those_who_ask_and_events_never() {
    let app = App::start().await;
    let zipping = app.header("accept-encoding", "gzip");
    let (plain, zipped) = (app.get("/v1/library").await, zipping.get("/v1/library").await);
    assert_eq!(zipped.header("content-encoding"), "gzip");
    assert!(zipped.bytes.len() * 3 < plain.bytes.len());
    let game = app.new_game(json!({})).await;
    let mut events = zipping.open("GET", &format!("{}/events", game.path), "").await.unwrap();
    assert!(String::from_utf8_lossy(&events.chunk().await.unwrap().unwrap()).contains("event: game"));
}

#[tokio::test]
async fn a_misspelt_parameter_is_refused_and_a_foreign_one_is_named() {
    let app = App::start().await;
    for (path, field) in
        [("/v1/games?staus=playing", "staus"), ("/v1/games?Q=x", "Q"), ("/v1/saves?limt=1", "limt")]
    {
        assert_has!(app.get(path).await.refused(422, "invalid_request"), {"field": field});
    }
    app.send("POST", "/v1/imports?dryrun=true", "1. h2e2").await.refused(422, "invalid_request");
    let reply = app.get("/v1/games?_=1&limit=5").await;
    assert_eq!((reply.status, reply.header("x-ignored-parameters")), (200, "_"));
}
