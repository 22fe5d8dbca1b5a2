//! PostgreSQL as it is deployed: with TLS, behind a pooler, over a network that fails, and through a failover.

use std::pin::pin;

use futures_util::FutureExt;
use serde_json::json;

use crate::events::Stream;
use crate::support::{Crowd, Database, Process, Relay, assert_has, eventually, qiju};

fn setting(name: &str) -> String {
    std::env::var(name).expect("`.ci/postgres start` gives it")
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn a_named_authority_alone_can_vouch_for_the_database() {
    let (database, ours) = (Database::postgres().await, setting("QIJU_TEST_AUTHORITY"));
    let other = ours.replace("authority.crt", "stranger.crt");
    // The system's authorities stand in SSL_CERT_FILE.
    for (mode, named, of_system, connects) in [
        ("require", &ours, &other, true),
        ("verify-full", &ours, &other, true),
        ("require", &other, &other, false),
        ("verify-full", &other, &ours, false),
        ("verify-full", &"system".to_owned(), &ours, true),
    ] {
        let url = format!("{}&sslmode={mode}&sslrootcert={named}", database.name);
        let ended = qiju(&["token", "--database", &url]).env("SSL_CERT_FILE", of_system).output().unwrap();
        let said = String::from_utf8_lossy(&ended.stderr);
        assert_eq!(
            (ended.status.success(), said.contains("certificate")),
            (connects, !connects),
            "{url}: {said}"
        );
    }
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn two_servers_work_behind_pgbouncer() {
    let database = Database::postgres().await;
    let mut url = url::Url::parse(&database.name).unwrap();
    url.set_port(setting("QIJU_TEST_PGBOUNCER_PORT").parse().ok()).unwrap();
    let pooled = Database { name: format!("{url}&sslmode=disable"), ..database.same() };
    let servers = [Process::start(&pooled), Process::start(&pooled)];
    let game = servers[0].new_game(json!({})).await;
    let mut stream = Stream::open(&game.seen_by(&servers[1]), "").await;
    stream.next().await.unwrap();
    game.play("h2e2").await.ok();
    assert_has!(stream.next().await.unwrap(), {"ply": 1});
    Crowd::gather(&servers[0], 8)
        .await
        .play(&servers.each_ref().map(|server| (**server).clone()), async {})
        .await;
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs PostgreSQL"]
async fn a_connection_that_goes_silent_fails_its_own_request_and_holds_up_no_other() {
    let database = Database::postgres().await;
    let relay = Relay::to(&database).await;
    let (server, other) = (Process::start(&relay.database), Process::start(&database));
    let (game, crowd) = (server.new_game(json!({})).await, Crowd::gather(&server, 2).await);

    let mut stalled = pin!(server.patch(&game.path, json!({"title": Relay::LAST_WORDS})).fuse());
    let others = async {
        let holders = "pg_stat_activity WHERE datname = current_database() AND state = 'idle in transaction' AND query LIKE 'UPDATE games%'";
        eventually(async || (database.count(holders).await > 0).then_some(())).await;
        crowd.play(&[server.clone(), other.clone()], async {}).await;
        // Even the game that it had locked goes on.
        game.seen_by(&other).play("h2e2").await.ok();
    };
    tokio::select! {
        _ = &mut stalled => panic!("the others waited for the silent connection"),
        () = others => {}
    }
    stalled.await.refused(503, "storage_unavailable");
    assert_has!(game.read().await, {"ply": 1, "title": null});

    let mut stream = Stream::open(&game, "").await;
    stream.next().await.unwrap();
    relay.silence_open_connections();
    game.seen_by(&other).play("h9g7").await.ok();
    assert_has!(stream.next().await.unwrap(), {"ply": 2});
    Crowd::gather(&other, 2).await.play(std::slice::from_ref(&server), async {}).await;
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn after_a_failover_connections_that_were_read_only_are_dropped() {
    let database = Database::postgres().await;
    let (server, name) =
        (Process::start(&database), &database.texts("SELECT current_database()::TEXT").await[0]);
    let game = server.new_game(json!({})).await;
    let demote = format!(
        "ALTER DATABASE {name} SET default_transaction_read_only = on; COMMIT;
         SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE datname = '{name}' AND application_name = 'qiju'"
    );
    database.execute(&demote).await;
    for reply in futures_util::future::join_all((0..24).map(|_| game.play("h2e2"))).await {
        reply.refused(503, "storage_unavailable");
    }
    database.execute(&format!("BEGIN READ WRITE; ALTER DATABASE {name} RESET ALL; COMMIT")).await;
    // One more write can meet a connection from before, which takes all the others with it.
    _ = server.get("/readyz").await;
    for (ply, text) in (1..).zip(["h2e2", "h9g7", "h0g2", "i9h9"]) {
        assert_has!(game.play(text).await.ok(), {"ply": ply});
    }
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn a_servers_start_wakes_no_stream_and_its_death_wakes_all_that_it_may_have_left_behind() {
    let database = Database::postgres().await;
    let first = Process::start(&database);
    let servers = async |count| {
        let locks = "pg_locks l JOIN pg_database d ON d.oid = l.database WHERE locktype = 'advisory' AND datname = current_database()";
        eventually(async || (database.count(locks).await == count).then_some(())).await;
    };
    servers(1).await;
    let game = first.new_game(json!({})).await;
    let mut stream = Stream::open(&game, "").await;
    stream.next().await.unwrap();
    let change_unannounced = "UPDATE games SET version = version + 1";

    database.execute(change_unannounced).await;
    let mut second = Process::start(&database);
    servers(2).await;
    game.seen_by(&second).play("h2e2").await.ok();
    assert_has!(stream.next().await.unwrap(), {"ply": 1, "version": 3});

    database.execute(change_unannounced).await;
    second.kill();
    assert_has!(stream.next().await.unwrap(), {"version": 4});
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn a_list_that_is_too_slow_is_ended_in_the_database_and_costs_no_connection() {
    let database = Database::postgres().await;
    let server = Process::start(&database);
    server.new_game(json!({})).await;
    let connections = "SELECT pid::TEXT FROM pg_stat_activity WHERE datname = current_database() AND application_name = 'qiju'";
    let (before, mut lock) = (database.texts(connections).await, database.pg().await);
    sqlx::raw_sql("BEGIN; LOCK TABLE saves").execute(&mut lock).await.unwrap();
    server.get("/v1/saves").await.refused(503, "storage_unavailable");
    server.new_game(json!({})).await;
    assert_eq!(
        database
            .count("pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'")
            .await,
        0
    );
    let after = database.texts(connections).await;
    assert!(before.iter().all(|pid| after.contains(pid)), "{before:?} {after:?}");
}
