//! Handicaps, openings, the library and how to play.

use serde_json::json;

use crate::support::{App, assert_has, eventually};

#[tokio::test]
async fn every_handicap_survives_a_save_a_restart_and_an_export() {
    let app = App::start().await;
    for variant in ["xiangqi", "chess"] {
        for handicap in
            app.get(&format!("/v1/variants/{variant}")).await.ok()["handicaps"].as_array().unwrap()
        {
            let game = app.new_game(json!({"handicap": handicap["id"]})).await;
            let wanted =
                json!({"variant": variant, "handicap": handicap["id"], "start_fen": handicap["fen"]});
            assert_has!(game.act("restart").await.ok(), wanted);
            assert_has!(
                app.new_game(json!({"from": {"save": game.save("让").await["id"]}, "mode": "online"}))
                    .await
                    .first,
                wanted
            );
            let report = app.send("POST", "/v1/imports", game.get("/export").await.bytes).await.ok();
            assert_has!(app.game(json!({"id": report["records"][0]["game"]})).read().await, wanted);
        }
    }
    assert_has!(app.new_game(json!({"handicap": "让单马"})).await.first, {"handicap": "left_horse"});
    let problem = app
        .post("/v1/games", json!({"variant": "chess", "handicap": "left_horse"}))
        .await
        .refused(422, "invalid_request");
    assert!(problem["detail"].as_str().unwrap().contains("pawn, knight, rook, queen"));
}

#[tokio::test]
async fn an_opening_is_named_through_transposition_and_mirror_image() {
    let app = App::start().await;
    for (moves, name) in [
        ("h2e2 h9g7 h0g2 b9c7", "中炮对屏风马"),
        ("b2e2 b9c7 b0c2 h9g7 a3a4 a6a5", "中炮对屏风马"),
        ("h2e2 b9c7 h0g2 h7f7 i0h0 h9g7", "中炮对反宫马"),
        ("b2e2 b7e7", "顺炮"),
        ("b2e2 h7e7", "列炮"),
    ] {
        let game =
            app.post("/v1/games?lang=zh", json!({"moves": moves.split(' ').collect::<Vec<_>>()})).await.ok();
        assert_has!(game, {"opening": {"name": name}});
        app.pass_time(1);
        assert_eq!(app.listed("/v1/games?lang=zh&limit=1", "opening").await[0], game["opening"]);
    }
    for entry in app.get("/v1/library?kind=opening").await.ok()["items"].as_array().unwrap() {
        assert_has!(app.new_game(json!({"from": {"library": entry["id"]}})).await.first, {"ply": entry["ply"], "opening": {"id": entry["id"]}});
    }
}

#[tokio::test]
async fn a_problem_opens_against_the_computer_and_is_judged_by_its_outcome() {
    let app = App::start().await;
    let problem = app.new_game(json!({"from": {"library": "horse-cannon"}})).await;
    assert_has!(problem.first, {"mode": "ai", "you": ["red"], "goal": {"kind": "win", "state": "open"}});
    assert_has!(problem.play("炮八平五").await.ok(), {"goal": {"state": "achieved"}});
    let again = app.game(problem.act("restart").await.ok());
    assert_has!(again.act("resign").await.ok(), {"goal": {"state": "failed"}});
    assert_has!(app.new_game(json!({"from": {"library": "thirteen-moves"}})).await.first, {"ply": 0, "goal": null});
    assert_has!(app.new_game(json!({"from": {"library": "thirteen-moves", "ply": 24}})).await.first, {"ply": 24});
    assert!(
        app.get("/v1/library/nothing").await.refused(404, "not_found")["detail"]
            .as_str()
            .unwrap()
            .contains("/v1/library")
    );
}

#[tokio::test]
async fn the_library_is_paged_and_every_variant_is_explained_in_both_languages() {
    let app = App::start().await;
    let first = app.get("/v1/library?variant=xiangqi&limit=100").await.ok();
    let rest = app
        .get(&format!("/v1/library?variant=xiangqi&cursor={}", first["next"].as_str().unwrap()))
        .await
        .ok();
    assert_eq!(rest["items"][0], app.get("/v1/library?variant=xiangqi&limit=101").await.ok()["items"][100]);
    assert!(app.get("/v1/library?variant=chess").await.ok()["next"].is_null());
    for (language, word) in [("en", "move"), ("zh", "棋盘")] {
        let guides = app.listed(&format!("/v1/variants?lang={language}"), "how_to_play").await;
        assert!(guides.as_array().unwrap().iter().all(|guide| guide.as_str().unwrap().contains(word)));
    }
}

#[tokio::test]
async fn in_a_live_game_of_jieqi_only_the_server_turns_pieces_up() {
    let app = App::start().await;
    let game = app.new_game(json!({"variant": "jieqi"})).await;
    assert_has!(game.first, {"undo": "off"});
    game.play("a3a4R").await.refused(422, "unreadable_move");
    assert_eq!(game.play("a3a4").await.ok()["moves"][0]["move"].as_str().unwrap().len(), 5);
}

