//! Reading requests: what is forgiven, and how the rest is refused.

use serde_json::json;

use crate::support::{App, assert_has};

#[tokio::test]
async fn a_bad_field_is_refused_by_name_and_nothing_is_stored() {
    let app = App::start().await;
    for (body, field) in [
        (json!({"levle": 3}), "levle"),
        (json!({"level": 11}), "level"),
        (json!({"level": "3"}), "level"),
        (json!({"variant": "go"}), "variant"),
        (json!({"side": "white"}), "side"),
        (json!({"size": 9}), "size"),
        (json!({"think_ms": 0}), "think_ms"),
        (json!({"moves": ["h2e2", 5]}), "moves[1]"),
        (json!({"title": "长".repeat(201)}), "title"),
        (json!({"title": "a\0b"}), "title"),
        (json!({"clock": {}}), "clock.initial_ms"),
        (json!({"clock": {"initial_ms": u64::MAX}}), "clock.initial_ms"),
        (json!({"from": {}}), "from"),
        (json!({"from": {"save": "x"}, "moves": []}), "from"),
    ] {
        let problem = app.post("/v1/games", body.clone()).await.refused(422, "invalid_request");
        assert_has!(problem, {"field": field});
        assert!(problem["detail"].as_str().unwrap().contains(field), "{body}: {problem}");
    }
    assert_eq!(app.listed("/v1/games", "id").await, json!([]));
    for (query, field) in [
        ("limit=0", "limit"),
        ("limit=x", "limit"),
        ("cursor=x", "cursor"),
        ("notation=x", "notation"),
        ("lang=fr", "lang"),
        ("q=%00", "q"),
    ] {
        assert_has!(app.get(&format!("/v1/games?{query}")).await.refused(422, "invalid_request"), {"field": field});
    }
}

#[tokio::test]
async fn a_body_is_read_in_any_declared_encoding() {
    let app = App::start().await;
    let text = r#"{"moves": ["炮二平五"]}"#;
    let gbk = encoding_rs::GBK.encode(text).0.into_owned();
    let utf16: Vec<u8> = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for (kind, body) in [
        ("text/plain", format!("\u{feff}{text}\r\n").into_bytes()),
        ("application/json", utf16),
        ("application/json; Charset=\"GBK\"", gbk.clone()),
    ] {
        assert_has!(app.header("content-type", kind).send("POST", "/v1/position", body).await.ok(), {"ply": 1});
    }
    let problem = app.send("POST", "/v1/position", gbk).await.refused(400, "malformed_json");
    assert!(problem["detail"].as_str().unwrap().contains("UTF-8"));
}

#[tokio::test]
async fn broken_and_oversized_requests_get_problem_documents() {
    let app = App::start().await;
    for body in [r#"{"levle": "#.to_owned(), "{} {}".to_owned(), "[".repeat(10_000)] {
        app.send("POST", "/v1/games", body).await.refused(400, "malformed_json");
    }
    app.send("POST", "/v1/games", "[]").await.refused(422, "invalid_request");
    assert_has!(app.send("POST", "/v1/games", " ".repeat(300_000)).await.refused(413, "too_large"), {"limit": 262_144});
    app.get("/v1/nothing").await.refused(404, "not_found");
    app.get("/docs/nothing.js").await.refused(404, "not_found");
    let wrong_method = app.send("PUT", "/v1/games", "").await;
    assert_eq!(wrong_method.header("allow"), "GET, POST, HEAD");
    wrong_method.refused(405, "method_not_allowed");
}

#[tokio::test]
async fn a_terminal_gets_a_board_without_the_control_codes_of_a_title() {
    let app = App::start().await;
    let game = app.new_game(json!({"title": "\u{1b}[2J", "moves": ["h2e2"]})).await;
    let text = app.header("accept", "text/plain").get(&format!("{}?lang=zh", game.path)).await.text();
    assert!(
        text.contains("2  ＋ 炮 ＋ ＋[炮]") && text.contains("轮到黑方走棋") && !text.contains('\u{1b}'),
        "{text}"
    );
    assert_has!(app.header("accept", "application/json, text/plain, */*").get(&game.path).await.ok(), {"ply": 1});
}
