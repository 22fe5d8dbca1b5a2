//! A server of the test's own, which stands for an app's key server or its receiver of webhooks.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::net::{TcpListener, TcpStream};

#[derive(Clone, Debug)]
pub struct Visit {
    pub headers: HashMap<String, String>,
    pub body: String,
}

#[derive(Clone)]
pub struct Peer {
    pub url: String,
    /// With none it never answers.
    answer: Arc<Mutex<Option<(u16, String)>>>,
    visits: Arc<Mutex<Vec<Visit>>>,
}

impl Peer {
    pub async fn silent() -> Peer {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let url = format!("http://{}/", listener.local_addr().unwrap());
        let peer = Peer { url, answer: Arc::default(), visits: Arc::default() };
        let serving = peer.clone();
        tokio::spawn(async move {
            while let Ok((connection, _)) = listener.accept().await {
                tokio::spawn(serving.clone().serve(connection));
            }
        });
        peer
    }

    pub fn answer(&self, status: u16, body: impl ToString) {
        *self.answer.lock().unwrap() = Some((status, body.to_string()));
    }

    pub fn visits(&self) -> Vec<Visit> {
        self.visits.lock().unwrap().clone()
    }

    async fn serve(self, connection: TcpStream) -> std::io::Result<()> {
        let (mut connection, mut headers, mut line) =
            (BufReader::new(connection), HashMap::new(), String::new());
        while connection.read_line(&mut line).await? > "\r\n".len() {
            headers.extend(
                line.trim().split_once(": ").map(|(name, value)| (name.to_owned(), value.to_owned())),
            );
            line.clear();
        }
        // A server that is killed may leave a connection on which it has not yet asked for anything.
        if line != "\r\n" {
            return Ok(());
        }
        let mut body = vec![0; headers.get("content-length").map_or(0, |length| length.parse().unwrap())];
        connection.read_exact(&mut body).await?;
        let answer = self.answer.lock().unwrap().clone();
        self.visits.lock().unwrap().push(Visit { headers, body: String::from_utf8(body).unwrap() });
        let Some((status, body)) = answer else { return std::future::pending().await };
        let answer = format!(
            "HTTP/1.1 {status} -\r\nconnection: close\r\ncontent-length: {}\r\n\r\n{body}",
            body.len()
        );
        connection.write_all(answer.as_bytes()).await
    }
}
