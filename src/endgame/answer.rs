//! What the tables say about each move of a position, and how the game goes on with best play.

use std::cmp::Reverse;

use super::value::Manner;
use super::{TableError, Tables, Value, Verdict};
use crate::rules::xiangqi::{Board, Move};
use crate::rules::{Board as _, Ending, History};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Answer {
    /// For the side to move. It is the value of the first move, if there is one.
    pub value: Value,
    /// Every legal move, the best first.
    pub moves: Vec<JudgedMove>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct JudgedMove {
    pub mv: Move,
    /// For the side that plays it, counting the move itself.
    pub value: Value,
}

/// Best play by both sides, up to mate or to the referee's ruling on a perpetual check. A draw has no moves.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Line {
    pub moves: Vec<Move>,
    /// Whether the limit on moves without capture would draw the game before the end of the line. It counts from
    /// the board's own number of such moves. A slower line might still keep within the limit.
    pub passes_move_limit: bool,
}

impl Tables {
    pub fn answer(&self, board: &Board) -> Result<Answer, TableError> {
        let value = self.probe(board)?;
        let mut moves = self.judge_moves(board).collect::<Result<Vec<_>, _>>()?;
        // Between equals, the winner is glad of a capture and the loser is not, since it resets the move limit.
        let suits = |judged: &JudgedMove| {
            board.captured(judged.mv).is_some() != (judged.value.verdict() == Verdict::Loss)
        };
        moves.sort_by_key(|judged| Reverse((judged.value, suits(judged))));
        Ok(Answer { value, moves })
    }

    /// It costs an [`answer`](Tables::answer) for each ply.
    pub fn line(&self, board: &Board) -> Result<Line, TableError> {
        let (mut history, mut passes_move_limit) = (History::new(*board), false);
        loop {
            let Answer { value, moves } = self.answer(history.board())?;
            let Some(best) = moves.first().filter(|_| value != Value::DRAW) else { break };
            history.push(best.mv);
            match history.verdict().map(|outcome| outcome.reason) {
                None => {}
                Some(Ending::MoveLimit) if history.standing().is_none() => passes_move_limit = true,
                Some(_) => break,
            }
        }
        Ok(Line { moves: history.moves().to_vec(), passes_move_limit })
    }

    /// The moves are the referee's, and owe nothing to the solver's.
    pub(super) fn judge_moves(&self, board: &Board) -> impl Iterator<Item = Result<JudgedMove, TableError>> {
        let is_in_check = board.in_check();
        board.legal_moves().into_iter().map(move |mv| {
            let next = board.after(mv);
            let manner = match (board.captured(mv), next.in_check(), is_in_check) {
                (Some(_), ..) => Manner::Capture,
                (None, false, _) => Manner::Quiet,
                (None, true, false) => Manner::Check,
                (None, true, true) => Manner::CrossCheck,
            };
            Ok(JudgedMove { mv, value: self.probe(&next)?.before(manner) })
        })
    }
}
