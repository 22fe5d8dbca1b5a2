//! Entries, rounds, results and reports. `tests/tournament` has the rules of pairing and ranking.

use futures_util::future::join_all;
use serde_json::{Value, json};

use crate::support::{App, Events, OnlineBoard, Tournament, assert_has};

#[tokio::test]
async fn a_club_plays_at_real_boards_and_a_correction_corrects_the_table() {
    let app = App::guarded().await;
    let club = Tournament::new(&app, json!({"rounds": 2, "tiebreaks": ["buchholz"]})).await;
    assert_has!(club.first, {"system": "swiss", "status": "open", "round": 0, "points": [2, 1, 0]});
    let ids = club.enter_names(&["甲", "乙", "丙"]).await;
    let boards = club.pair().await;
    assert_has!(json!(boards), [{"board": 1, "first": ids[0], "second": ids[1], "game": null, "result": null}, {"first": ids[2], "second": null}]);
    club.post("rounds", json!({})).await.refused(409, "round_unfinished");
    club.put(&boards[1], json!({"result": "draw"})).await.refused(422, "invalid_request");
    club.put(&boards[0], json!({"result": "first"})).await.ok();
    club.arbiter.delete(&club.at("rounds/1")).await.refused(409, "round_begun");

    let late = club.enter_names(&["丁"]).await.remove(0);
    let again = json!({"pairings": [[ids[1], ids[0]], [ids[2], late]]});
    assert_eq!(club.post("rounds", again).await.refused(422, "invalid_request")["field"], "pairings");
    let taken_back = club.pair().await;
    club.arbiter.delete(&club.at("rounds/2")).await.ok();
    let given = club.post("rounds", json!({"pairings": [[late, ids[0]], [ids[1], ids[2]]]})).await.ok();
    club.put(&taken_back[0], json!({"result": "first"})).await.refused(404, "not_found");
    club.put(&given["pairings"][0], json!({"result": "first_absent"})).await.ok();
    club.put(&given["pairings"][1], json!({"result": "draw"})).await.ok();
    assert_eq!(club.points().await, json!({"甲": 4, "丙": 3, "乙": 1, "丁": 0}));
    assert_has!(club.arbiter.get("/v1/tournaments").await.ok(), {"items": [{"status": "finished", "round": 2}]});
    club.post("rounds", json!({})).await.refused(409, "tournament_over");

    club.put(&boards[0], json!({"result": "second"})).await.ok();
    assert_has!(club.get("standings").await.ok()["items"][1], {
        "name": "乙", "rank": 2, "points": 3, "tiebreaks": {"buchholz": 5},
        "results": [{"opponent": ids[0], "side": "black", "result": "win"}, {"opponent": ids[2], "points": 1}],
    });
    club.arbiter.patch(&club.path, json!({"variant": "chess"})).await.refused(409, "tournament_started");
    assert_has!(club.arbiter.patch(&club.path, json!({"rounds": 3})).await.ok(), {"status": "running", "tiebreaks": ["buchholz"]});
}

#[tokio::test]
async fn an_invitation_shows_the_terms_to_one_who_has_no_token() {
    let app = App::guarded().await;
    let club = Tournament::new(&app, json!({"rounds": 3, "variant": "chess"})).await;
    let made = club.arbiter.get(&club.path).await.ok();
    let preview = app.get(&club.at(&format!("invites/{}", made["invite"].as_str().unwrap()))).await.ok();
    assert_has!(preview, {"name": made["name"], "variant": "chess", "rounds": 3, "invite": null});
    app.get(&club.at("invites/guess")).await.refused(404, "not_found");
}

