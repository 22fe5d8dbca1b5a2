//! The server under load. It is a process of its own, so that its memory can be told from the clients'.

use std::io::{BufRead, BufReader};
use std::net::SocketAddr;
use std::path::Path;
use std::process::{Child, Command, Stdio};

use anyhow::Context;
use tempfile::TempDir;

pub struct Server {
    pub address: SocketAddr,
    process: Child,
    _folder: TempDir,
}

impl Server {
    pub fn start(parent: &Path) -> anyhow::Result<Server> {
        let folder = TempDir::with_prefix_in("qiju-bench-", parent)
            .with_context(|| format!("cannot write in {}", parent.display()))?;
        let mut command = Command::new(std::env::current_exe()?);
        // The operator's own QIJU_* settings describe the real server.
        command.env_clear().args(["serve", "--listen", "127.0.0.1:0", "--rate-limit", "0", "--database"]);
        let mut process = command.arg(folder.path().join("bench.db")).stdout(Stdio::piped()).spawn()?;
        let mut greeting = String::new();
        BufReader::new(process.stdout.take().context("no output")?).read_line(&mut greeting)?;
        let address = greeting.trim().rsplit("//").next().and_then(|address| address.parse().ok());
        Ok(Server { address: address.context("the server did not start")?, process, _folder: folder })
    }

    /// Its resident memory, now and at its peak, where the system tells.
    pub fn memory(&self) -> String {
        let status =
            std::fs::read_to_string(format!("/proc/{}/status", self.process.id())).unwrap_or_default();
        let megabytes = |name: &str| {
            let kilobytes =
                status.lines().find_map(|line| line.strip_prefix(name))?.trim_end_matches("kB").trim();
            Some(kilobytes.parse::<u64>().ok()? * 1_024 / 1_000_000)
        };
        megabytes("VmRSS:")
            .zip(megabytes("VmHWM:"))
            .map_or("unknown".into(), |(now, peak)| format!("{now} MB, peak {peak} MB"))
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        _ = self.process.kill();
        _ = self.process.wait();
    }
}
