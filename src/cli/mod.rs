//! The command line: flags and subcommands.

mod app;
mod bench;
mod database;
mod engine;
mod health;
mod import;
mod log;
mod players;
mod serve;
mod signal;
mod tables;
mod token;

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::anyhow;
use clap::{Parser, Subcommand};

use crate::game::Refusal;
use crate::rules::{GameHistory, Setup, Variant};
use crate::service::Error;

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
    Serve(Box<serve::Flags>),
    /// Import game records from files and folders
    Import(import::Flags),
    /// Print a new token of the player `local`, the server's owner
    Token(token::Flags),
    /// List, ban, rename, reset or delete players
    Players(players::Flags),
    /// Write a database, which may be in use, into one new file
    Backup(database::BackupFlags),
    /// Copy one database into another and verify it, as from SQLite to PostgreSQL
    Copy(database::CopyFlags),
    /// Build, list or verify xiangqi endgame tables
    #[command(subcommand)]
    Tables(tables::Command),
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
    Engine {
        variant: Variant,
        /// A folder of xiangqi endgame tables to play with
        #[arg(long, env = "QIJU_TABLES", value_name = "DIR")]
        tables: Option<PathBuf>,
    },
    /// Measure this machine, against a throw-away server on loopback
    Bench(bench::Flags),
    /// Print the OpenAPI document
    Openapi,
    /// Succeed if the server at --listen answers, for a container's health check
    Health(serve::Listen),
}

pub fn run() -> ExitCode {
    let Arguments { command, serve } = Arguments::parse_from(engine::command_line());
    let result = match command.unwrap_or(Command::Serve(serve.into())) {
        Command::Serve(flags) => serve::run(*flags),
        Command::Perft { variant, depth, fen } => perft(variant, depth, fen.as_deref()),
        Command::Engine { variant, tables } => speak(variant, tables.as_deref()),
        Command::Import(flags) => import::run(flags),
        Command::Token(flags) => token::run(flags),
        Command::Players(flags) => players::run(flags),
        Command::Backup(flags) => database::backup(flags),
        Command::Copy(flags) => database::copy(flags),
        Command::Tables(command) => tables::run(command),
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

fn speak(variant: Variant, folder: Option<&Path>) -> anyhow::Result<()> {
    Ok(crate::ai::protocol::speak(variant, folder.map(tables::open).transpose()?.map(Into::into))?)
}

fn perft(variant: Variant, depth: u8, fen: Option<&str>) -> anyhow::Result<()> {
    let history =
        GameHistory::new(Setup { variant, size: None, fen }).map_err(|error| anyhow!(error.message().en))?;
    print(&format!("{}\n", history.perft(depth)))
}

/// A service's error, for the operator.
fn explain(error: Error) -> anyhow::Error {
    match error {
        Error::Record(failure) => anyhow!(failure.message.en),
        Error::Unauthorized(_) => anyhow!("there is no such player"),
        Error::NotFound(message)
        | Error::Refused(Refusal::Forbidden(message) | Refusal::Invalid { message, .. }, _) => {
            anyhow!(message.en)
        }
        Error::UsernameTaken => anyhow!("another player has this username"),
        Error::Full => anyhow!("the player has no room for so many games"),
        Error::Stopping => anyhow!("interrupted"),
        Error::Storage(reason) => anyhow!("the database is unavailable: {reason}"),
        Error::Damaged(part) => anyhow!("the stored {part} is damaged"),
        other => anyhow!("{other:?}"),
    }
}

/// Unlike `print!`, does not panic when the reader has closed the pipe.
fn print(text: &str) -> anyhow::Result<()> {
    match std::io::stdout().write_all(text.as_bytes()) {
        Err(error) if error.kind() != std::io::ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(()),
    }
}
