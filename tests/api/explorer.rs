//! The explorer, held to a plain replay of all games.

use std::collections::BTreeMap;

use qiju::rules::{GameHistory, Setup, Variant};
use rand::rngs::Xoshiro256PlusPlus as Chance;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use serde_json::{Value, json};

use crate::support::{App, assert_has, eventually, log};

/// Moves that go there and back on both wings, so that games transpose, repeat and mirror each other.
const FAVOURITES: [(Variant, &str); 3] = [
    (Variant::Xiangqi, "h0g2 g2h0 b0c2 c2b0 h9g7 g7h9 b9c7 c7b9 e3e4 e6e5"),
    (Variant::Chess, "g1f3 f3g1 b1c3 c3b1 g8f6 f6g8 e2e3 e7e6"),
    (Variant::Gomoku, "h8 g7 i7 f5 j5 h11 a15 o15"),
];

struct Known {
    id: String,
    history: GameHistory,
    result: &'static str,
    is_record: bool,
    is_collected: bool,
}

fn next_move(history: &GameHistory, chance: &mut Chance) -> String {
    let favourites = FAVOURITES.iter().find(|(variant, _)| *variant == history.variant()).unwrap().1;
    let legal = history.legal_moves();
    let liked =
        Vec::from_iter(legal.iter().filter(|text| favourites.split(' ').any(|one| one == text.as_str())));
    liked
        .choose(chance)
        .filter(|_| chance.random_bool(0.9))
        .copied()
        .or(legal.choose(chance))
        .unwrap()
        .to_string()
}

fn random_game(variant: Variant, chance: &mut Chance) -> GameHistory {
    let mut history = GameHistory::new(Setup { variant, ..Setup::default() }).unwrap();
    for _ in 0..chance.random_range(1..8) {
        history.play(&next_move(&history, chance)).unwrap();
    }
    history
}

fn mirrored(text: &str, width: usize) -> String {
    text.chars()
        .map(|c| if c.is_ascii_lowercase() { (2 * b'a' + width as u8 - 1 - c as u8) as char } else { c })
        .collect()
}

/// By move, and under "all": the games, and then each result.
fn replayed<'a>(
    games: impl Iterator<Item = &'a Known>,
    asked: &GameHistory,
    mirrors: bool,
) -> BTreeMap<String, [u64; 4]> {
    let (rows, mut counts) = (asked.rows(), BTreeMap::from([("all".to_owned(), [0; 4])]));
    let image = Vec::from_iter(rows.iter().map(|row| String::from_iter(row.chars().rev())));
    for game in games.filter(|game| game.history.variant() == asked.variant()) {
        let first = (0..=game.history.ply()).map(|ply| game.history.until(ply)).find(|stood| {
            stood.turn() == asked.turn() && (stood.rows() == rows || mirrors && stood.rows() == image)
        });
        let Some(first) = first else { continue };
        let next = game.history.texts().get(first.ply());
        let next = next
            .map(|text| if first.rows() == rows { text.to_string() } else { mirrored(text, rows[0].len()) });
        for name in next.into_iter().chain(["all".to_owned()]) {
            let count = counts.entry(name).or_default();
            count[0] += 1;
            ["1-0", "1/2-1/2", "0-1"]
                .iter()
                .zip(1..)
                .for_each(|(&result, place)| count[place] += u64::from(game.result == result));
        }
    }
    counts
}

fn told(answer: &Value) -> BTreeMap<String, [u64; 4]> {
    let counts =
        |of: &Value| ["games", "first_wins", "draws", "second_wins"].map(|name| of[name].as_u64().unwrap());
    let moves = answer["moves"].as_array().unwrap();
    assert!(moves.is_sorted_by_key(|one| -one["games"].as_i64().unwrap()));
    let by_move = moves.iter().map(|one| (one["move"].as_str().unwrap().to_owned(), counts(one)));
    by_move.chain([("all".to_owned(), counts(answer))]).collect()
}

struct Coach {
    app: App,
    collection: String,
    games: Vec<Known>,
    chance: Chance,
}

impl Coach {
    async fn import(&mut self) {
        let (chance, is_collected) = (&mut self.chance, self.games.len().is_multiple_of(2));
        let variant = FAVOURITES.choose(chance).unwrap().0;
        let new = Vec::from_iter((0..*[1, 5, 70, 150].choose(chance).unwrap()).map(|_| {
            (random_game(variant, chance), *["1-0", "1/2-1/2", "0-1", "*"].choose(chance).unwrap())
        }));
        let pgn = |(history, result): &(GameHistory, &str)| {
            let moves = Vec::from_iter(history.texts().iter().map(|text| text.as_str())).join(" ");
            format!("[Event \"e\"]\n[Result \"{result}\"]\n\n1. {moves} {result}\n\n")
        };
        let collection =
            if is_collected { format!("&collection={}", self.collection) } else { String::new() };
        let path = format!("/v1/imports?variant={}&duplicates=keep{collection}", variant.id());
        let report = self.app.send("POST", &path, String::from_iter(new.iter().map(pgn))).await.ok();
        for ((history, result), record) in new.into_iter().zip(report["records"].as_array().unwrap()) {
            let id = record["game"].as_str().unwrap().to_owned();
            self.games.push(Known { id, history, result, is_record: true, is_collected });
        }
    }

    async fn start_game(&mut self) {
        let history = random_game(Variant::Xiangqi, &mut self.chance);
        let game = self.app.new_game(json!({"moves": history.texts()})).await;
        let id = game.first["id"].as_str().unwrap().to_owned();
        self.games.push(Known { id, history, result: "*", is_record: false, is_collected: false });
    }

