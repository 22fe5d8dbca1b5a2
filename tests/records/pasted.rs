//! Text as people paste it from books, forums and engines.

use qiju::record::{Cause, GameResult, Hints};
use qiju::rules::{Side, Variant};

use crate::{moves, read_one, read_with, refusal};

const RED_WINS: Option<GameResult> = Some(GameResult::Win(Side::First));
const ENDING: &str = "7k/6pp/8/8/8/8/3P4/1R2K3 w - -";

#[track_caller]
fn assert_moves(texts: &[&str], wanted: &str) {
    for text in texts {
        assert_eq!(moves(&read_one(text).record), wanted, "{text}");
    }
}

#[test]
fn piece_letters_are_read_in_the_one_language_that_has_them_all() {
    let game = [
        "1. d4 d5 2. Cf3 Af5 3. Rd2 Dd7 4. Tg1",
        "1. d4 d5 2. Cf3 Ff5 3. Rd2 Dd7 4. Tg1",
        "1. d4 d5 2. Sf3 Lf5 3. Kd2 Dd7 4. Tg1",
        "1. d4 d5 2. Pf3 Lf5 3. Kd2 Dd7 4. Tg1",
        "1. d4 d5 2. Кf3 Сf5 3. Крd2 Фd7 4. Лg1",
        "1. d4 d5 2. 马f3 象f5 3. 王d2 后d7 4. 车g1",
        "1. Pd4 Pd5 2. Nf3 Bf5 3. Kd2 Qd7 4. Rg1",
    ];
    assert_moves(&game, "d2d4 d7d5 g1f3 c8f5 e1d2 d8d7 h1g1");
    assert_moves(&["1. e4 e5 2. Pf3", "1. e4 e5 2. Cf3"], "e2e4 e7e5 g1f3");
    assert_moves(&["8/P6k/8/8/8/8/8/4K3 w\n1. a8=D Rg6"], "a7a8q h7g6");
    assert_eq!(refusal("1. e4 e5 2. Cc3 Qe7").at, Some((3, "Cc3".into())));
    assert!(refusal("1. e4 e5 2. Sf3 Lb3").message.en.contains("K D T L S"));
    // S is a knight in German and a bishop in Czech, and both can go there.
    assert_eq!(refusal("1. e4 e5 2. Se2").cause, Cause::AmbiguousMove);
}

#[test]
fn a_start_is_found_however_it_is_written() {
    for header in
        ["[FEN #]", "[fen '#']", "[FEN \"#\"", "［FEN “#”］", "FEN: #", "Play from #", "position fen #"]
    {
        let record = read_one(format!("{}\n1. d4 h6", header.replace('#', ENDING))).record;
        assert_eq!(record.history.start_fen(), format!("{ENDING} 0 1"), "{header}");
    }
    assert_eq!(read_one("[Event A b]\n[PlyCount 1]\n1. d4").record.tags["PlyCount"], "1");
    for text in ["[SetUp \"1\"]\n\n1. d4 h6".into(), format!("{{{ENDING}}} 1. d4 h6"), "21. d4 h6".into()] {
        assert_eq!(read_one(&text).warnings.len(), 1, "{text}");
    }
}

#[test]
fn an_engines_lines_and_epd_are_records() {
    let lines =
        [format!("position fen {ENDING} 0 1 moves d2d4 h7h6"), format!("[FEN \"{ENDING} moves d2d4\"]\nh6")];
    assert_moves(
        &[&lines[0], &lines[1], "position startpos moves d2d4 h7h6", "position startpos\nmoves d2d4 h7h6"],
        "d2d4 h7h6",
    );
    assert_moves(&["position startpos moves h2e2 h9g7"], "h2e2 h9g7");
    let suite =
        read_with(format!("{ENDING} bm Rb8#; id \"a; b\";\n{ENDING} hmvc 3; fmvn 9;"), Hints::default());
    let [first, second] = [0, 1].map(|index| &suite[index].as_ref().unwrap().record);
    assert_eq!(
        (first.history.ply(), &*first.tags["Title"], &*first.notes.comments[&0]),
        (0, "a; b", "bm Rb8#")
    );
    assert_eq!(second.history.fen(), format!("{ENDING} 3 9"));
}

