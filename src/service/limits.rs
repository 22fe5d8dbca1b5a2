//! Caps on what one player, or everyone together, can make the server hold.

#[derive(Clone, Copy, Debug)]
pub struct Limits {
    /// Games and saves, finished or not.
    pub stored_per_player: i64,
    /// Event streams and long polls.
    pub streams_per_player: usize,
    pub streams_per_share_key: usize,
    pub streams: usize,
    /// Running or waiting.
    pub searches_per_player: usize,
    /// Running at once. Each may hold a large file in memory.
    pub imports_per_player: usize,
    pub imports: usize,
    /// For each priority of the CPU pool.
    pub queued_jobs: usize,
}

impl Default for Limits {
    fn default() -> Limits {
        Limits {
            stored_per_player: 250_000,
            streams_per_player: 100,
            streams_per_share_key: 1_000,
            streams: 20_000,
            searches_per_player: 16,
            imports_per_player: 4,
            imports: 8,
            queued_jobs: 128,
        }
    }
}
