//! What the searches must find.

use std::sync::atomic::AtomicBool;
use std::time::Duration;

use qiju::ai::{Analysis, Assessment, Engine, MAX_LEVEL, SearchLimits, Searchable};
use qiju::rules::{Ending, GameHistory, Setup, Variant};
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

pub const UNHURRIED: Duration = Duration::from_secs(600);

pub fn position(variant: Variant, fen: Option<&str>, moves: &str) -> GameHistory {
    GameHistory::from_moves(Setup { variant, size: None, fen }, &moves.split_whitespace().collect::<Vec<_>>())
        .unwrap()
        .0
}

fn analyse(history: &GameHistory, nodes: u64, lines: usize) -> Analysis {
    Engine::default().analyse(
        history,
        SearchLimits { nodes, lines, ..SearchLimits::within(UNHURRIED) },
        &AtomicBool::new(false),
    )
}

/// Plays the position out against the engine's own defence, and returns how many moves the win took.
fn moves_to_win(mut history: GameHistory) -> i32 {
    let (winner, first) = (history.turn(), history.ply());
    while history.verdict().is_none() {
        history.play(&analyse(&history, 60_000, 1).lines[0].moves[0]).unwrap();
    }
    assert_eq!(history.verdict().unwrap().winner, Some(winner));
    (history.ply() - first).div_ceil(2) as i32
}

#[test]
fn a_mate_score_is_the_number_of_moves_that_it_takes() {
    let sacrifice =
        "h2e2 h7e7 h0g2 h9g7 i0i1 i9h9 i1d1 h9h3 d1d8 b9a7 a0a1 b7b0 b2b7 g7h9 e2e6 f9e8 a1d1 e9f9 d8d9 e8d9";
    for (history, moves) in [
        (position(Variant::Xiangqi, None, sacrifice), 3),
        (position(Variant::Chess, Some("5r1k/6pp/8/6N1/8/1Q6/8/6K1 b"), "Re8"), 4),
        (position(Variant::Gomoku, None, "h8 g8 i8 a1 j8 a3 k9 a5 k10 o1"), 3),
    ] {
        assert_eq!(analyse(&history, 60_000, 1).lines[0].score, Assessment::Mate(moves), "{}", history.fen());
        assert_eq!(moves_to_win(history), moves);
    }
}

#[test]
fn every_level_above_zero_takes_a_win_in_one_move() {
    use Ending::{Checkmate, FiveInARow, Stalemate};
    // A capture, or the opponent's own threat, tempts the engine to play something else.
    for (variant, fen, moves, ending) in [
        (Variant::Xiangqi, Some("4k4/R8/9/9/9/2n5R/9/9/9/3K5 w"), "", Checkmate),
        (Variant::Xiangqi, Some("3k5/9/4P4/9/9/9/9/9/9/5K3 w"), "", Stalemate),
        (Variant::Xiangqi, Some("5k3/9/9/9/9/9/9/4p4/9/3K5 b"), "", Stalemate),
        (Variant::Jieqi, Some("4k4/R8/9/9/9/2n5R/9/9/9/3K5 w"), "", Checkmate),
        (Variant::Jieqi, Some("3k5/9/4P4/9/9/9/9/9/9/5K3 w"), "", Stalemate),
        (Variant::Chess, Some("6k1/5ppp/8/8/8/5q2/6P1/1R4K1 w"), "", Checkmate),
        (Variant::Chess, Some("6nb/5Ppk/7p/8/8/8/B7/K7 w"), "", Checkmate),
        (Variant::Gomoku, None, "h8 a1 i8 a2 j8 a3 k8 a4", FiveInARow),
        (Variant::Renju, None, "h8 a1 i8 a2 j8 a3 l8 a4", FiveInARow),
    ] {
        let start = position(variant, fen, moves);
        for (level, seed) in (1..=MAX_LEVEL).flat_map(|level| (0..8).map(move |seed| (level, seed))) {
            let chosen = Engine::default().choose(&start, (level, seed), UNHURRIED, &AtomicBool::new(false));
            let mut after = start.clone();
            let played = after.play(&chosen.unwrap().0).unwrap();
            assert_eq!(
                after.verdict().map(|outcome| (outcome.winner, outcome.reason)),
                Some((Some(start.turn()), ending)),
                "level {level} played {played} in {}",
                start.fen()
            );
        }
    }
}

