//! Games at one device.

use serde_json::json;

use crate::support::{App, MATING_GAME, assert_has, log};

#[tokio::test]
async fn a_game_ends_in_mate_and_then_refuses_play_but_not_study() {
    let app = App::start().await;
    let game = app.new_game(json!({"moves": MATING_GAME[..24]})).await;
    app.pass_time(1_500);
    let mated = game.play("炮八平五").await.ok();
    assert_has!(mated, {"status": "finished", "check": true, "legal_moves": [], "result": {"winner": "red", "reason": "checkmate"}});
    assert_has!(mated["moves"][24], {"move": "b7e7", "check": true, "spent_ms": 1_500});
    for action in ["undo", "resign", "pause", "offers/accept"] {
        assert_has!(game.act(action).await.refused(409, "game_over"), {"game": {"ply": 25}});
    }
    app.patch(&game.path, json!({"mode": "ai"})).await.refused(409, "game_over");
    assert_has!(app.patch(&game.path, json!({"title": "弃马十三着"})).await.ok(), {"title": "弃马十三着"});
    assert_has!(game.get("/positions/24").await.ok(), {"result": null, "fen": game.first["fen"]});
    assert_has!(game.get("/positions/25").await.ok(), {"result": {"winner": "red"}});
    game.get("/positions/26").await.refused(404, "not_found");
    assert_has!(app.new_game(json!({"from": {"game": game.first["id"]}})).await.first, {"status": "finished"});
}

#[tokio::test]
async fn an_illegal_move_is_explained_in_the_callers_language_and_changes_nothing() {
    let app = App::start().await;
    let game = app.new_game(json!({})).await;
    let problem = game
        .seen_by(&app.header("accept-language", "fr, zh-CN;q=0.9, en;q=0.8"))
        .play("b0d1")
        .await
        .refused(422, "illegal_move");
    assert_has!(problem, {"reason": "horse_leg_blocked", "squares": ["c0"]});
    assert!(problem["detail"].as_str().unwrap().starts_with("蹩马腿"));
    assert_eq!(game.read().await, game.first);

    let two_chariots = json!({"fen": "3k5/9/9/9/R8/9/9/R8/9/4K4 w", "moves": ["R9=8"]});
    let problem = app.post("/v1/position?notation=wxf", two_chariots).await.refused(422, "ambiguous_move");
    assert_has!(problem, {"ply": 1, "candidates": [{"move": "a2b2", "notation": "R-=8"}, {"move": "a5b5"}]});
}

#[tokio::test]
async fn undo_follows_the_games_policy() {
    let app = App::start().await;
    let with = async |policy| app.new_game(json!({"undo": policy, "moves": MATING_GAME[..4]})).await;
    let free = with("free").await;
    free.post("undo", json!({"plies": 5})).await.refused(409, "nothing_to_undo");
    assert_has!(free.post("undo", json!({"plies": 4})).await.ok(), {"ply": 0, "version": 2, "undone": MATING_GAME[..4]});
    assert_has!(free.play("b2e2").await.ok(), {"undone": []});

    let once = with("once").await;
    once.post("undo", json!({"plies": 2})).await.refused(409, "undo_not_allowed");
    once.act("undo").await.ok();
    once.act("undo").await.refused(409, "undo_not_allowed");
    once.play("b9c7").await.ok();
    assert_has!(once.act("undo").await.ok(), {"ply": 3});

    let off = with("off").await;
    off.act("undo").await.refused(409, "undo_not_allowed");
    off.offer("undo").await.refused(409, "undo_not_allowed");
}

#[tokio::test]
async fn copied_moves_are_not_judged_again_but_new_ones_are() {
    let app = App::start().await;
    let moves = ["b0c2", "b9c7", "c2b0", "c7b9"].repeat(2);
    let drawn = app.new_game(json!({"moves": moves})).await;
    assert_has!(drawn.first, {"result": {"reason": "repetition"}});
    let copy = app.new_game(json!({"from": {"game": drawn.first["id"]}})).await;
    assert_has!(copy.first, {"status": "playing", "repetition": {"count": 3}});
    assert_has!(copy.play("b0c2").await.ok(), {"result": {"reason": "repetition"}});
}

#[tokio::test]
async fn legal_moves_can_be_asked_for_one_square() {
    let app = App::start().await;
    let game = app.new_game(json!({})).await;
    assert_eq!(
        app.listed(&format!("{}/legal-moves?from=B0", game.path), "notation").await,
        json!(["马八进九", "马八进七"])
    );
    assert_has!(game.get("/legal-moves?from=z9").await.refused(422, "invalid_request"), {"field": "from"});
    let gomoku = app.new_game(json!({"variant": "gomoku"})).await;
    assert_eq!(app.listed(&format!("{}/legal-moves?from=a1", gomoku.path), "move").await, json!(["a1"]));
}

