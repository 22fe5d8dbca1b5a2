//! Pasted moves and positions, given to the referee with no record around them.

use qiju::rules::{GameHistory, MoveError, Setup, SetupError, Variant};

fn chess(fen: Option<&str>, moves: &[&str]) -> Result<GameHistory, SetupError> {
    GameHistory::from_moves(Setup { variant: Variant::Chess, size: None, fen }, moves)
        .map(|(history, _)| history)
}

#[test]
fn another_languages_piece_is_never_a_pawn() {
    for moves in [
        &["Cc3"][..],
        &["Ff4"],
        &["Dd4"],
        &["Aa3"],
        &["Pf3"],
        &["cc3"],
        &["c4", "d5", "Cxd5"],
        &["f4", "e5", "Fxe5"],
    ] {
        assert!(
            matches!(chess(None, moves), Err(SetupError::Move { error: MoveError::Unreadable(_), .. })),
            "{moves:?}"
        );
    }
    assert_eq!(chess(None, &["C4", "Pd5", "CXD5"]).unwrap().texts()[2].as_str(), "c4d5");
}

#[test]
fn typeset_and_invisible_characters_change_no_move() {
    let history = chess(Some("\u{200b}4k3/8/8/8/8/8/8/4K2R w K – 0 1"), &["0‑0", "K\u{200b}d7"]).unwrap();
    assert_eq!(history.fen(), "8/3k4/8/8/8/8/8/5RK1 w - - 2 2");
}

#[test]
fn a_start_can_be_an_engines_line_or_epd() {
    let wanted = chess(None, &["e4", "c5"]).unwrap().fen();
    assert_eq!(chess(Some("position startpos moves e2e4"), &["c5"]).unwrap().fen(), wanted);
    let epd = "4k3/8/8/8/8/8/8/4K2R w K - bm O-O; id \"one\"; fmvn 7;";
    assert_eq!(chess(Some(epd), &[]).unwrap().fen(), "4k3/8/8/8/8/8/8/4K2R w K - 0 7");
    assert!(matches!(chess(Some("4k3/8/8/8/8/8/8/4K2R w K - 0 1 h1h2"), &[]), Err(SetupError::Position(_))));
}
