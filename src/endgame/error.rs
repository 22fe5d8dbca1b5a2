//! Why a table could not be read or built.

use std::io;
use std::path::{Path, PathBuf};

use super::{Material, Value};

#[derive(Debug, thiserror::Error)]
pub enum TableError {
    #[error("there is no table for {0}")]
    Missing(Material),
    /// By the time that a caller sees this, the file has been set aside.
    #[error("{} is damaged: {damage}", path.display())]
    Damaged { table: Material, path: PathBuf, damage: Damage },
    #[error("{} is in format {version}, which this release cannot read; remove it to build it anew", path.display())]
    OtherFormat { path: PathBuf, version: u16 },
    #[error("{}: {cause}", path.display())]
    Io { path: PathBuf, cause: io::Error },
    #[error("{0} has too many positions for a table")]
    TooLarge(Material),
    #[error("{0} has longer wins than a table can hold")]
    TooDeep(Material),
    #[error("the build needs {} MB of {resource}, and {} MB can be had", needed.div_ceil(MB), available / MB)]
    NoRoom { resource: Resource, needed: u64, available: u64 },
    #[error("the system refused the memory for a table")]
    OutOfMemory,
    #[error("cancelled")]
    Cancelled,
}

const MB: u64 = 1_000_000;

impl TableError {
    pub(super) fn at(path: &Path) -> impl Fn(io::Error) -> TableError {
        |cause| TableError::Io { path: path.into(), cause }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Damage {
    #[error("it is not a table")]
    NotATable,
    #[error("it holds another material")]
    OtherMaterial,
    #[error("it has the wrong length")]
    Length,
    #[error("its header fails its checksum")]
    Header,
    #[error("block {0} cannot be read")]
    Block(usize),
    #[error("it calls {fen} {stored}, but the moves make it {derived}")]
    Value { fen: String, stored: Value, derived: Value },
    #[error("its statistics are not those of its positions")]
    Statistics,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Resource {
    #[error("memory")]
    Memory,
    #[error("disk")]
    Disk,
}
