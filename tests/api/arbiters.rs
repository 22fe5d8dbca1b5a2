//! An arbiter's rulings on a game that is played online.

use serde_json::{Value, json};

use crate::support::{App, Client, OnlineBoard, Tournament, assert_has};

#[tokio::test]
async fn the_arbiter_runs_the_clocks_and_both_players_see_each_ruling() {
    let app = App::guarded().await;
    let board = OnlineBoard::new(&app, false).await;
    app.pass_time(3_600_000);
    assert_has!(board.red.read().await, {"status": "playing", "clock": {"running": null}});
    board.rule(json!({"action": "start"})).await.ok();
    app.pass_time(10_000);
    board.red.play("h2e2").await.ok();
    app.pass_time(5_000);
    board.rule(json!({"action": "pause", "note": "网络故障"})).await.ok();
    board.rule(json!({"action": "pause"})).await.ok();
    board.black.play("h9g7").await.refused(409, "not_started");
    board.black.act("resume").await.refused(403, "forbidden");
    app.pass_time(3_600_000);

    board.rule(json!({"action": "add_time", "side": "red", "ms": 60_000})).await.ok();
    board.rule(json!({"action": "undo", "plies": 2})).await.refused(409, "nothing_to_undo");
    board.rule(json!({"action": "undo"})).await.ok();
    board.rule(json!({"action": "resume"})).await.ok();
    app.pass_time(1_000);
    let seen = json!({"ply": 0, "clock": {"running": "red", "remaining_ms": {"red": 649_000, "black": 595_000}}, "rulings": [
        {"action": "start", "ply": 0, "at": "2027-01-15T09:00:00.000Z"}, {"action": "pause", "ply": 1, "note": "网络故障"},
        {"action": "add_time", "side": "red", "ms": 60_000}, {"action": "undo", "plies": 1}, {"action": "resume"},
    ]});
    assert_has!(board.red.read().await, seen);
    assert_has!(board.black.read().await, seen);
}

#[tokio::test]
async fn only_an_arbiter_who_does_not_play_in_it_rules_on_a_game() {
    let app = App::guarded().await;
    let (board, pause) = (OnlineBoard::new(&app, false).await, json!({"action": "pause"}));
    board.red.post("arbiter", pause.clone()).await.refused(403, "forbidden");
    board
        .red
        .seen_by(&app.new_player("客").await)
        .post("arbiter", pause.clone())
        .await
        .refused(404, "not_found");
    board.arbiters.play("h2e2").await.refused(404, "not_found");
    app.online_game(json!({})).await.0.post("arbiter", pause.clone()).await.refused(403, "forbidden");

    board
        .tournament
        .arbiter
        .patch(&board.tournament.path, json!({"arbiters": [board.red.client.id().await]}))
        .await
        .ok();
    board.red.post("arbiter", pause).await.refused(403, "forbidden");
    let own = Tournament { arbiter: board.red.client.clone(), ..board.tournament.clone() };
    own.put(&board.pairing, json!({"result": "first"})).await.refused(403, "forbidden");
    for (field, unclear) in [
        ("winner", json!({"action": "result"})),
        ("winner", json!({"action": "result", "winner": "white"})),
        ("side", json!({"action": "add_time", "ms": 1})),
        ("plies", json!({"action": "pause", "plies": 1})),
    ] {
        assert_eq!(board.rule(unclear).await.refused(422, "invalid_request")["field"], field);
    }
}

#[tokio::test]
async fn a_result_is_rated_once_and_its_correction_changes_only_the_standings() {
    let app = App::guarded().await;
    let board = OnlineBoard::new(&app, true).await;
    board.tournament.join(&app.new_player("客").await).await.refused(403, "login_required");
    board.red.play("h2e2").await.ok();
    board.black.play("h9g7").await.ok();
    let ruled = board.rule(json!({"action": "result", "winner": "red"})).await.ok();
    assert_has!(ruled, {"result": {"reason": "ruling"}, "players": {"red": {"rating_change": 162}}});
    board.rule(json!({"action": "undo"})).await.refused(409, "game_over");

    board.rule(json!({"action": "result", "winner": null})).await.ok();
    assert_eq!(board.tournament.points().await, json!({"红方": 1, "黑方": 1}));
    board.tournament.put(&board.pairing, json!({"result": "first_absent"})).await.ok();
    assert_eq!(board.result().await, "first_absent");
    assert_has!(board.red.read().await, {"result": {"winner": "black"}, "rulings": [{"winner": "red"}, {"winner": null}, {"winner": "black"}]});
    assert_has!(board.red.client.me().await, {"ratings": {"xiangqi": {"rating": 1662, "games": 1}}});
}

#[tokio::test]
async fn one_who_never_comes_loses_the_point_and_no_rating() {
    let app = App::guarded().await;
    let board = OnlineBoard::new(&app, true).await;
    board.tournament.post("rounds/1/start", json!({})).await.ok();
    app.pass_time(2_000);
    assert_has!(board.red.read().await, {"clock": {"running": "red", "remaining_ms": {"red": 600_000}}});
    app.pass_time(600_000);
    board.rule(json!({"action": "add_time", "side": "red", "ms": 1})).await.refused(409, "game_over");
    assert_eq!(board.result().await, "first_absent");
    assert_eq!(board.red.client.me().await["ratings"], json!({}));
}

/// The arbiter calls through the other server.
pub async fn rulings_race_moves(server: &Client, other: &Client) {
    let board = OnlineBoard::new(server, false).await;
    let arbiters = board.arbiters.seen_by(&board.arbiters.client.at(other));
    for _ in 0..10 {
        let version = board.red.play("h2e2").await.ok()["version"].clone();
        let undo = arbiters.post("arbiter", json!({"action": "undo", "version": version}));
        let (undone, moved) =
            tokio::join!(undo, board.black.post("moves", json!({"move": "h9g7", "version": version})));
        assert_eq!(undone.status + moved.status, 200 + 409);
        if moved.status == 200 {
            board.rule(json!({"action": "undo", "plies": 2})).await.ok();
        }
        assert_eq!(board.red.read().await["ply"], 0);
    }
    let tournament = Tournament { arbiter: arbiters.client.clone(), ..board.tournament.clone() };
    tokio::join!(tournament.put(&board.pairing, json!({"result": "draw"})), board.black.act("resign")).0.ok();
    assert_eq!(
        (board.result().await, board.red.read().await["result"]["winner"].clone()),
        (json!("draw"), Value::Null)
    );
    assert_eq!(board.red.client.me().await.as_object().map(|me| me["wins"] != me["draws"]), Some(true));
}

#[tokio::test]
async fn a_ruling_that_races_a_move_has_one_outcome() {
    let app = App::guarded().await;
    rulings_race_moves(&app, &app).await;
}

#[tokio::test]
async fn a_game_can_give_odds_of_time_which_follow_their_giver() {
    let app = App::start().await;
    let clock = json!({"initial_ms": 600_000, "remaining_ms": {"red": 60_000}});
    let (red, _) = app.online_game(json!({"clock": clock})).await;
    assert_has!(red.act("resign").await.ok(), {"clock": {"remaining_ms": {"red": 60_000, "black": 600_000}}});
    let swapped = red.post("restart", json!({"swap_sides": true})).await.ok();
    assert_has!(swapped, {"clock": {"remaining_ms": {"red": 600_000, "black": 60_000}}});
    app.post("/v1/seeks", json!({"clock": clock})).await.refused(422, "invalid_request");
}
