//! PGN and pasted lists, as people save and type them.

use qiju::record::{Cause, Format, Hints};
use qiju::rules::{Notation, Variant};

use crate::{moves, read_one, read_with, refusal};

const PGN: &str =
    "[Red \"許銀川\"]\n[Result \"1/2-1/2\"]\n\n1. 炮二平五 馬８進７\n2. 馬二進三 車９平８\n1/2-1/2\n";
const LIST: &str = "1. C2=5 H8+7\n2. H2+3 R9=8\n";

#[test]
fn the_way_a_text_was_saved_changes_nothing() {
    let utf16 =
        |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect::<Vec<u8>>();
    for text in [PGN, LIST] {
        let forms: [Vec<u8>; 11] = [
            format!("\u{feff}{text}").into(),
            text.replace('\n', "\r\n").into(),
            text.replace('\n', "\r").into(),
            text.replace('\n', "\n\n  ").into(),
            text.replace('\n', " ").into(),
            text.to_lowercase().into(),
            format!("2024 年 第一局\nA fine game\n\n{text}").into(),
            utf16(&format!("\u{feff}{text}"), u16::to_le_bytes),
            utf16(&format!("\u{feff}{text}"), u16::to_be_bytes),
            encoding_rs::GB18030.encode(text).0.into(),
            encoding_rs::BIG5.encode(text).0.into(),
        ];
        let wanted = read_one(text).record;
        for (index, form) in forms.into_iter().enumerate() {
            let record = read_one(form).record;
            assert_eq!(
                (moves(&record).as_str(), record.result, record.tags.get("Red")),
                ("h2e2 h9g7 h0g2 i9h9", wanted.result, wanted.tags.get("Red")),
                "form {index}"
            );
        }
    }
    assert_eq!(read_one(b"[White \"R\xe9ti\"]\n\n1. Nf3 *").record.tags["White"], "Réti");
}

#[test]
fn legal_moves_decide_the_game_and_the_notation() {
    for (text, variant, wanted) in [
        ("炮二平五，马8进7。", Variant::Xiangqi, "h2e2 h9g7"),
        ("h2e2h9g7", Variant::Xiangqi, "h2e2 h9g7"),
        ("77477062", Variant::Xiangqi, "h2e2 h9g7"),
        ("1. P2-5 M8.7", Variant::Xiangqi, "h2e2 h9g7"),
        ("1. Che2 Hg7 2. c4", Variant::Xiangqi, "h2e2 h9g7 c3c4"),
        ("1. Che3 Hg8 2. Pc5", Variant::Xiangqi, "h2e2 h9g7 c3c4"),
        ("h3e3 h10g8", Variant::Xiangqi, "h2e2 h9g7"),
        ("e2e4 e7e5", Variant::Chess, "e2e4 e7e5"),
        ("1.e4 e5 2.Nf3", Variant::Chess, "e2e4 e7e5 g1f3"),
        ("1. h8 i9 2. j10", Variant::Gomoku, "h8 i9 j10"),
    ] {
        let record = read_one(text).record;
        assert_eq!((record.history.variant(), moves(&record).as_str()), (variant, wanted), "{text}");
    }
    let named = read_with("e2e4 e7e5", Hints { variant: Some(Variant::Renju), ..Hints::default() })
        .remove(0)
        .unwrap();
    assert_eq!(moves(&named.record), "e2 e4 e7 e5");
}

#[test]
fn a_bad_record_is_reported_and_the_rest_still_loads() {
    let text = "[Event \"a\"]\n\n1. e4 e5 2. Ke3 1-0\n\n[Event \"b\"]\n\n1. d4 {never closed\n\n[Event \"c\"]\n\n1. Nf3 oops 2. Nc3 *";
    let readings = read_with(text, Hints::default());
    let faults: Vec<_> = readings
        .into_iter()
        .map(|reading| reading.err().map(|failure| (failure.cause, failure.at.unwrap())))
        .collect();
    assert_eq!(
        faults,
        [
            Some((Cause::IllegalMove, (3, "Ke3".into()))),
            None,
            Some((Cause::UnreadableMove, (2, "oops".into())))
        ]
    );

    let kept = read_with(text, Hints { partial: true, ..Hints::default() }).remove(0).unwrap();
    assert_eq!(
        (moves(&kept.record).as_str(), kept.record.result, kept.warnings.len()),
        ("e2e4 e7e5", None, 1)
    );
}

#[test]
fn an_ambiguous_move_is_never_guessed() {
    let failure =
        read_with("3k5/9/9/9/R8/9/9/R8/9/4K4 w\n车九平八", Hints::default()).remove(0).err().unwrap();
    assert_eq!(failure.cause, Cause::AmbiguousMove);
}

#[test]
fn a_record_may_play_on_past_a_repetition() {
    assert_eq!(read_one("b0c2 b9c7 c2b0 c7b9 ".repeat(40)).record.history.ply(), 160);
}

#[test]
fn lists_without_tags_are_parted_where_their_numbers_start_again() {
    assert_eq!(read_with(format!("{LIST}\n{LIST}"), Hints::default()).len(), 2);
    assert!(read_with("Dear reader,\nthis is no game.", Hints::default()).is_empty());
}

#[test]
fn a_typing_error_in_a_list_is_refused_at_its_ply_and_never_passes_for_prose() {
    for typo in ["马二近三", "妈二进三", "马二三", "马进三", "马二进", "前马近三", "马二进叁", "红跳马"]
    {
        let list = format!("1. 炮二平五 马8进7\n2. {typo} 车9平8\n3. 兵七进一 卒7进1");
        let failure = read_with(list, Hints::default()).remove(0).err();
        assert_eq!(failure.and_then(|failure| failure.at), Some((3, typo.into())));
    }
    let annotated = read_one("标题：流行布局（上）\n车马冷着\n1. 炮二平五 马8进7\n马后炮\n2. 马二进三");
    assert_eq!((moves(&annotated.record).as_str(), annotated.warnings.len()), ("h2e2 h9g7 h0g2", 1));
    let stones = read_with("Piskvorky 15x15, 11:11, 0\n8,8,0\n9;9,0\n7,7,0\n", Hints::default()).remove(0);
    assert_eq!(stones.err().and_then(|failure| failure.at), Some((2, "9;9,0".into())));
    assert_eq!(refusal("Piskvorky 15x15, 11:11, 0\n8,8,0\n9;9,0\n").at, Some((2, "9;9,0".into())));
}

#[test]
fn moves_that_are_not_played_are_warned_of() {
    let whole = Format::Xqf.write(&read_one(LIST).record, Notation::Chinese).unwrap().bytes;
    for file in [
        "1. 炮二平五 马8进7\n此时也可走兵七进一，另有变化。".as_bytes(),
        b"1. e4 e5 {never closed 2. Nf3",
        b"1. e4 e5 1-0 2. Nf3",
        &whole[..whole.len() - 8],
    ] {
        assert_eq!(read_one(file).warnings.len(), 1, "{}", String::from_utf8_lossy(file));
    }
    read_one("1. 炮二平五 马8进7\n变②接主变第1回合\n18446744073709551615. … 马二进三");
}