#[tokio::test]
async fn entrants_change_their_own_entry_and_only_arbiters_the_rest() {
    let app = App::guarded().await;
    let (club, pupil, helper) = (
        Tournament::new(&app, json!({"rounds": 3})).await,
        app.new_player("学生").await,
        app.new_player("助手").await,
    );
    pupil.post(&club.at("entrants"), json!({"invite": "guess"})).await.refused(404, "not_found");
    let entries = join_all((0..4).map(async |_| club.join(&pupil).await.ok())).await;
    assert!(entries.iter().all(|entry| *entry == entries[0]));
    let own = club.at(&format!("entrants/{}", entries[0]["id"].as_str().unwrap()));
    assert_has!(pupil.get(&club.path).await.ok(), {"invite": null, "entrant": entries[0]["id"]});

    assert_has!(pupil.patch(&own, json!({"absent": [2]})).await.ok(), {"name": "学生", "absent": [2]});
    let other = club.at(&format!("entrants/{}", club.enter_names(&["甲"]).await[0].as_str().unwrap()));
    for reply in [
        pupil.patch(&own, json!({"rating": 2_800})).await,
        pupil.delete(&other).await,
        pupil.post(&club.at("entrants"), json!({"name": "乙"})).await,
        pupil.post(&club.at("rounds"), json!({})).await,
        pupil.post(&club.at("share"), json!({})).await,
        pupil.delete(&club.path).await,
    ] {
        reply.refused(403, "forbidden");
    }
    pupil.delete(&own).await.ok();
    assert_has!(club.join(&pupil).await.ok(), {"id": entries[0]["id"], "withdrawn": false});

    club.arbiter.patch(&club.path, json!({"arbiters": ["nobody"]})).await.refused(422, "invalid_request");
    club.arbiter
        .patch(&club.path, json!({"rated": true, "clock": {"initial_ms": 1}}))
        .await
        .refused(422, "invalid_request");
    club.arbiter.patch(&club.path, json!({"arbiters": [helper.id().await]})).await.ok();
    helper.delete(&own).await.ok();
    club.join(&pupil).await.refused(403, "forbidden");
    pupil.patch(&own, json!({"withdrawn": false})).await.refused(403, "forbidden");
    assert_eq!(helper.patch(&own, json!({"withdrawn": false})).await.ok()["withdrawn"], false);
}

#[tokio::test]
async fn a_round_that_is_asked_for_many_times_at_once_is_paired_once_and_can_be_taken_back() {
    let app = App::guarded().await;
    let club = Tournament::new(&app, json!({"rounds": 3})).await;
    let pupils = join_all((0..12).map(|_| app.new_player("学生"))).await;
    join_all(pupils.iter().map(async |pupil| club.join(pupil).await.ok())).await;
    let replies = join_all((0..6).map(|_| club.post("rounds", json!({})))).await;
    assert_eq!(replies.iter().filter(|reply| reply.status == 201).count(), 1);
    assert_eq!(app.database.count("games").await, 6);

    club.arbiter.delete(&club.at("rounds/1")).await.ok();
    assert_eq!(
        (
            app.database.count("games").await,
            app.database.count("players WHERE stored <> 0 OR bytes <> 0").await
        ),
        (0, 0)
    );
    let retrying = club.arbiter.header("idempotency-key", "once");
    let round = retrying.post(&club.at("rounds"), json!({})).await.ok();
    assert_eq!(retrying.post(&club.at("rounds"), json!({})).await.ok(), round);
    let to_move = join_all(pupils.iter().map(|pupil| pupil.listed("/v1/games?your_turn=true", "id"))).await;
    let (red, games) = pupils.iter().zip(to_move).find(|(_, games)| games[0].is_string()).unwrap();
    red.game(json!({"id": games[0]})).play("h2e2").await.ok();
    club.arbiter.delete(&club.at("rounds/1")).await.refused(409, "round_begun");
    assert_eq!(app.database.count("seats WHERE hidden = 0").await, 12);
}

#[tokio::test]
async fn a_game_stays_as_it_was_entered_and_played_whatever_its_players_do() {
    let app = App::guarded().await;
    let OnlineBoard { tournament, pairing, red, black, arbiters } = OnlineBoard::new(&app, false).await;
    red.play("h2e2").await.ok();
    red.client.patch("/v1/players/me", json!({"name": "改名"})).await.ok();
    red.client.patch(&red.path, json!({"title": "改名"})).await.refused(403, "forbidden");
    arbiters.post("arbiter", json!({"action": "pause"})).await.ok();
    red.client.delete(&red.path).await.refused(403, "forbidden");
    black.client.delete("/v1/players/me").await.ok();
    red.client.delete(&red.path).await.ok();
    red.client.delete("/v1/players/me").await.ok();

    let renamed = tournament.at(&format!("entrants/{}", pairing["second"].as_str().unwrap()));
    assert_has!(tournament.arbiter.patch(&renamed, json!({"name": "更正"})).await.ok(), {"withdrawn": true, "player": null});
    assert_has!(arbiters.read().await, {"ply": 1, "result": {"winner": "red"}, "players": {"red": {"name": "红方"}, "black": {"name": "更正"}}});
    assert_eq!(tournament.points().await, json!({"红方": 2, "更正": 0}));
    let pgn = tournament.get("export").await.text();
    assert!(
        ["[Event \"校赛\"]", "[Round \"1\"]", "[Black \"更正\"]", "炮二平五", "1-0"]
            .iter()
            .all(|part| pgn.contains(part)),
        "{pgn}"
    );

    tournament.arbiter.delete("/v1/players/me").await.ok();
    assert_eq!([app.database.count("tournaments").await, app.database.count("games").await], [0, 0]);
}

