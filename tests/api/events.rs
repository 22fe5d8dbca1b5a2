//! Live updates.

use serde_json::{Value, json};

use crate::support::{App, Events, Game, assert_has};

pub struct Stream(Events);

impl Stream {
    pub async fn open(game: &Game, query: &str) -> Stream {
        Stream(Events::open(&game.client, &format!("{}/events{query}", game.path)).await)
    }

    /// `None` once the stream has ended.
    pub async fn next(&mut self) -> Option<Value> {
        let (head, game) = self.0.next().await?;
        assert_eq!(head, format!("game\nid: {}", game["version"]));
        Some(game)
    }
}

#[tokio::test]
async fn a_stream_sends_each_newer_state_and_resumes_without_a_repeat() {
    let app = App::start().await;
    let (red, black) = app.online_game(json!({})).await;
    let mut stream = Stream::open(&black, "").await;
    assert_has!(stream.next().await.unwrap(), {"ply": 0, "you": ["black"]});
    let version = red.play("h2e2").await.ok()["version"].to_string();
    assert_has!(stream.next().await.unwrap(), {"ply": 1});

    let mut resumed = Stream::open(&black.seen_by(&black.client.header("last-event-id", &version)), "").await;
    red.act("resign").await.ok();
    assert_has!(resumed.next().await.unwrap(), {"status": "finished"});
    let rematch = red.act("restart").await.ok();
    assert_has!(resumed.next().await.unwrap(), {"rematch": rematch["id"]});
}

#[tokio::test]
async fn a_stream_ends_with_its_key_its_token_its_game_or_the_server() {
    let mut app = App::start().await;
    let (red, black) = app.online_game(json!({})).await;
    let key = red.act("share").await.ok()["key"].clone();
    assert_has!(red.act("share").await.ok(), {"key": key});
    let own = app.new_game(json!({})).await;
    let spectator = Stream::open(&red.seen_by(&app), &format!("?key={}", key.as_str().unwrap())).await;
    let mut streams = [
        spectator,
        Stream::open(&red, "").await,
        Stream::open(&own, "").await,
        Stream::open(&black, "").await,
    ];
    for stream in &mut streams {
        assert!(stream.next().await.is_some());
    }

    red.client.delete(&format!("{}/share", red.path)).await.ok();
    assert_eq!(streams[0].next().await, None);
    let token = red.client.post("/v1/players/me/token", json!({})).await.ok()["token"].clone();
    app.bearing(&token).get("/v1/players/me").await.ok();
    assert_eq!(streams[1].next().await, None);
    app.delete(&own.path).await.ok();
    assert_eq!(streams[2].next().await, None);
    app.stop().await;
    assert_eq!(streams[3].next().await, None);
}

#[tokio::test]
async fn a_poll_waits_for_a_newer_version() {
    let app = App::start().await;
    let game = app.new_game(json!({})).await;
    let (polled, played) = tokio::join!(game.get("?after=1"), game.play("h2e2"));
    assert_eq!(polled.ok(), played.ok());
}

#[tokio::test]
async fn an_entity_tag_holds_until_the_answer_would_differ() {
    let app = App::start().await;
    let game = app.new_game(json!({})).await;
    let cached = game.seen_by(&app.header("if-none-match", game.get("").await.header("etag")));
    assert_eq!(cached.get("").await.status, 304);
    assert_eq!(cached.get("?notation=wxf").await.status, 200);
    game.play("h2e2").await.ok();
    assert_eq!(cached.get("").await.status, 200);
}
