//! Races on one thing, through two servers on PostgreSQL. A lock on the game holds both requests at their write, so
//! that each has read the game before either changes it.

use serde_json::json;

use crate::support::{App, Database, Game, assert_has, open};

async fn two_servers() -> (App, App) {
    let first = App::on(Database::postgres().await, open(), Default::default()).await;
    let second = first.beside(0).await;
    (first, second)
}

/// `later` starts once `earlier` is waiting for the game, and gets it after that one.
async fn race<A, B>(
    database: &Database,
    game: &Game,
    earlier: impl Future<Output = A>,
    later: impl Future<Output = B>,
) -> (A, B) {
    let lock = database.lock(game).await;
    let later = async {
        database.until_waiting(1).await;
        later.await
    };
    let release = async {
        database.until_waiting(2).await;
        drop(lock);
    };
    let (earlier, later, ()) = tokio::join!(earlier, later, release);
    (earlier, later)
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn a_write_to_one_game_does_not_wait_for_a_write_to_another() {
    let (first, second) = two_servers().await;
    let (held, free) = (first.new_game(json!({})).await, first.new_game(json!({})).await);
    let lock = first.database.lock(&held).await;
    let meanwhile = async {
        first.database.until_waiting(1).await;
        free.play("h2e2").await.ok();
        free.seen_by(&second).play("h9g7").await.ok();
        assert_has!(held.read().await, {"ply": 0});
        drop(lock);
    };
    assert_has!(tokio::join!(held.play("h2e2"), meanwhile).0.ok(), {"ply": 1});
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn of_two_moves_one_is_played() {
    let (first, second) = two_servers().await;
    let game = first.new_game(json!({})).await;
    let (won, lost) =
        race(&first.database, &game, game.play("h2e2"), game.seen_by(&second).play("b2e2")).await;
    assert_has!(lost.refused(409, "stale_version"), {"game": {"fen": won.ok()["fen"]}});
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn of_a_move_and_a_flag_fall_the_earlier_stands() {
    for is_move_earlier in [true, false] {
        let (first, second) = two_servers().await;
        let game = first.new_game(json!({"clock": {"initial_ms": 60_000, "increment_ms": 5_000}})).await;
        game.play("h2e2").await.ok();
        first.pass_time(59_999);
        let flag = async { second.pass_time(60_000) };
        if is_move_earlier {
            race(&first.database, &game, game.play("h9g7"), flag).await.0.ok();
            assert_has!(game.seen_by(&second).play("h0g2").await.ok(), {"ply": 3, "result": null});
        } else {
            let late = race(&first.database, &game, flag, game.play("h9g7")).await.1;
            assert_has!(late.refused(409, "game_over"), {"game": {"ply": 1, "result": {"reason": "timeout"}}});
        }
    }
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn a_move_does_not_overwrite_a_refund_of_clock_time() {
    let first = App::on(Database::postgres().await, open(), Default::default()).await;
    let game = first.new_game(json!({"clock": {"initial_ms": 60_000}})).await;
    game.play("h2e2").await.ok();
    // The second server finds that the last heartbeat is 30 s old.
    let play = async {
        first.pass_time(30_000);
        game.play("h9g7").await
    };
    let (_second, played) = race(&first.database, &game, first.beside(30_000), play).await;
    assert_has!(played.ok(), {"clock": {"remaining_ms": {"black": 60_000}}});
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn of_two_guests_one_gets_the_seat() {
    let (first, second) = two_servers().await;
    let game = first.new_game(json!({"mode": "online"})).await;
    let accept = format!("/v1/invites/{}/accept", game.first["invite"].as_str().unwrap());
    let guests = (first.new_player("甲").await, second.new_player("乙").await);
    let (seated, refused) =
        race(&first.database, &game, guests.0.post(&accept, json!({})), guests.1.post(&accept, json!({})))
            .await;
    assert_has!(seated.ok(), {"players": {"black": {"name": "甲"}}});
    refused.refused(409, "seat_taken");
    assert_eq!(
        (first.database.count("seats").await, first.database.count("players WHERE stored > 0").await),
        (2, 2)
    );
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn opponents_who_go_at_once_leave_no_game_behind() {
    for deletes_accounts in [true, false] {
        let (first, second) = two_servers().await;
        let (red, black) = (first.new_player("红").await, second.new_player("黑").await);
        let game = red.new_game(json!({"mode": "online"})).await;
        black
            .post(&format!("/v1/invites/{}/accept", game.first["invite"].as_str().unwrap()), json!({}))
            .await
            .ok();
        game.act("resign").await.ok();
        let path = if deletes_accounts { "/v1/players/me" } else { &game.path };
        let (one, other) = race(&first.database, &game, red.delete(path), black.delete(path)).await;
        assert_eq!((one.status, other.status, first.database.count("games").await), (204, 204, 0));
    }
}
