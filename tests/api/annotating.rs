//! The move tree of records, saves and games that were played.

use futures_util::future::join_all;
use serde_json::{Value, json};

use crate::support::{App, Client, Reply, assert_has, log, path_of};

struct Tree {
    client: Client,
    /// Of its game or save.
    path: String,
}

impl Tree {
    fn at(client: &Client, path: &str) -> Tree {
        Tree { client: client.clone(), path: path.to_owned() }
    }

    async fn read(&self) -> Value {
        self.client.get(&format!("{}/tree", self.path)).await.ok()
    }

    async fn nodes(&self) -> Vec<Value> {
        self.read().await["nodes"].as_array().unwrap().clone()
    }

    async fn add(&self, parent: &Value, text: &str) -> Reply {
        self.client.post(&format!("{}/tree", self.path), json!({"parent": parent["id"], "move": text})).await
    }

    async fn send(&self, method: &str, node: &Value, body: Value) -> Reply {
        self.client
            .send(method, &format!("{}/tree/{}", self.path, node["id"].as_str().unwrap()), body.to_string())
            .await
    }

    /// All but the ids.
    async fn shape(&self) -> Vec<Value> {
        self.nodes()
            .await
            .iter()
            .map(|node| json!([node["ply"], node["move"], node["comment"], node["glyph"]]))
            .collect()
    }

    async fn through(&self, format: &str) -> Tree {
        let file = self.client.get(&format!("{}/export?format={format}", self.path)).await.bytes;
        let game = self.client.send("POST", "/v1/imports", file).await.ok()["records"][0]["game"].take();
        Tree::at(&self.client, &path_of("games", &json!({"id": game})))
    }
}

#[tokio::test]
async fn a_records_and_a_saves_tree_are_edited_alike_and_keep_their_ids() {
    let app = App::start().await;
    let record = app.new_game(json!({"mode": "record", "moves": ["h2e2", "h9g7"]})).await;
    for path in [path_of("saves", &record.save("存").await), record.path.clone()] {
        let tree = Tree::at(&app, &path);
        let [root, first, second] = &tree.nodes().await[..] else { panic!() };
        assert_has!(root, {"parent": null, "move": null, "fen": record.first["start_fen"]});
        let (added, again) = (tree.add(first, "炮8平5").await, tree.add(first, "h7e7").await);
        assert_eq!((added.status, again.status, added.json()), (201, 200, again.json()));
        let side = added.ok();
        let deeper = tree.add(&side, "h0g2").await.ok();
        assert_has!(deeper, {"parent": side["id"], "notation": "马二进三", "ply": 3, "main": false});
        tree.add(root, "h0f1").await.refused(422, "illegal_move");
        tree.send("DELETE", root, json!({})).await.refused(422, "invalid_request");
        tree.send("PATCH", &side, json!({"glyph": "?!?"})).await.refused(422, "invalid_request");

        tree.send("PATCH", second, json!({"comment": "屏风马", "glyph": 14})).await.ok();
        let change = json!({"comment": " 顺炮 ", "glyph": "！", "promote": true});
        assert_has!(tree.send("PATCH", &deeper, change).await.ok(), {"comment": "顺炮", "glyph": "!", "main": true});
        assert_eq!(log(&app.get(&path).await.ok()), ["h2e2", "h7e7", "h0g2"]);
        assert_has!(app.get(&format!("{path}/replay")).await.ok(), {
            "frames": [{}, {}, {}, {"comment": "顺炮", "glyphs": [1]}],
            "variations": [{"ply": 2, "moves": ["h9g7"], "comments": {"2": "屏风马"}, "glyphs": {"2": [14]}}],
        });
        assert_eq!(tree.through("pgn").await.shape().await, tree.shape().await);

        tree.send("DELETE", &side, json!({})).await.ok();
        assert_has!(json!(tree.nodes().await), [{"id": root["id"]}, {"id": first["id"]}, {"id": second["id"], "glyph": "$14"}]);
        assert_ne!(tree.add(first, "h7e7").await.ok()["id"], side["id"]);
        tree.add(&deeper, "h9g7").await.refused(404, "not_found");
    }
}

#[tokio::test]
async fn every_format_that_holds_a_tree_holds_an_edited_one() {
    let app = App::start().await;
    for (variant, [main, other, deeper, aside], formats) in [
        ("xiangqi", ["h2e2", "c3c4", "g6g5", "b7c7"], &["pgn", "xqf", "dhtmlxq", "text"][..]),
        ("chess", ["e4", "d4", "d5", "Nf6"], &["pgn"]),
        ("gomoku", ["h8", "g7", "i9", "f6"], &["sgf", "pgn"]),
    ] {
        let tree = Tree::at(&app, &app.new_game(json!({"mode": "record", "variant": variant})).await.path);
        let root = tree.nodes().await.remove(0);
        tree.add(&root, main).await.ok();
        let fork = tree.add(&root, other).await.ok();
        tree.add(&fork, deeper).await.ok();
        tree.send("PATCH", &tree.add(&fork, aside).await.ok(), json!({"comment": "亦可"})).await.ok();
        for format in formats {
            assert_eq!(tree.through(format).await.shape().await, tree.shape().await, "{variant} as {format}");
        }
    }
}

