//! Who counts as `local`, and the limits that keep a public server standing.

use qiju::http::{Policy, Tokenless};
use qiju::service::Limits;
use serde_json::json;

use crate::events::Stream;
use crate::support::{App, Client, assert_has, eventually};

async fn under(policy: Policy) -> App {
    App::with(policy, Limits::default()).await
}

#[tokio::test]
async fn a_request_without_a_token_is_local_only_as_far_as_the_operator_allows() {
    for (tokenless, statuses) in [
        (Tokenless::ThisMachine, [200, 200, 401, 401, 401, 401, 401, 401]),
        (Tokenless::Anyone, [200, 200, 200, 200, 200, 401, 401, 401]),
        (Tokenless::Nobody, [401; 8]),
    ] {
        let app = under(Policy { tokenless, ..Policy::default() }).await;
        let own_page = format!("http://{}", app.address());
        let headers = [
            ("host", "[::1]:8080"),
            ("origin", &own_page),
            ("host", "127.0.0.1.example.org"),
            ("x-forwarded-for", "192.0.2.1"),
            ("forwarded", "for=192.0.2.1"),
            ("origin", "http://localhost:3000"),
            ("origin", "null"),
            ("sec-fetch-site", "cross-site"),
        ];
        for ((name, value), status) in headers.into_iter().zip(statuses) {
            assert_eq!(
                app.header(name, value).post("/v1/position", json!({})).await.status,
                status,
                "{tokenless:?}, {name}: {value}"
            );
        }
    }
}

#[tokio::test]
async fn a_signup_key_closes_registration() {
    let app = under(Policy { signup: qiju::http::Signup::WithKey("芝麻".into()), ..Policy::default() }).await;
    app.post("/v1/players", json!({})).await.refused(403, "forbidden");
    app.post("/v1/players", json!({"signup_key": "开门"})).await.refused(403, "forbidden");
    assert_eq!(app.post("/v1/players", json!({"signup_key": "芝麻"})).await.status, 201);
}

/// Calls until a call is refused for its rate, and says whether one was.
async fn runs_dry(client: impl Fn(u8) -> Client) -> bool {
    for count in 0..15 {
        let reply = client(count).get("/v1/players/me").await;
        if reply.status == 429 {
            return reply.header("retry-after").parse::<u32>().is_ok();
        }
    }
    false
}

#[tokio::test]
async fn one_players_flood_does_not_limit_another() {
    let app = under(Policy { rate_limit: 1, ..Policy::default() }).await;
    let (flooder, other) = (app.new_player("甲").await, app.new_player("乙").await);
    assert!(runs_dry(|_| flooder.clone()).await);
    other.get("/v1/players/me").await.ok();
    app.get("/healthz").await.ok();
}

#[tokio::test]
async fn a_forwarded_address_counts_only_from_a_trusted_proxy() {
    let direct = under(Policy { rate_limit: 1, ..Policy::default() }).await;
    assert!(runs_dry(|count| direct.header("x-forwarded-for", &format!("192.0.2.{count}"))).await);
    let proxied = under(Policy {
        rate_limit: 1,
        trusted_proxies: vec!["127.0.0.0/8".parse().unwrap()],
        ..Policy::default()
    })
    .await;
    assert!(!runs_dry(|count| proxied.header("x-forwarded-for", &format!("192.0.2.{count}"))).await);
    assert!(
        runs_dry(|count| proxied.header("x-forwarded-for", &format!("192.0.2.{count}, 198.51.100.1"))).await
    );
}

#[tokio::test]
async fn stored_data_is_capped_for_everyone_but_the_owner() {
    let app = App::with(Policy::default(), Limits { stored_per_player: 2, ..Limits::default() }).await;
    let player = app.new_player("甲").await;
    let game = player.new_game(json!({})).await;
    game.save("second").await;
    game.act("restart").await.refused(403, "forbidden");
    player.delete(&game.path).await.ok();
    let owner = app.owner().await;
    for client in [&player, &app, &app, &owner] {
        client.new_game(json!({})).await;
    }
    app.post("/v1/games", json!({})).await.refused(403, "forbidden");
}

#[tokio::test]
async fn streams_and_searches_are_capped_until_one_ends() {
    let app = App::with(
        Policy::default(),
        Limits { streams_per_player: 1, searches_per_player: 1, ..Limits::default() },
    )
    .await;
    let player = app.new_player("甲").await;
    let game = player.new_game(json!({"mode": "ai", "level": 10, "think_ms": 30_000})).await;
    let stream = Stream::open(&game, "").await;
    game.get("/events").await.refused(429, "rate_limited");
    drop(stream);
    eventually(async || (game.get("?after=0").await.status == 200).then_some(())).await;

    game.post("moves?wait=false", json!({"move": "h2e2"})).await.ok();
    let another_gets = async |status| {
        (player.post("/v1/games", json!({"mode": "ai", "side": "black", "level": 0})).await.status == status)
            .then_some(())
    };
    eventually(async || another_gets(429).await).await;
    game.act("pause").await.ok();
    eventually(async || another_gets(201).await).await;
}

#[tokio::test]
async fn only_listed_origins_may_call_from_a_browser() {
    let app = under(Policy { cors_origins: vec!["https://example.org".into()], ..Policy::default() }).await;
    let from = |origin| app.header("origin", origin).header("access-control-request-method", "POST");
    let allowed = from("https://example.org").send("OPTIONS", "/v1/games", "").await;
    assert_eq!(allowed.header("access-control-allow-origin"), "https://example.org");
    from("https://example.com").send("OPTIONS", "/v1/games", "").await.refused(403, "forbidden");
    let tokenless = from("https://example.org").get("/v1/games").await;
    assert_eq!(tokenless.header("access-control-allow-origin"), "https://example.org");
    assert_has!(tokenless.json(), {"code": "unauthorized"});
}

#[tokio::test]
async fn a_caller_without_a_token_has_a_players_limits() {
    let limits =
        Limits { streams_per_player: 0, searches_per_player: 0, imports_per_player: 0, ..Limits::default() };
    let app = App::with(Policy::default(), limits).await;
    let game = app.new_game(json!({"think_ms": 1})).await;
    for (client, is_limited) in [((*app).clone(), true), (app.owner().await, false)] {
        let (game, import) = (game.seen_by(&client), client.send("POST", "/v1/imports", "1. h2e2").await);
        for reply in
            [game.get("?after=0").await, game.act("hint").await, game.get("/replay.gif").await, import]
        {
            assert_eq!(reply.status / 100, if is_limited { 4 } else { 2 }, "{}", reply.text());
            assert_eq!(reply.status == 429, is_limited);
        }
    }
}
