//! The flags that name a database, and the commands that work on a whole one.

use std::path::{Path, PathBuf};

use anyhow::{anyhow, bail};
use clap::Args;

use crate::store::{self, Copied, Damage, Location};

/// Not left to clap, whose complaint would repeat the value and any password in it.
fn locate(flag: &str, text: &Path) -> anyhow::Result<Location> {
    Location::new(text).map_err(|reason| anyhow!("{flag}: {reason}"))
}

/// The driver adds `sslrootcert` to the process's trusted authorities, where libpq trusts that file alone. So the file
/// has to take their place, and before any thread has been started.
#[expect(unsafe_code, reason = "the driver has no other way to leave out the system's authorities")]
fn trust_only_roots_of(locations: &[&Location]) {
    if let Some(file) = locations.iter().find_map(|location| location.root_certificates()) {
        // SAFETY: each command locates its databases first, while the process has one thread.
        unsafe {
            std::env::set_var("SSL_CERT_FILE", file);
            std::env::remove_var("SSL_CERT_DIR");
        }
    }
}

#[derive(Args)]
pub struct Database {
    /// A SQLite file, which is created if it is missing, or a postgres:// URL
    #[arg(
        long,
        env = "QIJU_DATABASE",
        hide_env_values = true,
        default_value = "qiju.db",
        value_name = "FILE|URL"
    )]
    database: PathBuf,
    /// If --database is a pooler in transaction mode: the URL of PostgreSQL itself, for migrations and LISTEN
    #[arg(long, env = "QIJU_DIRECT_DATABASE", hide_env_values = true, value_name = "URL")]
    direct_database: Option<PathBuf>,
}

impl Database {
    /// Call it before anything that starts a thread.
    pub fn locate(&self) -> anyhow::Result<Location> {
        let mut location = locate("--database", &self.database)?;
        if let Some(direct) = &self.direct_database {
            let direct = locate("--direct-database", direct)?;
            location =
                location.with_direct(direct).map_err(|reason| anyhow!("--direct-database: {reason}"))?;
        }
        trust_only_roots_of(&[&location]);
        Ok(location)
    }
}

pub fn cannot_open(location: &Location) -> String {
    format!("cannot open the database {location}")
}

#[derive(Args)]
pub struct CopyFlags {
    /// The database to read, which is not changed: a SQLite file or a postgres:// URL
    #[arg(long, env = "QIJU_FROM", hide_env_values = true, value_name = "FILE|URL")]
    from: PathBuf,
    /// The database to fill, which must hold nothing yet
    #[arg(long, env = "QIJU_TO", hide_env_values = true, value_name = "FILE|URL")]
    to: PathBuf,
}

#[derive(Args)]
pub struct BackupFlags {
    /// The new file. It is a SQLite database, whichever kind is backed up
    file: PathBuf,
    #[command(flatten)]
    database: Database,
}

#[tokio::main(flavor = "current_thread")]
pub async fn copy(flags: CopyFlags) -> anyhow::Result<()> {
    let (from, to) = (locate("--from", &flags.from)?, locate("--to", &flags.to)?);
    trust_only_roots_of(&[&from, &to]);
    let Copied { counts, damage } = store::copy(&from, &to).await?;
    let table: String = counts.iter().map(|(table, rows)| format!("{rows:>10} {table}\n")).collect();
    super::print(&format!("{table}Copied {from} to {to}, and verified every row.\n"))?;
    report(&damage)
}

#[tokio::main(flavor = "current_thread")]
pub async fn backup(BackupFlags { file, database }: BackupFlags) -> anyhow::Result<()> {
    let from = database.locate()?;
    // Dropping the backup removes its draft.
    let damage = tokio::select! {
        _ = super::signal::stop()? => bail!("interrupted, so nothing was kept"),
        damage = store::backup(&from, &file) => damage?,
    };
    super::print(&format!("Backed up {from} to {}.\n", file.display()))?;
    report(&damage)
}

/// The copy is kept, since it is the best there is. The failure keeps a script from throwing an older, sound one away.
fn report(damage: &[Damage]) -> anyhow::Result<()> {
    const MOST_NAMED: usize = 20;
    if damage.is_empty() {
        return Ok(());
    }
    let named = Vec::from_iter(damage.iter().take(MOST_NAMED).map(Damage::to_string)).join(", ");
    let more = if damage.len() > MOST_NAMED { ", and more" } else { "" };
    bail!(
        "the source is damaged, and so is what was written. Unreadable rows: {} ({named}{more})",
        damage.len()
    )
}
