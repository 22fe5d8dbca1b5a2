//! Whatever is scattered through a game, it gives the same moves or a message.

use qiju::record::Hints;
use qiju::rules::{GameHistory, Notation, Variant};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use crate::games::{Chance, play_on, start};
use crate::{moves, read_one, read_with};

/// A reader must know each of these, and say nothing.
#[rustfmt::skip]
const KNOWN: [&str; 38] = [
    "!", "??", " !?", " $14", "±", " +-", " -/+", " =", "∞", " ⩲", " N", "！", ",", "，", "、", "。", "；", " |", "\u{200b}", "\u{a0}",
    "\u{3000}", "\u{2060}", "\t", "\n", "\r\n\r\n", " ①", " {a comment, 1. e4 (}", " /* 注 */", " (图1)", "（如图）", " (see the diagram)",
    " (0:05)", " [图2]", "【注】", "<br>", "[/b]", "**", " -----",
];

/// A reader need not, so long as it does not give another game in silence.
#[rustfmt::skip]
const UNKNOWN: [&str; 34] = [
    " 中炮开局", " a fine move", " 好棋！", "\n这是一段说明，没有着法。\n", "\nA line of prose stands here.\n", " 如改走兵七进一，卒7进1", " or Nc3",
    " (or a4)", "\n如车八平七，炮1退1。\n", ";", "; so", " (", " )", " {", " }", " [", " *", " 1-0", " 红胜", " 7", " 99.", " 0.35",
    " 12s", " --", " …", " x", " e", " 马", " 进", " 😀", " :-)", " \"", " %", " /*",
];

const GAMES: [(Variant, Notation); 6] = [
    (Variant::Xiangqi, Notation::Chinese),
    (Variant::Xiangqi, Notation::Traditional),
    (Variant::Xiangqi, Notation::Wxf),
    (Variant::Xiangqi, Notation::Iccs),
    (Variant::Chess, Notation::Chinese),
    (Variant::Gomoku, Notation::Chinese),
];

/// The game as a list, with or without a tag and numbers, and with `after` each ply's furniture.
fn listed(
    game: &GameHistory,
    notation: Notation,
    chance: &mut Chance,
    mut after: impl FnMut(usize, &mut Chance) -> &'static str,
) -> String {
    let tag = format!("[Variant \"{}\"]\n\n", game.variant().id());
    let mut text = if chance.random() { tag } else { String::new() };
    let mark = *[". ", ".", "、", "．", ") ", ".\u{200b}"].choose(chance).unwrap();
    let has_numbers = chance.random_ratio(4, 5) || game.variant() == Variant::Gomoku;
    for (ply, facts) in game.moves(notation).into_iter().enumerate() {
        if has_numbers && ply % 2 == 0 {
            text += &format!("{}{mark}", ply / 2 + 1);
        }
        text += &format!("{}{} ", facts.notation, after(ply, chance));
    }
    text
}

fn games(count: u64) -> impl Iterator<Item = (GameHistory, Notation, Chance)> {
    (0..count).flat_map(|seed| {
        GAMES.map(|(variant, notation)| {
            let mut chance = Chance::seed_from_u64(seed);
            (play_on(start(variant, &mut chance), 24, &mut chance), notation, chance)
        })
    })
}

#[test]
fn known_furniture_changes_no_move_and_needs_no_warning() {
    for (game, notation, mut chance) in games(150) {
        let text = listed(&game, notation, &mut chance, |_, chance| {
            if chance.random() { KNOWN.choose(chance).unwrap() } else { "" }
        });
        let reading = read_one(&text);
        assert_eq!(reading.record.history.texts(), game.texts(), "{text}");
        assert_eq!(reading.warnings, [], "{text}");
    }
}

#[test]
fn anything_else_gives_the_same_moves_or_a_message() {
    let (mut same, mut told) = (0, 0);
    for (game, notation, mut chance) in games(600) {
        // One at a time, since two brackets make a variation or a comment of the moves between them.
        let place = chance.random_range(0..game.ply());
        let text = listed(&game, notation, &mut chance, |ply, chance| match chance.random_ratio(1, 5) {
            _ if ply == place => UNKNOWN.choose(chance).unwrap(),
            true => KNOWN.choose(chance).filter(|known| !known.contains(['{', '/'])).unwrap_or(&""),
            false => "",
        });
        let readings = read_with(&text, Hints::default());
        match &readings[..] {
            [Ok(reading)] if reading.record.history.texts() == game.texts() => same += 1,
            _ if readings
                .iter()
                .any(|reading| reading.as_ref().map_or(true, |reading| !reading.warnings.is_empty())) =>
            {
                told += 1
            }
            _ => panic!(
                "{text}\ngave {:?}",
                readings.iter().flatten().map(|one| moves(&one.record)).collect::<Vec<_>>()
            ),
        }
    }
    assert!(
        same > 1_500 && told > 300,
        "{same} the same and {told} told of: both paths should be well trodden"
    );
}
