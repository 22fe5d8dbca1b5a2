//! How a review grades moves.

use qiju::ai::Engine;
use qiju::ai::review::{self, Finding, Grade};
use qiju::rules::{GameHistory, Setup, Variant};

fn game(variant: Variant, fen: Option<&str>, moves: &str) -> GameHistory {
    let moves: Vec<_> = moves.split_whitespace().collect();
    GameHistory::from_moves(Setup { variant, size: None, fen }, &moves).unwrap().0
}

fn grades_from(game: &GameHistory, findings: &[Finding]) -> Vec<Grade> {
    review::grade_moves(game, findings).iter().map(|graded| graded.grade).collect()
}

fn grades(variant: Variant, fen: Option<&str>, moves: &str) -> Vec<Grade> {
    let game = game(variant, fen, moves);
    grades_from(&game, &review::examine(Engine::default(), &game, 0..=game.ply(), &false.into()))
}

/// With a score as the API writes it.
fn finding(score: &str, best: &str) -> Finding {
    Finding { score: serde_json::from_str(score).unwrap(), best: best.parse().ok(), before_luck: None }
}

/// The grade of 1. a3, which takes nothing and hangs nothing.
fn grade_between(best: &str, next: &str) -> Grade {
    grades_from(&game(Variant::Chess, None, "a3"), &[finding(best, "e2e4"), finding(next, "e7e5")])[0]
}

#[test]
fn a_move_is_graded_by_the_point_the_mate_or_the_material_that_it_costs() {
    // The second score is the opponent's.
    for (best, next, grade) in [
        (r#"{"cp":30}"#, r#"{"cp":-25}"#, Grade::Fair),
        (r#"{"cp":30}"#, r#"{"cp":-60}"#, Grade::Fair),
        (r#"{"cp":30}"#, r#"{"cp":50}"#, Grade::Inaccuracy),
        (r#"{"cp":30}"#, r#"{"cp":130}"#, Grade::Mistake),
        (r#"{"cp":30}"#, r#"{"cp":300}"#, Grade::Blunder),
        (r#"{"cp":2400}"#, r#"{"cp":-2000}"#, Grade::Fair),
        (r#"{"cp":2400}"#, r#"{"cp":-1400}"#, Grade::Blunder),
        (r#"{"cp":-900}"#, r#"{"cp":1400}"#, Grade::Mistake),
        (r#"{"cp":-2000}"#, r#"{"mate":1}"#, Grade::Blunder),
        (r#"{"cp":-2000}"#, r#"{"mate":3}"#, Grade::Mistake),
        (r#"{"cp":-2000}"#, r#"{"mate":9}"#, Grade::Inaccuracy),
        (r#"{"mate":-6}"#, r#"{"mate":1}"#, Grade::Mistake),
        (r#"{"mate":-9}"#, r#"{"mate":8}"#, Grade::Fair),
        (r#"{"mate":-2}"#, r#"{"mate":2}"#, Grade::Fair),
        (r#"{"mate":1}"#, r#"{"cp":-2000}"#, Grade::Blunder),
        (r#"{"mate":3}"#, r#"{"cp":-2000}"#, Grade::Mistake),
        (r#"{"mate":1}"#, r#"{"mate":-1}"#, Grade::Mistake),
        (r#"{"mate":3}"#, r#"{"mate":-5}"#, Grade::Inaccuracy),
        (r#"{"mate":9}"#, r#"{"mate":-9}"#, Grade::Fair),
        (r#"{"mate":9}"#, r#"{"mate":9}"#, Grade::Blunder),
    ] {
        assert_eq!(grade_between(best, next), grade, "{best}, then {next}");
    }
}

#[test]
fn only_the_best_move_is_praised_and_only_if_it_holds() {
    let grade = |moves, next| {
        grades_from(
            &game(Variant::Gomoku, None, moves),
            &[finding(r#"{"cp":30}"#, "h1"), finding(next, "a1")],
        )[0]
    };
    assert_eq!(grade("h1", r#"{"cp":-30}"#), Grade::Good);
    assert_eq!(grade("h10", r#"{"cp":-30}"#), Grade::Fair);
    assert_eq!(grade("h1", r#"{"cp":400}"#), Grade::Fair);
    assert_eq!(grade("h1", r#"{"mate":5}"#), Grade::Fair);
}

#[test]
fn a_mate_in_one_is_not_allowed_unremarked_however_far_behind() {
    for (variant, fen, moves) in [
        (Variant::Chess, Some("6k1/5ppp/8/8/8/8/1Q6/RR4K1 b"), "Kh8 Qb8"),
        (Variant::Xiangqi, Some("4k4/R8/9/7rp/9/9/9/9/1R7/3K5 b"), "i6i5 b1b9"),
    ] {
        let grades = grades(variant, fen, moves);
        assert!(grades[0] >= Grade::Mistake && grades[1] == Grade::Good, "{moves}: {grades:?}");
    }
    let unblocked = |moves| grades(Variant::Renju, None, moves).split_off(7);
    assert_eq!(unblocked("h1 g1 i1 a15 j1 a13 k1 a11 l1"), [Grade::Blunder, Grade::Good]);
    // In the centre white loses after the block too, only later.
    assert_eq!(unblocked("h8 g8 i8 a1 j8 a3 k8 a5 l8"), [Grade::Mistake, Grade::Good]);
}

#[test]
fn a_mate_in_one_is_not_missed_unremarked_and_every_mate_in_one_is_praised() {
    let two_mates = Some("6k1/5ppp/8/8/8/8/8/RR4K1 w");
    assert!(grades(Variant::Chess, two_mates, "Kf2")[0] >= Grade::Mistake);
    assert_eq!(["Ra8", "Rb8"].map(|mate| grades(Variant::Chess, two_mates, mate)[0]), [Grade::Good; 2]);
    assert_eq!(grades(Variant::Gomoku, None, "h8 a1 i8 a3 j8 a5 k8 a7 o1")[8], Grade::Mistake);
}

#[test]
fn a_piece_is_not_hung_unremarked_however_far_ahead() {
    let chariots = Some("4k4/9/9/9/9/9/9/9/R8/R2K5 w");
    assert_eq!(grades(Variant::Xiangqi, chariots, "a1e1 e9f9 e1e9 f9e9")[2], Grade::Blunder);
    let army = Some("1n2k3/pppppppp/8/8/8/3Q4/PPPPPPPP/RNB1KBNR w");
    assert_eq!(grades(Variant::Chess, army, "Qa6")[0], Grade::Blunder);
    assert_eq!(grades(Variant::Chess, army, "Nc3 h6 Nd5 h5 Nf6")[4], Grade::Mistake);
}

#[test]
fn a_sacrifice_that_mates_is_praised() {
    let smothered = Some("4r2k/6pp/7N/8/8/1Q6/8/6K1 w");
    assert_eq!(grades(Variant::Chess, smothered, "Qg8 Rxg8 Nf7"), [Grade::Good, Grade::Fair, Grade::Good]);
}

#[test]
fn in_jieqi_the_grade_does_not_depend_on_the_piece_that_turns_up() {
    for step in ["a3a4", "e3e4", "b0c2"] {
        let [lucky, unlucky] =
            ["R", "P"].map(|piece| grades(Variant::Jieqi, None, &format!("{step}{piece}")));
        assert_eq!(lucky, unlucky, "{step}");
    }
}
