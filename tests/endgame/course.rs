//! The library's course and mates, against the tables.
//!
//! `src/library/endings.txt` has, beside each rule, its claims about the table:
//!
//! | Claim | Holds if |
//! |---|---|
//! | `win` | Red to move wins at least 99% of the positions |
//! | `draw` | Black to move loses less than 10% |
//! | `either` | Neither of those |
//! | `hl:win` and the like | The same, where red's soldiers are `h`igh, `l`ow or on the last rank (`z`) |
//! | `fort:` and black's half of a FEN | Red to move wins nowhere against that formation |

#[path = "../../tools/mine/proof.rs"]
mod proof;

use std::collections::HashSet;

use qiju::endgame::{Material, Positions, Verdict};
use qiju::library::{self, Aim, Entry, Kind};
use qiju::rules::xiangqi::{self, Board};
use qiju::rules::{GameHistory, Side};
use qiju::service::Limits;

use crate::folder::{Folder, material};

/// The tables up to this size are built in a moment.
const QUICK_SLOTS: u64 = 1_000_000;
const SAMPLE: u64 = 20_000;

fn board_of(entry: &Entry) -> Board {
    let GameHistory::Xiangqi(history) = &entry.history else { panic!("{} is not xiangqi", entry.id) };
    *history.board()
}

fn lessons() -> impl Iterator<Item = (&'static str, &'static str)> {
    let rows = include_str!("../../src/library/endings.txt").lines().skip(1);
    rows.map(|row| Vec::from_iter(row.split(" | "))).map(|columns| (columns[0], columns[1]))
}

fn entries_of(table: &str) -> Vec<&'static Entry> {
    let is_of = |entry: &&Entry| entry.ending.as_ref().is_some_and(|ending| ending.material == table);
    library::entries().iter().filter(is_of).collect()
}

fn mates() -> impl Iterator<Item = (&'static Entry, u8)> {
    let puzzles = library::entries().iter().filter(|entry| entry.id.starts_with("xiangqi-win-in-"));
    puzzles.filter_map(|entry| Some((entry, entry.mate_in?)))
}

fn claim_for([with, without]: [f64; 2]) -> &'static str {
    match (with, without) {
        (99.0.., _) => "win",
        (_, ..10.0) => "draw",
        _ => "either",
    }
}

fn heights(board: &Board) -> String {
    let mut ranks =
        Vec::from_iter(board.pieces(Side::First, xiangqi::Kind::Soldier).map(|point| point.rank()));
    ranks.sort_unstable();
    ranks.into_iter().map(|rank| ['h', 'l', 'l', 'z'][(rank - 6).max(0) as usize]).collect()
}

/// The percentage that red wins with the move and without it, in a sample.
fn shares_with_soldiers(folder: &Folder, table: Material, wanted: &str) -> [f64; 2] {
    let positions = Positions::of(table).unwrap();
    let half = positions.slots() / 2;
    [(0, Verdict::Win), (half, Verdict::Loss)].map(|(first, verdict)| {
        // A step that shares no factor with the 81 places of the generals.
        let slots = (first..first + half).step_by((half / SAMPLE * 3 + 1) as usize);
        let boards = Vec::from_iter(
            slots.filter_map(|slot| positions.get(slot)).filter(|board| heights(board) == wanted),
        );
        let won = boards.iter().filter(|board| folder.probe(board).unwrap().verdict() == verdict).count();
        assert!(boards.len() > 100, "{table} {wanted}");
        100.0 * won as f64 / boards.len() as f64
    })
}

/// Every legal placement of red's general and chariot.
fn sieges(formation: &str) -> Vec<Board> {
    let widen = |symbol: char| symbol.to_digit(10).map_or(symbol.to_string(), |gap| "1".repeat(gap as usize));
    let empty =
        Vec::from_iter(String::from_iter(format!("{formation}/9/9/9/9/9").chars().map(widen)).chars());
    let free = || (0..empty.len()).filter(|&point| empty[point] == '1');
    let place = |(general, chariot)| {
        let mut points: Vec<char> = empty.clone();
        (points[general], points[chariot]) = ('K', 'R');
        Board::from_fen(&(String::from_iter(points) + " w")).ok()
    };
    free().flat_map(|general| free().map(move |chariot| (general, chariot))).filter_map(place).collect()
}

