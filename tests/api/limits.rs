//! Every limit holds on every way in.

use qiju::record::MOST_COMMENT_BYTES;
use qiju::service::Limits;
use qiju::text::{Comment, Title};
use serde_json::json;

use crate::support::{App, Game, MATING_GAME, assert_has, open};

async fn comment(game: &Game, ply: usize, length: usize) -> u16 {
    let body = json!({"text": "x".repeat(length)}).to_string();
    game.client.send("PUT", &format!("{}/comments/{ply}", game.path), body).await.status
}

#[tokio::test]
async fn a_comment_has_one_limit_whether_it_is_written_or_imported() {
    let app = App::start().await;
    let game = app.new_game(json!({})).await;
    for (length, written, imported) in [(Comment::LONGEST, 204, 201), (Comment::LONGEST + 1, 422, 413)] {
        assert_eq!(comment(&game, 0, length).await, written);
        let text = "注".repeat(length);
        for file in [
            format!("1. h2e2 {{{text}}}"),
            format!("1. h2e2 (1. b2e2 {{{text}}})"),
            format!("(;GM[4];B[hh]C[{text}])"),
        ] {
            assert_eq!(app.send("POST", "/v1/imports", file).await.status, imported);
        }
    }
}

#[tokio::test]
async fn a_games_comments_have_a_limit_together() {
    let app = App::start().await;
    let (game, fitting) =
        (app.new_game(json!({"moves": MATING_GAME})).await, MOST_COMMENT_BYTES / Comment::LONGEST);
    for ply in 0..fitting {
        assert_eq!(comment(&game, ply, Comment::LONGEST).await, 204);
    }
    assert_eq!(comment(&game, fitting, Comment::LONGEST).await, 413);
    assert_eq!(comment(&game, 0, 0).await, 204);
    assert_eq!(comment(&game, fitting, Comment::LONGEST).await, 204);
    let file = MATING_GAME.map(|text| format!("{text} {{{}}} ", "x".repeat(Comment::LONGEST))).concat();
    assert_has!(app.send("POST", "/v1/imports", file).await.refused(413, "too_large"), {"limit": MOST_COMMENT_BYTES});
}

#[tokio::test]
async fn an_import_cuts_a_long_title_and_keeps_the_tags_that_matter_past_the_cap() {
    let app = App::start().await;
    let many = String::from_iter((0..150).map(|number| format!("[T{number} \"x\"]\n")));
    let file = format!("{many}[Title \"{}\"]\n[Red \"甲\"]\n[Result \"1-0\"]\n\n1. h2e2", "长".repeat(900));
    let report = app.send("POST", "/v1/imports", file).await.ok();
    let game = app.game(json!({"id": report["records"][0]["game"]})).read().await;
    assert_has!(game, {"title": "长".repeat(Title::LONGEST), "players": {"red": {"name": "甲"}}, "result": {"winner": "red"}});
}

#[tokio::test]
async fn a_report_stops_spelling_out_its_messages_and_still_marks_each_record() {
    let app = App::start().await;
    let record = format!("[Red \"甲\"]\n\n1. h2e2 {} *\n\n", "(1. a0a9)".repeat(50));
    let report = app.send("POST", "/v1/imports?dry_run=true", record.repeat(200)).await.ok();
    let counts = Vec::from_iter(
        report["records"]
            .as_array()
            .unwrap()
            .iter()
            .map(|record| record["warnings"].as_array().unwrap().len()),
    );
    assert_eq!((counts.len(), counts[0], counts[199]), (200, 50, 1));
    assert!(counts.iter().sum::<usize>() < 2_300);
}

#[tokio::test]
async fn storage_is_counted_in_bytes_on_every_way_in_and_comes_back_whole() {
    let app = App::with(open(), Limits { bytes_per_player: 25_000, ..Limits::default() }).await;
    let (player, file) = (app.new_player("甲").await, format!("1. h2e2 {{{}}}", "x".repeat(10_000)));
    let report = player.send("POST", "/v1/imports", file.clone()).await.ok();
    let (game, bare) = (
        player.game(json!({"id": report["records"][0]["game"]})),
        player.post("/v1/saves", json!({"name": "空", "moves": []})).await.ok(),
    );
    let [save, bare] =
        [game.save("一").await, bare].map(|save| format!("/v1/saves/{}", save["id"].as_str().unwrap()));

    player.send("POST", "/v1/imports", file).await.refused(403, "forbidden");
    player.post("/v1/saves", json!({"name": "二", "game": game.first["id"]})).await.refused(403, "forbidden");
    player.patch(&bare, json!({"game": game.first["id"]})).await.refused(403, "forbidden");
    assert_eq!(comment(&game, 0, 10_000).await, 403);
    player.delete(&save).await.ok();
    assert_eq!(comment(&game, 0, 10_000).await, 204);

    for path in [&game.path, &bare] {
        player.delete(path).await.ok();
    }
    assert_eq!(app.database.count("players WHERE bytes <> 0 OR stored <> 0").await, 0);
}
