//! What chess adds to its move generator: FEN, SAN, reasons and endings.

use qiju::rules::{Ending, Fault, Flaw, MoveError, Notation, Outcome, Side, Variant};

use crate::drawn::Start;

const OPENING: Start = Start(Variant::Chess, None);

fn from(fen: &str) -> Start<'_> {
    Start(Variant::Chess, Some(fen))
}

/// The last move, in UCI and in SAN.
fn written(start: Start, moves: &str) -> String {
    let last = start.after(moves).moves(Notation::Chinese).pop().unwrap();
    format!("{} {}", last.text, last.notation)
}

#[test]
fn every_common_spelling_is_read() {
    for text in ["g1f3", "G1F3", "g1-f3", "Nf3", "nf3", "Ng1-f3", "♘f3", "Nf3!?"] {
        assert_eq!(written(OPENING, text), "g1f3 Nf3", "{text}");
    }
    for text in ["e1g1", "e1h1", "O-O", "0-0"] {
        assert_eq!(written(from("4k3/8/8/8/8/8/8/4K2R w K"), text), "e1g1 O-O", "{text}");
    }
    for text in ["a7a8q", "a8=Q", "a8Q"] {
        assert_eq!(written(from("4k3/P7/8/8/8/8/8/4K3 w"), text), "a7a8q a8=Q+", "{text}");
    }
}

#[test]
fn a_small_b_is_a_pawn_and_a_capital_a_bishop() {
    let both = from("4k3/8/8/8/8/2n5/1P6/4B1K1 w");
    assert_eq!(written(both, "bxc3"), "b2c3 bxc3");
    assert_eq!(written(both, "Bxc3"), "e1c3 Bxc3");
}

#[test]
fn like_pieces_are_told_apart_as_briefly_as_possible() {
    let queens = from("6k1/8/8/8/8/Q7/8/Q1Q4K w");
    assert_eq!(written(queens, "a1b2"), "a1b2 Qa1b2");
    assert_eq!(written(queens, "a3b2"), "a3b2 Q3b2");
    assert_eq!(written(queens, "c1b2"), "c1b2 Qcb2");
    assert!(matches!(queens.error("Qb2"), MoveError::Ambiguous(candidates) if candidates.len() == 3));
}

#[test]
fn refusals_name_the_rule_and_the_squares() {
    assert_eq!(OPENING.fault("f1c4"), (Fault::PathBlocked, "e2".into()));
    assert_eq!(OPENING.fault("e4 e5 e5"), (Fault::PathBlocked, "e5".into()));
    assert_eq!(OPENING.fault("e2d3").0, Fault::BadPattern);
    assert_eq!(OPENING.fault("e2e9"), (Fault::OffBoard, "e9".into()));
    assert_eq!(OPENING.fault("e4 d5 d5").0, Fault::BadPattern, "a capture must name the pawn's file");
    assert_eq!(from("4k3/P7/8/8/8/8/8/4K3 w").fault("a8").0, Fault::PromotionRequired);
    assert_eq!(from("4kr2/8/8/8/8/8/8/4K2R w K").fault("O-O"), (Fault::CastlingNotAllowed, "f1".into()));
    assert_eq!(from("4k3/8/8/KPp4r/8/8/8/8 w - c6").fault("bxc6"), (Fault::KingInCheck, "h5".into()));
    assert!(matches!(OPENING.error("炮二平五"), MoveError::Unreadable(_)));
}

#[test]
fn chess960_castles_by_taking_the_rook_and_keeps_inner_rooks_rights() {
    let start = Start(Variant::Chess960, Some("4k3/8/8/8/8/8/8/5KRR w G"));
    assert_eq!(start.after("").fen(), "4k3/8/8/8/8/8/8/5KRR w G - 0 1");
    assert_eq!(written(start, "O-O"), "f1g1 O-O");
    assert_eq!(start.after("O-O").fen(), "4k3/8/8/8/8/8/8/5RKR b - - 1 1");
}

#[test]
fn rights_that_the_pieces_rule_out_are_dropped() {
    assert_eq!(from("4k3/8/8/8/8/8/8/3K3R  w KQkq e6 0 0").after("").fen(), "4k3/8/8/8/8/8/8/3K3R w - - 0 1");
}

#[test]
fn only_a_possible_en_passant_makes_a_position_new() {
    let shuffle = "Ke2 Kd7 Ke1 Ke8 Ke2 Kd7 Ke1 Ke8";
    assert_eq!(
        from("4k3/8/8/3Bp3/8/8/8/4K3 w - e6").outcome(shuffle),
        Some(Outcome::draw(Ending::Repetition))
    );
    assert_eq!(from("4k3/8/8/3Pp3/8/8/8/4K3 w - e6").outcome(shuffle), None);
}

#[test]
fn the_game_ends_by_itself() {
    assert_eq!(OPENING.outcome("f3 e5 g4 Qh4"), Some(Outcome::win(Side::Second, Ending::Checkmate)));
    assert_eq!(from("k7/8/8/1Q6/8/8/8/K7 w").outcome("Qb6"), Some(Outcome::draw(Ending::Stalemate)));
    assert_eq!(from("k7/8/8/8/8/8/8/KR6 w - - 99 80").outcome("Rb2"), Some(Outcome::draw(Ending::MoveLimit)));
    assert_eq!(from("k7/8/8/8/8/8/8/KN6 w").outcome(""), Some(Outcome::draw(Ending::InsufficientMaterial)));
    assert_eq!(from("kb6/8/8/8/8/8/8/KB6 w").outcome(""), None, "bishops of opposite colours can mate");
}

#[test]
fn impossible_positions_are_refused() {
    for (fen, flaw) in [
        ("8/8/8/3kK3/8/8/8/R7 w", Flaw::OpponentInCheck),
        ("k7/8/8/8/8/8/8/R3K3 w", Flaw::OpponentInCheck),
        ("k7/8/8/8/8/8/4K3 w", Flaw::UnreadableFen),
        ("8/8/8/8/8/8/8/4K3 w", Flaw::MissingKing),
        ("k7/8/8/8/8/8/8/K3K3 w", Flaw::TooManyPieces),
        ("k7/8/8/8/8/8/8/P3K3 w", Flaw::MisplacedPiece),
    ] {
        assert_eq!(from(fen).flaw(), flaw, "{fen}");
    }
}
