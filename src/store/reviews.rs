//! Reviews, one for each game.

use super::row::Row;
use super::sql::statement;
use super::{Clash, Notice, Store, StoreError, Write};
use crate::game::{GameId, PlayerId, Time};

pub struct StoredReview {
    pub version: u64,
    /// Canonical, with spaces between them.
    pub moves: String,
    /// As the service wrote them.
    pub findings: String,
    /// Who asked for it.
    pub player: PlayerId,
}

impl Store {
    pub async fn review(&self, game: &GameId) -> Result<Option<StoredReview>, StoreError> {
        let read = |row: &Row| {
            Ok(StoredReview {
                version: row.count("version")?,
                moves: row.get("moves")?,
                findings: row.get("findings")?,
                player: row.name("player")?,
            })
        };
        self.one(
            statement!("SELECT version, moves, findings, player FROM reviews WHERE game = $1", game.as_str()),
            read,
        )
        .await
    }
}

impl Write {
    /// Replaces any earlier review. One that is done has no lease. Clashes if the game is gone.
    #[must_use]
    pub fn start_review(self, game: &GameId, review: &StoredReview, lease: Option<Time>) -> Write {
        let start = statement!(
            "INSERT INTO reviews (game, version, moves, findings, player, lease)
             SELECT id, $2, $3, $4, $5, $6 FROM games WHERE id = $1
             ON CONFLICT (game) DO UPDATE SET version = $2, moves = $3, findings = $4, player = $5, lease = $6",
            game.as_str(),
            review.version.cast_signed(),
            review.moves.as_str(),
            review.findings.as_str(),
            review.player.as_str(),
            lease,
        );
        self.require(start, Clash::Changed).announce(Notice::Review(game.clone()))
    }

    /// Does nothing if another review has taken this one's place.
    #[must_use]
    pub fn advance_review(self, game: &GameId, version: u64, findings: String, lease: Option<Time>) -> Write {
        let sql = "UPDATE reviews SET findings = $3, lease = $4 WHERE game = $1 AND version = $2 AND lease IS NOT NULL";
        self.run(statement!(sql, game.as_str(), version.cast_signed(), findings, lease))
    }
}
