//! What we write, we read back the same.

use qiju::record::{Format, Hints, Notes, Record, Variation, tags};
use qiju::rules::{Notation, Position, Setup, Side, Variant};
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use crate::{read_one, read_with};

const FORMATS: [Format; 6] =
    [Format::Pgn, Format::Text, Format::Dhtmlxq, Format::Xqf, Format::Sgf, Format::Psq];
const REMARKS: [&str; 4] =
    ["好棋", "two\nlines (1. e4) ; 1-0", "a \"quote\", a \\ and a ]", "炮二平五也可以"];

fn play_on(mut position: Position, plies: usize, chance: &mut Xoshiro256PlusPlus) -> Position {
    for _ in 0..plies {
        _ = position.legal_moves().choose(chance).map(|mv| position.play_live(mv, chance.random()));
    }
    position
}

/// A random game from a random start, with variations inside variations, in the order in which they are read.
fn random_record(variant: Variant, seed: u64) -> Record {
    let mut chance = Xoshiro256PlusPlus::seed_from_u64(seed);
    let usual = Position::new(Setup { variant, size: None, fen: variant.draw_start(&mut chance).as_deref() })
        .unwrap();
    let fen = play_on(usual, seed as usize % 3, &mut chance).fen();
    let position =
        play_on(Position::new(Setup { variant, size: None, fen: Some(&fen) }).unwrap(), 30, &mut chance);
    let mut notes = Notes::default();
    for first in [1, 9] {
        let (mut line, mut parent) = (position.clone(), None);
        for ply in [first, first + 2, first + 3] {
            line = play_on(line.until(ply - 1), 5, &mut chance);
            let comments = [(ply + 1, REMARKS.choose(&mut chance).unwrap().to_string())].into();
            notes.variations.push(Variation {
                parent,
                ply,
                moves: line.texts()[ply - 1..].to_vec(),
                comments,
            });
            parent = Some(notes.variations.len() - 1);
        }
        notes.comments.insert(first - 1, REMARKS.choose(&mut chance).unwrap().to_string());
    }
    let tags =
        Side::BOTH.map(|side| (tags::player_tag(variant, side).to_owned(), format!("名\"{side:?}]"))).into();
    Record {
        position,
        result: [None, Some(None), Some(Some(Side::Second))][chance.random_range(0..3)],
        tags,
        notes,
    }
}

#[test]
fn every_format_reads_back_what_it_wrote() {
    for (variant, seed) in
        Variant::ALL.into_iter().flat_map(|variant| (0..6).map(move |seed| (variant, seed)))
    {
        let record = random_record(variant, seed);
        let essence = |record: &Record| {
            (record.position.variant(), record.position.until(0).rows(), record.position.texts().to_vec())
        };
        for (format, notation) in
            FORMATS.into_iter().flat_map(|format| Notation::ALL.map(|notation| (format, notation)))
        {
            let Ok(bytes) = format.write(&record, notation) else {
                assert!(!format.holds(variant) || format == Format::Psq && seed % 3 != 0);
                continue;
            };
            let (copy, context) =
                (read_one(&bytes).record, format!("{format:?}: {}", String::from_utf8_lossy(&bytes)));
            assert_eq!(essence(&copy), essence(&record), "{context}");
            assert!(record.tags.iter().all(|(name, value)| copy.tags.get(name) == Some(value)), "{context}");
            if format != Format::Psq {
                assert_eq!((copy.result, &copy.notes), (record.result, &record.notes), "{context}");
            }
        }
    }
}

#[test]
fn users_text_cannot_break_out_of_its_field() {
    let hostile = "x\"] } ) [/DhtmlXQ_a][DhtmlXQ_movelist]0001[/DhtmlXQ_movelist] <b> \\\n\n[Event \"y\"]\n1. a3 ];B[aa]";
    for variant in [Variant::Xiangqi, Variant::Gomoku] {
        let mut record = random_record(variant, 0);
        record.tags.insert("Black".into(), hostile.into());
        record.notes.comments.insert(3, hostile.into());
        for format in FORMATS.into_iter().filter(|format| format.holds(variant)) {
            let bytes = format.write(&record, Notation::Chinese).unwrap();
            let copies = if format.holds_many() { 2 } else { 1 };
            let lines: Vec<_> = read_with(bytes.repeat(copies), Hints::default())
                .into_iter()
                .map(|reading| reading.unwrap().record.position.texts().to_vec())
                .collect();
            assert_eq!(lines, vec![record.position.texts(); copies], "{format:?}");
        }
    }
}
