//! Judges a position by material, mobility and soldiers across the river.

use super::exchange::worth;
use crate::ai::score::Score;
use crate::rules::xiangqi::{Board, Kind, Piece, home_half};
use crate::rules::{Board as _, Side};

const CROSSED_SOLDIER: Score = 70;
const MOBILITY: [(Kind, Score); 3] = [(Kind::Horse, 12), (Kind::Cannon, 2), (Kind::Chariot, 6)];

pub fn evaluate(board: &Board) -> Score {
    strength(board, board.turn()) - strength(board, !board.turn())
}

fn strength(board: &Board, side: Side) -> Score {
    let material = Kind::ALL.map(|kind| worth(kind) * board.pieces(side, kind).size() as Score);
    let mobility = MOBILITY.map(|(kind, weight)| {
        let moves = |from| (board.reach(Piece { side, kind }, from) & !board.side(side)).size();
        weight * board.pieces(side, kind).map(moves).sum::<u32>() as Score
    });
    let crossed = (board.pieces(side, Kind::Soldier) & home_half(!side)).size() as Score;
    material.iter().chain(&mobility).sum::<Score>() + CROSSED_SOLDIER * crossed
}
