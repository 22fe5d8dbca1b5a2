//! Collections: their nesting, their sharing, their duplicates and their deletion.

use futures_util::future::join_all;
use qiju::service::Limits;
use serde_json::json;

use crate::support::{App, assert_has, open};

const BOOK: &str = "[Title \"一\"]\n1. h2e2 {秘} (1. b2e2) *\n\n[Title \"二\"]\n1. c3c4 1-0\n\n";

#[tokio::test]
async fn they_nest_count_each_game_once_and_never_lie_under_themselves() {
    let app = App::start().await;
    let (top, _) = app.collect(BOOK, "").await;
    let inner = app.new_collection(json!({"name": "内", "parent": top, "note": "注"})).await;
    let (path, game) = (format!("/v1/collections/{top}"), app.new_game(json!({"title": "三"})).await);
    app.send("POST", &format!("/v1/imports?collection={inner}"), BOOK).await.ok();
    for _ in 0..2 {
        app.put(&format!("/v1/collections/{inner}/games/{}", game.first["id"].as_str().unwrap()), json!({}))
            .await
            .ok();
    }
    assert_has!(app.get("/v1/collections").await.ok()["items"], [
        {"id": top, "parent": null, "games": 3, "public": false}, {"parent": top, "games": 3, "note": "注"},
    ]);
    assert_eq!(app.titles(&format!("collection={top}&sort=order")).await, json!(["一", "二", "三"]));
    assert_has!(app.patch(&path, json!({"parent": inner})).await.refused(422, "invalid_request"), {"field": "parent"});

    app.patch(&format!("/v1/collections/{inner}"), json!({"parent": null, "note": null})).await.ok();
    assert_has!(app.get(&path).await.ok(), {"games": 2});
    let mut deepest = inner;
    for _ in 1..32 {
        deepest = app.new_collection(json!({"name": "深", "parent": deepest})).await;
    }
    app.patch(&path, json!({"parent": deepest})).await.refused(422, "invalid_request");
}

#[tokio::test]
async fn a_duplicate_is_skipped_unless_it_brings_something() {
    let app = App::start().await;
    let game = |red: &str, moves: &str| format!("[Event \"e\"]\n[Red \"{red}\"]\n\n1. {moves}\n\n");
    let (collection, first) = app.collect(game("許銀川", "h2e2 {好} h9g7 1-0"), "").await;
    let file = [
        game("许 银川", "炮二平五 马8进7 1-0"),
        game("许银川", "h2e2 {好} h9g7 1-0"),
        game("许银川", "h2e2 {妙} h9g7 1-0"),
        game("许银川", "h2e2 h9g7 (1... h7e7) 1-0"),
        game("许银川", "h2e2 h9g7 0-1"),
        game("吕钦", "h2e2 h9g7 1-0"),
        game("吕钦", "h2e2 h9g7 1-0"),
    ];
    let (path, original) = (format!("/v1/imports?collection={collection}"), &first["records"][0]["game"]);
    assert_has!(app.send("POST", &format!("{path}&dry_run=true"), file.concat()).await.ok(), {"imported": 4, "skipped": 3});
    let keyed = app.header("idempotency-key", "k");
    let report = keyed.send("POST", &path, file.concat()).await.ok();
    assert_has!(report, {"imported": 4, "skipped": 3, "failed": 0, "records": [
        {"duplicate": true, "game": original}, {"duplicate": true, "game": original}, {}, {}, {}, {},
        {"duplicate": true, "game": report["records"][5]["game"]},
    ]});
    assert_eq!(keyed.send("POST", &path, file.concat()).await.ok(), report);
    assert_has!(app.send("POST", &path, file.concat()).await.ok(), {"imported": 0, "skipped": 7});
    assert_has!(app.send("POST", "/v1/imports", file.concat()).await.ok(), {"imported": 7, "skipped": 0});
}

#[tokio::test]
async fn the_same_file_sent_three_times_at_once_is_stored_once_and_fits_a_full_store_again() {
    let app = App::with(open(), Limits { stored_per_player: 500, ..Limits::default() }).await;
    let coach = app.new_player("教练").await;
    let file = String::from_iter((0..500).map(|number| format!("[Red \"{number}\"]\n1. h2e2 *\n\n")));
    for (collection, _) in join_all([(); 3].map(|()| coach.collect(&file, ""))).await {
        assert_has!(coach.get(&format!("/v1/collections/{collection}")).await.ok(), {"games": 500});
    }
    assert_has!(coach.collect(&file, "").await.1, {"skipped": 500});
    assert_eq!(app.database.count("games").await, 500);
}

