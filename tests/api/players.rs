//! Tokens and accounts.

use serde_json::json;

use crate::support::{App, Database, assert_has};

#[tokio::test]
async fn a_new_token_ends_the_old_one_when_it_is_first_used_and_neither_is_stored() {
    let mut app = App::on(Database::file(), crate::support::open(), Default::default()).await;
    let first = app.post("/v1/players", json!({})).await.ok();
    let old = app.bearing(&first["token"]);
    let second = old.post("/v1/players/me/token", json!({})).await.ok();
    assert_has!(old.patch("/v1/players/me", json!({"name": "甲"})).await.ok(), {"name": "甲"});
    assert_has!(app.bearing(&second["token"]).get("/v1/players/me").await.ok(), {"id": first["id"], "name": "甲"});
    old.get("/v1/players/me").await.refused(401, "unauthorized");

    app.stop().await;
    let stored = String::from_utf8_lossy(&std::fs::read(app.database.path()).unwrap()).into_owned();
    assert!(
        stored.contains(first["id"].as_str().unwrap()) && !stored.contains(second["token"].as_str().unwrap())
    );
}

#[tokio::test]
async fn local_can_take_its_games_to_another_device() {
    let app = App::start().await;
    let game = app.new_game(json!({})).await;
    let token = app.post("/v1/players/me/token", json!({})).await.ok()["token"].clone();
    assert_eq!(game.seen_by(&app.bearing(&token).header("host", "example.org")).read().await, game.first);
    app.delete("/v1/players/me").await.ok();
    assert_eq!(app.listed("/v1/games", "id").await, json!([]));
    app.bearing(&token).get("/v1/games").await.refused(401, "unauthorized");
}

#[tokio::test]
async fn deleting_an_account_resigns_its_games_and_removes_its_name_and_data() {
    let app = App::start().await;
    let (red, black) = app.online_game(json!({})).await;
    let own = red.client.new_game(json!({})).await;
    let key = own.act("share").await.ok()["key"].clone();
    own.save("mine").await;
    red.client.delete("/v1/players/me").await.ok();

    red.get("").await.refused(401, "unauthorized");
    app.get(&format!("{}?key={}", own.path, key.as_str().unwrap())).await.refused(404, "not_found");
    assert_has!(black.read().await, {"result": {"winner": "black", "reason": "resignation"}, "players": {"red": {"name": null}}});
    assert_eq!(
        app.database.texts("SELECT id FROM games UNION ALL SELECT id FROM saves").await,
        [red.first["id"].as_str().unwrap()]
    );
}

#[tokio::test]
async fn on_an_open_server_a_call_without_a_token_replaces_the_token_that_it_gave_before() {
    let app = App::start().await;
    let replace = async || app.bearing(&app.post("/v1/players/me/token", json!({})).await.ok()["token"]);
    let old = replace().await;
    old.get("/v1/games").await.ok();
    replace().await.get("/v1/games").await.ok();
    old.get("/v1/games").await.refused(401, "unauthorized");
}

#[tokio::test]
async fn an_account_can_be_deleted_once_its_damaged_game_has_been() {
    let app = App::start().await;
    let (red, _) = app.online_game(json!({})).await;
    app.database.execute("UPDATE games SET log = '???'").await;
    red.client.delete("/v1/players/me").await.refused(500, "damaged_data");
    red.client.delete(&red.path).await.ok();
    red.client.delete("/v1/players/me").await.ok();
}
