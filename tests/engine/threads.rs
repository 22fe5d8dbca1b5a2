//! Searches with helpers.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

use qiju::ai::{Analysis, Assessment, Engine, MAX_LEVEL, SearchLimits, SearchOptions};
use qiju::rules::{GameHistory, Variant};

use crate::search::{UNHURRIED, position};

static NEVER: AtomicBool = AtomicBool::new(false);

fn analyse(
    history: &GameHistory,
    limits: SearchLimits,
    helpers: &AtomicUsize,
    mut hear: impl FnMut(Analysis),
) -> Analysis {
    let options =
        SearchOptions { helpers: Some(helpers), progress: Some(&mut hear), ..SearchOptions::default() };
    Engine::default().analyse_with(history, limits, &NEVER, options)
}

#[test]
fn with_helpers_lines_are_distinct_ordered_and_legal_in_every_variant() {
    for variant in Variant::ALL {
        let start = position(variant, None, "");
        let check = |analysis: Analysis| {
            let firsts: std::collections::HashSet<_> =
                analysis.lines.iter().map(|line| line.moves[0]).collect();
            assert!(
                firsts.len() == 2 && analysis.lines.is_sorted_by_key(|line| -line.score.centipawns()),
                "{analysis:?}"
            );
            for line in &analysis.lines {
                let mut future = start.clone();
                assert!(line.moves.iter().all(|mv| future.play_live(mv, 0).is_ok()), "{line:?}");
            }
        };
        let limits = SearchLimits { nodes: 30_000, lines: 2, ..SearchLimits::within(UNHURRIED) };
        check(analyse(&start, limits, &3.into(), check));
    }
}

#[test]
fn with_helpers_a_mate_keeps_its_length() {
    for (history, moves) in [
        (position(Variant::Chess, Some("5r1k/6pp/8/6N1/8/1Q6/8/6K1 b"), "Re8"), 4),
        (position(Variant::Gomoku, None, "h8 g8 i8 a1 j8 a3 k9 a5 k10 o1"), 3),
    ] {
        let analysis = analyse(&history, SearchLimits::within(UNHURRIED), &3.into(), drop);
        assert_eq!(analysis.lines[0].score, Assessment::Mate(moves), "{}", history.fen());
    }
}

#[test]
fn helpers_come_and_go_during_a_search() {
    let (start, helpers) = (position(Variant::Xiangqi, None, ""), AtomicUsize::new(0));
    let limits = SearchLimits { depth: 13, ..SearchLimits::within(UNHURRIED) };
    let alone = analyse(&start, limits, &helpers, drop);
    // They are still waiting for a core when the search ends.
    let helped = analyse(&start, limits, &helpers, |so_far| {
        helpers.store(if (2..12).contains(&so_far.depth) { 2 } else { 0 }, Ordering::Relaxed);
        // So that they get a turn on a busy machine too.
        std::thread::sleep(std::time::Duration::from_millis(10));
    });
    assert!(helped.depth == 13 && helped.nodes != alone.nodes, "{helped:?}");
}

#[test]
fn below_the_top_level_a_seed_replays_whatever_cores_are_idle() {
    let start = position(Variant::Xiangqi, None, "h2e2 h9g7");
    for level in [3, MAX_LEVEL - 1] {
        let choose = |helpers: usize| {
            Engine::default().choose_with(
                &start,
                (level, 7),
                SearchLimits::within(UNHURRIED),
                &NEVER,
                &helpers.into(),
            )
        };
        assert_eq!(choose(3), choose(0));
    }
}
