//! Two people on two devices.

use futures_util::future::join_all;
use serde_json::json;

use crate::support::{App, assert_has};

#[tokio::test]
async fn an_invitation_gives_one_seat_to_one_player_even_in_a_race() {
    let app = App::start().await;
    let game = app.new_player("主").await.new_game(json!({"mode": "online", "side": "black"})).await;
    assert_has!(game.first, {"status": "waiting", "legal_moves": [], "players": {"black": {"name": "主"}, "red": {"name": null}}});
    game.play("h2e2").await.refused(409, "not_started");
    let invite = format!("/v1/invites/{}", game.first["invite"].as_str().unwrap());
    assert_has!(app.header("host", "example.org").get(&invite).await.ok(), {"side": "red", "host": "主", "open": true});
    let accept = format!("{invite}/accept");
    game.client.post(&accept, json!({})).await.refused(409, "seat_taken");

    let guests = join_all((0..4).map(|_| app.new_player("客"))).await;
    let replies = join_all(guests.iter().chain(&guests).map(|guest| guest.post(&accept, json!({})))).await;
    let statuses: Vec<u16> = replies.iter().map(|reply| reply.status).collect();
    assert_eq!(statuses[..4], statuses[4..], "a guest's two requests agree");
    assert_eq!(statuses.iter().filter(|&&status| status == 200).count(), 2);
    assert!(replies.iter().all(|reply| reply.status == 200
        || reply.json()["code"] == "seat_taken" && reply.json().get("game").is_none()));
    assert_has!(game.read().await, {"status": "playing", "invite": null, "version": 2, "players": {"red": {"name": "客"}}});
}

#[tokio::test]
async fn an_invitation_lapses_after_seven_days() {
    let app = App::start().await;
    let game = app.new_game(json!({"mode": "online"})).await;
    app.pass_time(7 * 24 * 3_600_000);
    let accept = format!("/v1/invites/{}/accept", game.first["invite"].as_str().unwrap());
    app.new_player("迟").await.post(&accept, json!({})).await.refused(404, "not_found");
    game.until(json!({"result": {"reason": "aborted"}})).await;
}

#[tokio::test]
async fn each_player_acts_only_for_their_own_side() {
    let app = App::start().await;
    let (red, black) = app.online_game(json!({})).await;
    black.play("h2e2").await.refused(409, "not_your_turn");
    red.play("h2e2").await.ok();
    assert_eq!(black.client.listed("/v1/games?your_turn=true&q=红", "you").await, json!([["black"]]));
    assert_eq!(red.client.listed("/v1/games?your_turn=true", "id").await, json!([]));
    red.act("undo").await.refused(409, "undo_not_allowed");
    red.act("pause").await.refused(403, "forbidden");
    red.post("resign", json!({"side": "black"})).await.refused(422, "invalid_request");
    red.client.patch(&red.path, json!({"mode": "hotseat"})).await.refused(422, "invalid_request");
    assert_has!(red.act("resign").await.ok(), {"result": {"winner": "black"}});
}

#[tokio::test]
async fn undo_and_draw_need_the_opponents_consent() {
    let app = App::start().await;
    let (red, black) = app.online_game(json!({})).await;
    red.play("h2e2").await.ok();
    black.offer("undo").await.refused(409, "nothing_to_undo");
    black.play("h9g7").await.ok();
    assert_has!(red.offer("undo").await.ok(), {"offer": {"kind": "undo", "by": "red"}});
    red.act("offers/accept").await.refused(409, "no_offer");
    assert_has!(black.act("offers/accept").await.ok(), {"ply": 0, "offer": null});

    black.offer("draw").await.ok();
    assert_has!(red.act("offers/decline").await.ok(), {"offer": null, "result": null});
    black.offer("draw").await.ok();
    red.play("b2e2").await.ok();
    red.act("offers/accept").await.refused(409, "no_offer");
    black.offer("draw").await.ok();
    assert_has!(red.offer("draw").await.ok(), {"result": {"reason": "agreement"}});
}

