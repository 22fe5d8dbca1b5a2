//! `qiju tables`: builds, lists and verifies endgame tables. A server may be using the folder meanwhile.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::{Context, bail};
use clap::{Args, Subcommand};
use indicatif::{DecimalBytes, HumanCount, ProgressBar, ProgressStyle};

use super::database::Database;
use super::print;
use crate::endgame::{
    Crew, Material, Positions, Progress, Room, Statistics, TableError, Tables, Tally, textbook,
};
use crate::rules::Side;
use crate::store::Location;

const DEFAULT_FOLDER: &str = "qiju-tables";
/// Enough for the blocks that the moves of one stretch of a table lead into.
const CACHE_BYTES: usize = 128 << 20;
const MB: u64 = 1_000_000;

#[derive(Args)]
pub struct Folder {
    /// The folder of endgame tables [default: qiju-tables, beside the database file]
    #[arg(long, env = "QIJU_TABLES", value_name = "DIR")]
    tables: Option<PathBuf>,
}

impl Folder {
    pub fn open(&self, database: &Location) -> anyhow::Result<Tables> {
        open(&self.path(database))
    }

    /// PostgreSQL has no file to be beside, so the default is then in the working directory.
    fn path(&self, database: &Location) -> PathBuf {
        match (&self.tables, database) {
            (Some(folder), _) => folder.clone(),
            (None, Location::File(file)) => file.parent().unwrap_or(Path::new("")).join(DEFAULT_FOLDER),
            (None, Location::Postgres(_)) => DEFAULT_FOLDER.into(),
        }
    }
}

pub fn open(folder: &Path) -> anyhow::Result<Tables> {
    Tables::open(folder, CACHE_BYTES).context("cannot read the folder of endgame tables (--tables)")
}

#[derive(Subcommand)]
pub enum Command {
    /// Build tables, and first the smaller ones that their captures lead into
    Build(BuildFlags),
    /// List the tables, with red's share of wins, draws and losses
    List(Place),
    /// Check every position against the positions after the referee's moves
    Verify(VerifyFlags),
}

#[derive(Args)]
pub struct Place {
    #[command(flatten)]
    folder: Folder,
    #[command(flatten)]
    database: Database,
}

impl Place {
    fn open(&self) -> anyhow::Result<Tables> {
        self.folder.open(&self.database.locate()?)
    }
}

#[derive(Args)]
struct Threads {
    /// How many threads to use [default: one for each core]
    #[arg(long, env = "QIJU_THREADS", value_name = "N")]
    threads: Option<NonZeroUsize>,
}

impl Threads {
    fn crew(&self) -> Crew<'static> {
        Crew::of(self.threads.or(std::thread::available_parallelism().ok()).unwrap_or(NonZeroUsize::MIN))
    }
}

#[derive(Args)]
pub struct BuildFlags {
    /// Each side's pieces, such as KR-KAABB: R chariot, N horse, C cannon, P soldier, A advisor, B elephant
    #[arg(value_name = "MATERIAL", required_unless_present = "textbook")]
    materials: Vec<Material>,
    /// Build the practical endings of the textbooks
    #[arg(long, env = "QIJU_TEXTBOOK")]
    textbook: bool,
    /// Refuse a build that needs more memory than this [default: what is free]
    #[arg(long, env = "QIJU_MEMORY", value_name = "MB")]
    memory: Option<u64>,
    /// Say what the build needs, and build nothing
    #[arg(long, env = "QIJU_DRY_RUN")]
    dry_run: bool,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    place: Place,
}

#[derive(Args)]
pub struct VerifyFlags {
    /// The tables to verify [default: all]
    #[arg(value_name = "MATERIAL")]
    materials: Vec<Material>,
    /// Test only the files' checksums
    #[arg(long, env = "QIJU_QUICK")]
    quick: bool,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    place: Place,
}

pub fn run(command: Command) -> anyhow::Result<()> {
    match command {
        Command::Build(flags) => build(flags),
        Command::List(place) => list(&place.open()?),
        Command::Verify(flags) => verify(flags),
    }
}

fn build(
    BuildFlags { mut materials, textbook: wants_textbook, memory, dry_run, threads, place }: BuildFlags,
) -> anyhow::Result<()> {
    let (tables, crew) = (place.open()?, threads.crew());
    if let Some(dead) = materials.iter().find(|material| material.is_dead()) {
        bail!("{dead} needs no table: neither side can cross the river, so it is a draw");
    }
    if wants_textbook {
        materials.extend(textbook());
    }
    if !dry_run {
        set_aside_damaged(&tables, &materials, &crew)?;
    }
    let (plan, folder) = (tables.plan(&materials)?, tables.folder().display());
    if plan.is_empty() {
        return print(&format!("Nothing to build: the tables are in {folder}.\n"));
    }
    let (needs, free) = (plan.needs(), Room::available(tables.folder())?);
    print(&format!(
        "Tables to build in {folder}: {}, with {} slots. They need {} of memory and about {} of disk.\n",
        plan.tables().len(),
        HumanCount(plan.slots()),
        DecimalBytes(needs.memory),
        DecimalBytes(needs.disk),
    ))?;
    let room = Room { memory: memory.map_or(free.memory, |limit| limit.saturating_mul(MB)), ..free };
    if dry_run {
        return Ok(plan.require(room)?);
    }

    let (bar, start) = (progress_bar(plan.slots())?, Instant::now());
    let (mut began, mut written) = (start, 0);
    let built = tables.build(&plan, room, &crew, |progress| match progress {
        Progress::Began(table) => {
            began = Instant::now();
            bar.set_message(table.to_string());
        }
        Progress::Reached(table, plies) => bar.set_message(format!("{table}: mates in {plies} plies")),
        Progress::Built(Statistics { table, bytes, .. }) => {
            written += bytes;
            let (size, seconds) = (DecimalBytes(bytes).to_string(), began.elapsed().as_secs_f64());
            // A closed output is no reason to give up a long build.
            _ = bar
                .suspend(|| print(&format!("{table:<16}{size:>10}{seconds:>8.2} s  {}\n", table.name().zh)));
        }
        Progress::Repairing(error) => bar.suspend(|| complain(error)),
        Progress::Done(slots) => bar.set_position(slots),
    });
    bar.finish_and_clear();
    built?;
    print(&format!("Built {} in {:.1} s.\n", DecimalBytes(written), start.elapsed().as_secs_f64()))
}

