//! `qiju serve`.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, ToSocketAddrs};
use std::path::PathBuf;

use anyhow::{Context, anyhow};
use clap::Args;
use clap::builder::{BoolishValueParser, NonEmptyStringValueParser};
use ipnet::IpNet;

use super::database::Database;
use super::log::Log;
use crate::http::{self, Listeners, Policy, Tokenless};
use crate::rules::Variant;
use crate::service::{Options, Service};

/// Connections that may wait to be accepted, as when every client returns at once after a restart.
const BACKLOG: u32 = 4_096;

#[derive(Args)]
pub struct Listen {
    /// The address and port to serve on
    #[arg(long, env = "QIJU_LISTEN", default_value = "127.0.0.1:8080", value_name = "ADDRESS")]
    pub listen: String,
}

#[derive(Args)]
pub struct Flags {
    #[command(flatten)]
    listen: Listen,
    #[command(flatten)]
    database: Database,
    /// Requests a second for each player, and for each address without a token; 0 turns the limit off
    #[arg(long, env = "QIJU_RATE_LIMIT", default_value_t = 100, value_name = "COUNT", value_parser = clap::value_parser!(u32).range(..=1_000_000))]
    rate_limit: u32,
    /// Treat every caller without a token as the player `local`; for trusted networks only
    #[arg(long, env = "QIJU_OPEN", value_parser = BoolishValueParser::new())]
    open: bool,
    /// Ask even callers on this machine for a token; needed behind any proxy or tunnel
    #[arg(long, env = "QIJU_NO_LOCAL", value_parser = BoolishValueParser::new())]
    no_local: bool,
    /// An address or network whose X-Forwarded-For is believed; implies --no-local
    #[arg(long, env = "QIJU_TRUSTED_PROXY", value_delimiter = ',', value_name = "NETWORK", value_parser = network)]
    trusted_proxy: Vec<IpNet>,
    /// A secret that new players must bring; implies --no-local
    #[arg(long, env = "QIJU_SIGNUP_KEY", hide_env_values = true, value_name = "KEY", value_parser = NonEmptyStringValueParser::new())]
    signup_key: Option<String>,
    /// A site whose pages may call the API with a token, such as https://example.org, or * for any
    #[arg(long, env = "QIJU_CORS_ORIGIN", value_delimiter = ',', value_name = "ORIGIN", value_parser = origin)]
    cors_origin: Vec<String>,
    /// A UCI or UCCI engine for level 10 and analysis, such as xiangqi=/usr/local/bin/pikafish
    #[arg(long, env = "QIJU_ENGINE", value_delimiter = ',', value_name = "VARIANT=PATH", value_parser = engine)]
    engine: Vec<(Variant, PathBuf)>,
    /// Serve Prometheus metrics at /metrics on this address, which should be a private one
    #[arg(long, env = "QIJU_METRICS_LISTEN", value_name = "ADDRESS")]
    metrics_listen: Option<String>,
    #[command(flatten)]
    log: Log,
}

fn network(text: &str) -> Result<IpNet, &'static str> {
    text.parse()
        .or_else(|_| text.parse::<IpAddr>().map(IpNet::from))
        .map_err(|_| "write it like 10.0.0.1 or 10.0.0.0/8")
}

fn engine(text: &str) -> Result<(Variant, PathBuf), &'static str> {
    let (variant, path) = text.split_once('=').ok_or("write it like xiangqi=/usr/local/bin/pikafish")?;
    let variant = variant
        .parse()
        .ok()
        .filter(|variant| matches!(variant, Variant::Xiangqi | Variant::Chess | Variant::Chess960));
    let path = std::path::absolute(path).ok().filter(|path| path.is_file()).ok_or("there is no such file")?;
    Ok((variant.ok_or("an outside engine can play xiangqi, chess or chess960")?, path))
}

fn origin(text: &str) -> Result<String, &'static str> {
    let origin = text.trim().trim_end_matches('/').to_ascii_lowercase();
    let is_bare = origin.split_once("://").is_some_and(|(_, host)| !host.is_empty() && !host.contains('/'));
    if is_bare || origin == "*" { Ok(origin) } else { Err("write it like https://example.org, with no path") }
}

