//! The node counts of `qiju bench search`. A refactoring must leave them as they are. A change that is meant to
//! alter a search or an evaluation brings its new counts, and a match that shows its worth.

use std::process::Command;

#[test]
fn the_searches_are_unchanged() {
    let output = Command::new(env!("CARGO_BIN_EXE_qiju")).args(["bench", "search"]).output().unwrap();
    let report = String::from_utf8(output.stdout).unwrap();
    let counts: Vec<_> = report.lines().filter_map(|line| line.split(',').next()).collect();
    assert_eq!(
        counts,
        [
            "xiangqi: 205107 nodes to depth 14",
            "jieqi: 189635 nodes to depth 4",
            "gomoku: 234972 nodes to depth 15",
            "renju: 127901 nodes to depth 15",
            "chess: 352795 nodes to depth 15",
        ]
    );
}
