//! Tries at shared problems. How one stands is read from its game, so a move writes nothing here.

use sqlx::{AssertSqlSafe, FromRow, query, query_as, query_scalar};

use super::games::StateRow;
use crate::game::{Attempt, GameId, PlayerId, SaveId};
use crate::store::db::sql;
use crate::store::stored::{count, parse};
use crate::store::{Db, Page, PageRequest, StoreError, Tx};

#[derive(FromRow)]
struct AttemptRow {
    #[sqlx(flatten)]
    state: StateRow,
    start_fen: String,
    ply: i64,
    player: String,
    name: Option<String>,
    hints: i64,
    undos: i64,
}

impl AttemptRow {
    fn read(self) -> Result<Attempt, StoreError> {
        Ok(Attempt {
            player: parse("player", &self.player)?,
            name: self.name,
            game: self.state.read()?.0,
            start_fen: self.start_fen,
            ply: count("ply", self.ply)?,
            hints: count("hints", self.hints)?,
            undos: count("undos", self.undos)?,
        })
    }
}

impl Db {
    /// Everyone's, or one player's.
    pub async fn attempts(
        &mut self,
        save: &SaveId,
        player: Option<&PlayerId>,
        page: &PageRequest,
    ) -> Result<Page<Attempt>, StoreError> {
        let list = format!(
            "SELECT g.id, g.version, g.title, g.invite, g.created_at, g.updated_at, g.turn_since, g.details, g.start_fen,
                    g.ply, a.player, p.name, a.hints, a.undos
             FROM attempts a JOIN games g ON g.id = a.game JOIN players p ON p.id = a.player
             WHERE a.save = $1 AND {} AND (a.created_at, a.game) < ($3, $4)
             ORDER BY a.created_at DESC, a.game DESC LIMIT $5",
            if player.is_some() { "a.player = $2" } else { "$2 IS NULL" }
        );
        let rows = sql!(
            self.fetch_all(
                query_as(AssertSqlSafe(&*list))
                    .bind(save.as_str())
                    .bind(player.map(PlayerId::as_str))
                    .bind(page.after.rank)
                    .bind(&page.after.id)
                    .bind(page.rows_to_fetch())
            )
        )?;
        Ok(page.page(rows, AttemptRow::read))
    }

    /// Whether the game is a try at one of the player's problems.
    pub async fn has_set_game(&mut self, game: &GameId, player: &PlayerId) -> Result<bool, StoreError> {
        let find =
            "SELECT s.id FROM attempts a JOIN saves s ON s.id = a.save WHERE a.game = $1 AND s.player = $2";
        let save: Option<String> =
            sql!(self.fetch_optional(query_scalar(find).bind(game.as_str()).bind(player.as_str())))?;
        Ok(save.is_some())
    }
}

impl Tx {
    /// Adds nothing if the save has gone, is no longer shared, or is the player's own.
    pub async fn insert_attempt(
        &mut self,
        game: &GameId,
        save: &SaveId,
        player: &PlayerId,
    ) -> Result<(), StoreError> {
        let insert = format!(
            "INSERT INTO attempts (game, save, player, created_at)
             SELECT $1, id, $3, (SELECT created_at FROM games WHERE id = $1) FROM saves
             WHERE id = $2 AND share_key IS NOT NULL AND player <> $3 {}",
            self.for_key_share()
        );
        sql!(self.execute(
            query(AssertSqlSafe(&*insert)).bind(game.as_str()).bind(save.as_str()).bind(player.as_str())
        ))
        .map(drop)
    }

    pub async fn count_hint(&mut self, game: &GameId) -> Result<(), StoreError> {
        sql!(self.execute(query("UPDATE attempts SET hints = hints + 1 WHERE game = $1").bind(game.as_str())))
            .map(drop)
    }

    pub async fn count_undo(&mut self, game: &GameId) -> Result<(), StoreError> {
        sql!(self.execute(query("UPDATE attempts SET undos = undos + 1 WHERE game = $1").bind(game.as_str())))
            .map(drop)
    }
}
