//! Rated games, profiles and the leaderboard.

use futures_util::future::join_all;
use serde_json::{Value, json};

use crate::support::{App, Client, Game, assert_has};

pub fn rated() -> Value {
    json!({"rated": true, "clock": {"initial_ms": 600_000}})
}

/// With a move from each.
async fn under_way(red: &Client, black: &Client) -> (Game, Game) {
    let (red, black) = red.challenge(black, rated()).await;
    red.play("h2e2").await.ok();
    black.play("h9g7").await.ok();
    (red, black)
}

#[tokio::test]
async fn a_result_is_rated_once_and_stays_when_the_loser_leaves() {
    let app = App::guarded().await;
    let (winner, loser) = (app.new_member("胜者").await, app.new_member("负者").await);
    let (red, black) = under_way(&winner, &loser).await;
    assert_has!(red.read().await, {"rated": true, "undo": "off", "players": {"red": {"rating": 1500}}});
    black.offer("undo").await.refused(409, "undo_not_allowed");
    red.act("pause").await.refused(403, "forbidden");
    red.act("hint").await.refused(403, "forbidden");

    let replies = join_all((0..6).map(|_| black.act("resign"))).await;
    let [result] = &Vec::from_iter(replies.iter().filter(|reply| reply.status == 200))[..] else { panic!() };
    let changes =
        json!({"players": {"red": {"rating": 1500, "rating_change": 162}, "black": {"rating_change": -162}}});
    assert_has!(result.json(), changes);
    let profile = format!("/v1/players/{}", loser.id().await);
    assert_has!(winner.get(&profile).await.ok(), {"losses": 1, "ratings": {"xiangqi": {"rating": 1338, "deviation": 290, "games": 1}}});
    assert_eq!(winner.listed("/v1/leaderboard?provisional=true", "rating").await, json!([1662, 1338]));
    assert_eq!(winner.listed("/v1/leaderboard", "rating").await, json!([]));

    loser.delete("/v1/players/me").await.ok();
    winner.get(&profile).await.refused(404, "not_found");
    assert_has!(red.read().await, changes);
    assert!(!red.read().await.to_string().contains("负者"));
    assert_has!(winner.me().await, {"wins": 1, "draws": 0, "ratings": {"xiangqi": {"rating": 1662}}});
}

#[tokio::test]
async fn every_ending_is_rated_but_none_before_each_side_has_moved() {
    let app = App::guarded().await;
    let (one, other) = (app.new_member("甲方").await, app.new_member("乙方").await);
    let aborted = json!({"result": {"reason": "aborted", "winner": null}});
    let (never_begun, _) = one.challenge(&other, rated()).await;
    let (unanswered, _) = one.challenge(&other, rated()).await;
    let (agreed, agreeing) = one.challenge(&other, rated()).await;
    let (_, resigning) = one.challenge(&other, rated()).await;
    unanswered.play("h2e2").await.ok();
    agreed.offer("draw").await.ok();
    assert_has!(agreeing.offer("draw").await.ok(), aborted);
    assert_has!(resigning.act("resign").await.ok(), aborted);
    app.pass_time(600_000);
    join_all([&never_begun, &unanswered].map(|game| game.until(aborted.clone()))).await;
    assert_eq!(
        (one.me().await["ratings"].clone(), other.me().await["losses"].clone()),
        (json!({}), json!(0))
    );

    let (drawn, drawing) = under_way(&one, &other).await;
    drawn.offer("draw").await.ok();
    assert_has!(drawing.offer("draw").await.ok(), {"players": {"red": {"rating_change": 0}}});
    drawn.act("restart").await.ok();
    let rematch = other.game(drawing.act("restart").await.ok());
    assert_has!(rematch.first, {"rated": true, "players": {"black": {"rating": 1500}}});
    rematch.seen_by(&one).play("h2e2").await.ok();
    rematch.play("h9g7").await.ok();
    app.pass_time(600_000);
    rematch.until(json!({"result": {"reason": "timeout"}})).await;
    let (left, _) = under_way(&one, &other).await;
    other.delete("/v1/players/me").await.ok();
    assert!(left.read().await["players"]["red"]["rating_change"].as_i64() > Some(0));
    assert_has!(one.me().await, {"wins": 1, "draws": 1, "losses": 1, "ratings": {"xiangqi": {"games": 3}}});
}

