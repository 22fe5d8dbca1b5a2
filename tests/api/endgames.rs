//! Endgame tables, as the server builds and uses them.

use futures_util::future::join_all;
use qiju::service::Limits;
use serde_json::json;

use crate::support::{App, Client, assert_has, eventually, open, output};

/// Red mates at once with f0e0, and only draws with d7d8.
pub const SOLDIER: &str = "3k5/9/3P5/9/9/9/9/9/9/5K3 w";
const HORSE: &str = "4k4/4a4/9/9/9/9/9/9/9/1N1K5 w";
/// Black holds, but not with every move.
pub const ELEPHANT: &str = "9/4k4/4b4/9/N8/9/9/4K4/9/9 b";

async fn app() -> App {
    App::with_tables(open(), Limits::default()).await
}

async fn truth(client: &Client, fen: &str) -> serde_json::Value {
    client.post("/v1/endgame?lang=zh", json!({"fen": fen})).await.ok()
}

#[tokio::test]
async fn a_small_table_is_built_for_all_who_ask_and_again_when_it_is_damaged() {
    let mut app = app().await;
    let answers = join_all((0..8).map(|_| truth(&app, SOLDIER))).await;
    assert!(answers.iter().all(|answer| *answer == answers[0]));
    assert_has!(answers[0], {
        "material": "KP-K", "name": "单兵对单将", "verdict": "win", "plies": 1, "pv": ["f0e0"], "passes_move_limit": false,
        "moves": [{"move": "f0e0", "notation": "帅四平五", "plies": 1}, {}, {}, {}, {"verdict": "draw", "plies": null}],
    });
    assert_has!(truth(&app, "5k3/9/9/9/9/9/9/3p5/9/3K5 b").await, {"material": "K-KP", "verdict": "win", "plies": 1});

    let file = app.database.folder.path().join("tables/KP-K.qtb");
    let sound = std::fs::read(&file).unwrap();
    app.stop().await;
    std::fs::write(&file, &sound[..sound.len() / 2]).unwrap();
    let tables = Some(qiju::endgame::Tables::open(file.parent().unwrap(), 1 << 20).unwrap().into());
    let options = qiju::service::Options { tables, ..Default::default() };
    let app = App::with_options(app.database.same(), open(), options).await;
    assert_eq!(truth(&app, SOLDIER).await, answers[0]);
    assert!(std::fs::read(&file).unwrap() == sound && file.with_added_extension("damaged").exists());
}

#[tokio::test]
async fn a_larger_table_is_unknown_until_the_operator_builds_it() {
    let app = App::with_tables(open(), Limits { table_slots: 0, ..Limits::default() }).await;
    let unknown = truth(&app, HORSE).await;
    assert_has!(unknown, {"verdict": "unknown", "plies": null});
    assert_has!(unknown["moves"][0], {"verdict": "unknown"});
    assert_has!(app.post("/v1/endgame", json!({})).await.ok(), {"verdict": "unknown", "material": "KRRNNCCPPPPPAABB-KRRNNCCPPPPPAABB"});
    assert_has!(app.post("/v1/endgame", json!({"variant": "chess"})).await.refused(422, "invalid_request"), {"field": "variant"});

    let folder = app.database.folder.path().join("tables");
    output(&["tables", "build", "KN-KA", "--tables", folder.to_str().unwrap()]).await;
    assert_has!(truth(&app, HORSE).await, {"verdict": "win"});
    assert_has!(truth(&app, &format!("{HORSE} - - 118 90")).await, {"verdict": "win", "passes_move_limit": true});
}

#[tokio::test]
async fn a_folder_that_cannot_be_written_costs_only_the_exact_answers() {
    let app = app().await;
    std::fs::write(app.database.folder.path().join("tables"), "").unwrap();
    assert_has!(truth(&app, SOLDIER).await, {"verdict": "unknown"});
    let analysis = app.post("/v1/analysis", json!({"fen": SOLDIER, "depth": 3})).await.ok();
    assert_has!(analysis, {"lines": [{"move": "f0e0", "exact": false}]});
}

#[tokio::test]
async fn analysis_hints_and_reviews_are_exact() {
    let (app, hinting, reviewing) = (app().await, app().await, app().await);
    let analysis = app.post("/v1/analysis", json!({"fen": HORSE, "nodes": 1})).await.ok();
    let known = truth(&app, HORSE).await;
    let line = json!({"exact": true, "score": {"mate": known["plies"].as_u64().unwrap() / 2 + 1}, "pv": known["pv"]});
    assert_has!(analysis, {"lines": [line]});
    assert_has!(hinting.new_game(json!({"fen": HORSE})).await.act("hint").await.ok(), line);

    let game = reviewing.new_game(json!({"fen": SOLDIER, "moves": ["d7d8"]})).await;
    game.act("review").await.ok();
    let review =
        eventually(async || Some(game.get("/review").await.ok()).filter(|review| review["state"] == "done"));
    assert_has!(review.await, {"turning_point": 1, "moves": [{"grade": "blunder", "score": {"cp": 0}, "best": "f0e0"}]});
}

#[tokio::test]
async fn the_computer_takes_a_draw_unless_the_table_gives_it_a_win() {
    let app = app().await;
    let offer =
        async |fen: &str| app.new_game(json!({"fen": fen, "mode": "ai"})).await.offer("draw").await.ok();
    assert_has!(offer(ELEPHANT).await, {"result": {"reason": "agreement"}});
    assert_has!(offer(&HORSE.replace(" w", " b")).await, {"result": null});
}

#[tokio::test]
async fn a_player_is_not_told_the_truth_of_their_own_online_game() {
    let app = app().await;
    let (red, _) = app.online_game(json!({"fen": HORSE})).await;
    red.client.post("/v1/endgame", json!({"fen": HORSE})).await.refused(403, "forbidden");
    let problem = json!({"name": "?", "fen": HORSE, "goal": "draw"});
    red.client.post("/v1/saves", problem).await.refused(403, "forbidden");
}
