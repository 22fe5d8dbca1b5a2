//! Tables whose tie-breaks are worked out beside them.

use qiju::tournament::Tiebreak::{
    Buchholz, BuchholzCut, DirectEncounter, Progressive, SonnebornBerger, Wins, WinsSecond,
};
use qiju::tournament::{Number, PairingResult, Regulations, Schedule, Scoring, Tiebreak, Tournament};

use crate::support::{after, regulations, with_entrants};

const SWISS: Schedule = Schedule::Swiss { rounds: 5 };
const ROUND_ROBIN: Schedule = Schedule::RoundRobin { rounds: None, is_double: false };

/// Entrants 1 to 6 end on 2.5, 1.5, 2, 1, 1.5 and 0.5.
const ALL_PLAYED: [&str; 3] = ["1>4 5=2 3>6", "3=1 2>6 4=5", "1>2 5=3 6=4"];

/// Entrants 1 to 5 end on 2, 2, 1.5, 1 and 1.5.
const WITH_GAPS: [&str; 3] = ["1>3 2]4 5", "2>1 3=5 4", "1>5 3"];

fn played(schedule: Schedule, tiebreaks: &[Tiebreak], entrants: usize, rounds: &[&str]) -> Tournament {
    after(with_entrants(regulations(schedule, Some(tiebreaks)), entrants), rounds)
}

/// In the order of entry.
fn values(schedule: Schedule, tiebreak: Tiebreak, entrants: usize, rounds: &[&str]) -> Vec<f64> {
    let tournament = played(schedule, &[tiebreak], entrants, rounds);
    let mut rows = tournament.standings();
    rows.sort_by_key(|row| row.entrant.number);
    rows.iter().map(|row| row.tiebreaks[0].1.to_f64()).collect()
}

/// Each rank with its entrant.
fn ranks(tournament: &Tournament) -> Vec<(usize, Number)> {
    tournament.standings().iter().map(|row| (row.rank, row.entrant.number)).collect()
}

#[test]
fn each_tiebreak_of_a_swiss_without_gaps() {
    let of = |tiebreak| values(SWISS, tiebreak, 6, &ALL_PLAYED);
    // Entrant 1 met 4, 3 and 2, who have 1, 2 and 1.5, and drew only with 3.
    assert_eq!(of(Buchholz), [4.5, 4.5, 4.5, 4.5, 4.5, 4.5]);
    assert_eq!(of(BuchholzCut), [3.5, 4.0, 4.0, 4.0, 3.5, 3.5]);
    assert_eq!(of(SonnebornBerger), [3.5, 1.25, 2.5, 1.0, 2.25, 0.5]);
    assert_eq!(of(Progressive), [5.0, 3.5, 4.5, 1.5, 3.0, 0.5]);
    assert_eq!(of(DirectEncounter), [0.0, 0.5, 0.0, 0.0, 0.5, 0.0]);
    assert_eq!(of(Wins), [2.0, 1.0, 1.0, 0.0, 0.0, 0.0]);
    assert_eq!(values(SWISS, WinsSecond, 4, &["1<3 2>4", "3<2 4[1"]), [0.0, 1.0, 1.0, 0.0]);
}

#[test]
fn in_a_swiss_a_free_point_counts_as_a_win_over_an_equal_and_a_missed_round_as_nothing() {
    let of = |tiebreak| values(SWISS, tiebreak, 5, &WITH_GAPS);
    // Entrant 2 has its own 2 for the forfeit, the 2 of entrant 1, and nothing for the last round, which is cut.
    assert_eq!(of(Buchholz), [5.0, 4.0, 5.0, 1.0, 5.0]);
    assert_eq!(of(BuchholzCut), [3.5, 4.0, 3.5, 1.0, 3.5]);
    assert_eq!(of(SonnebornBerger), [3.0, 4.0, 2.25, 1.0, 2.25]);
    assert_eq!(of(Wins), [2.0, 1.0, 0.0, 0.0, 0.0]);
}

#[test]
fn in_a_round_robin_a_forfeit_counts_as_a_game_and_the_bye_as_nothing() {
    let rounds = ["2]3 1", "1=2 3", "3>1 2"];
    // They end on 1.5, 2.5 and 2.
    assert_eq!(values(ROUND_ROBIN, SonnebornBerger, 3, &rounds), [1.25, 2.75, 1.5]);
    assert_eq!(values(ROUND_ROBIN, Buchholz, 3, &rounds), [4.5, 3.5, 4.0]);
}

#[test]
fn a_game_under_way_counts_for_nothing_yet() {
    assert_eq!(values(SWISS, Buchholz, 4, &["1>3 2>4", "1-2 3-4"]), [0.0, 0.0, 1.0, 1.0]);
}

#[test]
fn the_order_of_the_tiebreaks_decides_and_those_still_level_share_a_rank() {
    let with = |tiebreaks: &[Tiebreak]| ranks(&played(SWISS, tiebreaks, 6, &ALL_PLAYED))[2..5].to_vec();
    assert_eq!(with(&[Buchholz, Wins, SonnebornBerger]), [(3, 2), (4, 5), (5, 4)]);
    assert_eq!(with(&[Buchholz, SonnebornBerger, Wins]), [(3, 5), (4, 2), (5, 4)]);
    assert_eq!(with(&[Buchholz, DirectEncounter]), [(3, 2), (3, 5), (5, 4)]);
}

#[test]
fn the_direct_encounter_counts_only_if_all_who_are_level_have_met() {
    // Entrants 1, 2 and 4 have a point each, and 2 has not met 4.
    let rounds = ["2>1 3<4", "1>4"];
    assert_eq!(values(SWISS, DirectEncounter, 4, &rounds), [0.0; 4]);
    let pair = played(SWISS, &[DirectEncounter], 3, &["2>1", "1>3"]);
    assert_eq!(ranks(&pair), [(1, 2), (2, 1), (3, 3)]);
}

#[test]
fn a_corrected_result_corrects_the_table() {
    let mut tournament = played(SWISS, &[Buchholz], 6, &ALL_PLAYED);
    tournament.set_result(1, 1, Some(PairingResult::Second)).unwrap();
    let corrected = played(SWISS, &[Buchholz], 6, &["1<4 5=2 3>6", ALL_PLAYED[1], ALL_PLAYED[2]]);
    assert_eq!(tournament.standings(), corrected.standings());
    assert_ne!(ranks(&tournament)[0], (1, 1));
}

#[test]
fn tenths_add_up_exactly_and_the_absent_go_without_the_points_for_a_loss() {
    let regulations =
        Regulations::new(SWISS, Scoring::new([0.3, 0.2, 0.1]).unwrap(), Some(Vec::new())).unwrap();
    let tournament = after(with_entrants(regulations, 4), &["1=2 3]4", "1<4 2x3"]);
    let table: Vec<_> = tournament.standings().iter().map(|row| (row.rank, row.points.to_string())).collect();
    assert_eq!(
        table,
        [(1, "0.3"), (1, "0.3"), (1, "0.3"), (4, "0.2")].map(|(rank, points)| (rank, points.to_owned()))
    );
}
