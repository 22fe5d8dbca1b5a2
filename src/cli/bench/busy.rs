//! Play between people while one player has every thread searching, and as many searches waiting as one may.

use std::time::{Duration, Instant};

use futures_util::future::try_join_all;

use super::client::Client;
use super::games::long_game;
use super::{Latencies, Server};
use crate::rules::Variant;
use crate::service::Limits;

const PLAYERS: usize = 8;
const PLIES: usize = 120;
const PAUSE: Duration = Duration::from_millis(20);

pub async fn measure(server: &Server) -> anyhow::Result<String> {
    let (cores, mut waiting) = (std::thread::available_parallelism()?.get(), Vec::new());
    for _ in 0..cores + Limits::default().queued_jobs / 2 {
        let mut client = Client::connect(server.address).await?;
        client.send("POST", "/v1/analysis", r#"{"time_ms": 30000}"#).await?;
        waiting.push(client);
    }
    // Replies have threads of their own.
    let long_reply = r#"{"mode": "ai", "side": "black", "level": 10, "think_ms": 30000}"#;
    Client::connect(server.address).await?.call("POST", "/v1/games?wait=false", long_reply).await?;

    let moves = long_game(Variant::Xiangqi, PLIES);
    let play = async || {
        let mut client = Client::connect(server.address).await?;
        let (game, mut times) = (client.new_game("").await?, Vec::new());
        for text in &moves {
            tokio::time::sleep(PAUSE).await;
            let began = Instant::now();
            client.play(&game, text).await?;
            let played = Instant::now();
            client.call("GET", &game, "").await?;
            times.push((played - began, played.elapsed()));
        }
        anyhow::Ok(times)
    };
    let (moves, reads) = try_join_all((0..PLAYERS).map(|_| play())).await?.into_iter().flatten().unzip();
    Ok(format!("with the pool full, a move: {}; a read: {}", Latencies(moves), Latencies(reads)))
}
