//! Repetition under the Asian rules.

use qiju::rules::{Ending, Outcome, Repetition, Side};

use crate::drawn::fen;
use crate::xiangqi::{OPENING, from};

/// Who is to blame, and the ending.
type Ruling = (Option<Side>, Ending);

const DRAW: Ruling = (None, Ending::Repetition);
const RED_CHECKS: Ruling = (Some(Side::First), Ending::PerpetualCheck);
const RED_CHASES: Ruling = (Some(Side::First), Ending::PerpetualChase);
const BLACK_CHECKS: Ruling = (Some(Side::Second), Ending::PerpetualCheck);
const BLACK_CHASES: Ruling = (Some(Side::Second), Ending::PerpetualChase);

fn outcome((offender, reason): Ruling) -> Option<Outcome> {
    Some(offender.map_or(Outcome::draw(reason), |offender| Outcome::win(!offender, reason)))
}

/// Red starts the cycle. Played once it must only warn, and played twice it must end the game. The same must
/// hold with the colours exchanged.
#[track_caller]
fn assert_ruled(drawing: &str, cycle: &str, (offender, reason): Ruling) {
    let other_colour =
        |c: char| if c.is_uppercase() { c.to_ascii_lowercase() } else { c.to_ascii_uppercase() };
    let other_rank = |c: char| c.to_digit(10).and_then(|rank| char::from_digit(9 - rank, 10)).unwrap_or(c);
    let reversed = drawing.lines().rev().collect::<Vec<_>>().join("\n");
    let reversed: String = reversed.chars().map(other_colour).collect();
    for (fen, cycle, offender) in [
        (fen(drawing, "w"), cycle.to_owned(), offender),
        (fen(&reversed, "b"), cycle.chars().map(other_rank).collect(), offender.map(|side| !side)),
    ] {
        let start = from(&fen);
        assert_eq!(start.outcome(&cycle), None, "{fen}");
        assert_eq!(start.after(&cycle).repetition(), Some(Repetition { count: 2, offender }), "{fen}");
        assert_eq!(start.outcome(&format!("{cycle} {cycle}")), outcome((offender, reason)), "{fen}");
    }
}

/// The drawing after changes such as `Rb6`, which puts a chariot there, and `.b6`, which clears the point.
fn with(drawing: &str, changes: &str) -> String {
    let mut rows: Vec<Vec<_>> = drawing.trim().lines().map(|row| row.split_whitespace().collect()).collect();
    for change in changes.split_whitespace() {
        let (piece, point) = (&change[..1], &change.as_bytes()[1..]);
        rows[usize::from(b'9' - point[1])][usize::from(point[0] - b'a')] = piece;
    }
    rows.iter().map(|row| row.join(" ")).collect::<Vec<_>>().join("\n")
}

// When a repetition is ruled on.

const LONE_CHARIOT: &str = "
    . . . . k . . . .
    R . . . . . . . .
    . . . . . . . . .
    . . . . . . . . .
    . . . . . . . . .
    . . . . . . . . .
    . . . . . . . . .
    . . . . . . . . .
    . . . . . . . . .
    . . . K . . . . .";

const CHECKS: &str = "a8a9 e9e8 a9a8 e8e9";

#[test]
fn idle_moves_draw_at_the_third_occurrence() {
    let cycle = "b0c2 b9c7 c2b0 c7b9";
    assert_eq!(OPENING.after("b0c2 b9c7 c2b0").repetition(), None);
    assert_eq!(OPENING.after(cycle).repetition(), Some(Repetition { count: 2, offender: None }));
    assert_eq!(OPENING.outcome(&format!("{cycle} b0c2 b9c7 c2b0")), None);
    assert_eq!(OPENING.outcome(&format!("{cycle} {cycle}")), outcome(DRAW));
}

