//! When two boards are as good as one position.

/// Boards that differ in no more points count as one. That is two plies, or a piece or two moved aside.
const NEARNESS: usize = 4;

/// A board, its mirror image, and both with the colours changed round.
pub fn images(rows: &[String]) -> [Vec<String>; 4] {
    let other_colour = |piece: char| {
        if piece.is_ascii_uppercase() { piece.to_ascii_lowercase() } else { piece.to_ascii_uppercase() }
    };
    let mirrored = |rows: &[String]| rows.iter().map(|row| row.chars().rev().collect()).collect();
    let reversed: Vec<String> =
        rows.iter().rev().map(|row| row.chars().map(other_colour).collect()).collect();
    [rows.to_vec(), mirrored(rows), mirrored(&reversed), reversed]
}

pub fn is_near(a: &[String], b: &[String]) -> bool {
    let (a, b) = (a.concat(), b.concat());
    a.len() == b.len() && a.bytes().zip(b.bytes()).filter(|(a, b)| a != b).count() <= NEARNESS
}
