//! The real binary, for what only a process can show: its start, its signals and its death.

use std::io::{BufRead, BufReader};
use std::ops::Deref;
use std::path::Path;
use std::process::{Child, Command, Stdio};

use super::Client;

pub fn qiju(arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_qiju"));
    command.env_clear().args(arguments);
    command
}

/// It is killed when dropped, and derefs to a client without a token.
pub struct Process {
    pub child: Child,
    client: Client,
}

impl Process {
    pub fn start(database: &Path) -> Process {
        Process::spawn(
            qiju(&["serve", "--listen", "127.0.0.1:0", "--rate-limit", "0", "--database"]).arg(database),
        )
    }

    pub fn spawn(command: &mut Command) -> Process {
        let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
        let greeting = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let client = Client::new();
        client.point_at(greeting.rsplit("//").next().unwrap().parse().unwrap());
        Process { child, client }
    }
}

impl Deref for Process {
    type Target = Client;

    fn deref(&self) -> &Client {
        &self.client
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}