#[tokio::test]
async fn a_rated_game_needs_logins_a_clock_and_the_usual_board_and_its_copy_is_not_rated() {
    let app = App::guarded().await;
    let (member, guest) = (app.new_member("甲方").await, app.new_player("客").await);
    guest.post("/v1/seeks", rated()).await.refused(403, "login_required");
    let seek = member.post("/v1/seeks", rated()).await.ok();
    guest
        .post(&format!("/v1/seeks/{}/accept", seek["id"].as_str().unwrap()), json!({}))
        .await
        .refused(403, "login_required");
    for (field, wish) in [
        ("clock", json!({"rated": true})),
        ("size", json!({"rated": true, "clock": rated()["clock"], "variant": "gomoku", "size": 9})),
        ("opponent", json!({"rated": true, "clock": rated()["clock"], "opponent": guest.id().await})),
    ] {
        assert_eq!(member.post("/v1/seeks", wish).await.refused(422, "invalid_request")["field"], field);
    }
    let (game, _) = member.challenge(&app.new_member("乙方").await, rated()).await;
    assert_eq!(
        member.new_game(json!({"from": {"game": game.first["id"]}, "mode": "online"})).await.first["rated"],
        false
    );
    member.get(&format!("/v1/players/{}", guest.id().await)).await.refused(404, "not_found");
    assert_eq!(guest.listed("/v1/players?q=%E7%94%B2", "username").await, json!(["甲方"]));
}

/// Two players finish many games at once, each through the next server.
pub async fn games_that_end_together_all_count(servers: &[Client]) -> [Client; 2] {
    let pair = [servers[0].new_member("甲方").await, servers[0].new_member("乙方").await];
    let mut games = Vec::new();
    for (number, server) in servers.iter().cycle().take(24).enumerate() {
        games.push(under_way(&pair[number / 2 % 2].at(server), &pair[1 - number / 2 % 2].at(server)).await.0);
    }
    let results = join_all(games.iter().map(async |game| game.act("resign").await.ok())).await;
    for player in &pair {
        let me = player.me().await;
        let own = results
            .iter()
            .flat_map(|game| game["players"].as_object().unwrap().values())
            .filter(|one| one["id"] == me["id"]);
        let change: i64 = own.map(|one| one["rating_change"].as_i64().unwrap()).sum();
        assert_has!(me, {"wins": 12, "losses": 12, "ratings": {"xiangqi": {"games": 24, "rating": 1500 + change}}});
    }
    pair
}

#[tokio::test]
async fn settled_ratings_are_listed_until_their_players_are_idle_or_bots() {
    let app = App::guarded().await;
    let [one, other] = games_that_end_together_all_count(std::slice::from_ref(&app)).await;
    let first = one.get("/v1/leaderboard?limit=1").await.ok();
    let second = one.get(&format!("/v1/leaderboard?cursor={}", first["next"].as_str().unwrap())).await.ok();
    assert_has!(second, {"items": [{"games": 24, "provisional": false}], "next": null});
    assert!(first["items"][0]["rating"].as_i64() >= second["items"][0]["rating"].as_i64());

    other.patch("/v1/players/me", json!({"bot": true})).await.ok();
    assert_has!(one.listed("/v1/leaderboard", "player").await, [{"username": "甲方"}]);
    app.pass_time(2 * 365 * 86_400_000);
    assert_eq!(one.listed("/v1/leaderboard", "games").await, json!([]));
    assert_eq!(one.listed("/v1/leaderboard?provisional=true", "provisional").await, json!([true]));
}
