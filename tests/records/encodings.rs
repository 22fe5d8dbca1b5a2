//! Bytes to text.

use encoding_rs::{BIG5, GB18030, UTF_8, UTF_16LE, WINDOWS_1251, WINDOWS_1252};
use qiju::record::{File, Hints};

use crate::{moves, read_with, refusal};

#[test]
fn a_guessed_encoding_is_reported_with_a_name_as_it_was_read() {
    for (encoding, tag, name, list) in [
        (WINDOWS_1251, "White", "Чигорин, Михаил", "1. e4 {Лучший ход} e5"),
        (WINDOWS_1252, "White", "Réti, Richard", "1. Nf3 {Réti's own} d5"),
        (GB18030, "Red", "胡荣华", "1. 相三进五 炮８平４"),
        (BIG5, "Red", "胡榮華", "1. 相三進五 炮８平４"),
    ] {
        let text = format!("[{tag} \"{name}\"]\n\n{list} *");
        let file = File::open(encoding.encode(&text).0.into(), Hints::default()).unwrap();
        let record = file.read(0).unwrap().record;
        assert_eq!((&*record.tags[tag], record.history.ply()), (name, 2));
        assert!(
            file.warnings[0].en.contains(name) && file.warnings[0].en.contains(&file.encoding),
            "{:?}",
            file.warnings
        );

        let named = Hints { encoding: Some(encoding), ..Hints::default() };
        assert_eq!(File::open(encoding.encode(&text).0.into(), named).unwrap().warnings, []);
        assert_eq!(File::open(text.into(), Hints::default()).unwrap().warnings, []);
    }
}

#[test]
fn bytes_that_do_not_decode_are_warned_of() {
    let as_utf8 = Hints { encoding: Some(UTF_8), ..Hints::default() };
    let reading = read_with(b"[White \"R\xe9ti\"]\n\n1. Nf3 {caf\xe9} *", as_utf8).remove(0).unwrap();
    assert_eq!(reading.warnings.len(), 2);
    assert!(reading.warnings[0].en.contains("R\u{fffd}ti"), "{:?}", reading.warnings);
}

#[test]
fn utf16_without_its_mark_needs_its_name() {
    let bytes: Vec<u8> = "1. e4 e5".encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert!(refusal(&bytes).message.en.contains("utf-16le"));
    let named = read_with(bytes, Hints { encoding: Some(UTF_16LE), ..Hints::default() }).remove(0).unwrap();
    assert_eq!(moves(&named.record), "e2e4 e7e5");
}
