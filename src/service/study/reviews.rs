//! Reviews of whole games. Each is stored as it goes, so it shows its progress and survives a restart.

use std::sync::atomic::AtomicBool;

use super::Study;
use super::fair_play::{self, Help, require_no_rival};
use crate::ai::review::{self, Finding};
use crate::game::{Game, GameId};
use crate::rules::{GameHistory, MoveText, message};
use crate::service::error::until_settled;
use crate::service::games::access::{load, load_any, load_own};
use crate::service::pool::Lane;
use crate::service::searches::Reservation;
use crate::service::upkeep::Work;
use crate::service::{Call, Error, Result, Viewer};
use crate::store::{Job, Store, StoredReview, Tx};

/// The positions that one job of the pool examines, before it lets others in and stores its progress.
const POSITIONS_AT_ONCE: usize = 6;

pub struct Review {
    /// The version of the game that is reviewed.
    pub version: u64,
    /// The game's moves as they were then.
    pub history: GameHistory,
    /// For the start and for the position after each move, as far as the review has come.
    pub findings: Vec<Finding>,
}

impl Review {
    fn read(game: &Game, StoredReview { version, moves, findings, .. }: StoredReview) -> Result<Review> {
        let start = game.history();
        let history =
            GameHistory::restore(start.variant(), &start.start_fen(), moves.iter().map(MoveText::as_str));
        Ok(Review { version, history: history.ok_or(Error::Damaged("review".into()))?, findings })
    }

    /// One that has yet to run, with what an `earlier` one found about the moves that the game still has.
    fn of(game: &Game, earlier: Option<Review>) -> Review {
        let moves = game.history().texts();
        let findings = earlier.map_or_else(Vec::new, |Review { history, mut findings, .. }| {
            let shared = history.texts().iter().zip(moves).take_while(|(old, new)| old == new).count();
            findings.truncate(if history.texts() == moves { shared + 1 } else { shared });
            findings
        });
        Review { version: game.state.version, history: game.history().clone(), findings }
    }

    pub fn is_done(&self) -> bool {
        self.findings.len() > self.history.ply()
    }
}

pub async fn stored_review(store: &Store, game: &Game) -> Result<Option<Review>> {
    let stored = store.read().await?.review(&game.state.id).await?;
    stored.map(|stored| Review::read(game, stored)).transpose()
}

impl Study {
    pub async fn review(&self, viewer: &Viewer, id: &GameId) -> Result<Review> {
        let game = load(&self.store, viewer, id).await?.game;
        require_no_rival(&game.state)?;
        stored_review(&self.store, &game).await?.ok_or_else(no_review)
    }

    pub async fn request_review(&self, call: &Call, id: &GameId, version: Option<u64>) -> Result<Review> {
        let request = until_settled(|| self.start_review(call, id, version));
        let again = async |_| self.review(&Viewer::Player(call.caller.clone()), id).await;
        call.change_once(&self.store, request, again).await
    }

    async fn start_review(&self, call: &Call, id: &GameId, version: Option<u64>) -> Result<Review> {
        let game = load_own(&self.store, &call.caller, id, version).await?.game;
        require_no_rival(&game.state)?;
        let review = Review::of(&game, stored_review(&self.store, &game).await.ok().flatten());
        let is_done = review.is_done();
        let mut reservation = None;
        if !is_done {
            fair_play::allow(&self.store, call.player(), game.history(), Help::Review).await?;
            self.searches.pool.require_room(Lane::Study, call.player().as_str())?;
            reservation = Some(self.searches.reserve(&call.caller, Work::Job(Job::Review(id.clone())))?);
        }
        let stored = StoredReview {
            version: review.version,
            player: call.player().clone(),
            moves: review.history.texts().to_vec(),
            findings: review.findings.clone(),
        };
        let (game, now) = (id.clone(), (self.clock)());
        call.transact(&self.store, id.as_str(), async move |mut tx| {
            tx.lock_game(&game, None).await?;
            tx.put_review(&game, &stored).await?;
            let job = Job::Review(game);
            Ok(if is_done { tx.finish_job(&job).await } else { tx.add_job(job, now).await }?)
        })
        .await?;
        reservation.into_iter().for_each(Reservation::keep);
        Ok(review)
    }

    /// Does [`Job::Review`]: carries a stored review on to its end.
    pub(in crate::service) async fn work_on_review(&self, id: &GameId) -> Result<()> {
        let mut permit = self.searches.claim(&Work::Job(Job::Review(id.clone())));
        loop {
            let (id, stored) = (id.clone(), self.store.read().await?.review(id).await?);
            let Some((stored, seated)) = stored.zip(load_any(&self.store, &id).await?) else {
                return Ok(self.store.transact(async |mut tx| tx.finish_job(&Job::Review(id)).await).await?);
            };
            let player = stored.player.clone();
            permit.get_or_insert_with(|| self.searches.running.take_regardless(player.as_str()));
            let mut review = Review::read(&seated.game, stored)?;
            let plies = (review.findings.len()..=review.history.ply()).take(POSITIONS_AT_ONCE);
            // The last of these moves is judged by the position after it.
            for ply in (review.findings.len()..=review.history.ply()).take(POSITIONS_AT_ONCE + 1) {
                self.searches
                    .endgames
                    .provide_regardless(player.as_str(), &review.history.until(ply))
                    .await?;
            }
            let engine = self.searches.engines.own();
            let examine = move |cancelled: &AtomicBool| {
                review.findings.extend(review::examine(engine, &review.history, plies, cancelled));
                review
            };
            let review = self.searches.pool.run(Lane::Study, player.as_str(), examine).await?;
            let advance = async move |mut tx: Tx| {
                // Another review may have taken this one's place, and then the job goes on with that.
                let is_finished =
                    tx.advance_review(&id, review.version, &review.findings).await? && review.is_done();
                if is_finished {
                    tx.finish_job(&Job::Review(id)).await?;
                }
                Ok::<_, Error>(is_finished)
            };
            if self.store.transact(advance).await? {
                return Ok(());
            }
        }
    }
}

fn no_review() -> Error {
    Error::NotFound(message!(
        "This game has no review yet. A POST here starts one.",
        "本局还没有复盘分析，向此路径发送 POST 即可开始。"
    ))
}
