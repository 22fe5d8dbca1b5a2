//! The queries, by table. `migrations/sqlite` explains the columns.

mod clocks;
mod collections;
mod entrants;
mod game_list;
mod games;
mod idempotency_keys;
mod index;
mod jobs;
mod logins;
mod notes;
mod pairings;
mod players;
mod ratings;
mod records;
mod reviews;
mod runs;
mod saves;
mod search_columns;
mod seats;
mod seeks;
mod sessions;
mod tournaments;
mod webhooks;

pub use collections::Collection;
pub use entrants::Registration;
pub use game_list::{GameFilter, NumberedGame};
pub(super) use games::{GAME_COLUMNS, GAME_TABLES, GameAndSeatRow, UPDATES};
pub use games::{GameColumns, GameUpdate, StoredGame};
pub use idempotency_keys::{IdempotencyKey, KEY_LIFETIME, UsedKey};
pub use index::{IndexState, IndexUpdate, IndexVersion};
pub use jobs::{Job, SearchedTable};
pub use logins::{Secrets, username_key};
pub use notes::{NotesColumn, VersionedNotes};
pub use pairings::Board;
pub use players::{Player, PlayerFilter, Results, Usage};
pub use records::RecordColumns;
pub use reviews::StoredReview;
pub use saves::{SaveColumns, SaveFilter};
pub use seats::{Occupant, Rival, Seated};
pub use seeks::PostedSeek;
pub use sessions::{Bearer, Session, TokenHash};
pub use tournaments::Charter;
pub use webhooks::{Delivery, WEBHOOK_LIFETIME};

pub(super) use self::games::line;
