//! `qiju tables`, as its user sees it.

use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

use crate::folder::{Folder, board};

fn command(folder: &Folder, arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_qiju"));
    command.env_clear().current_dir(folder.folder()).arg("tables").args(arguments.split(' '));
    command
}

/// Gives what was printed, and then what was complained of.
fn run(folder: &Folder, arguments: &str) -> Result<String, String> {
    let output = command(folder, arguments).output().unwrap();
    let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    if output.status.success() { Ok(text) } else { Err(text) }
}

#[track_caller]
fn assert_has(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "{part:?} is not in:\n{text}");
    }
}

#[test]
fn tables_are_built_listed_and_verified() {
    let folder = Folder::empty();
    assert_has(&run(&folder, "verify --tables .").unwrap_err(), &["no tables"]);
    let built = run(&folder, "build KA-KN --tables .").unwrap();
    assert_has(built.lines().next().unwrap(), &["Tables to build in .: 2", "of memory", "of disk"]);
    assert_has(&run(&folder, "build KN-KA --tables .").unwrap(), &["Nothing to build"]);
    assert_has(
        &run(&folder, "list --tables .").unwrap(),
        &["KN-K ", "KN-KA ", "单马对单士", "Tables in .: 2"],
    );
    assert_eq!(run(&folder, "verify --tables .").unwrap(), "2 sound, 0 failed\n");
    assert_has(&run(&folder, "verify KR-K --tables .").unwrap_err(), &["no table for KR-K"]);
}

#[test]
fn the_default_folder_is_beside_the_database() {
    let folder = Folder::empty();
    run(&folder, "build KP-K --database data/games.db").unwrap();
    assert!(folder.path("data/qiju-tables/KP-K.qtb").exists());
    assert!(!folder.path("data/games.db").exists());
}

#[test]
fn what_cannot_be_built_is_refused_and_leaves_nothing() {
    let folder = Folder::empty();
    for (arguments, reason) in [
        ("build", "MATERIAL"),
        ("build KQ-K", "none of the letters"),
        ("build KA-KB", "needs no table"),
        ("build KRRNN-KRRNN", "too many positions"),
        ("build KR-KNAABB --memory 100", "MB of memory, and 100 MB can be had"),
        ("build KP-K --threads 0", "--threads"),
    ] {
        assert_has(&run(&folder, arguments).unwrap_err(), &[reason]);
    }
    assert_has(&run(&folder, "build --textbook --dry-run --memory 1").unwrap_err(), &["Tables to build"]);
    assert_has(&run(&folder, "build KR-K --dry-run").unwrap(), &["Tables to build"]);
    assert_eq!(folder.folder().read_dir().unwrap().count(), 0);
}

#[test]
fn a_damaged_table_is_named_and_built_again() {
    let folder = Folder::with("KN-KA");
    let sound = folder.read("KN-KA.qtb");
    let spoil =
        || folder.write("KN-KA.qtb", &[&sound[..sound.len() - 1], &[!sound[sound.len() - 1]]].concat());
    spoil();
    let failed = run(&folder, "verify --quick --tables .").unwrap_err();
    assert_has(&failed, &["KN-KA.qtb is damaged", "set aside", "1 sound, 1 failed"]);
    spoil();
    assert_has(
        &run(&folder, "build KN-KA --tables .").unwrap(),
        &["KN-KA.qtb is damaged", "Tables to build in .: 1"],
    );
    assert!(folder.read("KN-KA.qtb") == sound);
}

#[test]
fn a_build_goes_on_after_a_kill() {
    let folder = Folder::empty();
    let mut build = command(&folder, "build KR-KAABB --tables .").stdout(Stdio::piped()).spawn().unwrap();
    let mut lines = BufReader::new(build.stdout.take().unwrap()).lines();
    assert!(lines.any(|line| line.unwrap().starts_with("KR-KAB ")));
    build.kill().unwrap();
    build.wait().unwrap();

    let resumed = run(&folder, "build KR-KAABB --tables .").unwrap();
    assert!(!resumed.contains("KR-KAB "), "{resumed}");
    assert_eq!(run(&folder, "verify --quick --tables .").unwrap(), "9 sound, 0 failed\n");
    assert!(folder.read("KR-KAABB.qtb") == Folder::with("KR-KAABB").read("KR-KAABB.qtb"));
}

#[test]
fn the_engine_plays_from_the_tables_that_it_is_given() {
    let folder = Folder::with("KN-KA");
    let mut engine = Command::new(env!("CARGO_BIN_EXE_qiju"));
    engine
        .args(["engine", "xiangqi", "--tables"])
        .arg(folder.folder())
        .stdin(Stdio::piped())
        .stdout(Stdio::piped());
    let (mut engine, fen) = (engine.spawn().unwrap(), "9/9/3ak4/9/9/9/9/9/5K3/4N4 w");
    writeln!(engine.stdin.as_ref().unwrap(), "uci\nposition fen {fen}\ngo depth 1").unwrap();
    let heard = BufReader::new(engine.stdout.take().unwrap()).lines().map(Result::unwrap);
    let heard = String::from_iter(heard.take_while(|line| !line.starts_with("bestmove")));
    engine.wait().unwrap();
    let moves = folder.probe(&board(fen)).unwrap().plies().unwrap().div_ceil(2);
    assert_has(&heard, &[&format!("score mate {moves} ")]);
}
