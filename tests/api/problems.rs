//! Problems that a teacher sets, and the pupils' tries.

use qiju::http::Policy;
use qiju::service::Limits;
use serde_json::{Value, json};

use crate::endgames::{ELEPHANT, SOLDIER};
use crate::support::{App, Client, Game, MATING_GAME, assert_has, log, path_of};

async fn app() -> App {
    App::with_tables(Policy::default(), Limits::default()).await
}

pub struct Homework {
    teacher: Client,
    path: String,
    source: Value,
}

impl Homework {
    /// By default, to win with the soldier.
    pub async fn set(app: &App, changes: Value) -> Homework {
        let mut save = json!({"name": "作业", "fen": SOLDIER, "goal": "win"});
        save.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
        Homework::share(app.new_player("师").await, save).await
    }

    async fn share(teacher: Client, save: Value) -> Homework {
        let save = teacher.post("/v1/saves", save).await.ok();
        let path = path_of("saves", &save);
        let key = teacher.post(&format!("{path}/share"), json!({})).await.ok()["key"].clone();
        Homework { teacher, path, source: json!({"save": save["id"], "key": key}) }
    }

    pub async fn attempt(&self, pupil: &Client) -> Game {
        pupil.new_game(json!({"from": self.source})).await
    }

    fn with_key(&self, route: &str) -> String {
        format!("{}{route}?key={}", self.path, self.source["key"].as_str().unwrap())
    }

    async fn attempts(&self) -> Value {
        self.teacher.get(&format!("{}/attempts", self.path)).await.ok()["items"].clone()
    }
}

#[tokio::test]
async fn a_try_fails_on_the_move_that_spoils_it_and_the_teacher_sees_it_all() {
    let app = app().await;
    let (homework, pupil) = (Homework::set(&app, json!({})).await, app.new_player("生").await);
    let game = homework.attempt(&pupil).await;
    assert_has!(game.first, {"yours": true, "you": ["red"], "players": {"black": {"level": 10}}, "goal": {"state": "open", "save": homework.source["save"]}});
    assert_has!(game.play("d7d8").await.ok(), {"goal": {"state": "failed", "lost_at": 1, "best": "f0e0"}});
    assert_has!(homework.attempts().await, [{"player": {"name": "生"}, "game": game.first["id"], "state": "failed", "lost_at": 1}]);

    app.pass_time(1);
    let again = pupil.game(game.act("restart").await.ok());
    assert_has!(again.play("d7c7").await.ok(), {"ply": 2, "goal": {"state": "open", "lost_at": null}});
    again.act("undo").await.ok();
    let hint = again.act("hint").await.ok();
    assert_has!(again.play(hint["move"].as_str().unwrap()).await.ok(), {"goal": {"state": "achieved"}});
    homework.attempt(&homework.teacher).await;
    assert_has!(homework.attempts().await, [{"state": "achieved", "hints": 1, "undos": 1}, {"state": "failed", "hints": 0}]);

    let watched = again.seen_by(&homework.teacher);
    assert_has!(watched.get("").await.ok(), {"yours": false, "you": []});
    assert_has!(watched.get("/replay").await.ok(), {"frames": [{}, {"move": "f0e0"}]});
    watched.act("undo").await.refused(404, "not_found");
    again.seen_by(&app.new_player("客").await).get("").await.refused(404, "not_found");
    homework.teacher.delete(&homework.path).await.ok();
    watched.get("").await.refused(404, "not_found");
    assert_has!(again.act("restart").await.ok(), {"goal": {"state": "open"}});
}

#[tokio::test]
async fn problems_are_listed_apart_from_other_saves() {
    let app = app().await;
    let Homework { teacher, .. } = Homework::set(&app, json!({})).await;
    teacher.post("/v1/saves", json!({"name": "残局", "fen": SOLDIER})).await.ok();
    assert_eq!(teacher.listed("/v1/saves?problem=true", "name").await, json!(["作业"]));
    assert_eq!(teacher.listed("/v1/saves?problem=false", "name").await, json!(["残局"]));
}

