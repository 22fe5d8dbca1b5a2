//! A tournament, as its arbiter reaches it.

use serde_json::{Value, json};

use super::client::Reply;
use super::{Client, Game, path_of};

#[derive(Clone)]
pub struct Tournament {
    pub arbiter: Client,
    pub path: String,
    /// The answer that created it.
    pub first: Value,
}

/// A board at which two players with accounts meet.
pub struct OnlineBoard {
    pub tournament: Tournament,
    pub pairing: Value,
    pub red: Game,
    pub black: Game,
    pub arbiters: Game,
}

impl Tournament {
    pub async fn new(server: &Client, mut plan: Value) -> Tournament {
        plan["name"] = json!("校赛");
        let arbiter = server.new_player("裁判").await;
        let first = arbiter.post("/v1/tournaments", plan).await.ok();
        Tournament { arbiter, path: path_of("tournaments", &first), first }
    }

    pub fn at(&self, rest: &str) -> String {
        format!("{}/{rest}", self.path)
    }

    pub async fn get(&self, rest: &str) -> Reply {
        self.arbiter.get(&self.at(rest)).await
    }

    pub async fn post(&self, rest: &str, body: Value) -> Reply {
        self.arbiter.post(&self.at(rest), body).await
    }

    /// Their ids.
    pub async fn enter_names(&self, names: &[&str]) -> Vec<Value> {
        let mut ids = Vec::new();
        for name in names {
            ids.push(self.post("entrants", json!({"name": name})).await.ok()["id"].clone());
        }
        ids
    }

    pub async fn join(&self, player: &Client) -> Reply {
        player.post(&self.at("entrants"), json!({"invite": self.first["invite"]})).await
    }

    pub async fn pair(&self) -> Vec<Value> {
        self.post("rounds", json!({})).await.ok()["pairings"].as_array().unwrap().clone()
    }

    pub async fn put(&self, pairing: &Value, body: Value) -> Reply {
        self.arbiter.put(&self.at(&format!("pairings/{}", pairing["id"].as_str().unwrap())), body).await
    }

    pub async fn points(&self) -> Value {
        let rows = self.get("standings").await.ok()["items"].as_array().unwrap().clone();
        rows.into_iter()
            .map(|row| (row["name"].as_str().unwrap().to_owned(), row["points"].clone()))
            .collect()
    }
}

impl OnlineBoard {
    /// The one board of a tournament of 红方 and 黑方, who have ten minutes each.
    pub async fn new(server: &Client, is_rated: bool) -> OnlineBoard {
        let tournament = Tournament::new(
            server,
            json!({"system": "round_robin", "rated": is_rated, "clock": {"initial_ms": 600_000}}),
        )
        .await;
        let (red, black) = (server.new_member("红方").await, server.new_member("黑方").await);
        tournament.join(&red).await.ok();
        tournament.join(&black).await.ok();
        let pairing = tournament.pair().await.remove(0);
        let arbiters = tournament.arbiter.game(json!({"id": pairing["game"]}));
        OnlineBoard {
            red: arbiters.seen_by(&red),
            black: arbiters.seen_by(&black),
            arbiters,
            pairing,
            tournament,
        }
    }

    pub async fn rule(&self, ruling: Value) -> Reply {
        self.arbiters.post("arbiter", ruling).await
    }

    pub async fn result(&self) -> Value {
        self.tournament.get("rounds/1").await.ok()["pairings"][0]["result"].clone()
    }
}
