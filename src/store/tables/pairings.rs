//! The boards of a tournament's rounds.

use std::ops::RangeInclusive;

use sqlx::{AssertSqlSafe, FromRow, query, query_as, query_scalar};

use crate::game::{GameId, PairingId, Time, TournamentId};
use crate::store::db::sql;
use crate::store::stored::{Word, count, parse, word};
use crate::store::{Db, StoreError, Tx};
use crate::tournament::{Number, Pairing, PairingResult};

/// A pairing at its place.
#[derive(Clone, Debug)]
pub struct Board {
    pub id: PairingId,
    /// Both are counted from 1.
    pub round: usize,
    pub number: usize,
    pub pairing: Pairing,
    /// The one that is played online, or a record of the one at a real board.
    pub game: Option<GameId>,
    pub paired_at: Time,
}

const SELECT: &str =
    "SELECT id, round, board, first, second, result, game, paired_at FROM pairings WHERE tournament = $1";

#[derive(FromRow)]
struct BoardRow {
    id: String,
    round: i64,
    board: i64,
    first: i64,
    second: Option<i64>,
    result: Option<String>,
    game: Option<String>,
    paired_at: i64,
}

impl BoardRow {
    fn read(self) -> Result<Board, StoreError> {
        let second = self.second.map(|number| count("second", number)).transpose()?;
        let result = self.result.map(|result| word("result", &result)).transpose()?;
        Ok(Board {
            id: parse("id", &self.id)?,
            round: count("round", self.round)?,
            number: count("board", self.board)?,
            pairing: Pairing::new(count("first", self.first)?, second, result),
            game: self.game.map(|id| parse("game", &id)).transpose()?,
            paired_at: Time(self.paired_at),
        })
    }
}

impl Db {
    /// By round and board.
    pub async fn boards(
        &mut self,
        id: &TournamentId,
        rounds: RangeInclusive<usize>,
    ) -> Result<Vec<Board>, StoreError> {
        let find = format!("{SELECT} AND round BETWEEN $2 AND $3 ORDER BY round, board");
        let (first, last) = (*rounds.start() as i64, *rounds.end() as i64);
        let rows =
            sql!(self.fetch_all(query_as(AssertSqlSafe(&*find)).bind(id.as_str()).bind(first).bind(last)))?;
        rows.into_iter().map(BoardRow::read).collect()
    }

    pub async fn board(
        &mut self,
        id: &TournamentId,
        pairing: &PairingId,
    ) -> Result<Option<Board>, StoreError> {
        let find = format!("{SELECT} AND id = $2");
        let row = sql!(
            self.fetch_optional(query_as(AssertSqlSafe(&*find)).bind(id.as_str()).bind(pairing.as_str()))
        )?;
        row.map(BoardRow::read).transpose()
    }

    /// Each with whether the entrant moves first in it, in the order of their ids.
    pub async fn games_of_entrant(
        &mut self,
        id: &TournamentId,
        entrant: Number,
    ) -> Result<Vec<(GameId, bool)>, StoreError> {
        let find = "SELECT game, first FROM pairings WHERE tournament = $1 AND $2 IN (first, second) AND game IS NOT NULL ORDER BY game";
        let rows: Vec<(String, i64)> =
            sql!(self.fetch_all(query_as(find).bind(id.as_str()).bind(i64::from(entrant))))?;
        rows.into_iter()
            .map(|(game, first)| Ok((parse("game", &game)?, first == i64::from(entrant))))
            .collect()
    }

    /// The games of the pairings that have no result, in the order of their ids.
    pub async fn pending_games(&mut self, id: &TournamentId) -> Result<Vec<GameId>, StoreError> {
        let find =
            "SELECT game FROM pairings WHERE tournament = $1 AND result IS NULL AND second IS NOT NULL";
        let ids: Vec<Option<String>> = sql!(self.fetch_all(query_scalar(find).bind(id.as_str())))?;
        let mut ids = ids.iter().flatten().map(|id| parse("game", id)).collect::<Result<Vec<_>, _>>()?;
        ids.sort();
        Ok(ids)
    }
}

impl Tx {
    /// Stores a new board, or the result and game of one.
    pub async fn put_board(&mut self, id: &TournamentId, board: &Board) -> Result<(), StoreError> {
        let upsert = "INSERT INTO pairings (id, tournament, round, board, first, second, result, game, paired_at)
                      VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9) ON CONFLICT (id) DO UPDATE SET result = $7, game = $8";
        sql!(
            self.execute(
                query(upsert)
                    .bind(board.id.as_str())
                    .bind(id.as_str())
                    .bind(board.round as i64)
                    .bind(board.number as i64)
                    .bind(i64::from(board.pairing.first()))
                    .bind(board.pairing.second().map(i64::from))
                    .bind(board.pairing.result().map(Word::word))
                    .bind(board.game.as_ref().map(GameId::as_str))
                    .bind(board.paired_at.0)
            )
        )
        .map(drop)
    }

    pub async fn set_result_of_game(
        &mut self,
        game: &GameId,
        result: PairingResult,
    ) -> Result<(), StoreError> {
        sql!(self.execute(
            query("UPDATE pairings SET result = $2 WHERE game = $1").bind(game.as_str()).bind(result.word())
        ))
        .map(drop)
    }

    pub async fn delete_round(&mut self, id: &TournamentId, round: usize) -> Result<(), StoreError> {
        let delete = "DELETE FROM pairings WHERE tournament = $1 AND round = $2";
        sql!(self.execute(query(delete).bind(id.as_str()).bind(round as i64))).map(drop)
    }
}
