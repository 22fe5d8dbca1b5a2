//! Perfect play, where an endgame table has the position.
//!
//! The winner takes the shortest way and the loser the longest. In a draw the move is the one that leaves the opponent
//! the fewest safe replies. The tables know nothing of the moves that went before, so the referee is asked as well.

use std::cmp::Reverse;
use std::collections::HashSet;

use super::engine::PrincipalVariation;
use super::score::{Assessment, DRAW, FOUL, Score, mated_at};
use crate::endgame::{JudgedMove, TableError, Tables, Value, Verdict};
use crate::rules::xiangqi::{Board, Move};
use crate::rules::{Board as _, History, Outcome};

/// A search tells no longer mates apart, so that its scores stay within those that mean a mate.
const LONGEST_MATE: u16 = 800;

/// In a draw, so many moves of its own are looked ahead for a repetition that would be ruled against it. Only lines in
/// which it has no more than [`FEW_MOVES`] that hold are followed.
const FORESIGHT: u8 = 2;
const FEW_MOVES: usize = 3;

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
    /// The table calls it a draw, but the opponent can now force a foul by repetition.
    is_trap: bool,
    /// It closes a cycle for which the mover would be blamed if it came round again.
    courts_foul: bool,
    safe_replies: usize,
    losing_replies: usize,
}

impl Choice {
    fn new(tables: &Tables, history: &History<Board>, judged: JudgedMove) -> Result<Choice, TableError> {
        let (mover, future) = (history.board().turn(), after(history, judged.mv));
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
        let is_trap =
            verdict == Verdict::Draw && has_repeated(&future) && is_cornered(tables, &future, FORESIGHT)?;
        Ok(Choice {
            is_trap,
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
            !self.is_trap,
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

/// Only then can a ruling be near.
fn has_repeated(game: &History<Board>) -> bool {
    let mut seen = HashSet::from([game.board().key()]);
    !game.keys().iter().rev().take(game.board().quiet_plies().into()).all(|&key| seen.insert(key))
}

/// Whether the side that has just moved can be left with no way to hold the draw but a foul.
fn is_cornered(tables: &Tables, game: &History<Board>, foresight: u8) -> Result<bool, TableError> {
    let is_lost = |outcome: Outcome| outcome.winner == Some(game.board().turn());
    if let Some(outcome) = game.verdict() {
        return Ok(is_lost(outcome));
    }
    for reply in holding_moves(tables, game)? {
        let next = after(game, reply);
        let is_forced = match (next.verdict(), foresight.checked_sub(1)) {
            (Some(outcome), _) => is_lost(outcome),
            (None, None) => false,
            (None, Some(foresight)) => {
                let moves = holding_moves(tables, &next)?;
                let fails = |all: bool, &mv| {
                    Ok::<_, TableError>(all && is_cornered(tables, &after(&next, mv), foresight)?)
                };
                moves.iter().try_fold(moves.len() <= FEW_MOVES, fails)?
            }
        };
        if is_forced {
            return Ok(true);
        }
    }
    Ok(false)
}

fn holding_moves(tables: &Tables, game: &History<Board>) -> Result<Vec<Move>, TableError> {
    let moves = tables.answer(game.board())?.moves.into_iter();
    Ok(moves.filter(|judged| judged.value == Value::DRAW).map(|judged| judged.mv).collect())
}

fn after(game: &History<Board>, mv: Move) -> History<Board> {
    let mut next = game.clone();
    next.push(mv);
    next
}
