//! What we write, we read back the same, or else the writer has said what it left out.

use qiju::record::{Format, GameResult, Hints, Notes, Record, Tags, Variation, Written, tags};
use qiju::rules::{GameHistory, Notation, Setup, Side, Variant};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use crate::games::{Chance, play_on, start};
use crate::read_with;

const FORMATS: [Format; 6] =
    [Format::Pgn, Format::Text, Format::Dhtmlxq, Format::Xqf, Format::Sgf, Format::Psq];

/// Every format can hold these in a comment.
#[rustfmt::skip]
const HARMLESS: [&str; 14] = [
    "好棋", "two\nlines", "(1. e4) ; 1-0", "a \"quote\", a \\ and a ]", "炮二平五也可以", "a\n\n [Event \"x\"]\n\n1. a3", "x\r\ny", " ", " ",
    "A sentence that is long enough for two of them to need another line.", "这一句话很长而且中间没有空格所以只能在两个汉字之间换行才能保持每行的宽度",
    "%", "*", "\n标题：又一局\n",
];

/// These mean something to at least one format.
#[rustfmt::skip]
const HOSTILE: [&str; 34] = [
    "\"]", "”]", "\"］", "}", "{", ")", "\\", "\n", "\r", "\n\n[Event \"y\"]\n", "[/DhtmlXQ_a][DhtmlXQ_movelist]0001[/DhtmlXQ_movelist]", "[DhtmlXQ]",
    "<ChineseChessRecord Version=\"1.0\">", "<b>", "||", "|", "];B[aa]", "(;B[hh])", "\n(;B[hh])", "Piskvorky 15x15", "8,8,0", "-1", "  红方：",
    "{[C5][a][b];B(H,8)}", "炮二平五", "9/9/9/9/9/9/9/9/9/9 w", "}END", "START{", "\u{feff}", "\u{1a}", "\t", "😀", "\n[%label h8 A]", "*/",
];

fn text(pieces: &[&str], chance: &mut Chance) -> String {
    let text: String = (0..chance.random_range(1..6)).map(|_| *pieces.choose(chance).unwrap()).collect();
    if text.trim().is_empty() { "x".into() } else { text }
}

/// A random game from a random start, with variations inside variations, in the order in which they are read.
fn random_record(variant: Variant, seed: u64, pieces: &[&str]) -> Record {
    let chance = &mut Chance::seed_from_u64(seed);
    let fen = play_on(start(variant, chance), seed as usize % 3, chance).fen();
    let history =
        play_on(GameHistory::new(Setup { variant, size: None, fen: Some(&fen) }).unwrap(), 20, chance);
    let mut notes = Notes::default();
    for first in [1, 9] {
        let (mut line, mut parent) = (history.clone(), None);
        for ply in [first, first + 2, first + 3] {
            line = play_on(line.until(ply - 1), 5, chance);
            notes.variations.push(Variation {
                serials: Default::default(),
                parent,
                ply,
                moves: line.texts()[ply - 1..].to_vec(),
                introduction: chance.random_ratio(1, 12).then(|| text(pieces, chance)),
                comments: [(ply + 1, text(pieces, chance))].into(),
                glyphs: chance
                    .random_ratio(1, 12)
                    .then(|| (ply, vec![chance.random_range(1..=6)]))
                    .into_iter()
                    .collect(),
            });
            parent = Some(notes.variations.len() - 1);
        }
        notes.comments.insert(first - 1, text(pieces, chance));
        notes.glyphs.extend(
            chance
                .random_ratio(1, 6)
                .then(|| (first, vec![chance.random_range(1..=6), chance.random_range(7..=255)])),
        );
    }
    let names = Side::BOTH.map(|side| tags::player_tag(variant, side));
    let tags = names
        .into_iter()
        .chain(["Title", "Event"])
        .map(|name| (name.to_owned(), text(pieces, chance)))
        .collect();
    let result = *[None, Some(GameResult::Draw), Some(GameResult::Win(Side::Second))].choose(chance).unwrap();
    Record::new(history, result, tags, notes)
}

