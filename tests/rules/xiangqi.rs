//! How each xiangqi piece moves, why a move is refused, and how a game ends.

use qiju::rules::{Ending, Fault, Flaw, Outcome, Side, Variant};

use crate::drawn::{Start, fen};

pub const OPENING: Start = Start(Variant::Xiangqi, None);

pub fn from(fen: &str) -> Start<'_> {
    Start(Variant::Xiangqi, Some(fen))
}

const CROWD: &str = "
    . . . k . . . . .
    . . . . . . . . .
    . r . . . . . . .
    . c . . . . . . .
    . n . . . . P . .
    . . B . . . . . .
    . . . p . . N c .
    . C . . . . . . .
    . . . . A . . . .
    . . . . K . . . R";

fn crowd() -> String {
    fen(CROWD, "w")
}

#[test]
fn horse_cannot_move_over_its_leg() {
    assert_eq!(from(&crowd()).targets("g3"), "e2 e4 f1 f5 h1 h5");
    assert_eq!(from(&crowd()).fault("g3i4"), (Fault::HorseLegBlocked, "h3".into()));
}

#[test]
fn elephant_stays_home_and_needs_its_eye() {
    assert_eq!(from(&crowd()).targets("c4"), "a2");
    assert_eq!(from(&crowd()).fault("c4e2"), (Fault::ElephantEyeBlocked, "d3".into()));
    assert_eq!(from(&crowd()).fault("c4e6"), (Fault::ElephantCrossesRiver, "e6".into()));
}

#[test]
fn cannon_captures_over_exactly_one_screen() {
    assert_eq!(from(&crowd()).targets("b2"), "a2 b0 b1 b3 b4 b6 c2 d2 e2 f2 g2 h2 i2");
    assert_eq!(from(&crowd()).fault("b2b5"), (Fault::CannonNeedsOneScreen, "".into()));
    assert_eq!(from(&crowd()).fault("b2b7"), (Fault::CannonNeedsOneScreen, "b5 b6".into()));
    assert_eq!(OPENING.fault("b2b8"), (Fault::PathBlocked, "b7".into()));
}

#[test]
fn soldier_moves_sideways_only_across_the_river() {
    assert_eq!(from(&crowd()).targets("g5"), "f5 g6 h5");
    assert_eq!(from(&crowd()).fault("g5g4").0, Fault::BadPattern);
    assert_eq!(OPENING.fault("a3b3"), (Fault::SoldierBeforeRiver, "a3".into()));
}

#[test]
fn general_and_advisor_keep_to_the_palace() {
    assert_eq!(from(&crowd()).targets("e1"), "d0 d2 f0 f2");
    assert_eq!(OPENING.fault("d0c1"), (Fault::LeavesPalace, "c1".into()));
    assert_eq!(from("4k4/9/9/9/9/9/9/3K5/9/R8 w").fault("d2d3"), (Fault::LeavesPalace, "d3".into()));
}

#[test]
fn the_first_broken_rule_is_reported() {
    for (mv, fault) in [
        ("j0j1", Fault::OffBoard),
        ("e4e5", Fault::NoPiece),
        ("a6a5", Fault::NotYourPiece),
        ("a0a3", Fault::OwnPieceOnTarget),
        ("a0b1", Fault::BadPattern),
        ("a0a5", Fault::PathBlocked),
    ] {
        assert_eq!(OPENING.fault(mv).0, fault, "{mv}");
    }
}

#[test]
fn generals_may_not_face() {
    assert_eq!(from("4k4/9/9/9/9/9/9/4N4/9/4K4 w").fault("e2g3"), (Fault::GeneralsFacing, "e0 e9".into()));
    assert_eq!(from("4k4/9/9/9/9/9/9/9/9/R2K5 w").fault("d0e0").0, Fault::GeneralsFacing);
}

#[test]
fn a_move_may_not_leave_the_general_in_check() {
    let hollow_cannon = fen(
        ". . . k . . . . .
         . . . . . . . . .
         . . . . c . . . .
         . . . . . . . . .
         . . . . . . . . .
         . . . . . . . . .
         . . . . . . . . .
         . . . . . . . . .
         . . . . . . . . .
         . . . . K A . . .",
        "w",
    );
    assert_eq!(from(&hollow_cannon).fault("f0e1").0, Fault::KingInCheck);
    assert_eq!(from("3k5/9/9/9/4r4/9/9/4N4/9/4K4 w").fault("e2g3"), (Fault::KingInCheck, "e5".into()));
}

#[test]
fn a_side_without_a_move_loses_in_check_or_not() {
    let win = |reason| Some(Outcome::win(Side::First, reason));
    assert_eq!(from("3k5/9/9/9/9/9/9/9/R8/4K4 w").outcome("a1d1"), win(Ending::Checkmate));
    assert_eq!(from("3k5/9/9/9/9/9/9/9/R8/4K4 w").outcome("a1a8"), win(Ending::Stalemate));
    assert_eq!(from("3k5/9/9/9/9/9/9/9/R8/4K4 w").fault("a1a8 d9d8").0, Fault::GameOver);
}

#[test]
fn a_game_without_attackers_is_drawn() {
    let outcome = from("3k5/9/9/9/9/9/9/9/4p4/4KA3 w").outcome("f0e1");
    assert_eq!(outcome, Some(Outcome::draw(Ending::InsufficientMaterial)));
}

#[test]
fn the_hundred_and_twentieth_quiet_ply_draws_unless_it_mates() {
    let start = from("3k5/9/9/9/9/9/9/9/R8/4K4 w - - 119 90");
    assert_eq!(start.outcome("a1a2"), Some(Outcome::draw(Ending::MoveLimit)));
    assert_eq!(start.outcome("a1d1"), Some(Outcome::win(Side::First, Ending::Checkmate)));
    assert_eq!(from("3k5/9/9/9/9/9/9/9/R8/4K4 w - - 118 90").outcome("a1a2"), None);
}

#[test]
fn fen_is_read_leniently() {
    let loose = "  rheakaehr/9/1c5c1/p1p1p1p1p/45/9/P1P1P1P1P/1C5C1/9/RHEAKAEHR   r";
    assert_eq!(from(loose).after("").fen(), OPENING.after("").fen());
}

#[test]
fn impossible_positions_are_refused() {
    for (fen, flaw) in [
        ("4k4/9/9 w", Flaw::UnreadableFen),
        ("3k5/9/9/9/9/9/9/9/9/4K3Q w", Flaw::UnreadableFen),
        ("9/9/9/9/9/9/9/9/9/4K4 w", Flaw::MissingKing),
        ("3k5/9/9/9/9/9/9/9/9/RRR1K4 w", Flaw::TooManyPieces),
        ("3k5/9/9/9/9/9/9/9/9/B3K4 w", Flaw::MisplacedPiece),
        ("3k5/9/9/9/9/9/1P7/9/9/4K4 w", Flaw::MisplacedPiece),
        ("4k4/9/9/9/9/9/9/9/9/R3K4 w", Flaw::GeneralsFacing),
        ("3k5/9/9/9/9/9/9/9/9/3RK4 w", Flaw::OpponentInCheck),
    ] {
        assert_eq!(from(fen).flaw(), flaw, "{fen}");
    }
}
