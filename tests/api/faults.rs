//! Things that go wrong around one server. It loses nothing, says what is wrong, and recovers by itself.

use futures_util::future::join_all;
use serde_json::json;
use tokio::io::AsyncWriteExt;
use tokio::net::TcpStream;

use crate::events::Stream;
use crate::support::{App, Crowd, Database, Process, assert_has, complaint, log};

#[tokio::test]
async fn kills_under_load_lose_and_double_no_move() {
    let database = Database::new().await;
    let mut server = Process::start(&database);
    let (crowd, client) = (Crowd::gather(&server, 24).await, server.clone());
    let kills = async {
        for ply in [3, 8, 13, 18] {
            crowd.reaches(ply).await;
            server.kill();
            server.revive(&database);
        }
    };
    crowd.play(&[client], kills).await;
}

/// A limit on the size of the server's files fails its writes as a full disk does, and needs no privilege.
#[cfg(target_os = "linux")]
#[tokio::test]
async fn a_full_disk_refuses_moves_until_there_is_room_again() {
    let database = Database::file();
    let server = Process::start(&database);
    let (crowd, game) = (Crowd::gather(&server, 8).await, server.new_game(json!({})).await);
    let limit_files = |bytes| {
        rlimit::prlimit(
            server.child.id() as i32,
            rlimit::Resource::FSIZE,
            Some((bytes, rlimit::INFINITY)),
            None,
        )
        .unwrap();
    };
    let fill = async {
        crowd.reaches(5).await;
        limit_files(4_096);
        game.play("h2e2").await.refused(503, "storage_unavailable");
        server.get("/readyz").await.refused(503, "storage_unavailable");
        assert_has!(game.read().await, {"ply": 0});
        limit_files(rlimit::INFINITY);
    };
    crowd.play(std::slice::from_ref(&server), fill).await;
    assert_has!(game.play("h2e2").await.ok(), {"ply": 1});
    server.get("/readyz").await.ok();
}

#[tokio::test]
async fn while_another_process_holds_the_lock_reads_go_on_and_no_clock_runs_down() {
    let app = App::on(Database::file(), crate::support::open(), Default::default()).await;
    let game = app.new_game(json!({"clock": {"initial_ms": 60_000}})).await;
    game.play("h2e2").await.ok();
    let mut stream = Stream::open(&game, "").await;
    stream.next().await.unwrap();
    let mut other = app.database.sqlite().await;
    sqlx::raw_sql("BEGIN IMMEDIATE").execute(&mut other).await.unwrap();
    app.pass_time(3_600_000);
    let (played, readiness, read) = tokio::join!(game.play("h9g7"), app.get("/readyz"), game.read());
    assert_eq!(played.header("retry-after"), "1");
    played.refused(503, "storage_unavailable");
    readiness.refused(503, "storage_unavailable");
    assert_has!(read, {"ply": 1});

    // This hour passes while a refund is already waiting for the lock.
    app.get("/readyz").await.refused(503, "storage_unavailable");
    app.pass_time(3_600_000);
    drop(other);
    while stream.next().await.unwrap()["clock"]["remaining_ms"]["black"] != 60_000 {}
    assert_has!(game.play("h9g7").await.ok(), {"ply": 2, "clock": {"remaining_ms": {"black": 60_000}}});
}

#[tokio::test]
async fn a_caller_that_hangs_up_has_made_its_whole_move_or_none() {
    let app = App::start().await;
    let body = r#"{"move": "h2e2"}"#;
    for unsent in [body.len(), 1, 0, 0, 0] {
        let game = app.new_game(json!({})).await;
        let mut watcher = Stream::open(&game, "").await;
        watcher.next().await.unwrap();
        let head = format!("POST {0}/moves HTTP/1.1\r\nHost: localhost\r\nIdempotency-Key: {0}", game.path);
        let request = format!("{head}\r\nContent-Length: {}\r\n\r\n{body}", body.len());
        let mut connection = TcpStream::connect(app.address()).await.unwrap();
        connection.write_all(&request.as_bytes()[..request.len() - unsent]).await.unwrap();
        drop(connection);

        let again = app
            .header("idempotency-key", &game.path)
            .send("POST", &format!("{}/moves", game.path), body)
            .await;
        assert_eq!(log(&again.ok()), ["h2e2"]);
        assert_has!(watcher.next().await.unwrap(), {"ply": 1});
    }
}

