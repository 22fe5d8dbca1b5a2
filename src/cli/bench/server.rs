//! The server under load. It is a process of its own, so that its memory can be told from the clients'.

use std::io::{BufRead, BufReader};
use std::net::SocketAddr;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::Context;
use tempfile::TempDir;

use crate::store::Location;

pub const DATABASE: &str = "bench.db";

pub fn new_folder(parent: &Path) -> anyhow::Result<TempDir> {
    TempDir::with_prefix_in("qiju-bench-", parent)
        .with_context(|| format!("cannot write in {}", parent.display()))
}

/// `VmRSS:` is a process's resident memory, and `VmHWM:` its peak. Only Linux tells.
pub fn megabytes(process: &Child, name: &str) -> Option<u64> {
    let status = std::fs::read_to_string(format!("/proc/{}/status", process.id())).ok()?;
    let kilobytes = status.lines().find_map(|line| line.strip_prefix(name))?.trim_end_matches("kB").trim();
    Some(kilobytes.parse::<u64>().ok()? * 1_024 / 1_000_000)
}

pub struct Server {
    pub address: SocketAddr,
    process: Process,
    folder: TempDir,
}

impl Server {
    pub fn start(parent: &Path) -> anyhow::Result<Server> {
        Server::start_in(new_folder(parent)?)
    }

    /// On the folder's [`DATABASE`], which may be there already.
    pub fn start_in(folder: TempDir) -> anyhow::Result<Server> {
        let (process, address) = Process::start(folder.path())?;
        Ok(Server { address, process, folder })
    }

    pub fn database(&self) -> Location {
        Location::File(self.folder.path().join(DATABASE))
    }

    /// Kills the server, and says how long it took to come back.
    pub fn restart(&mut self) -> anyhow::Result<Duration> {
        self.process.kill();
        let began = Instant::now();
        (self.process, self.address) = Process::start(self.folder.path())?;
        Ok(began.elapsed())
    }

    /// Its resident memory, where the system tells, and the size of its write-ahead log.
    pub fn footprint(&self) -> String {
        let megabytes = |name| megabytes(&self.process.0, name);
        let memory = megabytes("VmRSS:")
            .zip(megabytes("VmHWM:"))
            .map_or("unknown".into(), |(now, peak)| format!("{now} MB, peak {peak} MB"));
        let log = std::fs::metadata(self.folder.path().join("bench.db-wal")).map_or(0, |file| file.len());
        format!("memory {memory}; log {} MB", log / 1_000_000)
    }
}

struct Process(Child);

impl Process {
    fn start(folder: &Path) -> anyhow::Result<(Process, SocketAddr)> {
        let mut command = Command::new(std::env::current_exe()?);
        // The operator's own QIJU_* settings describe the real server.
        command.env_clear().args([
            "serve",
            "--open",
            "--listen",
            "127.0.0.1:0",
            "--rate-limit",
            "0",
            "--database",
        ]);
        let mut process = Process(command.arg(folder.join(DATABASE)).stdout(Stdio::piped()).spawn()?);
        let mut greeting = String::new();
        BufReader::new(process.0.stdout.take().context("no output")?).read_line(&mut greeting)?;
        let address = greeting.trim().rsplit("//").next().and_then(|address| address.parse().ok());
        Ok((process, address.context("the server did not start")?))
    }

    fn kill(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.kill();
    }
}
