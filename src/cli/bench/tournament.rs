//! A large Swiss that is played online: how long each round takes to pair and to start. Its ratings and results are the
//! same in every run.

use std::collections::BTreeSet;
use std::fmt::Write;
use std::time::Instant;

use anyhow::{Context, ensure};
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use serde_json::{Value, json};

use super::Server;
use super::client::{Client, text};

const ROUNDS: usize = 9;
const TEAM_SIZE: usize = 8;
const TIME: u64 = 600_000;

pub async fn measure(server: &Server, entrants: usize) -> anyhow::Result<String> {
    let (mut arbiter, mut player) =
        (Client::connect(server.address).await?, Client::connect(server.address).await?);
    let plan = json!({"name": "Benchmark", "rounds": ROUNDS, "clock": {"initial_ms": TIME}});
    let tournament = arbiter.json("POST", "/v1/tournaments", &plan.to_string()).await?;
    let (path, mut chance) =
        (format!("/v1/tournaments/{}", text(&tournament["id"])?), Xoshiro256PlusPlus::seed_from_u64(0));
    for number in 0..entrants {
        let (name, team, rating) =
            (number.to_string(), (number / TEAM_SIZE).to_string(), chance.random_range(1_000..2_400));
        let entry = json!({"invite": tournament["invite"], "name": name, "team": team, "rating": rating});
        player.sign_up().await?;
        player.call("POST", &format!("{path}/entrants"), &entry.to_string()).await?;
    }

    let mut report = format!(
        "a Swiss of {entrants}: milliseconds to pair a round with its games, and to start its clocks"
    );
    for number in 1..=ROUNDS {
        let began = Instant::now();
        let round = arbiter.json("POST", &format!("{path}/rounds"), "").await?;
        let pairing = began.elapsed().as_millis();
        let boards = Vec::from_iter(
            round["pairings"].as_array().into_iter().flatten().filter(|board| board["game"].is_string()),
        );
        for game in games(&mut arbiter, &boards).await? {
            ensure!(
                game["clock"]["running"].is_null() && game["clock"]["move_remaining_ms"] == TIME,
                "a clock ran early"
            );
        }
        let starting = arbiter.time("POST", &format!("{path}/rounds/{number}/start")).await?.as_millis();
        let starts =
            games(&mut arbiter, &boards).await?.into_iter().map(|game| text(&game["rulings"][0]["at"]));
        let instants = starts.collect::<anyhow::Result<BTreeSet<_>>>()?.len();
        write!(
            report,
            "\nround {number}{pairing:>8}{starting:>8}   {} games, started at {instants} instant",
            boards.len()
        )?;
        for board in boards {
            let result = ["first", "first", "draw", "second", "second"]
                .choose(&mut chance)
                .context("there are results")?;
            arbiter
                .call(
                    "PUT",
                    &format!("{path}/pairings/{}", text(&board["id"])?),
                    &json!({"result": result}).to_string(),
                )
                .await?;
        }
    }
    Ok(report)
}

async fn games(arbiter: &mut Client, boards: &[&Value]) -> anyhow::Result<Vec<Value>> {
    let mut games = Vec::new();
    for board in boards {
        games.push(arbiter.json("GET", &format!("/v1/games/{}", text(&board["game"])?), "").await?);
    }
    Ok(games)
}
