//! Imports, exports, comments and pictures.

use qiju::service::Limits;
use serde_json::json;

use crate::support::{App, Client, Game, MATING_GAME, assert_has, eventually, log, qiju};

const PGN: &str = "[Event \"对抗赛\"]\n[Red \"甲\"]\n[Result \"0-1\"]\n\n{引言} 1. 炮二平五 {当头炮} 马８进７ (1... 炮８平５) 0-1\n";

async fn import_one(client: &Client, text: impl Into<Vec<u8>>) -> Game {
    let report = client.send("POST", "/v1/imports", text).await.ok();
    client.game(json!({"id": report["records"][0]["game"]}))
}

#[tokio::test]
async fn an_imported_game_is_an_archive_that_can_be_saved_exported_and_played_on() {
    let app = App::start().await;
    let game = import_one(&app, PGN).await;
    let archived = json!({
        "mode": "record", "status": "archived", "title": "对抗赛", "yours": true, "you": [], "legal_moves": [], "tags": {"Red": "甲"},
        "players": {"red": {"name": "甲"}}, "result": {"winner": "black", "reason": "recorded"},
    });
    assert_has!(game.read().await, archived);
    game.play("h0g2").await.refused(409, "game_over");
    assert_eq!(app.listed("/v1/games?q=甲&mode=record", "ply").await, json!([2]));
    let replay = game.get("/replay").await.ok();
    assert_has!(replay, {"frames": [{"comment": "引言"}, {"comment": "当头炮"}, {"comment": null}], "variations": [{"parent": null, "ply": 2, "moves": ["h7e7"]}]});
    assert_has!(game.get("/replay?variation=1").await.ok(), {"frames": [{}, {"comment": "当头炮"}, {"notation": "炮8平5"}], "result": null});
    game.get("/replay?variation=2").await.refused(404, "not_found");

    assert_eq!(
        import_one(&app, game.get("/export?notation=wxf").await.bytes).await.get("/replay").await.ok(),
        replay
    );
    let saved = app
        .get(&format!("/v1/saves/{}/export?format=text", game.save("存").await["id"].as_str().unwrap()))
        .await;
    assert_has!(import_one(&app, saved.bytes).await.get("/replay").await.ok(), {"frames": replay["frames"], "variations": replay["variations"]});
    assert_has!(game.get("/export?format=sgf").await.refused(422, "invalid_request"), {"field": "format"});
    let continued = app
        .new_game(
            json!({"from": {"game": game.first["id"], "ply": 1}, "mode": "ai", "level": 1, "side": "red"}),
        )
        .await;
    assert_has!(continued.first, {"status": "playing", "ply": 2});
}

#[tokio::test]
async fn the_report_follows_the_file_and_a_dry_run_stores_nothing() {
    let app = App::start().await;
    let bad = "[Red \"乙\"]\n\n1. 炮二平五 马８进６\n";
    let report = app.send("POST", "/v1/imports?dry_run=true", format!("{bad}\n{PGN}")).await.ok();
    let error = json!({"code": "illegal_move", "ply": 2, "text": "马8进6"});
    assert_has!(report, {"format": "pgn", "encoding": "utf-8", "imported": 1, "failed": 1, "records": [{"game": null, "error": error}, {"game": null}]});
    assert_has!(app.send("POST", "/v1/imports", bad).await.refused(422, "unreadable_record"), {"records": [{"error": error}]});
    assert_has!(app.send("POST", "/v1/imports", "").await.refused(422, "unreadable_record"), {"records": []});
    assert_eq!(app.listed("/v1/games", "id").await, json!([]));
    assert_has!(app.send("POST", "/v1/imports?partial=true", bad).await.ok(), {"imported": 1});
}

