//! Analysis, hints, reviews and outside engines.

use qiju::service::Limits;
use serde_json::json;

use crate::support::{App, Events, MATING_GAME, assert_has, eventually, open};

#[tokio::test]
async fn analysis_gives_lines_with_notation_and_refuses_what_passes_its_limits() {
    let app = App::start().await;
    let analysis =
        app.post("/v1/analysis", json!({"moves": MATING_GAME[..24], "depth": 4, "lines": 2})).await.ok();
    assert_has!(analysis, {"depth": 4, "lines": [{"move": "b7e7", "notation": "炮八平五", "score": {"mate": 1}, "pv": ["b7e7"]}, {}]});
    assert_has!(app.post("/v1/analysis", json!({"moves": MATING_GAME})).await.ok(), {"lines": []});
    for field in ["time_ms", "nodes", "depth", "lines"] {
        assert_has!(app.post("/v1/analysis", json!({field: 1_000_000_000})).await.refused(422, "invalid_request"), {"field": field});
    }
}

#[tokio::test]
async fn a_streamed_analysis_deepens_and_ends_with_the_plain_answer() {
    let (app, request) = (App::start().await, json!({"moves": ["h2e2"], "depth": 12, "lines": 2}));
    let (mut events, mut heard) = (Events::of_analysis(&app, request.clone()).await, Vec::new());
    while let Some(event) = events.next().await {
        heard.push(event);
    }
    let (name, last) = heard.pop().unwrap();
    assert_eq!(
        (name.as_str(), &last["lines"]),
        ("done", &app.post("/v1/analysis", request).await.ok()["lines"])
    );
    assert!(heard.iter().all(|(name, so_far)| name == "depth" && so_far["lines"][1]["notation"].is_string()));
    assert!(heard.is_sorted_by(|(_, a), (_, b)| a["depth"].as_u64() < b["depth"].as_u64()), "{heard:?}");

    let mut over = Events::of_analysis(&app, json!({"moves": MATING_GAME})).await;
    assert_has!(over.until("done", json!({})).await, {"lines": []});
    let streaming = app.header("accept", "text/event-stream");
    streaming.post("/v1/analysis", json!({"moves": ["a0a9"]})).await.refused(422, "illegal_move");
}

#[tokio::test]
async fn a_long_analysis_shows_lines_before_it_ends_and_a_hang_up_frees_its_place() {
    let app = App::with(open(), Limits { searches_per_player: 1, ..Limits::default() }).await;
    let player = app.new_player("Analyst").await;
    let quick = async || player.post("/v1/analysis", json!({"depth": 1})).await;
    for position in [
        json!({"time_ms": 30_000}),
        json!({"variant": "gomoku", "moves": ["h8", "a1", "o15"], "time_ms": 30_000}),
    ] {
        let mut events = Events::of_analysis(&player, position).await;
        assert_has!(events.until("depth", json!({})).await, {"lines": [{}]});
        assert_eq!(quick().await.status, 429);
        drop(events);
        eventually(async || Some(quick().await).filter(|reply| reply.status == 200)).await.ok();
    }
}

#[tokio::test]
async fn there_is_no_help_in_an_online_game_until_it_is_over() {
    let app = App::start().await;
    let (red, _) = app.online_game(json!({})).await;
    for reply in [red.act("hint").await, red.act("review").await, red.get("/review").await] {
        reply.refused(403, "forbidden");
    }
    red.act("resign").await.ok();
    red.act("hint").await.refused(409, "game_over");
    assert_eq!(red.act("review").await.status, 202);
    assert_has!(app.new_game(json!({"moves": MATING_GAME[..24]})).await.act("hint").await.ok(), {"move": "b7e7"});
}

#[tokio::test]
async fn a_review_survives_a_restart_and_finds_the_turning_point() {
    let mut app = App::start().await;
    let game = app
        .new_game(json!({"variant": "chess", "moves": ["e4", "e5", "Bc4", "Nc6", "Qh5", "Nf6", "Qxf7"]}))
        .await;
    game.get("/review").await.refused(404, "not_found");
    assert_has!(game.act("review").await.ok(), {"state": "running", "version": 1, "moves": []});
    app.stop().await;
    app.resume().await;
    let review = eventually(async || {
        Some(game.get("/review?lang=zh").await.ok()).filter(|review| review["state"] == "done")
    })
    .await;
    assert_has!(review, {"progress": 1.0, "turning_point": 6});
    for reviewed in review["moves"].as_array().unwrap() {
        assert!(reviewed["label"] != "好棋" || reviewed["move"] == reviewed["best"], "{reviewed}");
    }
    assert_has!(review["moves"][5], {"ply": 6, "score": {"mate": -1}, "grade": "blunder", "label": "漏着"});
    assert_has!(review["moves"][6], {"score": {"mate": 1}, "best": "h5f7", "best_notation": "Qxf7#", "label": "好棋"});
    assert_has!(game.act("review").await.ok(), {"state": "done"});
}

#[cfg(unix)]
mod outside {
    use std::io::Read;
    use std::os::unix::fs::PermissionsExt;
    use std::process::Stdio;

    use serde_json::{Value, json};
    use tempfile::TempDir;

    use crate::support::{Events, Process, assert_has, qiju};

    const GOOD_ANSWER: &str = "echo info depth 7 score 77 pv a1d1 e0e9; echo bestmove a1d1";

    /// A server whose outside engine is a shell script.
    struct Server {
        process: Process,
        _folder: TempDir,
    }