#[test]
fn a_shuffled_start_keeps_its_castling_rights() {
    for rights in ["KQkq", "HEhe"] {
        let history =
            read_one(format!("[FEN \"bnqbrknr/pppppppp/8/8/8/8/PPPPPPPP/BNQBRKNR w {rights} -\"]\n1. e4"))
                .record
                .history;
        assert_eq!((history.variant(), history.fen().split(' ').nth(2)), (Variant::Chess960, Some("KQkq")));
    }
    let usual_castling = "[FEN \"rbbqknnr/pppppppp/8/8/8/8/PPPPPPPP/RBBQKNNR w KQkq -\"]\n1. e4";
    assert_eq!(read_one(usual_castling).record.history.variant(), Variant::Chess960);
    let stale = read_one("[FEN \"r3k2r/8/8/8/8/8/8/R2K3R w KQkq -\"]\n*");
    assert_eq!((stale.record.history.variant(), stale.warnings.len()), (Variant::Chess, 1));
}

#[test]
fn two_zeros_are_castling_unless_they_are_the_result() {
    let opening = "1. Nf3 Nf6 2. g3 g6 3. Bg2 Bg7";
    for (text, plies) in [
        (format!("{opening} 4. 0–0 0-0"), 8),
        (format!("[Result \"0-0\"]\n{opening} 4. 0-0 0–0"), 7),
        (format!("{opening} 0-0"), 6),
    ] {
        let record = read_one(&text).record;
        assert_eq!((record.history.ply(), record.result), (plies, None), "{text}");
    }
}

#[test]
fn results_are_read_in_any_typography() {
    for result in ["1–0", "1 - 0", "1:0", "１－０", "（红胜）", "(1−0)", "【红方胜】", "黑方认负"]
    {
        assert_eq!(read_one(format!("1.炮二平五 马8进7 {result}")).record.result, RED_WINS, "{result}");
    }
    for result in ["½–½", "1/2—1/2", "½:½", "0.5-0.5", "（和棋）"] {
        assert_eq!(read_one(format!("1.e4 e5 {result}")).record.result, Some(GameResult::Draw), "{result}");
    }
    assert_eq!(read_one("1. h8 i9 2. j10 黑胜").record.result, RED_WINS, "black moves first in gomoku");
    assert_eq!(read_one("[Result \"1-0\"]\n1. e4 0-1").warnings.len(), 1);
}

#[test]
fn signs_are_kept_as_glyphs() {
    let notes = read_one("1. e4! c5?! = 2. Nf3+= d6 $6 ∞ 3. d4N (⌓3. c3 -+) cxd4± 4. Nxd4+-").record.notes;
    let wanted = [
        (1, vec![1]),
        (2, vec![6, 10]),
        (3, vec![14]),
        (4, vec![6, 13]),
        (5, vec![146]),
        (6, vec![16]),
        (7, vec![18]),
    ];
    assert_eq!(notes.glyphs, wanted.into());
    assert_eq!(notes.variations[0].glyphs, [(5, vec![142, 19])].into());
    assert_moves(&["8/P6k/8/8/8/8/7P/4K3 w\n1. a8N"], "a7a8n");
}