#[test]
fn every_level_above_zero_blocks_a_four_and_an_open_three() {
    for variant in [Variant::Gomoku, Variant::GomokuExact, Variant::Renju] {
        for (moves, blocks) in [("h8 g8 i8 a1 j8 a3 k8", &["l8"][..]), ("h8 a1 i8 a3 j8", &["g8", "k8"])] {
            let start = position(variant, None, moves);
            for player in (1..MAX_LEVEL).flat_map(|level| (0..8).map(move |seed| (level, seed))) {
                let (played, _) =
                    Engine::default().choose(&start, player, UNHURRIED, &AtomicBool::new(false)).unwrap();
                assert!(blocks.contains(&played.as_str()), "{player:?} played {played} in {}", start.fen());
            }
        }
    }
}

/// The search leaves most moves out, which must never make it claim a win that is not there.
#[test]
fn a_win_that_a_short_gomoku_search_claims_holds_against_a_long_one() {
    let mut claims = 0;
    for (seed, variant) in (0..).zip([Variant::Gomoku, Variant::GomokuExact, Variant::Renju].repeat(4)) {
        let mut game = position(variant, None, "h8");
        while game.verdict().is_none() {
            if let Assessment::Mate(moves @ 1..) = analyse(&game, 3_000, 1).lines[0].score {
                claims += usize::from(moves > 3);
                assert!(moves_to_win(game.clone()) <= moves, "{variant:?}: {}", game.fen());
                break;
            }
            let (played, _) =
                Engine::default().choose(&game, (5, seed), UNHURRIED, &AtomicBool::new(false)).unwrap();
            game.play(&played).unwrap();
        }
    }
    assert!(claims >= 6, "{claims}");
}

#[test]
fn a_bare_king_is_mated_before_the_fifty_moves_are_up() {
    for fen in [
        "8/8/8/4k3/8/8/8/KQ6 w",
        "8/8/8/4k3/8/8/8/KR6 w",
        "kr6/8/8/8/4K3/8/8/8 b",
        "8/8/8/4k3/8/8/8/KBB5 w",
        "8/8/8/7k/8/8/P7/K7 w",
    ] {
        assert!(moves_to_win(position(Variant::Chess, Some(fen), "")) < 50, "{fen}");
    }
}

#[test]
fn in_renju_white_wins_with_a_four_that_black_may_not_block() {
    let moves = "h8 g6 f6 g5 f7 g4 h7 a1 g3";
    let score = |variant| analyse(&position(variant, None, moves), 20_000, 1).lines[0].score;
    assert_eq!(score(Variant::Renju), Assessment::Mate(2));
    assert_ne!(score(Variant::Gomoku), Assessment::Mate(2));
}

#[test]
fn several_lines_are_distinct_ordered_and_legal_and_a_budget_repeats_them() {
    for variant in Variant::ALL {
        let mut start = position(variant, None, "");
        start.play_live(&analyse(&start, 1, 1).lines[0].moves[0], 0).unwrap();
        let analysis = analyse(&start, 20_000, 3);
        let firsts: std::collections::HashSet<_> = analysis.lines.iter().map(|line| line.moves[0]).collect();
        assert!(
            firsts.len() == 3
                && analysis.nodes <= 20_000
                && analysis.lines.is_sorted_by_key(|line| -line.score.centipawns()),
            "{analysis:?}"
        );
        for line in &analysis.lines {
            let mut future = start.clone();
            assert!(line.moves.iter().all(|mv| future.play_live(mv, 0).is_ok()), "{line:?}");
        }
        assert_eq!(analyse(&start, 20_000, 3).lines[0].moves, analysis.lines[0].moves);
    }
}

#[test]
fn a_side_that_is_lost_anyway_still_does_not_chase_for_ever() {
    let chasing =
        position(Variant::Xiangqi, Some("3ak4/9/c8/9/9/9/1R7/9/9/3K5 w"), "b3a3 a7b7 a3b3 b7a7 b3a3 a7b7");
    assert!(!qiju::ai::sound_moves(&chasing).iter().any(|mv| mv.as_str() == "a3b3"));
    assert_eq!(qiju::ai::sound_moves(&chasing).len(), chasing.legal_moves().len() - 1);
}

