//! `qiju import`: files and folders, straight into the database. A server may be running on it meanwhile.

use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow, bail};
use clap::Args;
use indicatif::{ProgressBar, ProgressStyle};

use super::database::Database;
use crate::record::{File, Hints, LARGEST_FILE};
use crate::rules::Variant;
use crate::service::{Call, Error, ImportOptions, Report, Service};

#[derive(Args)]
pub struct Flags {
    /// Files, or folders to search
    #[arg(required = true)]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    database: Database,
    /// The id of the player who gets the games
    #[arg(long, env = "QIJU_PLAYER", default_value = "local")]
    player: String,
    /// The game, where a file does not say or says it wrongly
    #[arg(long, env = "QIJU_VARIANT")]
    variant: Option<Variant>,
    /// The encoding of text files, such as gbk or big5, if it is guessed wrongly
    #[arg(long, env = "QIJU_ENCODING", value_parser = |label: &str| encoding_rs::Encoding::for_label_no_replacement(label.as_bytes()).ok_or("unknown"))]
    encoding: Option<&'static encoding_rs::Encoding>,
    /// Keep the legal beginning of a record that has a bad move
    #[arg(long, env = "QIJU_PARTIAL")]
    partial: bool,
    /// Read and report, but store nothing
    #[arg(long, env = "QIJU_DRY_RUN")]
    dry_run: bool,
}

#[tokio::main(flavor = "current_thread")]
pub async fn run(flags: Flags) -> anyhow::Result<()> {
    let mut files = Vec::new();
    flags
        .paths
        .iter()
        .try_for_each(|path| find_files(path, &mut files).with_context(|| path.display().to_string()))?;
    let service =
        Service::open(&flags.database.location).await.with_context(|| flags.database.cannot_open())?;
    let call = Call { player: flags.player.clone().into(), key: None, waits: false };
    service.player(&call.player).await.map_err(|_| anyhow!("there is no player {}", call.player))?;
    let hints = Hints { variant: flags.variant, encoding: flags.encoding, partial: flags.partial };

    let style = ProgressStyle::with_template("{bar:40} {percent:>3}% {wide_msg}")?;
    let bar = ProgressBar::new(files.iter().map(|(_, size)| size).sum()).with_style(style);
    let (mut imported, mut failed) = (0, 0);
    for (path, size) in files {
        let before = bar.position();
        bar.set_message(path.display().to_string());
        let complain = |text: &str| bar.suspend(|| eprintln!("{}: {text}", path.display()));
        let progress = |done, count| bar.set_position(before + size * done as u64 / count as u64);
        match import_file(&service, &call, &path, ImportOptions { hints, dry_run: flags.dry_run }, progress)
            .await
        {
            Ok(report) => {
                for (record, number) in report.records.iter().zip(1..) {
                    let remarks = record
                        .as_ref()
                        .map_or_else(|failure| std::slice::from_ref(&failure.message), |game| &game.warnings);
                    remarks.iter().for_each(|remark| complain(&format!("record {number}: {}", remark.en)));
                    *if record.is_ok() { &mut imported } else { &mut failed } += 1;
                }
            }
            Err(error) => {
                complain(&format!("{error:#}"));
                failed += 1;
            }
        }
        bar.set_position(before + size);
    }
    bar.finish_and_clear();
    service.close().await;
    super::print(&format!(
        "{imported} {}, {failed} failed\n",
        if flags.dry_run { "readable" } else { "imported" }
    ))?;
    if imported == 0 {
        bail!("nothing could be read");
    }
    Ok(())
}

async fn import_file(
    service: &Service,
    call: &Call,
    path: &Path,
    options: ImportOptions,
    progress: impl FnMut(usize, usize),
) -> anyhow::Result<Report> {
    let mut bytes = Vec::new();
    std::fs::File::open(path)?.take(LARGEST_FILE as u64 + 1).read_to_end(&mut bytes)?;
    match service.import(call, bytes, options, progress).await {
        Ok(report) if report.records.is_empty() => bail!(File::emptiness().message.en),
        Ok(report) => Ok(report),
        Err(Error::Record(failure)) => bail!(failure.message.en),
        Err(Error::Full) => bail!("the player has no room for so many games"),
        Err(other) => bail!("{other:?}"),
    }
}

/// Adds each file with its size, in the order of their names. Links to folders are not followed, since they can loop.
fn find_files(path: &Path, files: &mut Vec<(PathBuf, u64)>) -> std::io::Result<()> {
    if !path.is_dir() {
        files.push((path.to_owned(), path.metadata()?.len()));
        return Ok(());
    }
    let mut entries = path.read_dir()?.map(|entry| Ok(entry?.path())).collect::<std::io::Result<Vec<_>>>()?;
    entries.retain(|entry| {
        (entry.is_file() || !entry.is_symlink())
            && !entry.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
    });
    entries.sort();
    entries.iter().try_for_each(|entry| find_files(entry, files))
}
