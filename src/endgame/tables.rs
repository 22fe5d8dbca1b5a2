//! A folder of tables: which are there, the value of a position, and what becomes of a damaged file.

use std::collections::HashMap;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, PoisonError, RwLock, RwLockReadGuard, RwLockWriteGuard};

use hashlink::DefaultHashBuilder;

use super::cache::Cache;
use super::file::{self, TableFile};
use super::index::Lane;
use super::{Material, Statistics, TableError, Value};
use crate::rules::xiangqi::Board;
use crate::rules::{Board as _, Side};

/// The tables that are known to be in the folder. A file is opened when it is first needed.
type Shelf = HashMap<Material, Option<Arc<TableFile>>, DefaultHashBuilder>;

/// Any number of threads may probe and build at once, and so may other processes in the same folder.
pub struct Tables {
    folder: PathBuf,
    shelf: RwLock<Shelf>,
    most_pieces: AtomicU32,
    cache: Cache,
}

impl Tables {
    /// A folder that does not exist holds no tables, and is made by the first build.
    pub fn open(folder: &Path, cache_bytes: usize) -> Result<Tables, TableError> {
        let (shelf, most_pieces) = Default::default();
        let tables = Tables { folder: folder.into(), shelf, most_pieces, cache: Cache::new(cache_bytes) };
        tables.refresh()?;
        Ok(tables)
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// Learns of tables that another process has built or removed. A probe never looks for them itself.
    pub fn refresh(&self) -> Result<(), TableError> {
        let entries = match self.folder.read_dir() {
            Err(cause) if cause.kind() == ErrorKind::NotFound => Ok(Vec::new()),
            entries => entries.and_then(Iterator::collect),
        };
        let entries = entries.map_err(TableError::at(&self.folder))?;
        let found = entries.iter().filter_map(|entry| file::table_named(entry.file_name().to_str()?));
        let mut found = Shelf::from_iter(found.map(|table| (table, None)));

        let mut shelf = self.shelf_mut();
        // One that was built while the folder was being read is missing from its entries.
        shelf.retain(|&table, _| found.contains_key(&table) || file::path_of(&self.folder, table).exists());
        found.extend(shelf.drain());
        self.most_pieces.store(found.keys().map(|table| table.size()).max().unwrap_or(0), Relaxed);
        *shelf = found;
        Ok(())
    }

    /// The tables that are there, the smaller first.
    pub fn list(&self) -> Vec<Material> {
        let mut tables = Vec::from_iter(self.shelf().keys().copied());
        tables.sort_by_key(|&table| (table.size(), table));
        tables
    }

    /// Whether positions of this material can be probed.
    pub fn covers(&self, material: Material) -> bool {
        material.is_dead() || self.shelf().contains_key(&material.table())
    }

    /// Whether they can whatever is captured. It does not look at the folder.
    pub fn covers_family(&self, material: Material) -> bool {
        self.covers(material) && Material::families(&[material]).into_iter().all(|table| self.covers(table))
    }

    /// No table has more pieces than this, generals included. A search need not probe a fuller board.
    pub fn most_pieces(&self) -> u32 {
        self.most_pieces.load(Relaxed)
    }

    pub fn statistics(&self, material: Material) -> Result<Statistics, TableError> {
        self.with_file(material, |file| Ok(file.statistics()))
    }

    /// The value of a position for the side to move. It allocates and reads nothing if its block is in the cache, or
    /// if the table is [`Missing`](TableError::Missing).
    pub fn probe(&self, board: &Board) -> Result<Value, TableError> {
        let material = Material::of(board);
        if material.is_dead() {
            return Ok(Value::DRAW);
        }
        self.with_file(material, |file| {
            // Only a board of another game, such as jieqi, has pieces where no table has them.
            let (address, lane) =
                (file.layout.locate(material, |piece| board.pieces(piece.side, piece.kind)))
                    .zip(Lane::of(board.general(Side::First), board.general(Side::Second)))
                    .ok_or(TableError::Missing(material))?;
            let block = file.block_of(address.half(board.turn()), address.row());
            let load = || file.read_block(block);
            self.cache.read((file.layout.table, block), load, |block| {
                block.value(address.row(), address.lane(lane))
            })
        })
    }

    /// All reading goes through here, so that a file that fails is dealt with in one way.
    pub(super) fn with_file<T>(
        &self,
        material: Material,
        read: impl Fn(&TableFile) -> Result<T, TableError>,
    ) -> Result<T, TableError> {
        let table = material.table();
        let opened = self.shelf().get(&table).ok_or(TableError::Missing(table))?.clone();
        let mut file = opened.map_or_else(|| self.open_file(table), Ok)?;
        let mut result = read(&file);
        if matches!(result, Err(TableError::Damaged { .. })) && file.is_replaced() {
            file = self.open_file(table)?;
            result = read(&file);
        }
        result.inspect_err(|error| self.give_up(table, Some(&file), error))
    }

    /// Reads the header anew, whatever was known of the table.
    pub(super) fn open_file(&self, table: Material) -> Result<Arc<TableFile>, TableError> {
        let opened = TableFile::open(file::path_of(&self.folder, table), table);
        let file = Arc::new(opened.inspect_err(|error| self.give_up(table, None, error))?);
        let mut shelf = self.shelf_mut();
        shelf.insert(table, Some(file.clone()));
        self.most_pieces.fetch_max(table.size(), Relaxed);
        Ok(file)
    }

    /// Stops using a table, if `error` says that its file is gone or of no use. Any other error may be passing.
    fn give_up(&self, table: Material, failed: Option<&Arc<TableFile>>, error: &TableError) {
        let (path, mut shelf) = (file::path_of(&self.folder, table), self.shelf_mut());
        let current = shelf.get(&table).and_then(Option::as_ref);
        if failed.is_some_and(|failed| current.is_none_or(|current| !Arc::ptr_eq(current, failed))) {
            // Another thread has dealt with it, and may already have built its successor.
            return;
        }
        match error {
            TableError::Damaged { path: damaged, .. } if *damaged == path => {
                let aside = path.with_added_extension("damaged");
                match std::fs::rename(&path, &aside) {
                    Ok(()) => tracing::warn!("{error}; it is set aside as {}", aside.display()),
                    Err(cause) => tracing::warn!("{error}; it cannot be set aside: {cause}"),
                }
                self.cache.clear();
            }
            TableError::OtherFormat { path: foreign, .. } if *foreign == path => tracing::warn!("{error}"),
            TableError::Missing(_) if !path.exists() => {}
            _ => return,
        }
        shelf.remove(&table);
    }

    fn shelf(&self) -> RwLockReadGuard<'_, Shelf> {
        self.shelf.read().unwrap_or_else(PoisonError::into_inner)
    }

    fn shelf_mut(&self) -> RwLockWriteGuard<'_, Shelf> {
        self.shelf.write().unwrap_or_else(PoisonError::into_inner)
    }
}
