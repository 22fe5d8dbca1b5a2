//! Learning from the computer: analysis of a position, hints and reviews.

pub(super) mod fair_play;
mod likeness;
pub(super) mod reviews;
mod truth;

use std::sync::Arc;

pub use reviews::Review;
use tokio_util::sync::CancellationToken;
pub use truth::Truth;

use self::fair_play::Help;
use super::games::access::load_own;
use super::games::thinking_time;
use super::pool::Lane;
use super::searches::Searches;
use super::{Caller, Described, Error, Result, WallClock};
use crate::ai::{Analysis, SearchLimits};
use crate::game::GameId;
use crate::rules::GameHistory;
use crate::store::Store;

pub struct Study {
    pub(super) store: Store,
    pub(super) clock: WallClock,
    pub(super) searches: Arc<Searches>,
    pub(super) stopping: CancellationToken,
}

impl Study {
    /// A position in which the game is over has no lines. `progress` hears of each depth, on the search's thread.
    pub async fn analyse(
        &self,
        caller: &Caller,
        described: &Described,
        limits: SearchLimits,
        progress: impl FnMut(&GameHistory, Analysis) + Send + 'static,
    ) -> Result<(GameHistory, Analysis)> {
        match described.resolve()? {
            (history, Some(_)) => Ok((history, Analysis::default())),
            (history, None) => self.search(caller, history, limits, progress).await,
        }
    }

    pub async fn hint(
        &self,
        caller: &Caller,
        id: &GameId,
        version: Option<u64>,
    ) -> Result<(GameHistory, Analysis)> {
        let seated = load_own(&self.store, caller, id, version).await?;
        let game = &seated.game;
        if let Err(refusal) =
            fair_play::require_no_rival(&game.state).and_then(|()| game.require_unfinished())
        {
            return Err(Error::refused_by(seated, refusal));
        }
        let hint = self
            .search(
                caller,
                game.history().clone(),
                SearchLimits::within(thinking_time(game).into()),
                |_, _| {},
            )
            .await?;
        if game.state.problem.is_some() {
            let id = id.clone();
            self.store.transact(async move |mut tx| tx.count_hint(&id).await).await?;
        }
        Ok(hint)
    }

    async fn search(
        &self,
        caller: &Caller,
        history: GameHistory,
        limits: SearchLimits,
        mut progress: impl FnMut(&GameHistory, Analysis) + Send + 'static,
    ) -> Result<(GameHistory, Analysis)> {
        fair_play::allow(&self.store, &caller.player, &history, Help::Analysis).await?;
        let (_permit, engines) = (self.searches.admit(caller)?, self.searches.engines.clone());
        let search = async {
            self.searches.endgames.provide(caller.player.as_str(), &history).await?;
            let analyse = move |cancelled: &_, helpers: &_| {
                let mut progress = |so_far| progress(&history, so_far);
                let analysis = engines.analyse(&history, limits, (cancelled, helpers), &mut progress);
                (history, analysis)
            };
            // One thread gives the same answer every time, as whoever asks for `nodes` or `depth` expects.
            let (pool, holder) = (&self.searches.pool, caller.player.as_str());
            pool.run_with_helpers(Lane::Study, holder, limits.is_by_time_alone(), analyse).await
        };
        self.stopping.run_until_cancelled(search).await.unwrap_or(Err(Error::Stopping))
    }
}