#[tokio::test]
async fn lists_are_filtered_and_paged_newest_first() {
    let app = App::start().await;
    for settings in [
        json!({"title": "100% 胜", "moves": MATING_GAME}),
        json!({"title": "Blitz", "variant": "chess"}),
        json!({"title": "c", "mode": "ai"}),
    ] {
        app.pass_time(1);
        app.new_game(settings).await;
    }
    for (query, titles) in [
        ("", json!(["c", "Blitz", "100% 胜"])),
        ("variant=chess", json!(["Blitz"])),
        ("mode=ai", json!(["c"])),
        ("status=finished", json!(["100% 胜"])),
        ("your_turn=true", json!(["c", "Blitz"])),
        ("q=%25", json!(["100% 胜"])),
        ("q=blitz", json!(["Blitz"])),
    ] {
        assert_eq!(app.listed(&format!("/v1/games?{query}"), "title").await, titles, "{query}");
    }
    let next = app.get("/v1/games?limit=2").await.ok()["next"].clone();
    let last = app.get(&format!("/v1/games?limit=2&cursor={}", next.as_str().unwrap())).await.ok();
    assert_has!(last, {"next": null, "items": [{"ply": 25, "check": true, "last_move": {"notation": "炮八平五"}}]});
    assert!(last["items"][0].get("moves").is_none());
}

#[tokio::test]
async fn a_game_is_drawn_at_two_thousand_plies() {
    let app = App::start().await;
    let game = app.new_game(json!({})).await;
    // Only a stored log can be this long and this idle, since the referee would have stopped it.
    let idle = "b0c2 b9c7 c2b0 c7b9 ".repeat(499) + "b0c2 b9c7 c2b0";
    app.database.execute(&format!("UPDATE games SET log = '{idle}'")).await;
    let ended = game.play("a6a5").await.ok();
    assert_eq!(log(&ended).len(), 2_000);
    assert_has!(ended, {"result": {"winner": null, "reason": "move_limit"}});
}

#[tokio::test]
async fn a_filtered_list_follows_each_change_of_mode_and_status() {
    let app = App::start().await;
    let game = app.new_game(json!({"variant": "chess"})).await;
    let found = async |query: &str| app.listed(&format!("/v1/games?{query}"), "id").await != json!([]);
    assert!(found("mode=hotseat&status=playing&variant=chess").await);
    app.patch(&game.path, json!({"mode": "ai", "side": "white"})).await.ok();
    assert!(found("mode=ai").await && found("your_turn=true").await && !found("mode=hotseat").await);
    game.act("resign").await.ok();
    assert!(
        found("status=finished").await && !found("status=playing").await && !found("variant=xiangqi").await
    );
}

#[tokio::test]
async fn in_chess_resigning_to_a_side_that_cannot_mate_is_a_draw() {
    let app = App::start().await;
    for (loser, winner) in [("white", json!(null)), ("black", json!("white"))] {
        let game = app.new_game(json!({"variant": "chess", "fen": "k7/8/8/8/8/8/8/6RK w"})).await;
        assert_has!(game.post("resign", json!({"side": loser})).await.ok(), {"result": {"winner": winner, "reason": "resignation"}});
    }
}

#[tokio::test]
async fn a_search_ignores_case_and_width_in_any_script_and_takes_no_wildcard() {
    let app = App::start().await;
    let player = app.new_player("Ωμέγα").await;
    player.new_game(json!({"title": "RÉTI ５０％"})).await.save("ЭТЮД").await;
    for (query, count) in
        [("games?q=réti 50%25", 1), ("games?q=ωΜΈΓΑ", 1), ("saves?q=этюд", 1), ("games?q=r_ti", 0)]
    {
        assert_eq!(
            player.listed(&format!("/v1/{query}"), "id").await.as_array().unwrap().len(),
            count,
            "{query}"
        );
    }
}

#[tokio::test]
async fn a_game_opened_from_a_record_says_what_it_leaves_behind() {
    let app = App::start().await;
    let report =
        app.send("POST", "/v1/imports", "[Site \"上海\"]\n\n1. h2e2 {当头炮} h9g7 (1... h7e7) *").await.ok();
    let copy = app.new_game(json!({"from": {"game": report["records"][0]["game"]}})).await;
    let said = copy.first["left_out"].to_string();
    assert!(["Site", "Comments", "Variations"].iter().all(|part| said.contains(part)), "{said}");
    assert_eq!(app.new_game(json!({"from": {"game": copy.first["id"]}})).await.first.get("left_out"), None);
}