#[tokio::test]
async fn a_draw_is_lost_by_a_losing_move_until_that_is_taken_back() {
    let app = app().await;
    let homework = Homework::set(&app, json!({"fen": ELEPHANT, "goal": "draw"})).await;
    let game = homework.attempt(&app.new_player("生").await).await;
    let truth = app.post("/v1/endgame", json!({"fen": ELEPHANT})).await.ok();
    let slip = truth["moves"].as_array().unwrap().iter().find(|one| one["verdict"] == "loss").unwrap();
    let goal = game.play(slip["move"].as_str().unwrap()).await.ok()["goal"].clone();
    assert_has!(goal, {"state": "failed", "lost_at": 1});
    assert_has!(game.act("undo").await.ok(), {"goal": {"state": "open", "lost_at": null, "best": null}});

    let mut position = game.play(goal["best"].as_str().unwrap()).await.ok();
    while position["result"].is_null() {
        assert_has!(position, {"goal": {"state": "open"}});
        position = game.play(game.act("hint").await.ok()["move"].as_str().unwrap()).await.ok();
    }
    assert_has!(position, {"goal": {"state": "achieved"}});
}

#[tokio::test]
async fn a_move_that_lets_the_computer_capture_into_a_drawn_table_is_the_slip() {
    let app = App::with_tables(Policy::default(), Limits { table_slots: 100_000, ..Limits::default() }).await;
    // Two soldiers win, and the one on the last rank alone does not.
    let homework = Homework::set(&app, json!({"fen": "P8/4k4/9/4P4/9/9/9/9/9/3K5 w"})).await;
    let game = homework.attempt(&app.new_player("生").await).await;
    app.post("/v1/endgame", json!({"fen": SOLDIER})).await.ok();
    let lost = game.play("e6e7").await.ok();
    assert_has!(lost, {"moves": [{}, {"captured": "P"}], "goal": {"state": "failed", "lost_at": 1}});
    assert!(lost["goal"]["best"].is_string());
}

#[tokio::test]
async fn a_solution_and_its_comments_are_hidden_until_a_try_has_ended() {
    let app = app().await;
    let (teacher, pupil) = (app.new_player("师").await, app.new_player("生").await);
    let record = format!("[FEN \"{SOLDIER}\"]\n\n{{secret}} 1. f0e0 {{secret}} 1-0");
    let game = teacher.send("POST", "/v1/imports", record).await.ok()["records"][0]["game"].clone();
    let homework =
        Homework::share(teacher, json!({"name": "作业", "game": game, "goal": "win", "goal_ply": 0})).await;
    let nobody = app.header("host", "example.org");
    let shows_solution = async |reader: &Client| {
        let save = reader.get(&homework.with_key("")).await.ok();
        assert_has!(save, {"goal": "win", "game": null});
        let has_move = log(&save) == ["f0e0"];
        for route in ["/replay", "/export", "/tree"] {
            let reply = reader.get(&homework.with_key(route)).await;
            assert_eq!((reply.status, reply.text().contains("secret")), (200, has_move), "{route}");
        }
        let picture = reader.get(&(homework.with_key("/board.svg") + "&ply=1")).await;
        let mut source = homework.source.clone();
        source["ply"] = json!(1);
        let copy = reader.post("/v1/games", json!({"from": source})).await;
        assert_eq!([picture.status == 200, copy.status == 201], [has_move; 2]);
        has_move
    };

    let attempt = homework.attempt(&pupil).await;
    assert!(shows_solution(&homework.teacher).await && !shows_solution(&pupil).await);
    attempt.act("resign").await.ok();
    assert!(shows_solution(&pupil).await && !shows_solution(&nobody).await);
    assert!(!shows_solution(&app.new_player("客").await).await);

    homework.teacher.delete(&format!("{}/share", homework.path)).await.ok();
    pupil.get(&homework.with_key("")).await.refused(404, "not_found");
    pupil.post("/v1/games", json!({"from": homework.source})).await.refused(404, "not_found");
    assert_has!(homework.attempts().await, [{"state": "failed"}]);
    pupil.delete("/v1/players/me").await.ok();
    assert_eq!(homework.attempts().await, json!([]));
}