#[test]
fn the_second_occurrence_warns_the_offender_who_can_still_turn_away() {
    let fen = fen(LONE_CHARIOT, "w");
    assert_eq!(
        from(&fen).after(CHECKS).repetition(),
        Some(Repetition { count: 2, offender: Some(Side::First) })
    );
    let (turned_away, outcome) = from(&fen).check_move(&format!("{CHECKS} a8a9 e9e8 a9a7")).unwrap();
    assert_eq!((turned_away.repetition(), outcome), (None, None));
}

#[test]
fn every_move_since_the_first_occurrence_is_judged() {
    let (fen, idle) = (fen(LONE_CHARIOT, "w"), "d0d1 e9f9 d1d0 f9e9");
    assert_eq!(from(&fen).outcome(&format!("{idle} {CHECKS}")), outcome(DRAW));
    assert_eq!(from(&fen).outcome(&format!("{CHECKS} {idle}")), outcome(DRAW));
}

#[test]
fn moves_before_the_first_occurrence_excuse_nothing() {
    let moves = format!("d0d1 e9f9 d1d2 f9e9 {CHECKS} {CHECKS}");
    assert_eq!(from(&fen(LONE_CHARIOT, "w")).outcome(&moves), outcome(RED_CHECKS));
}

// The ranks of conduct.

#[test]
fn perpetual_check_loses() {
    assert_ruled(LONE_CHARIOT, CHECKS, RED_CHECKS);
}

#[test]
fn checks_by_different_pieces_in_turn_are_perpetual_check() {
    // The horse uncovers each chariot in turn.
    let board = "
        . . . . k . . . .
        . . . . . . . . .
        . . . . . . . . .
        . . . . . . . . .
        . . . . . . . . .
        . . . . N . . . .
        . . . . . . . . .
        . . . . . . . . .
        . . . R R . . . .
        . . . . . K . . .";
    assert_ruled(board, "e4d6 e9d9 d6e4 d9e9", RED_CHECKS);
}

#[test]
fn checks_by_both_sides_draw() {
    // Each move answers a check and gives one.
    let board = "
        . . . . k . . . .
        . . . c . . . . .
        . . . . . . . . .
        . . . . r . . . .
        . . . . . . . . .
        . . . C . . . . .
        . . . . P . . . .
        . . . . C . . . .
        . . . . . . . . .
        . . . K . . . . .";
    assert_ruled(board, "d4e4 e6d6 e4d4 d6e6", DRAW);
}

#[test]
fn perpetual_check_is_graver_than_a_chase() {
    // Each step of black's general leaves a cannon one screen, and so chases the chariot.
    let board = "
        . . . . k a . . c
        R . . . . . n . c
        . . . . . . . . .
        . . . . . . . . .
        . . . . . . . . .
        . . . . . . . . .
        . . . . . . . . .
        . . . . . . . . .
        . . . . . . . . .
        . . . K . . . . .";
    assert_ruled(board, "a8a9 e9e8 a9a8 e8e9", RED_CHECKS);
}

#[test]
fn perpetual_check_is_graver_than_the_chase_of_a_pinned_chariot() {
    // Each step out of check makes it legal again for red's cannon to take the chariot on the horse's leg.
    let board = "
        . . . . k . . . .
        . . N r . . . . .
        . . . . . . . . .
        . . . . . . . . .
        . . . N . . . . .
        . . . . . . . . .
        . . . . . . n . .
        . . . C . . . . .
        . . . . . K . . .
        . . . . . . . . .";
    assert_ruled(board, "f1f0 g3h1 f0f1 h1g3", BLACK_CHECKS);
}

#[test]
fn the_chase_of_a_chariot_pinned_on_a_horses_leg_is_graver_than_another_chase() {
    // The cannon chases the chariot on d8, while the other chariot chases the horse that makes way.
    let board = "
        . . . . k . . . .
        . . N r . . . . .
        . . . . . . . . .
        . . . . . . . . .
        . . . . . . . . .
        . . . r . . . . .
        . . . N . . . . .
        . . . . . . . . .
        . . . C . . . . .
        . . . . . K . . .";
    assert_ruled(board, "d3c1 d4c4 c1d3 c4d4", RED_CHASES);
}

