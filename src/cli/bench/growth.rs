//! A small and a large database side by side. They take turns, so that both meet the same noise.
//!
//! One player owns every game, which is the worst case for lists.

use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::Context;
use rand::seq::IndexedRandom;

use super::client::Client;
use super::games::long_game;
use super::{Latencies, Server, comparison};
use crate::rules::{MoveText, Variant};

const FEW_GAMES: usize = 10_000;
const GAMES_PER_IMPORT: usize = 10_000;
const PLIES: usize = 80;
const LIVE_GAMES: usize = 50;
const ROUNDS: usize = 1_000;
const STARTS: usize = 21;

const LISTS: [&str; 3] = ["/v1/games", "/v1/games?status=playing", "/v1/games?variant=chess"];

struct Subject {
    server: Server,
    client: Client,
    stored: Vec<String>,
    live: Vec<String>,
}

impl Subject {
    async fn fill(server: Server, games: usize, moves: &[MoveText]) -> anyhow::Result<Subject> {
        let (mut client, mut stored, mut live) =
            (Client::connect(server.address).await?, Vec::new(), Vec::new());
        // The oldest games of all, so a filtered list cannot find them by luck.
        for _ in 0..LIVE_GAMES {
            live.push(client.new_game("").await?);
            client.new_game(r#"{"variant": "chess"}"#).await?;
        }
        let words: Vec<_> = moves.iter().map(MoveText::as_str).collect();
        let record = format!("[Event \"Benchmark\"]\n\n{} 1-0\n\n", words.join(" "));
        while stored.len() < games {
            let file = record.repeat(GAMES_PER_IMPORT.min(games - stored.len()));
            let report: serde_json::Value =
                serde_json::from_slice(&client.call("POST", "/v1/imports", &file).await?)?;
            for record in report["records"].as_array().context("an import lists its records")? {
                stored
                    .push(format!("/v1/games/{}", record["game"].as_str().context("a record was refused")?));
            }
        }
        Ok(Subject { server, client, stored, live })
    }

    /// The times of a move, a read and each list.
    async fn round(&mut self, round: usize, moves: &[MoveText]) -> anyhow::Result<Vec<Duration>> {
        let began = Instant::now();
        self.client.play(&self.live[round % LIVE_GAMES], &moves[round / LIVE_GAMES]).await?;
        let mut times = vec![began.elapsed()];
        let any_game = self.stored.choose(&mut rand::rng()).context("no game is stored")?;
        for path in [any_game.as_str()].into_iter().chain(LISTS) {
            times.push(self.client.time("GET", path).await?);
        }
        Ok(times)
    }
}

pub async fn measure(folder: &Path, games: usize) -> anyhow::Result<String> {
    let moves = long_game(Variant::Xiangqi, PLIES);
    eprintln!("Storing {games} games, which can take minutes.");
    // The large one comes first, since the small one's connection would not stay open for so long.
    let large = Subject::fill(Server::start(folder)?, games, &moves).await?;
    let mut subjects = [Subject::fill(Server::start(folder)?, FEW_GAMES, &moves).await?, large];

    let names = ["a move", "a read"].into_iter().chain(LISTS).chain(["start-up"]);
    let mut rows: Vec<(_, [Latencies; 2])> = names.map(|name| (name, Default::default())).collect();
    for round in 0..ROUNDS {
        for (size, subject) in subjects.iter_mut().enumerate() {
            let times = subject.round(round, &moves).await?;
            rows.iter_mut().zip(times).for_each(|((_, row), time)| row[size].0.push(time));
        }
    }
    let (_, starts) = rows.last_mut().context("there are rows")?;
    for _ in 0..STARTS {
        for (size, subject) in subjects.iter_mut().enumerate() {
            starts[size].0.push(subject.server.restart()?);
        }
    }

    let title = format!("median milliseconds with {FEW_GAMES} and with {games} games, and their ratio");
    Ok(rows.into_iter().fold(title, |report, (name, times)| report + &comparison(name, times)))
}
