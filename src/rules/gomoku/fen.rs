//! Gomoku FEN: the rows from the top with `b`, `w` and counts of empty points, then the side to move.

use super::{Board, Point, Rule, SIZES};
use crate::rules::fen::{Digits, Fen, unknown_letter, unreadable};
use crate::rules::{BySide, Flaw, InvalidPosition, Side, message};

impl Board {
    /// Without a side to move, the counts of stones decide.
    pub fn from_fen(rule: Rule, text: &str) -> Result<Board, InvalidPosition> {
        let fen = Fen::split(text, Digits::FormOneNumber)?;
        let (size, (least, most)) = (fen.rows.len(), SIZES.into_inner());
        if !SIZES.contains(&size) {
            return Err(unreadable(message!(
                "The FEN has {size} rows, but a board has {least} to {most}.",
                "FEN 有 {size} 行，而棋盘应有 {least} 到 {most} 行。"
            )));
        }
        fen.require_shape(size, size)?;
        let mut board = Board::empty(rule, size);
        for (column, row, letter) in fen.letters() {
            let side = match letter.to_ascii_lowercase() {
                'b' => Side::First,
                'w' => Side::Second,
                _ => return Err(unknown_letter(letter, "b w")),
            };
            board.put(side, Point { column: column as i8, row: row as i8 });
        }
        fen.require_at_most(1)?;
        let BySide([black, white]) = board.stones_by_side();
        if fen.turn(&["b"], "w")?.map_or(black > white, |turn| turn == Side::Second) {
            board.pass();
        }

        let five = |side| {
            board
                .points()
                .filter(|&point| board.stone(point) == Some(side))
                .find_map(|point| board.winning_run(side, point))
        };
        if let Some(run) = five(board.turn) {
            let message = message!(
                "The side to move already has five in a row, so the game would have ended earlier.",
                "走棋方已经连成五子，对局早该结束了。"
            );
            return Err(Flaw::AlreadyWon.at(run.points(), message));
        }
        board.five = five(!board.turn);
        Ok(board)
    }

    /// Refuses counts of stones that alternate moves cannot lead to.
    pub fn require_alternation(&self) -> Result<(), InvalidPosition> {
        let BySide([black, white]) = self.stones_by_side();
        if black == white + self.turn as usize {
            return Ok(());
        }
        Err(Flaw::TooManyPieces.because(message!(
            "Black has {black} stones and white {white}. The counts must be equal with black to move, or black must have one more with white to move.",
            "黑子 {black} 个，白子 {white} 个。轮到黑方时双方应一样多，轮到白方时黑子应多一个。"
        )))
    }

    fn stones_by_side(&self) -> BySide<usize> {
        BySide::from_fn(|side| self.points().filter(|&point| self.stone(point) == Some(side)).count())
    }
}
