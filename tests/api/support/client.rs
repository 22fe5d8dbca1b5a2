//! A client that checks, of every error, that it is a whole problem document.

use std::net::SocketAddr;
use std::sync::{Arc, Mutex};

use reqwest::header::HeaderMap;
use serde_json::{Value, json};

pub const PASSWORD: &str = "马后炮 and more";

pub fn path_of(kind: &str, item: &Value) -> String {
    format!("/v1/{kind}/{}", item["id"].as_str().unwrap())
}

#[derive(Clone)]
pub struct Client {
    http: reqwest::Client,
    /// Shared with every client made from this one, so that all follow a restarted server.
    address: Arc<Mutex<Option<SocketAddr>>>,
    headers: Vec<(String, String)>,
}

#[must_use]
pub struct Reply {
    pub status: u16,
    pub headers: HeaderMap,
    pub bytes: Vec<u8>,
}

impl Client {
    #[expect(deprecated, reason = "the client wants TLS settings, which no test uses")]
    pub(super) fn new() -> Client {
        let no_tls = rustls::ClientConfig::builder().with_root_certificates(rustls::RootCertStore::empty());
        let http = reqwest::Client::builder().tls_backend_preconfigured(no_tls.with_no_client_auth());
        let http = http.no_proxy().pool_max_idle_per_host(0).build().unwrap();
        Client { http, address: Arc::default(), headers: Vec::new() }
    }

    pub(super) fn point_at(&self, address: SocketAddr) {
        *self.address.lock().unwrap() = Some(address);
    }

    pub fn address(&self) -> SocketAddr {
        self.address.lock().unwrap().unwrap()
    }

    pub fn header(&self, name: &str, value: &str) -> Client {
        let mut client = self.clone();
        client.headers.retain(|(old, _)| old != name);
        client.headers.push((name.to_owned(), value.to_owned()));
        client
    }

    pub fn bearing(&self, token: &Value) -> Client {
        self.header("authorization", &format!("Bearer {}", token.as_str().unwrap()))
    }

    pub async fn open(
        &self,
        method: &str,
        path: &str,
        body: impl Into<Vec<u8>>,
    ) -> reqwest::Result<reqwest::Response> {
        let request = self.http.request(method.parse().unwrap(), format!("http://{}{path}", self.address()));
        self.headers
            .iter()
            .fold(request, |request, (name, value)| request.header(name, value))
            .body(body.into())
            .send()
            .await
    }

    pub async fn send(&self, method: &str, path: &str, body: impl Into<Vec<u8>>) -> Reply {
        let response = self.open(method, path, body).await.unwrap();
        let (status, headers) = (response.status().as_u16(), response.headers().clone());
        let reply = Reply { status, headers, bytes: response.bytes().await.unwrap().to_vec() };
        if status >= 400 {
            assert_eq!(reply.header("content-type"), "application/problem+json", "{method} {path}");
            let problem = reply.json();
            assert_eq!(problem["status"], status);
            assert!(
                ["type", "title", "code", "detail"].iter().all(|key| problem[key].is_string()),
                "{problem}"
            );
        }
        reply
    }

    pub async fn get(&self, path: &str) -> Reply {
        self.send("GET", path, "").await
    }

    pub async fn post(&self, path: &str, body: Value) -> Reply {
        self.send("POST", path, body.to_string()).await
    }

    pub async fn put(&self, path: &str, body: Value) -> Reply {
        self.send("PUT", path, body.to_string()).await
    }

    pub async fn patch(&self, path: &str, body: Value) -> Reply {
        self.send("PATCH", path, body.to_string()).await
    }

    pub async fn delete(&self, path: &str) -> Reply {
        self.send("DELETE", path, "").await
    }

    pub async fn new_player(&self, name: &str) -> Client {
        self.bearing(&self.post("/v1/players", json!({"name": name})).await.ok()["token"])
    }

    /// A player with this username, and the password `PASSWORD`.
    pub async fn new_member(&self, username: &str) -> Client {
        let member = self.new_player(username).await;
        member.put("/v1/players/me/login", json!({"username": username, "password": PASSWORD})).await.ok();
        member
    }

    pub async fn me(&self) -> Value {
        self.get("/v1/players/me").await.ok()
    }

