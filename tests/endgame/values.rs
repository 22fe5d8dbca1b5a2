//! The values themselves: against a plain solver, against the referee's moves, and against the textbooks.

use qiju::endgame::{Positions, Value, Verdict};
use qiju::rules::{Board as _, Side};

use crate::folder::{Folder, board, crew, drawn, material};
use crate::plain::{self, Truth};

/// Gives the number of positions that only the rule on perpetual check decides.
fn agree_with_plain_solver(table: &str, letters: &str) -> u64 {
    let (folder, mut positions, mut by_perpetual_check) = (Folder::with(table), 0, 0);
    plain::solve(letters, |board, truth| {
        let value = folder.probe(board).unwrap();
        assert_eq!(Truth { verdict: value.verdict(), plies: value.plies() }, truth, "{}", board.fen());
        positions += 1;
        by_perpetual_check += u64::from(value.rests_on_perpetual_check());
    });
    let [red, black] = folder.statistics(material(table)).unwrap().tallies.0;
    assert_eq!(red.positions() + black.positions(), positions);
    assert_eq!(red.by_perpetual_check + black.by_perpetual_check, by_perpetual_check);
    by_perpetual_check
}

#[test]
fn a_plain_solver_agrees_on_chariot_against_horse() {
    assert!(agree_with_plain_solver("KR-KN", "Rn") > 0);
}

#[test]
fn a_plain_solver_agrees_on_soldier_against_cannon_with_the_colours_exchanged() {
    assert_eq!(agree_with_plain_solver("KC-KP", "Pc"), 0);
}

#[test]
#[ignore = "takes minutes, and gigabytes"]
fn a_plain_solver_agrees_on_horse_against_two_soldiers_where_one_bind_leads_to_another() {
    assert!(agree_with_plain_solver("KN-KPP", "Npp") > 0);
}

/// Between them they have like pieces, both guards, and a cannon with screens of its own.
#[test]
fn tables_of_every_kind_of_piece_follow_from_the_referees_moves() {
    let folder = Folder::with("KPP-K KCA-KA KN-KBB");
    for table in folder.list() {
        folder.verify(table, &crew(), |_| ()).unwrap();
    }
    assert_eq!(folder.list().len(), 9);
}

#[test]
fn three_like_pieces_follow_from_the_referees_moves() {
    let (folder, positions) = (Folder::with("KPPP-K"), Positions::of(material("KPPP-K")).unwrap());
    let sample = Vec::from_iter((0..positions.slots()).step_by(101).filter_map(|slot| positions.get(slot)));
    assert!(sample.len() > 10_000);
    for board in sample {
        let answer = folder.answer(&board).unwrap();
        let best = answer.moves.first().map(|best| best.value);
        assert!(best.map_or(answer.value.plies() == Some(0), |best| best == answer.value), "{}", board.fen());
    }
}

#[test]
fn stalemate_loses() {
    let stalemate = drawn(
        ". . . k . . . . .
         . . . . . . . . .
         . . . P . . . . .
         . . . . . . . . .
         . . . . . . . . .
         . . . . . . . . .
         . . . . . . . . .
         . . . . . . . . .
         . . . . . . . . .
         . . . . K . . . .",
        "b",
    );
    let answer = Folder::with("KP-K").answer(&stalemate).unwrap();
    assert!(!stalemate.in_check() && answer.moves.is_empty());
    assert_eq!((answer.value.verdict(), answer.value.plies()), (Verdict::Loss, Some(0)));
}

#[test]
fn guards_alone_draw_without_a_table() {
    assert_eq!(Folder::empty().probe(&board("3k5/4a4/9/9/9/9/9/4B4/9/4K4 w")).unwrap(), Value::DRAW);
}

#[test]
fn typical_positions_have_the_textbooks_verdicts() {
    let folder = Folder::with("KCP-KB KR-KAABB KR-KNAA");
    for (ending, fen, verdict) in [
        ("炮高兵对单象", "4k4/9/4b4/2P6/9/9/9/9/9/3K3C1 w", Verdict::Win),
        ("炮低兵对单象", "4k4/9/2P1b4/9/9/9/9/9/9/3K3C1 w", Verdict::Draw),
        ("单车对士象全", "2bak4/4a4/4b4/9/9/9/9/9/9/3K3R1 w", Verdict::Draw),
        ("单车对马双士", "3ak4/4a4/2n6/9/9/9/9/9/9/3K3R1 w", Verdict::Win),
    ] {
        assert_eq!(folder.probe(&board(fen)).unwrap().verdict(), verdict, "{ending}");
    }
}

#[test]
fn the_statistics_name_a_position_with_the_longest_mate() {
    let (folder, table) = (Folder::with("KN-KA"), material("KA-KN"));
    let tallies = folder.statistics(table).unwrap().tallies;
    assert_eq!((tallies[Side::First].losses, tallies[Side::Second].longest_mate), (0, None));

    let (longest, positions) = (tallies[Side::First].longest_mate.unwrap(), Positions::of(table).unwrap());
    let plies = |slot| folder.probe(&positions.get(slot)?).unwrap().plies();
    assert_eq!(plies(longest.slot), Some(longest.plies));
    assert_eq!((0..positions.slots() / 2).filter_map(plies).max(), Some(longest.plies));
    assert_eq!(positions.get(positions.slots()), None);
}