/// Reads the tables that `materials` need and that are there, so that the plan includes those that are damaged.
fn set_aside_damaged(tables: &Tables, materials: &[Material], crew: &Crew) -> anyhow::Result<()> {
    let is_needed = |&table: &Material| materials.iter().any(|material| material.leads_to(table));
    for table in tables.list().into_iter().filter(is_needed) {
        match tables.check(table, crew) {
            Err(error @ TableError::Damaged { .. }) => complain(&error),
            checked => checked?,
        }
    }
    Ok(())
}

fn list(tables: &Tables) -> anyhow::Result<()> {
    let (mut count, mut bytes, mut failures) = (0, 0, 0);
    for table in tables.list() {
        match tables.statistics(table) {
            Ok(statistics) => {
                if count == 0 {
                    print(&columns([
                        "Table",
                        "Positions",
                        "Size",
                        "Red to move",
                        "Black to move",
                        "Longest",
                        "Name",
                    ]))?;
                }
                print(&describe(&statistics))?;
                (count, bytes) = (count + 1, bytes + statistics.bytes);
            }
            Err(error) => {
                complain(&error);
                failures += 1;
            }
        }
    }
    print(&format!("Tables in {}: {count}, of {}.\n", tables.folder().display(), DecimalBytes(bytes)))?;
    require_none(failures)
}

fn describe(&Statistics { table, tallies, bytes }: &Statistics) -> String {
    let (red, black) = (tallies[Side::First], tallies[Side::Second]);
    let shares = |tally: Tally, counts: [u64; 3]| {
        counts
            .map(|count| format!("{:5.1}", 100.0 * count as f64 / tally.positions().max(1) as f64))
            .join(" ")
    };
    let longest = tallies.0.iter().filter_map(|tally| Some(tally.longest_mate?.plies)).max();
    columns([
        &table.to_string(),
        &HumanCount(red.positions().saturating_add(black.positions())).to_string(),
        &DecimalBytes(bytes).to_string(),
        &shares(red, [red.wins, red.draws, red.losses]),
        &shares(black, [black.losses, black.draws, black.wins]),
        &longest.map_or("-".into(), |plies| plies.to_string()),
        &table.name().zh,
    ])
}

fn columns([table, positions, size, red, black, longest, name]: [&str; 7]) -> String {
    format!("{table:<16}{positions:>14}{size:>11}{red:>20}{black:>20}{longest:>9}  {name}\n")
}

fn verify(VerifyFlags { materials, quick, threads, place }: VerifyFlags) -> anyhow::Result<()> {
    let (tables, crew) = (place.open()?, threads.crew());
    let mut chosen = if materials.is_empty() { tables.list() } else { materials };
    if chosen.is_empty() {
        bail!("there are no tables in {}", tables.folder().display());
    }
    chosen.sort_by_key(|material| material.size());
    let slots = chosen.iter().map(|&table| Positions::of(table).map(|positions| positions.slots()));
    let slots = slots.collect::<Result<Vec<_>, _>>()?;

    let (bar, mut failures) = (progress_bar(slots.iter().sum())?, 0);
    for (&table, slots) in chosen.iter().zip(slots) {
        let end = bar.position() + slots;
        bar.set_message(table.to_string());
        let verified = if quick {
            tables.check(table, &crew)
        } else {
            tables.verify(table, &crew, |slots| bar.inc(slots))
        };
        if let Err(error) = verified {
            bar.suspend(|| complain(&error));
            failures += 1;
        }
        bar.set_position(end);
    }
    bar.finish_and_clear();
    print(&format!("{} sound, {failures} failed\n", chosen.len() - failures))?;
    require_none(failures)
}

fn progress_bar(slots: u64) -> anyhow::Result<ProgressBar> {
    Ok(ProgressBar::new(slots).with_style(ProgressStyle::with_template("{bar:40} {percent:>3}% {wide_msg}")?))
}

fn complain(error: &TableError) {
    match error {
        TableError::Damaged { path, .. } if !path.exists() => eprintln!("{error}. It has been set aside."),
        _ => eprintln!("{error}."),
    }
}

fn require_none(failures: usize) -> anyhow::Result<()> {
    if failures > 0 {
        bail!("not every table is sound; `qiju tables build` makes missing ones anew");
    }
    Ok(())
}
