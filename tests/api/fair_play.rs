//! The computer gives a player no help with their own online game, by any way round.

use serde_json::{Value, json};

use crate::support::{App, Client, MATING_GAME};

async fn analyse(client: &Client, mut position: Value) -> u16 {
    position["nodes"] = json!(1);
    client.post("/v1/analysis", position).await.status
}

#[tokio::test]
async fn the_position_of_a_live_game_is_not_analysed_however_it_is_given() {
    let app = App::start().await;
    let (red, black) = app.online_game(json!({"moves": MATING_GAME[..10]})).await;
    let fen =
        async |moves: &[&str]| app.post("/v1/position", json!({"moves": moves})).await.ok()["fen"].clone();
    let rows = red.first["fen"].as_str().unwrap().split(' ').next().unwrap().split('/');
    let mirrored = Vec::from_iter(rows.map(|row| row.chars().rev().collect::<String>())).join("/");
    let positions = [
        json!({"moves": MATING_GAME[..10]}),
        json!({"fen": red.first["fen"]}),
        json!({"fen": fen(&MATING_GAME[..9]).await}),
        json!({"fen": fen(&MATING_GAME[..12]).await}),
        json!({"fen": format!("{mirrored} w")}),
    ];
    for position in &positions {
        assert_eq!(analyse(&red.client, position.clone()).await, 403, "{position}");
        assert_eq!(analyse(&black.client, position.clone()).await, 403, "{position}");
        assert_eq!(analyse(&app, position.clone()).await, 200, "{position}");
    }
    assert_eq!(analyse(&red.client, json!({"moves": MATING_GAME[..2]})).await, 200);
    red.act("resign").await.ok();
    assert_eq!(analyse(&red.client, positions[0].clone()).await, 200);
}

#[tokio::test]
async fn a_copy_of_a_live_game_gets_no_hint_review_or_computer() {
    let app = App::start().await;
    let (red, _) = app.online_game(json!({"moves": MATING_GAME[..10]})).await;
    let (player, save) = (&red.client, red.save("copy").await);
    let imported = player.send("POST", "/v1/imports", red.get("/export").await.bytes).await.ok();
    for from in [
        json!({"game": red.first["id"]}),
        json!({"save": save["id"]}),
        json!({"game": imported["records"][0]["game"]}),
    ] {
        player
            .post("/v1/games", json!({"from": from, "mode": "ai", "side": "black"}))
            .await
            .refused(403, "forbidden");
        let copy = player.new_game(json!({"from": from})).await;
        copy.act("hint").await.refused(403, "forbidden");
        copy.act("review").await.refused(403, "forbidden");
        player.patch(&copy.path, json!({"mode": "ai", "side": "black"})).await.refused(403, "forbidden");
    }
    player.new_game(json!({"moves": MATING_GAME[..20]})).await.act("review").await.refused(403, "forbidden");
}

#[tokio::test]
async fn moves_are_not_passed_on_to_the_computer_but_a_game_against_it_can_always_begin() {
    let app = App::start().await;
    let player = app.new_player("甲").await;
    let relay = player.new_game(json!({"moves": MATING_GAME[..9], "mode": "ai", "level": 0})).await;
    for moves in [&MATING_GAME[..10], &[]] {
        let game = player.new_game(json!({"moves": moves, "mode": "online"})).await;
        app.post(&format!("/v1/invites/{}/accept", game.first["invite"].as_str().unwrap()), json!({}))
            .await
            .ok();
    }
    relay.play(MATING_GAME[9]).await.refused(403, "forbidden");
    assert_eq!(player.new_game(json!({"mode": "ai", "level": 0})).await.play("h2e2").await.ok()["ply"], 2);
}
