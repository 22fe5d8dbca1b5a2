//! A relay on loopback between a server and the tests' PostgreSQL, whose connections can go silent.

use std::sync::Arc;

use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::watch;
use tokio::task::JoinSet;

use super::Database;

pub struct Relay {
    /// The database, as it is reached through the relay and without TLS.
    pub database: Database,
    silence: watch::Sender<()>,
    _tasks: JoinSet<()>,
}

impl Relay {
    /// A connection goes silent once it has passed these bytes on to the database.
    pub const LAST_WORDS: &str = "last words";

    pub async fn to(database: &Database) -> Relay {
        let mut url = url::Url::parse(&database.name).unwrap();
        let (listener, port) = (TcpListener::bind("127.0.0.1:0").await.unwrap(), url.port().unwrap());
        url.set_port(Some(listener.local_addr().unwrap().port())).unwrap();
        let (silence, mut tasks) = (watch::Sender::new(()), JoinSet::new());
        let all = Arc::new(silence.clone());
        tasks.spawn(async move {
            let mut connections = JoinSet::new();
            while let Ok((server, _)) = listener.accept().await {
                let database = TcpStream::connect(("127.0.0.1", port)).await.unwrap();
                connections.spawn(relay(server, database, all.subscribe()));
            }
        });
        Relay {
            database: Database { name: format!("{url}&sslmode=disable"), ..database.same() },
            silence,
            _tasks: tasks,
        }
    }

    /// Connections that are made later work.
    pub fn silence_open_connections(&self) {
        self.silence.send_replace(());
    }
}

async fn relay(mut server: TcpStream, mut database: TcpStream, mut silenced: watch::Receiver<()>) {
    let (mut up, mut down) = (vec![0; 65_536], vec![0; 65_536]);
    loop {
        tokio::select! {
            _ = silenced.changed() => break,
            read = server.read(&mut up) => {
                let Ok(length @ 1..) = read else { return };
                _ = database.write_all(&up[..length]).await;
                if String::from_utf8_lossy(&up[..length]).contains(Relay::LAST_WORDS) {
                    break;
                }
            }
            read = database.read(&mut down) => {
                let Ok(length @ 1..) = read else { return };
                _ = server.write_all(&down[..length]).await;
            }
        }
    }
    std::future::pending().await
}
