//! What the owner's token is needed for, and how the owner gets one. `openapi.rs` walks through every route.

use serde_json::json;

use crate::support::{App, Database, Process, assert_has, output};

#[tokio::test]
async fn without_a_token_things_are_made_and_reached_by_id_and_only_the_owner_lists_them() {
    let database = Database::new().await;
    let mut server = Process::guarded(&database);
    let game = server.new_game(json!({})).await;
    game.play("h2e2").await.ok();
    let save = game.save("残局").await;
    assert_has!(server.new_game(json!({"from": {"save": save["id"]}})).await.first, {"ply": 1});
    let report = server.send("POST", "/v1/imports", "1. h2e2").await.ok();
    assert_has!(server.game(json!({"id": report["records"][0]["game"]})).read().await, {"ply": 1});
    let problem = server.get("/v1/games").await.refused(401, "unauthorized");
    assert!(["qiju token", "--open"].iter().all(|cure| problem["detail"].as_str().unwrap().contains(cure)));
    assert_has!(server.get("/v1/info").await.ok(), {"needs_token": true});

    let client = server.clone();
    let owner = async |flags: &[&str]| {
        client
            .bearing(&json!(output(&[&["token", "--database", &database.name], flags].concat()).await.trim()))
    };
    let (first, second) = (owner(&[]).await, owner(&[]).await);
    for owner in [&first, &second] {
        assert_eq!(owner.listed("/v1/games", "ply").await, json!([1, 1, 1]));
    }
    let replaced = server.bearing(&first.post("/v1/players/me/token", json!({})).await.ok()["token"]);
    replaced.get("/v1/games").await.ok();
    first.get("/v1/games").await.refused(401, "unauthorized");
    second.get("/v1/games").await.ok();
    owner(&["--end-others"]).await.get("/v1/games").await.ok();
    for ended in [second, replaced] {
        ended.get("/v1/games").await.refused(401, "unauthorized");
    }

    server.kill();
    let printed: Vec<String> = server.output.by_ref().map(Result::unwrap).collect();
    assert!(printed.concat().contains("qiju token") && !printed.concat().contains("sign-in"), "{printed:?}");
}

#[tokio::test]
async fn a_guessed_idempotency_key_gives_no_id_away_and_doubles_nothing() {
    let app = App::guarded().await;
    let owner = app.owner().await;
    for (path, body) in [("/v1/games", "{}"), ("/v1/saves", r#"{"name": "a"}"#), ("/v1/imports", "1. h2e2")] {
        let send = async |client: &crate::support::Client| {
            client.header("idempotency-key", path).send("POST", path, body).await
        };
        let (owners, strangers) = (send(&owner).await.ok(), send(&app).await.ok());
        assert_ne!(owners, strangers);
        assert_eq!(send(&owner).await.ok(), owners);
        assert!(send(&app).await.refused(401, "unauthorized").get("records").is_none());
    }
    assert_eq!((app.database.count("games").await, app.database.count("saves").await), (4, 2));

    let random = app.header("idempotency-key", "7d444840-9dc0-41d1-b245-5ffdce74fad2");
    let game = random.new_game(json!({})).await;
    assert_eq!(random.new_game(json!({})).await.path, game.path);
    let game = game.seen_by(&app.header("idempotency-key", "1"));
    assert_eq!(game.play("h2e2").await.ok(), game.play("h2e2").await.ok());
}

/// `script` gives the server a terminal.
#[cfg(target_os = "linux")]
#[tokio::test]
async fn a_terminal_gets_a_link_that_signs_in_and_lasts_until_the_next_unless_it_was_used() {
    use std::io::{BufRead, BufReader, Write};
    use std::process::{Command, Stdio};

    let database = Database::file();
    let link_token = || {
        let serve = format!(
            "{} --listen 127.0.0.1:0 --log trace --database {} 2>log",
            env!("CARGO_BIN_EXE_qiju"),
            database.name
        );
        let mut command = Command::new("script");
        command.args(["-qec", &serve, "/dev/null"]).current_dir(database.folder.path());
        let mut terminal = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().ok()?;
        let mut lines = BufReader::new(terminal.stdout.take().unwrap()).lines();
        let token =
            lines.find_map(|line| Some(line.ok()?.split_once("/#/sign-in/")?.1.trim().to_owned())).unwrap();
        terminal.stdin.as_mut().unwrap().write_all(b"\x03").unwrap();
        lines.for_each(drop);
        terminal.wait().unwrap();
        assert!(!std::fs::read_to_string(database.folder.path().join("log")).unwrap().contains(&token));
        Some(json!(token))
    };
    let Some(used) = link_token() else {
        return assert!(std::env::var_os("CI").is_none(), "CI must have script");
    };
    assert_has!(Process::guarded(&database).bearing(&used).get("/v1/players/me").await.ok(), {"id": "local"});
    let (unused, newest) = (link_token().unwrap(), link_token().unwrap());
    let server = Process::guarded(&database);
    for (token, status) in [(used, 200), (unused, 401), (newest, 200)] {
        assert_eq!(server.bearing(&token).get("/v1/games").await.status, status);
    }
}

#[tokio::test]
async fn a_share_key_shows_no_comment_of_the_owners() {
    let app = App::start().await;
    let file = "{secret} 1. h2e2 {secret} h9g7 ({secret} 1... h7e7 {secret}) *";
    let game =
        app.game(json!({"id": app.send("POST", "/v1/imports", file).await.ok()["records"][0]["game"]}));
    app.send("PUT", &format!("{}/comments/2", game.path), r#"{"text": "secret"}"#).await.ok();
    let key = game.act("share").await.ok()["key"].as_str().unwrap().to_owned();
    for route in
        ["/replay?", "/replay?variation=1&", "/export?notation=iccs&", "/export?format=text&notation=iccs&"]
    {
        assert!(game.get(route).await.text().contains("secret"), "{route}");
        let watched = game.get(&format!("{route}key={key}")).await.text().to_lowercase().replace('-', "");
        assert!(watched.contains("h7e7") && !watched.contains("secret"), "{route}: {watched}");
    }
}
