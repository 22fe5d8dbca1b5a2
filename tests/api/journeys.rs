//! The main job, from start to end, once for each variant.

use qiju::rules::Variant;
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use serde_json::{Value, json};

use crate::support::{App, assert_has, log};

fn any_move(game: &Value, chance: &mut Xoshiro256PlusPlus) -> String {
    game["legal_moves"].as_array().unwrap().choose(chance).unwrap().as_str().unwrap().to_owned()
}

#[tokio::test]
async fn every_variant_is_played_saved_reopened_and_replayed() {
    let mut app = App::start().await;
    let mut chance = Xoshiro256PlusPlus::seed_from_u64(1);
    for variant in app.get("/v1/variants").await.ok()["items"].as_array().unwrap() {
        let (first, second) = (&variant["sides"][0], &variant["sides"][1]);
        let game = app
            .new_game(json!({"variant": variant["id"], "mode": "ai", "level": 2, "seed": 5, "undo": "free"}))
            .await;
        assert_has!(game.first, {"variant": variant["id"], "turn": first, "you": [first], "status": "playing"});

        let offered = game.get("/legal-moves").await.ok()["items"][0].clone();
        let answered = game.play(offered["notation"].as_str().unwrap()).await.ok();
        assert!(answered["ply"] == 2 && log(&answered)[0].starts_with(offered["move"].as_str().unwrap()));
        game.play("?").await.refused(422, "unreadable_move");
        let halfway = game.play(&any_move(&answered, &mut chance)).await.ok();
        let save = game.save("残局").await;
        assert_has!(game.act("undo").await.ok(), {"fen": answered["fen"], "undone": log(&halfway)[2..]});
        assert_has!(game.act("resign").await.ok(), {"result": {"winner": second, "reason": "resignation"}});

        app.stop().await;
        app.resume().await;
        let reopened = app.new_game(json!({"from": {"save": save["id"]}})).await;
        assert_has!(reopened.first, {"mode": "ai", "fen": halfway["fen"], "legal_moves": halfway["legal_moves"]});
        assert_has!(reopened.get("/replay").await.ok()["frames"][2], {"ply": 2, "fen": answered["fen"]});
        app.patch(&reopened.path, json!({"mode": "hotseat"})).await.ok();
        reopened.offer("draw").await.ok();
        assert_has!(reopened.act("offers/accept").await.ok(), {"result": {"winner": null, "reason": "agreement"}});
        assert_has!(reopened.act("restart").await.ok(), {"fen": game.first["fen"], "ply": 0});
        assert!(app.header("accept", "text/plain").get(&game.path).await.text().lines().count() > 8);
    }
}

#[tokio::test]
async fn random_games_survive_undo_save_and_reopening() {
    let app = App::start().await;
    let essence = |game: &Value| {
        json!([log(game), game["fen"], game["legal_moves"], game["forbidden"], game["repetition"]])
    };
    for (variant, seed) in Variant::ALL.into_iter().zip(0..) {
        let mut chance = Xoshiro256PlusPlus::seed_from_u64(seed);
        let mut game = app.new_game(json!({"variant": variant, "seed": seed, "undo": "free"})).await;
        let mut states = vec![game.first.clone()];
        for step in 1..=70 {
            let state = game.play(&any_move(states.last().unwrap(), &mut chance)).await.ok();
            if !state["result"].is_null() {
                break;
            }
            states.push(state);
            if step % 10 == 0 {
                game = app.new_game(json!({"from": {"save": game.save("on the way").await["id"]}})).await;
                assert_eq!(essence(&game.first), essence(states.last().unwrap()), "{variant:?} reopened");
                states.truncate(states.len() - 3);
                let undone = game.post("undo", json!({"plies": 3})).await.ok();
                assert_eq!(essence(&undone), essence(states.last().unwrap()), "{variant:?} undone");
            }
        }
    }
}

#[tokio::test]
async fn chess960_draws_its_start_unless_a_seed_fixes_it() {
    let app = App::start().await;
    let start = async |settings| app.new_game(settings).await.first["fen"].to_string();
    let mut drawn = std::collections::HashSet::new();
    for _ in 0..6 {
        drawn.insert(start(json!({"variant": "chess960"})).await);
    }
    assert!(drawn.len() > 1);
    assert_eq!(
        start(json!({"variant": "chess960", "seed": 9})).await,
        start(json!({"variant": "chess960", "seed": 9})).await
    );
}
