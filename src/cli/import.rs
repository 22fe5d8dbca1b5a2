//! `qiju import`: files and folders, straight into the database. A server may be running on it meanwhile.

use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, bail};
use clap::Args;
use indicatif::{ProgressBar, ProgressStyle};
use walkdir::WalkDir;

use super::database::{Database, cannot_open};
use super::{explain, signal};
use crate::game::PlayerId;
use crate::record::{File, Hints, LARGEST_FILE};
use crate::rules::Variant;
use crate::service::{Call, Caller, Error, ImportOptions, Report, Services};

#[derive(Args)]
pub struct Flags {
    /// Files, or folders to search
    #[arg(required = true)]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    database: Database,
    /// The id of the player who gets the games
    #[arg(long, env = "QIJU_PLAYER", default_value = "local")]
    player: PlayerId,
    /// The game, where a file does not say or says it wrongly
    #[arg(long, env = "QIJU_VARIANT")]
    variant: Option<Variant>,
    /// The encoding of text files, such as gbk or big5, if it is guessed wrongly
    #[arg(long, env = "QIJU_ENCODING", value_parser = |label: &str| encoding_rs::Encoding::for_label_no_replacement(label.as_bytes()).ok_or("unknown"))]
    encoding: Option<&'static encoding_rs::Encoding>,
    /// Keep the legal beginning of a record that has a bad move
    #[arg(long, env = "QIJU_PARTIAL")]
    partial: bool,
    /// Read and report, and do not open the database
    #[arg(long, env = "QIJU_DRY_RUN")]
    dry_run: bool,
}

#[tokio::main(flavor = "current_thread")]
pub async fn run(flags: Flags) -> anyhow::Result<()> {
    let location = (!flags.dry_run).then(|| flags.database.locate()).transpose()?;
    let files = find_files(&flags.paths)?;
    let hints = Hints { variant: flags.variant, encoding: flags.encoding, partial: flags.partial };
    let style = ProgressStyle::with_template("{bar:40} {percent:>3}% {wide_msg}")?;
    let bar = ProgressBar::new(files.iter().map(|(_, size)| size).sum()).with_style(style);
    let mut counter = Counter { bar, imported: 0, failed: 0 };

    let ended = match location {
        None => {
            let read = async |bytes, _: &dyn Fn(&Report)| {
                Ok(Report::of_dry_run(&File::open(bytes, hints).map_err(Error::Record)?))
            };
            counter.through(&files, read).await
        }
        Some(location) => {
            let stop = signal::stop()?;
            let services = Services::open(&location).await.with_context(|| cannot_open(&location))?;
            let call = Call::new(Caller::vouched_for(flags.player), None, false, services.now());
            let options = ImportOptions { hints, dry_run: false };
            let store = async |bytes, advance: &dyn Fn(&Report)| {
                services.records.import(&call, bytes, options, advance).await
            };
            let import = async {
                let owner = call.caller.clone().try_into().map_err(explain)?;
                services.accounts.player(&owner).await.map_err(explain)?;
                counter.through(&files, store).await
            };
            // The import goes on to the end of its transaction, so that its count is exact.
            let stop = async {
                stop.await;
                services.stop();
                std::future::pending().await
            };
            let ended = tokio::select! { ended = import => ended, never = stop => never };
            services.close().await;
            ended
        }
    };
    let Counter { bar, imported, failed } = counter;
    bar.finish_and_clear();
    super::print(&format!(
        "{imported} {}, {failed} failed\n",
        if flags.dry_run { "readable" } else { "imported" }
    ))?;
    ended?;
    match (imported, failed) {
        (0, _) => bail!("nothing could be read"),
        (_, 0) => Ok(()),
        _ => bail!("not everything could be read"),
    }
}

struct Counter {
    bar: ProgressBar,
    imported: usize,
    failed: usize,
}

impl Counter {
    /// A bad file or record is told and counted. Anything else ends the import, and the error says where.
    async fn through(
        &mut self,
        files: &[(PathBuf, u64)],
        import: impl AsyncFn(Vec<u8>, &dyn Fn(&Report)) -> Result<Report, Error>,
    ) -> anyhow::Result<()> {
        for (place, (path, size)) in files.iter().enumerate() {
            let (bar, before) = (self.bar.clone(), self.bar.position());
            bar.set_message(path.display().to_string());
            let advance = |report: &Report| {
                bar.set_position(before + size * report.records.len() as u64 / report.total as u64)
            };
            let (cause, done) = match read(path) {
                Err(error) => (None, self.refuse(path, &error.to_string())),
                Ok(bytes) => match import(bytes, &advance).await {
                    Ok(report) if report.total == 0 => {
                        (None, self.refuse(path, &File::emptiness().message.en))
                    }
                    Ok(report) => (None, self.count(path, &report)),
                    Err(Error::Record(failure)) => (None, self.refuse(path, &failure.message.en)),
                    Err(Error::Interrupted(cause, report)) => (Some(*cause), self.count(path, &report)),
                    Err(cause) => (Some(cause), 0),
                },
            };
            if let Some(cause) = cause {
                let (cause, later) = (explain(cause), files.len() - place - 1);
                bail!(
                    "{cause}; stopped after {done} records of {}, with {later} more files to go",
                    path.display()
                );
            }
            bar.set_position(before + size);
        }
        Ok(())
    }

    /// Gives the number of records that the report covers.
    fn count(&mut self, path: &Path, report: &Report) -> usize {
        report.warnings.iter().for_each(|warning| self.complain(path, &warning.en));
        for (record, number) in report.records.iter().zip(1..) {
            let remarks = record
                .as_ref()
                .map_or_else(|failure| std::slice::from_ref(&failure.message), |game| &game.warnings);
            remarks.iter().for_each(|remark| self.complain(path, &format!("record {number}: {}", remark.en)));
            *if record.is_ok() { &mut self.imported } else { &mut self.failed } += 1;
        }
        report.records.len()
    }

    fn refuse(&mut self, path: &Path, reason: &str) -> usize {
        self.complain(path, reason);
        self.failed += 1;
        0
    }

    fn complain(&self, path: &Path, text: &str) {
        self.bar.suspend(|| eprintln!("{}: {text}", path.display()));
    }
}

/// One byte more than a file may have is enough to refuse it.
fn read(path: &Path) -> std::io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    std::fs::File::open(path)?.take(LARGEST_FILE as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Each file with its size, in the order of their names. Hidden files in a folder are passed over.
fn find_files(paths: &[PathBuf]) -> anyhow::Result<Vec<(PathBuf, u64)>> {
    let is_shown = |entry: &walkdir::DirEntry| {
        entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".")
    };
    let mut files = Vec::new();
    for entry in paths
        .iter()
        .flat_map(|path| WalkDir::new(path).sort_by_file_name().into_iter().filter_entry(is_shown))
    {
        let path = entry?.into_path();
        // Links to folders are not followed, since they can loop.
        if !path.is_dir() {
            let size = path.metadata().map_or(0, |file| file.len());
            files.push((path, size));
        }
    }
    Ok(files)
}
