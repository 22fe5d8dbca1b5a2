//! One table's file: a header, and then the blocks of red's half and of black's.
//!
//! Nothing read from a file is used before its checksum has been tested.

mod block;
mod header;
mod write;

use std::fs::File;
use std::io::{Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

pub use block::{BLOCK_ROWS, Block};
use header::{Header, Seal, VERSION};
pub use write::{sweep_drafts, write};

use super::index::{Layout, Row, count_rows};
use super::solve::drawn_rows;
use super::{Crew, Damage, Material, Statistics, TableError};
use crate::rules::Side;

const EXTENSION: &str = "qtb";

pub fn path_of(folder: &Path, table: Material) -> PathBuf {
    folder.join(format!("{table}.{EXTENSION}"))
}

/// The table that a file of this name would hold.
pub fn table_named(name: &str) -> Option<Material> {
    let table = name.split_once('.')?.0.parse::<Material>().ok()?.table();
    let is_possible = !table.is_dead() && count_rows(table).is_some();
    (is_possible && name == format!("{table}.{EXTENSION}")).then_some(table)
}

/// It keeps no file open, since a folder can have more tables than a process may have handles.
pub struct TableFile {
    pub layout: Layout,
    path: PathBuf,
    header: Header,
    /// Where each block begins, and where the last one ends.
    offsets: Vec<u64>,
}

impl TableFile {
    pub fn open(path: PathBuf, table: Material) -> Result<TableFile, TableError> {
        let layout = Layout::of(table)?;
        let damaged = |damage| TableError::Damaged { table, path: path.clone(), damage };
        let blocks = 2 * layout.rows.div_ceil(BLOCK_ROWS);
        let (bytes, file_length) = read_at(&path, table, 0, Header::length(blocks) as u64)?;

        let version = Header::version(&bytes).map_err(damaged)?;
        if version != VERSION {
            return Err(TableError::OtherFormat { path, version });
        }
        let header = Header::read(&bytes, table, blocks).map_err(damaged)?;
        let mut offsets = vec![bytes.len() as u64];
        for (block, seal) in header.blocks.iter().enumerate() {
            offsets.push(offsets[block] + u64::from(seal.length));
        }
        if offsets[blocks] != file_length {
            return Err(damaged(Damage::Length));
        }
        Ok(TableFile { layout, path, header, offsets })
    }

    pub fn statistics(&self) -> Statistics {
        Statistics {
            table: self.layout.table,
            tallies: self.header.tallies,
            bytes: self.offsets[self.blocks()],
        }
    }

    /// Whether another process has put a different file in the place of this one, which then only seems damaged.
    pub fn is_replaced(&self) -> bool {
        TableFile::open(self.path.clone(), self.layout.table).is_ok_and(|now| now.header != self.header)
    }

    pub fn damaged(&self, damage: Damage) -> TableError {
        TableError::Damaged { table: self.layout.table, path: self.path.clone(), damage }
    }

    pub fn blocks(&self) -> usize {
        self.header.blocks.len()
    }

    pub fn block_of(&self, turn: Side, row: usize) -> usize {
        turn as usize * (self.blocks() / 2) + row / BLOCK_ROWS
    }

    /// A block as it is stored, with its checksum tested.
    pub fn read_packed(&self, block: usize) -> Result<Vec<u8>, TableError> {
        let seal = self.header.blocks[block];
        let (packed, _) = read_at(&self.path, self.layout.table, self.offsets[block], seal.length.into())?;
        if Seal::of(&packed) == seal { Ok(packed) } else { Err(self.damaged(Damage::Block(block))) }
    }

    pub fn read_block(&self, block: usize) -> Result<Block, TableError> {
        let rows = BLOCK_ROWS.min(self.layout.rows - block % (self.blocks() / 2) * BLOCK_ROWS);
        Block::unpack(&self.read_packed(block)?, rows).ok_or_else(|| self.damaged(Damage::Block(block)))
    }

    pub fn read_half(&self, turn: Side, crew: &Crew) -> Result<Vec<Row>, TableError> {
        let mut rows = drawn_rows(self.layout.rows)?;
        crew.try_each(rows.chunks_mut(BLOCK_ROWS).zip(self.block_of(turn, 0)..), |(rows, block)| {
            self.read_block(block).map(|block| block.copy_to(rows))
        })?;
        Ok(rows)
    }
}

/// Gives as many of `length` bytes as there are, and the length of the file.
fn read_at(path: &Path, table: Material, offset: u64, length: u64) -> Result<(Vec<u8>, u64), TableError> {
    let read = || {
        let mut file = File::open(path)?;
        let file_length = file.metadata()?.len();
        let mut bytes = vec![0; length.min(file_length.saturating_sub(offset)) as usize];
        file.seek(SeekFrom::Start(offset))?;
        file.read_exact(&mut bytes)?;
        Ok((bytes, file_length))
    };
    read().map_err(|cause: std::io::Error| match cause.kind() {
        std::io::ErrorKind::NotFound => TableError::Missing(table),
        _ => TableError::at(path)(cause),
    })
}