/// Line ends are of one kind, and a text has no blanks around it.
fn tidy(text: &str) -> String {
    let mut text = text.trim().to_owned();
    while text.contains("\r\n") {
        text = text.replace("\r\n", "\n");
    }
    text.replace('\r', "\n")
}

fn comments(notes: &Notes) -> Vec<(usize, String)> {
    let lines = notes.variations.iter();
    let introductions = lines.clone().filter_map(|line| Some((&line.ply, line.introduction.as_ref()?)));
    let all = notes.comments.iter().chain(lines.flat_map(|line| &line.comments)).chain(introductions);
    all.map(|(&ply, text)| (ply, tidy(text))).collect()
}

/// Holds each difference against the writer's messages, and each message against a difference.
fn check(record: &Record, format: Format, notation: Notation) -> Option<Written> {
    let Ok(written) = format.write(record, notation) else {
        let is_set_up = record.history.until(0).rows().concat().contains(['b', 'w']);
        assert!(!format.holds(record.history.variant()) || format == Format::Psq && is_set_up);
        return None;
    };
    let context = format!("{format:?} {:?}: {}", written.left_out, String::from_utf8_lossy(&written.bytes));
    let count = if format.holds_many() { 2 } else { 1 };
    let copies = read_with(written.bytes.repeat(count), Hints::default());
    assert_eq!(copies.len(), count, "{context}");
    let tells = |words: &str| written.left_out.iter().any(|message| message.en.contains(words));
    for copy in copies {
        let copy = copy.unwrap_or_else(|failure| panic!("{failure:?} in {context}")).record;
        let game = |record: &Record| {
            (record.history.variant(), record.history.until(0).rows(), record.history.texts().to_vec())
        };
        assert_eq!(game(&copy), game(record), "{context}");
        let branches = |notes: &Notes| {
            notes
                .variations
                .iter()
                .map(|line| (line.parent, line.ply, line.moves.clone()))
                .collect::<Vec<_>>()
        };
        let glyphs = |notes: &Notes| {
            notes
                .variations
                .iter()
                .flat_map(|line| line.glyphs.clone())
                .chain(notes.glyphs.clone())
                .collect::<Vec<_>>()
        };
        assert_eq!(copy.result != record.result, tells("result"), "{context}");
        assert_eq!(branches(&copy.notes) != branches(&record.notes), tells("Variations"), "{context}");
        assert_eq!(glyphs(&copy.notes) != glyphs(&record.notes), tells("glyphs"), "{context}");
        assert_eq!(
            comments(&copy.notes) != comments(&record.notes),
            tells("Comments"),
            "{:?} {context}",
            comments(&copy.notes)
        );
        let same =
            |tags: &Tags, name: &str, value: &str| tags.get(name).is_some_and(|read| read == value.trim());
        for (name, value) in &record.tags {
            assert_eq!(!same(&copy.tags, name, value), tells(name), "{name} {:?} {context}", copy.tags);
        }
    }
    Some(written)
}

fn check_all(seeds: u64, pieces: &[&str], mut also: impl FnMut(Format, Written)) {
    for (variant, seed) in
        Variant::ALL.into_iter().flat_map(|variant| (0..seeds).map(move |seed| (variant, seed)))
    {
        let record = random_record(variant, seed, pieces);
        for format in FORMATS {
            check(&record, format, Notation::ALL[seed as usize % 4])
                .into_iter()
                .for_each(|written| also(format, written));
        }
    }
}

#[test]
fn every_format_with_comments_keeps_ordinary_ones_whole() {
    check_all(40, &HARMLESS, |format, written| {
        let is_loss = |text: &&String| text.contains("Comments are") || text.contains("Comments have");
        let loss = written.left_out.iter().map(|message| &message.en).find(is_loss);
        assert!(format == Format::Psq || loss.is_none(), "{format:?}: {loss:?}");
    });
}

#[test]
fn hostile_text_reads_back_the_same_or_is_told_of() {
    check_all(150, &[&HARMLESS[..], &HOSTILE].concat(), |_, _| {});
}
