//! The priorities of a Swiss, one at a time.

use qiju::tournament::{Conflict, PairingResult, Schedule, Status};

use crate::support::{after, amend, conflict, finish, give, join_team, pair, play_out, regulations, swiss};

#[test]
fn the_top_half_meets_the_bottom_half_with_colours_in_turn() {
    assert_eq!(pair(&mut swiss(8, 3)), "1-5 6-2 3-7 8-4");
}

#[test]
fn ratings_decide_the_order_and_the_unrated_come_last() {
    let mut tournament = swiss(4, 1);
    for (number, rating) in [(2, 1_500), (3, 1_900), (4, 1_700)] {
        amend(&mut tournament, number, |entry| entry.rating = Some(rating));
    }
    assert_eq!(pair(&mut tournament), "3-2 1-4");
}

#[test]
fn equal_points_meet_and_everyone_changes_colour() {
    let mut tournament = after(swiss(8, 2), &["1>5 6<2 3>7 8<4"]);
    assert_eq!(pair(&mut tournament), "4-1 2-3 5-8 7-6");
}

#[test]
fn equal_points_come_before_colours() {
    let mut tournament = after(swiss(4, 2), &["1>3 2>4"]);
    assert_eq!(pair(&mut tournament), "2-1 3-4");
}

#[test]
fn two_who_must_have_the_same_colour_do_not_meet() {
    let mut tournament = after(swiss(6, 3), &["1>3 2>4 5=6", "1>5 2>6 3=4"]);
    let round = pair(&mut tournament);
    assert!(round.contains("-1") && round.contains("-2"), "{round}");
}

#[test]
fn a_forfeit_is_a_meeting_but_gives_no_colour() {
    let mut tournament = after(swiss(4, 3), &["1]3 4]2", "1>2 3<4"]);
    assert_eq!(pair(&mut tournament), "4-1 2-3");
}

#[test]
fn the_last_of_an_odd_group_meets_the_first_of_the_next() {
    let mut tournament = after(swiss(6, 2), &["1]6 2]5 3]4"]);
    amend(&mut tournament, 5, |entry| entry.rating = Some(2_000));
    assert_eq!(pair(&mut tournament), "1-2 5-3 4-6");
}

#[test]
fn the_bye_goes_to_the_lowest_who_has_had_none() {
    assert_eq!(pair(&mut swiss(5, 3)), "1-3 4-2 5");
    let mut tournament = after(swiss(5, 3), &["1>3 4<2 5", "2=1 3>5 4"]);
    assert!(pair(&mut tournament).ends_with(" 3"));
}

#[test]
fn a_team_is_kept_apart_even_at_equal_points() {
    let mut tournament = after(swiss(4, 2), &["1>3 4<2"]);
    join_team(&mut tournament, "Team A", &[1]);
    join_team(&mut tournament, " team a ", &[2]);
    assert_eq!(pair(&mut tournament), "4-1 2-3");
}

#[test]
fn a_team_meets_when_nothing_else_is_left() {
    let mut tournament = swiss(4, 3);
    join_team(&mut tournament, "甲队", &[1, 3]);
    let rounds = play_out(&mut tournament);
    assert!(rounds[2].contains("1-3") || rounds[2].contains("3-1"), "{rounds:?}");
}

#[test]
fn a_pairing_that_leaves_two_triangles_is_passed_over() {
    // The natural third round would complete all games between the odd and the even numbers.
    let played = ["1=2 3=4 5=6", "4=1 6=3 2=5"];
    let crosses_only = |round: &str| {
        round.split(' ').all(|board| board.bytes().filter(u8::is_ascii_digit).sum::<u8>() % 2 == 1)
    };
    assert!(crosses_only(&pair(&mut after(swiss(6, 3), &played))));

    let mut tournament = after(swiss(6, 5), &played);
    assert!(!crosses_only(&play_out(&mut tournament)[0]));
    assert_eq!(tournament.status(), Status::Finished);
}

#[test]
fn when_no_pairing_exists_the_arbiter_repeats_a_game_or_ends_the_tournament() {
    let mut tournament = after(swiss(2, 3), &["1>2"]);
    assert_eq!(conflict(tournament.pair_round()), Conflict::NoPairing);
    assert_eq!(give(&mut tournament, "2-1").unwrap(), "2-1");
    finish(&mut tournament, || PairingResult::Draw);
    tournament.regulate(regulations(Schedule::Swiss { rounds: 2 }, None)).unwrap();
    assert_eq!(tournament.status(), Status::Finished);
}

#[test]
fn one_entrant_makes_no_round() {
    let mut tournament = swiss(2, 1);
    amend(&mut tournament, 2, |entry| entry.absent = [1].into());
    assert_eq!(conflict(tournament.pair_round()), Conflict::NoPairing);
    assert_eq!(conflict(swiss(0, 1).pair_round()), Conflict::NoPairing);
}

#[test]
fn colours_that_an_arbiter_has_unbalanced_are_brought_back() {
    let mut tournament = after(swiss(8, 4), &["1=2 3=4 5=6 7=8", "1=3 2=4 6=7 8=5", "1=4 3=2 7=5 6=8"]);
    assert!(pair(&mut tournament).contains("-1"));
}