#[tokio::test]
async fn a_deleted_tournament_leaves_its_games_to_their_players() {
    let app = App::guarded().await;
    let board = OnlineBoard::new(&app, true).await;
    board.red.play("h2e2").await.ok();
    board.black.play("h9g7").await.ok();
    board.tournament.arbiter.delete(&board.tournament.path).await.ok();
    assert_has!(board.red.read().await, {"ply": 2, "result": {"reason": "aborted"}});
    assert_eq!(board.red.client.me().await["ratings"], json!({}));
    board.arbiters.get("").await.refused(404, "not_found");
}

#[tokio::test]
async fn one_key_follows_every_board_and_the_table_until_it_is_revoked() {
    let app = App::guarded().await;
    let OnlineBoard { tournament, red, black, .. } = OnlineBoard::new(&app, false).await;
    let key = format!("?key={}", tournament.post("share", json!({})).await.ok()["key"].as_str().unwrap());
    let parent = app.header("host", "example.org");
    assert_has!(parent.get(&format!("{}{key}", tournament.path)).await.ok(), {"invite": null});
    for path in ["entrants", "rounds/1", "standings", "export"]
        .map(|rest| tournament.at(rest))
        .into_iter()
        .chain([red.path.clone()])
    {
        parent.get(&format!("{path}{key}")).await.ok();
        parent.get(&format!("{path}?key=guess")).await.refused(404, "not_found");
    }
    let private = red.client.new_game(json!({})).await;
    parent.get(&format!("{}{key}", private.path)).await.refused(404, "not_found");

    let mut all = Events::open(&parent, &format!("{}{key}", tournament.at("events"))).await;
    let board = Events::open(&parent, &format!("{}/events{key}", red.path)).await;
    all.until("game", json!({"ply": 0, "you": []})).await;
    red.play("h2e2").await.ok();
    all.until("game", json!({"ply": 1})).await;
    tournament.arbiter.delete(&tournament.at("share")).await.ok();
    tokio::join!(all.until_ended(), board.until_ended());

    let mut own = Events::open(&red.client, &tournament.at("events")).await;
    own.until("tournament", json!({"status": "running"})).await;
    black.act("resign").await.ok();
    own.until("tournament", json!({"status": "finished"})).await;
}

#[tokio::test]
async fn a_record_of_a_real_board_goes_into_the_booklet_and_names_stay_text() {
    let app = App::guarded().await;
    let club = Tournament::new(&app, json!({"system": "round_robin"})).await;
    club.enter_names(&["<b>甲", "=1+1"]).await;
    let (board, arbiter) = (club.pair().await.remove(0), &club.arbiter);
    let record: Value =
        arbiter.send("POST", "/v1/imports", "1. h2e2 {<i>好棋} h9g7 0-1").await.ok()["records"][0]["game"]
            .clone();
    let chess = arbiter.new_game(json!({"variant": "chess"})).await;
    club.put(&board, json!({"game": chess.first["id"]})).await.refused(422, "invalid_request");
    club.put(&board, json!({"game": app.new_game(json!({})).await.first["id"]}))
        .await
        .refused(404, "not_found");
    assert_has!(club.put(&board, json!({"result": "draw", "game": record})).await.ok(), {"game": record});

    let (booklet, record) =
        (club.get("export?format=html&lang=zh").await, arbiter.game(json!({"id": record})));
    assert!(booklet.header("content-security-policy").contains("default-src 'none'"));
    for page in
        [booklet, record.get("/export?format=html").await, arbiter.get("/v1/exports?format=html").await]
    {
        let text = page.text();
        assert!(page.header("content-type").starts_with("text/html") && text.trim_end().ends_with("</html>"));
        assert!(text.contains("炮二平五") && text.contains("&lt;i&gt;好棋") && !text.contains("<b>甲"));
    }
    assert!(club.get("export?format=csv").await.text().contains("\"'=1+1\""));
    assert!(club.get("export?format=trf").await.text().starts_with("012 校赛"));
    arbiter.delete(&record.path).await.ok();
    assert!(club.get("export?format=pgn").await.text().contains("马8进7 1/2-1/2"));
}
