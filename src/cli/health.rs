//! Asks a running server for its health, so that a container needs no HTTP client.

use std::io::{Read, Write};
use std::net::{TcpStream, ToSocketAddrs};
use std::time::Duration;

use anyhow::{Context, ensure};

use super::serve::reachable;

const PATIENCE: Duration = Duration::from_secs(3);

pub fn check(listen: &str) -> anyhow::Result<()> {
    let address = reachable(listen.to_socket_addrs()?.next().context("the address names no host")?);
    let mut connection =
        TcpStream::connect_timeout(&address, PATIENCE).with_context(|| format!("no server at {address}"))?;
    connection.set_read_timeout(Some(PATIENCE))?;
    connection.write_all(b"GET /healthz HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\r\n")?;
    let mut answer = String::new();
    connection.read_to_string(&mut answer)?;
    ensure!(
        answer.starts_with("HTTP/1.1 200"),
        "the server answered {}",
        answer.lines().next().unwrap_or("nothing")
    );
    Ok(())
}