fn check_course(largest: u64) {
    let folder = Folder::empty();
    for (name, claims) in lessons().filter(|(name, _)| material(name).slots().unwrap() <= largest) {
        folder.add(name);
        let [red, black] = folder.statistics(material(name)).unwrap().tallies.0;
        let shares = [(red.wins, red), (black.losses, black)]
            .map(|(won, all)| 100.0 * won as f64 / all.positions() as f64);
        for claim in claims.split(' ') {
            match claim.split_once(':') {
                None => assert_eq!(claim_for(shares), claim, "{name}"),
                Some(("fort", formation)) => {
                    let verdicts = Vec::from_iter(
                        sieges(formation).iter().map(|board| folder.probe(board).unwrap().verdict()),
                    );
                    assert!(verdicts.len() > 100 && !verdicts.contains(&Verdict::Win), "{name}");
                }
                Some((soldiers, claim)) => {
                    let shares = shares_with_soldiers(&folder, material(name), soldiers);
                    assert_eq!(claim_for(shares), claim, "{name} {soldiers}: {shares:?}");
                }
            }
        }
        let moves = red.longest_mate.unwrap().plies.div_ceil(2);
        for entry in entries_of(name) {
            let figures = [
                format!("{:.1}% with the", shares[0]),
                format!("{:.1}% without", shares[1]),
                format!(" {moves} moves"),
            ];
            assert!(figures.iter().all(|figure| entry.description.en.contains(figure)), "{}", entry.id);
            let verdict = if entry.aim == Some(Aim::Win) { Verdict::Win } else { Verdict::Draw };
            assert_eq!(folder.probe(&board_of(entry)).unwrap().verdict(), verdict, "{}", entry.id);
            assert!(!folder.line(&board_of(entry)).unwrap().passes_move_limit, "{}", entry.id);
        }
    }
}

/// Those up to `longest_search` are proven move by move, and those from five moves on by their tables.
fn check_mates(longest_search: u8, largest: u64) {
    let folder = Folder::empty();
    for (entry, moves) in mates().filter(|&(_, moves)| moves > 1) {
        let (board, table) = (board_of(entry), Material::of(&board_of(entry)));
        if moves <= longest_search {
            assert!(proof::has_one_key(&board, moves), "{}", entry.id);
        } else if moves > 4 && table.slots().unwrap() <= largest {
            folder.add(&table.to_string());
            let answer = folder.answer(&board).unwrap();
            assert_eq!(answer.value.plies(), Some(2 * u16::from(moves) - 1), "{}", entry.id);
            assert!(answer.moves[1].value < answer.value, "{}", entry.id);
        }
    }
}

#[test]
fn the_course_is_graded_and_the_server_can_build_its_tables() {
    assert!(lessons().count() >= 40);
    for (name, _) in lessons() {
        let entries = entries_of(name);
        assert!(entries.len() >= 5 && entries.is_sorted_by_key(|entry| entry.difficulty), "{name}");
        assert!(entries[0].difficulty < entries[entries.len() - 1].difficulty, "{name}");
        assert!(
            entries
                .iter()
                .all(|entry| entry.kind == Kind::Endgame && Material::of(&board_of(entry)) == material(name))
        );
        assert!(material(name).slots().unwrap() <= Limits::default().table_slots, "{name}");
    }
    assert!((2..=7).all(|length| mates().filter(|&(_, moves)| moves == length).count() >= 50));
}

/// A game finds its problem by its start.
#[test]
fn no_two_problems_share_a_position() {
    let mut seen = HashSet::new();
    for entry in library::entries().iter().filter(|entry| entry.aim.is_some()) {
        assert!(seen.insert(entry.history.fen()), "{}", entry.id);
    }
}

#[test]
fn the_rules_and_positions_of_the_smaller_endings_are_true() {
    check_course(QUICK_SLOTS);
}

#[test]
fn the_shorter_mates_and_those_of_smaller_endings_have_one_first_move() {
    check_mates(3, 2 * QUICK_SLOTS);
}

#[test]
#[ignore = "takes minutes"]
fn so_it_is_with_the_whole_library() {
    check_course(u64::MAX);
    check_mates(4, u64::MAX);
}
