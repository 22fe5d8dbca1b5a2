//! Perfect play, where an endgame table has the position.
//!
//! The winner takes the shortest way and the loser the longest. In a draw the move is the one that leaves the opponent
//! the fewest safe replies. The tables know nothing of the moves that went before, so the referee is asked as well.

use std::cmp::Reverse;

use super::engine::PrincipalVariation;
use super::score::{Assessment, DRAW, FOUL, Score, mated_at};
use crate::endgame::{JudgedMove, TableError, Tables, Value, Verdict};
use crate::rules::xiangqi::{Board, Move};
use crate::rules::{Board as _, History};

/// A search tells no longer mates apart, so that its scores stay within those that mean a mate.
const LONGEST_MATE: u16 = 800;

/// The score in a search of a position that is `ply` plies from its root.
pub fn score_at(value: Value, ply: usize) -> Score {
    let win = value.plies().map_or(FOUL, |plies| -mated_at(ply + usize::from(plies.min(LONGEST_MATE))));
    sign(value.verdict()) * win
}

fn sign(verdict: Verdict) -> Score {
    match verdict {
        Verdict::Win => 1,
        Verdict::Draw => DRAW,
        Verdict::Loss => -1,
    }
}

/// The `count` best of `moves`, each with its line.
pub fn best_lines(
    tables: &Tables,
    history: &History<Board>,
    moves: &[Move],
    count: usize,
) -> Result<Vec<PrincipalVariation>, TableError> {
    let judged =
        tables.answer(history.board())?.moves.into_iter().filter(|judged| moves.contains(&judged.mv));
    let mut choices =
        judged.map(|judged| Choice::new(tables, history, judged)).collect::<Result<Vec<_>, _>>()?;
    choices.sort_by_key(|choice| Reverse(choice.merit()));
    choices.into_iter().take(count).map(|choice| choice.line(tables)).collect()
}

struct Choice {
    /// The game after the move.
    future: History<Board>,
    /// `None` if the move ends the game by a repetition or the move limit.
    value: Option<Value>,
    verdict: Verdict,
    /// It closes a cycle for which the mover would be blamed if it came round again.
    courts_foul: bool,
    safe_replies: usize,
    losing_replies: usize,
}

impl Choice {
    fn new(tables: &Tables, history: &History<Board>, judged: JudgedMove) -> Result<Choice, TableError> {
        let (mover, mut future) = (history.board().turn(), history.clone());
        future.push(judged.mv);
        let ruling = future.verdict().filter(|_| future.board().ending().is_none());
        let verdict = match ruling.as_ref().map(|outcome| outcome.winner) {
            None => judged.value.verdict(),
            Some(None) => Verdict::Draw,
            Some(Some(winner)) if winner == mover => Verdict::Win,
            Some(Some(_)) => Verdict::Loss,
        };
        let value = ruling.is_none().then_some(judged.value);
        let replies =
            if verdict == Verdict::Draw { tables.answer(future.board())?.moves } else { Vec::new() };
        // Once the game is over, no reply can go wrong.
        let is_fatal = |reply: &&JudgedMove| value.is_some() && reply.value.verdict() == Verdict::Loss;
        let losing_replies = replies.iter().filter(is_fatal).count();
        let courts_foul = future.repetition().is_some_and(|repetition| repetition.offender == Some(mover));
        Ok(Choice {
            future,
            value,
            verdict,
            courts_foul,
            safe_replies: replies.len() - losing_replies,
            losing_replies,
        })
    }

    fn merit(&self) -> impl Ord + use<> {
        // A ruling ends the game at once, which is the best of wins and the worst of losses.
        let wins_at_once =
            self.verdict == Verdict::Win && self.value.is_none_or(|value| value.plies() == Some(1));
        let distance = self.value.filter(|_| self.verdict != Verdict::Draw);
        (
            self.verdict,
            wins_at_once,
            distance,
            !self.courts_foul,
            Reverse(self.safe_replies),
            self.losing_replies,
        )
    }

    fn line(mut self, tables: &Tables) -> Result<PrincipalVariation, TableError> {
        let first = self.future.moves().len() - 1;
        for mv in tables.line(self.future.board())?.moves {
            if self.future.verdict().is_some() {
                break;
            }
            self.future.push(mv);
        }
        let score = match self.value.and_then(Value::plies) {
            Some(plies) => Assessment::Mate(sign(self.verdict) * i32::from(plies.div_ceil(2))),
            None => Assessment::Centipawns(sign(self.verdict) * FOUL),
        };
        Ok(PrincipalVariation { moves: self.future.texts()[first..].to_vec(), score, is_exact: true })
    }
}
