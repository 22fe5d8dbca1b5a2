//! Games against the computer.

use serde_json::json;

use crate::support::{App, MATING_GAME, assert_has, log};

#[tokio::test]
async fn the_computer_moves_whenever_a_change_leaves_it_the_turn() {
    let app = App::start().await;
    let game = app.new_game(json!({"mode": "ai", "side": "black", "level": 0})).await;
    assert_has!(game.first, {"ply": 1, "you": ["black"]});
    game.act("undo").await.refused(409, "nothing_to_undo");
    assert_has!(game.post("undo", json!({"plies": 1})).await.ok(), {"ply": 1, "version": 4});
    assert_has!(app.patch(&game.path, json!({"side": "red"})).await.ok(), {"ply": 2, "you": ["red"]});
}

#[tokio::test]
async fn every_level_above_zero_takes_a_mate_and_shuns_perpetual_check() {
    let app = App::start().await;
    for level in 1..=10 {
        let against = |moves: &[&str]| json!({"mode": "ai", "side": "black", "level": level, "think_ms": 300, "moves": moves});
        assert_has!(app.new_game(against(&MATING_GAME[..24])).await.first, {"result": {"winner": "red"}});
        let mut losing = against(&["i8i9", "e9e8", "i9i8", "e8e9", "i8i9", "e9e8"]);
        losing["fen"] = json!("4k4/8R/9/9/9/9/9/9/9/rrBA1K3 w");
        assert_ne!(log(&app.new_game(losing).await.first)[6], "i9i8", "level {level}");
    }
}

#[tokio::test]
async fn a_seed_replays_a_game() {
    let app = App::start().await;
    let reply = async |seed| {
        let game = app.new_game(json!({"mode": "ai", "level": 2, "seed": seed, "think_ms": 30_000})).await;
        game.play("h2e2").await.ok()["fen"].to_string()
    };
    let mut replies = std::collections::HashSet::new();
    for seed in 0..6 {
        assert_eq!(reply(seed).await, reply(seed).await);
        replies.insert(reply(seed).await);
    }
    assert!(replies.len() > 1, "seeds should differ");
}

#[tokio::test]
async fn a_reply_to_a_move_that_was_taken_back_is_never_played() {
    let app = App::start().await;
    let game = app.new_game(json!({"mode": "ai", "level": 10, "think_ms": 30_000})).await;
    assert_has!(game.post("moves?wait=false", json!({"move": "h2e2"})).await.ok(), {"ply": 1});
    game.play("h9g7").await.refused(409, "not_your_turn");
    assert_has!(game.act("undo").await.ok(), {"ply": 0});
    app.patch(&game.path, json!({"level": 1})).await.ok();
    let answered = game.play("b2e2").await.ok();
    assert_eq!((log(&answered).len(), log(&answered)[0]), (2, "b2e2"));
}

#[tokio::test]
async fn the_computer_takes_a_draw_only_when_it_is_not_ahead() {
    let app = App::start().await;
    let answer = async |fen| app.new_game(json!({"mode": "ai", "fen": fen})).await.offer("draw").await.ok();
    assert_has!(answer("3k5/9/9/9/9/9/9/9/9/R3K4 w").await, {"result": {"reason": "agreement"}});
    assert_has!(answer("r2k5/9/9/9/9/9/9/9/9/4K4 w").await, {"result": null, "offer": null});
}
