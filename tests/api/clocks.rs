//! Clocks, on a wall clock that moves only when a test moves it.

use serde_json::{Value, json};

use crate::support::{App, assert_has};

fn minute_each() -> Value {
    json!({"clock": {"initial_ms": 60_000, "increment_ms": 2_000}})
}

#[tokio::test]
async fn clocks_start_with_the_first_move_and_gain_the_increment() {
    let app = App::start().await;
    let game = app.new_game(minute_each()).await;
    app.pass_time(3_600_000);
    assert_has!(game.play("h2e2").await.ok(), {"clock": {"running": "black", "remaining_ms": {"red": 60_000, "black": 60_000}}});
    app.pass_time(5_000);
    assert_has!(game.read().await, {"clock": {"remaining_ms": {"black": 55_000}}});
    assert_has!(game.play("h9g7").await.ok()["moves"][1], {"spent_ms": 5_000, "clock_ms": 57_000});
}

#[tokio::test]
async fn the_flag_falls_with_nobody_asking_and_a_late_move_is_refused() {
    let app = App::start().await;
    let (unwatched, late) = (app.new_game(minute_each()).await, app.new_game(minute_each()).await);
    for game in [&unwatched, &late] {
        game.play("h2e2").await.ok();
    }
    app.pass_time(60_000);
    let lost = json!({"result": {"winner": "red", "reason": "timeout"}, "clock": {"running": null, "remaining_ms": {"black": 0}}});
    assert_has!(late.play("h9g7").await.refused(409, "game_over"), {"game": lost});
    unwatched.until(lost).await;
}

#[tokio::test]
async fn each_move_is_capped_across_a_pause() {
    let app = App::start().await;
    let game = app.new_game(json!({"clock": {"initial_ms": 60_000, "per_move_ms": 10_000}})).await;
    game.play("h2e2").await.ok();
    app.pass_time(6_000);
    assert_has!(game.act("pause").await.ok(), {"status": "paused", "legal_moves": [], "clock": {"running": null}});
    app.pass_time(3_600_000);
    game.play("h9g7").await.refused(409, "not_started");
    assert_has!(game.act("resume").await.ok(), {"clock": {"remaining_ms": {"black": 54_000}, "move_remaining_ms": 4_000}});
    app.pass_time(4_000);
    game.until(json!({"result": {"reason": "timeout"}, "clock": {"remaining_ms": {"black": 50_000}}})).await;
}

#[tokio::test]
async fn undo_restores_both_clocks_and_the_deadline() {
    let app = App::start().await;
    let game = app.new_game(minute_each()).await;
    for (thought, text) in [(0, "h2e2"), (10_000, "h9g7"), (20_000, "h0g2"), (30_000, "i9h9")] {
        app.pass_time(thought);
        game.play(text).await.ok();
    }
    let undone = game.post("undo", json!({"plies": 2})).await.ok();
    assert_has!(undone, {"clock": {"running": "red", "remaining_ms": {"red": 60_000, "black": 52_000}}});
    app.pass_time(59_999);
    assert_has!(game.play("b0c2").await.ok(), {"clock": {"remaining_ms": {"red": 2_001}}});
}

#[tokio::test]
async fn a_save_keeps_the_time_left_and_a_restart_begins_afresh() {
    let app = App::start().await;
    let game = app.new_game(minute_each()).await;
    game.play("h2e2").await.ok();
    app.pass_time(25_000);
    let save = game.save("halfway").await;
    assert_has!(game.act("restart").await.ok(), {"clock": {"running": null, "remaining_ms": {"black": 60_000}}});
    app.pass_time(3_600_000);
    let reopened = app.new_game(json!({"from": {"save": save["id"]}})).await;
    assert_has!(reopened.play("h9g7").await.ok(), {"clock": {"running": "red", "remaining_ms": {"black": 35_000}}});
    assert_has!(reopened.act("undo").await.ok(), {"clock": {"running": null, "remaining_ms": {"black": 35_000}}});
    assert_has!(app.new_game(json!({"from": {"save": save["id"]}, "clock": null})).await.first, {"clock": null});
}

#[tokio::test]
async fn time_without_a_server_is_charged_to_nobody() {
    let mut app = App::start().await;
    let game = app.new_game(minute_each()).await;
    game.play("h2e2").await.ok();
    app.pass_time(15_000);
    app.stop().await;
    app.pass_time(3_600_000);
    app.resume().await;
    assert_has!(game.read().await, {"version": 2, "clock": {"running": "black", "remaining_ms": {"black": 45_000}}});
    app.pass_time(45_000);
    game.until(json!({"result": {"reason": "timeout"}})).await;
}

#[tokio::test]
async fn an_online_game_with_a_clock_and_no_move_is_aborted() {
    let app = App::start().await;
    let ((timed, _), (untimed, _)) = (app.online_game(minute_each()).await, app.online_game(json!({})).await);
    app.pass_time(600_000);
    timed.until(json!({"result": {"winner": null, "reason": "aborted"}})).await;
    untimed.play("h2e2").await.ok();
}

#[tokio::test]
async fn in_chess_a_flag_against_a_side_that_cannot_mate_is_a_draw() {
    let app = App::start().await;
    for (fen, winner) in [("k7/q7/8/8/8/8/8/6NK w", json!(null)), ("k7/p7/8/8/8/8/8/6NK w", json!("white"))] {
        let game =
            app.new_game(json!({"variant": "chess", "fen": fen, "clock": {"initial_ms": 1_000}})).await;
        game.play("Kh2").await.ok();
        app.pass_time(1_000);
        assert_has!(game.act("resign").await.refused(409, "game_over"), {"game": {"result": {"winner": winner, "reason": "timeout"}}});
    }
}

#[tokio::test]
async fn the_computer_thinks_by_its_clock_and_not_by_think_ms() {
    let app = App::start().await;
    let game = app
        .new_game(json!({"mode": "ai", "level": 10, "think_ms": 30_000, "clock": {"initial_ms": 1_000}}))
        .await;
    game.post("moves?wait=false", json!({"move": "h2e2"})).await.ok();
    // The poll gives up after 25 s, before a search of 30 s could have ended.
    assert_has!(game.get("?after=2").await.ok(), {"ply": 2});
}
