//! Made-up games with the length, the tags and the openings of masters' games.

use std::fmt::Write;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use crate::rules::xiangqi::{self, Opening};
use crate::rules::{Board, Notation};

const PLAYERS: usize = 4_096;

/// Up to here the moves are few and much the same, as they are while players follow theory.
const PLIES_OF_THEORY: usize = 16;

pub struct Master {
    pub pgn: String,
    pub red: String,
    /// The FEN after each ply.
    pub fens: Vec<String>,
}

/// Low numbers come far more often.
fn skewed(chance: &mut Xoshiro256PlusPlus, count: usize) -> usize {
    (chance.random::<f64>().powi(4) * count as f64) as usize
}

fn name(number: usize) -> String {
    let parts = [
        "趙錢孫李周吳鄭王馮陳褚衛蔣沈韓楊",
        "國文志建永天大洪德學家明金海春慶",
        "華龍軍東強偉濤傑鴻飛輝斌剛鵬麟祥",
    ];
    parts
        .iter()
        .zip(0..)
        .filter_map(|(choices, place)| choices.chars().nth(number >> (4 * place) & 15))
        .collect()
}

impl Master {
    /// Always the same for one number. It has `fens` only if they are wanted, since they take time.
    pub fn numbered(number: usize, wants_fens: bool) -> Master {
        let chance = &mut Xoshiro256PlusPlus::seed_from_u64(number as u64);
        let opening = &Opening::all()[skewed(chance, Opening::all().len())];
        let [red, black] = [(); 2].map(|()| name(skewed(chance, PLAYERS)));
        let (year, day, result) =
            (1960 + number % 60, chance.random_range(0..336), ["1-0", "1/2-1/2", "0-1"][number % 3]);
        let mut pgn = format!(
            "[Game \"Chinese Chess\"]\n[Event \"{year}年全國象棋個人錦標賽 第{}輪 {red} 對 {black}\"]\n[Date \"{year}{:02}{:02}\"]\n\
             [Site \"北京\"]\n[Red \"{red}\"]\n[Black \"{black}\"]\n[Result \"{result}\"]\n[ECCO \"C{:02}\"]\n\n",
            1 + number % 13,
            1 + day / 28,
            1 + day % 28,
            skewed(chance, 100)
        );
        let (mut board, mut fens) =
            (xiangqi::Board::from_fen(xiangqi::START_FEN).expect("the start is valid"), Vec::new());
        for ply in 0..chance.random_range(45..125) {
            let moves = board.legal_moves();
            let choice = match ply < PLIES_OF_THEORY {
                true => skewed(chance, moves.len().min(3)),
                false => chance.random_range(..moves.len().max(1)),
            };
            let book = opening.moves.get(ply).and_then(|text| board.stored_move(text));
            let Some(mv) = book.or(moves.get(choice).copied()) else { break };
            _ = match (ply % 2, board.notation(mv, Notation::Chinese)) {
                (0, text) => write!(pgn, "{}. {text} ", ply / 2 + 1),
                (_, text) => writeln!(pgn, "{text}"),
            };
            board.apply(mv);
            fens.extend(wants_fens.then(|| board.fen()));
        }
        Master { pgn: format!("{pgn}{result}\n\n"), red, fens }
    }
}
