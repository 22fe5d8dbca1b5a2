//! The queries, by table. `migrations/sqlite` explains the columns.

mod clocks;
mod game_list;
mod games;
mod idempotency_keys;
mod jobs;
mod notes;
mod players;
mod reviews;
mod saves;
mod search_columns;
mod seats;
mod sessions;

pub use game_list::GameFilter;
pub(super) use games::{GAME_COLUMNS, GAME_TABLES, GameAndSeatRow, UPDATES};
pub use games::{GameColumns, GameUpdate, StoredGame};
pub use idempotency_keys::{IdempotencyKey, KEY_LIFETIME, UsedKey};
pub use jobs::{Job, SearchedTable};
pub use notes::NotesColumns;
pub use players::{Player, Usage};
pub use reviews::StoredReview;
pub use saves::{SaveColumns, SaveFilter};
pub use seats::{Occupant, Seated};
pub use sessions::{Session, TokenHash};

pub(super) use self::games::line;
