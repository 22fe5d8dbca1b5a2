//! Feeds one reader, named in `READER`, with any bytes, and writes what it accepts in every format. What is
//! written must read back as the same moves.

#![no_main]

use std::sync::LazyLock;

use qiju::record::{File, Format, Hints};
use qiju::rules::Notation;

static READER: LazyLock<String> = LazyLock::new(|| std::env::var("READER").unwrap_or_default());

const FORMATS: [Format; 6] =
    [Format::Pgn, Format::Text, Format::Dhtmlxq, Format::Xqf, Format::Sgf, Format::Psq];

/// Puts in front of the input what leads to the reader, so that no time goes into finding a magic number.
fn file(input: &[u8]) -> Vec<u8> {
    let after = |start: &[u8]| [start, input.strip_prefix(start).unwrap_or(input)].concat();
    match READER.as_str() {
        "xqf" => after(b"XQ"),
        "cbr" => after(b"CCBridge Record\0"),
        "cbl" => {
            let (slots, rest) = input.split_at(input.len().min(4));
            let mut bytes = b"CCBridgeLibrary\0".to_vec();
            for (offset, part) in [(60, slots), (66_624, rest)] {
                bytes.resize(offset, 0);
                bytes.extend(part);
            }
            bytes
        }
        "old-cbl" => {
            let stream = miniz_oxide::deflate::compress_to_vec_zlib(input, 0);
            [&b"CCBridge\x15\0\0\0\x01\0\0\0\0\0\0\0"[..], &stream].concat()
        }
        "cbf" => after(b"<ChineseChessRecord"),
        "dhtmlxq" => after(b"[DhtmlXQ][DhtmlXQ_a][/DhtmlXQ_a]"),
        "sgf" => after(b"(;"),
        "c5" => after(b"{[C5]"),
        "psq" => after(b"Piskvorky "),
        _ => input.to_vec(),
    }
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let hints = Hints { partial: input.len().is_multiple_of(2), ..Hints::default() };
    let Ok(file) = File::open(file(input), hints) else { return };
    for reading in (0..file.count()).filter_map(|index| file.read(index).ok()) {
        for written in
            FORMATS.iter().filter_map(|format| format.write(&reading.record, Notation::Chinese).ok())
        {
            let context = String::from_utf8_lossy(&written.bytes).into_owned();
            let copy = File::open(written.bytes, Hints::default()).expect(&context);
            assert_eq!(copy.count(), 1, "{context}");
            let copy = copy.read(0).expect(&context).record;
            assert_eq!(copy.history.texts(), reading.record.history.texts(), "{context}");
        }
    }
});