#[tokio::test]
async fn a_goal_is_not_achieved_off_the_board() {
    let app = App::start().await;
    let composition = app.new_game(json!({"from": {"library": "seven-stars"}})).await;
    assert_has!(composition.offer("draw").await.ok(), {"result": null, "goal": {"state": "open"}});
    for settings in [json!({"side": "black", "level": 0}), json!({"mode": "hotseat"})] {
        let game = app.new_game(json!({"from": {"library": "seven-stars"}})).await;
        app.patch(&format!("{}?wait=false", game.path), settings).await.ok();
        let resigned = eventually(async || {
            Some(game.post("resign", json!({"side": "black"})).await).filter(|reply| reply.status == 200)
        });
        assert_has!(resigned.await.ok(), {"result": {"winner": "red"}, "goal": {"state": "failed"}});
    }
}

#[tokio::test]
async fn a_goal_is_not_achieved_against_a_weakened_defence() {
    let app = App::start().await;
    for mut settings in [
        json!({"level": 9}),
        json!({"think_ms": 1}),
        json!({"mode": "hotseat"}),
        json!({"clock": {"initial_ms": 600_000, "per_move_ms": 50}}),
    ] {
        settings["from"] = json!({"library": "horse-cannon"});
        let mated = app.new_game(settings).await.play("b2e2").await.ok();
        assert_has!(mated, {"result": {"reason": "checkmate"}, "goal": {"state": "failed"}});
    }

    // The defender's moves were the solver's own, whether the computer then takes over the game or a copy of it.
    let game = app.new_game(json!({"from": {"library": "double-chariots"}, "mode": "hotseat"})).await;
    for text in ["a6a7", "i4i3"] {
        game.play(text).await.ok();
    }
    let copy = app.new_game(json!({"from": {"game": game.first["id"]}, "mode": "ai"})).await;
    assert_has!(copy.first, {"goal": {"state": "failed"}});
    assert_has!(app.patch(&game.path, json!({"mode": "ai"})).await.ok(), {"goal": {"state": "failed"}});
    assert_has!(game.act("restart").await.ok(), {"goal": {"state": "open"}});
}

#[tokio::test]
async fn a_goal_fails_once_its_moves_are_used_up_until_they_are_taken_back() {
    let app = App::start().await;
    let game = app.new_game(json!({"from": {"library": "horse-cannon"}})).await;
    assert_has!(game.play("b2a2").await.ok(), {"ply": 2, "goal": {"mate_in": 1, "state": "failed"}});
    assert_has!(game.act("undo").await.ok(), {"goal": {"state": "open"}});
    assert_has!(game.play("b2e2").await.ok(), {"goal": {"state": "achieved"}});
}

#[tokio::test]
async fn each_player_has_their_own_progress_through_the_course() {
    let app = App::with_tables(Default::default(), Default::default()).await;
    let (pupil, other) = (app.new_player("生").await, app.new_player("客").await);
    let lesson = "/v1/library?kind=endgame&material=K-KP&lang=zh";
    let ids = pupil.listed(lesson, "id").await;
    assert_has!(pupil.get(lesson).await.ok()["items"][0], {
        "difficulty": 1, "progress": null, "goal": {"kind": "win"}, "ending": {"material": "KP-K", "name": "单兵胜单将"},
    });
    let unsolved = pupil.get(&format!("{lesson}&progress=unsolved&limit=2")).await.ok();

    pupil.new_game(json!({"from": {"library": ids[1]}})).await;
    let game = pupil.new_game(json!({"from": {"library": ids[0]}})).await;
    while game.play(game.act("hint").await.ok()["move"].as_str().unwrap()).await.ok()["result"].is_null() {}
    // Neither another try nor the loss of the game undoes it.
    game.act("restart").await.ok();
    pupil.delete(&game.path).await.ok();
    assert_eq!(pupil.listed(lesson, "progress").await, json!(["solved", "tried", null, null, null]));
    assert_has!(pupil.get(&format!("/v1/library/{}", ids[0].as_str().unwrap())).await.ok(), {"progress": "solved"});
    assert_eq!(pupil.listed("/v1/library?progress=tried", "id").await, json!([ids[1]]));
    assert_eq!(
        pupil.listed(&format!("{lesson}&progress=unsolved"), "id").await,
        json!(ids.as_array().unwrap()[1..])
    );
    let rest = format!("{lesson}&progress=unsolved&cursor={}", unsolved["next"].as_str().unwrap());
    assert_eq!(pupil.listed(&rest, "id").await[0], ids[2]);
    assert_eq!(other.listed("/v1/library?progress=solved", "id").await, json!([]));

    assert!(
        app.listed("/v1/library?difficulty=5", "difficulty")
            .await
            .as_array()
            .unwrap()
            .iter()
            .all(|one| one == 5)
    );
    app.get("/v1/library?progress=solved").await.refused(401, "unauthorized");
    for (query, field) in [("difficulty=6", "difficulty"), ("material=KQ-K", "material")] {
        assert_has!(app.get(&format!("/v1/library?{query}")).await.refused(422, "invalid_request"), {"field": field});
    }
}