#[tokio::test]
async fn a_game_that_was_played_keeps_its_moves_and_each_players_notes_are_their_own() {
    let app = App::guarded().await;
    let (red, black) = app.online_game(json!({})).await;
    red.play("h2e2").await.ok();
    let (tree, theirs) = (Tree::at(&red.client, &red.path), Tree::at(&black.client, &red.path));
    let [root, last] = &tree.nodes().await[..] else { panic!() };
    tree.add(root, "b2e2").await.refused(409, "main_line_fixed");
    let ended = black.act("resign").await.ok();

    let (side, sequel) = (tree.add(root, "b2e2").await.ok(), tree.add(last, "h9g7").await.ok());
    tree.send("PATCH", &side, json!({"promote": true})).await.refused(409, "main_line_fixed");
    tree.send("DELETE", last, json!({})).await.refused(409, "main_line_fixed");
    red.client.put(&format!("{}/comments/1", red.path), json!({"text": "当头炮"})).await.ok();
    assert_has!(json!(tree.nodes().await), [
        {}, {"main": true, "comment": "当头炮"}, {"id": sequel["id"], "parent": last["id"], "main": false}, {"id": side["id"]},
    ]);
    assert_has!(red.read().await, {"version": ended["version"], "ply": 1});
    assert_eq!(log(&red.client.get(&tree.through("pgn").await.path).await.ok()), ["h2e2"]);
    assert_has!(json!(theirs.nodes().await), [{}, {"comment": null}]);
    let key = red.act("share").await.ok()["key"].take();
    assert_has!(black.get(&format!("/tree?key={}", key.as_str().unwrap())).await.ok()["nodes"], [{}, {"comment": null}]);

    let copy = red.client.new_game(json!({"mode": "record", "from": {"game": ended["id"]}})).await;
    assert_has!(copy.first, {"tags": {"Red": "红"}, "result": {"winner": "red"}});
    assert_eq!(Tree::at(&red.client, &copy.path).nodes().await.len(), 5);
}

#[tokio::test]
async fn devices_that_edit_at_once_lose_nothing_and_a_version_guards_a_comment() {
    let app = App::start().await;
    let record = app.new_game(json!({"mode": "record"})).await;
    for path in [path_of("saves", &record.save("存").await), record.path.clone()] {
        let tree = Tree::at(&app, &path);
        let (before, moves) =
            (tree.read().await, ["a3a4", "c3c4", "e3e4", "g3g4", "i3i4", "h2e2", "b2e2", "g0e2"]);
        let root = &before["nodes"][0];
        let write = async |text| {
            tree.send("PATCH", &tree.add(root, text).await.ok(), json!({"comment": text})).await.ok()
        };
        let written = join_all(moves.map(write)).await;
        let after = tree.read().await;
        assert_eq!(
            after["nodes"].as_array().unwrap().iter().filter(|node| node["move"] == node["comment"]).count(),
            9
        );
        assert_eq!(
            written.iter().filter_map(|node| node["version"].as_u64()).max(),
            after["version"].as_u64()
        );

        tree.send("PATCH", root, json!({"comment": "旧", "version": before["version"]}))
            .await
            .refused(409, "stale_version");
        tree.send("PATCH", root, json!({"comment": "新", "version": after["version"]})).await.ok();
    }
}

#[tokio::test]
async fn a_files_twin_moves_and_introductions_outlast_promotion() {
    let app = App::start().await;
    let report =
        app.send("POST", "/v1/imports", "1. h2e2 ({或} 1. h2e2 h7e7) (1. h2e2 b9c7) h9g7 *").await.ok();
    let tree = Tree::at(&app, &path_of("games", &json!({"id": report["records"][0]["game"]})));
    let before = tree.nodes().await;
    tree.send("PATCH", &before[4], json!({"promote": true})).await.ok();
    tree.send("DELETE", &before[1], json!({})).await.ok();
    assert_has!(json!(tree.nodes().await), [
        {"comment": "或"}, {"id": before[3]["id"]}, {"id": before[4]["id"], "move": "h7e7"}, {"id": before[5]["id"]}, {},
    ]);
}

#[tokio::test]
async fn a_records_tags_give_its_players_title_and_result() {
    let app = App::start().await;
    let record = app.new_game(json!({"mode": "record", "tags": {"Event": "初赛", "Site": "北京"}})).await;
    let tags = json!({"Event": "决赛", "Red": "胡荣华", "Site": null, "Result": "红胜"});
    let edited = app.patch(&record.path, json!({"tags": tags})).await.ok();
    assert_has!(edited, {"title": "决赛", "players": {"red": {"name": "胡荣华"}}, "result": {"winner": "red"}});
    assert_eq!(edited["tags"], json!({"Event": "决赛", "Red": "胡荣华", "Result": "1-0"}));
    assert_eq!(app.titles("player=胡榮華&result=first").await, json!(["决赛"]));

    let played = app.new_game(json!({})).await;
    for (path, tags) in [
        (&record.path, json!({"FEN": "x"})),
        (&record.path, json!({"a\"]": "x"})),
        (&record.path, json!({"Result": "好"})),
        (&played.path, json!({"Red": "甲"})),
    ] {
        assert_has!(app.patch(path, json!({"tags": tags})).await.refused(422, "invalid_request"), {"field": "tags"});
    }
    app.post("/v1/games", json!({"mode": "record", "level": 3})).await.refused(422, "invalid_request");
}
