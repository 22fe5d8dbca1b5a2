//! Seeks, challenges and pairing.

use std::collections::HashSet;

use futures_util::future::join_all;
use serde_json::{Value, json};

use crate::support::{App, Client, Events, assert_has, path_of};

async fn seek(player: &Client, wish: Value) -> Value {
    player.post("/v1/seeks", wish).await.ok()
}

fn accept(seek: &Value) -> String {
    path_of("seeks", seek) + "/accept"
}

#[tokio::test]
async fn a_seek_is_paired_with_the_oldest_that_fits_both_ways() {
    let app = App::guarded().await;
    let (waiting, late, bot) =
        (app.new_player("甲").await, app.new_player("乙").await, app.new_player("机").await);
    bot.patch("/v1/players/me", json!({"bot": true})).await.ok();
    seek(&bot, json!({"variant": "renju", "side": "white"})).await;
    app.pass_time(1);
    for unfit in [
        json!({"variant": "gomoku"}),
        json!({"variant": "renju", "size": 9}),
        json!({"variant": "renju", "clock": {"initial_ms": 60_000}}),
        json!({"variant": "renju", "side": "black"}),
        json!({"variant": "renju", "rating_range": [1501, 2000]}),
        json!({"variant": "renju", "opponent": late.id().await}),
    ] {
        assert_eq!(seek(&waiting, unfit).await["status"], "open");
    }
    app.pass_time(1);
    let oldest = seek(&waiting, json!({"variant": "renju", "size": 15, "rating_range": [1500, 1500]})).await;
    app.pass_time(1);
    assert_eq!(seek(&waiting, json!({"variant": "renju"})).await["status"], "open");
    assert_eq!(seek(&late, json!({"variant": "renju", "rating_range": [0, 1499]})).await["status"], "open");

    let paired = seek(&late, json!({"variant": "renju", "side": "black"})).await;
    assert_has!(waiting.get(&path_of("seeks", &oldest)).await.ok(), {"status": "matched", "game": paired["game"]});
    assert_has!(bot.get(&path_of("seeks", &oldest)).await.ok(), {"status": "matched", "game": null});
    let game = late.game(json!({"id": paired["game"]}));
    assert_has!(game.play("h8").await.ok(), {"you": ["black"], "invite": null, "players": {"white": {"id": waiting.id().await, "name": "甲"}}});

    let with_bot = seek(&late, json!({"variant": "renju", "bots": true})).await;
    assert_has!(late.game(json!({"id": with_bot["game"]})).read().await, {"players": {"white": {"bot": true}, "black": {"bot": false}}});
    bot.post(&accept(&seek(&late, json!({})).await), json!({})).await.refused(403, "forbidden");
    bot.patch("/v1/players/me", json!({"bot": false})).await.refused(422, "invalid_request");
}

/// Each of the crowd seeks through the next server.
pub async fn crowd_is_paired(servers: &[Client]) {
    let crowd = join_all(servers.iter().cycle().take(40).map(|server| server.new_player("客"))).await;
    join_all(crowd.iter().map(|player| seek(player, json!({"variant": "chess960"})))).await;
    let games = join_all(crowd.iter().map(|player| player.listed("/v1/games", "id"))).await;
    assert!(games.iter().all(|own| own.as_array().unwrap().len() == 1), "{games:?}");
    assert_eq!(HashSet::<&Value>::from_iter(&games).len(), 20);

    let contested = accept(&seek(&crowd[0], json!({})).await);
    let replies = join_all(crowd[1..9].iter().map(|player| player.post(&contested, json!({})))).await;
    let winner = replies.iter().position(|reply| reply.status == 200).unwrap();
    assert_eq!(crowd[1 + winner].post(&contested, json!({})).await.ok()["id"], replies[winner].json()["id"]);
    assert_eq!(replies.iter().filter(|reply| reply.json()["code"] == "seat_taken").count(), 7);
    assert_eq!(crowd[0].listed("/v1/games", "id").await.as_array().unwrap().len(), 2);
}

