//! Readers of server-sent events and of the WebSocket.

use std::time::Duration;

use futures_util::{SinkExt, StreamExt};
use serde_json::Value;
use tokio::net::TcpStream;
use tokio::time::timeout;
use tokio_tungstenite::tungstenite::Message;
use tokio_tungstenite::{WebSocketStream, client_async};

use super::{Client, has};

/// Only there to end a test that has failed.
const PATIENCE: Duration = Duration::from_secs(40);

pub struct Events {
    response: reqwest::Response,
    unread: Vec<u8>,
}

impl Events {
    pub async fn open(client: &Client, path: &str) -> Events {
        Events::of(client.open("GET", path, "").await.unwrap())
    }

    pub async fn of_analysis(client: &Client, request: Value) -> Events {
        let client = client.header("accept", "text/event-stream");
        Events::of(client.open("POST", "/v1/analysis", request.to_string()).await.unwrap())
    }

    fn of(response: reqwest::Response) -> Events {
        assert_eq!(response.headers()["content-type"], "text/event-stream");
        Events { response, unread: Vec::new() }
    }

    /// A player's stream, read as far as `ready`.
    pub async fn of_player(client: &Client) -> Events {
        let mut events = Events::open(client, "/v1/players/me/events").await;
        events.until("ready", serde_json::json!({})).await;
        events
    }

    /// What comes before an event's data, and the data. `None` once the stream has ended.
    pub async fn next(&mut self) -> Option<(String, Value)> {
        let deadline = tokio::time::Instant::now() + PATIENCE;
        loop {
            let Some(end) = self.unread.windows(2).position(|pair| pair == b"\n\n") else {
                self.unread.extend(
                    tokio::time::timeout_at(deadline, self.response.chunk()).await.unwrap().unwrap()?,
                );
                continue;
            };
            let event = String::from_utf8(self.unread.drain(..end + 2).collect()).unwrap();
            if let Some((head, data)) = event.split_once("\ndata: ") {
                return Some((head.replace("event: ", ""), serde_json::from_str(data).unwrap()));
            }
        }
    }

    pub async fn until(&mut self, name: &str, wanted: Value) -> Value {
        loop {
            match self.next().await.expect("the stream has ended") {
                (head, data) if head == name && has(&data, &wanted) => return data,
                _ => {}
            }
        }
    }

    pub async fn until_ended(mut self) {
        while self.next().await.is_some() {}
    }
}

pub struct Socket(WebSocketStream<TcpStream>);

impl Socket {
    pub async fn open(server: &Client) -> Socket {
        let connection = TcpStream::connect(server.address()).await.unwrap();
        Socket(client_async(format!("ws://{}/v1/socket", server.address()), connection).await.unwrap().0)
    }

    pub async fn send(&mut self, message: impl ToString) {
        self.0.send(Message::text(message.to_string())).await.unwrap();
    }

    /// `None` once it is closed.
    pub async fn next(&mut self) -> Option<Value> {
        let text = async {
            loop {
                if let Message::Text(text) = self.0.next().await?.ok()? {
                    return Some(serde_json::from_str(&text).unwrap());
                }
            }
        };
        timeout(PATIENCE, text).await.unwrap()
    }

    pub async fn until(&mut self, wanted: Value) -> Value {
        loop {
            match self.next().await.expect("the socket is closed") {
                message if has(&message, &wanted) => return message,
                _ => {}
            }
        }
    }
}
