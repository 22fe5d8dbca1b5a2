//! What the endgame tables say about a position.

use super::Study;
use super::fair_play::{self, Help};
use crate::endgame::{Answer, Line, TableError};
use crate::game::Refusal;
use crate::rules::xiangqi::Board;
use crate::rules::{GameHistory, History, message};
use crate::service::pool::Lane;
use crate::service::{Caller, Described, Error, Result};

pub struct Truth {
    pub history: History<Board>,
    /// `None` without a table.
    pub known: Option<(Answer, Line)>,
}

impl Study {
    pub async fn truth(&self, caller: &Caller, described: &Described) -> Result<Truth> {
        let (position, _) = described.resolve()?;
        let GameHistory::Xiangqi(history) = position.clone() else {
            let message =
                message!("There are endgame tables only for `xiangqi`.", "只有象棋（`xiangqi`）有残局库。");
            return Err(Refusal::Invalid { field: "variant", message }.into());
        };
        fair_play::allow(&self.store, &caller.player, &position, Help::Analysis).await?;
        let _permit = self.searches.admit(caller)?;
        let look_up = async || {
            let (board, holder) = (*history.board(), caller.player.as_str());
            let Some(tables) = self.searches.endgames.tables.clone() else { return Ok(Ok(None)) };
            self.searches.endgames.provide(holder, &position).await?;
            let read = move |_: &_| Ok(Some((tables.answer(&board)?, tables.line(&board)?)));
            self.searches.pool.run(Lane::Brief, holder, read).await
        };
        let known = async {
            match look_up().await? {
                // Its file has gone or been set aside, so a small table is now built anew.
                Err(TableError::Damaged { .. } | TableError::Missing(_)) => look_up().await,
                found => Ok(found),
            }
        };
        let known = self.stopping.run_until_cancelled(known).await.unwrap_or(Err(Error::Stopping))?;
        if let Err(error @ TableError::Io { .. }) = &known {
            tracing::warn!(%error, "an endgame table cannot be read");
        }
        Ok(Truth { history, known: known.ok().flatten() })
    }
}
