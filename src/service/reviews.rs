//! Reviews of whole games. Each is stored as it goes, so it shows its progress and survives a restart.

use std::sync::atomic::AtomicBool;

use super::pool::Priority;
use super::study::require_no_rival;
use super::{Call, Error, Result, Service, Viewer};
use crate::ai::review::{self, Finding};
use crate::game::{Game, GameId, Time};
use crate::rules::{Position, message};
use crate::store::{Access, StoredReview, Write};

/// The positions that one job of the pool examines, before it lets others in and stores its progress.
const POSITIONS_AT_ONCE: usize = 6;

pub struct Review {
    /// The version of the game that is reviewed.
    pub version: u64,
    /// The game's moves as they were then.
    pub position: Position,
    /// For the start and for the position after each move, as far as the review has come.
    pub findings: Vec<Finding>,
}

impl Review {
    fn read(game: &Game, stored: &StoredReview) -> Result<Review> {
        let position = Position::restore(
            game.position().variant(),
            &game.position().start_fen(),
            stored.moves.split_whitespace(),
        );
        let (position, findings) = position
            .zip(serde_json::from_str(&stored.findings).ok())
            .ok_or(Error::Damaged("review".into()))?;
        Ok(Review { version: stored.version, position, findings })
    }

    pub fn is_done(&self) -> bool {
        self.findings.len() > self.position.ply()
    }
}

impl Service {
    pub async fn review(&self, viewer: &Viewer, id: &GameId) -> Result<Review> {
        let game = self.game(viewer, id).await?.game;
        require_no_rival(&game.state)?;
        self.stored_review(&game).await?.ok_or_else(no_review)
    }

    /// Starts a review. What an earlier one found about the moves that the game still has is kept.
    pub async fn request_review(&self, call: &Call, id: &GameId, version: Option<u64>) -> Result<Review> {
        let request = async {
            let game = self.game_at_version(&call.player, id, version).await?.game;
            require_no_rival(&game.state)?;
            let mut review = Review {
                version: game.state.version,
                position: game.position().clone(),
                findings: Vec::new(),
            };
            if let Some(Review { position, mut findings, .. }) =
                self.stored_review(&game).await.ok().flatten()
            {
                let shared = position
                    .texts()
                    .iter()
                    .zip(review.position.texts())
                    .take_while(|(old, new)| old == new)
                    .count();
                findings.truncate(if position.texts() == review.position.texts() {
                    shared + 1
                } else {
                    shared
                });
                review.findings = findings;
            }
            if !review.is_done() {
                self.require_search_allowance(&call.player)?;
                self.pool.require_room(Priority::Study)?;
            }
            let moves = review.position.texts().iter().map(|mv| mv.as_str()).collect::<Vec<_>>().join(" ");
            let stored = StoredReview {
                version: review.version,
                moves,
                findings: findings_text(&review)?,
                player: call.player.clone(),
            };
            self.commit_call(
                call,
                Write::default().start_review(id, &stored, self.lease(&review)),
                id.as_str(),
            )
            .await?;
            Ok(review)
        };
        self.once(call, request, async |_| {
            self.stored_review(&self.own_game(&call.player, id).await?.game).await?.ok_or_else(no_review)
        })
        .await
    }

    fn lease(&self, review: &Review) -> Option<Time> {
        (!review.is_done()).then(|| self.now())
    }

    async fn stored_review(&self, game: &Game) -> Result<Option<Review>> {
        self.store.review(&game.state.id).await?.map(|stored| Review::read(game, &stored)).transpose()
    }

    /// Carries a stored review on to its end.
    pub(super) async fn work_on_review(&self, id: &GameId) -> Result<()> {
        let mut counted = None;
        while let Some((stored, seated)) =
            self.store.review(id).await?.zip(self.store.game(id, Access::Server).await?)
        {
            let mut review = Review::read(&seated.game, &stored)?;
            if review.is_done() {
                break;
            }
            counted.get_or_insert_with(|| self.searches.count(stored.player.as_str()));
            let examine = move |cancelled: &AtomicBool| {
                let plies = (review.findings.len()..=review.position.ply()).take(POSITIONS_AT_ONCE);
                review.findings.extend(review::examine(&review.position, plies, cancelled));
                review
            };
            let review = self.pool.run(Priority::Study, examine).await?;
            self.store
                .commit(Write::default().advance_review(
                    id,
                    review.version,
                    findings_text(&review)?,
                    self.lease(&review),
                ))
                .await?;
        }
        Ok(())
    }
}

fn findings_text(review: &Review) -> Result<String> {
    serde_json::to_string(&review.findings).map_err(|_| Error::Internal)
}

fn no_review() -> Error {
    Error::NotFound(message!(
        "This game has no review yet. A POST here starts one.",
        "本局还没有复盘分析，向此路径发送 POST 即可开始。"
    ))
}
