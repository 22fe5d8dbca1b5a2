//! `qiju engine`, as boards and tournament managers talk to it.

use std::io::{BufRead, BufReader, Lines, Write};
use std::process::{Child, ChildStdout, Command, Stdio};

const MATE_IN_ONE: &str = "position startpos moves f2f3 e7e5 g2g4";
const FREE_CHARIOT: &str = "position fen 3k5/9/9/9/9/9/9/9/r2R5/4K4 b - - 0 1";

struct Engine {
    child: Child,
    output: Lines<BufReader<ChildStdout>>,
}

impl Engine {
    fn of(variant: &str) -> Engine {
        Engine::run(Command::new(env!("CARGO_BIN_EXE_qiju")).args(["engine", variant]))
    }

    fn run(command: &mut Command) -> Engine {
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        Engine { output: BufReader::new(child.stdout.take().unwrap()).lines(), child }
    }

    /// Sends a script, and reads up to and with the first line that begins with `last`.
    fn ask(&mut self, script: &str, last: &str) -> Vec<String> {
        writeln!(self.child.stdin.as_mut().unwrap(), "{script}").unwrap();
        let mut heard: Vec<String> = Vec::new();
        while heard.last().is_none_or(|line| !line.starts_with(last)) {
            heard.push(self.output.next().unwrap_or_else(|| panic!("no {last} in {heard:?}")).unwrap());
        }
        heard
    }

    /// All that it says to a last script, without its introduction and the lines that it considers.
    fn conclude(mut self, script: &str) -> Vec<String> {
        self.child.stdin.take().unwrap().write_all(script.as_bytes()).unwrap();
        let is_aside =
            |line: &str| line.starts_with("id ") || line.starts_with("option ") || line.contains(" pv ");
        self.output.by_ref().map(Result::unwrap).filter(|line| !is_aside(line)).collect()
    }
}

impl Drop for Engine {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}

fn converse(variant: &str, script: &str) -> Vec<String> {
    Engine::of(variant).conclude(script)
}

/// The moves of the answers, without those to ponder on.
fn best_moves(variant: &str, script: &str) -> Vec<String> {
    let best = |line: &String| Some(line.strip_prefix("bestmove ")?.split(' ').next()?.to_owned());
    converse(variant, script).iter().filter_map(best).collect()
}

fn has_answer(lines: &[String]) -> bool {
    lines.iter().any(|line| line.contains("bestmove"))
}

#[test]
fn uci_plays_chess_and_never_answers_for_a_position_that_it_could_not_read() {
    let script = format!(
        "uci\nisready\n{MATE_IN_ONE}\ngo depth 3\ngo infinite\nstop\nposition startpos moves e2e5\ngo depth 1\nposition e2e4\ngo depth 1\n"
    );
    let answers = converse("chess", &script);
    assert_eq!(answers[..4], ["uciok", "readyok", "bestmove d8h4", "bestmove d8h4"]);
    assert!(
        answers[4].starts_with("info string Ply 1") && answers[6].starts_with("info string"),
        "{answers:?}"
    );
    assert_eq!([&answers[5], &answers[7]], ["bestmove 0000"; 2]);
}

#[test]
fn ucci_plays_xiangqi() {
    let answers =
        converse("xiangqi", &format!("ucci\r\n{FREE_CHARIOT}\ngo nodes 500\ngo time 60 increment 1\nquit\n"));
    assert!(answers[1..3].iter().all(|answer| answer.starts_with("bestmove a1d1")), "{answers:?}");
    assert_eq!([&answers[0], &answers[3]], ["ucciok", "bye"]);
}

#[test]
fn threads_and_hash_are_offered_and_any_value_is_survived() {
    for (protocol, names, [before, between]) in
        [("uci", ["Threads", "Hash"], ["name ", " value"]), ("ucci", ["threads", "hashsize"], ["", ""])]
    {
        let mut engine = Engine::of("xiangqi");
        let offered = engine.ask(protocol, &format!("{protocol}ok")).join("\n");
        for value in ["3", "1", "0", "-1", "many"] {
            let set = names.map(|name| format!("setoption {before}{name}{between} {value}\n")).concat();
            let heard = engine.ask(&format!("{set}isready\n{FREE_CHARIOT}\ngo depth 6"), "bestmove");
            assert!(heard[heard.len() - 1].starts_with("bestmove a1d1"), "{heard:?}");
        }
        assert!(names.iter().all(|name| offered.contains(&format!("{name} type spin"))), "{offered}");
    }
    let script = "START 15\nINFO thread_num 3\nINFO max_memory 1\nINFO timeout_turn 50\nINFO time_left 900\nBOARD\n0,0,2\n9,9,1\n1,0,2\n9,11,1\n2,0,2\n5,13,1\n3,0,2\nDONE\n";
    assert_eq!(converse("gomoku", script), ["OK", "4,0"]);
}

#[test]
fn unknown_words_are_passed_over_and_any_line_end_will_do() {
    assert_eq!(
        converse("chess", "joho \t isready\risready\r\nregister later\njoho\n"),
        ["readyok", "readyok", "info string unknown command joho"]
    );
}