#[tokio::test]
async fn a_key_opens_one_branch_without_comments_until_it_is_revoked() {
    let app = App::guarded().await;
    let (coach, nobody) = (app.new_player("教练").await, app.header("host", "example.org"));
    let (top, outside) = coach.collect("[Title \"外\"]\n1. g3g4 *", "").await;
    let shared = coach.new_collection(json!({"name": "课", "parent": top})).await;
    let inner = coach.new_collection(json!({"name": "一课", "parent": shared})).await;
    let report = coach.send("POST", &format!("/v1/imports?collection={inner}"), BOOK).await.ok();
    let key = coach.post(&format!("/v1/collections/{shared}/share"), json!({})).await.ok()["key"].clone();
    let get = async |path: String| nobody.get(&format!("{path}key={}", key.as_str().unwrap())).await;
    let [game, other] = [report, outside]
        .map(|report| format!("/v1/games/{}", report["records"][0]["game"].as_str().unwrap()));

    assert_has!(get("/v1/collections?".into()).await.ok()["items"], [{"id": shared, "parent": null, "yours": false}, {"games": 2}]);
    assert_has!(get("/v1/games?count=true&".into()).await.ok(), {"total": 2});
    assert_has!(get(format!("/v1/explorer?collection={inner}&")).await.ok(), {"games": 2});
    let (tree, export) =
        (get(format!("{game}/tree?")).await.text(), get("/v1/exports?notation=iccs&".into()).await.text());
    assert!(
        tree.contains("b2e2") && export.find("\"一\"") < export.find("\"二\"") && export.contains("\"一\"")
    );
    assert!(!tree.contains('秘') && !export.contains(['秘', '外']));
    for path in
        [format!("{other}?"), format!("/v1/collections/{top}?"), format!("/v1/games?collection={top}&")]
    {
        get(path).await.refused(404, "not_found");
    }
    coach.delete(&format!("/v1/collections/{shared}/share")).await.ok();
    get(format!("{game}?")).await.refused(404, "not_found");
    get("/v1/games?".into()).await.refused(401, "unauthorized");
}

#[tokio::test]
async fn every_player_reads_a_public_one_and_only_the_operator_makes_or_changes_it() {
    let app = App::guarded().await;
    let (owner, pupil) = (app.owner().await, app.new_player("学生").await);
    let (collection, report) = owner.collect(BOOK, "").await;
    let (path, game) =
        (format!("/v1/collections/{collection}"), pupil.game(json!({"id": report["records"][0]["game"]})));
    game.get("").await.refused(404, "not_found");
    pupil.post("/v1/collections", json!({"name": "广告", "public": true})).await.refused(403, "forbidden");

    owner.patch(&path, json!({"public": true})).await.ok();
    assert_has!(pupil.get("/v1/collections").await.ok()["items"], [{"public": true, "yours": false, "games": 2}]);
    assert_has!(pupil.get(&format!("/v1/explorer?collection={collection}")).await.ok(), {"games": 2});
    assert_has!(pupil.get("/v1/explorer").await.ok(), {"games": 0});
    assert!(game.get("/replay").await.text().contains('秘'));
    pupil.delete(&format!("{path}?games=delete")).await.refused(403, "forbidden");
    pupil.send("POST", &format!("/v1/imports?collection={collection}"), BOOK).await.refused(403, "forbidden");
    pupil.delete(&game.path).await.refused(404, "not_found");
    app.delete(&game.path).await.refused(401, "unauthorized");
    app.send("POST", "/v1/imports?duplicates=skip", BOOK).await.refused(401, "unauthorized");
}

#[tokio::test]
async fn deleting_one_with_its_games_spares_those_that_are_needed_elsewhere_and_gives_the_room_back() {
    let app = App::guarded().await;
    let (live, _) = app.online_game(json!({"title": "在下"})).await;
    let (coach, file) = (&live.client, "[Title \"多\"]\n1. g3g4 {注} *\n\n".repeat(450) + BOOK);
    let (doomed, _) = coach.collect(file, "&duplicates=keep").await;
    let (kept, _) = coach.collect("1. c3c4 1-0", "").await;
    for game in [&live, &coach.new_game(json!({})).await] {
        coach
            .put(&format!("/v1/collections/{doomed}/games/{}", game.first["id"].as_str().unwrap()), json!({}))
            .await
            .ok();
    }
    coach.delete(&format!("/v1/collections/{doomed}?games=delete")).await.ok();
    coach.delete(&format!("/v1/collections/{kept}")).await.ok();
    assert_eq!(coach.titles("fen=startpos").await, json!(["二", "在下"]));
    assert_eq!(coach.listed("/v1/collections", "id").await, json!([]));
    let is_exact =
        "players p WHERE stored = 2 AND bytes = (SELECT SUM(bytes) FROM seats WHERE player = p.id)";
    for (rows, count) in [(is_exact, 1), ("notes", 0), ("runs", 0), ("unindexed", 1)] {
        assert_eq!(app.database.count(rows).await, count, "{rows}");
    }
}
