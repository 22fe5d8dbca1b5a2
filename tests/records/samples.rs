//! A small file in each format, built from the format's description. The xiangqi ones all hold the same tree.

use qiju::record::Format;
use qiju::rules::Notation;

use crate::read_one;

pub const PGN: &str = "[Game \"Chinese Chess\"]\n[Red \"甲\"]\n[Black \"乙\"]\n[Result \"1-0\"]\n\n\
    1. 炮二平五 {当头炮} 马８进７ (1... 炮８平５) 1-0\n";

const DHTMLXQ: &str = "<p>[DhtmlXQ][DhtmlXQ_red]某队 甲[/DhtmlXQ_red][DhtmlXQ_redname]甲[/DhtmlXQ_redname]\
    [DhtmlXQ_black]乙[/DhtmlXQ_time][DhtmlXQ_result]红胜[/DhtmlXQ_result][DhtmlXQ_movelist]77477062[/DhtmlXQ_movelist]\
    [DhtmlXQ_move_0_2_1]7242[/DhtmlXQ_move_0_2_1][DhtmlXQ_comment1]当头炮[/DhtmlXQ_comment1][/DhtmlXQ]</p>";

const CBF: &str = r#"<?xml version="1.0"?><ChineseChessRecord><Head><Red>甲</Red><Black>乙</Black>
    <RecordResult>1</RecordResult></Head><MoveList><Move value="00-00"/><Move value="77-47"><![CDATA[当头炮]]></Move>
    <Move value="70-62" branch="1" end="1"/><Move value="72-42" end="1"/></MoveList></ChineseChessRecord>"#;

const WXF: &str = "FORMAT  WXF\nRED  甲 ; 1200 ;;\nBLACK  乙;;;\nRESULT  1-0\nSTART{\n 1. C2.5 /* 当头炮 */ h8+7 (c8.5) }END\n";

const LABELLED: &str = "红    方：甲  耗时：2分\n黑方: 乙\n结果：红先胜\n\n【主变】\n1.炮二平五\n当头炮\n　1. …………　马８进７\n变①接主变第1回合\n1. …………　炮８平５\n";

/// Each piece of the usual start as its letter, its file and its row from the top, in the order of the slots.
fn start() -> impl Iterator<Item = (u8, u8, u8)> {
    let side = |letters: &'static [u8], [back, cannons, soldiers]: [u8; 3]| {
        let points = (0..9)
            .map(move |file| (file, back))
            .chain([(1, cannons), (7, cannons)])
            .chain((0..5).map(move |index| (2 * index, soldiers)));
        letters.iter().zip(points).map(|(&letter, (file, row))| (letter, file, row))
    };
    side(b"RNBAKABNRCCPPPPP", [9, 7, 6]).chain(side(b"rnbakabnrccppppp", [0, 2, 3]))
}

fn put(bytes: &mut [u8], offset: usize, part: impl AsRef<[u8]>) {
    bytes[offset..][..part.as_ref().len()].copy_from_slice(part.as_ref());
}

fn sized(text: &[u8]) -> Vec<u8> {
    [&(text.len() as u32).to_le_bytes(), text].concat()
}

fn gbk(text: &str) -> Vec<u8> {
    encoding_rs::GBK.encode(text).0.into_owned()
}

/// Version 18, with the keys that the seeds 4f b6 04 f7 give.
fn obfuscated_xqf() -> Vec<u8> {
    let (piece_key, from_key, to_key, comment_key) = (46_u8, 246_u8, 130_u8, 21_173);
    let mut bytes = vec![0; 1_024];
    put(&mut bytes, 0, [b'X', b'Q', 18, 0xa8, 0, 0, 0, 0, 0x67, 0x77, 0x47, 0xdb, 0x4f, 0xb6, 0x04, 0xf7]);
    for (slot, (_, file, row)) in start().enumerate() {
        bytes[16 + (slot + 64 - usize::from(piece_key) - 1) % 32] = file * 10 + 9 - row + piece_key;
    }
    bytes[51] = 1;
    [(304, "甲"), (320, "乙")]
        .into_iter()
        .for_each(|(offset, name)| put(&mut bytes, offset, [vec![2], gbk(name)].concat()));
    let step = |from: u8, to: u8, flags| {
        vec![(from + 24).wrapping_add(from_key), (to + 32).wrapping_add(to_key), flags, 0]
    };
    let comment = [(6_u32 + comment_key).to_le_bytes().to_vec(), gbk("当头炮")].concat();
    let body = [step(0, 0, 0x80), step(72, 42, 0xa0), comment, step(79, 67, 0x40), step(77, 47, 0)].concat();
    let pad = b"[(C) Copyright Mr. Dong Shiwei.]"
        .iter()
        .zip([0x6f, 0xf7, 0x47, 0xfb].repeat(8))
        .map(|(letter, mask)| letter & mask);
    bytes.extend(body.into_iter().zip(pad.cycle()).map(|(byte, pad)| byte.wrapping_add(pad)));
    bytes
}

