//! Just enough HTTP to load our own server, at so little cost that the client does not crowd it out.

use std::net::SocketAddr;
use std::time::{Duration, Instant};

use anyhow::{Context, ensure};
use serde_json::Value;
use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::net::TcpStream;

pub struct Client {
    stream: BufReader<TcpStream>,
    /// A whole header line, or nothing for the owner.
    authorization: String,
}

impl Client {
    pub async fn connect(address: SocketAddr) -> anyhow::Result<Client> {
        let stream = TcpStream::connect(address).await?;
        stream.set_nodelay(true)?;
        Ok(Client { stream: BufReader::new(stream), authorization: String::new() })
    }

    /// Goes on as a new guest.
    pub async fn sign_up(&mut self) -> anyhow::Result<()> {
        let token = text(&self.json("POST", "/v1/players", "").await?["token"])?;
        self.authorization = format!("Authorization: Bearer {token}\r\n");
        Ok(())
    }

    pub async fn send(&mut self, method: &str, path: &str, body: &str) -> anyhow::Result<()> {
        let request = format!(
            "{method} {path} HTTP/1.1\r\nHost: localhost\r\n{}Content-Length: {}\r\n\r\n{body}",
            self.authorization,
            body.len()
        );
        Ok(self.stream.write_all(request.as_bytes()).await?)
    }

    /// The body of the answer, which must be a success.
    pub async fn call(&mut self, method: &str, path: &str, body: &str) -> anyhow::Result<Vec<u8>> {
        self.send(method, path, body).await?;
        let status = self.line_after("HTTP/1.1 ").await?;
        let length =
            if status.starts_with("204") { 0 } else { self.line_after("content-length: ").await?.parse()? };
        let mut body = vec![0; length];
        self.line_after("\r\n").await?;
        self.stream.read_exact(&mut body).await?;
        ensure!(status.starts_with('2'), "{method} {path}: {}", String::from_utf8_lossy(&body));
        Ok(body)
    }

    pub async fn json(&mut self, method: &str, path: &str, body: &str) -> anyhow::Result<Value> {
        Ok(serde_json::from_slice(&self.call(method, path, body).await?)?)
    }

    /// How long a request without a body takes.
    pub async fn time(&mut self, method: &str, path: &str) -> anyhow::Result<Duration> {
        let began = Instant::now();
        self.call(method, path, "").await.map(|_| began.elapsed())
    }

    /// Creates a game and returns its path.
    pub async fn new_game(&mut self, settings: &str) -> anyhow::Result<String> {
        Ok(format!("/v1/games/{}", text(&self.json("POST", "/v1/games", settings).await?["id"])?))
    }

    pub async fn play(&mut self, game: &str, text: &str) -> anyhow::Result<()> {
        self.call("POST", &format!("{game}/moves"), &format!(r#"{{"move":"{text}"}}"#)).await.map(drop)
    }

    /// Reads on to a line that starts with `prefix`, and returns the rest of it.
    pub async fn line_after(&mut self, prefix: &str) -> anyhow::Result<String> {
        let mut line = String::new();
        while !line.starts_with(prefix) {
            line.clear();
            ensure!(self.stream.read_line(&mut line).await? > 0, "the server closed the connection");
        }
        Ok(line[prefix.len()..].trim().to_owned())
    }
}

pub fn text(field: &Value) -> anyhow::Result<String> {
    field.as_str().map(String::from).context("an answer lacks a field")
}
