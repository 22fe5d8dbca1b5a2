//! Durable moves a second.

use std::time::{Duration, Instant};

use futures_util::future::try_join_all;

use super::client::Client;
use super::games::long_game;
use super::{Latencies, Server};
use crate::rules::Variant;

pub const CLIENTS: usize = 64;
pub const SECONDS: u64 = 10;

/// About the length of a real game.
const PLIES: usize = 80;

const REPORT_INTERVAL: Duration = Duration::from_secs(60);

pub async fn measure(server: &Server, clients: usize, length: Duration) -> anyhow::Result<String> {
    let (moves, began) = (long_game(Variant::Xiangqi, PLIES), Instant::now());
    let play_on = async || {
        let mut client = Client::connect(server.address).await?;
        let mut times = Vec::new();
        loop {
            let game = client.new_game("").await?;
            for text in &moves {
                let sent = Instant::now();
                if sent - began >= length {
                    return anyhow::Ok(times);
                }
                client.play(&game, text).await?;
                times.push(sent.elapsed());
            }
        }
    };
    let watch = async {
        loop {
            tokio::time::sleep(REPORT_INTERVAL).await;
            eprintln!("after {} s: {}", began.elapsed().as_secs(), server.footprint());
        }
    };
    let latencies = tokio::select! {
        times = try_join_all((0..clients).map(|_| play_on())) => Latencies(times?.concat()),
        never = watch => never,
    };
    let rate = latencies.0.len() as f64 / began.elapsed().as_secs_f64();
    Ok(format!("{rate:.0} durable moves a second from {clients} clients: {latencies}"))
}
