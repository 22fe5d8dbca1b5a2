//! A board for the terminal.

use std::fmt::Write;

use crate::rules::xiangqi::{Piece, Square};
use crate::rules::{Position, Side, xiangqi};

pub fn text(position: &Position) -> String {
    match position {
        Position::Xiangqi(history) => xiangqi_board(history.board()),
    }
}

/// Every point is as wide as a Chinese character, so the columns line up in any terminal font.
fn xiangqi_board(board: &xiangqi::Board) -> String {
    let mut text = String::new();
    for rank in (0..Square::RANKS).rev() {
        let points = (0..Square::FILES).filter_map(|file| Square::at(file, rank));
        let points: Vec<String> =
            points.map(|square| board.piece_at(square).map_or('＋', character).into()).collect();
        _ = writeln!(text, "{rank}  {}", points.join(" "));
        if rank == Square::RANKS / 2 {
            text.push_str("   ～ 楚 河 ～ ～ ～ 汉 界 ～\n");
        }
    }
    text + "   a  b  c  d  e  f  g  h  i\n"
}

/// Without colour, every piece needs a character of its own, so red takes the ones with a 亻.
fn character(Piece { side, kind }: Piece) -> char {
    let characters = match side {
        Side::First => ['兵', '仕', '相', '傌', '炮', '俥', '帅'],
        Side::Second => ['卒', '士', '象', '马', '砲', '车', '将'],
    };
    characters[kind as usize]
}