#[test]
fn chases_by_both_sides_draw() {
    // The same chases, but the chariot on d8 is pinned on a line, which makes no difference.
    let board = "
        . . . . . . . . .
        R . . r k . . . .
        . . . . . . . . .
        . . . . . . . . .
        . . . . . . . . .
        . . . r . . . . .
        . . . N . . . . .
        . . . . . . . . .
        . . . C . . . . .
        . . . . . K . . .";
    let cycle = "d3c1 d4c4 c1d3 c4d4";
    assert_ruled(board, cycle, DRAW);
    // The cannon may attack a protected horse, so now only black chases.
    assert_ruled(&with(board, "nd8"), cycle, BLACK_CHASES);
}

#[test]
fn chasing_one_piece_wherever_it_goes_loses() {
    let board = "
        . . . . k . . . .
        . . . . . . . . .
        c . . . . . . . .
        . . . . . . . . .
        . . . . . . . . .
        . . . . . . . . .
        . R . . . . . . .
        . . . . . . . . .
        . . . . . . . . .
        . . . K . . . . .";
    assert_ruled(board, "b3a3 a7b7 a3b3 b7a7", RED_CHASES);
}

#[test]
fn chasing_one_piece_with_different_pieces_loses() {
    // The horse uncovers each chariot in turn.
    let board = "
        . . . . k . . . .
        . . . . . . . . .
        c . . . . . . . .
        . . . . . . . . .
        . . . . . . . . .
        . . . . . . . . .
        . . . . . . . . .
        N . . . . . . . .
        R R . . . . . . .
        . . . K . . . . .";
    assert_ruled(board, "a2b4 a7b7 b4a2 b7a7", RED_CHASES);
}

#[test]
fn chasing_different_pieces_in_turn_draws() {
    let board = "
        . . . . k . . . .
        . . . . . . . . .
        c n . . . . . . .
        . . . . . . . . .
        . . . . . . . . .
        . . . . . . . . .
        . R . . . . . . .
        . . . . . . . . .
        . . . . . . . . .
        . . . K . . . . .";
    assert_ruled(board, "b3a3 e9e8 a3b3 e8e9", DRAW);
}

#[test]
fn a_chase_and_an_idle_move_in_turn_draw() {
    let board = "
        . . . . k . . . .
        . . . . . . . . .
        c . . . . . . . .
        . . . . . . . . .
        . . . . . . . . .
        . . . . . . . . .
        . R . . . . . . .
        . . . . . . . . .
        . . . . . . . . .
        . . . K . . . . .";
    assert_ruled(board, "b3a3 e9e8 a3b3 e8e9", DRAW);
}

#[test]
fn a_check_and_a_chase_in_turn_draw() {
    let board = "
        . . . . k . . . .
        . . . . . . . . .
        . . . . . . . n .
        . . . . . . . . .
        . . . . . . . R .
        . . . . . . . . .
        . . . . . . . . .
        . . . . . . . . .
        . . . . . . . . .
        . . . . . K . . .";
    assert_ruled(board, "h5e5 e9d9 e5h5 d9e9", DRAW);
}

#[test]
fn a_move_that_checks_is_no_chase_whatever_else_it_attacks() {
    // Both of the chariot's moves attack black's cannon, but one also uncovers a check by red's.
    let board = "
        . . . . k . . . .
        . . . . a . . . .
        . . . . . . c . .
        . . . . . . . . .
        . . . . R . . . .
        . . . . . . . . .
        . . . . . . . . .
        . . . . . . . . .
        . . . . C . . . .
        . . . K . . . . .";
    let cycle = "e5g5 g7e7 g5e5 e7g7";
    assert_ruled(board, cycle, DRAW);
    assert_ruled(&with(board, ".e1"), cycle, RED_CHASES);
}

