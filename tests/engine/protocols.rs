//! `qiju engine`, as boards and tournament managers talk to it.

use std::io::Write;
use std::process::{Command, Stdio};

/// The answers to a script, without the reports on the way.
fn converse(variant: &str, script: &str) -> Vec<String> {
    let mut command = Command::new(env!("CARGO_BIN_EXE_qiju"));
    let mut engine =
        command.args(["engine", variant]).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    engine.stdin.take().unwrap().write_all(script.as_bytes()).unwrap();
    let output = String::from_utf8(engine.wait_with_output().unwrap().stdout).unwrap();
    output
        .lines()
        .filter(|line| !["id ", "option ", "info depth"].iter().any(|start| line.starts_with(start)))
        .map(String::from)
        .collect()
}

#[test]
fn uci_plays_chess_and_never_answers_for_a_position_that_it_could_not_read() {
    let answers = converse(
        "chess",
        "uci\nisready\nposition startpos moves f2f3 e7e5 g2g4\ngo depth 3\ngo infinite\nstop\nposition startpos moves e2e5\ngo depth 1\n",
    );
    assert_eq!(answers[..4], ["uciok", "readyok", "bestmove d8h4", "bestmove d8h4"]);
    assert!(answers[4].starts_with("info string Ply 1") && answers[5] == "bestmove (none)", "{answers:?}");
}

#[test]
fn ucci_plays_xiangqi() {
    let mated = "position fen 3k5/9/9/9/9/9/9/9/3R5/4K4 b\ngo time 60 increment 1\n";
    let answers = converse(
        "xiangqi",
        &format!("ucci\r\nposition fen 3k5/9/9/9/9/9/9/9/r2R5/4K4 b - - 0 1\ngo nodes 500\n{mated}quit\n"),
    );
    assert_eq!(answers, ["ucciok", "bestmove a1d1", "nobestmove", "bye"]);
}

#[test]
fn gomocup_blocks_a_four_and_refuses_what_it_cannot_play() {
    let script = "START 30\nSTART 15\nINFO timeout_turn 200\nBOARD\n0,0,2\n9,9,1\n1,0,2\n9,11,1\n2,0,2\n5,13,1\n3,0,2\nDONE\nTURN 4,0\nTAKEBACK 4,0\nEND\n";
    let answers = converse("gomoku", script);
    assert!(answers[0].starts_with("ERROR") && answers[3].starts_with("ERROR"), "{answers:?}");
    assert_eq!([&answers[1], &answers[2], &answers[4]], ["OK", "4,0", "OK"]);
}