#[test]
fn a_check_is_foreseen_without_making_the_move() {
    fn checks<B: Searchable>(board: &B) -> usize {
        let is_check = |&mv: &B::Move| {
            assert_eq!(board.gives_check(mv), board.after(mv).in_check(), "{mv:?} in {}", board.fen());
            board.gives_check(mv)
        };
        board.legal_moves().into_iter().filter(is_check).count()
    }
    let mut chance = Xoshiro256PlusPlus::seed_from_u64(1);
    for (variant, fen) in [
        (Variant::Xiangqi, None),
        (Variant::Jieqi, None),
        (Variant::Chess, None),
        // Castling, taking in passing and promoting all give check.
        (Variant::Chess, Some("5k2/1P6/8/2pP4/8/B7/8/4K2R w K c6 0 1")),
    ] {
        let mut seen = 0;
        for _ in 0..15 {
            let mut game = position(variant, fen, "");
            while game.verdict().is_none() && game.ply() < 200 {
                seen += match &game {
                    GameHistory::Xiangqi(history) => checks(history.board()),
                    GameHistory::Jieqi(history) => checks(history.board()),
                    GameHistory::Chess(history) => checks(history.board()),
                    GameHistory::Gomoku(_) => unreachable!(),
                };
                game.play_live(game.legal_moves().choose(&mut chance).unwrap(), chance.random()).unwrap();
            }
        }
        assert!(seen > 100, "{seen} checks in {variant:?}");
    }
}

#[test]
fn an_engine_that_is_kept_reaches_a_depth_with_fewer_nodes() {
    let (mut game, never) = (position(Variant::Xiangqi, None, "h2e2 h9g7"), AtomicBool::new(false));
    let limits = SearchLimits { depth: 11, ..SearchLimits::within(UNHURRIED) };
    let (mut kept, mut warm, mut cold) = (Engine::default().for_whole_game(), 0, 0);
    for _ in 0..8 {
        cold += Engine::default().analyse(&game, limits, &never).nodes;
        let analysis = kept.analyse(&game, limits, &never);
        kept.shrink();
        warm += analysis.nodes;
        analysis.lines[0].moves.iter().take(2).for_each(|mv| _ = game.play(mv).unwrap());
    }
    assert!(warm < cold, "{warm} against {cold}");
}

#[test]
fn a_cancelled_search_still_gives_a_legal_move() {
    let start = position(Variant::Xiangqi, None, "");
    let analysis = Engine::default().analyse(&start, SearchLimits::within(UNHURRIED), &AtomicBool::new(true));
    assert!(analysis.nodes < 1_000 && start.legal_moves().contains(&analysis.lines[0].moves[0]));
}

#[test]
fn with_no_time_left_a_large_increment_is_not_spent_in_advance() {
    let many_checks = position(Variant::Chess, Some("8/7q/3k4/8/8/8/5Q2/4K3 w"), "");
    let limits = SearchLimits::on_clock(Duration::ZERO, UNHURRIED, None);
    let analysis = Engine::default().analyse(&many_checks, limits, &AtomicBool::new(false));
    assert!(analysis.nodes < 1_000 && analysis.lines.len() == 1, "{analysis:?}");
}

#[test]
fn every_mate_of_the_library_is_proven_at_its_length() {
    let problems = || qiju::library::entries().iter().filter_map(|entry| Some((entry, entry.mate_in?)));
    let found = |entry: &qiju::library::Entry| analyse(&entry.history, 150_000, 1).lines[0].score;
    // Those have exact proofs, among the tests of the endgame tables.
    let is_mined_exactly = |entry: &qiju::library::Entry| {
        include_str!("../../src/library/mates.txt").contains(&entry.history.fen())
    };
    let wrong: Vec<_> = problems()
        .filter(|(entry, _)| !is_mined_exactly(entry))
        .map(|(entry, moves)| (&entry.id, found(entry), Assessment::Mate(moves.into())))
        .filter(|(_, found, stated)| found != stated)
        .collect();
    assert_eq!(wrong, []);
    for variant in [Variant::Xiangqi, Variant::Gomoku, Variant::Chess] {
        assert!(problems().filter(|(entry, _)| entry.history.variant() == variant).count() >= 20);
    }
}
