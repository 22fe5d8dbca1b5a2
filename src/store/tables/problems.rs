//! The columns that make a save a problem, and open it to others.

use sqlx::{FromRow, query, query_scalar};

use super::line;
use crate::game::{GoalKind, PlayerId, Problem, SaveId, ShareKey};
use crate::store::db::sql;
use crate::store::stored::{Word, parse, word};
use crate::store::{Db, StoreError, Tx};

#[derive(FromRow)]
pub(super) struct ProblemRow {
    goal: Option<String>,
    goal_fen: Option<String>,
}

impl ProblemRow {
    pub fn read(self, variant: &str) -> Result<Option<Problem>, StoreError> {
        let Some((goal, fen)) = self.goal.zip(self.goal_fen) else { return Ok(None) };
        Ok(Some(Problem { kind: word("goal", &goal)?, position: line(variant, &fen, "")?.history().clone() }))
    }
}

impl Db {
    /// The owner of the save, if this is its key.
    pub async fn sharer_of_save(
        &mut self,
        id: &SaveId,
        key: &ShareKey,
    ) -> Result<Option<PlayerId>, StoreError> {
        let find = "SELECT player FROM saves WHERE id = $1 AND share_key = $2";
        let player: Option<String> =
            sql!(self.fetch_optional(query_scalar(find).bind(id.as_str()).bind(key.as_str())))?;
        player.map(|player| parse("player", &player)).transpose()
    }

    pub async fn has_shared_save(&mut self, id: &SaveId, player: &PlayerId) -> Result<bool, StoreError> {
        let find = "SELECT was_shared FROM saves WHERE id = $1 AND player = $2";
        let was_shared: Option<i64> =
            sql!(self.fetch_optional(query_scalar(find).bind(id.as_str()).bind(player.as_str())))?;
        Ok(was_shared == Some(1))
    }

    /// It reads nothing else, so that a damaged save can be saved over.
    pub async fn goal_of_save(
        &mut self,
        id: &SaveId,
        player: &PlayerId,
    ) -> Result<Option<GoalKind>, StoreError> {
        let find = "SELECT goal FROM saves WHERE id = $1 AND player = $2 AND goal IS NOT NULL";
        let goal: Option<String> =
            sql!(self.fetch_optional(query_scalar(find).bind(id.as_str()).bind(player.as_str())))?;
        goal.map(|goal| word("goal", &goal)).transpose()
    }

    pub async fn key_of_save(
        &mut self,
        id: &SaveId,
        player: &PlayerId,
    ) -> Result<Option<ShareKey>, StoreError> {
        let find = "SELECT share_key FROM saves WHERE id = $1 AND player = $2 AND share_key IS NOT NULL";
        let key: Option<String> =
            sql!(self.fetch_optional(query_scalar(find).bind(id.as_str()).bind(player.as_str())))?;
        key.map(|key| parse("share_key", &key)).transpose()
    }
}

impl Tx {
    pub async fn set_problem(&mut self, id: &SaveId, problem: Option<&Problem>) -> Result<(), StoreError> {
        let (goal, fen) = problem.map(|problem| (problem.kind.word(), problem.position.fen())).unzip();
        let update = "UPDATE saves SET goal = $2, goal_fen = $3 WHERE id = $1";
        sql!(self.execute(query(update).bind(id.as_str()).bind(goal).bind(&fen))).map(drop)
    }

    /// Gives the key that the save has, or else `fresh`; nothing if the player has no such save.
    pub async fn share_save(
        &mut self,
        id: &SaveId,
        player: &PlayerId,
        fresh: &ShareKey,
    ) -> Result<Option<ShareKey>, StoreError> {
        let update = "UPDATE saves SET share_key = COALESCE(share_key, $3), was_shared = 1 WHERE id = $1 AND player = $2
                      RETURNING share_key";
        let key: Option<String> = sql!(self.fetch_optional(
            query_scalar(update).bind(id.as_str()).bind(player.as_str()).bind(fresh.as_str())
        ))?;
        key.map(|key| parse("share_key", &key)).transpose()
    }

    /// Says whether the player has such a save.
    pub async fn unshare_save(&mut self, id: &SaveId, player: &PlayerId) -> Result<bool, StoreError> {
        let update = "UPDATE saves SET share_key = NULL WHERE id = $1 AND player = $2";
        Ok(sql!(self.execute(query(update).bind(id.as_str()).bind(player.as_str())))? == 1)
    }
}
