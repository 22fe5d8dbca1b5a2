//! Whatever one player asks for, the others are served. Nothing here is timed: the greedy player's work would last
//! for minutes, and is shown to be still under way.

use futures_util::future::join_all;
use qiju::http::Policy;
use qiju::service::Limits;
use serde_json::json;

use crate::support::{App, Database, MATING_GAME, assert_has, open};

#[tokio::test]
async fn one_players_long_searches_hold_up_nobody_else() {
    let app = App::start().await;
    let (greedy, other) = (app.new_player("甲").await, app.new_player("乙").await);
    let slow =
        json!({"mode": "ai", "level": 10, "think_ms": 30_000, "moves": ["a0a1", "i9i8", "i0i2", "a9a7"]});
    let mut games = Vec::new();
    for _ in 0..Limits::default().searches_per_player {
        let game = greedy.new_game(slow.clone()).await;
        game.post("moves?wait=false", json!({"move": "e0e1"})).await.ok();
        games.push(game);
    }
    for level in [1, 10] {
        let game = other.new_game(json!({"mode": "ai", "level": level, "think_ms": 20})).await;
        assert_has!(game.play("a0a1").await.ok(), {"ply": 2});
        game.act("hint").await.ok();
        for path in ["/board.png", "/export"] {
            assert_eq!(game.get(path).await.status, 200);
        }
    }
    assert_has!(games[0].read().await, {"ply": 5});
}

#[tokio::test]
async fn requests_that_come_together_cannot_pass_the_cap_on_searches() {
    let app = App::with(open(), Limits { searches_per_player: 3, ..Limits::default() }).await;
    let player = app.new_player("甲").await;
    let games = join_all([(); 12].map(|()| player.new_game(json!({"moves": MATING_GAME})))).await;
    let replies = join_all(games.iter().map(|game| game.act("review"))).await;
    assert_eq!(replies.iter().filter(|reply| reply.status == 429).count(), 9);
}

#[tokio::test]
async fn a_draw_offer_to_the_computer_is_a_search() {
    let app = App::with(open(), Limits { searches_per_player: 0, ..Limits::default() }).await;
    let game = app.new_player("甲").await.new_game(json!({"mode": "ai"})).await;
    game.offer("draw").await.refused(429, "rate_limited");
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn one_players_slow_lists_take_one_connection() {
    let app = App::on(Database::postgres().await, open(), Limits::default()).await;
    let (greedy, other, mut lock) =
        (app.new_player("甲").await, app.new_player("乙").await, app.database.pg().await);
    sqlx::raw_sql("BEGIN; LOCK TABLE saves").execute(&mut lock).await.unwrap();
    let meanwhile = async {
        app.database.until_waiting(1).await;
        other.get("/v1/games").await.ok();
        drop(lock);
    };
    let (replies, ()) = tokio::join!(join_all([(); 30].map(|()| greedy.get("/v1/saves?q=x"))), meanwhile);
    assert!(replies.iter().all(|reply| reply.status == 200));
}

#[tokio::test]
async fn a_junk_token_earns_no_more_requests_than_none() {
    let app = App::with(Policy { rate_limit: 1, ..Policy::default() }, Limits::default()).await;
    let junk = app.bearing(&json!("junk"));
    let replies = join_all([(); 12].map(|()| junk.get("/v1/variants"))).await;
    assert!(replies.iter().filter(|reply| reply.status == 429).count() >= 6);
}

#[tokio::test]
async fn many_readiness_checks_share_a_write() {
    let app = App::start().await;
    assert!(join_all([(); 40].map(|()| app.get("/readyz"))).await.iter().all(|reply| reply.status == 200));
    assert_eq!(app.database.count("heartbeat WHERE probes BETWEEN 1 AND 10").await, 1);
}

#[tokio::test]
async fn a_new_title_makes_no_move_stale() {
    let app = App::start().await;
    let (red, black) = app.online_game(json!({})).await;
    let seen = red.read().await["version"].clone();
    for title in ["一", "二"] {
        black.client.patch(&black.path, json!({"title": title})).await.ok();
    }
    red.client.patch(&red.path, json!({"title": "三", "version": seen})).await.refused(409, "stale_version");
    red.post("moves", json!({"move": "h2e2", "version": seen})).await.ok();
    red.post("resign", json!({"version": seen})).await.refused(409, "stale_version");
}

#[tokio::test]
async fn after_two_refusals_the_next_offer_waits_for_a_move() {
    let app = App::start().await;
    let (red, black) = app.online_game(json!({})).await;
    red.play("h2e2").await.ok();
    for kind in ["draw", "undo"] {
        red.offer(kind).await.ok();
        black.act("offers/decline").await.ok();
    }
    red.offer("draw").await.refused(409, "offer_declined");
    black.play("h9g7").await.ok();
    red.offer("draw").await.ok();
}

#[tokio::test]
async fn a_rematch_has_an_invitation_once_the_opponent_has_deleted_the_old_game() {
    let app = App::start().await;
    for leaves_first in [true, false] {
        let (red, black) = app.online_game(json!({})).await;
        red.act("resign").await.ok();
        if !leaves_first {
            assert_has!(red.act("restart").await.ok(), {"invite": null});
        }
        black.client.delete(&black.path).await.ok();
        if leaves_first {
            red.act("restart").await.ok();
        }
        let rematch = red.client.game(json!({"id": red.read().await["rematch"]})).read().await;
        let accept = format!("/v1/invites/{}/accept", rematch["invite"].as_str().unwrap());
        assert_has!(black.client.post(&accept, json!({})).await.ok(), {"status": "playing"});
    }
}