    impl Server {
        /// `cases` say what the script does with a command's first `word` and the `rest`.
        fn with_engine(cases: &str, options: &str) -> Server {
            let folder = TempDir::new().unwrap();
            let path = folder.path().join("engine");
            let script = format!(
                "#!/bin/sh\nwhile read word rest; do case $word in {cases} ucci) echo ucciok;; isready) echo readyok;; esac; done\n"
            );
            std::fs::write(&path, script).unwrap();
            std::fs::set_permissions(&path, std::fs::Permissions::from_mode(0o755)).unwrap();
            let engine = format!("xiangqi={}{options}", path.display());
            let mut command =
                qiju(&["--listen", "127.0.0.1:0", "--log", "warn", "--engine", &engine, "--database"]);
            // Or its positions would be looked up in a table.
            command.env("QIJU_NO_TABLE_BUILDS", "true");
            let process = Process::spawn(command.arg(folder.path().join("qiju.db")).stderr(Stdio::piped()));
            Server { process, _folder: folder }
        }

        /// What it makes of a position where only one move is any good.
        async fn best_line(&self) -> Value {
            let position = json!({"fen": "3k5/9/9/9/9/9/9/9/r2R5/4K4 b", "time_ms": 200});
            self.process.post("/v1/analysis", position).await.ok()["lines"][0].clone()
        }

        fn log(mut self) -> String {
            self.process.kill();
            let mut log = String::new();
            self.process.child.stderr.take().unwrap().read_to_string(&mut log).unwrap();
            log
        }
    }

    #[tokio::test]
    async fn an_outside_engine_is_used_only_while_it_behaves() {
        for (on_go, wanted) in [
            (GOOD_ANSWER, json!({"score": {"cp": 77}, "pv": ["a1d1"]})),
            ("echo bestmove a1a9", json!({"move": "a1d1"})),
            ("exit 1", json!({"move": "a1d1"})),
            (":", json!({"move": "a1d1"})),
        ] {
            assert_has!(Server::with_engine(&format!("go) {on_go};;"), "").best_line().await, wanted);
        }
    }

    #[tokio::test]
    async fn an_outside_engines_lines_are_streamed_if_they_are_legal() {
        let server = Server::with_engine(
            "go) echo info depth 1 score 5 pv a1a9; echo info depth 2 score 9 pv a1d1;;",
            "",
        );
        let position = json!({"fen": "3k5/9/9/9/9/9/9/9/r2R5/4K4 b", "time_ms": 30_000});
        let (name, first) = Events::of_analysis(&server.process, position).await.next().await.unwrap();
        assert_eq!(name, "depth");
        assert_has!(first, {"depth": 2, "lines": [{"move": "a1d1", "score": {"cp": 9}}]});
    }

    #[tokio::test]
    async fn an_outside_engine_is_given_its_options_and_one_that_it_lacks_is_logged() {
        let server = Server::with_engine(
            r#"ucci) ;; uci) echo option name Skill Level type spin; echo uciok;;
            setoption) case $rest in "name Skill Level value "*) level=${rest##* };; esac;;
            go) echo info score cp $level pv a1d1; echo bestmove a1d1;;"#,
            ",Skill Level=17,Treads=2",
        );
        assert_has!(server.best_line().await, {"score": {"cp": 17}});
        let log = server.log();
        assert!(log.contains("Treads") && log.matches("no such option").count() == 1, "{log}");
    }

    #[tokio::test]
    async fn what_an_outside_engine_says_as_it_fails_is_logged() {
        for moment in ["ucci", "go"] {
            let last_words = "echo info string ERROR: no network; echo cannot go on >&2; exit 3";
            let server = Server::with_engine(&format!("{moment}) {last_words};;"), "");
            assert_has!(server.best_line().await, {"move": "a1d1"});
            let log = server.log();
            assert!(
                ["ERROR: no network", "cannot go on", "status: 3"].iter().all(|part| log.contains(part)),
                "{log}"
            );
        }
    }

    #[tokio::test]
    async fn an_outside_engine_that_has_no_move_is_asked_again() {
        // The last answers a `stop` that crossed its move, as UCCI has it.
        for first in [
            "echo nobestmove",
            "echo 'bestmove (none)'",
            "echo bestmove 0000",
            "echo bestmove a1d1; echo nobestmove",
        ] {
            let server = Server::with_engine(
                &format!(r#"go) if [ "$asked" ]; then {GOOD_ANSWER}; else {first}; fi; asked=1;;"#),
                "",
            );
            assert_has!(server.best_line().await, {"move": "a1d1"});
            assert_has!(server.best_line().await, {"score": {"cp": 77}});
        }
    }

    #[test]
    fn fairy_stockfish_plays_with_our_ranks() {
        let program = "/usr/games/fairy-stockfish";
        if !std::path::Path::new(program).exists() {
            assert!(std::env::var_os("CI").is_none(), "CI must have {program}");
            return eprintln!("skipped: {program} is not installed");
        }
        let (variant, patience) = (qiju::rules::Variant::Xiangqi, std::time::Duration::from_secs(30));
        let mut engine = qiju::ai::protocol::Outside::start(
            &mut std::process::Command::new(program),
            variant,
            &[("Threads".into(), "1".into())],
            patience,
        )
        .unwrap();
        let (position, _) = qiju::rules::GameHistory::from_moves(
            qiju::rules::Setup::default(),
            &crate::support::MATING_GAME[..24],
        )
        .unwrap();
        let limits =
            qiju::ai::SearchLimits { depth: 6, lines: 2, ..qiju::ai::SearchLimits::within(patience) };
        let lines = engine.analyse(&position, limits, &false.into()).unwrap().lines;
        assert_eq!(
            (lines.len(), lines[0].moves[0].as_str(), lines[0].score),
            (2, "b7e7", qiju::ai::Assessment::Mate(1))
        );
    }
}
