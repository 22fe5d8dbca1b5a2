//! Just enough HTTP to load our own server, at so little cost that the client does not crowd it out.

use std::net::SocketAddr;

use anyhow::{Context, ensure};
use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::net::TcpStream;

pub struct Client(BufReader<TcpStream>);

impl Client {
    pub async fn connect(address: SocketAddr) -> anyhow::Result<Client> {
        let stream = TcpStream::connect(address).await?;
        stream.set_nodelay(true)?;
        Ok(Client(BufReader::new(stream)))
    }

    pub async fn send(&mut self, method: &str, path: &str, body: &str) -> anyhow::Result<()> {
        let request = format!(
            "{method} {path} HTTP/1.1\r\nHost: localhost\r\nContent-Length: {}\r\n\r\n{body}",
            body.len()
        );
        Ok(self.0.write_all(request.as_bytes()).await?)
    }

    /// The body of the answer, which must be a success.
    pub async fn call(&mut self, method: &str, path: &str, body: &str) -> anyhow::Result<Vec<u8>> {
        self.send(method, path, body).await?;
        let status = self.line_after("HTTP/1.1 ").await?;
        let mut body = vec![0; self.line_after("content-length: ").await?.parse()?];
        self.line_after("\r\n").await?;
        self.0.read_exact(&mut body).await?;
        ensure!(status.starts_with('2'), "{method} {path}: {}", String::from_utf8_lossy(&body));
        Ok(body)
    }

    /// Creates a game and returns its path.
    pub async fn new_game(&mut self, settings: &str) -> anyhow::Result<String> {
        let game: serde_json::Value =
            serde_json::from_slice(&self.call("POST", "/v1/games", settings).await?)?;
        Ok(format!("/v1/games/{}", game["id"].as_str().context("a game has an id")?))
    }

    pub async fn play(&mut self, game: &str, text: &str) -> anyhow::Result<()> {
        self.call("POST", &format!("{game}/moves"), &format!(r#"{{"move":"{text}"}}"#)).await.map(drop)
    }

    /// Reads on to a line that starts with `prefix`, and returns the rest of it.
    pub async fn line_after(&mut self, prefix: &str) -> anyhow::Result<String> {
        let mut line = String::new();
        while !line.starts_with(prefix) {
            line.clear();
            ensure!(self.0.read_line(&mut line).await? > 0, "the server closed the connection");
        }
        Ok(line[prefix.len()..].trim().to_owned())
    }
}
