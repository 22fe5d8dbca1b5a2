//! The `position` command of UCI and UCCI. The manager is the referee, so its moves need only be legal: they go
//! on past a repetition, a draw by material and any limit.

use super::dialect::NULL_MOVE;
use crate::rules::{Board, GameHistory, History, Setup, SetupError, Variant, chess, jieqi, xiangqi};

/// Reads `startpos` or `fen …`, and then `moves …`.
pub fn read(variant: Variant, words: &[&str]) -> Result<GameHistory, String> {
    let mut parts = words.splitn(2, |&word| word == "moves");
    let fen = match parts.next().unwrap_or_default() {
        ["startpos"] => None,
        ["fen", fields @ ..] => Some(fields.join(" ")),
        _ => return Err("A position is startpos or fen and a FEN, and then moves and the moves.".into()),
    };
    let moves = parts.next().unwrap_or_default();
    let mut history = GameHistory::new(Setup { variant, size: None, fen: fen.as_deref() })
        .map_err(|error| error.message().en)?;
    match &mut history {
        GameHistory::Xiangqi(history) => {
            play(history, moves, |board| Some(passed(board, xiangqi::Board::pass)))
        }
        GameHistory::Jieqi(history) => play(history, moves, |board| Some(passed(board, jieqi::Board::pass))),
        GameHistory::Chess(history) => play(history, moves, chess::Board::after_pass),
        GameHistory::Gomoku(history) => play(history, moves, |_| None),
    }?;
    Ok(history)
}

fn passed<B: Board>(board: &B, pass: fn(&mut B)) -> B {
    let mut next = board.clone();
    pass(&mut next);
    next
}

fn play<B: Board>(
    history: &mut History<B>,
    moves: &[&str],
    after_pass: fn(&B) -> Option<B>,
) -> Result<(), String> {
    for (&text, ply) in moves.iter().zip(1..) {
        let board = history.board();
        if text == NULL_MOVE {
            let next = after_pass(board).filter(|_| !board.in_check());
            // No repetition reaches back past a pass, so the history may begin anew.
            *history = History::new(next.ok_or(format!("Ply {ply}: A side that is in check cannot pass."))?);
        } else {
            history
                .push(board.read_move(text).map_err(|error| SetupError::Move { ply, error }.message().en)?);
        }
    }
    Ok(())
}
