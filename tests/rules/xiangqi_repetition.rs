//! Repetition under the Asian rules.

use qiju::rules::{Ending, Outcome, Repetition, Side};

use crate::xiangqi::{OPENING, from};

fn verdict(fen: &str, cycle: &str) -> Option<Outcome> {
    from(fen).outcome(&format!("{cycle} {cycle}"))
}

fn red_loses_by(reason: Ending) -> Option<Outcome> {
    Some(Outcome::win(Side::Second, reason))
}

const DRAWN: Option<Outcome> = Some(Outcome { winner: None, reason: Ending::Repetition, line: Vec::new() });

#[test]
fn idle_moves_draw_at_the_third_occurrence() {
    let cycle = "b0c2 b9c7 c2b0 c7b9";
    assert_eq!(OPENING.after(cycle).repetition(), Some(Repetition { count: 2, offender: None }));
    assert_eq!(OPENING.outcome(cycle), None);
    assert_eq!(OPENING.outcome(&format!("{cycle} {cycle}")), DRAWN);
}

#[test]
fn perpetual_check_is_warned_of_and_then_loses() {
    let (fen, cycle) = ("4k4/R8/9/9/9/9/9/9/9/3K5 w", "a8a9 e9e8 a9a8 e8e9");
    assert_eq!(
        from(fen).after(cycle).repetition(),
        Some(Repetition { count: 2, offender: Some(Side::First) })
    );
    assert_eq!(verdict(fen, cycle), red_loses_by(Ending::PerpetualCheck));
}

#[test]
fn chasing_an_unprotected_piece_loses() {
    let verdict = verdict("4k4/9/c8/9/9/9/1R7/9/9/3K5 w", "b3a3 a7b7 a3b3 b7a7");
    assert_eq!(verdict, red_loses_by(Ending::PerpetualChase));
}

#[test]
fn attacking_a_protected_piece_is_no_chase() {
    assert_eq!(verdict("4k4/9/c7r/9/9/9/1R7/9/9/3K5 w", "b3a3 a7b7 a3b3 b7a7"), DRAWN);
}

#[test]
fn a_cannon_may_not_chase_even_a_protected_chariot() {
    let verdict = verdict("4k4/9/r7r/9/PP7/9/1C7/9/9/3K5 w", "b3a3 a7b7 a3b3 b7a7");
    assert_eq!(verdict, red_loses_by(Ending::PerpetualChase));
}

#[test]
fn a_soldier_may_chase() {
    assert_eq!(verdict("4k4/9/c8/1P7/9/9/9/9/9/3K5 w", "b6a6 a7b7 a6b6 b7a7"), DRAWN);
}
