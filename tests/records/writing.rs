//! The form of what we write, and what is said to be left out.

use std::time::Duration;

use qiju::record::{Evaluation, Format, Notes, Record, Tags, left_out_of_copy};
use qiju::rules::{Message, Notation};

use crate::read_one;

fn written(record: &Record, format: Format) -> (String, Vec<String>) {
    let written = format.write(record, Notation::Chinese).unwrap();
    (String::from_utf8_lossy(&written.bytes).into(), english(written.left_out))
}

fn english(messages: Vec<Message>) -> Vec<String> {
    messages.into_iter().map(|message| message.en).collect()
}

#[test]
fn chess_pgn_is_in_the_export_format() {
    let mut record =
        read_one("[White \"A\"]\n[ECO \"B20\"]\n[Date \"2024-3-9\"]\n\n1. e4! c5 ({Or} 1... e5?!) 1-0")
            .record;
    record.clocks.insert(1, Duration::from_millis(3_598_500));
    record.evaluations.extend([(1, Evaluation::Centipawns(-5)), (2, Evaluation::MateIn(-3))]);
    let wanted = "[Event \"?\"]\n[Site \"?\"]\n[Date \"2024.03.09\"]\n[Round \"?\"]\n[White \"A\"]\n[Black \"?\"]\n[Result \"1-0\"]\n\
        [ECO \"B20\"]\n\n1. e4 $1 {[%eval -0.05] [%clk 0:59:58.5]} 1... c5 {[%eval #-3]} ( {Or} 1... e5\n$6 ) 1-0\n\n";
    assert_eq!(written(&record, Format::Pgn).0, wanted);

    record.notes.comments.insert(0, "Many short words. ".repeat(20) + &"汉字".repeat(100));
    let (pgn, _) = written(&record, Format::Pgn);
    assert!(pgn.lines().all(|line| line.chars().count() < 80), "{pgn}");
    assert_eq!(read_one(pgn).record.notes.comments[&0], record.notes.comments[&0]);
}

#[test]
fn a_date_is_never_guessed() {
    for (date, pgn) in [
        ("2016年12月27日", "2016.12.27"),
        ("19940503", "1994.05.03"),
        ("01/02/2024", "2024.??.??"),
        ("09-08-01", "????.??.??"),
    ] {
        let (text, left_out) = written(&read_one(format!("[Date \"{date}\"]\n1. e4")).record, Format::Pgn);
        assert!(text.contains(&format!("[Date \"{pgn}\"]")) && left_out[0].contains("Date"), "{text}");
    }
}

#[test]
fn a_comment_before_a_variation_stays_there_or_is_said_to_move() {
    let record = read_one("1. 炮二平五 ({稳健} 1. 相三进五 {飞相})").record;
    assert_eq!(record.notes.variations[0].introduction.as_deref(), Some("稳健"));
    let moved = Format::Xqf.write(&record, Notation::Chinese).unwrap();
    assert_eq!(english(moved.left_out), ["Comments before a variation are put behind its first move: 1."]);
    assert_eq!(read_one(moved.bytes).record.notes.variations[0].comments[&1], "稳健\n飞相");
}

#[test]
fn a_format_or_a_copy_says_what_it_leaves_out() {
    let record = read_one("(;GM[4]EV[Cup]PB[A]RE[W+R];B[hh]TE[1]C[one](;W[ig])(;W[ih]C[two]))").record;
    let notes = [
        "Comments are left out: 2.",
        "Variations are left out: 1.",
        "Annotation glyphs, such as ! and ??, are left out: 1.",
    ];
    let psq = [&["These tags are left out: Event."][..], &notes, &["The result is left out."]].concat();
    assert_eq!(written(&record, Format::Psq).1, psq);

    let (whole, bare) = ((&record.tags, &record.notes), (&Tags::new(), &Notes::default()));
    assert_eq!(
        english(left_out_of_copy(whole, bare)),
        [&["These tags are left out: Black, Event."][..], &notes].concat()
    );
    let first_move = record.notes.clone().until(1);
    assert_eq!(
        english(left_out_of_copy(whole, (&record.tags, &first_move))),
        ["Comments are left out: 1.", "Variations are left out: 1."]
    );
    assert_eq!(left_out_of_copy(whole, whole), []);
}

#[test]
fn a_game_without_moves_keeps_its_result_and_gains_no_title() {
    let record = read_one("[Red \"甲\"]\n\n{two\nlines} 0-1").record;
    for format in [Format::Pgn, Format::Text, Format::Dhtmlxq] {
        let copy = read_one(written(&record, format).0).record;
        assert_eq!(Vec::from_iter(copy.tags), [("Red".into(), "甲".into()), ("Result".into(), "0-1".into())]);
    }
}
