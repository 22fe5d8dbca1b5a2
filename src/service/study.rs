//! Analysis of a position, and hints.

use super::computer::thinking_time;
use super::pool::Priority;
use super::{Described, Error, Result, Service};
use crate::ai::{Analysis, Limits};
use crate::game::{GameId, PlayerId, Refusal, State};
use crate::rules::{Position, message};

impl Service {
    /// A position in which the game is over has no lines.
    pub async fn analyse(
        &self,
        player: &PlayerId,
        described: &Described,
        limits: Limits,
    ) -> Result<(Position, Analysis)> {
        match described.judge()? {
            (position, Some(_)) => Ok((position, Analysis::default())),
            (position, None) => self.study(player, position, limits).await,
        }
    }

    pub async fn hint(
        &self,
        player: &PlayerId,
        id: &GameId,
        version: Option<u64>,
    ) -> Result<(Position, Analysis)> {
        let seated = self.game_at_version(player, id, version).await?;
        if let Err(refusal) =
            require_no_rival(&seated.game.state).and_then(|()| seated.game.require_unfinished())
        {
            return Err(Error::refused_by(seated, refusal));
        }
        self.study(player, seated.game.position().clone(), Limits::within(thinking_time(&seated.game).into()))
            .await
    }

    async fn study(
        &self,
        player: &PlayerId,
        position: Position,
        limits: Limits,
    ) -> Result<(Position, Analysis)> {
        self.require_search_allowance(player)?;
        let (_counted, engines) = (self.searches.count(player.as_str()), self.engines.clone());
        let search = self.pool.run(Priority::Study, move |cancelled| {
            let analysis = engines.analyse(&position, limits, cancelled);
            (position, analysis)
        });
        self.stopping.run_until_cancelled(search).await.unwrap_or(Err(Error::Busy))
    }
}

pub(super) fn require_no_rival(game: &State) -> std::result::Result<(), Refusal> {
    if game.is_online() && game.outcome().is_none() {
        return Err(Refusal::Forbidden(message!(
            "The computer gives no help in an online game until it is over.",
            "联机对局结束之前不能使用电脑提示或复盘分析。"
        )));
    }
    Ok(())
}
