//! The command line: flags and subcommands.

mod bench;
mod database;
mod health;
mod import;
mod log;
mod serve;

use std::io::Write;
use std::process::ExitCode;

use anyhow::anyhow;
use clap::{Parser, Subcommand};

use crate::rules::{Position, Setup, Variant};

/// A game server that referees, stores and replays xiangqi, gomoku and chess. With no command, it serves.
#[derive(Parser)]
#[command(version, args_conflicts_with_subcommands = true)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    serve: serve::Flags,
}

#[derive(Subcommand)]
enum Command {
    /// Serve the API
    Serve(serve::Flags),
    /// Import game records from files and folders
    Import(import::Flags),
    /// Write a database, which may be in use, into one new file
    Backup(database::BackupFlags),
    /// Copy one database into another and verify it, as from SQLite to PostgreSQL
    Copy(database::CopyFlags),
    /// Count the lines of legal moves of a given length, to check or time a move generator
    Perft {
        variant: Variant,
        #[arg(value_parser = clap::value_parser!(u8).range(..=20))]
        depth: u8,
        /// The position to start from
        #[arg(long, env = "QIJU_FEN")]
        fen: Option<String>,
    },
    /// Be an engine on standard input and output: UCI and UCCI, or Gomocup for gomoku
    Engine { variant: Variant },
    /// Measure this machine, against a throw-away server on loopback
    Bench(bench::Flags),
    /// Print the OpenAPI document
    Openapi,
    /// Succeed if the server at --listen answers, for a container's health check
    Health(serve::Listen),
}

pub fn run() -> ExitCode {
    let Arguments { command, serve } = Arguments::parse();
    let result = match command.unwrap_or(Command::Serve(serve)) {
        Command::Serve(flags) => serve::run(flags),
        Command::Perft { variant, depth, fen } => perft(variant, depth, fen.as_deref()),
        Command::Engine { variant } => crate::ai::protocol::speak(variant).map_err(Into::into),
        Command::Import(flags) => import::run(flags),
        Command::Backup(flags) => database::backup(flags),
        Command::Copy(flags) => database::copy(flags),
        Command::Bench(flags) => bench::run(flags),
        Command::Openapi => print(&crate::http::openapi_text()),
        Command::Health(listen) => health::check(&listen.listen),
    };
    match result {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("qiju: {error:#}");
            ExitCode::FAILURE
        }
    }
}

fn perft(variant: Variant, depth: u8, fen: Option<&str>) -> anyhow::Result<()> {
    let position =
        Position::new(Setup { variant, size: None, fen }).map_err(|error| anyhow!(error.message().en))?;
    print(&format!("{}\n", position.perft(depth)))
}

/// Unlike `print!`, does not panic when the reader has closed the pipe.
fn print(text: &str) -> anyhow::Result<()> {
    match std::io::stdout().write_all(text.as_bytes()) {
        Err(error) if error.kind() != std::io::ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(()),
    }
}
