//! Engine protocols, both ways: our engine for other programs, and other engines for us.

mod dialect;
mod go;
mod gomocup;
mod outside;
mod pipe;
mod position;
mod thinking;
mod uci;

use std::io::{self, BufRead, Write};
use std::sync::Arc;

pub use outside::Outside;
pub use pipe::Pipe;

use crate::endgame::Tables;
use crate::rules::Variant;

const NAME: &str = concat!("qiju ", env!("CARGO_PKG_VERSION"));

/// The most that a manager can ask for.
const MOST_THREADS: usize = 256;
const MOST_MEGABYTES: usize = if usize::BITS > 32 { 32_768 } else { 1_024 };

/// Plays `variant` over standard input and output, in the protocol that its boards and managers speak.
pub fn speak(variant: Variant, tables: Option<Arc<Tables>>) -> io::Result<()> {
    let lines = lines(io::stdin().lock());
    if variant.sizes().is_some() {
        gomocup::speak(variant, lines)
    } else {
        uci::speak(variant, tables, lines)
    }
}

/// A line may end in CR, LF or both, which makes an empty one. Bytes that are not UTF-8, as in a path that a
/// manager mentions, are no reason to stop.
fn lines(input: impl BufRead) -> impl Iterator<Item = io::Result<String>> {
    let mut bytes = input.bytes().peekable();
    std::iter::from_fn(move || {
        bytes.peek()?;
        let line: io::Result<Vec<u8>> =
            bytes.by_ref().take_while(|byte| !matches!(byte, Ok(b'\r' | b'\n'))).collect();
        Some(line.map(|line| String::from_utf8_lossy(&line).into_owned()))
    })
}

/// A manager that has stopped listening will close our input too, which ends the conversation.
fn say(line: impl std::fmt::Display) {
    _ = writeln!(io::stdout().lock(), "{line}");
}
