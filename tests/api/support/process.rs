//! The real binary, for what only a process can show: its start, its signals and its death.

use std::io::{BufRead, BufReader, Lines};
use std::ops::Deref;
use std::process::{Child, ChildStdout, Command, Stdio};

use super::{Client, Database};

pub fn qiju(arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_qiju"));
    command.env_clear().args(arguments);
    command
}

/// What a command that succeeds prints.
pub async fn output(arguments: &[&str]) -> String {
    let mut command = qiju(arguments);
    let output = tokio::task::spawn_blocking(move || command.output().unwrap()).await.unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

/// The one line with which a command fails.
pub fn complaint(arguments: &[&str]) -> String {
    let output = qiju(arguments).output().unwrap();
    let complaint = String::from_utf8(output.stderr).unwrap();
    assert_eq!((output.status.code(), complaint.lines().count()), (Some(1), 1), "{complaint}");
    complaint
}

/// It is killed when dropped, and derefs to a client without a token.
pub struct Process {
    pub child: Child,
    /// What it prints after its address.
    pub output: Lines<BufReader<ChildStdout>>,
    client: Client,
}

impl Process {
    pub fn command(database: &Database) -> Command {
        let mut command = qiju(&["serve", "--listen", "127.0.0.1:0", "--rate-limit", "0"]);
        command.env("QIJU_LOG", "off").env("QIJU_OPEN", "true").args(["--database", &database.name]);
        command
    }

    pub fn start(database: &Database) -> Process {
        Process::spawn(&mut Process::command(database))
    }

    pub fn spawn(command: &mut Command) -> Process {
        let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
        let (mut output, client) = (BufReader::new(child.stdout.take().unwrap()).lines(), Client::new());
        client.point_at(output.next().unwrap().unwrap().rsplit("//").next().unwrap().parse().unwrap());
        Process { child, output, client }
    }

    /// With the default rules of access.
    pub fn guarded(database: &Database) -> Process {
        Process::spawn(Process::command(database).env_remove("QIJU_OPEN"))
    }

    /// With SIGTERM.
    pub fn ask_to_stop(&self) {
        assert!(
            Command::new("sh").args(["-c", &format!("kill {}", self.child.id())]).status().unwrap().success()
        );
    }

    /// With SIGKILL.
    pub fn kill(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }

    /// Starts it again. Its clients follow it to its new port.
    pub fn revive(&mut self, database: &Database) {
        let mut revived = Process::start(database);
        self.client.point_at(revived.address());
        std::mem::swap(&mut self.child, &mut revived.child);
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
        self.kill();
    }
}
