//! What chess adds to its move generator: FEN, SAN, reasons and endings.

use qiju::rules::{Ending, Fault, Flaw, MoveError, Notation, Outcome, Side, Variant};
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;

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

/// Whether white, and whether black, would win on time.
fn can_win(start: Start, moves: &str) -> [bool; 2] {
    Side::BOTH.map(|side| start.after(moves).can_win(side))
}

#[test]
fn a_side_cannot_win_without_the_material_to_mate() {
    assert_eq!(can_win(OPENING, ""), [true, true]);
    assert_eq!(can_win(from("k7/8/8/8/8/8/8/KR6 w"), ""), [true, false]);
    assert_eq!(can_win(from("kr6/8/8/8/8/8/8/K1B5 w"), ""), [false, true]);
    assert_eq!(can_win(from("kr6/8/8/8/8/8/8/K1N5 w"), ""), [true, true]);
}

#[test]
fn a_side_cannot_win_if_every_line_is_forced_to_another_end() {
    for (fen, moves, expected, why) in [
        ("k7/8/K7/8/8/8/8/1Q6 w", "Qb8+", [false, false], "the queen must be taken"),
        ("k7/8/K7/8/8/8/8/1Q6 w", "Qh1+", [true, false], "the king steps aside"),
        ("7k/5K2/8/8/8/8/8/6R1 w", "Rg8+", [true, false], "the rook is protected"),
        ("8/8/8/8/8/8/p1k5/K7 w", "", [false, false], "the last pawn must be taken"),
        ("7k/7P/6K1/8/8/8/8/8 w", "", [true, false], "white can give the king room"),
        ("k7/Pp6/1P6/8/3B4/8/8/7K w", "", [false, false], "every move of white's stalemates"),
        ("Q5bk/7p/8/8/8/8/6PP/q6K w", "", [true, false], "white's only move mates"),
        ("k7/8/8/8/8/8/1q6/K7 w", "", [false, false], "black's queen must be taken"),
        ("kQ6/p7/K7/8/8/8/8/8 b", "", [false, true], "black keeps a pawn"),
    ] {
        assert_eq!(can_win(from(fen), moves), expected, "{fen} {moves}: {why}");
    }
}

#[test]
fn nobody_can_win_behind_a_wall_of_pawns() {
    for (fen, why) in [
        ("8/3k4/8/1p1p1p1p/1P1P1P1P/8/8/3K4 w", "every other file is locked"),
        ("4k3/8/8/p2p2p1/P2P2P1/8/8/4K3 w", "three pairs are enough"),
        ("4k3/8/1p1p1p1p/pPpPpPpP/P1P1P1P1/8/8/4K3 b", "all sixteen are locked"),
        ("4k3/1p3p2/8/1p1p1p1p/1P1P1P1P/8/3P3P/4K3 w", "spare moves run out"),
        ("b3k3/8/8/1p1p1p1p/1P1P1P1P/8/8/4K1B1 w", "each bishop is on its own pawns' colour"),
        ("4k3/8/8/1p1p1p1p/1P1P1P1P/8/8/B1B1K1B1 w", "more bishops do not help"),
        ("4k3/2B5/8/1p1p1p1p/1P1P1P1P/8/2b5/4K3 w", "a bishop checks, but nothing hems the king in"),
        ("4k3/8/8/p2p2p1/Pp1P2P1/1Pp5/2P5/N3K3 w", "the knight is walled in"),
        ("4k3/8/1p1p1p1p/pPpPpPpP/P1P1P1P1/8/8/4K3 w - -", "the right to take en passant has lapsed"),
    ] {
        assert_eq!(can_win(from(fen), ""), [false, false], "{fen}: {why}");
    }
    assert_eq!(from("8/3k4/8/1p1p1p1p/1P1P1P1P/8/8/3K4 w").outcome("Kd2"), None, "the players may play on");
}

#[test]
fn a_wall_that_can_be_passed_or_broken_saves_nobody() {
    for (fen, why) in [
        ("4k3/8/8/1p1p1p2/1P1P1P2/8/8/4K3 w", "the kings walk round by the h-file"),
        ("8/3K4/8/1p1p1p1p/1P1P1P1P/8/8/3k4 w", "each king is behind the other's pawns"),
        ("4k3/8/8/1p1p1p1p/1P1P1P1P/8/8/4KB2 w", "the bishop takes a pawn"),
        ("4k3/8/8/1p1p1p1p/1P1P1P1P/8/8/4K1N1 w", "a knight jumps"),
        ("4k3/8/8/1p1p1p1p/1P1P1P1P/8/8/R3K3 w", "the rook gives itself up"),
        ("4k3/8/8/1p1p1p1p/1P1P1P1P/8/P7/4K3 w", "a pawn has a free file"),
        ("4k3/8/1p1p1p1p/pPpPpPpP/P1P1P1P1/8/8/4K3 w - a6", "a pawn can be taken en passant"),
        ("4k3/p7/1p1p1p1p/1PpPpPpP/P1P1P1P1/8/8/4K3 b", "a pawn has yet to pass its enemy"),
    ] {
        assert_eq!(can_win(from(fen), ""), [true, true], "{fen}: {why}");
    }
}

#[test]
fn a_bishop_mates_behind_a_wall_where_the_kings_own_bishops_hem_it_in() {
    let two_bishops = from("6bk/7b/3B4/1p1p1p1p/1P1P1P1P/8/8/4K3 w");
    assert_eq!(two_bishops.outcome("Be5"), Some(Outcome::win(Side::First, Ending::Checkmate)));
    assert_eq!(can_win(two_bishops, "Bc7 Kg7 Kd1 Kf7"), [true, false]);
    assert_eq!(can_win(from("7k/7b/3B4/1p1p1p1p/1P1P1P1P/8/8/4K3 w"), ""), [false, false]);
}

#[test]
fn whoever_mates_in_the_end_could_win_all_along() {
    let (mut chance, mut mates) = (Xoshiro256PlusPlus::seed_from_u64(1), 0);
    for fen in ["k7/2K5/8/8/8/8/8/1R6 w", "kb6/8/1K6/8/8/8/8/5B2 w", "k7/p1K5/P7/8/8/8/8/6N1 w"].repeat(40) {
        let mut game = from(fen).after("");
        while game.verdict().is_none() && game.ply() < 12 {
            let moves = game.legal_facts(Notation::Chinese);
            let mate = moves.iter().find(|facts| facts.notation.ends_with('#'));
            game.play(&mate.or(moves.choose(&mut chance)).unwrap().text).unwrap();
        }
        if let Some(winner) = game.verdict().and_then(|outcome| outcome.winner) {
            mates += 1;
            assert!((0..=game.ply()).all(|ply| game.until(ply).can_win(winner)), "{}", game.fen());
        }
    }
    assert!(mates >= 40, "only {mates} games ended in mate");
}
