//! Runs the curl commands of the manual as they are written.

use std::process::Command;

use crate::support::{Database, Process};

/// The fenced blocks of a page that are in one language.
fn blocks<'a>(page: &'a str, language: &'a str) -> impl Iterator<Item = &'a str> {
    page.split("```")
        .skip(1)
        .step_by(2)
        .filter_map(move |block| block.strip_prefix(language)?.strip_prefix('\n'))
}

/// Runs a page's curl blocks in one shell, and looks for each line of its `text` blocks in what they print.
fn walk_through(page: &str) {
    walk_through_with(page, &[]);
}

/// With files that the page takes its reader to have.
fn walk_through_with(page: &str, files: &[(&str, Vec<u8>)]) {
    if Command::new("curl").arg("--version").output().is_err() {
        assert!(std::env::var_os("CI").is_none(), "CI must have curl");
        return eprintln!("skipped: curl is not installed");
    }
    let database = Database::file();
    files.iter().for_each(|(name, bytes)| std::fs::write(database.folder.path().join(name), bytes).unwrap());
    let server = Process::guarded(&database);
    let script: String = blocks(page, "sh").filter(|block| block.contains("curl")).collect();
    let script = script.replace("localhost:8080", &server.address().to_string());
    let mut shell = Command::new("sh");
    let output = shell
        .args(["-ec", &script])
        .current_dir(database.folder.path())
        .env("no_proxy", "*")
        .output()
        .unwrap();
    let printed = String::from_utf8_lossy(&output.stdout);
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));

    let shown: Vec<&str> = blocks(page, "text").flat_map(str::lines).collect();
    assert!(!shown.is_empty());
    for part in shown.iter().flat_map(|line| line.split('…')) {
        assert!(printed.contains(part.trim()), "`{part}` is not in\n{printed}");
    }
    let errors = |text: &str| text.matches(r#""code":"#).count();
    assert_eq!(errors(&printed), errors(&shown.concat()), "{printed}");
}

#[test]
fn the_readme_is_true() {
    walk_through(include_str!("../../README.md"));
}

#[test]
fn the_chinese_quick_start_is_true() {
    walk_through(include_str!("../../docs/quickstart.zh.md"));
}

#[test]
fn the_front_end_guide_is_true() {
    walk_through(include_str!("../../docs/front-end.md"));
}

#[test]
fn the_teachers_guide_is_true() {
    walk_through(include_str!("../../docs/problems.md"));
}

#[test]
fn the_organisers_guides_are_true() {
    walk_through(include_str!("../../docs/tournaments.md"));
    walk_through(include_str!("../../docs/tournaments.zh.md"));
}

#[test]
fn the_coachs_guide_is_true() {
    let game = |red, moves| format!("[Red \"{red}\"]\n[Date \"19980507\"]\n\n1. 炮二平五 {moves}\n\n");
    let masters = crate::archives::zip(&[
        ("全国个人赛/1998.pgn", (game("許銀川", "马8进7 1-0") + &game("呂欽", "马8进7 1/2-1/2")).as_bytes()),
        ("五羊杯/1998.pgn", game("許銀川", "炮8平5 1-0").as_bytes()),
    ]);
    walk_through_with(include_str!("../../docs/database.md"), &[("masters.zip", masters)]);
}
