//! Proves a short win by trying every move, with nothing pruned.

use qiju::rules::Board as _;
use qiju::rules::xiangqi::{Board, Move};

/// Whether the shortest win takes so many moves, and only one first move achieves that.
pub fn has_one_key(board: &Board, moves: u8) -> bool {
    let keys = board.legal_moves().into_iter().filter(|&mv| loses(&board.after(mv), moves - 1));
    !wins(board, moves - 1) && keys.take(2).count() == 1
}

fn wins(board: &Board, moves: u8) -> bool {
    moves > 0 && board.legal_moves().into_iter().any(|mv| loses(&board.after(mv), moves - 1))
}

fn loses(board: &Board, moves: u8) -> bool {
    if moves == 0 {
        return board.ending().is_some_and(|outcome| outcome.winner.is_some());
    }
    let mut answers = board.legal_moves();
    // A check leaves few moves to try, and a capture often ends the attack.
    answers.sort_by_cached_key(|&mv: &Move| (!board.after(mv).in_check(), board.captured(mv).is_none()));
    answers.into_iter().all(|mv| wins(&board.after(mv), moves))
}
