//! Chinese, WXF and ICCS notation.

use qiju::rules::{Fault, MoveError, Notation};

use crate::drawn::Start;
use crate::xiangqi::{OPENING, from};

fn written(start: Start, moves: &str, notation: Notation) -> String {
    let moves = start.after(moves).moves(notation);
    moves.iter().map(|facts| facts.notation.as_str()).collect::<Vec<_>>().join(" ")
}

#[test]
fn each_notation_counts_files_from_the_movers_right() {
    let moves = "h2e2 h9g7 f0e1 a9a8";
    assert_eq!(written(OPENING, moves, Notation::Chinese), "炮二平五 马8进7 仕四进五 车1进1");
    assert_eq!(written(OPENING, moves, Notation::Traditional), "炮二平五 馬8進7 仕四進五 車1進1");
    assert_eq!(written(OPENING, moves, Notation::Wxf), "C2=5 H8+7 A4+5 R1+1");
}

#[test]
fn every_common_spelling_is_read() {
    for text in ["h2e2", "H2-E2", "炮二平五", "砲二平五", "炮２平５", "C2=5", "c2.5", "炮二平五!"]
    {
        assert_eq!(written(OPENING, text, Notation::Iccs), "h2e2", "{text}");
    }
}

#[test]
fn stacked_pieces_are_named_by_their_place() {
    let two = from("3k5/9/9/9/R8/9/9/R8/9/4K4 w");
    assert_eq!(written(two, "a5b5", Notation::Chinese), "前车平八");
    assert_eq!(written(two, "后车退一", Notation::Wxf), "R--1");
    let three = from("3k5/9/6P2/6P2/6P2/9/9/9/9/4K4 w");
    assert_eq!(written(three, "g6h6", Notation::Chinese), "中兵平二");
    let two_files = from("3k5/9/9/2P3P2/2P3P2/9/9/9/9/4K4 w");
    assert_eq!(written(two_files, "前七平八", Notation::Chinese), "三兵平八");
}

#[test]
fn a_file_shared_by_two_pieces_is_ambiguous_only_if_both_can_move() {
    let two = from("3k5/9/9/9/R8/9/9/R8/9/4K4 w");
    let MoveError::Ambiguous(candidates) = two.error("车九平八") else {
        panic!("it should be ambiguous")
    };
    assert_eq!(candidates.iter().map(|one| one.text.as_str()).collect::<Vec<_>>(), ["a2b2", "a5b5"]);
    assert_eq!(written(two, "车九进四", Notation::Iccs), "a5a9");
}

#[test]
fn a_readable_but_illegal_move_is_explained() {
    assert_eq!(OPENING.fault("马八进六"), (Fault::HorseLegBlocked, "c0".into()));
    assert_eq!(OPENING.fault("车五进一").0, Fault::NoPiece);
    assert!(matches!(OPENING.error("Nf3"), MoveError::Unreadable(_)));
}
