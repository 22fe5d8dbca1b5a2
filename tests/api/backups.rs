//! Backups, copies, and the databases that earlier releases wrote.

use serde_json::{Value, json};

use crate::support::{App, Crowd, Database, MATING_GAME, Process, complaint, has, log, qiju};

/// Each has a SQLite file, a PostgreSQL dump, and the answers that it gave, in `tests/data/releases`.
const RELEASES: [&str; 1] = ["0.1.0"];

async fn run(arguments: &[&str]) -> String {
    let mut command = qiju(arguments);
    let output = tokio::task::spawn_blocking(move || command.output().unwrap()).await.unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

fn fixture(release: &str, extension: &str) -> Vec<u8> {
    std::fs::read(format!("tests/data/releases/{release}.{extension}")).unwrap()
}

fn file_of(release: &str) -> Database {
    let database = Database::file();
    std::fs::write(database.path(), fixture(release, "sqlite")).unwrap();
    database
}

/// Serves the database, and checks that it says what the release said, and that its games can go on.
async fn assert_whole(database: Database, release: &str) {
    let app = App::on(database, Default::default(), Default::default()).await;
    let then: Value = serde_json::from_slice(&fixture(release, "json")).unwrap();
    let player = app.bearing(&then["token"]);
    for (path, answer) in then["answers"].as_object().unwrap() {
        let now = player.get(path).await.ok();
        assert!(has(&now, answer), "{path} was {answer}\nand is {now}");
    }
    for id in player.listed("/v1/games?your_turn=true", "id").await.as_array().unwrap() {
        let game = player.game(json!({"id": id}));
        game.play(game.read().await["legal_moves"][0].as_str().unwrap()).await.ok();
    }
}

#[tokio::test]
async fn what_each_release_stored_still_opens_whole() {
    for release in RELEASES {
        assert_whole(file_of(release), release).await;
    }
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn what_each_release_stored_in_postgres_still_opens_whole() {
    for release in RELEASES {
        let database = Database::postgres().await;
        database.execute(&String::from_utf8(fixture(release, "sql")).unwrap()).await;
        assert_whole(database, release).await;
    }
}

#[tokio::test]
async fn a_copy_takes_every_table_and_never_overwrites() {
    let (source, target) = (file_of(RELEASES[0]), Database::new().await);
    let arguments = ["copy", "--from", &source.name, "--to", &target.name];
    let report = run(&arguments).await;
    for table in source
        .texts("SELECT name FROM sqlite_schema WHERE type = 'table' AND name <> 'qiju_migrations'")
        .await
    {
        let rows = &source.texts(&format!("SELECT CAST(COUNT(*) AS TEXT) FROM {table}")).await[0];
        assert!(report.contains(&format!(" {rows} {table}\n")), "{table}: {report}");
    }
    assert!(complaint(&arguments).contains("in use already"));
    assert_whole(target, RELEASES[0]).await;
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
        run(&arguments).await;
    };
    crowd.play(std::slice::from_ref(&server), back_up).await;
    assert_eq!(backup.folder.path().read_dir().unwrap().count(), 1);
    assert!(complaint(&arguments).contains("in use already"));

    run(&["copy", "--from", &backup.name, "--to", &restored.name]).await;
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
