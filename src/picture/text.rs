//! A board for the terminal. Brackets mark the last move, and in colour it gets a background instead.

use super::Scene;
use super::scene::{Game, Spot};

const RIVER: &str = "   ～ 楚 河 ～ ～ ～ 汉 界 ～\n";

pub fn text(scene: &Scene, in_colour: bool) -> String {
    let [far, near] = scene.numerals().map(|edges| edges.map(numerals)).unwrap_or_default();
    let mut text = far;
    for (row, letters) in scene.rows.iter().enumerate() {
        let number = scene.row_number(row);
        text += &if scene.game == Game::Xiangqi { format!("{number} ") } else { format!("{number:2} ") };
        let is_marked = |column| !in_colour && scene.last_move.last() == Some(&(column, row));
        for (column, &letter) in letters.iter().enumerate() {
            text.push(if is_marked(column) {
                '['
            } else if column > 0 && is_marked(column - 1) {
                ']'
            } else {
                ' '
            });
            let symbol = symbol(scene, (column, row), letter);
            text += &match in_colour.then(|| colour(scene, (column, row), letter)) {
                Some(code) => format!("\u{1b}[{code}m{symbol}\u{1b}[0m"),
                None => symbol.to_string(),
            };
        }
        text += if is_marked(letters.len() - 1) { "]\n" } else { "\n" };
        text.extend((scene.game == Game::Xiangqi && row == 4).then_some(RIVER));
    }
    // A Chinese character is two columns wide.
    let (indent, gap) = if scene.game == Game::Xiangqi { (" ", "  ") } else { ("   ", " ") };
    let names: String =
        (0..scene.columns()).map(|column| format!("{gap}{}", scene.column_name(column))).collect();
    format!("{text}{near}{indent}{names}\n")
}

/// With digits in their full-width forms, which are as wide as the pieces.
fn numerals(files: Vec<char>) -> String {
    let wide =
        files.into_iter().map(|file| format!(" {}", translate(file, "123456789", "１２３４５６７８９")));
    format!("  {}\n", String::from_iter(wide))
}

fn symbol(scene: &Scene, (column, row): Spot, letter: char) -> char {
    match (scene.game, letter) {
        (Game::Xiangqi, '.') if column == 4 && (row == 1 || row == 8) => '＊',
        (Game::Xiangqi, '.') => '＋',
        // Without colour every piece needs a character of its own, so red takes the ones with a 亻.
        (Game::Xiangqi, _) => translate(letter, "KABNRCPXkabnrcpx", "帅仕相傌俥炮兵〇将士象马车砲卒暗"),
        (_, '.') => '·',
        (Game::Gomoku, _) => translate(letter, "bw", "●○"),
        (Game::Chess, _) => translate(letter, "KQRBNPkqrbnp", "♔♕♖♗♘♙♚♛♜♝♞♟"),
    }
}

fn translate(letter: char, letters: &str, symbols: &str) -> char {
    letters
        .chars()
        .zip(symbols.chars())
        .find(|&(known, _)| known == letter)
        .map_or(letter, |(_, symbol)| symbol)
}

/// ANSI's codes for a point.
fn colour(scene: &Scene, spot: Spot, letter: char) -> String {
    let ink = match letter {
        '.' => "2",
        'A'..='Z' if scene.game == Game::Xiangqi => "1;31",
        _ => "1",
    };
    let marks = [
        (scene.checked_king.as_slice(), ";43"),
        (&scene.winning_line, ";42"),
        (&scene.taken_back, ";45"),
        (&scene.last_move, ";46"),
    ];
    format!(
        "{ink}{}",
        marks.iter().find(|(spots, _)| spots.contains(&spot)).map_or("", |(_, background)| background)
    )
}
