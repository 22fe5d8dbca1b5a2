//! Backups and copies.

use serde_json::json;

use crate::support::{
    Crowd, Database, MATING_GAME, OnlineBoard, Peer, Process, complaint, log, output, qiju,
};
use crate::upgrades::{RELEASES, assert_whole, database_of, file_of};

#[tokio::test]
async fn a_copy_takes_every_table_and_never_overwrites() {
    let (source, target, upgraded) = (file_of(RELEASES[0]), Database::new().await, Database::file());
    let arguments = ["copy", "--from", &source.name, "--to", &target.name];
    let report = output(&arguments).await;
    let tables = "SELECT name FROM sqlite_schema WHERE type = 'table' AND name <> 'qiju_migrations'";
    drop(Process::start(&upgraded));
    for table in upgraded.texts(tables).await {
        assert!(report.contains(&format!(" {table}\n")), "{table}: {report}");
    }
    let is_kept = |table: &String| !["comments", "variations"].contains(&table.as_str());
    for table in source.texts(tables).await.into_iter().filter(is_kept) {
        assert!(report.contains(&format!(" {} {table}\n", source.count(&table).await)), "{table}: {report}");
    }
    assert!(complaint(&arguments).contains("in use already"));
    assert_whole(target, RELEASES[0]).await;
}

#[tokio::test]
async fn a_backup_and_its_copy_hold_every_row_of_every_table() {
    let receiver = Peer::silent().await;
    let mut app = crate::webhooks::sending_to(&receiver).await;
    let [player, _] = crate::ratings::games_that_end_together_all_count(std::slice::from_ref(&app)).await;
    let report = player
        .header("idempotency-key", "once")
        .send("POST", "/v1/imports", "1. h2e2 {注} (1. b2e2) *")
        .await
        .ok();
    let record = player.game(json!({"id": report["records"][0]["game"]}));
    record.save("存").await;
    record.act("review").await.ok();
    player.new_game(json!({})).await;
    player.collect(&"1. c3c4 *\n\n".repeat(70), "&duplicates=keep").await;
    crate::problems::Homework::set(&app, json!({})).await.attempt(&player).await;
    player.new_game(json!({"from": {"library": "horse-cannon"}})).await;
    OnlineBoard::new(&app, false).await;
    app.stop().await;
    app.database.execute("INSERT INTO jobs (kind, subject, lease) VALUES ('relay', '*', 0)").await;

    let (backup, restored) = (Database::file(), Database::new().await);
    output(&["backup", &backup.name, "--database", &app.database.name]).await;
    output(&["copy", "--from", &backup.name, "--to", &restored.name]).await;
    for table in backup.texts("SELECT name FROM sqlite_schema WHERE type = 'table'").await {
        let rows = app.database.count(&table).await;
        assert!(rows > 0, "this test has to put something into {table}");
        assert_eq!([backup.count(&table).await, restored.count(&table).await], [rows; 2], "{table}");
    }
}

#[tokio::test]
async fn a_copy_that_fails_leaves_nothing_behind() {
    let (source, target) = (file_of(RELEASES[0]), Database::new().await);
    source.execute("UPDATE saves SET created_at = 'yesterday'").await;
    assert!(complaint(&["copy", "--from", &source.name, "--to", &target.name]).contains("saves"));
    assert_eq!(target.texts("SELECT id FROM games UNION ALL SELECT id FROM players").await, ["local"]);

    let missing = Database::file();
    assert!(complaint(&["copy", "--from", &missing.name, "--to", &target.name]).contains(&missing.name));
    complaint(&["backup", &format!("{}.copy", missing.name), "--database", &missing.name]);
    assert_eq!(missing.folder.path().read_dir().unwrap().count(), 0);
}

