//! The binary: its commands, its start and its end.

use std::path::Path;

use serde_json::json;
use tempfile::TempDir;

use crate::support::{Database, Process, complaint, log, output, qiju};

fn failure(listen: &str, database: &Path) -> String {
    complaint(&["--listen", listen, "--database", database.to_str().unwrap()])
}

#[tokio::test]
async fn a_start_that_cannot_work_ends_with_one_line_and_touches_nothing() {
    let folder = TempDir::new().unwrap();
    let taken = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    assert!(
        failure(&taken.local_addr().unwrap().to_string(), &folder.path().join("new.db"))
            .contains("cannot listen")
    );
    assert!(failure("127.0.0.1:0", &folder.path().join("missing/new.db")).contains("missing/new.db"));
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);

    let (text, other) = (folder.path().join("notes.txt"), folder.path().join("other.db"));
    std::fs::write(&text, "not a database").unwrap();
    let pool = sqlx::SqlitePool::connect(&format!("{}?mode=rwc", other.display())).await.unwrap();
    sqlx::query("CREATE TABLE recipes (name TEXT)").execute(&pool).await.unwrap();
    pool.close().await;
    for file in [text, other] {
        let before = std::fs::read(&file).unwrap();
        assert!(failure("127.0.0.1:0", &file).contains("not a qiju database"));
        assert_eq!(std::fs::read(&file).unwrap(), before);
    }
}

#[tokio::test]
async fn a_killed_server_keeps_the_move_and_the_computer_answers_after_the_restart() {
    let database = Database::new().await;
    let server = Process::start(&database);
    let game = server.new_game(json!({"mode": "ai", "level": 10})).await;
    game.post("moves?wait=false", json!({"move": "h2e2"})).await.ok();
    drop(server);
    let server = Process::start(&database);
    assert_eq!(log(&game.seen_by(&server).until(json!({"ply": 2})).await)[0], "h2e2");
}

#[cfg(unix)]
#[tokio::test]
async fn a_server_that_is_asked_to_stop_leaves_one_whole_file() {
    let database = Database::file();
    let mut server = Process::start(&database);
    server.new_game(json!({})).await;
    let health = || qiju(&["health", "--listen", &server.address().to_string()]);
    let (mut before, mut after) = (health(), health());
    assert!(before.output().unwrap().status.success());
    server.ask_to_stop();
    assert!(server.child.wait().unwrap().success());
    assert!(!after.output().unwrap().status.success());
    assert!(!Path::new(&format!("{}-wal", database.name)).exists(), "the log is folded into the database");
}

#[test]
fn perft_prints_its_count_or_the_fault_of_its_fen() {
    assert_eq!(qiju(&["perft", "xiangqi", "2"]).output().unwrap().stdout, b"1920\n");
    let refused = qiju(&["perft", "chess", "2", "--fen", "8/8/8/8/8/8/8/K7 w"]).output().unwrap();
    assert_eq!(String::from_utf8_lossy(&refused.stderr), "qiju: The black king is missing.\n");
}

#[test]
fn a_database_out_of_reach_is_named_without_its_password() {
    let port = std::net::TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port();
    let complaint =
        failure("127.0.0.1:0", Path::new(&format!("postgres://me:secret@127.0.0.1:{port}/games")));
    assert!(
        complaint.contains(&format!("127.0.0.1:{port}/games")) && !complaint.contains("secret"),
        "{complaint}"
    );
}

#[test]
fn a_database_setting_that_is_refused_is_not_repeated() {
    for (database, reason) in [
        ("postgres://me@127.0.0.1:1/games?sslpassword=secret", "sslpassword"),
        ("postgress://me:secret@127.0.0.1/games", "postgres://"),
        ("host=127.0.0.1 password=secret", "postgres://"),
    ] {
        let complaint = failure("127.0.0.1:0", Path::new(database));
        assert!(complaint.contains(reason) && !complaint.contains("secret"), "{complaint}");
    }
}

#[tokio::test]
async fn a_file_takes_one_server_at_a_time_by_any_name() {
    let database = Database::file();
    let mut first = Process::start(&database);
    assert!(failure("127.0.0.1:0", database.path()).contains("another server"));
    #[cfg(unix)]
    {
        let link = database.folder.path().join("link.db");
        std::os::unix::fs::symlink(database.path(), &link).unwrap();
        assert!(failure("127.0.0.1:0", &link).contains("another server"));
    }
    let game = first.new_game(json!({})).await;
    first.kill();
    game.seen_by(&Process::start(&database)).read().await;
}

#[tokio::test]
async fn processes_that_open_a_new_database_at_once_all_succeed() {
    for _ in 0..4 {
        let database = Database::new().await;
        let arguments = ["token", "--database", &database.name];
        futures_util::future::join_all((0..6).map(|_| output(&arguments))).await;
        assert_eq!(database.count("sessions").await, 6);
    }
}
