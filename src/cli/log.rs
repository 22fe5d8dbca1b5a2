//! The server's log, on standard error.

use std::io::IsTerminal;

use anyhow::anyhow;
use clap::{Args, ValueEnum};
use tracing_subscriber::EnvFilter;

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    Text,
    Json,
}

#[derive(Args)]
pub struct Log {
    /// What to log; `qiju=debug` adds a line for each request
    #[arg(long, env = "QIJU_LOG", default_value = "warn,qiju=info", value_name = "FILTER")]
    log: String,
    /// How each line of the log is written
    #[arg(long, env = "QIJU_LOG_FORMAT", default_value = "text", value_name = "FORMAT")]
    log_format: Format,
}

impl Log {
    pub fn start(&self) -> anyhow::Result<()> {
        let filter = EnvFilter::try_new(&self.log).map_err(|error| anyhow!("--log: {error}"))?;
        // The driver would quote a malformed line of the password file.
        let filter = filter.add_directive("sqlx_postgres::options=off".parse()?);
        // A log on a full disk would otherwise be reported with `eprintln!`, which panics there.
        let log = tracing_subscriber::fmt()
            .with_env_filter(filter)
            .with_writer(std::io::stderr)
            .log_internal_errors(false);
        match self.log_format {
            Format::Text => log.with_ansi(std::io::stderr().is_terminal()).init(),
            Format::Json => log.json().flatten_event(true).with_span_list(false).init(),
        }
        Ok(())
    }
}