#[test]
fn a_side_without_a_move_gives_its_score() {
    let mated = format!("{MATE_IN_ONE} d8h4\ngo depth 1\n");
    assert_eq!(converse("chess", &mated), ["info depth 0 score mate 0", "bestmove 0000"]);
    let stalemated = "position fen k7/8/1Q6/8/8/8/8/K7 b - - 0 1\ngo depth 1\n";
    assert_eq!(converse("chess", stalemated), ["info depth 0 score cp 0", "bestmove 0000"]);
    let mated = "ucci\nposition fen 3k5/9/9/9/9/9/9/9/3R5/4K4 b\ngo depth 1\n";
    assert_eq!(converse("xiangqi", mated), ["ucciok", "info depth 0 score -10000", "nobestmove"]);
}

#[test]
fn a_coming_mate_is_counted_for_either_side() {
    let position = "position fen 4k4/R8/9/9/9/9/9/9/1R7/3K5";
    for (protocol, turn, score) in
        [("uci", "w", "mate 1"), ("ucci", "w", "9999"), ("uci", "b", "mate -1"), ("ucci", "b", "-9998")]
    {
        let heard =
            Engine::of("xiangqi").ask(&format!("{protocol}\n{position} {turn}\ngo depth 4"), "bestmove");
        assert!(heard[heard.len() - 2].contains(&format!(" score {score} ")), "{heard:?}");
    }
}

#[test]
fn searchmoves_leaves_out_the_other_moves_even_a_mate() {
    let script = format!(
        "{MATE_IN_ONE}\ngo searchmoves a7a6 nodes 5000\ngo depth 2 searchmoves a7a6 d8h4\ngo depth 1 searchmoves 0000\ngo depth 1\n"
    );
    assert_eq!(best_moves("chess", &script), ["a7a6", "d8h4", "0000", "d8h4"]);
}

#[test]
fn banned_moves_are_not_played_until_the_next_position() {
    let script = format!(
        "ucci\n{FREE_CHARIOT}\nbanmoves a1d1\ngo depth 3\n{FREE_CHARIOT}\ngo depth 3\nposition startpos\nbanmoves h2e2 b2e2\ngo depth 1 searchmoves h2e2 a0a1\n"
    );
    let answers = converse("xiangqi", &script);
    assert_eq!(answers[1], "nobestmove", "taking the chariot is the only way out of check");
    assert_eq!(best_moves("xiangqi", &script), ["a1d1", "a0a1"]);
}

#[test]
fn an_idle_engine_answers_stop_in_ucci_alone() {
    assert_eq!(converse("xiangqi", "uci\nstop\nponderhit\nisready\n"), ["uciok", "readyok"]);
    let mut engine = Engine::of("xiangqi");
    engine.ask("ucci\nstop", "nobestmove");
    engine.ask("go depth 1", "bestmove");
    let answers = engine.conclude("stop\ngo depth infinite\nstop\n");
    assert!(
        answers.len() == 2 && answers[0] == "nobestmove" && answers[1].starts_with("bestmove"),
        "{answers:?}"
    );
}

#[test]
fn a_pondering_search_uses_none_of_its_time_and_goes_on_after_the_hit() {
    let mut engine = Engine::of("chess");
    assert!(engine.ask("uci", "uciok").iter().any(|line| line.starts_with("option name Ponder ")));
    // With no time at all, an ordinary search would end after the first depth.
    assert!(!has_answer(&engine.ask("position startpos\ngo ponder wtime 0 btime 0", "info depth 9 ")));
    let answer = engine.ask("ponderhit", "bestmove").pop().unwrap();
    assert!(matches!(answer.split(' ').collect::<Vec<_>>()[..], ["bestmove", _, "ponder", _]), "{answer}");

    let heard = engine.ask("ucinewgame\ngo ponder depth 11\nponderhit", "bestmove");
    assert!(heard[heard.len() - 2].starts_with("info depth 11 "), "{heard:?}");
}

#[test]
fn a_search_that_is_told_to_wait_keeps_even_a_mate_to_itself() {
    for (go, release) in [("ponder", "ponderhit"), ("ponder", "stop"), ("infinite", "stop")] {
        let mut engine = Engine::of("chess");
        assert!(!has_answer(&engine.ask(&format!("{MATE_IN_ONE}\ngo {go} depth 1"), "info depth 1 ")));
        assert_eq!(engine.ask("isready", "readyok"), ["readyok"]);
        assert_eq!(engine.ask(release, "bestmove").last().unwrap(), "bestmove d8h4");
        assert_eq!(engine.conclude("isready\n"), ["readyok"]);
    }
}

#[test]
fn in_batch_mode_quit_waits_for_the_search() {
    let heard = Engine::of("xiangqi").ask("ucci\nsetoption batch true\ngo depth 8\nquit", "bye");
    assert!(heard[heard.len() - 3].starts_with("info depth 8 "), "{heard:?}");
}

