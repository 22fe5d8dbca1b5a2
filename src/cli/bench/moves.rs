//! Durable moves a second.

use std::time::{Duration, Instant};

use futures_util::future::try_join_all;
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::SliceRandom;

use super::client::Client;
use super::{Latencies, Server};
use crate::rules::{Board as _, History, MoveText, xiangqi};

pub const CLIENTS: usize = 64;
pub const SECONDS: u64 = 10;

/// About the length of a real game.
const PLIES: usize = 80;

/// Random xiangqi moves that do not end the game, always the same ones.
pub fn long_game(plies: usize) -> Vec<MoveText> {
    let mut chance = Xoshiro256PlusPlus::seed_from_u64(1);
    let mut game =
        History::new(xiangqi::Board::from_fen(xiangqi::START_FEN).expect("the usual start is valid"));
    while game.moves().len() < plies {
        let (board, mut moves) = (*game.board(), game.board().legal_moves());
        moves.shuffle(&mut chance);
        // Captures are kept for when the move limit draws near, so that the pieces last.
        moves.sort_by_key(|&mv| board.captured(mv).is_some() != (board.quiet_plies() > 80));
        let goes_on = |mv| {
            let mut next = game.clone();
            next.push(mv);
            next.verdict().is_none().then_some(next)
        };
        game = moves
            .into_iter()
            .find_map(goes_on)
            .unwrap_or_else(|| game.until(game.moves().len().saturating_sub(2)));
    }
    game.texts().to_vec()
}

pub async fn measure(server: &Server, clients: usize, length: Duration) -> anyhow::Result<String> {
    let (moves, began) = (long_game(PLIES), Instant::now());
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
    let latencies = Latencies(try_join_all((0..clients).map(|_| play_on())).await?.concat());
    let rate = latencies.0.len() as f64 / began.elapsed().as_secs_f64();
    Ok(format!("{rate:.0} durable moves a second from {clients} clients: {latencies}"))
}
