//! Loading and answering a very long game.

use std::fmt::Write;
use std::time::Instant;

use serde_json::json;

use super::client::Client;
use super::games::long_game;
use super::{Latencies, Server};
use crate::rules::Variant;

const PLIES: usize = 1_000;
const READS: usize = 1_000;

pub async fn measure(server: &Server) -> anyhow::Result<String> {
    let (mut client, mut report) = (Client::connect(server.address).await?, String::new());
    for variant in [Variant::Xiangqi, Variant::Chess] {
        let settings = json!({"variant": variant, "moves": long_game(variant, PLIES)});
        let (game, mut times) = (client.new_game(&settings.to_string()).await?, Latencies::default());
        for _ in 0..READS {
            let began = Instant::now();
            client.call("GET", &game, "").await?;
            times.0.push(began.elapsed());
        }
        writeln!(report, "reading {} at ply {PLIES}: {times}", variant.id())?;
    }
    Ok(report.trim_end().to_owned())
}
