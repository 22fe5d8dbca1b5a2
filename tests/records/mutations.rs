//! Damaged files are refused or give a legal game. `tools/fuzz` searches for the same at length.

use qiju::record::{Format, Hints};
use qiju::rules::Notation;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use crate::{read_one, read_with, refusal, samples};

fn mutated(sample: &[u8], chance: &mut Xoshiro256PlusPlus) -> Vec<u8> {
    let mut bytes = sample.to_vec();
    // Binary formats are mostly padding, which is not worth damaging.
    let telling: Vec<usize> = (0..bytes.len())
        .filter(|&index| bytes[index.saturating_sub(3)..=index].iter().any(|&byte| byte != 0))
        .collect();
    for _ in 0..chance.random_range(1..4) {
        let at = (*telling.choose(chance).unwrap()).min(bytes.len().saturating_sub(1));
        match chance.random_range(0..8) {
            _ if bytes.is_empty() => {}
            0 => bytes.truncate(at),
            1 => drop(bytes.remove(at)),
            2 => bytes.insert(at, *b"()[]{};\n\\\"0.".choose(chance).unwrap()),
            3 => bytes[at] = *[0, 0x7f, 0xff].choose(chance).unwrap(),
            _ => bytes[at] = chance.random(),
        }
    }
    bytes
}

#[test]
fn a_damaged_file_is_refused_or_gives_a_game_that_can_be_written_again() {
    let mut chance = Xoshiro256PlusPlus::seed_from_u64(1);
    let texts = samples::GOMOKU.into_iter().chain(samples::OTHERS).map(|text| text.as_bytes().to_vec());
    let mut files: Vec<Vec<u8>> = samples::xiangqi()
        .into_iter()
        .chain(texts)
        .flat_map(|sample| (0..250).map(|_| mutated(&sample, &mut chance)).collect::<Vec<_>>())
        .collect();
    files.extend((0..250).map(|_| samples::packed(&mutated(&samples::old_library(), &mut chance))));

    let (mut read, mut refused) = (0, 0);
    for reading in files.into_iter().flat_map(|file| read_with(file, Hints::default())) {
        let Ok(reading) = reading else {
            refused += 1;
            continue;
        };
        read += 1;
        let copy = read_one(Format::Pgn.write(&reading.record, Notation::Chinese).unwrap().bytes).record;
        assert_eq!(copy.history.texts(), reading.record.history.texts());
    }
    assert!(
        read > 500 && refused > 500,
        "{read} read and {refused} refused: both paths should be well trodden"
    );
}

#[test]
fn no_mixture_of_the_characters_that_moves_are_made_of_causes_a_panic() {
    let alphabet: Vec<char> =
        "NKOCPbefxh01248+-=./#:×→–½♘Кре炮前兵二平进红第（）()[]{};$!±*<> \n\u{200b}".chars().collect();
    let mut chance = Xoshiro256PlusPlus::seed_from_u64(1);
    let (mut read, mut refused) = (0, 0);
    for _ in 0..20_000 {
        let word: String =
            (0..chance.random_range(1..7)).map(|_| *alphabet.choose(&mut chance).unwrap()).collect();
        let start =
            ["", "1. ", "1. e4 e", "1. 炮二平五 ", "[White \"A\"]\n1. e4 "].choose(&mut chance).unwrap();
        for reading in read_with(format!("{start}{word}"), Hints::default()) {
            *if reading.is_ok() { &mut read } else { &mut refused } += 1;
        }
    }
    assert!(
        read > 500 && refused > 500,
        "{read} read and {refused} refused: both paths should be well trodden"
    );
    assert_eq!(refusal("1. e4 e5 2. Nf× Nc6").at, Some((3, "Nf×".into())));
}