#[test]
fn options_are_read_in_any_case() {
    let castling = "position fen 4rkr1/4p1p1/8/8/8/8/8/4K2R w K - 0 1\ngo depth 2 searchmoves e1g1 e1h1\n";
    let script = format!("{castling}setoption name uci_CHESS960 value True\n{castling}");
    assert_eq!(best_moves("chess", &script), ["e1g1", "e1h1"]);
}

#[test]
fn a_null_move_passes_the_turn_unless_in_check() {
    let script = "position startpos moves f2f3 e7e5 0000 0000 g2g4\ngo depth 2\nposition startpos moves e2e4 f7f6 d1h5 0000\ngo depth 1\n";
    assert_eq!(best_moves("chess", script), ["d8h4", "0000"]);
    let script = "position startpos moves 0000\ngo depth 1 searchmoves h2e2 h7e7\n";
    assert_eq!(best_moves("xiangqi", script), ["h7e7"]);
}

#[test]
fn moves_go_on_where_our_referee_would_have_ended_the_game() {
    let bare =
        "position fen k7/8/8/8/8/8/1r6/KN6 w - - 0 1 moves a1b2 a8a7 b1c3\ngo depth 3 searchmoves a7a8\n";
    assert_eq!(best_moves("chess", bare), ["a7a8"]);
    let bare = "position fen 3k5/9/9/9/9/9/9/9/4r4/4K4 w - - 0 1 moves e0e1 d9d8 e1e0\ngo depth 3 searchmoves d8d9\n";
    assert_eq!(best_moves("xiangqi", bare), ["d8d9"]);
    let shuffle = "g1f3 g8f6 f3g1 f6g8 ".repeat(600);
    assert_eq!(
        best_moves("chess", &format!("position startpos moves {shuffle} f2f3 e7e5 g2g4\ngo depth 2\n")),
        ["d8h4"]
    );
}

#[test]
fn gomocup_blocks_a_four_and_refuses_what_it_cannot_play() {
    let script = "START 30\nSTART 15\nINFO timeout_turn 200\nBOARD\n0,0,2\n9,9,1\n1,0,2\n9,11,1\n2,0,2\n5,13,1\n3,0,2\nDONE\nTURN 4,0\nTAKEBACK 4,0\nTAKEBACK 4,0\nBOARD\n1,1\nDONE\nSWAP2BOARD\n7,7\nDONE\nEND\n";
    let answers = converse("gomoku", script);
    let kinds: Vec<_> = answers.iter().filter_map(|answer| answer.split(' ').next()).collect();
    assert_eq!(kinds, ["ERROR", "OK", "4,0", "ERROR", "OK", "ERROR", "ERROR", "UNKNOWN"]);
}

#[test]
fn in_a_continuous_game_spent_stones_count_for_nobody() {
    let row = |row: u8, columns: std::ops::Range<u8>, field: u8| -> String {
        columns.map(|column| format!("{column},{row},{field}\n")).collect()
    };
    // Taken for ours, the stone on 3,0 would let 4,0 win; taken for theirs, the one on 3,2 would call for 4,2.
    let spent = row(0, 0..3, 1) + "3,0,3\n" + &row(2, 0..3, 2) + "3,2,3\n";
    let script = format!(
        "START 15\nINFO rule 2\nINFO timeout_turn 50\nBOARD\n{spent}{}DONE\nTURN 3,2\n",
        row(9, 0..4, 2)
    );
    assert_eq!(converse("gomoku", &script), ["OK", "4,9", "ERROR that point is taken"]);
    let last_point: String = (0..4).map(|full| row(full, 0..5, 3)).chain([row(4, 0..4, 3)]).collect();
    assert_eq!(converse("gomoku", &format!("START 5\nBOARD\n{last_point}DONE\n")), ["OK", "4,4"]);
}

#[test]
fn a_rule_that_we_do_not_play_is_complained_of_when_a_move_is_asked_for() {
    for rule in [8, 9, 16] {
        let script = format!("INFO rule {rule}\nSTART 15\nINFO timeout_turn 0\nBEGIN\nINFO rule 1\nBEGIN\n");
        let answers = converse("gomoku", &script);
        assert!(answers.len() == 3 && answers[1].starts_with("ERROR"), "{answers:?}");
        assert_eq!([&answers[0], &answers[2]], ["OK", "7,7"]);
    }
    let answers =
        converse("gomoku", "START 15\nINFO timeout_turn 0\nINFO rule 8\nTURN 7,7\nINFO rule 0\nTURN 7,7\n");
    assert!(answers[1].starts_with("ERROR caro") && !answers[2].starts_with("ERROR"), "{answers:?}");
}

#[cfg(unix)]
#[test]
fn under_a_gomocup_name_the_program_plays() {
    let folder = tempfile::TempDir::new().unwrap();
    let path = folder.path().join("pbrain-qiju");
    std::os::unix::fs::symlink(env!("CARGO_BIN_EXE_qiju"), &path).unwrap();
    // Were it to serve instead, this address would end it.
    let engine = Engine::run(Command::new(path).current_dir(folder.path()).env("QIJU_LISTEN", "nowhere"));
    assert_eq!(engine.conclude("START 20\r\nINFO timeout_turn 0\r\nBEGIN\r\nEND\r\n"), ["OK", "10,9"]);
}