#[test]
fn repeated_threats_of_mate_draw() {
    let board = "
        . . . . k . . . .
        R . . . . . . . .
        . . r . . . . . c
        . . . . . . . . .
        . . . . . . . . .
        . . . . . . . . .
        . . . . . . . . .
        . . . . . . . . .
        . . . . . . . . R
        . . . K . . . . .";
    assert_ruled(board, "i1h1 i7h7 h1i1 h7i7", DRAW);
    for unparried in ["i1h1 c7b7 h1h9", "i1h1 i7h7 h1i1 c7b7 i1i9 h7h9 i9h9"] {
        assert_eq!(
            from(&fen(board, "w")).outcome(unparried),
            Some(Outcome::win(Side::First, Ending::Checkmate))
        );
    }
}

// What is a chase.

#[test]
fn a_threat_that_was_left_standing_is_no_chase() {
    let board = "
        . . . . k . . . .
        . . . . . . . . .
        c . . . . . . . .
        . . . . . . . . .
        . . . . . . . . .
        . . . . . . . . .
        R . . . . . . . .
        . . . . . . . . .
        . . . . . . . . .
        . . . K . . . . .";
    assert_ruled(board, "a3a2 e9e8 a2a3 e8e9", DRAW);
}

#[test]
fn a_threat_by_a_pinned_piece_is_no_chase() {
    let board = "
        . . . r k . . . .
        . . . . . . . . .
        . . . . . . . . .
        . . . . . . . . .
        . . . . . . . . .
        c . . . . . . . .
        . . . R . . . . .
        . . . . . . . . .
        . . . . . . . . .
        . . . K . . . . .";
    let cycle = "d3d4 a4a3 d4d3 a3a4";
    assert_ruled(board, cycle, DRAW);
    assert_ruled(&with(board, ".d9"), cycle, RED_CHASES);
}

#[test]
fn attacking_a_protected_piece_is_no_chase() {
    let board = "
        . . . . k . . . .
        . . . . . . . . .
        c . . . . . . . r
        . . . . . . . . .
        . . . . . . . . .
        . . . . . . . . .
        . R . . . . . . .
        . . . . . . . . .
        . . . . . . . . .
        . . . K . . . . .";
    assert_ruled(board, "b3a3 a7b7 a3b3 b7a7", DRAW);
}

#[test]
fn a_pinned_piece_protects_nothing() {
    let board = "
        . . . . k . . . .
        . . . . . . . . .
        c . . . r . . . .
        . . . . . . . . .
        . . . . . . . . .
        . . . . . . . . .
        . R . . . . . . .
        . . . . . . . . .
        . . . . R . . . .
        . . . K . . . . .";
    let cycle = "b3a3 a7b7 a3b3 b7a7";
    assert_ruled(board, cycle, RED_CHASES);
    assert_ruled(&with(board, ".e1"), cycle, DRAW);
}

#[test]
fn a_cannon_may_not_chase_even_a_protected_chariot() {
    let board = "
        . . . . k . . . .
        . . . . . . . . .
        r . . . . . . . r
        . . . . . . . . .
        P P . . . . . . .
        . . . . . . . . .
        . C . . . . . . .
        . . . . . . . . .
        . . . . . . . . .
        . . . K . . . . .";
    assert_ruled(board, "b3a3 a7b7 a3b3 b7a7", RED_CHASES);
}

#[test]
fn a_horse_may_not_chase_even_a_protected_chariot() {
    let board = "
        . r . . k . . . .
        . . . . . . . . .
        . . . . . . . . .
        . r . . . . . . .
        . . . . . . . . .
        . . . . . . . . .
        . . N . . . . . .
        . . . . . . . . .
        . . . . . . . . .
        . . . K . . . . .";
    let cycle = "c3d5 b6b5 d5c3 b5b6";
    assert_ruled(board, cycle, RED_CHASES);
    // It may attack any other protected piece.
    assert_ruled(&with(board, "cb6"), cycle, DRAW);
}