impl Flags {
    fn policy(&self) -> anyhow::Result<Policy> {
        let is_closed = self.no_local || self.signup_key.is_some() || !self.trusted_proxy.is_empty();
        let tokenless = match (self.open, is_closed) {
            (true, true) => {
                return Err(anyhow!("--open contradicts --no-local, --trusted-proxy and --signup-key"));
            }
            (true, false) => Tokenless::Anyone,
            (false, true) => Tokenless::Nobody,
            (false, false) => Tokenless::ThisMachine,
        };
        Ok(Policy {
            tokenless,
            rate_limit: self.rate_limit,
            trusted_proxies: self.trusted_proxy.clone(),
            signup_key: self.signup_key.clone(),
            cors_origins: self.cors_origin.clone(),
        })
    }
}

#[tokio::main(flavor = "current_thread")]
pub async fn run(flags: Flags) -> anyhow::Result<()> {
    flags.log.start()?;
    let policy = flags.policy()?;
    // Every stream holds a file descriptor, and the usual soft limit is only 1,024.
    if let Err(error) = rlimit::increase_nofile_limit(u64::MAX) {
        tracing::warn!(%error, "the limit on open files stays as it was");
    }

    // The port comes first, so that a second server started by mistake never touches the database.
    let Listen { listen } = &flags.listen;
    let listener = bind(listen).with_context(|| {
        format!("cannot listen on {listen} (--listen takes another address, such as 127.0.0.1:8081)")
    })?;
    let address = listener.local_addr()?;
    let bind_metrics = |listen: &str| {
        bind(listen).with_context(|| format!("cannot listen on {listen} for --metrics-listen"))
    };
    let metrics = flags.metrics_listen.as_deref().map(bind_metrics).transpose()?;
    let service = Service::start(
        &flags.database.location,
        Options { engines: flags.engine.clone(), ..Options::default() },
    )
    .await;
    let service = service.with_context(|| flags.database.cannot_open())?;

    let mut greeting = greeting(address, policy.tokenless);
    if let Some(metrics) = &metrics {
        greeting += &format!("Metrics are at http://{}/metrics\n", metrics.local_addr()?);
    }
    let server = http::serve(Listeners { api: listener, metrics }, service.clone(), policy, stop_signal()?)?;
    super::print(&greeting)?;
    server.await?;
    service.shut_down().await;
    tracing::info!("stopped");
    Ok(())
}

fn bind(listen: &str) -> anyhow::Result<std::net::TcpListener> {
    let address = listen.to_socket_addrs()?.next().context("it names no host")?;
    let socket =
        if address.is_ipv4() { tokio::net::TcpSocket::new_v4() } else { tokio::net::TcpSocket::new_v6() }?;
    // On Windows this option would let two servers share the port.
    socket.set_reuseaddr(cfg!(unix))?;
    socket.bind(address)?;
    Ok(socket.listen(BACKLOG)?.into_std()?)
}

/// Where a program on this machine finds a server that listens on `address`.
pub fn reachable(mut address: SocketAddr) -> SocketAddr {
    if address.ip().is_unspecified() {
        address.set_ip(if address.is_ipv4() {
            Ipv4Addr::LOCALHOST.into()
        } else {
            Ipv6Addr::LOCALHOST.into()
        });
    }
    address
}

fn greeting(address: SocketAddr, tokenless: Tokenless) -> String {
    let url = format!("http://{}", reachable(address));
    let first_call = if tokenless == Tokenless::Nobody
        || tokenless == Tokenless::ThisMachine && !reachable(address).ip().is_loopback()
    {
        format!("curl -X POST {url}/v1/players")
    } else {
        format!(
            r#"curl {url}/v1/games -H 'Accept: text/plain' -d '{{"mode": "ai", "moves": ["炮二平五"], "side": "red"}}'"#
        )
    };
    format!(
        "qiju is listening on http://{address}\nPlay in a browser at {url}/ and read about the API at {url}/docs\nTry: {first_call}\n"
    )
}

#[cfg(unix)]
fn stop_signal() -> std::io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};
    const SIGXFSZ: i32 = 25;
    // Once SIGXFSZ has had a handler, a limit on file sizes fails a write instead of ending the process.
    drop(signal(SignalKind::from_raw(SIGXFSZ))?);
    let (mut interrupt, mut terminate) = (signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?);
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = terminate.recv() => {}
        }
    })
}

#[cfg(not(unix))]
fn stop_signal() -> std::io::Result<impl Future<Output = ()>> {
    Ok(async { _ = tokio::signal::ctrl_c().await })
}
