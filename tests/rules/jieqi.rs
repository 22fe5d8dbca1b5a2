//! Jieqi: its moves against a plain, slow generator, and its luck.

use qiju::rules::{Fault, Flaw, MoveError, Notation, Variant};
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use crate::drawn::Start;

const OPENING: Start = Start(Variant::Jieqi, None);

/// By row from the top and file.
type Grid = Vec<Vec<u8>>;
type Point = (i32, i32);

fn points() -> impl Iterator<Item = Point> {
    (0..10).flat_map(|row| (0..9).map(move |file| (row, file)))
}

/// Whether the piece on `from` moves or captures to `to`, generals' safety aside.
fn reaches(grid: &Grid, from: Point, to: Point) -> bool {
    let at = |(row, file): Point| grid[row as usize][file as usize];
    let (letter, is_red) = (at(from).to_ascii_lowercase(), at(from).is_ascii_uppercase());
    if from == to || letter == b'.' || at(to) != b'.' && at(to).is_ascii_uppercase() == is_red {
        return false;
    }
    let role = match (letter, from.0) {
        (b'x', 0 | 9) => b"rnbakabnr"[from.1 as usize],
        (b'x', 2 | 7) => b'c',
        (b'x', _) => b'p',
        _ => letter,
    };
    let (down, right) = (to.0 - from.0, to.1 - from.1);
    let in_palace = (3..=5).contains(&to.1) && if is_red { to.0 >= 7 } else { to.0 <= 2 };
    let between = || {
        (1..down.abs() + right.abs())
            .filter(|step| at((from.0 + down.signum() * step, from.1 + right.signum() * step)) != b'.')
            .count()
    };
    let is_open = || at((from.0 + down / 2, from.1 + right / 2)) == b'.';
    match (role, down.abs(), right.abs()) {
        (b'k', _, 0) if at(to).eq_ignore_ascii_case(&b'k') => between() == 0,
        (b'k', 0, 1) | (b'k', 1, 0) => in_palace,
        (b'a', 1, 1) => letter == b'a' || in_palace,
        (b'b', 2, 2) | (b'n', 1, 2) | (b'n', 2, 1) => is_open(),
        (b'r', 0, _) | (b'r', _, 0) => between() == 0,
        (b'c', 0, _) | (b'c', _, 0) => between() == usize::from(at(to) != b'.'),
        (b'p', 1, 0) => (down < 0) == is_red,
        (b'p', 0, 1) => (from.0 <= 4) == is_red,
        _ => false,
    }
}

fn slow_moves(grid: &Grid, red_moves: bool) -> Vec<String> {
    let is_legal = |&(from, to): &(Point, Point)| {
        let mut next = grid.clone();
        next[to.0 as usize][to.1 as usize] =
            std::mem::replace(&mut next[from.0 as usize][from.1 as usize], b'.');
        let general = points()
            .find(|&(row, file)| next[row as usize][file as usize] == if red_moves { b'K' } else { b'k' })
            .unwrap();
        !points().any(|attacker| attacker != to && reaches(&next, attacker, general))
    };
    let own =
        points().filter(|&(row, file)| grid[row as usize][file as usize].is_ascii_uppercase() == red_moves);
    let steps =
        own.flat_map(|from| points().map(move |to| (from, to))).filter(|&(from, to)| reaches(grid, from, to));
    let name = |(row, file): Point| format!("{}{}", char::from(b'a' + file as u8), 9 - row);
    let mut moves: Vec<_> = steps.filter(is_legal).map(|(from, to)| name(from) + &name(to)).collect();
    moves.sort();
    moves
}

#[test]
fn legal_moves_agree_with_a_slow_generator() {
    for seed in 0..20 {
        let (mut chance, mut game) = (Xoshiro256PlusPlus::seed_from_u64(seed), OPENING.after(""));
        while game.verdict().is_none() && game.ply() < 150 {
            let (grid, legal) =
                (game.rows().into_iter().map(String::into_bytes).collect(), game.legal_moves());
            assert_eq!(
                legal.iter().map(ToString::to_string).collect::<Vec<_>>(),
                slow_moves(&grid, game.ply() % 2 == 0),
                "{}",
                game.fen()
            );
            game.play_live(legal.choose(&mut chance).unwrap(), chance.random()).unwrap();
        }
    }
}

#[test]
fn pieces_are_turned_up_as_often_as_the_pool_holds_them() {
    const DRAWS: usize = 14_000;
    let (mut chance, start) = (Xoshiro256PlusPlus::seed_from_u64(1), OPENING.after("a3a4R a6a5p"));
    let letters: String =
        (0..DRAWS).map(|_| start.clone().play_live("c3c4", chance.random()).unwrap().remove(4)).collect();
    let deviation = |(letter, unseen): (char, f64)| {
        (letters.matches(letter).count() as f64 - 1_000.0 * unseen).powi(2) / (1_000.0 * unseen)
    };
    let chi_squared: f64 = [('R', 1.0), ('N', 2.0), ('B', 2.0), ('A', 2.0), ('C', 2.0), ('P', 5.0)]
        .into_iter()
        .map(deviation)
        .sum();
    assert!(chi_squared < 20.5, "{chi_squared} has less than a chance in a thousand");
}

#[test]
fn a_list_names_the_piece_and_a_live_move_does_not() {
    assert_eq!(OPENING.after("a3a4R").moves(Notation::Chinese)[0].notation.as_str(), "兵九进一(车)");
    assert_eq!(OPENING.after("兵九进一（车）").texts()[0].as_str(), "a3a4R");
    assert!(matches!(OPENING.error("a3a4"), MoveError::Unreadable(_)));
    assert!(OPENING.after("").play_live("a3a4R", 0).is_err());
    assert_eq!(OPENING.fault("a3a4R a6a5p c3c4R c6c5p e3e4R").0, Fault::NoPiece, "there is no third chariot");
}

#[test]
fn a_piece_taken_face_down_stays_unseen() {
    let game = OPENING.after("b2b9P");
    assert_eq!(game.moves(Notation::Iccs)[0].captured, Some('x'));
    assert!(game.fen().contains("R2A2C2P4N2B2r2a2c2p5n2b2"));
}

#[test]
fn impossible_positions_are_refused() {
    for (fen, flaw) in [
        ("3k5/9/9/9/X8/9/9/9/9/4K4 w", Flaw::MisplacedPiece),
        ("3k5/9/9/9/9/9/9/9/9/XX2K4 w R1", Flaw::TooManyPieces),
        ("3k5/4A4/9/9/9/9/9/9/9/4K4 w", Flaw::OpponentInCheck),
    ] {
        assert_eq!(Start(Variant::Jieqi, Some(fen)).flaw(), flaw, "{fen}");
    }
}
