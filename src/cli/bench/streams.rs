//! Many open event streams, each on a game of its own.

use std::time::Instant;

use futures_util::future::try_join_all;

use super::client::Client;
use super::{Latencies, Server};

/// Moves are made by this many clients at once, each without a pause.
const MOVERS: usize = 16;

pub async fn measure(server: &Server, count: usize) -> anyhow::Result<String> {
    let mut host = Client::connect(server.address).await?;
    let mut watched = Vec::new();
    for _ in 0..count {
        let (game, mut watcher) = (host.new_game("").await?, Client::connect(server.address).await?);
        watcher.send("GET", &format!("{game}/events"), "").await?;
        watcher.line_after("data: ").await?;
        watched.push((game, watcher));
    }

    let move_in_each = async |games: &mut [(String, Client)]| {
        let mut mover = Client::connect(server.address).await?;
        let mut times = Vec::new();
        for (game, watcher) in games {
            let sent = Instant::now();
            let seen = async { watcher.line_after("data: ").await.map(|_| sent.elapsed()) };
            times.push(tokio::try_join!(mover.play(game, "h2e2"), seen)?.1);
        }
        anyhow::Ok(times)
    };
    let times = try_join_all(watched.chunks_mut(count.div_ceil(MOVERS).max(1)).map(move_in_each)).await?;
    Ok(format!("{count} open streams; from sending a move to its event: {}", Latencies(times.concat())))
}
