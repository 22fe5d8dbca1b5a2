//! `qiju serve`.

use std::io::IsTerminal;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, ToSocketAddrs};
use std::time::Duration;

use anyhow::{Context, anyhow};
use clap::Args;
use clap::builder::{BoolishValueParser, NonEmptyStringValueParser};
use ipnet::IpNet;

use super::app::App;
use super::database::{Database, cannot_open};
use super::engine::OutsideEngines;
use super::log::Log;
use super::signal::{self, Stop};
use super::tables::Folder;
use crate::ai::MEGABYTE;
use crate::http::{self, Listeners, Policy, Signup, Tokenless};
use crate::service::Limits;
use crate::service::{Options, Services};

/// Connections that may wait to be accepted, as when every client returns at once after a restart.
const BACKLOG: u32 = 4_096;

/// After SIGTERM, `/readyz` says for at least this long that the server is stopping.
const NOTICE_TO_LOAD_BALANCERS: Duration = Duration::from_secs(1);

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
    /// Let every caller without a token do all that the player `local` may; for trusted networks only
    #[arg(long, env = "QIJU_OPEN", value_parser = BoolishValueParser::new())]
    open: bool,
    /// Ask for a token even from callers that seem to be on this machine
    #[arg(long, env = "QIJU_NO_LOCAL", value_parser = BoolishValueParser::new())]
    no_local: bool,
    /// An address or network whose X-Forwarded-For is believed; implies --no-local
    #[arg(long, env = "QIJU_TRUSTED_PROXY", value_delimiter = ',', value_name = "NETWORK", value_parser = network)]
    trusted_proxy: Vec<IpNet>,
    /// A secret that new players must bring; implies --no-local
    #[arg(long, env = "QIJU_SIGNUP_KEY", hide_env_values = true, value_name = "KEY", value_parser = NonEmptyStringValueParser::new())]
    signup_key: Option<String>,
    /// Take no new players, apart from an app's own users; implies --no-local
    #[arg(long, env = "QIJU_NO_SIGNUP", value_parser = BoolishValueParser::new())]
    no_signup: bool,
    /// A site whose pages may call the API with a token, such as https://example.org, or * for any
    #[arg(long, env = "QIJU_CORS_ORIGIN", value_delimiter = ',', value_name = "ORIGIN", value_parser = origin)]
    cors_origin: Vec<String>,
    #[command(flatten)]
    engines: OutsideEngines,
    /// The largest table of positions for one search, in megabytes
    #[arg(long, env = "QIJU_HASH", default_value_t = (Limits::default().hash_bytes / MEGABYTE) as u16, value_name = "MB", value_parser = clap::value_parser!(u16).range(1..))]
    hash: u16,
    /// How much of those tables is kept for the next replies of level 10, in megabytes for all games
    #[arg(long, env = "QIJU_HASH_CACHE", default_value_t = (Limits::default().hash_cache_bytes / MEGABYTE) as u16, value_name = "MB")]
    hash_cache: u16,
    #[command(flatten)]
    tables: Folder,
    /// Use only the endgame tables that are there, and build no small ones when they are asked for
    #[arg(long, env = "QIJU_NO_TABLE_BUILDS", value_parser = BoolishValueParser::new())]
    no_table_builds: bool,
    /// Serve Prometheus metrics at /metrics on this address, which should be a private one
    #[arg(long, env = "QIJU_METRICS_LISTEN", value_name = "ADDRESS")]
    metrics_listen: Option<String>,
    #[command(flatten)]
    log: Log,
    #[command(flatten)]
    app: App,
}

fn network(text: &str) -> Result<IpNet, &'static str> {
    text.parse()
        .or_else(|_| text.parse::<IpAddr>().map(IpNet::from))
        .map_err(|_| "write it like 10.0.0.1 or 10.0.0.0/8")
}

/// As a browser would send it.
fn origin(text: &str) -> Result<String, &'static str> {
    match text.trim() {
        "*" => Ok("*".into()),
        text if text.contains('*') => Err("a * stands only alone; name each site"),
        text => {
            let (scheme, rest) = text.trim_end_matches('/').split_once("://").unwrap_or_default();
            let url = url::Url::parse(&format!("{scheme}://{rest}")).ok();
            let url = url.filter(|url| url.has_host() && !rest.contains(['/', '\\', '?', '#', '@']));
            // An app's own scheme, as in capacitor://localhost, has no origin by the URL standard, and is sent all the same.
            let origin = url.map(|url| url[..url::Position::AfterPort].to_ascii_lowercase());
            origin.ok_or("write it like https://example.org, with no path")
        }
    }
}

