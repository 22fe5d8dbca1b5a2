//! The `--database` flag, and the commands that work on a whole database.

use std::path::PathBuf;

use clap::Args;
use clap::builder::{PathBufValueParser, TypedValueParser};

use crate::store::{self, Location};

fn location() -> impl TypedValueParser<Value = Location> {
    PathBufValueParser::new().try_map(Location::new)
}

#[derive(Args)]
pub struct Database {
    /// A SQLite file, which is created if it is missing, or a postgres:// URL
    #[arg(long = "database", env = "QIJU_DATABASE", hide_env_values = true, default_value = "qiju.db", value_name = "FILE|URL", value_parser = location())]
    pub location: Location,
}

impl Database {
    pub fn cannot_open(&self) -> String {
        format!("cannot open the database {}", self.location)
    }
}

#[derive(Args)]
pub struct CopyFlags {
    /// The database to read: a SQLite file or a postgres:// URL
    #[arg(long, env = "QIJU_FROM", hide_env_values = true, value_name = "FILE|URL", value_parser = location())]
    from: Location,
    /// The database to fill, which must hold nothing yet
    #[arg(long, env = "QIJU_TO", hide_env_values = true, value_name = "FILE|URL", value_parser = location())]
    to: Location,
}

#[derive(Args)]
pub struct BackupFlags {
    /// The new file. It is a SQLite database, whichever kind is backed up
    file: PathBuf,
    #[command(flatten)]
    database: Database,
}

#[tokio::main(flavor = "current_thread")]
pub async fn copy(CopyFlags { from, to }: CopyFlags) -> anyhow::Result<()> {
    let counts = store::copy(&from, &to).await?;
    let table: String = counts.iter().map(|(table, rows)| format!("{rows:>10} {table}\n")).collect();
    super::print(&format!("{table}Copied {from} to {to}, and verified every row.\n"))
}

#[tokio::main(flavor = "current_thread")]
pub async fn backup(BackupFlags { file, database }: BackupFlags) -> anyhow::Result<()> {
    store::backup(&database.location, &file).await?;
    super::print(&format!("Backed up {} to {}.\n", database.location, file.display()))
}