#[tokio::test]
async fn a_repeated_import_stores_once_and_all_games_come_out_again() {
    let app = App::with(crate::support::open(), Limits { stored_per_player: 300, ..Limits::default() }).await;
    let player = app.new_player("甲").await;
    let (keyed, file) = (player.header("idempotency-key", "k"), PGN.repeat(120));
    let (first, second) = tokio::join!(
        keyed.send("POST", "/v1/imports", file.clone()),
        keyed.send("POST", "/v1/imports", file.clone())
    );
    assert_eq!(first.json(), second.ok());
    assert_eq!(first.ok(), keyed.send("POST", "/v1/imports", file).await.ok());
    player.send("POST", "/v1/imports", PGN.repeat(181)).await.refused(403, "forbidden");

    player.new_game(json!({"variant": "renju", "moves": ["h8"]})).await;
    let everything = player.get("/v1/exports").await.bytes;
    assert_has!(app.send("POST", "/v1/imports", everything).await.ok(), {"imported": 121, "failed": 0});
    assert_eq!(player.get("/v1/exports?format=sgf").await.text().matches("(;").count(), 1);
}

#[tokio::test]
async fn a_comment_is_its_writers_own_and_goes_with_its_move() {
    let app = App::start().await;
    let (red, black) = app.online_game(json!({})).await;
    red.play("h2e2").await.ok();
    let comment = async |ply| {
        red.client.send("PUT", &format!("{}/comments/{ply}", red.path), r#"{"text": "<b>好"}"#).await
    };
    comment(2).await.refused(404, "not_found");
    comment(1).await.ok();
    assert_has!(red.get("/replay").await.ok()["frames"][1], {"comment": "<b>好"});
    assert_has!(black.get("/replay").await.ok()["frames"][1], {"comment": null});
    red.offer("undo").await.ok();
    black.act("offers/accept").await.ok();
    red.play("b2e2").await.ok();
    assert_has!(red.get("/replay").await.ok()["frames"][1], {"comment": null});
}

#[tokio::test]
async fn the_command_line_imports_a_folder_beside_a_running_server() {
    let (app, folder) = (App::start().await, tempfile::TempDir::new().unwrap());
    std::fs::create_dir(folder.path().join("inner")).unwrap();
    std::fs::write(folder.path().join("inner/game.txt"), MATING_GAME.join(" ")).unwrap();
    std::fs::write(folder.path().join("notes.txt"), "nothing here").unwrap();
    let mut command = qiju(&["import", "--database", &app.database.name, folder.path().to_str().unwrap()]);
    let output = tokio::task::spawn_blocking(move || command.output().unwrap()).await.unwrap();
    assert_eq!(String::from_utf8_lossy(&output.stdout), "1 imported, 1 failed\n");
    assert!(String::from_utf8_lossy(&output.stderr).contains("notes.txt: No game was found"));
    assert_eq!(
        log(&app.game(json!({"id": app.listed("/v1/games", "id").await[0]})).read().await),
        MATING_GAME
    );
}

#[tokio::test]
async fn pictures_follow_the_ply_the_side_and_an_undo_and_hold_no_text() {
    let app = App::start().await;
    for variant in ["xiangqi", "gomoku", "chess"] {
        let game = app.new_game(json!({"variant": variant, "title": "<script>"})).await;
        let start = game.get("/board.svg").await.text();
        game.play(game.first["legal_moves"][0].as_str().unwrap()).await.ok();
        let svg = game.get("/board.svg").await.text();
        assert!(svg.starts_with("<svg") && !svg.contains("script") && !svg.contains("<text") && svg != start);
        assert_eq!(game.get("/board.svg?ply=0").await.text(), start);
        assert_ne!(game.get("/board.svg?flip=true").await.text(), svg);
        assert!(game.get("/board.png").await.bytes.starts_with(b"\x89PNG"));
        assert!(game.get("/board.txt?color=true").await.text().contains("\u{1b}[1;"));

        let animation = game.get("/replay.gif").await.bytes;
        assert_eq!(gif::Decoder::new(&animation[..]).unwrap().into_iter().map(Result::unwrap).count(), 2);
        game.act("undo").await.ok();
        assert!(game.get("/board.svg").await.text().contains("dasharray"));
        assert_eq!(app.get(&format!("/v1/board.svg?variant={variant}")).await.text(), start);
    }
    app.get("/v1/board.png?fen=nonsense").await.refused(422, "invalid_position");
}

#[tokio::test]
async fn the_report_shows_a_guessed_encoding_the_line_at_fault_and_what_a_file_seems_to_be() {
    let app = App::start().await;
    let big5 = encoding_rs::BIG5
        .encode("[Red \"許銀川\"]\n\n1. 炮二平五 馬８進７\n2. 馬二進三 車９平８")
        .0
        .into_owned();
    let guessed = app.send("POST", "/v1/imports", big5.clone()).await.ok();
    assert!(guessed["warnings"][0].as_str().unwrap().contains("big5, which gives \"許銀川\""), "{guessed}");
    assert_has!(app.send("POST", "/v1/imports?encoding=big5", big5).await.ok(), {"warnings": []});

    let refused = async |body| app.send("POST", "/v1/imports", body).await.refused(422, "unreadable_record");
    assert_has!(refused("1. e4 e5\n2. Ke3").await, {"records": [{"error": {"line": 2, "ply": 3}}]});
    assert!(refused(r#"{"moves": ["h2e2"]}"#).await["detail"].as_str().unwrap().contains("JSON"));
    let spanish = json!({"variant": "chess", "moves": ["e4", "e5", "Cc3"]});
    assert_has!(app.post("/v1/position", spanish).await.refused(422, "unreadable_move"), {"ply": 3});
}

#[tokio::test]
async fn glyphs_and_introductions_are_stored_replayed_and_exported() {
    let app = App::start().await;
    let game = import_one(&app, "1. e4! e5 $14 ({Sharper is} 1... c5!?)").await;
    let variation = json!({"introduction": "Sharper is", "glyphs": {"2": [5]}, "comments": {}});
    assert_has!(game.get("/replay").await.ok(), {"frames": [{"glyphs": []}, {"glyphs": [1]}, {"glyphs": [14]}], "variations": [variation]});
    assert_has!(game.get("/replay?variation=1").await.ok(), {"frames": [{}, {"comment": "Sharper is", "glyphs": [1]}, {"glyphs": [5]}]});
    assert!(game.get("/export").await.text().contains("1. e4 $1 e5 $14 ( {Sharper is} 1... c5 $5 ) *"));
}

#[tokio::test]
async fn a_loss_on_time_is_exported_with_its_clocks_or_the_answer_says_what_is_left_out() {
    let app = App::start().await;
    let game = app.new_game(json!({"clock": {"initial_ms": 60_000, "increment_ms": 2_000}})).await;
    game.play("h2e2").await.ok();
    app.pass_time(5_500);
    game.play("h9g7").await.ok();
    app.pass_time(60_000);
    game.until(json!({"result": {"reason": "timeout"}})).await;

    let pgn = game.get("/export").await;
    for part in ["[Termination \"time forfeit\"]", "[TimeControl \"60+2\"]", "马8进7 {[%clk 0:00:56.5]} 0-1"]
    {
        assert!(pgn.text().contains(part), "{}", pgn.text());
    }
    assert!(!pgn.headers.contains_key("x-left-out"));
    let left_out: Vec<String> =
        serde_json::from_str(game.get("/export?format=xqf&lang=zh").await.header("x-left-out")).unwrap();
    assert_eq!(left_out, ["以下标签未保留：Termination。", "每步的剩余时间未保留。"]);
}

#[tokio::test]
async fn a_reviews_scores_are_exported_from_the_first_sides_view() {
    let app = App::start().await;
    let game = app.new_game(json!({"variant": "chess", "moves": ["f3", "e5", "g4", "Qh4"]})).await;
    game.act("review").await.ok();
    eventually(async || (game.get("/review").await.ok()["state"] == "done").then_some(())).await;
    let pgn = game.get("/export").await.text().replace('\n', " ");
    assert!(pgn.contains("2. g4 {[%eval #-1]} 2... Qh4# 0-1") && pgn.matches("[%eval").count() == 3, "{pgn}");
}