    pub async fn id(&self) -> String {
        self.me().await["id"].as_str().unwrap().to_owned()
    }

    pub fn token(&self) -> &str {
        self.headers.iter().find_map(|(_, value)| value.strip_prefix("Bearer ")).unwrap()
    }

    /// The same caller, at another server.
    pub fn at(&self, server: &Client) -> Client {
        Client { address: server.address.clone(), ..self.clone() }
    }

    /// A game by challenge, as this player, who moves first, and as the other see it.
    pub async fn challenge(&self, other: &Client, mut wish: Value) -> (Game, Game) {
        (wish["opponent"], wish["side"]) = (json!(other.id().await), json!("red"));
        let seek = self.post("/v1/seeks", wish).await.ok();
        let game =
            other.game(other.post(&format!("{}/accept", path_of("seeks", &seek)), json!({})).await.ok());
        (game.seen_by(self), game)
    }

    pub async fn new_game(&self, settings: Value) -> Game {
        self.game(self.post("/v1/games", settings).await.ok())
    }

    pub fn game(&self, first: Value) -> Game {
        Game { client: self.clone(), path: format!("/v1/games/{}", first["id"].as_str().unwrap()), first }
    }

    pub async fn new_collection(&self, fields: Value) -> String {
        self.post("/v1/collections", fields).await.ok()["id"].as_str().unwrap().to_owned()
    }

    /// Imports a file into a new collection, and gives its id with the report.
    pub async fn collect(&self, file: impl AsRef<[u8]>, query: &str) -> (String, Value) {
        let id = self.new_collection(json!({"name": "集"})).await;
        let report =
            self.send("POST", &format!("/v1/imports?collection={id}{query}"), file.as_ref()).await.ok();
        (id, report)
    }

    /// The titles of the first page of a search.
    pub async fn titles(&self, query: &str) -> Value {
        self.listed(&format!("/v1/games?{query}"), "title").await
    }

    /// The values of one field in the first page of a list.
    pub async fn listed(&self, path: &str, field: &str) -> Value {
        self.get(path).await.ok()["items"]
            .as_array()
            .unwrap()
            .iter()
            .map(|item| item[field].clone())
            .collect()
    }
}

impl Reply {
    pub fn header(&self, name: &str) -> &str {
        self.headers.get(name).map_or("", |value| value.to_str().unwrap())
    }

    pub fn text(&self) -> String {
        String::from_utf8_lossy(&self.bytes).into_owned()
    }

    pub fn json(&self) -> Value {
        serde_json::from_slice(&self.bytes).unwrap_or_default()
    }

    #[track_caller]
    pub fn ok(self) -> Value {
        assert!(self.status < 300, "{}", self.text());
        self.json()
    }

    #[track_caller]
    pub fn refused(self, status: u16, code: &str) -> Value {
        assert_eq!((self.status, self.json()["code"].as_str()), (status, Some(code)), "{}", self.text());
        self.json()
    }
}

/// One game, as one client reaches it.
#[derive(Clone)]
pub struct Game {
    pub client: Client,
    pub path: String,
    /// The answer that created it.
    pub first: Value,
}

impl Game {
    pub fn seen_by(&self, client: &Client) -> Game {
        Game { client: client.clone(), ..self.clone() }
    }

    pub async fn read(&self) -> Value {
        self.get("").await.ok()
    }

    pub async fn get(&self, rest: &str) -> Reply {
        self.client.get(&format!("{}{rest}", self.path)).await
    }

    pub async fn post(&self, action: &str, body: Value) -> Reply {
        self.client.post(&format!("{}/{action}", self.path), body).await
    }

    pub async fn act(&self, action: &str) -> Reply {
        self.post(action, json!({})).await
    }

    pub async fn play(&self, text: &str) -> Reply {
        self.post("moves", json!({"move": text})).await
    }

    pub async fn offer(&self, kind: &str) -> Reply {
        self.post("offers", json!({"kind": kind})).await
    }

    pub async fn save(&self, name: &str) -> Value {
        self.client.post("/v1/saves", json!({"name": name, "game": self.first["id"]})).await.ok()
    }

    /// Reads the game until it has everything in `wanted`.
    pub async fn until(&self, wanted: Value) -> Value {
        super::eventually(async || Some(self.read().await).filter(|game| super::has(game, &wanted))).await
    }
}
