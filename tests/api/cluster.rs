//! Several servers on one PostgreSQL database. One test restarts the cluster, so these run alone and in turn:
//! `cargo test --test api -- --ignored --test-threads 1`.

use futures_util::future::join_all;
use serde_json::json;

use crate::events::Stream;
use crate::support::{Crowd, Database, Events, Process, assert_has, output};

async fn two_servers() -> (Database, [Process; 2]) {
    let database = Database::postgres().await;
    // At once, so that both find an empty database.
    let servers = std::thread::scope(|scope| {
        [(); 2].map(|()| scope.spawn(|| Process::start(&database))).map(|thread| thread.join().unwrap())
    });
    (database, servers)
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn games_go_through_two_servers_while_each_is_killed_in_turn() {
    let (database, mut servers) = two_servers().await;
    let (crowd, clients) =
        (Crowd::gather(&servers[0], 8).await, servers.each_ref().map(|server| (**server).clone()));
    let kills = async {
        for (turn, ply) in [2, 7, 12, 17].into_iter().enumerate() {
            crowd.reaches(ply).await;
            servers[turn % 2].kill();
            crowd.reaches(ply + 4).await;
            servers[turn % 2].revive(&database);
        }
    };
    crowd.play(&clients, kills).await;
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn of_rival_requests_through_two_servers_exactly_one_takes_effect() {
    let (_database, servers) = two_servers().await;
    let game = servers[0].new_game(json!({})).await;
    let play = async |(text, server): (_, &Process)| {
        game.seen_by(server).post("moves", json!({"move": text, "version": 1})).await.status
    };
    let moves = game.first["legal_moves"].as_array().unwrap();
    let statuses = join_all(moves.iter().zip(servers.iter().cycle()).map(play)).await;
    assert_eq!(statuses.iter().filter(|&&status| status != 409).collect::<Vec<_>>(), [&200]);

    let create =
        async |server: &Process| server.header("idempotency-key", "k").new_game(json!({})).await.path;
    let paths = join_all(servers.iter().cycle().take(16).map(create)).await;
    assert!(paths.iter().all(|path| *path == paths[0]));
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn a_reply_and_a_timeout_are_committed_once_and_outlive_their_server() {
    for is_killed in [false, true] {
        let (_database, [mut first, second]) = two_servers().await;
        let against_computer = first.new_game(json!({"mode": "ai", "level": 10})).await;
        let timed = first.new_game(json!({"clock": {"initial_ms": 1_000}})).await;
        for game in [&against_computer, &timed] {
            game.post("moves?wait=false", json!({"move": "h2e2"})).await.ok();
        }
        if is_killed {
            first.kill();
        }
        let (against_computer, timed) = (against_computer.seen_by(&second), timed.seen_by(&second));
        timed.until(json!({"result": {"reason": "timeout"}})).await;
        assert_has!(against_computer.until(json!({"ply": 2})).await, {"version": 3});
        assert_has!(timed.read().await, {"version": 3});
    }
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn a_stream_hears_the_other_server_and_catches_up_after_a_lost_connection() {
    let (database, [first, second]) = two_servers().await;
    let player = first.post("/v1/players", json!({})).await.ok();
    let game = first.bearing(&player["token"]).new_game(json!({})).await;
    let mut stream = Stream::open(&game.seen_by(&second.bearing(&player["token"])), "").await;
    stream.next().await.unwrap();
    game.play("h2e2").await.ok();
    assert_has!(stream.next().await.unwrap(), {"ply": 1});

    let cut = "UPDATE games SET title = 'unannounced', version = version + 1; COMMIT;
               SELECT pg_terminate_backend(pid) FROM pg_stat_activity
               WHERE datname = current_database() AND application_name = 'qiju'";
    database.execute(cut).await;
    assert_has!(stream.next().await.unwrap(), {"title": "unannounced"});
    game.client.delete("/v1/players/me").await.ok();
    assert_eq!(stream.next().await, None);
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn games_and_streams_go_on_after_postgres_has_crashed_and_come_back() {
    let control = |verb| {
        assert!(std::process::Command::new(".ci/postgres").arg(verb).output().unwrap().status.success())
    };
    let (_database, servers) = two_servers().await;
    let (crowd, game) = (Crowd::gather(&servers[0], 8).await, servers[0].new_game(json!({})).await);
    let mut stream = Stream::open(&game.seen_by(&servers[1]), "").await;
    stream.next().await.unwrap();
    let crash = async {
        crowd.reaches(10).await;
        control("crash");
        let (played, readiness) = (game.play("h2e2").await, servers[1].get("/readyz").await);
        control("start");
        played.refused(503, "storage_unavailable");
        readiness.refused(503, "storage_unavailable");
    };
    crowd.play(&servers.each_ref().map(|server| (**server).clone()), crash).await;
    game.play("h2e2").await.ok();
    assert_has!(stream.next().await.unwrap(), {"ply": 1});
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn pairing_and_rating_are_right_through_two_servers() {
    let (_database, servers) = two_servers().await;
    let clients = servers.each_ref().map(|server| (**server).clone());
    crate::seeks::crowd_is_paired(&clients).await;
    crate::ratings::games_that_end_together_all_count(&clients).await;
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn a_players_stream_hears_the_other_server_and_ends_on_both() {
    let (database, servers) = two_servers().await;
    let (one, other) = (servers[0].new_player("甲").await, servers[1].new_player("乙").await);
    let (mut stream, others) = (Events::of_player(&one).await, Events::of_player(&other).await);
    let others_elsewhere = Events::of_player(&other.at(&servers[0])).await;
    let (game, _) = other.challenge(&one.at(&servers[1]), json!({})).await;
    stream.until("game", json!({"id": game.first["id"]})).await;

    let session = one.listed("/v1/sessions", "id").await[0].clone();
    one.at(&servers[1]).delete(&format!("/v1/sessions/{}", session.as_str().unwrap())).await.ok();
    output(&["players", "ban", &other.id().await, "--database", &database.name]).await;
    join_all([stream, others, others_elsewhere].map(Events::until_ended)).await;
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn a_ruling_through_one_server_and_a_move_through_the_other_have_one_outcome() {
    let (_database, servers) = two_servers().await;
    crate::arbiters::rulings_race_moves(&servers[0], &servers[1]).await;
}
