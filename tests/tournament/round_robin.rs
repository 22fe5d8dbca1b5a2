//! The Berger tables, and what absences and the arbiter do to them.

use std::collections::BTreeSet;

use qiju::tournament::{Conflict, MOST_IN_ROUND_ROBIN, Meeting, PairingResult, Schedule, Status};

use crate::support::{
    amend, conflict, finish, give, invalid, named, pair, play_out, regulations, round_robin, with_entrants,
};

const FOR_SIX: [&str; 5] = ["1-6 2-5 3-4", "6-4 5-3 1-2", "2-6 3-1 4-5", "6-5 1-4 2-3", "3-6 4-2 5-1"];

#[test]
fn the_rounds_are_those_of_the_published_tables() {
    assert_eq!(play_out(&mut round_robin(4, false)), ["1-4 2-3", "4-3 1-2", "2-4 3-1"]);
    assert_eq!(play_out(&mut round_robin(6, false)), FOR_SIX);
    let for_ten = [
        "1-10 2-9 3-8 4-7 5-6",
        "10-6 7-5 8-4 9-3 1-2",
        "2-10 3-1 4-9 5-8 6-7",
        "10-7 8-6 9-5 1-4 2-3",
        "3-10 4-2 5-1 6-9 7-8",
        "10-8 9-7 1-6 2-5 3-4",
        "4-10 5-3 6-2 7-1 8-9",
        "10-9 1-8 2-7 3-6 4-5",
        "5-10 6-4 7-3 8-2 9-1",
    ];
    assert_eq!(play_out(&mut round_robin(10, false)), for_ten);
}

#[test]
fn with_an_odd_number_the_highest_place_is_the_bye() {
    let rounds = play_out(&mut round_robin(5, false));
    assert_eq!(rounds, ["2-5 3-4 1", "5-3 1-2 4", "3-1 4-5 2", "1-4 2-3 5", "4-2 5-1 3"]);
}

#[test]
fn all_meet_all_with_balanced_colours_and_never_three_running() {
    let sizes = (2..=21).chain([MOST_IN_ROUND_ROBIN]);
    for (size, cycles) in sizes.flat_map(|size| [(size, 1), (size, 2)]) {
        let mut tournament = round_robin(size, cycles == 2);
        play_out(&mut tournament);
        assert_eq!(tournament.status(), Status::Finished);
        for row in tournament.standings() {
            let meetings: Vec<_> = row.results.iter().filter_map(|result| result.meeting).collect();
            assert_eq!(meetings.len(), cycles * (size - 1));
            let kinds: BTreeSet<_> =
                meetings.iter().map(|it| (it.opponent, it.side as usize * (cycles - 1))).collect();
            assert_eq!(kinds.len(), meetings.len(), "{size} entrants");
            let seconds: usize = meetings.iter().map(|meeting| meeting.side as usize).sum();
            assert!((2 * seconds).abs_diff(meetings.len()) <= 1, "{size} entrants");
            let is_run = |three: &[Meeting]| three.iter().all(|it| it.side == three[0].side);
            assert!(!meetings.windows(3).any(is_run), "{size} entrants, {cycles} cycles: {meetings:?}");
        }
    }
}

#[test]
fn rounds_beyond_one_cycle_are_the_second() {
    let of_rounds =
        |rounds| with_entrants(regulations(Schedule::RoundRobin { rounds, is_double: false }, None), 4);
    assert_eq!(play_out(&mut of_rounds(Some(6))), play_out(&mut round_robin(4, true)));
    assert_eq!([None, Some(2), Some(40)].map(|rounds| of_rounds(rounds).length()), [3, 2, 6]);
}

#[test]
fn a_finished_single_round_robin_can_become_a_double() {
    let mut tournament = round_robin(4, false);
    play_out(&mut tournament);
    tournament.regulate(regulations(Schedule::RoundRobin { rounds: None, is_double: true }, None)).unwrap();
    assert_eq!(play_out(&mut tournament), ["4-1 3-2", "3-4 2-1", "4-2 1-3"]);
}

#[test]
fn whoever_is_absent_or_has_withdrawn_stays_in_the_table_and_forfeits() {
    let mut tournament = round_robin(7, false);
    tournament.withdraw(7).unwrap();
    amend(&mut tournament, 6, |entry| entry.absent = [1].into());
    assert_eq!(pair(&mut tournament), FOR_SIX[0]);
    finish(&mut tournament, || PairingResult::Draw);
    tournament.withdraw(5).unwrap();
    assert_eq!(play_out(&mut tournament), FOR_SIX[1..]);
    let result =
        |round: usize, board: usize| tournament.rounds()[round - 1].pairings[board - 1].result().unwrap();
    assert_eq!([result(1, 1), result(2, 2)], [PairingResult::SecondAbsent, PairingResult::FirstAbsent]);
}

#[test]
fn once_it_has_started_only_its_own_starters_come_back() {
    let mut tournament = round_robin(5, false);
    tournament.withdraw(5).unwrap();
    pair(&mut tournament);
    assert_eq!(conflict(tournament.enter(named("甲"))), Conflict::Started);
    assert_eq!(conflict(tournament.rejoin(5)), Conflict::Started);
    tournament.withdraw(4).unwrap();
    assert!(!tournament.rejoin(4).unwrap().is_withdrawn);
    assert_eq!(conflict(round_robin(MOST_IN_ROUND_ROBIN, false).enter(named("甲"))), Conflict::Full);
}

#[test]
fn a_first_round_that_is_given_draws_the_lots() {
    let mut tournament = round_robin(5, false);
    assert!(invalid(give(&mut tournament, "1-2 3-4")).1.contains("every entrant"));
    assert!(invalid(give(&mut tournament, "1-2 3 4 5")).1.contains("one bye"));
    assert_eq!(give(&mut tournament, "5 1-2 3-4").unwrap(), "1-2 3-4 5");
    finish(&mut tournament, || PairingResult::Draw);
    assert_eq!(play_out(&mut tournament), ["2-3 5-1 4", "3-5 4-2 1", "5-4 1-3 2", "4-1 2-5 3"]);
}

#[test]
fn a_round_that_is_played_early_is_skipped_later() {
    let mut tournament = round_robin(6, false);
    pair(&mut tournament);
    finish(&mut tournament, || PairingResult::Draw);
    assert_eq!(invalid(give(&mut tournament, "6-1")).1, "Entrant 6 and Entrant 1 have met already.");
    give(&mut tournament, FOR_SIX[3]).unwrap();
    finish(&mut tournament, || PairingResult::Draw);
    assert_eq!(play_out(&mut tournament), [FOR_SIX[1], FOR_SIX[2], FOR_SIX[4]]);
}
