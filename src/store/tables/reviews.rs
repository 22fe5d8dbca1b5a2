//! Reviews, one for each game.

use sqlx::{query, query_as};

use crate::ai::review::Finding;
use crate::game::{GameId, PlayerId};
use crate::rules::MoveText;
use crate::store::db::sql;
use crate::store::stored::{StoredFinding, count, from_json, parse, to_json};
use crate::store::{Db, StoreError, Tx};

pub struct StoredReview {
    /// The version of the game that is reviewed.
    pub version: u64,
    /// Who asked for it.
    pub player: PlayerId,
    /// The game's moves as they were then.
    pub moves: Vec<MoveText>,
    /// For the start and for the position after each move, as far as the review has come.
    pub findings: Vec<Finding>,
}

fn findings_json(findings: &[Finding]) -> String {
    to_json(&Vec::from_iter(findings.iter().copied().map(StoredFinding::from)))
}

impl Db {
    pub async fn review(&mut self, game: &GameId) -> Result<Option<StoredReview>, StoreError> {
        let find = "SELECT version, player, moves, findings FROM reviews WHERE game = $1";
        let row: Option<(i64, String, String, String)> =
            sql!(self.fetch_optional(query_as(find).bind(game.as_str())))?;
        let Some((version, player, moves, findings)) = row else { return Ok(None) };
        Ok(Some(StoredReview {
            version: count("review", version)?,
            player: parse("review", &player)?,
            moves: moves.split_whitespace().map(|text| parse("review", text)).collect::<Result<_, _>>()?,
            findings: from_json::<Vec<StoredFinding>>("review", &findings)?
                .into_iter()
                .map(Into::into)
                .collect(),
        }))
    }
}

impl Tx {
    /// Replaces any earlier review.
    pub async fn put_review(&mut self, game: &GameId, review: &StoredReview) -> Result<(), StoreError> {
        let insert =
            "INSERT INTO reviews (game, version, player, moves, findings) VALUES ($1, $2, $3, $4, $5)
                      ON CONFLICT (game) DO UPDATE SET version = $2, player = $3, moves = $4, findings = $5";
        let moves = Vec::from_iter(review.moves.iter().map(MoveText::as_str)).join(" ");
        let (version, findings) = (review.version.cast_signed(), findings_json(&review.findings));
        sql!(
            self.execute(
                query(insert)
                    .bind(game.as_str())
                    .bind(version)
                    .bind(review.player.as_str())
                    .bind(&moves)
                    .bind(&findings)
            )
        )
        .map(drop)
    }

    /// Says whether the review is still the one of that version.
    pub async fn advance_review(
        &mut self,
        game: &GameId,
        version: u64,
        findings: &[Finding],
    ) -> Result<bool, StoreError> {
        let (update, findings) =
            ("UPDATE reviews SET findings = $3 WHERE game = $1 AND version = $2", findings_json(findings));
        Ok(sql!(self.execute(query(update).bind(game.as_str()).bind(version.cast_signed()).bind(&findings)))?
            == 1)
    }
}
