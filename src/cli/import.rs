//! `qiju import`: files and folders, straight into the database. A server may be running on it meanwhile.

use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, bail};
use clap::{Args, ValueEnum};
use indicatif::{ProgressBar, ProgressStyle};
use walkdir::{DirEntry, WalkDir};

use super::database::{Database, cannot_open};
use super::{explain, signal};
use crate::game::PlayerId;
use crate::record::{Failure, Hints, LARGEST_FILE, is_litter, too_many_bytes};
use crate::rules::Variant;
use crate::service::{
    Call, Caller, CollectionEdit, Content, Counts, Error, IdempotencyKey, ImportOptions, Proven, Report,
    Services, Source, Sources, digest,
};
use crate::text::Title;

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
enum Duplicates {
    Keep,
    Skip,
}

#[derive(Args)]
pub struct Flags {
    /// Files, zips and gzips, or folders to search
    #[arg(required = true)]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    database: Database,
    /// The id of the player who gets the games
    #[arg(long, env = "QIJU_PLAYER", default_value = "local")]
    player: PlayerId,
    /// The name of the collection that gets the games, which is made if there is none. Folders become collections under it
    #[arg(long, env = "QIJU_COLLECTION", value_parser = |name: &str| Title::new(name.into()).filter(|name| !name.trim().is_empty()).ok_or("blank or too long"))]
    collection: Option<Title>,
    /// Let every player read that collection
    #[arg(long, env = "QIJU_PUBLIC", requires = "collection")]
    public: bool,
    /// What becomes of games that the player has already: `skip` by default with a collection, else `keep`
    #[arg(long, env = "QIJU_DUPLICATES")]
    duplicates: Option<Duplicates>,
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
    let key = resumption_key(&flags, &files);
    let sources = Sources::new(
        files,
        Hints { variant: flags.variant, encoding: flags.encoding, partial: flags.partial },
    );
    let bar =
        ProgressBar::no_length().with_style(ProgressStyle::with_template("{bar:40} {pos}/{len} {wide_msg}")?);
    bar.set_message("counting");
    let tell = |report: &mut Report| tell(report, &bar);

    let ended = match location {
        None => sources.dry_run(tell).map_err(Error::Record),
        Some(location) => {
            let stop = signal::stop()?;
            let services = Services::open(&location).await.with_context(|| cannot_open(&location))?;
            let call = Call::new(Caller::vouched_for(flags.player.clone()), Some(key), false, services.now());
            let import = async {
                let options = options(&flags, &services, &call.caller.clone().try_into()?).await?;
                services.imports.import(&call, (sources, None), options, tell).await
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
    bar.finish_and_clear();
    let (counts, cause) = match ended {
        Ok(report) => (report.counts, None),
        Err(Error::Interrupted(cause, report)) => (report.counts, Some(*cause)),
        Err(cause) => return Err(explain(cause)),
    };
    let (Counts { total, imported, skipped, failed }, done) = (counts, counts.done());
    let skipped = if skipped > 0 { format!("{skipped} skipped as duplicates, ") } else { String::new() };
    super::print(&format!(
        "{imported} {}, {skipped}{failed} failed\n",
        if flags.dry_run { "readable" } else { "imported" }
    ))?;
    match cause.map(explain) {
        Some(cause) => {
            bail!("{cause}; stopped after {done} of {total} records. The same command finishes it")
        }
        None if failed == done => bail!("nothing could be read"),
        None if failed > 0 => bail!("not everything could be read"),
        None => Ok(()),
    }
}

async fn options(flags: &Flags, services: &Services, owner: &Proven) -> Result<ImportOptions, Error> {
    services.accounts.player(owner).await?;
    let mut collection = None;
    if let Some(name) = flags.collection.clone() {
        let id = collection.insert(services.catalog.collection_named(owner, name).await?);
        let edit = CollectionEdit { is_public: flags.public.then_some(true), ..CollectionEdit::default() };
        services.catalog.edit_collection(owner, id, edit).await?;
    }
    let skips_duplicates = flags.duplicates.map_or(collection.is_some(), |choice| choice == Duplicates::Skip);
    Ok(ImportOptions { collection, skips_duplicates, dry_run: false, forgets_key: true })
}

/// The same for the same command on the same files, which so goes on where it was stopped.
fn resumption_key(flags: &Flags, files: &[Source]) -> IdempotencyKey {
    let Flags { collection, duplicates, variant, encoding, partial, .. } = flags;
    let describe = |file: &Source| match &file.content {
        Ok(Content::File(path)) => {
            let facts = path.metadata().ok().map(|file| (file.len(), file.modified().ok()));
            format!("{:?} {facts:?}", path.canonicalize().ok())
        }
        Ok(Content::Bytes(bytes)) => digest(&[bytes]),
        Err(_) => String::new(),
    };
    let command = format!("{collection:?} {duplicates:?} {variant:?} {encoding:?} {partial}");
    let fingerprint = digest(&[command.as_bytes(), String::from_iter(files.iter().map(describe)).as_bytes()]);
    IdempotencyKey { name: format!("qiju import {fingerprint}"), fingerprint }
}

fn tell(report: &mut Report, bar: &ProgressBar) {
    let say = |line: &str| bar.suspend(|| eprintln!("{line}"));
    report.warnings.drain(..).for_each(|warning| say(&warning.en));
    for (place, record) in report.take_records() {
        let file = place.file.unwrap_or_default();
        let number = place.number.map(|number| format!("record {number}: ")).unwrap_or_default();
        let remarks = record.map_or_else(|failure| vec![failure.message], |game| game.warnings);
        remarks.iter().for_each(|remark| say(&format!("{file}: {number}{}", remark.en)));
        bar.set_message(file.to_string());
    }
    bar.set_length(report.counts.total as u64);
    bar.set_position(report.counts.done() as u64);
    if report.counts.done() == report.counts.total {
        bar.set_message("indexing");
    }
}

/// In the order of their names, with 2 before 10. Hidden files in a folder are passed over.
fn find_files(paths: &[PathBuf]) -> anyhow::Result<Vec<Source>> {
    let is_shown = |entry: &DirEntry| entry.depth() == 0 || !is_litter(&entry.file_name().to_string_lossy());
    let by_name = |one: &DirEntry, other: &DirEntry| {
        alphanumeric_sort::compare_os_str(one.file_name(), other.file_name())
    };
    let mut files = Vec::new();
    for top in paths {
        for entry in WalkDir::new(top).sort_by(by_name).into_iter().filter_entry(is_shown) {
            let path = entry?.into_path();
            // Links to folders are not followed, since they can loop.
            if !path.is_dir() {
                let folders = path.strip_prefix(top).ok().and_then(Path::parent).into_iter().flatten();
                let folders = folders.map(|name| name.to_string_lossy().into_owned()).collect();
                files.push(Source {
                    name: Some(path.display().to_string()),
                    folders,
                    content: content(path),
                });
            }
        }
    }
    Ok(files)
}

/// A file is read twice, and a pipe cannot be.
fn content(path: PathBuf) -> Result<Content, Failure> {
    if path.is_file() {
        return Ok(Content::File(path));
    }
    let mut bytes = Vec::new();
    let read =
        std::fs::File::open(path).and_then(|pipe| pipe.take(LARGEST_FILE as u64 + 1).read_to_end(&mut bytes));
    if read.map_err(Failure::unreadable)? > LARGEST_FILE {
        Err(too_many_bytes())
    } else {
        Ok(Content::Bytes(bytes))
    }
}
