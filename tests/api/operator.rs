//! `qiju players`, beside a running server.

use serde_json::json;

use crate::support::{Database, Events, PASSWORD, Process, assert_has, complaint, output};

async fn players(database: &Database, arguments: &[&str]) -> String {
    output(&[&["players"], arguments, &["--database", &database.name]].concat()).await
}

#[tokio::test]
async fn a_ban_ends_streams_and_seeks_at_once_and_can_be_lifted() {
    let database = Database::new().await;
    let server = Process::guarded(&database);
    let (cheat, other) = (server.new_member("Cheat").await, server.new_player("\u{1b}[2J客").await);
    let profile = format!("/v1/players/{}", cheat.id().await);
    cheat.post("/v1/seeks", json!({"opponent": other.id().await})).await.ok();
    let invite = cheat.new_game(json!({"mode": "online"})).await.first["invite"].clone();
    let (own, mut others) = (Events::of_player(&cheat).await, Events::of_player(&other).await);

    players(&database, &["ban", "cheat"]).await;
    own.until_ended().await;
    others.until("seek", json!({"status": "closed"})).await;
    cheat.get("/v1/games").await.refused(403, "banned");
    other.get(&profile).await.refused(404, "not_found");
    other
        .post(&format!("/v1/invites/{}/accept", invite.as_str().unwrap()), json!({}))
        .await
        .refused(404, "not_found");
    server
        .post("/v1/sessions", json!({"username": "cheat", "password": PASSWORD}))
        .await
        .refused(403, "banned");
    server
        .post("/v1/sessions", json!({"username": "cheat", "password": "a guess!"}))
        .await
        .refused(401, "unauthorized");
    let list = players(&database, &["list"]).await;
    assert!(
        list.contains("\tCheat\tCheat\tpassword,banned\t") && list.contains("\t-\t [2J客\tguest\t"),
        "{list}"
    );
    assert_eq!(players(&database, &["list", "CHE"]).await.lines().count(), 1);

    players(&database, &["unban", "cheat"]).await;
    assert_eq!(other.get(&profile).await.ok(), cheat.me().await);
}

#[tokio::test]
async fn the_operator_renames_resets_and_deletes() {
    let database = Database::new().await;
    let server = Process::guarded(&database);
    let (player, other) = (server.new_member("甲方").await, server.new_member("乙方").await);
    let (id, (game, _)) = (player.id().await, other.challenge(&player, json!({})).await);
    players(&database, &["rename", &id, "新名", "--username", "丙方"]).await;
    assert_has!(player.me().await, {"name": "新名", "username": "丙方"});

    let password = players(&database, &["reset-password", "丙方"]).await;
    player.get("/v1/games").await.refused(401, "unauthorized");
    server.post("/v1/sessions", json!({"username": "丙方", "password": password.trim()})).await.ok();

    let refusal =
        |arguments: &[&str]| complaint(&[&["players", "--database", &database.name], arguments].concat());
    assert!(refusal(&["rename", &id, "--username", "乙方"]).contains("another player"));
    assert!(
        refusal(&["ban", "nobody"]).contains("no such player")
            && refusal(&["ban", "local"]).contains("owner")
    );
    let impostor = server.new_member(&id).await.id().await;
    assert!(refusal(&["delete", &id]).contains(&impostor));

    let mut stream = Events::of_player(&other).await;
    players(&database, &["delete", "丙方"]).await;
    stream.until("game", json!({"result": {"winner": "red"}})).await;
    assert_has!(game.read().await, {"players": {"black": {"name": null}}});
    server.new_member("丙方").await;
}
