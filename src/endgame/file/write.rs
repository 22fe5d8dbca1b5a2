//! Writes a solved table, so that its file appears whole or not at all.
//!
//! It is written as a draft, synced and renamed. Writers share the folder's lock while they have a draft, so whoever
//! gets that lock alone knows that any draft was left by a process that was killed.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::Path;

use super::header::{Header, Seal};
use super::{BLOCK_ROWS, Block, path_of};
use crate::endgame::index::Layout;
use crate::endgame::solve::Solution;
use crate::endgame::{Crew, TableError, Tally};
use crate::rules::{BySide, Side};

const DRAFT_SUFFIX: &str = ".qtb-draft";
const LOCK: &str = "drafts.lock";

struct Part {
    turn: Side,
    first_row: usize,
    packed: Vec<u8>,
    tally: Tally,
}

pub fn write(folder: &Path, layout: &Layout, solution: &Solution, crew: &Crew) -> Result<(), TableError> {
    let path = path_of(folder, layout.table);
    let half = |turn| {
        let first_rows = (0..layout.rows).step_by(BLOCK_ROWS);
        first_rows.map(move |first_row| Part { turn, first_row, packed: Vec::new(), tally: Tally::default() })
    };
    let mut parts = Vec::from_iter(Side::BOTH.into_iter().flat_map(half));
    crew.try_each(parts.iter_mut(), |part| part.pack(layout, solution).map_err(TableError::at(&path)))?;

    let mut tallies = BySide::<Tally>::default();
    parts.iter().for_each(|part| tallies[part.turn].add(part.tally));
    let header = Header { tallies, blocks: parts.iter().map(|part| Seal::of(&part.packed)).collect() };
    let header = header.write(layout.table);
    let pieces = std::iter::once(&header).chain(parts.iter().map(|part| &part.packed));
    publish(folder, &path, pieces).map_err(TableError::at(&path))
}

impl Part {
    fn pack(&mut self, layout: &Layout, solution: &Solution) -> io::Result<()> {
        let rows = self.first_row..layout.rows.min(self.first_row + BLOCK_ROWS);
        let (values, legal) = (&solution.values[self.turn], &solution.legal[self.turn]);
        for row in rows.clone().filter(|&row| legal[row].exist()) {
            let values = legal[row].map(|lane| (lane, values[row][lane.index()]));
            self.tally.count(layout.first_slot(self.turn, row), layout.scene(row).is_symmetric(), values);
        }
        self.packed = Block::pack(&values[rows])?;
        self.packed.shrink_to_fit();
        Ok(())
    }
}

fn publish<'a>(folder: &Path, path: &Path, mut pieces: impl Iterator<Item = &'a Vec<u8>>) -> io::Result<()> {
    let lock = open_lock(folder)?;
    lock.lock_shared()?;
    // With the usual permissions and not those of a temporary file, since the server may be another user.
    let draft =
        tempfile::Builder::new().suffix(DRAFT_SUFFIX).make_in(folder, |path| File::create_new(path))?;
    let mut writer = BufWriter::new(draft.as_file());
    pieces.try_for_each(|piece| writer.write_all(piece))?;
    writer.into_inner()?.sync_all()?;
    draft.persist(path)?;
    Ok(())
}

/// Removes the drafts of builds that were killed, unless another is writing just now.
pub fn sweep_drafts(folder: &Path) -> io::Result<()> {
    let lock = open_lock(folder)?;
    if lock.try_lock().is_ok() {
        for entry in folder.read_dir()? {
            let path = entry?.path();
            if path.as_os_str().as_encoded_bytes().ends_with(DRAFT_SUFFIX.as_bytes()) {
                fs::remove_file(path)?;
            }
        }
    }
    Ok(())
}

fn open_lock(folder: &Path) -> io::Result<File> {
    File::options().read(true).append(true).create(true).open(folder.join(LOCK))
}