    async fn change(&mut self, place: usize) {
        let Coach { app, collection, games, chance } = self;
        let known = &mut games[place];
        let (game, ply) = (app.game(json!({"id": known.id})), chance.random_range(..=known.history.ply()));
        let membership = format!("/v1/collections/{collection}/games/{}", known.id);
        let reply = match (chance.random_range(0..6), known.is_record) {
            (0, _) => {
                app.delete(&game.path).await.ok();
                return drop(games.swap_remove(place));
            }
            (1, _) => {
                known.is_collected ^= true;
                app.send(if known.is_collected { "PUT" } else { "DELETE" }, &membership, "").await
            }
            (2, true) => app.patch(&game.path, json!({"tags": {"Result": "0-1"}})).await,
            (kind, true) => {
                let parent = game.get("/tree").await.ok()["nodes"][ply]["id"].clone();
                let text = next_move(&known.history.until(ply), chance);
                let node = game.post("tree", json!({"parent": parent, "move": text})).await.ok();
                let path = format!("{}/tree/{}", game.path, node["id"].as_str().unwrap());
                if kind == 3 {
                    app.delete(&path).await
                } else {
                    app.patch(&path, json!({"promote": true})).await
                }
            }
            (2, false) => game.act("resign").await,
            (3, false) => game.act("undo").await,
            (_, false) => game.play(&next_move(&known.history, chance)).await,
        };
        assert!(reply.status < 300 || reply.status == 409 && !known.is_record, "{}", reply.text());
        let now = game.read().await;
        known.history =
            GameHistory::restore(known.history.variant(), &known.history.start_fen(), log(&now)).unwrap();
        known.result = match (now["result"].is_null(), now["result"]["winner"].as_str()) {
            (true, _) => "*",
            (_, None) => "1/2-1/2",
            (_, Some(winner)) if winner == known.history.variant().colors().0[0].name().en => "1-0",
            _ => "0-1",
        };
    }

    async fn compare(&mut self, place: usize) {
        let (chance, history) = (&mut self.chance, &self.games[place.min(self.games.len() - 1)].history);
        let asked = history.until(chance.random_range(..=history.ply()));
        let (mirrors, in_collection, wants_draws) =
            (chance.random(), chance.random(), chance.random_bool(0.2));
        let mut query = format!("variant={}&fen={}&mirror={mirrors}", asked.variant().id(), asked.fen());
        query.extend(bool::then(in_collection, || format!("&collection={}", self.collection)));
        query.extend(wants_draws.then_some("&result=draw"));
        let games = self.games.iter().filter(|game| {
            (game.is_collected || !in_collection) && (game.result == "1/2-1/2" || !wants_draws)
        });
        let wanted = replayed(games, &asked, mirrors);
        assert_eq!(told(&self.app.get(&format!("/v1/explorer?{query}")).await.ok()), wanted, "{query}");
        assert_has!(self.app.get(&format!("/v1/games?{query}&count=true&limit=1")).await.ok(), {"total": wanted["all"][0]});
    }
}

#[tokio::test]
async fn it_agrees_with_a_plain_replay_after_random_imports_edits_and_deletes() {
    let app = App::start().await;
    let collection = app.new_collection(json!({"name": "集"})).await;
    let mut coach = Coach { app, collection, games: Vec::new(), chance: Chance::seed_from_u64(21) };
    for step in 0..260 {
        if step == 130 {
            // So that the games are of several ranges, and their numbers pass 16 bits.
            coach.app.database.execute("UPDATE players SET numbered = 65500").await;
        }
        let played = Vec::from_iter((0..coach.games.len()).filter(|&place| !coach.games[place].is_record));
        let any = coach.chance.random_range(..coach.games.len().max(1));
        let place = played.choose(&mut coach.chance).filter(|_| step % 3 == 0).map_or(any, |&place| place);
        match step % 20 {
            0 => coach.import().await,
            1 => coach.start_game().await,
            _ => coach.change(place).await,
        }
        coach.compare(place).await;
    }
    let database = &coach.app.database;
    eventually(async || (database.count("jobs").await == 0).then_some(())).await;
    assert!((3..12).contains(&database.count("segments").await), "small segments are taken into larger ones");
    assert_eq!(database.count("buckets WHERE slot / 65536 NOT IN (SELECT id FROM segments)").await, 0);
}

#[tokio::test]
async fn it_names_moves_gives_examples_and_counts_nobody_elses_games() {
    let app = App::guarded().await;
    let (coach, stranger) = (app.new_player("教练").await, app.new_player("客").await);
    coach.collect("1. h2e2 h9g7 1-0\n\n1. h2e2 h7e7 0-1\n\n1. b2e2 b9c7 1/2-1/2\n\n1. h2e2 *", "").await;
    assert_has!(coach.get("/v1/explorer?fen=startpos moves h2e2&mirror=true").await.ok(), {
        "games": 4, "first_wins": 1, "draws": 1, "second_wins": 1,
        "moves": [{"move": "h9g7", "notation": "马8进7", "games": 2, "draws": 1}, {"move": "h7e7", "games": 1}],
        "examples": [{"ply": 1, "found_at": 1}, {"result": {"winner": null}}, {}, {}],
    });
    assert_has!(stranger.get("/v1/explorer").await.ok(), {"games": 0, "moves": [], "examples": []});
}