impl Flags {
    fn policy(&self) -> anyhow::Result<Policy> {
        let signup = match (self.no_signup, self.signup_key.clone()) {
            (true, _) => Signup::Closed,
            (false, key) => key.map_or(Signup::Open, Signup::WithKey),
        };
        let is_closed = self.no_local || signup != Signup::Open || !self.trusted_proxy.is_empty();
        let tokenless = match (self.open, is_closed) {
            (true, true) => {
                return Err(anyhow!(
                    "--open contradicts --no-local, --trusted-proxy, --signup-key and --no-signup"
                ));
            }
            (true, false) => Tokenless::Anyone,
            (false, true) => Tokenless::Nobody,
            (false, false) => Tokenless::ThisMachine,
        };
        Ok(Policy {
            tokenless,
            rate_limit: self.rate_limit,
            trusted_proxies: self.trusted_proxy.clone(),
            signup,
            cors_origins: self.cors_origin.clone(),
        })
    }
}

#[tokio::main(flavor = "current_thread")]
pub async fn run(flags: Flags) -> anyhow::Result<()> {
    let outbound = flags.app.outbound()?;
    let location = flags.database.locate()?;
    flags.log.start()?;
    let policy = flags.policy()?;
    let (app_users, webhooks) = (flags.app.users(outbound.clone()).await?, flags.app.receiver(outbound)?);
    let (engines, tables) = (flags.engines.all(), Some(flags.tables.open(&location)?.into()));
    let mut options = Options { engines, tables, app_users, webhooks, ..Options::default() };
    [options.limits.hash_bytes, options.limits.hash_cache_bytes] =
        [flags.hash, flags.hash_cache].map(|megabytes| usize::from(megabytes).saturating_mul(MEGABYTE));
    if flags.no_table_builds {
        options.limits.table_slots = 0;
    }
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
    let stop = signal::stop()?;
    let services = Services::start(&location, options).await.with_context(|| cannot_open(&location))?;

    let mut greeting = greeting(address, policy.tokenless);
    if policy.tokenless != Tokenless::Anyone {
        greeting += &match sign_in_link(&services, address).await {
            Some(link) => format!("To see the games that curl and `qiju import` make, sign in with this private link:\n{link}\n"),
            None => "`qiju token` prints the owner's token, which lists the games that curl and `qiju import` make\n".into(),
        };
    }
    if let Some(metrics) = &metrics {
        greeting += &format!("Metrics are at http://{}/metrics\n", metrics.local_addr()?);
    }
    let stop =
        async { if stop.await == Stop::Terminate { NOTICE_TO_LOAD_BALANCERS } else { Duration::ZERO } };
    let server = http::serve(Listeners { api: listener, metrics }, services.clone(), policy, stop)?;
    super::print(&greeting)?;
    server.await?;
    services.shut_down().await;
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

/// It is shown only to someone at a terminal. A container's terminal is also its log, and its first process has the id 1.
async fn sign_in_link(services: &Services, address: SocketAddr) -> Option<String> {
    if !std::io::stdout().is_terminal() || std::process::id() == 1 {
        return None;
    }
    let token = services
        .accounts
        .link_token()
        .await
        .inspect_err(|error| tracing::warn!(?error, "no sign-in link"))
        .ok()?;
    // After the `#`, so that the browser sends it to no server or proxy as part of an address.
    Some(format!("http://{}/#/sign-in/{}", reachable(address), token.reveal()))
}

#[cfg(test)]
mod tests {
    use super::origin;

    #[test]
    fn an_origin_is_written_as_a_browser_sends_it_or_refused() {
        for (given, sent) in [
            ("HTTPS://A.example:443/", "https://a.example"),
            ("http://a.example:443", "http://a.example:443"),
            ("https://象棋.example", "https://xn--31v127e.example"),
            ("capacitor://localhost", "capacitor://localhost"),
        ] {
            assert_eq!(origin(given).as_deref(), Ok(sent));
        }
        for never in
            ["https://*.b.example", "a.example", "https://a.example/app", "https://me@a.example", "null"]
        {
            assert!(origin(never).is_err(), "{never}");
        }
    }
}
