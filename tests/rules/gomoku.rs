//! Five in a row under each rule, and renju's fouls.

use qiju::rules::{Ending, Fault, Flaw, GameHistory, MoveError, Outcome, Setup, SetupError, Side, Variant};

use crate::drawn::{Start, fen};

/// The foul, if any, of a black stone on the point marked `?`.
fn foul(drawing: &str) -> Option<Fault> {
    let rows: Vec<Vec<&str>> = drawing.trim().lines().map(|row| row.split_whitespace().collect()).collect();
    let (row, column) = (0..rows.len())
        .find_map(|row| Some((row, rows[row].iter().position(|&point| point == "?")?)))
        .unwrap();
    let marked = format!("{}{}", char::from(b'a' + column as u8), rows.len() - row);
    let fen = fen(&drawing.replace('?', "."), "b");
    let history =
        GameHistory::compose(Setup { variant: Variant::Renju, size: None, fen: Some(&fen) }).unwrap();
    history.forbidden().into_iter().find(|(point, _)| point.as_str() == marked).map(|(_, fault)| fault)
}

/// Nine by nine, empty but for `rows` in the middle.
fn around(rows: &str) -> String {
    let empty = ". . . . . . . . .\n";
    let spare = 9 - rows.lines().count();
    format!("{}{rows}\n{}", empty.repeat(spare / 2), empty.repeat(spare - spare / 2))
}

#[test]
fn five_win_in_every_direction_and_name_their_line() {
    for line in [
        ["c3", "d3", "e3", "f3", "g3"],
        ["c3", "c4", "c5", "c6", "c7"],
        ["c3", "d4", "e5", "f6", "g7"],
        ["c7", "d6", "e5", "f4", "g3"],
    ] {
        let [a, b, c, d, e] = line;
        let outcome = Start(Variant::Gomoku, None).outcome(&format!("{a} o1 {b} o3 {d} o5 {e} o7 {c}"));
        assert_eq!(
            outcome,
            Some(Outcome {
                line: line.map(String::from).to_vec(),
                ..Outcome::win(Side::First, Ending::FiveInARow)
            })
        );
    }
}

#[test]
fn each_rule_has_its_own_view_of_six() {
    let black_six = "a8 o1 b8 o3 c8 o5 e8 o7 f8 o9 d8";
    assert_eq!(Start(Variant::Gomoku, None).outcome(black_six).unwrap().line.len(), 6);
    assert_eq!(Start(Variant::GomokuExact, None).outcome(black_six), None);
    assert_eq!(Start(Variant::Renju, None).fault(black_six), (Fault::Overline, "d8".into()));
    assert_eq!(
        Start(Variant::Renju, None).outcome(&format!("m15 {black_six}")).unwrap().winner,
        Some(Side::Second)
    );
}

#[test]
fn a_full_board_is_a_draw() {
    let outcome = Start(Variant::Gomoku, Some("bbwwb/wwbbw/bbwwb/wwbbw/bbww1 b")).outcome("e1");
    assert_eq!(outcome, Some(Outcome::draw(Ending::BoardFull)));
}

#[test]
fn two_fours_are_a_foul_even_on_one_line() {
    assert_eq!(foul(&around(". b . b ? b . b .")), Some(Fault::DoubleFour));
    assert_eq!(foul(&around(". . . b ? b b . .")), None);
}

#[test]
fn two_open_threes_are_a_foul_but_a_closed_one_does_not_count() {
    let crossing =
        |left: &str| around(&format!(". . . . b . . . .\n. . {left} b ? b . . .\n. . . . b . . . ."));
    assert_eq!(foul(&crossing(".")), Some(Fault::DoubleThree));
    assert_eq!(foul(&crossing("w")), None);
}

#[test]
fn a_three_that_only_a_foul_could_extend_does_not_count() {
    let drawing = "
        . . . . . . . . .
        . . . . . . b . .
        . . . . . . b . .
        . . . . b . b . .
        . w . b ? b . . .
        . . . . b . b . .
        . . . . . . b . .
        . . . . . . . . .
        . . . . . . . . .";
    assert_eq!(foul(drawing), None);
}

#[test]
fn five_win_whatever_else_they_make() {
    assert_eq!(foul(&around(". . . . b b . . .\n. . b b ? b b . .\n. . . b b . . . .")), None);
}

#[test]
fn bad_points_are_refused_with_their_cause() {
    let start = Start(Variant::Gomoku, None);
    assert_eq!(start.fault("H8 h8"), (Fault::Occupied, "h8".into()));
    for point in ["p1", "a16", "a0", "a300"] {
        assert_eq!(start.fault(point).0, Fault::OffBoard, "{point}");
    }
    assert!(matches!(start.error("h2e2"), MoveError::Unreadable(_)));
}

#[test]
fn impossible_positions_and_sizes_are_refused() {
    for (fen, flaw) in [
        ("4/4/4/4 b", Flaw::UnreadableFen),
        ("5/5/6/5/5 b", Flaw::UnreadableFen),
        ("5/5/2x2/5/5 w", Flaw::UnreadableFen),
        ("bbb2/5/5/5/5 w", Flaw::TooManyPieces),
        ("bbbbb/5/5/5/wwwww b", Flaw::AlreadyWon),
    ] {
        assert_eq!(Start(Variant::Gomoku, Some(fen)).flaw(), flaw, "{fen}");
    }
    for (variant, size, fen) in
        [(Variant::Renju, 21, None), (Variant::Chess, 8, None), (Variant::Gomoku, 6, Some("5/5/5/5/5 b"))]
    {
        assert!(
            matches!(GameHistory::new(Setup { variant, size: Some(size), fen }), Err(SetupError::Size(_))),
            "{size}"
        );
    }
}
