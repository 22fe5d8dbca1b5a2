//! Engine protocols, both ways: our engine for other programs, and other engines for us.

mod go;
mod gomocup;
mod outside;
mod pipe;
mod uci;

use std::io::{self, BufRead, Write};

pub use outside::Outside;
pub use pipe::Pipe;

use crate::rules::Variant;

const NAME: &str = concat!("qiju ", env!("CARGO_PKG_VERSION"));

/// Plays `variant` over standard input and output, in the protocol that its boards and managers speak.
pub fn speak(variant: Variant) -> io::Result<()> {
    // Bytes that are not UTF-8, as in a path that a manager mentions, are no reason to stop.
    let lines = io::stdin()
        .lock()
        .split(b'\n')
        .map(|line| line.map(|line| String::from_utf8_lossy(&line).into_owned()));
    if variant.sizes().is_some() { gomocup::speak(variant, lines) } else { uci::speak(variant, lines) }
}

/// A manager that has stopped listening will close our input too, which ends the conversation.
fn say(line: impl std::fmt::Display) {
    _ = writeln!(io::stdout().lock(), "{line}");
}