#[tokio::test]
async fn a_backup_taken_during_play_restores_with_whole_games() {
    let (live, backup, restored) = (Database::new().await, Database::file(), Database::new().await);
    let server = Process::start(&live);
    let (crowd, arguments) =
        (Crowd::gather(&server, 8).await, ["backup", &backup.name, "--database", &live.name]);
    let back_up = async {
        crowd.reaches(10).await;
        output(&arguments).await;
    };
    crowd.play(std::slice::from_ref(&server), back_up).await;
    assert_eq!(backup.folder.path().read_dir().unwrap().count(), 1);
    assert!(complaint(&arguments).contains("in use already"));

    output(&["copy", "--from", &backup.name, "--to", &restored.name]).await;
    for database in [backup, restored] {
        let (server, mut plies) = (Process::start(&database), 0);
        for id in server.listed("/v1/games", "id").await.as_array().unwrap() {
            let game = server.game(json!({"id": id}));
            let ply = log(&game.read().await).len();
            assert_eq!(log(&game.play(MATING_GAME[ply]).await.ok()), MATING_GAME[..=ply]);
            plies += ply;
        }
        assert!(plies >= 80, "every move acknowledged before the backup is in it");
    }
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn a_backup_of_the_wrong_postgres_database_is_refused_and_creates_nothing() {
    let (other, backup) = (Database::postgres().await, Database::file());
    assert!(complaint(&["backup", &backup.name, "--database", &other.name]).contains("not a qiju database"));
    assert_eq!(
        other.texts("SELECT tablename::TEXT FROM pg_tables WHERE schemaname = 'public'").await,
        [""; 0]
    );
    assert_eq!(backup.folder.path().read_dir().unwrap().count(), 0);
}

/// Every file of a folder, with its bytes.
fn contents(database: &Database) -> Vec<(std::ffi::OsString, Vec<u8>)> {
    let entries = database.folder.path().read_dir().unwrap().map(Result::unwrap);
    entries.map(|entry| (entry.file_name(), std::fs::read(entry.path()).unwrap())).collect()
}

#[tokio::test]
async fn a_source_of_an_older_release_is_only_read_and_its_backup_is_the_way_back() {
    let (source, backup, restored) =
        (database_of(RELEASES[0]).await, Database::file(), Database::new().await);
    output(&["backup", &backup.name, "--database", &source.name]).await;
    let mut read_only = backup.path().metadata().unwrap().permissions();
    read_only.set_readonly(true);
    std::fs::set_permissions(backup.path(), read_only).unwrap();
    let before = contents(&backup);
    let file = restored.folder.path().join("game.pgn");
    std::fs::write(&file, "1. h2e2").unwrap();

    output(&["import", "--dry-run", file.to_str().unwrap(), "--database", &backup.name]).await;
    output(&["copy", "--from", &backup.name, "--to", &restored.name]).await;
    output(&["copy", "--from", &source.name, "--to", &Database::file().name]).await;
    assert!(complaint(&["copy", "--from", &restored.name, "--to", &source.name]).contains("in use already"));
    assert!(contents(&backup) == before);
    assert_eq!((source.count("qiju_migrations").await, backup.count("qiju_migrations").await), (1, 1));
    assert_whole(restored, RELEASES[0]).await;
}

#[cfg(unix)]
#[tokio::test]
async fn a_database_its_copy_and_its_backup_are_their_owners_alone() {
    let (original, copy, backup) = (Database::file(), Database::file(), Database::file());
    drop(Process::start(&original));
    std::fs::write(copy.path(), "").unwrap();
    output(&["copy", "--from", &original.name, "--to", &copy.name]).await;
    output(&["backup", &backup.name, "--database", &original.name]).await;
    for file in [&original, &copy, &backup].into_iter().flat_map(|one| one.folder.path().read_dir().unwrap())
    {
        let file = file.unwrap();
        assert_eq!(std::os::unix::fs::MetadataExt::mode(&file.metadata().unwrap()) & 0o077, 0, "{file:?}");
    }
}

#[tokio::test]
async fn a_backup_says_when_its_source_is_damaged() {
    let (source, backup) = (database_of(RELEASES[0]).await, Database::file());
    source.execute("UPDATE games SET log = '???' WHERE variant = 'jieqi'").await;
    let id = &source.texts("SELECT id FROM games WHERE variant = 'jieqi'").await[0];
    let said = complaint(&["backup", &backup.name, "--database", &source.name]);
    assert!(said.contains("damaged") && said.contains(id), "{said}");
    assert_eq!(backup.count("games").await, source.count("games").await);

    let (source, backup) = (file_of(RELEASES[0]), Database::file());
    source.corrupt("saves").await;
    assert!(complaint(&["backup", &backup.name, "--database", &source.name]).contains("source is damaged"));
    assert!(!qiju(&["copy", "--from", &source.name, "--to", &backup.name]).status().unwrap().success());
    assert_eq!(contents(&backup), []);
}

/// A limit on the size of its files fails a write as a full disk does.
#[cfg(target_os = "linux")]
#[tokio::test]
async fn a_backup_that_finds_no_room_blames_its_destination_and_leaves_nothing() {
    let (live, backup) = (Database::file(), Database::file());
    let _server = Process::start(&live);
    let limited = [
        "-c",
        r#"ulimit -f 80; exec "$@""#,
        "sh",
        env!("CARGO_BIN_EXE_qiju"),
        "backup",
        &backup.name,
        "--database",
        &live.name,
    ];
    let said =
        String::from_utf8(std::process::Command::new("sh").args(limited).output().unwrap().stderr).unwrap();
    assert!(said.contains(&format!("cannot write {}", backup.name)), "{said}");
    assert_eq!(backup.folder.path().read_dir().unwrap().count(), 0);
}
