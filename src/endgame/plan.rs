//! What a build has to make, what that will take, and whether the machine has it.

use std::path::Path;

use sysinfo::System;

use super::index::{count_rows, count_slots};
use super::{Material, Resource, TableError, Tables, solve};
use crate::rules::Side;

/// What a build takes beside its table: the program, the index, and each thread's compressor.
const MEMORY_OVERHEAD: u64 = 32_000_000;
const FILE_OVERHEAD: u64 = 4096;

/// Amounts in bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Room {
    pub memory: u64,
    pub disk: u64,
}

impl Room {
    /// What is free now: in memory, within the limit of a container, and on the disk that has or will have `folder`.
    pub fn available(folder: &Path) -> Result<Room, TableError> {
        let existing = folder.ancestors().find(|folder| folder.exists()).unwrap_or(Path::new("."));
        let disk = fs4::available_space(existing).map_err(TableError::at(existing))?;
        Ok(Room { memory: free_memory().unwrap_or(u64::MAX), disk })
    }
}

/// Nothing, on a system that does not tell.
fn free_memory() -> Option<u64> {
    let mut system = System::new().ok()?;
    system.refresh_memory();
    // A container's own figure for free memory counts the page cache as used.
    let contained = system.cgroup_limits().map(|limits| limits.total_memory.saturating_sub(limits.rss));
    (system.total_memory() > 0).then(|| system.available_memory().min(contained.unwrap_or(u64::MAX)))
}

/// The tables that are missing, each after those that its captures lead into.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Plan {
    /// Each with its rows.
    tables: Vec<(Material, usize)>,
}

impl Tables {
    /// Looks at the folder, and plans the tables for `materials` and for all that captures can leave of them.
    pub fn plan(&self, materials: &[Material]) -> Result<Plan, TableError> {
        let measure = |table: Material| Ok((table, count_rows(table).ok_or(TableError::TooLarge(table))?));
        // First, since the family of a full board has millions of members.
        materials.iter().try_for_each(|material| measure(material.table()).map(drop))?;
        self.refresh()?;
        let missing = Material::families(materials).into_iter().filter(|&table| !self.covers(table));
        Ok(Plan { tables: missing.map(measure).collect::<Result<_, _>>()? })
    }
}

impl Plan {
    pub fn is_empty(&self) -> bool {
        self.tables.is_empty()
    }

    /// Each table with its slots.
    pub fn tables(&self) -> impl ExactSizeIterator<Item = (Material, u64)> {
        self.tables.iter().map(|&(table, rows)| (table, count_slots(rows)))
    }

    /// The measure of the work: the time of a build is roughly in proportion.
    pub fn slots(&self) -> u64 {
        self.tables().map(|(_, slots)| slots).sum()
    }

    /// The most memory that any of the tables takes, and an estimate of the size of all their files.
    pub fn needs(&self) -> Room {
        let memory = self.tables.iter().map(|&(_, rows)| memory_for(rows)).max().unwrap_or(0);
        Room { memory, disk: self.tables().map(|(table, slots)| disk_for(table, slots)).sum() }
    }

    pub fn require(&self, room: Room) -> Result<(), TableError> {
        let needs = self.needs();
        let amounts =
            [(Resource::Memory, needs.memory, room.memory), (Resource::Disk, needs.disk, room.disk)];
        match amounts.into_iter().find(|(_, needed, available)| needed > available) {
            Some((resource, needed, available)) => Err(TableError::NoRoom { resource, needed, available }),
            None => Ok(()),
        }
    }
}

fn memory_for(rows: usize) -> u64 {
    let solver = rows as u64 * solve::BYTES_PER_ROW as u64;
    // The allocator is slow to give back what the last step has freed.
    MEMORY_OVERHEAD + solver + solver / 4
}

/// A file's size is only known afterwards. These are the textbook's averages, from which a table can be far.
fn disk_for(table: Material, slots: u64) -> u64 {
    let slots_per_byte = if table.attacks(Side::Second) { 8 } else { 14 };
    FILE_OVERHEAD + slots / slots_per_byte
}
