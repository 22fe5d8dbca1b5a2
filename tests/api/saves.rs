//! Saves (残局).

use serde_json::json;

use crate::support::{App, MATING_GAME, assert_has, log};

#[tokio::test]
async fn a_save_outlives_its_game_and_gives_the_settings_not_named() {
    let app = App::start().await;
    let game = app
        .new_game(
            json!({"mode": "ai", "side": "black", "level": 1, "undo": "once", "moves": MATING_GAME[..9]}),
        )
        .await;
    let save = game.save("'; DROP TABLE saves; <b>").await;
    assert_has!(save, {"game": game.first["id"], "settings": {"mode": "ai", "side": "black", "level": 1, "undo": "once"}});
    app.delete(&game.path).await.ok();
    game.get("").await.refused(404, "not_found");

    assert_eq!(app.get(&format!("/v1/saves/{}", save["id"].as_str().unwrap())).await.ok(), save);
    let opened = app.new_game(json!({"from": {"save": save["id"], "ply": 3}, "level": 4})).await.first;
    assert_eq!(log(&opened), MATING_GAME[..3]);
    assert_has!(opened, {"you": ["black"], "undo": "once", "players": {"red": {"kind": "ai", "level": 4}}});
    let beyond = app.post("/v1/games", json!({"from": {"save": save["id"], "ply": 10}})).await;
    assert_has!(beyond.refused(422, "invalid_request"), {"field": "ply"});
}

#[tokio::test]
async fn a_save_is_found_renamed_overwritten_and_deleted() {
    let app = App::start().await;
    let fen = "4rk3/3P5/4bP3/9/9/8P/9/1p2p2C1/3p1p3/4K1RR1 w";
    let save = app.post("/v1/saves", json!({"name": "七星聚会", "note": "红先和", "fen": fen})).await;
    let path = save.header("location");
    assert_eq!(app.listed("/v1/saves?q=七星", "name").await, json!(["七星聚会"]));
    assert_eq!(app.listed("/v1/saves?variant=chess", "name").await, json!([]));
    assert_has!(app.patch(path, json!({"name": "七星"})).await.ok(), {"name": "七星", "note": "红先和"});

    let game = app.new_game(json!({"variant": "chess", "moves": ["e4", "e5"]})).await;
    let overwritten = app.patch(path, json!({"game": game.first["id"], "ply": 1, "note": null})).await.ok();
    assert_has!(overwritten, {"name": "七星", "note": null, "variant": "chess", "ply": 1});
    assert_has!(app.get(&format!("{path}/replay")).await.ok(), {"frames": [{"move": null}, {"notation": "e4"}]});
    app.delete(path).await.ok();
    app.delete(path).await.refused(404, "not_found");
}
