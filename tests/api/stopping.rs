//! A server or a command that is asked to stop finishes what it can, and says what it has done.

use serde_json::json;

use crate::events::Stream;
use crate::support::{App, Database, Process, assert_has, eventually, qiju};

const RECORDS: usize = 10_000;

fn long_file() -> String {
    "[Event \"e\"]\n\n1. h2e2 h9g7 *\n\n".repeat(RECORDS)
}

#[cfg(unix)]
#[tokio::test]
async fn a_server_that_is_asked_to_stop_is_not_ready_and_answers_what_is_under_way() {
    let database = Database::file();
    let mut server = Process::start(&database);
    let game = server.new_game(json!({"mode": "ai", "level": 10, "think_ms": 2_000})).await;
    let mut stream = Stream::open(&game, "").await;
    let stop = async {
        while stream.next().await.unwrap()["ply"] != 1 {}
        server.ask_to_stop();
        assert_eq!(stream.next().await, None);
        server.get("/readyz").await.refused(503, "busy");
        server.get("/healthz").await.ok();
    };
    let (played, ()) = tokio::join!(game.play("a0a1"), stop);
    assert_has!(played.ok(), {"ply": 2});
    assert!(server.child.wait().unwrap().success());
}

#[tokio::test]
async fn an_import_that_is_cut_short_answers_with_what_it_stored_and_a_repeat_stores_the_rest() {
    let mut app = App::start().await;
    let keyed = app.header("idempotency-key", "file");
    let cut = async {
        eventually(async || (app.database.count("games").await > 0).then_some(())).await;
        app.services().stop();
    };
    let (answer, ()) = tokio::join!(keyed.send("POST", "/v1/imports", long_file()), cut);
    let (problem, stored) = (answer.refused(503, "busy"), app.database.count("games").await);
    assert!(
        stored < RECORDS && problem["detail"].as_str().unwrap().contains(&format!("{stored} of {RECORDS}"))
    );
    assert_eq!(
        (problem["imported"].clone(), problem["records"].as_array().unwrap().len()),
        (json!(stored), stored)
    );

    app.stop().await;
    app.resume().await;
    let whole = keyed.send("POST", "/v1/imports", long_file()).await.ok();
    assert_eq!(whole["records"][0], problem["records"][0]);
    assert_eq!(app.database.texts("SELECT CAST(stored AS TEXT) FROM players").await, [RECORDS.to_string()]);
    assert_eq!(app.database.count("games").await, RECORDS);
}

#[cfg(unix)]
#[tokio::test]
async fn the_import_command_says_how_far_it_came_when_it_is_interrupted_or_the_database_fails() {
    use std::process::{Command, Stdio};

    let database = Database::file();
    drop(Process::start(&database));
    let file = database.folder.path().join("long.pgn");
    std::fs::write(&file, long_file()).unwrap();
    let mut import = qiju(&["import", file.to_str().unwrap(), "--database", &database.name]);
    let running = import.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    eventually(async || (database.count("games").await > 0).then_some(())).await;
    Command::new("sh").args(["-c", &format!("kill -INT {}", running.id())]).status().unwrap();
    let (ended, stored) = (running.wait_with_output().unwrap(), database.count("games").await);
    assert_eq!(
        (ended.status.code(), String::from_utf8_lossy(&ended.stdout)),
        (Some(1), format!("{stored} imported, 0 failed\n").into())
    );
    assert!(
        String::from_utf8_lossy(&ended.stderr).contains(&format!("interrupted; stopped after {stored} of"))
    );

    database.execute("UPDATE players SET name = X'ff'").await;
    let complaint = String::from_utf8(import.output().unwrap().stderr).unwrap();
    assert!(complaint.contains("damaged") && !complaint.contains("no such player"), "{complaint}");
}
