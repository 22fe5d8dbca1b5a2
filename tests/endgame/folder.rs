//! Tables in a temporary folder, and positions drawn as text.

use std::num::NonZeroUsize;
use std::ops::Deref;
use std::path::PathBuf;
use std::sync::Arc;

use qiju::ai::Engine;
use qiju::endgame::{Crew, Material, Progress, Room, Tables};
use qiju::rules::xiangqi::Board;
use tempfile::TempDir;

pub const PLENTY: Room = Room { memory: u64::MAX, disk: u64::MAX };
pub const CACHE_BYTES: usize = 64 << 20;

pub fn crew() -> Crew<'static> {
    Crew::of(NonZeroUsize::new(2).unwrap())
}

pub fn material(text: &str) -> Material {
    text.parse().unwrap()
}

pub fn board(fen: &str) -> Board {
    Board::from_fen(fen).unwrap()
}

/// A drawing has a letter or a dot for each point.
pub fn drawn(drawing: &str, turn: &str) -> Board {
    let ranks = Vec::from_iter(drawing.trim().lines().map(|rank| rank.replace(' ', "").replace('.', "1")));
    board(&format!("{} {turn}", ranks.join("/")))
}

pub struct Folder {
    tables: Tables,
    directory: TempDir,
}

impl Folder {
    pub fn empty() -> Folder {
        let directory = tempfile::tempdir().unwrap();
        Folder { tables: Tables::open(directory.path(), CACHE_BYTES).unwrap(), directory }
    }

    pub fn with(materials: &str) -> Folder {
        let folder = Folder::empty();
        folder.add(materials);
        folder
    }

    /// Gives the names of the tables that had to be built.
    pub fn add(&self, materials: &str) -> Vec<String> {
        let plan = self.plan(&Vec::from_iter(materials.split(' ').map(material))).unwrap();
        let mut built = Vec::new();
        let note = |progress: Progress| {
            if let Progress::Built(statistics) = progress {
                built.push(statistics.table.to_string());
            }
        };
        self.build(&plan, PLENTY, &crew(), note).unwrap();
        built
    }

    /// As a new process would see it.
    pub fn reopened(&self) -> Tables {
        Tables::open(self.directory.path(), CACHE_BYTES).unwrap()
    }

    pub fn engine(&self) -> Engine {
        Engine::with_tables(Some(Arc::new(self.reopened())))
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.directory.path().join(name)
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.path(name)).unwrap()
    }

    pub fn write(&self, name: &str, bytes: &[u8]) {
        std::fs::write(self.path(name), bytes).unwrap();
    }
}

impl Deref for Folder {
    type Target = Tables;

    fn deref(&self) -> &Tables {
        &self.tables
    }
}