#[tokio::test]
async fn a_goal_is_set_moved_and_removed_unless_it_cannot_be_reached() {
    let app = app().await;
    for (mut save, field) in [
        (json!({"fen": ELEPHANT, "goal": "win"}), "goal"),
        (json!({"fen": SOLDIER, "moves": ["f0e0"], "goal": "draw"}), "goal"),
        (json!({"fen": SOLDIER, "goal": "win", "goal_ply": 1}), "goal_ply"),
        (json!({"goal_ply": 0}), "goal_ply"),
    ] {
        save["name"] = json!("作业");
        assert_has!(app.post("/v1/saves", save).await.refused(422, "invalid_request"), {"field": field});
    }
    let path = path_of("saves", &app.post("/v1/saves", json!({"name": "作业", "fen": SOLDIER})).await.ok());
    assert_has!(app.patch(&path, json!({"goal": "win"})).await.ok(), {"goal": "win", "version": 2});
    for variant in ["chess", "gomoku", "jieqi", "chess960"] {
        let game = app.new_game(json!({"variant": variant})).await.first;
        let save = app.patch(&path, json!({"game": game["id"]})).await.ok();
        assert_has!(save, {"goal": "win", "goal_fen": game["fen"]});
        assert_has!(app.new_game(json!({"from": {"save": save["id"]}})).await.first, {"mode": "ai", "goal": {"state": "open"}});
    }
    assert_has!(app.patch(&path, json!({"goal": null})).await.ok(), {"goal": null, "goal_fen": null});
}

#[tokio::test]
async fn a_save_that_has_been_shared_takes_a_token_and_so_does_a_try() {
    let app = app().await;
    let own = Homework::share(Client::clone(&app), json!({"name": "作业"})).await;
    app.owner().await.delete(&format!("{}/share", own.path)).await.ok();
    for (method, route) in
        [("GET", ""), ("GET", "/export"), ("PATCH", ""), ("DELETE", ""), ("POST", "/share")]
    {
        app.send(method, &format!("{}{route}", own.path), "").await.refused(401, "unauthorized");
    }
    for source in [json!({"save": own.source["save"]}), Homework::set(&app, json!({})).await.source] {
        app.post("/v1/games", json!({"from": source})).await.refused(401, "unauthorized");
    }
}

#[tokio::test]
async fn a_shared_game_is_copied_once_it_is_over() {
    let app = app().await;
    let game = app.new_player("甲").await.new_game(json!({"moves": MATING_GAME[..4]})).await;
    let (key, other) = (game.act("share").await.ok()["key"].clone(), app.new_player("乙").await);
    let copy = async |key: &Value| {
        other.post("/v1/games", json!({"from": {"game": game.first["id"], "key": key, "ply": 3}})).await
    };
    copy(&key).await.refused(403, "forbidden");
    game.act("resign").await.ok();
    copy(&json!("guess")).await.refused(404, "not_found");
    assert_eq!(log(&copy(&key).await.ok()), MATING_GAME[..3]);
}

#[tokio::test]
async fn a_solution_that_is_written_into_the_tree_leaves_the_problem_where_it_was() {
    let app = app().await;
    let (homework, pupil) = (Homework::set(&app, json!({})).await, app.new_player("生").await);
    let tree = format!("{}/tree", homework.path);
    let root = homework.teacher.get(&tree).await.ok()["nodes"][0]["id"].clone();
    homework.teacher.post(&tree, json!({"parent": root, "move": "f0e0"})).await.ok();
    assert_eq!(log(&homework.teacher.get(&homework.path).await.ok()), ["f0e0"]);
    assert_has!(pupil.get(&homework.with_key("/tree")).await.ok(), {"nodes": [{"move": null}]});
    assert_has!(pupil.post("/v1/games", json!({"from": homework.source, "mode": "record"})).await.ok(), {"ply": 0});
    assert_has!(homework.attempt(&pupil).await.play("f0e0").await.ok(), {"ply": 1, "goal": {"state": "achieved"}});
}
