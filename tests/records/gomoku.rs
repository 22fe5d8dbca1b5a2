//! Gomoku's records, as its programs and contests write them.

use qiju::record::{Cause, Format, GameResult, Hints};
use qiju::rules::{Notation, Side, Variant};

use crate::{moves, read_one, read_with, refusal, samples};

const WHITE_WINS: Option<GameResult> = Some(GameResult::Win(Side::Second));

#[test]
fn playok_names_the_game_by_a_number_and_the_choice_of_colour_by_a_word() {
    let reading =
        read_one("[Black \"a\"]\n[White \"b\"]\n[GameType \"61,19\"]\n\n1. e4 e5 2. d4 white 3. -- d5 0-1");
    let history = &reading.record.history;
    assert_eq!((history.variant(), history.size()), (Variant::Gomoku, Some(19)));
    assert_eq!((moves(&reading.record).as_str(), reading.record.result), ("e4 e5 d4 d5", WHITE_WINS));
    assert_eq!(reading.warnings, []);
}

#[test]
fn a_contests_record_has_its_header_and_its_marks() {
    let record = read_one(samples::GOMOKU[4]).record;
    assert_eq!(
        ["Black", "White", "Date", "Site", "Event"].map(|name| &*record.tags[name]),
        ["甲", "乙", "2021.05.02", "某地", "某赛"]
    );
    assert_eq!((record.result, record.notes.glyphs), (WHITE_WINS, [(2, vec![1])].into()));
    assert_eq!(read_with(samples::GOMOKU[4].repeat(3), Hints::default()).len(), 3);
    assert_eq!(refusal("{[C5][a][b];B(H,8);B(H,9)}").at, Some((2, "B(H,9)".into())));
    assert_eq!(refusal("{[C6][a][b];B(J,10);W(I,9);W(I,8)}").cause, Cause::UnreadableRecord);
}

#[test]
fn passes_may_only_end_a_game() {
    for passes in [";B[];W[]", ";B[tt]"] {
        let reading = read_one(format!("(;GM[4]SZ[15];B[hh];W[ig]{passes})"));
        assert_eq!((moves(&reading.record).as_str(), reading.warnings.len()), ("h8 i9", 1));
    }
    assert_eq!(refusal("(;GM[4];B[hh];W[];B[ig])").at, Some((2, "W[]".into())));
    assert_eq!(moves(&read_one("(;GM[4]SZ[20];B[tt])").record), "t1");
}

#[test]
fn a_set_up_takes_rectangles_erasures_and_long_names() {
    let record = read_one(
        "(;FF[3]SiZe[5:5]PlayerBlack[甲]AddBlack[aa:bb];AddEmpty[ab]AddWhite[ee:ce];Black[cc]Comment[好])",
    )
    .record;
    assert_eq!(record.history.start_fen(), "bb3/1b3/5/5/2www b");
    assert_eq!(
        (moves(&record).as_str(), &*record.tags["Black"], &*record.notes.comments[&1]),
        ("c3", "甲", "好")
    );
}

#[test]
fn dates_times_labels_and_judgements_come_out_of_sgf_as_they_went_in() {
    let text = "(;GM[4]FF[4]CA[UTF-8]SZ[15]RU[Freestyle]DT[2003-10]TM[600]OT[5 fischer]RE[W+T];B[hh]TE[2]C[c]LB[ig:A][ii:花])\n";
    let reading = read_one(text);
    let record = &reading.record;
    assert_eq!((&*record.tags["Date"], &*record.tags["TimeControl"]), ("2003.10.??", "600+5"));
    assert_eq!(
        (&*record.notes.comments[&1], &record.notes.glyphs[&1]),
        ("c\n[%label i9 A]\n[%label i7 花]", &vec![3])
    );
    let written = Format::Sgf.write(record, Notation::Chinese).unwrap();
    assert_eq!(
        (String::from_utf8(written.bytes).unwrap().as_str(), written.left_out, reading.warnings),
        (text, vec![], vec![])
    );
    assert!(read_one("(;GM[4];B[hh]TR[ii])").warnings[0].en.contains("TR"));
}

#[test]
fn go_is_refused_and_gomoku_under_gos_number_is_not() {
    for go in [
        "(;GM[1]SZ[19]KM[6.5];B[pd];W[qf])",
        "(;SZ[19];B[pd];W[dp];B[pp];W[dd])",
        "(;GM[1]SZ[9]RE[B+3.5];B[ee];W[ec])",
    ] {
        assert!(refusal(go).message.en.contains("game of Go"), "{go}");
        assert!(read_with(go, Hints { variant: Some(Variant::Gomoku), ..Hints::default() })[0].is_ok());
    }
    assert_eq!(refusal("(;GM[2]SZ[8];B[fe])").cause, Cause::UnreadableRecord);
    let five = "(;GM[1]SZ[19]KM[6.5];B[ja];W[aa];B[jb];W[ab];B[jc];W[ac];B[jd];W[ad];B[je])";
    for gomoku in ["(;GM[1]SZ[15]KM[6.5]RU[Japanese];B[hh])", "(;GM[1]SZ[19];B[jj];W[ji])", five] {
        assert_eq!(read_one(gomoku).record.history.variant(), Variant::Gomoku);
    }
    let mislabelled = encoding_rs::GBK.encode("(;GM[1]CA[UTF-8]SZ[15]PB[五子棋爱好者];B[hh]C[天元开局])").0;
    assert_eq!(read_one(mislabelled).record.tags["Black"], "五子棋爱好者");
}

#[test]
fn a_foul_that_ends_a_renju_record_wins_it_for_white() {
    let two_threes = "(;GM[4]RU[Renju];B[hh];W[aa];B[ih];W[ca];B[jf];W[ea];B[jg];W[ga];B[jh]";
    let reading = read_one(format!("{two_threes})"));
    assert_eq!((reading.record.history.ply(), reading.record.result), (9, WHITE_WINS));
    assert!(reading.warnings[0].en.contains("two open threes"), "{:?}", reading.warnings);
    assert_eq!(refusal(format!("{two_threes};W[ia])")).cause, Cause::IllegalMove);
}
