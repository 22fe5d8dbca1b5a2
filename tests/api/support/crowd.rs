//! Players who carry on through any fault as a good client does: they send the same request until it is answered.

use std::cell::Cell;

use futures_util::future::join_all;
use serde_json::json;

use super::{Client, Game, MATING_GAME, eventually, log};

pub struct Crowd {
    games: Vec<Game>,
    acknowledged: Cell<usize>,
    /// How many moves each game may make so far, so that no game is over before the faults are.
    allowed: Cell<usize>,
}

impl Crowd {
    pub async fn gather(server: &Client, games: usize) -> Crowd {
        let games = join_all((0..games).map(|_| server.new_game(json!({})))).await;
        Crowd { games, acknowledged: Cell::new(0), allowed: Cell::new(0) }
    }

    /// Plays every game to its end, with each attempt going to the next server, while `faults` runs. Each answer
    /// must hold exactly the moves sent so far, so none can have been lost or doubled.
    pub async fn play(&self, servers: &[Client], faults: impl Future<Output = ()>) {
        let play_out = async |game: &Game| {
            let mut servers = servers.iter().cycle();
            for (ply, text) in MATING_GAME.into_iter().enumerate() {
                let (key, body) = (format!("{}/{ply}", game.path), json!({"move": text}).to_string());
                let answer = eventually(async || {
                    let client = Some(servers.next()?.header("idempotency-key", &key))
                        .filter(|_| ply < self.allowed.get())?;
                    let response =
                        client.open("POST", &format!("{}/moves", game.path), body.clone()).await.ok()?;
                    Some(response).filter(|response| response.status() != 503)?.json().await.ok()
                })
                .await;
                assert_eq!(log(&answer), MATING_GAME[..=ply]);
                self.acknowledged.update(|count| count + 1);
            }
        };
        let faults = async {
            faults.await;
            self.allowed.set(MATING_GAME.len());
        };
        tokio::join!(join_all(self.games.iter().map(play_out)), faults);
    }

    /// Returns once the games have made this many moves on average, with more on their way.
    pub async fn reaches(&self, ply: usize) {
        self.allowed.set(ply + 3);
        eventually(async || (self.acknowledged.get() >= ply * self.games.len()).then_some(())).await;
    }
}