#[test]
fn forums_write_a_list_in_many_ways() {
    let lists = [
        "1.兵三进一 卒3进1;2.马二进三;马2进3;",
        "[Red \"甲\"]\n1.兵三进一 卒3进1;2.马二进三 马2进3",
        "1、兵三进一　卒３进１　2、马二进三　马２进３",
        "第1回合 红：兵三进一 黑：卒3进1\n第二回合 红：马二进三 黑：马2进3",
        "红方：兵三进一\n黑方：卒3进1\n红方：马二进三\n黑方：马2进3",
        "（1）兵 三 进 一 卒 3 进 1（2）马二进三 马2进3",
        "```text\n> **1.** 兵三进一&nbsp;卒3进1<br>\n> **2.** 马二进三 马2进3\n```",
        "1.兵三进一 仙人指路 卒3进1(图1) 2.马二进三 如改走炮二平五，马8进7。 2.…… 马2进3",
    ];
    assert_moves(&lists, "g3g4 c6c5 h0g2 b9c7");
    assert_moves(&["1.兵三进一 卒3进1 2.正着 马二进三"], "g3g4 c6c5 h0g2");
    assert_moves(&["1. e4; sharp; c5", "[White \"A\"]\n1. e4 ; e5 is usual\nc5"], "e2e4 c7c5");
}

#[test]
fn what_is_not_played_is_named_with_its_line_and_ply() {
    let reading = read_with(
        "[Event \"a\"]\n\n1. d4 *\n\n[Event \"b\"]\n\n1. e4 e5\n2. Nf3 solid Nc6 (or d6) *",
        Hints::default(),
    );
    let reading = reading[1].as_ref().unwrap();
    assert_eq!(reading.record.notes.comments, [(3, "solid".into()), (4, "or d6".into())].into());
    assert!(reading.warnings[0].en.starts_with("Line 8, after ply 3: \"solid\""), "{:?}", reading.warnings);
    assert!(reading.warnings[1].en.starts_with("Line 8, after ply 4: \"(or d6)\""), "{:?}", reading.warnings);
    let failure = refusal("[Event \"a\"]\n\n1. e4 {two\nlines} e5\n2. Ke3");
    assert_eq!((failure.line, failure.at), (Some(5), Some((3, "Ke3".into()))));
}

#[test]
fn no_move_is_given_to_the_other_side_or_to_another_game() {
    for (text, ply) in [
        ("1. 炮二平五 马8进7 2. 马二进三 3. 兵七进一 卒7进1", 4),
        ("炮二平五 马8进7 跳马 卒7进1", 3),
        ("1. C2=5 H8+7 2. horse P7+1 3. P7+1", 3),
        ("1. e4 e5 2. Nf3 better is Bc4 Nc6 3. Bb5", 4),
        ("1. e4 e5 2. e6", 3),
        ("e2e4 e7e6 g1g3", 3),
        ("[White \"A\"]\n1. e5", 1),
    ] {
        assert_eq!(refusal(text).at.map(|(ply, _)| ply), Some(ply), "{text}");
    }
}

#[test]
fn a_file_with_no_game_is_refused_as_what_it_seems_to_be() {
    let files: [(&[u8], &str); 9] = [
        (br#"{"moves": ["h2e2", "h9g7"]}"#, "JSON"),
        (b"[\"e4\", \"e5\"]", "JSON"),
        (b"\x1f\x8b\x08\0h8i9", "gzip"),
        (b"PK\x03\x04e4 e5", "zip"),
        (b"%PDF-1.7\n1. e4 e5", "PDF"),
        (b"<html><h1>Not found</h1></html>", "HTML"),
        (b"https://example.com/game/1", "link"),
        (b"h8\x01\x02\x03\x04i9", "binary"),
        (b"{only a remark}", "No game"),
    ];
    for (bytes, kind) in files {
        let failure = refusal(bytes);
        assert!(failure.cause == Cause::UnreadableRecord && failure.message.en.contains(kind), "{failure:?}");
    }
}

#[test]
fn the_ordinal_of_a_black_soldier_is_not_taken_for_reds_numerals() {
    let text = "[FEN \"3k5/9/9/9/9/2p6/2p6/2p6/2p6/4K4 b\"]\n1. ... 将4进1 2. 帅五进一 一卒平2 3. 帅五退一 *";
    let reading = read_one(text);
    assert_eq!((reading.record.history.ply(), reading.warnings), (4, vec![]));
}
