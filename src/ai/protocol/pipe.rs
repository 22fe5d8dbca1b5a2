//! A program that we talk to in lines, and that can neither block us nor outlive us.

use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

/// These bound the memory that a babbling program can take, and its share of the log.
const LONGEST_LINE: u64 = 16 * 1024;
const UNREAD_LINES: usize = 256;
const KEPT_REMARKS: usize = 8;
const LONGEST_REMARK: usize = 300;

/// How long the last of a program's standard error may take to arrive. A child of its own can keep that open.
const LAST_WORDS_TIME: Duration = Duration::from_millis(500);

pub struct Pipe {
    child: Child,
    outgoing: Sender<String>,
    incoming: Receiver<String>,
    remarks: Remarks,
    /// Disconnects when standard error has been read to its end.
    errors_ended: Receiver<()>,
}

/// The last things that a program said outside its protocol.
#[derive(Clone, Default)]
struct Remarks(Arc<Mutex<VecDeque<String>>>);

impl Remarks {
    fn add(&self, line: &str) {
        let mut kept = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if !line.is_empty() {
            kept.push_back(line.chars().filter(|c| !c.is_control()).take(LONGEST_REMARK).collect());
        }
        if kept.len() > KEPT_REMARKS {
            kept.pop_front();
        }
    }

    fn text(&self) -> String {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).make_contiguous().join(" | ")
    }
}

impl Pipe {
    pub fn open(command: &mut Command) -> io::Result<Pipe> {
        let mut child =
            command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn()?;
        let ((mut input, output), errors) = child
            .stdin
            .take()
            .zip(child.stdout.take())
            .zip(child.stderr.take())
            .ok_or(io::ErrorKind::BrokenPipe)?;
        let (outgoing, to_send) = mpsc::channel::<String>();
        let (received, incoming) = mpsc::sync_channel(UNREAD_LINES);
        let ((reading_errors, errors_ended), remarks) = (mpsc::channel(), Remarks::default());
        let heard = remarks.clone();
        thread::spawn(move || to_send.iter().try_for_each(|line| input.write_all(line.as_bytes())));
        thread::spawn(move || lines(output).all(|line| received.send(line).is_ok()));
        thread::spawn(move || {
            lines(errors).for_each(|line| heard.add(&line));
            drop(reading_errors);
        });
        Ok(Pipe { child, outgoing, incoming, remarks, errors_ended })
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

    /// Keeps a line of standard output that is meant for people, beside those of standard error.
    pub fn keep_remark(&self, line: &str) {
        self.remarks.add(line);
    }

    /// Ends the program, and adds to `error` how it ended, if by itself, and what it said last.
    pub fn explain(&mut self, error: &io::Error) -> io::Error {
        _ = self.child.kill();
        let status = self.child.wait().ok().filter(|_| error.kind() == io::ErrorKind::BrokenPipe);
        _ = self.errors_ended.recv_timeout(LAST_WORDS_TIME);
        let (status, remarks) = (status.map(|status| format!(" ({status})")), self.remarks.text());
        let remarks = if remarks.is_empty() { remarks } else { format!("; it said: {remarks}") };
        io::Error::new(error.kind(), format!("{error}{}{remarks}", status.unwrap_or_default()))
    }
}

impl Drop for Pipe {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}

fn lines(output: impl Read) -> impl Iterator<Item = String> {
    let mut output = BufReader::new(output);
    std::iter::from_fn(move || {
        let mut line = Vec::new();
        output.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut line).ok().filter(|&length| length > 0)?;
        Some(String::from_utf8_lossy(&line).trim().to_owned())
    })
}
