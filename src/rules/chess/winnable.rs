//! Whether a side could still mate by some series of legal moves, however badly its opponent played (FIDE 5.1.2
//! and 6.9).
//!
//! The search follows every line until it ends, the material is gone, or the position is [blocked](super::blockade).
//! Only if it gets to the end of all lines within its bounds is the answer no, so that answer is never wrong.

use std::collections::HashSet;

use cozy_chess::{Color, Move};

use super::{Board, blockade};
use crate::rules::Board as _;

/// How many moves the search may list, and how many positions it may test for a blockade, which costs far more.
const MOST_MOVES: usize = 50_000;
const MOST_BLOCKADE_TESTS: usize = 1_000;

pub fn may_mate(start: &Board, winner: Color) -> bool {
    let (mut moves_listed, mut blockade_tests) = (0, 0);
    let (mut seen, mut line) = (HashSet::new(), Vec::new());
    let mut first = Some((start.clone(), true));
    while let Some((board, may_have_closed)) = first.take().or_else(|| advance(&mut line)) {
        if !board.has_mating_material(winner) || !seen.insert(board.key()) {
            continue;
        }
        if may_have_closed {
            blockade_tests += 1;
            if blockade_tests > MOST_BLOCKADE_TESTS {
                return true;
            }
            if blockade::rules_out_mate(&board, winner) {
                continue;
            }
        }
        let moves = board.legal_moves();
        moves_listed += moves.len();
        let is_mate = moves.is_empty() && board.in_check() && board.inner.side_to_move() != winner;
        if is_mate || moves_listed > MOST_MOVES {
            return true;
        }
        line.push((board, moves));
    }
    false
}

/// Plays the last untried move along `line`, and says whether it may have closed the position.
fn advance(line: &mut Vec<(Board, Vec<Move>)>) -> Option<(Board, bool)> {
    while line.pop_if(|(_, untried)| untried.is_empty()).is_some() {}
    let (board, untried) = line.last_mut()?;
    let next = board.after(untried.pop()?);
    // Beside pawn moves and captures: a king cannot return to a pawn's check, nor en passant be put off.
    let may_have_closed = next.quiet_plies == 0 || board.in_check() || board.passed_square().is_some();
    Some((next, may_have_closed))
}
