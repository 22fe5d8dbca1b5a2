//! Every format gives the same neutral record, and trees of any shape are safe.

use qiju::record::{Cause, GameResult, Hints, LARGEST_FILE, MOST_NODES, MOST_RECORDS};
use qiju::rules::{Side, Variant};

use crate::{moves, read_one, read_with, samples};

#[test]
fn every_xiangqi_format_gives_the_same_record() {
    let wanted = read_one(samples::PGN).record;
    assert_eq!(
        (wanted.notes.comments[&1].as_str(), wanted.notes.variations[0].moves[0].as_str()),
        ("当头炮", "h7e7")
    );
    for (index, sample) in samples::xiangqi().into_iter().enumerate() {
        let record = read_one(sample).record;
        assert_eq!(
            (moves(&record).as_str(), record.result),
            ("h2e2 h9g7", Some(GameResult::Win(Side::First))),
            "sample {index}"
        );
        assert_eq!(
            (&*record.tags["Red"], &*record.tags["Black"], &record.notes),
            ("甲", "乙", &wanted.notes),
            "sample {index}"
        );
    }
}

#[test]
fn every_gomoku_format_counts_its_points_its_own_way() {
    let records = samples::GOMOKU.map(|sample| read_one(sample).record);
    assert!(records.iter().all(|record| moves(record) == "h8 i9 h9"));
    assert_eq!(records[0].notes.comments[&2], "a ] b");
    assert_eq!((records[1].history.variant(), records[1].result), (Variant::GomokuExact, None));
    assert_eq!(records[2].history.size(), Some(20));
}

#[test]
fn a_bad_variation_is_left_out_with_a_warning() {
    let reading = read_one("1. e4 (1. d4 d5 2. Ke3) (1. c4) e5");
    assert_eq!(reading.record.notes.variations.len(), 1);
    assert!(reading.warnings[0].en.contains("Ply 3, Ke3"), "{:?}", reading.warnings);
}

#[test]
fn deep_nesting_needs_no_stack() {
    let pgn = format!("1. e4 {}", "(1. d4 ".repeat(50_000));
    assert_eq!(read_one(pgn).record.notes.variations.len(), 50_000);
    assert_eq!(moves(&read_one(format!("{};B[hh]", "(;".repeat(100_000))).record), "h8");
    assert!(
        read_with(format!("<ChineseChessRecord>{}", "<a b='/>'>".repeat(100_000)), Hints::default())[0]
            .is_err()
    );
}

#[test]
fn what_passes_a_limit_is_too_large() {
    let too_large = [
        format!("1. e4 {}", "(d4)".repeat(MOST_NODES)).into_bytes(),
        "(;B[hh])".repeat(MOST_RECORDS + 1).into_bytes(),
        samples::packed(&vec![0; LARGEST_FILE + 1]),
    ];
    for bytes in too_large {
        assert_eq!(
            read_with(bytes, Hints::default()).remove(0).err().map(|failure| failure.cause),
            Some(Cause::TooLarge)
        );
    }
}
