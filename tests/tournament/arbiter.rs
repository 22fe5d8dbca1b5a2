//! Giving rounds, taking them back, results, and changes of the regulations.

use qiju::rules::Variant;
use qiju::tournament::{
    Conflict, MOST_ROUNDS, PairingResult, Refusal, Regulations, Schedule, Scoring, Status, System, Tiebreak,
    Tournament,
};

use crate::support::{after, amend, conflict, finish, give, invalid, pair, read, regulations, swiss};

#[test]
fn a_tournament_runs_from_its_first_pairing_to_its_last_result() {
    let mut tournament = swiss(4, 1);
    assert_eq!(tournament.status(), Status::Open);
    pair(&mut tournament);
    tournament.set_result(1, 1, Some(PairingResult::First)).unwrap();
    assert_eq!(tournament.status(), Status::Running);
    let refusal = tournament.pair_round().unwrap_err();
    assert_eq!(refusal.message().zh, "第 1 轮尚未结束：第 2 台还没有结果。");
    assert_eq!(conflict(give(&mut tournament, "1-2")), Conflict::RoundUnfinished);
    finish(&mut tournament, || PairingResult::BothAbsent);
    assert_eq!(tournament.status(), Status::Finished);
    assert_eq!(conflict(tournament.pair_round()), Conflict::Over);
}

#[test]
fn given_pairings_are_refused_with_their_fault() {
    let mut tournament = after(swiss(7, 4), &["1>2 3>4 5"]);
    tournament.withdraw(6).unwrap();
    amend(&mut tournament, 7, |entry| entry.absent = [2].into());
    let before = tournament.clone();
    for (boards, reason) in [
        ("", "A round needs at least one game."),
        ("1", "A round needs at least one game."),
        ("1-9", "`pairings` names someone who has not entered."),
        ("1-1", "Entrant 1 is paired twice in this round."),
        ("1-3 2-4 3", "Entrant 3 is paired twice in this round."),
        ("1-6", "Entrant 6 has withdrawn."),
        ("1-7", "Entrant 7 is listed as absent in round 2."),
        ("2-1", "Entrant 2 and Entrant 1 have met already."),
        ("1-3 5", "Entrant 5 has had a bye already."),
    ] {
        assert_eq!(invalid(give(&mut tournament, boards)), ("pairings", reason.to_owned()));
    }
    assert_eq!(tournament, before);
    assert_eq!(give(&mut tournament, "4 1-3").unwrap(), "1-3 4");
}

#[test]
fn only_the_last_round_is_taken_back_and_only_before_play() {
    let mut tournament = after(swiss(4, 3), &["1>3 4<2"]);
    let (before, round) = (tournament.clone(), pair(&mut tournament));
    assert_eq!(conflict(tournament.take_back_round(1)), Conflict::RoundBegun);
    tournament.set_result(2, 1, Some(PairingResult::Draw)).unwrap();
    assert_eq!(conflict(tournament.take_back_round(2)), Conflict::RoundBegun);
    tournament.set_result(2, 1, Some(PairingResult::FirstAbsent)).unwrap();
    tournament.take_back_round(2).unwrap();
    assert_eq!(tournament, before);
    assert_eq!(pair(&mut tournament), round);
}

#[test]
fn a_result_needs_a_game() {
    let mut tournament = after(swiss(3, 2), &["1-2 3"]);
    assert_eq!(invalid(tournament.set_result(1, 2, Some(PairingResult::First))).0, "result");
    for (round, board) in [(0, 1), (2, 1), (1, 0), (1, 3), (usize::MAX, usize::MAX)] {
        assert!(matches!(tournament.set_result(round, board, None), Err(Refusal::NotFound(_))));
    }
}

#[test]
fn regulations_are_checked() {
    let with = |rounds, tiebreaks| {
        Regulations::new(Schedule::Swiss { rounds }, Scoring::usual_for(Variant::Chess), tiebreaks)
    };
    assert_eq!(invalid(with(0, None)).0, "rounds");
    assert_eq!(invalid(with(MOST_ROUNDS + 1, None)).0, "rounds");
    assert_eq!(
        invalid(with(5, Some(vec![Tiebreak::Wins, Tiebreak::Buchholz, Tiebreak::Wins]))).0,
        "tiebreaks"
    );
    assert_eq!(invalid(Schedule::new(System::Swiss, None, false)).0, "rounds");
    assert_eq!(invalid(Schedule::new(System::Swiss, Some(5), true)).0, "double");
    for points in [
        [0.0, 0.5, 1.0],
        [1.0; 3],
        [1.0, 0.25, 0.0],
        [11.0, 1.0, 0.0],
        [1.0, 0.0, -1.0],
        [f64::NAN, 0.0, 0.0],
    ] {
        assert_eq!(invalid(Scoring::new(points)).0, "points");
    }
    assert_eq!(Scoring::new([1.0, 0.3, 0.1]).unwrap().to_f64s(), [1.0, 0.3, 0.1]);
    assert_eq!(Scoring::usual_for(Variant::Xiangqi).to_f64s(), [2.0, 1.0, 0.0]);
}

#[test]
fn regulations_cannot_undo_what_is_paired() {
    let all_play_all = regulations(Schedule::RoundRobin { rounds: None, is_double: false }, None);
    let mut tournament = after(swiss(4, 3), &["1>3 4<2", "2-1 3-4"]);
    assert_eq!(conflict(tournament.regulate(all_play_all.clone())), Conflict::Started);
    assert_eq!(invalid(tournament.regulate(regulations(Schedule::Swiss { rounds: 1 }, None))).0, "rounds");
    assert_eq!(invalid(swiss(51, 3).regulate(all_play_all)).0, "system");
}

#[test]
fn damaged_rounds_are_not_restored() {
    let sound = swiss(3, 2);
    let restore = |entrants: &[_], boards| {
        Tournament::restore(sound.regulations().clone(), entrants.to_vec(), vec![read(boards)])
    };
    assert!(restore(sound.entrants(), "1-2 3").is_some());
    assert!(restore(sound.entrants(), "1-4").is_none());
    assert!(restore(sound.entrants(), "1-2 2").is_none());
    assert!(restore(&[sound.entrants(), sound.entrants()].concat(), "1-2").is_none());
}
