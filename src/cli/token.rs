//! `qiju token`. Whoever can open the database is its owner.

use anyhow::Context;
use clap::Args;

use super::database::{Database, cannot_open};
use super::explain;
use crate::game::PlayerId;
use crate::service::{Location, Services};

#[derive(Args)]
pub struct Flags {
    #[command(flatten)]
    database: Database,
    /// End every other token of `local`, those of signed-in browsers too
    #[arg(long)]
    end_others: bool,
}

#[tokio::main(flavor = "current_thread")]
pub async fn run(flags: Flags) -> anyhow::Result<()> {
    let location = flags.database.locate()?;
    if matches!(&location, Location::File(path) if !path.exists()) {
        eprintln!("qiju: there was no {location}, so this token is for a new database");
    }
    let services = Services::open(&location).await.with_context(|| cannot_open(&location))?;
    let token = services.accounts.add_token(&PlayerId::local(), flags.end_others).await;
    services.close().await;
    super::print(&format!("{}\n", token.map_err(explain)?.reveal()))
}
