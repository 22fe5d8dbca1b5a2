//! The verdict on each move, and the line of best play.

use qiju::endgame::{Positions, Verdict};
use qiju::rules::{Board as _, History};

use crate::folder::{Folder, board, material};

#[test]
fn every_move_is_judged_for_its_player_and_the_best_comes_first() {
    let position = board("3k5/9/3P5/9/9/9/9/9/9/5K3 w");
    let answer = Folder::with("KP-K").answer(&position).unwrap();
    let moves =
        answer.moves.iter().map(|judged| format!("{}: {}", &*position.canonical(judged.mv), judged.value));
    assert_eq!(
        Vec::from_iter(moves),
        [
            "f0e0: a win in 1 plies",
            "f0f1: a win in 3 plies",
            "d7e7: a win in 5 plies",
            "d7c7: a win in 7 plies",
            "d7d8: a draw"
        ]
    );
    assert_eq!(answer.value, answer.moves[0].value);
}

#[test]
fn the_line_ends_the_game_in_exactly_the_promised_plies() {
    let (folder, positions) = (Folder::with("KR-KCA"), Positions::of(material("KR-KCA")).unwrap());
    let mut decided = 0;
    for start in (0..positions.slots()).step_by(10_007).filter_map(|slot| positions.get(slot)) {
        let (value, line) = (folder.probe(&start).unwrap(), folder.line(&start).unwrap());
        let Some(plies) = value.plies() else {
            assert!(value.rests_on_perpetual_check() || line.moves.is_empty());
            continue;
        };
        let mut game = History::new(start);
        for mv in line.moves {
            assert_eq!(game.verdict(), None);
            game.play(&game.board().canonical(mv)).unwrap();
        }
        let winner = if value.verdict() == Verdict::Win { start.turn() } else { !start.turn() };
        assert_eq!((game.verdict().unwrap().winner, game.moves().len()), (Some(winner), plies.into()));
        decided += 1;
    }
    assert!(decided > 100);
}

#[test]
fn the_line_says_when_the_move_limit_comes_first() {
    let folder = Folder::with("KR-K KN-KA");
    let line = |fen: &str, quiet_plies: usize| {
        folder.line(&board(&format!("{fen} w - - {quiet_plies} 90"))).unwrap()
    };

    // Mate with the last ply that is allowed still counts.
    let mate_in_three = "4k4/9/9/9/9/9/9/9/9/R2K5";
    assert!(!line(mate_in_three, 117).passes_move_limit);
    assert!(line(mate_in_three, 118).passes_move_limit);
    assert_eq!(line(mate_in_three, 118).moves.len(), 3);

    // The count starts again when the advisor falls.
    let long = "4k4/4a4/9/9/9/9/9/9/9/1N1K5";
    let mut position = board(&format!("{long} w"));
    let is_capture = |&mv: &_| (position.captured(mv).is_some(), position.apply(mv)).0;
    let before_capture = line(long, 0).moves.iter().position(is_capture).unwrap();
    assert!(!line(long, 119 - before_capture).passes_move_limit);
    assert!(line(long, 120 - before_capture).passes_move_limit);
}