fn cbr() -> Vec<u8> {
    let wide = |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<u8>>();
    let mut bytes = vec![0; 2_214];
    put(&mut bytes, 0, b"CCBridge Record\0\0\0\0\x02");
    [(1_076, "甲"), (1_300, "乙")].into_iter().for_each(|(offset, name)| put(&mut bytes, offset, wide(name)));
    (bytes[2_076], bytes[2_112]) = (1, 1);
    for (letter, file, row) in start() {
        let kind =
            b"RNBAKCP".iter().position(|&known| known == letter.to_ascii_uppercase()).unwrap() as u8 + 1;
        bytes[2_120 + usize::from(row * 9 + file)] =
            kind + if letter.is_ascii_uppercase() { 0x10 } else { 0x20 };
    }
    [bytes, vec![0, 0, 0, 0, 4, 0, 70, 67], sized(&wide("当头炮")), vec![3, 0, 7, 24, 1, 0, 25, 22]].concat()
}

/// A deleted record, and then a live one.
fn cbl() -> Vec<u8> {
    let mut bytes = vec![0; 66_624 + 2 * 276 + 4_096];
    put(&mut bytes, 0, b"CCBridgeLibrary\0");
    bytes[60] = 2;
    for (slot, state) in [5, 7].into_iter().enumerate() {
        put(
            &mut bytes,
            66_624 + slot * 276,
            [state, 0, 1, cbr().len() as u32].map(u32::to_le_bytes).concat(),
        );
    }
    [bytes, cbr()].concat()
}

/// What an old library holds once it is unpacked.
pub fn old_library() -> Vec<u8> {
    let texts = |texts: &[&str]| texts.iter().flat_map(|text| sized(&gbk(text))).collect::<Vec<u8>>();
    let game = [
        start().map(|(_, file, row)| (file + 1) << 4 | (row + 1)).collect(),
        vec![0; 12],
        texts(&["", "", "", "", "", "甲", "乙"]),
        vec![1, 0, 0, 0],
        texts(&[""; 5]),
        [vec![1], vec![0; 38], vec![3, 0, 0, 0]].concat(),
        vec![1, 0, 0x77, 0x47, 0, 0, 2, 0, 0x70, 0x62, 0, 0, 2, 0, 0x72, 0x42, 0, 0],
        gbk("当头炮\r\n\r\n\r\n"),
    ]
    .concat();
    [
        texts(&[""; 5]),
        vec![0; 38],
        vec![1, 0, 0, 0],
        texts(&[""]),
        (game.len() as u32 + 4).to_le_bytes().to_vec(),
        game,
    ]
    .concat()
}

pub fn packed(library: &[u8]) -> Vec<u8> {
    [&b"CCBridge\x15\0\0\0\x01\0\0\0\0\0\0\0"[..], &miniz_oxide::deflate::compress_to_vec_zlib(library, 1)]
        .concat()
}

pub fn xiangqi() -> Vec<Vec<u8>> {
    let plain_xqf = Format::Xqf.write(&read_one(PGN).record, Notation::Chinese).unwrap().bytes;
    let texts = [PGN, DHTMLXQ, CBF, WXF, LABELLED].map(|text| text.as_bytes().to_vec());
    texts.into_iter().chain([plain_xqf, obfuscated_xqf(), cbr(), cbl(), packed(&old_library())]).collect()
}

/// Each begins h8 i9 h9.
pub const GOMOKU: [&str; 5] = [
    "(;GM[1]SZ[15]PB[甲]RE[B+R];B[hh];W[ig]C[a \\] b](;B[hg])(;B[ii];W[gg]))",
    "Piskvorky 15x15, 11:11, 0\n8,8,0\n9,7,12\n8,7,40\none.exe\ntwo.exe\n-1\n2,Standard1\n",
    "One\nTwo\n7,12,0\n8,11,5\n7,11,9\n",
    "h8i9h9",
    "{[C5][甲][乙][后手胜][2021.05.02 14:00 某地][某赛];B(H,8);W(I,9)MARK[1];B(H,9)}",
];

pub const OTHERS: [&str; 5] = [
    "[White \"A\"]\n[Black \"B\"]\n\n1. e4 $1 e5 (1... c5 {Sicilian} 2. Nf3 (2. c3)) 2. Nf3 ; natural\nNc6 1/2-1/2",
    "[Variant \"xiangqi\"]\n\n1. Che3 Hg8 2. Pc5 *",
    "1. P2-5 M8.7 2. M2.3 X9-8",
    "1.e4!? (0:05) e5; 2.Cf3+= bien Cc6 (2...d6 ±) ½–½",
    "position fen 4k3/8/8/8/8/8/4P3/4K3 w - - 0 1 moves e2e4 e8d7",
];
