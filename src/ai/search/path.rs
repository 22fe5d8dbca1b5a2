//! The moves that led to the position being searched, from the start of the game. With them the search
//! rules on repetition as the referee does.

use super::Searchable;
use crate::ai::score::{DRAW, FOUL, Score};
use crate::rules::{Board, History};

const SHORTEST_CYCLE: usize = 4;

pub struct Path<B: Board> {
    /// The key of the position before each move.
    keys: Vec<u64>,
    moves: Vec<B::Move>,
    /// No cycle reaches back past this index, where a side passed.
    pub horizon: usize,
}

impl<B: Searchable> Path<B> {
    pub fn new(history: &History<B>) -> Path<B> {
        Path { keys: history.keys().to_vec(), moves: history.moves().to_vec(), horizon: 0 }
    }

    pub fn length(&self) -> usize {
        self.moves.len()
    }

    #[inline]
    pub fn push(&mut self, before: &B, mv: B::Move) {
        self.keys.push(before.key());
        self.moves.push(mv);
    }

    #[inline]
    pub fn pop(&mut self) {
        self.keys.pop();
        self.moves.pop();
    }

    /// The score of a position that ends the game without a mate. A second occurrence counts as the third,
    /// since whoever wanted the cycle once will want it again.
    #[inline]
    pub fn ending(&self, board: &B) -> Option<Score> {
        if board.is_dead() || board.is_at_move_limit() && board.ending().is_none() {
            return Some(DRAW);
        }
        let length = self.length();
        let reach = board.reversible_plies().min(length - self.horizon);
        let cycle =
            (SHORTEST_CYCLE..=reach).step_by(2).find(|&back| self.keys[length - back] == board.key())?;
        Some(match board.blame_cycle(&self.moves[length - cycle..]) {
            Some((offender, _)) if offender == board.turn() => -FOUL,
            Some(_) => FOUL,
            None => DRAW,
        })
    }
}

/// The legal moves, without those that let the referee rule a repetition against the mover, unless all do.
pub fn safe_moves<B: Board>(history: &History<B>) -> Vec<B::Move> {
    let board = history.board();
    let has_stood_twice = |next: &B| history.keys().iter().filter(|&&key| key == next.key()).nth(1).is_some();
    let loses_after = |moves: &[B::Move]| {
        let mut future = history.clone();
        moves.iter().for_each(|&mv| future.push(mv));
        future.verdict().is_some_and(|outcome| outcome.winner == Some(!board.turn()))
    };
    let is_foul = |mv| {
        let next = board.after(mv);
        if has_stood_twice(&next) {
            return loses_after(&[mv]);
        }
        let completes_cycle =
            |&reply: &B::Move| has_stood_twice(&next.after(reply)) && loses_after(&[mv, reply]);
        next.legal_moves().iter().any(completes_cycle)
    };

    let legal = board.legal_moves();
    let mut keys = history.keys().to_vec();
    keys.sort_unstable();
    if keys.windows(2).all(|pair| pair[0] != pair[1]) {
        return legal;
    }
    let safe: Vec<_> = legal.iter().copied().filter(|&mv| !is_foul(mv)).collect();
    if safe.is_empty() { legal } else { safe }
}