#[tokio::test]
async fn a_write_that_the_database_refuses_does_not_fail_its_neighbours() {
    let app = App::start().await;
    app.database.execute("CREATE UNIQUE INDEX only_once ON games (title)").await;
    let create = |number| app.post("/v1/games", json!({"title": (number % 4 == 0).then_some("twin")}));
    let replies = join_all((0..32).map(create)).await;
    assert_eq!(replies.iter().filter(|reply| reply.json()["code"] == "internal_error").count(), 7);
    assert_eq!(app.listed("/v1/games", "id").await.as_array().unwrap().len(), 25);
    assert_eq!(app.database.texts("SELECT CAST(stored AS TEXT) FROM players").await, ["25"]);
}

#[tokio::test]
async fn moves_that_come_together_each_get_their_own_outcome() {
    let app = App::start().await;
    app.database.execute("CREATE UNIQUE INDEX only_once ON games (ply) WHERE log LIKE 'h2e2%'").await;
    // With moves that the database refuses among them, and without.
    for (texts, refused) in [(["h2e2", "b2e2", "a0a1"], 19), (["i0i1", "b2e2", "a0a1"], 0)] {
        let games = join_all([(); 60].map(|()| app.new_game(json!({})))).await;
        let play_twice = async |(game, text): (&crate::support::Game, &str)| {
            let play = || game.post("moves", json!({"move": text, "version": 1}));
            let (first, second) = tokio::join!(play(), play());
            let (statuses, now) =
                ([first.status.min(second.status), first.status.max(second.status)], game.read().await);
            let stored = crate::support::log(&now);
            assert!(
                statuses == [200, 409] && stored == [text] || statuses == [500; 2] && stored.is_empty(),
                "{statuses:?} {stored:?}"
            );
            stored.is_empty()
        };
        let failures = join_all(games.iter().zip(texts.into_iter().cycle()).map(play_twice)).await;
        assert_eq!(failures.into_iter().filter(|&has_failed| has_failed).count(), refused);
    }
}

#[tokio::test]
async fn one_damaged_row_is_reported_and_takes_nothing_else_down() {
    let mut app = App::start().await;
    let sound = app.new_game(json!({"moves": ["h2e2"], "title": "sound"})).await;
    let damages = [
        "log = 'h2e2 ???'",
        "log = 'e5e6'",
        "log = 'a0e9'",
        "log = 'h2e2,soon'",
        "details = '{'",
        "start_fen = '9/9'",
        "variant = 'go'",
        "version = -1",
    ];
    for damage in damages {
        let game = app.new_game(json!({})).await;
        let id = game.first["id"].as_str().unwrap();
        app.stop().await;
        app.database
            .execute(&format!("UPDATE games SET {damage}, deadline = 0, reply_lease = 0 WHERE id = '{id}'"))
            .await;
        app.resume().await;
        game.get("").await.refused(500, "damaged_data");
        game.play("h2e2").await.refused(500, "damaged_data");
        assert!(
            app.listed("/v1/games", "id").await.as_array().unwrap().contains(&sound.first["id"]),
            "{damage}"
        );
        for format in ["pgn", "text", "dhtmlxq"] {
            let file = app.get(&format!("/v1/exports?format={format}")).await.text();
            assert!(file.contains("sound") && file.contains(&format!("{id} is damaged")), "{damage}: {file}");
        }
        let list = app.get("/v1/games").await.text();
        assert!(list.contains(id), "it is listed, or named as damaged: {damage}");
        app.delete(&game.path).await.ok();
    }
    assert_eq!(app.listed("/v1/games", "title").await, json!(["sound"]));
}

#[tokio::test]
async fn a_database_from_a_newer_release_is_refused_and_keeps_its_games() {
    let database = Database::new().await;
    let game = Process::start(&database).new_game(json!({})).await;
    let newer = "INSERT INTO qiju_migrations (version, description, success, checksum, execution_time)
                 SELECT 999, 'newer', success, checksum, 0 FROM qiju_migrations WHERE version = 1";
    database.execute(newer).await;
    assert!(complaint(&["--listen", "127.0.0.1:0", "--database", &database.name]).contains("newer release"));
    assert_eq!(database.texts("SELECT id FROM games").await, [game.first["id"].as_str().unwrap()]);
}

