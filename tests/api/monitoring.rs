//! Metrics, request ids and the log.

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use serde_json::{Value, json};

use crate::events::Stream;
use crate::support::{App, Database, Process, assert_has};

#[tokio::test]
async fn metrics_count_by_route_and_are_only_at_their_own_address() {
    let database = Database::new().await;
    let mut server = Process::spawn(Process::command(&database).args(["--metrics-listen", "127.0.0.1:0"]));
    let url =
        server.output.find_map(|line| Some(line.ok()?.strip_prefix("Metrics are at ")?.to_owned())).unwrap();
    let game = server.new_game(json!({"mode": "ai", "level": 1})).await;
    let _stream = Stream::open(&game, "").await;
    game.play("h2e2").await.ok();
    server.get("/metrics").await.refused(404, "not_found");

    let scraper = reqwest::Client::builder().no_proxy().build().unwrap();
    let text = scraper.get(url).send().await.unwrap().text().await.unwrap();
    for line in [
        r#"qiju_requests_total{method="POST",route="/v1/games/{id}/moves",status="200"} 1"#,
        r#"qiju_requests_total{method="GET",route="",status="404"} 1"#,
        r#"qiju_pool_jobs_total{priority="reply"} 1"#,
        "qiju_streams 1",
        "qiju_failed_writes_total 0",
        "# TYPE qiju_commit_batch_writes histogram",
        "# TYPE qiju_searches gauge",
    ] {
        assert!(text.lines().any(|found| found == line), "{line} is not in {text}");
    }
}

#[tokio::test]
async fn every_answer_has_a_request_id_which_is_the_callers_if_it_is_plain() {
    let app = App::start().await;
    let id = async |sent: &str| {
        app.header("x-request-id", sent).get("/nowhere").await.header("x-request-id").to_owned()
    };
    assert_eq!(id("proxy-17").await, "proxy-17");
    let made = [id("two words").await, id(&"x".repeat(65)).await];
    assert!(made[0] != made[1] && made.iter().all(|id| id.len() == 16), "{made:?}");
}

#[tokio::test]
async fn the_json_log_names_the_request_and_its_route_but_not_its_address() {
    let database = Database::new().await;
    let mut command = Process::command(&database);
    let mut server =
        Process::spawn(command.args(["--log", "qiju=debug", "--log-format", "json"]).stderr(Stdio::piped()));
    let reply = server.get("/v1/invites/secret").await;
    let line = BufReader::new(server.child.stderr.take().unwrap()).lines().next().unwrap().unwrap();
    let entry: Value = serde_json::from_str(&line).unwrap();
    assert_has!(entry, {"route": "/v1/invites/{code}", "status": 404, "span": {"request_id": reply.header("x-request-id")}});
    assert!(!line.contains("secret"));
}
