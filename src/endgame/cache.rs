//! The blocks that were probed last, unpacked, within a bound on their memory.

use std::sync::Mutex;

use hashlink::LruCache;

use super::crew::lock;
use super::file::Block;
use super::{Material, TableError};

/// Each has its own lock, so that searches seldom wait for each other.
const SHARDS: usize = 16;

/// A table, and the number of one of its blocks.
type Key = (Material, usize);

pub struct Cache([Mutex<LruCache<Key, Block>>; SHARDS]);

impl Cache {
    pub fn new(bytes: usize) -> Cache {
        let blocks = (bytes / Block::MOST_BYTES / SHARDS).max(1);
        Cache(std::array::from_fn(|_| Mutex::new(LruCache::new(blocks))))
    }

    /// Looks into a block, which `load` gives if it is not here. No lock is held meanwhile.
    pub fn read<T>(
        &self,
        key: Key,
        load: impl FnOnce() -> Result<Block, TableError>,
        look: impl FnOnce(&Block) -> T,
    ) -> Result<T, TableError> {
        let (table, block) = key;
        // Small tables have only low numbers, which should not all meet in the first shards.
        let spread = table.counts().iter().fold(0_usize, |hash, &count| hash * 3 + usize::from(count));
        let shard = &self.0[(spread + block) % SHARDS];
        if let Some(block) = lock(shard).get(&key) {
            return Ok(look(block));
        }
        let block = load()?;
        let seen = look(&block);
        lock(shard).insert(key, block);
        Ok(seen)
    }

    pub fn clear(&self) {
        self.0.iter().for_each(|shard| lock(shard).clear());
    }
}
