//! Mines the library's problems, and prints a file of `src/library`.

mod course;
mod mates;
mod proof;
mod puzzles;
mod sampling;

use std::path::PathBuf;

use clap::Parser;
use qiju::endgame::Tables;

const CACHE_BYTES: usize = 256 << 20;

#[derive(Parser)]
enum File {
    /// puzzles.txt: short wins in all three games
    Puzzles,
    /// mates.txt: more for xiangqi, each proven. It builds the tables that it needs
    Mates { tables: PathBuf },
    /// course.txt: figures and positions for each line of endings.txt. It builds the tables that it needs
    Course { tables: PathBuf },
}

fn main() -> anyhow::Result<()> {
    match File::parse() {
        File::Puzzles => puzzles::print(),
        File::Mates { tables } => mates::print(&Tables::open(&tables, CACHE_BYTES)?)?,
        File::Course { tables } => course::print(&Tables::open(&tables, CACHE_BYTES)?.into())?,
    }
    Ok(())
}