#[tokio::test]
async fn a_crowd_that_comes_at_once_is_paired_off_and_a_seek_gives_one_game() {
    let app = App::guarded().await;
    crowd_is_paired(std::slice::from_ref(&app)).await;
}

#[tokio::test]
async fn a_challenge_is_between_two_and_either_can_close_it() {
    let app = App::guarded().await;
    let (red, black, stranger) =
        (app.new_player("红").await, app.new_player("黑").await, app.new_player("客").await);
    let challenge = seek(&red, json!({"opponent": black.id().await})).await;
    let path = path_of("seeks", &challenge);
    assert_eq!(black.listed("/v1/seeks", "id").await, json!([challenge["id"]]));
    assert_eq!(black.listed("/v1/seeks?variant=chess", "id").await, json!([]));
    assert_eq!(stranger.listed("/v1/seeks", "id").await, json!([]));
    for reply in [
        stranger.get(&path).await,
        stranger.delete(&path).await,
        stranger.post(&accept(&challenge), json!({})).await,
    ] {
        reply.refused(404, "not_found");
    }
    red.post(&accept(&challenge), json!({})).await.refused(409, "seat_taken");
    black.delete(&path).await.ok();
    assert_eq!(red.get(&path).await.ok()["status"], "closed");
    black.post(&accept(&challenge), json!({})).await.refused(409, "seat_taken");

    let public = seek(&red, json!({})).await;
    stranger.delete(&path_of("seeks", &public)).await.refused(404, "not_found");
    stranger.post(&accept(&public), json!({})).await.ok();
    red.delete(&path_of("seeks", &public)).await.refused(409, "seat_taken");
    red.post("/v1/seeks", json!({"opponent": red.id().await})).await.refused(422, "invalid_request");
    red.post("/v1/seeks", json!({"opponent": "nobody"})).await.refused(404, "not_found");
}

#[tokio::test]
async fn a_timed_seek_lapses_after_ten_minutes_and_its_maker_is_told() {
    let app = App::guarded().await;
    let (early, late) = (app.new_player("甲").await, app.new_player("乙").await);
    let (timed, mut stream) = (json!({"clock": {"initial_ms": 60_000}}), Events::of_player(&early).await);
    let (lapsing, untimed) = (seek(&early, timed.clone()).await, seek(&early, json!({})).await);
    app.pass_time(600_000);
    assert_eq!(late.listed("/v1/seeks", "id").await, json!([untimed["id"]]));
    assert_eq!(seek(&late, timed).await["status"], "open");
    stream.until("seek", json!({"id": lapsing["id"], "status": "closed"})).await;
}

#[tokio::test]
async fn seeks_and_challenges_are_limited_and_a_repeat_makes_none() {
    let app = App::guarded().await;
    let (player, other) = (app.new_player("甲").await, app.new_player("乙").await);
    let challenge = json!({"opponent": other.id().await});
    for _ in 0..10 {
        other.delete(&path_of("seeks", &seek(&player, challenge.clone()).await)).await.ok();
    }
    player.post("/v1/seeks", challenge.clone()).await.refused(429, "rate_limited");
    app.pass_time(600_000);

    let retrying = player.header("idempotency-key", "once");
    assert_eq!(seek(&retrying, challenge.clone()).await, seek(&retrying, challenge).await);
    let replies = join_all((0..25).map(|_| player.post("/v1/seeks", json!({})))).await;
    assert_eq!(replies.iter().filter(|reply| reply.status == 201).count(), 19);
}

#[tokio::test]
async fn a_rematch_can_be_declined_and_asked_for_again() {
    let app = App::guarded().await;
    let (red, black) = app.online_game(json!({})).await;
    red.act("resign").await.ok();
    let (first, path) = (red.client.game(red.act("restart").await.ok()), format!("{}/rematch", red.path));
    black.client.delete(&path).await.ok();
    assert_has!(first.read().await, {"result": {"reason": "aborted"}});
    assert_eq!(red.read().await["rematch"], Value::Null);

    let second = black.act("restart").await.ok();
    assert_has!(red.act("restart").await.ok(), {"id": second["id"], "status": "playing"});
    black.client.delete(&path).await.refused(409, "seat_taken");
}
