//! Entering, late or again, and leaving.

use qiju::tournament::{Conflict, Entry, Fate, MOST_ENTRANTS, Points, Refusal};

use crate::support::{after, amend, conflict, invalid, named, pair, swiss};

#[test]
fn a_late_entrant_scores_nothing_for_the_rounds_missed() {
    let mut tournament = after(swiss(3, 3), &["1>2 3"]);
    assert_eq!(tournament.enter(named(" 丁 ")).map(|it| (it.number, it.entered_at)), Ok((4, 2)));
    let last = tournament.standings().pop().unwrap();
    assert_eq!(
        (last.entrant.name.as_str(), last.points, last.results[0].fate),
        ("丁", Points::ZERO, Fate::NotEntered)
    );
    assert!(last.tiebreaks.iter().all(|&(_, value)| value == Points::ZERO));
    assert_eq!(pair(&mut tournament), "3-1 2-4");
}

#[test]
fn leaving_and_joining_again_changes_nothing() {
    let stayed = after(swiss(5, 4), &["1>3 4<2 5"]);
    let mut returned = stayed.clone();
    returned.withdraw(5).unwrap();
    amend(&mut returned, 5, |_| {});
    assert!(!pair(&mut returned.clone()).contains('5'));
    returned.rejoin(5).unwrap();
    assert_eq!(returned, stayed);
}

#[test]
fn whoever_withdraws_keeps_what_was_played() {
    let mut tournament = after(swiss(3, 3), &["1>2"]);
    tournament.withdraw(1).unwrap();
    tournament.withdraw(3).unwrap();
    let table: Vec<_> =
        tournament.standings().iter().map(|row| (row.entrant.number, row.points.to_f64())).collect();
    assert_eq!(table, [(1, 1.0), (2, 0.0)]);
}

#[test]
fn entries_are_checked() {
    let mut tournament = swiss(0, 3);
    assert_eq!(invalid(tournament.enter(named(" \u{200b}\n"))).0, "name");
    assert_eq!(invalid(tournament.enter(Entry { rating: Some(10_000), ..named("甲") })).0, "rating");
    assert_eq!(invalid(tournament.enter(Entry { absent: [0].into(), ..named("甲") })).0, "absent");
    assert!(matches!(tournament.withdraw(1), Err(Refusal::NotFound(_))));
}

#[test]
fn entries_close_with_the_last_pairing_or_a_full_list() {
    assert_eq!(conflict(after(swiss(2, 1), &["1-2"]).enter(named("甲"))), Conflict::Over);
    let mut full = swiss(MOST_ENTRANTS, 1);
    full.withdraw(1).unwrap();
    assert_eq!(conflict(full.enter(named("甲"))), Conflict::Full);
    assert!(full.rejoin(1).is_ok());
}
