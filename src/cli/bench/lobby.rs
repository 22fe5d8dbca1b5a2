//! A lobby with few players and one with very many. The two servers take turns, so that both meet the same noise.

use std::path::Path;

use rand::RngExt;
use serde_json::json;

use super::client::Client;
use super::{Latencies, Server, comparison};
use crate::game::{PlayerId, Rating, Time};
use crate::rules::Variant;
use crate::service::{Limits, Options};
use crate::store::{Player, Role, Store, StoreError};

const FEW_SEEKS: usize = 10;
const FEW_PLAYERS: usize = 10_000;
const PLAYERS_AT_ONCE: usize = 5_000;
const ROUNDS: usize = 500;

pub async fn idle_streams(server: &Server, count: usize) -> anyhow::Result<String> {
    let mut streams = Vec::new();
    for _ in 0..count {
        let mut player = Client::connect(server.address).await?;
        player.sign_up().await?;
        player.send("GET", "/v1/players/me/events", "").await?;
        player.line_after("event: ready").await?;
        streams.push(player);
    }
    Ok(format!("{count} players, each with a stream open: {}", server.footprint()))
}

pub async fn seeks(folder: &Path, count: usize) -> anyhow::Result<String> {
    let other_clock = |number: usize| json!({"clock": {"initial_ms": 60_000 + number}}).to_string();
    let other_ratings = |_| json!({"rating_range": [2_000, 2_500]}).to_string();
    let mut report =
        format!("median milliseconds to be paired beside {FEW_SEEKS} and {count} seeks, and their ratio");
    for (name, unfit) in [
        ("for other clocks", &other_clock as &dyn Fn(usize) -> String),
        ("for other ratings", &other_ratings),
    ] {
        let large = crowded(folder, count, unfit).await?;
        let mut lobbies = [crowded(folder, FEW_SEEKS, unfit).await?, large];
        let mut times = [Latencies::default(), Latencies::default()];
        for _ in 0..ROUNDS {
            for ((_, [first, second]), times) in lobbies.iter_mut().zip(&mut times) {
                first.call("POST", "/v1/seeks", "").await?;
                times.0.push(second.time("POST", "/v1/seeks").await?);
            }
        }
        report += &comparison(name, times);
    }
    Ok(report)
}

/// A server with so many open seeks, and two players who have none.
async fn crowded(
    folder: &Path,
    count: usize,
    seek: &dyn Fn(usize) -> String,
) -> anyhow::Result<(Server, [Client; 2])> {
    let server = Server::start(folder)?;
    let mut client = Client::connect(server.address).await?;
    for number in 0..count {
        if number % Limits::default().open_seeks_per_player == 0 {
            client.sign_up().await?;
        }
        client.call("POST", "/v1/seeks", &seek(number)).await?;
    }
    let mut pair = [client, Client::connect(server.address).await?];
    for player in &mut pair {
        player.sign_up().await?;
    }
    Ok((server, pair))
}

pub async fn leaderboard(folder: &Path, players: usize) -> anyhow::Result<String> {
    eprintln!("Storing {players} players, which can take minutes.");
    let servers = [rated(folder, FEW_PLAYERS).await?, rated(folder, players).await?];
    let mut clients =
        [Client::connect(servers[0].address).await?, Client::connect(servers[1].address).await?];
    let mut report =
        format!("median milliseconds with {FEW_PLAYERS} and with {players} players, and their ratio");
    for (name, path) in [
        ("the first page", "/v1/leaderboard"),
        ("with provisional ratings", "/v1/leaderboard?provisional=true"),
    ] {
        let mut times = [Latencies::default(), Latencies::default()];
        for _ in 0..ROUNDS {
            for (client, times) in clients.iter_mut().zip(&mut times) {
                times.0.push(client.time("GET", path).await?);
            }
        }
        report += &comparison(name, times);
    }
    Ok(report)
}

/// The ratings are written, not played for. One in ten is settled.
async fn rated(folder: &Path, players: usize) -> anyhow::Result<Server> {
    let (server, now) = (Server::start(folder)?, (Options::default().clock)());
    let store = Store::open(&server.database(), Role::Tool, drop).await?;
    for first in (0..players).step_by(PLAYERS_AT_ONCE) {
        let some = Vec::from_iter(
            (first..players.min(first + PLAYERS_AT_ONCE)).map(|number| rated_player(number, now)),
        );
        store
            .transact(async |mut tx| {
                for (player, rating) in some {
                    tx.insert_player(&player).await?;
                    tx.set_rating(&player.id, Variant::Xiangqi, rating).await?;
                }
                Ok::<_, StoreError>(())
            })
            .await?;
    }
    store.close().await;
    Ok(server)
}

fn rated_player(number: usize, now: Time) -> (Player, Rating) {
    let (chance, deviation) = (&mut rand::rng(), if number.is_multiple_of(10) { 60.0 } else { 200.0 });
    let rating = Rating {
        value: chance.random_range(800.0..2_600.0),
        deviation,
        games: 20,
        at: now,
        ..Rating::NEWCOMER
    };
    (Player::guest(PlayerId::random(chance), Some(format!("棋手{number}")), now), rating)
}
