//! Versions, races and idempotency keys.

use futures_util::future::join_all;
use serde_json::json;

use crate::support::{App, assert_has};

#[tokio::test]
async fn of_rival_moves_for_one_version_exactly_one_is_played() {
    let app = App::start().await;
    let game = app.new_game(json!({})).await;
    let moves = game.first["legal_moves"].as_array().unwrap().iter().take(12);
    let replies = join_all(moves.map(|text| game.post("moves", json!({"move": text, "version": 1})))).await;
    let (won, lost): (Vec<_>, Vec<_>) = replies.into_iter().partition(|reply| reply.status == 200);
    assert_eq!(won.len(), 1);
    for reply in lost {
        assert_has!(reply.refused(409, "stale_version"), {"game": {"version": 2, "ply": 1}});
    }
}

#[tokio::test]
async fn copies_of_one_request_make_one_change() {
    let app = App::start().await;
    let keyed = app.header("idempotency-key", "create");
    let replies = join_all((0..8).map(|_| keyed.post("/v1/games", json!({"moves": ["h2e2", "h9g7"]})))).await;
    assert!(replies.iter().all(|reply| reply.status == 201 && reply.json() == replies[0].json()));
    assert_eq!(app.listed("/v1/games", "ply").await, json!([2]));

    // A second undo would be legal, so only the key can stop it.
    let game = app.header("idempotency-key", "undo").game(replies[0].json());
    for reply in join_all((0..8).map(|_| game.act("undo"))).await {
        assert_has!(reply.ok(), {"ply": 1});
    }
    game.act("resign").await.refused(422, "idempotency_key_reused");
    app.delete(&game.path).await.ok();
    keyed.post("/v1/games", json!({"moves": ["h2e2", "h9g7"]})).await.refused(404, "not_found");
}

#[tokio::test]
async fn a_key_belongs_to_one_player_for_a_day_and_a_refusal_does_not_use_it() {
    let app = App::start().await;
    let (mine, theirs) =
        (app.header("idempotency-key", "k"), app.new_player("乙").await.header("idempotency-key", "k"));
    mine.post("/v1/games", json!({"moves": ["a0a9"]})).await.refused(422, "illegal_move");
    let first = mine.new_game(json!({})).await.path;
    assert_ne!(theirs.new_game(json!({})).await.path, first);
    app.pass_time(24 * 3_600_000);
    assert_eq!(mine.new_game(json!({})).await.path, first);
    app.pass_time(1);
    assert_ne!(mine.new_game(json!({})).await.path, first);
}