#[test]
fn a_general_may_chase() {
    let board = "
        . . . . . k . . .
        . . . . . . . . .
        . . . . . . . . .
        . . . . . . . . .
        . . . . . . . . .
        . . . . . . . . .
        . . . . . . . . .
        . . . . . . . . .
        . . . . c . . . .
        . . . K . . . . .";
    assert_ruled(board, "d0d1 e1e0 d1d0 e0e1", DRAW);
}

#[test]
fn a_soldier_may_chase() {
    let board = "
        . . . . k . . . .
        . . . . . . . . .
        c . . . . . . . .
        . P . . . . . . .
        . . . . . . . . .
        . . . . . . . . .
        . . . . . . . . .
        . . . . . . . . .
        . . . . . . . . .
        . . . K . . . . .";
    let cycle = "b6a6 a7b7 a6b6 b7a7";
    assert_ruled(board, cycle, DRAW);
    assert_ruled(&with(board, "Rb6"), cycle, RED_CHASES);
}

#[test]
fn a_soldier_that_serves_as_a_screen_makes_the_cannons_chase() {
    let board = "
        . . . . k . . . .
        . . . . . . . . .
        r . . . . . . . .
        . . . . . . . . .
        . P . . . . . . .
        . . . . . . . . .
        . . . . . . . . .
        . . . . . . . . .
        C C . . . . . . .
        . . . K . . . . .";
    assert_ruled(board, "b5a5 a7b7 a5b5 b7a7", RED_CHASES);
}

#[test]
fn a_soldier_may_be_chased_only_before_it_crosses_the_river() {
    // Each of red's moves leaves the cannon one screen, and each of black's two or none.
    let board = "
        . . . . k . . . .
        . . . . . . . . .
        . . . . . . . . .
        . . . . . . . . .
        . . p . . . . . .
        . . . . . . . . .
        . . . . . c . . .
        . . . K . . . . .
        . . . . . . . . .
        . . C . N . . . .";
    let cycle = "e0c1 f3c3 c1e0 c3f3";
    assert_ruled(board, cycle, DRAW);
    assert_ruled(&with(board, ".c5 pc4"), cycle, RED_CHASES);
}

#[test]
fn attacking_a_like_piece_is_an_offer_to_exchange() {
    let board = "
        . . . . k . . . .
        . . . . . . . . .
        r . . . . . . . .
        . . . . . . . . .
        . . . . . . . . .
        . . . . . . . . .
        . R . . . . . . .
        . . . . . . . . .
        . . . . . . . . .
        . . . K . . . . .";
    assert_ruled(board, "b3a3 a7b7 a3b3 b7a7", DRAW);
}

#[test]
fn a_pinned_chariot_cannot_take_first_and_so_is_chased() {
    let board = "
        . . . . k . . . .
        . . . . a . . . .
        . . . . r . . . .
        R . . . . . . . .
        . . . . . . . . .
        . . . . . . . . .
        . . . . . . . . .
        . . . . . . . . .
        . . . . C . . . .
        . . . K . . . . .";
    let cycle = "a6a7 e7e6 a7a6 e6e7";
    assert_ruled(board, cycle, RED_CHASES);
    assert_ruled(&with(board, ".e1"), cycle, DRAW);
}

#[test]
fn a_horse_with_a_blocked_leg_cannot_take_first_and_so_is_chased() {
    let board = "
        . . . . k . . . .
        . . . . . . . . .
        . . . . . . . . .
        . n P . . . . . .
        . . . . . . . . .
        . C . . . . . . .
        . . N . . . . . .
        . . . . . . . . .
        . . . . . . . . .
        . . . K . . . . .";
    let cycle = "c3d5 b6a4 d5c3 a4b6";
    assert_ruled(board, cycle, RED_CHASES);
    assert_ruled(&with(board, ".c6 .b4"), cycle, DRAW);
}
