//! A board for the terminal.

use std::fmt::Write;

use crate::rules::xiangqi::{Piece, Square};
use crate::rules::{Position, Side, xiangqi};

pub fn text(position: &Position) -> String {
    match position {
        Position::Xiangqi(history) => xiangqi_board(history.board()),
        Position::Gomoku(_) => grid(position, |letter| match letter {
            'b' => '●',
            'w' => '○',
            _ => '·',
        }),
        Position::Chess(_) => grid(position, |letter| {
            "KQRBNPkqrbnp"
                .chars()
                .zip('♔'..='♟')
                .find(|&(known, _)| known == letter)
                .map_or('·', |(_, figurine)| figurine)
        }),
    }
}

/// A square board whose rows count from 1.
fn grid(position: &Position, symbol: impl Fn(char) -> char) -> String {
    let rows = position.rows();
    let spaced = |symbols: &mut dyn Iterator<Item = char>| {
        symbols.flat_map(|symbol| [' ', symbol]).collect::<String>()
    };
    let mut text = String::new();
    for (row, number) in rows.iter().zip((1..=rows.len()).rev()) {
        _ = writeln!(text, "{number:2} {}", spaced(&mut row.chars().map(&symbol)));
    }
    format!("{text}   {}\n", spaced(&mut ('a'..).take(rows.len())))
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
