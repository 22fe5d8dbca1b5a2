//! Caps on what one player, or everyone together, can make the server hold.

use super::{Caller, Error, Result};
use crate::ai::MEGABYTE;
use crate::game::PlayerId;
use crate::store::{Tx, Usage};

#[derive(Clone, Copy, Debug)]
pub struct Limits {
    /// Games and saves, finished or not.
    pub stored_per_player: usize,
    /// Of those as they were made, and of comments. The moves that are played later are few, and are not counted.
    pub bytes_per_player: usize,
    /// Event streams, long polls, sockets, and the games that those watch.
    pub streams_per_player: usize,
    /// And for each address whose sockets have brought no token.
    pub streams_per_share_key: usize,
    pub streams: usize,
    pub open_seeks_per_player: usize,
    /// That one player has made.
    pub tournaments_per_player: usize,
    /// Running or waiting.
    pub searches_per_player: usize,
    /// Running at once. Each may hold a large file in memory.
    pub imports_per_player: usize,
    pub imports: usize,
    /// For each lane of the CPU pool, and for lists. One player can have half of them.
    pub queued_jobs: usize,
    /// Of one search's transposition table.
    pub hash_bytes: usize,
    /// Of all that is kept of games at full strength from one reply to the next.
    pub hash_cache_bytes: usize,
    /// Of the largest endgame table that the server builds by itself.
    pub table_slots: u64,
}

impl Default for Limits {
    fn default() -> Limits {
        Limits {
            stored_per_player: 250_000,
            bytes_per_player: 1 << 30,
            streams_per_player: 100,
            streams_per_share_key: 1_000,
            streams: 20_000,
            open_seeks_per_player: 20,
            tournaments_per_player: 500,
            searches_per_player: 16,
            imports_per_player: 4,
            imports: 8,
            queued_jobs: 128,
            hash_bytes: 32 * MEGABYTE,
            hash_cache_bytes: 256 * MEGABYTE,
            table_slots: 16_000_000,
        }
    }
}

impl Limits {
    pub(super) fn storage_of(&self, caller: &Caller) -> Storage {
        let most = |limit| caller.allowance(limit).try_into().unwrap_or(i64::MAX);
        let most = Usage { items: most(self.stored_per_player), bytes: most(self.bytes_per_player) };
        Storage { player: caller.player.clone(), most }
    }
}

/// One player's room for games and saves.
#[derive(Clone)]
pub(super) struct Storage {
    player: PlayerId,
    most: Usage,
}

impl Storage {
    /// Negative amounts give room back, which is allowed even to a player who is over a limit.
    pub async fn add(&self, tx: &mut Tx, items: i64, bytes: i64) -> Result<()> {
        let sum =
            tx.add_usage(&self.player, Usage { items, bytes }).await?.ok_or_else(Error::unknown_token)?;
        let is_over = items > 0 && sum.items > self.most.items || bytes > 0 && sum.bytes > self.most.bytes;
        if is_over { Err(Error::Full) } else { Ok(()) }
    }

    /// For a game that is yet to come.
    pub async fn require_room(&self, tx: &mut Tx) -> Result<()> {
        let sum = tx.add_usage(&self.player, Usage::default()).await?.ok_or_else(Error::unknown_token)?;
        if sum.items < self.most.items && sum.bytes < self.most.bytes { Ok(()) } else { Err(Error::Full) }
    }

    /// For a transaction that learns the amount later, since a player's row is locked before what belongs to it.
    pub async fn lock(&self, tx: &mut Tx) -> Result<()> {
        self.add(tx, 0, 0).await
    }
}
