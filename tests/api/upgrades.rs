//! The databases that earlier releases wrote.

use serde_json::{Value, json};

use crate::support::{App, Database, assert_has, complaint, eventually, has};

/// Each has a SQLite file, a PostgreSQL dump, and the answers that it gave, in `tests/data/releases`.
pub const RELEASES: [&str; 1] = ["0.1.0"];

fn fixture(release: &str, extension: &str) -> Vec<u8> {
    std::fs::read(format!("tests/data/releases/{release}.{extension}")).unwrap()
}

pub fn file_of(release: &str) -> Database {
    let database = Database::file();
    std::fs::write(database.path(), fixture(release, "sqlite")).unwrap();
    database
}

/// Grades are worked out from the stored scores, and 0.1.0 called every harmless move good, not only the best.
fn regraded(mut answer: Value) -> Value {
    for reviewed in answer.get_mut("moves").and_then(Value::as_array_mut).into_iter().flatten() {
        if reviewed["grade"] == "good" && reviewed["move"] != reviewed["best"] {
            (reviewed["grade"], reviewed["label"]) = (json!("fair"), json!("fair"));
        }
    }
    answer
}

/// Serves the database, and checks that it says what the release said, and that its games can go on.
pub async fn assert_whole(database: Database, release: &str) {
    let app = App::on(database, crate::support::open(), Default::default()).await;
    let then: Value = serde_json::from_slice(&fixture(release, "json")).unwrap();
    let player = app.bearing(&then["token"]);
    for (path, answer) in then["answers"].as_object().unwrap() {
        let (now, answer) = (player.get(path).await.ok(), regraded(answer.clone()));
        assert!(has(&now, &answer), "{path} was {answer}\nand is {now}");
    }
    for id in player.listed("/v1/games?your_turn=true", "id").await.as_array().unwrap() {
        let game = player.game(json!({"id": id}));
        game.play(game.read().await["legal_moves"][0].as_str().unwrap()).await.ok();
    }
}

/// In the kind of database that this run of the tests is for.
pub async fn database_of(release: &str) -> Database {
    if std::env::var("QIJU_TEST_POSTGRES").is_err() {
        return file_of(release);
    }
    let database = Database::postgres().await;
    database.execute(&String::from_utf8(fixture(release, "sql")).unwrap()).await;
    database
}

#[tokio::test]
async fn what_each_release_stored_still_opens_whole() {
    for release in RELEASES {
        assert_whole(database_of(release).await, release).await;
    }
}

#[tokio::test]
async fn what_the_first_release_left_undone_or_unfolded_is_carried_on() {
    let database = database_of("0.1.0").await;
    let as_it_might_be = "
        UPDATE games SET title = 'RÉTI Ｘ' WHERE title = '中炮';
        UPDATE saves SET note = 'ÉTUDE' WHERE name = '残局';
        UPDATE players SET name = 'ÖZ' WHERE name = '黑方';
        UPDATE reviews SET lease = 0, findings = '[]';
        UPDATE idempotency_keys SET resource = 'seed:complete', created_at = 1800000000000;
        DELETE FROM seats WHERE variant = 'jieqi'";
    database.execute(as_it_might_be).await;
    let app = App::on(database, Default::default(), Default::default()).await;
    eventually(async || (app.database.count("jobs").await == 0).then_some(())).await;

    let then: Value = serde_json::from_slice(&fixture("0.1.0", "json")).unwrap();
    let player = app.bearing(&then["token"]);
    assert_eq!(player.listed("/v1/games?q=réti x", "title").await, json!(["RÉTI Ｘ"]));
    assert_eq!(player.listed("/v1/games?q=öz", "mode").await, json!(["online"]));
    assert_eq!(player.listed("/v1/games?q=乙", "mode").await, json!(["record"]));
    assert_eq!(player.listed("/v1/saves?q=étude", "name").await, json!(["残局"]));
    let reviewed = player.game(json!({"id": app.database.texts("SELECT game FROM reviews").await[0]}));
    assert_has!(reviewed.get("/review").await.ok(), {"state": "done"});
    assert_eq!(
        app.database.texts("SELECT resource FROM idempotency_keys WHERE complete = 1").await,
        ["seed"]
    );
    assert_has!(player.get("/v1/games?result=first&count=true").await.ok(), {"total": 3});
    assert_eq!(app.database.count("seats WHERE was_shared = 1").await, 1);
    assert_eq!(app.database.count("games WHERE variant = 'jieqi'").await, 0);
}

#[tokio::test]
async fn a_large_collection_of_the_first_release_is_searchable_at_once_and_indexed_by_a_job() {
    let database = database_of("0.1.0").await;
    let copies = "
        WITH RECURSIVE copies (number) AS (SELECT 1 UNION ALL SELECT number + 1 FROM copies WHERE number < 1000)
        INSERT INTO games (id, version, variant, created_at, updated_at, turn_since, details, start_fen, mode, status, ply,
                           turn, previous_fen, last_entry, log)
        SELECT 'copy' || number, version, variant, created_at + number, updated_at, turn_since, details, start_fen, mode,
               status, ply, turn, previous_fen, last_entry, log FROM games, copies WHERE names LIKE '%乙%';
        INSERT INTO seats (game, player, created_at, variant, mode, status)
        SELECT id, (SELECT player FROM seats s JOIN games g ON g.id = s.game WHERE names LIKE '%乙%'), created_at, variant,
               mode, status FROM games WHERE id LIKE 'copy%'";
    database.execute(copies).await;
    let app = App::on(database, Default::default(), Default::default()).await;
    let player = app.bearing(&serde_json::from_slice::<Value>(&fixture("0.1.0", "json")).unwrap()["token"]);
    let wanted = json!({"total": 1001, "items": [{"id": "copy1000"}]});
    assert_has!(player.get("/v1/games?q=乙&count=true&limit=1").await.ok(), wanted);
    eventually(async || (app.database.count("players WHERE indexed_to > 1000").await == 1).then_some(()))
        .await;
    assert_has!(player.get("/v1/games?q=乙&count=true&limit=1").await.ok(), wanted);
}

#[tokio::test]
async fn a_database_is_not_upgraded_under_a_server_of_an_older_release() {
    let database = database_of("0.1.0").await;
    // This is what such a server holds.
    let _server: Box<dyn Send> = if database.name.starts_with("postgres") {
        let (mut connection, serving) = (database.pg().await, i64::from_be_bytes(*b"qiju:srv"));
        sqlx::query("SELECT pg_advisory_lock_shared($1)")
            .bind(serving)
            .execute(&mut connection)
            .await
            .unwrap();
        Box::new(connection)
    } else {
        let mut connection = database.sqlite().await;
        sqlx::raw_sql("PRAGMA journal_mode = WAL; SELECT * FROM players")
            .execute(&mut connection)
            .await
            .unwrap();
        Box::new(connection)
    };
    assert!(complaint(&["--listen", "127.0.0.1:0", "--database", &database.name]).contains("older release"));
    assert_eq!(database.count("qiju_migrations").await, 1);
}