#[tokio::test]
async fn idempotency_keys_are_purged_after_their_day() {
    let mut app = App::start().await;
    for name in ["old", "new"] {
        app.pass_time(25 * 3_600_000);
        app.header("idempotency-key", name).new_game(json!({})).await;
    }
    app.stop().await;
    app.resume().await;
    let is_purged = async || app.database.texts("SELECT name FROM idempotency_keys").await == ["new"];
    crate::support::eventually(async || is_purged().await.then_some(())).await;
}

#[tokio::test]
async fn a_corrupt_file_is_damage_and_no_reason_to_try_again() {
    let mut app = App::on(Database::file(), crate::support::open(), Default::default()).await;
    let save = app.new_game(json!({})).await.save("残局").await;
    app.stop().await;
    app.database.corrupt("saves").await;
    app.resume().await;
    app.get(&format!("/v1/saves/{}", save["id"].as_str().unwrap())).await.refused(500, "damaged_data");
    app.get("/readyz").await.refused(500, "damaged_data");
}

#[tokio::test]
async fn a_request_that_races_a_deletion_finds_nothing_or_nobody() {
    let app = App::start().await;
    for round in 0..30 {
        let player = app.new_player("甲").await;
        let game = player.new_game(json!({"moves": ["h2e2"]})).await;
        let (keyed, comment) =
            (game.seen_by(&player.header("idempotency-key", "k")), format!("{}/comments/0", game.path));
        let replies = tokio::join!(
            player.delete(if round % 2 == 0 { &game.path } else { "/v1/players/me" }),
            game.act("review"),
            game.act("share"),
            game.act("restart"),
            keyed.play("h9g7"),
            player.send("PUT", &comment, r#"{"text": "a"}"#),
            player.post("/v1/saves", json!({"name": "a", "game": game.first["id"]})),
            player.send("POST", "/v1/imports", "1. h2e2"),
            player.post("/v1/players/me/token", json!({})),
        );
        let (deleted, a, b, c, d, e, f, g, h) = replies;
        deleted.ok();
        for reply in [a, b, c, d, e, f, g, h] {
            assert!(reply.status < 300 || [401, 404].contains(&reply.status), "{}", reply.text());
        }
    }
    assert_eq!(app.database.count("games WHERE id NOT IN (SELECT game FROM seats)").await, 0);
    let wrong = "players p WHERE stored <> (SELECT COUNT(*) FROM seats WHERE player = p.id) + (SELECT COUNT(*) FROM saves WHERE player = p.id)";
    assert_eq!(app.database.count(wrong).await, 0);
}

#[tokio::test]
async fn a_damaged_review_is_given_up_and_can_be_asked_for_again() {
    let app = App::start().await;
    let game = app.new_game(json!({"variant": "gomoku", "size": 5})).await;
    let id = game.first["id"].as_str().unwrap();
    let damaged = format!(
        "INSERT INTO reviews (game, version, player, moves, findings) VALUES ('{id}', 1, 'local', '', '[');
         INSERT INTO jobs (kind, subject, lease) VALUES ('review', '{id}', 0)"
    );
    app.database.execute(&damaged).await;
    let is_idle = async || (app.database.count("jobs").await == 0).then_some(());
    crate::support::eventually(is_idle).await;
    game.act("review").await.ok();
    crate::support::eventually(is_idle).await;
    assert_has!(game.get("/review").await.ok(), {"state": "done"});
}

#[tokio::test]
async fn a_server_that_can_write_nothing_starts_and_serves_reads() {
    let mut app = App::on(Database::file(), crate::support::open(), Default::default()).await;
    let game = app.new_game(json!({"clock": {"initial_ms": 60_000}})).await;
    game.play("h2e2").await.ok();
    app.stop().await;
    app.pass_time(3_600_000);
    let mut other = app.database.sqlite().await;
    sqlx::raw_sql("BEGIN IMMEDIATE").execute(&mut other).await.unwrap();
    app.resume().await;
    assert_has!(game.read().await, {"ply": 1});
    drop(other);
    assert_has!(game.play("h9g7").await.ok(), {"ply": 2, "status": "playing"});
}