#[tokio::test]
async fn both_players_restart_into_the_same_rematch() {
    let app = App::start().await;
    let (red, black) = app.online_game(json!({})).await;
    red.act("restart").await.refused(403, "forbidden");
    red.act("resign").await.ok();
    let (first, second) = tokio::join!(
        red.post("restart", json!({"swap_sides": true})),
        black.post("restart", json!({"swap_sides": true}))
    );
    let (first, second) = (first.ok(), second.ok());
    assert_has!(first, {"id": second["id"], "you": ["black"]});
    assert_has!(black.read().await, {"rematch": first["id"]});
    assert_has!(red.act("restart").await.ok(), {"id": first["id"], "status": "playing"});
}

#[tokio::test]
async fn a_game_cannot_be_deleted_from_under_the_opponent() {
    let app = App::start().await;
    let (red, black) = app.online_game(json!({})).await;
    red.client.delete(&red.path).await.refused(403, "forbidden");
    red.act("resign").await.ok();
    red.client.delete(&red.path).await.ok();
    red.get("").await.refused(404, "not_found");
    assert_has!(black.read().await, {"players": {"red": {"name": "红"}}});
    assert_has!(black.client.new_game(json!({"from": {"game": black.first["id"]}})).await.first, {"mode": "hotseat"});
}

#[tokio::test]
async fn restarting_an_invitation_that_lapsed_gives_a_new_one() {
    let app = App::start().await;
    let game = app.new_game(json!({"mode": "online"})).await;
    app.pass_time(7 * 24 * 3_600_000);
    game.until(json!({"result": {"reason": "aborted"}})).await;
    let path = format!("/v1/invites/{}/accept", game.act("restart").await.ok()["invite"].as_str().unwrap());
    let guest = app.new_player("乙").await;
    guest.post(&path, json!({"version": 9})).await.refused(409, "stale_version");
    assert_has!(guest.post(&path, json!({})).await.ok(), {"status": "playing"});
}

#[tokio::test]
async fn a_draw_offer_outlives_its_makers_move() {
    let app = App::start().await;
    let (red, black) = app.online_game(json!({})).await;
    red.offer("draw").await.ok();
    assert_has!(red.play("h2e2").await.ok(), {"offer": {"kind": "draw", "by": "red"}});
    assert_has!(black.act("offers/accept").await.ok(), {"result": {"reason": "agreement"}});
}

#[tokio::test]
async fn an_offer_is_never_swapped_under_its_receiver() {
    let app = App::start().await;
    let (red, black) = app.online_game(json!({"moves": ["h2e2", "h9g7"]})).await;
    for (first, second) in [("undo", "draw"), ("draw", "undo")] {
        let offered = red.offer(first).await.ok();
        assert_eq!(red.offer(first).await.ok(), offered);
        red.offer(second).await.refused(409, "offer_open");
        assert_has!(black.offer(second).await.refused(409, "offer_open"), {"game": {"offer": {"kind": first}}});
        black.act("offers/decline").await.ok();
    }

    // Nor by way of a move, which withdraws the request while black's consent is on its way.
    let (red, black) = app.online_game(json!({"moves": ["h2e2", "h9g7"]})).await;
    red.offer("undo").await.ok();
    assert_has!(red.play("h0g2").await.ok(), {"offer": null});
    red.offer("draw").await.refused(409, "offer_open");
    black.act("offers/accept").await.refused(409, "no_offer");
    black.play("i9h9").await.ok();
    assert_has!(red.offer("draw").await.ok(), {"offer": {"kind": "draw"}, "result": null});
}

#[tokio::test]
async fn an_invitation_shows_all_that_the_guest_agrees_to_and_then_nothing_of_the_game() {
    let app = App::start().await;
    let source = app.new_game(json!({"clock": {"initial_ms": 60_000}, "undo": "off"})).await;
    source.play("h2e2").await.ok();
    app.pass_time(58_000);
    let game =
        app.new_game(json!({"from": {"game": source.first["id"]}, "mode": "online", "side": "red"})).await;
    let invite = format!("/v1/invites/{}", game.first["invite"].as_str().unwrap());
    assert_has!(app.get(&invite).await.ok(), {
        "side": "black", "turn": "black", "moves": ["h2e2"], "undo": "off",
        "clock": {"initial_ms": 60_000, "remaining_ms": {"red": 60_000, "black": 2_000}},
    });
    app.new_player("客").await.post(&format!("{invite}/accept"), json!({})).await.ok();
    assert_has!(app.get(&invite).await.ok(), {"open": false, "moves": [], "clock": {"remaining_ms": {"black": 60_000}}});
}
