//! A program that we talk to in lines, and that can neither block us nor outlive us.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::Instant;

/// These two bound the memory that a babbling program can take.
const LONGEST_LINE: u64 = 16 * 1024;
const UNREAD_LINES: usize = 256;

pub struct Pipe {
    child: Child,
    outgoing: Sender<String>,
    incoming: Receiver<String>,
}

impl Pipe {
    pub fn open(command: &mut Command) -> io::Result<Pipe> {
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn()?;
        let (mut input, output) =
            child.stdin.take().zip(child.stdout.take()).ok_or(io::ErrorKind::BrokenPipe)?;
        let (outgoing, to_send) = mpsc::channel::<String>();
        let (received, incoming) = mpsc::sync_channel(UNREAD_LINES);
        thread::spawn(move || to_send.iter().try_for_each(|line| input.write_all(line.as_bytes())));
        thread::spawn(move || {
            let (mut output, mut line) = (BufReader::new(output), Vec::new());
            while output
                .by_ref()
                .take(LONGEST_LINE)
                .read_until(b'\n', &mut line)
                .is_ok_and(|length| length > 0)
                && received.send(String::from_utf8_lossy(&line).trim().to_owned()).is_ok()
            {
                line.clear();
            }
        });
        Ok(Pipe { child, outgoing, incoming })
    }

    /// A program that has died shows in the next [`receive`](Pipe::receive).
    pub fn send(&self, line: impl std::fmt::Display) {
        _ = self.outgoing.send(format!("{line}\n"));
    }

    pub fn receive(&self, latest: Instant) -> io::Result<String> {
        let left = latest.checked_duration_since(Instant::now()).ok_or(RecvTimeoutError::Timeout);
        left.and_then(|left| self.incoming.recv_timeout(left)).map_err(|error| match error {
            RecvTimeoutError::Timeout => {
                io::Error::new(io::ErrorKind::TimedOut, "the engine did not answer in time")
            }
            RecvTimeoutError::Disconnected => {
                io::Error::new(io::ErrorKind::BrokenPipe, "the engine has ended")
            }
        })
    }
}

impl Drop for Pipe {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}
