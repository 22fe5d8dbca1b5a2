//! Perpetual check loses (长将作负): in the tables, and when their moves are played before the referee.

use qiju::endgame::{Positions, Tables, Verdict};
use qiju::rules::xiangqi::Board;
use qiju::rules::{Board as _, Ending, History, Outcome, Side};

use crate::folder::{Folder, drawn, material};

/// The winner always plays the tables' first move. The loser tries every move that does not allow a forced mate, and
/// must lose each game by the referee's ruling. Gives the number of games.
fn refute(tables: &Tables, game: &History<Board>, winner: Side) -> usize {
    if let Some(outcome) = game.verdict() {
        assert_eq!(outcome, Outcome::win(winner, Ending::PerpetualCheck), "{:?}", game.texts());
        return 1;
    }
    let moves = tables.answer(game.board()).unwrap().moves.into_iter();
    let choices = if game.board().turn() == winner { 1 } else { usize::MAX };
    let continued = moves.take(choices).filter(|judged| judged.value.plies().is_none()).map(|judged| {
        let mut game = game.clone();
        game.push(judged.mv);
        refute(tables, &game, winner)
    });
    continued.sum()
}

#[test]
fn a_horse_that_can_only_keep_checking_loses() {
    let folder = Folder::with("KR-KN");
    let start = drawn(
        ". . . . k . . . .
         . . . . . . . . .
         . . . . . . . . .
         . . . . . . . . .
         . . . . . . . . .
         . . . . . . . . .
         . . . n . . . . .
         . . . . . . . . .
         . . . K . . . . .
         . . . R . . . . .",
        "b",
    );
    let answer = folder.answer(&start).unwrap();
    assert_eq!((answer.value.verdict(), answer.value.plies()), (Verdict::Loss, None));
    assert!(answer.value.rests_on_perpetual_check());
    let (check, others) = answer.moves.split_first().unwrap();
    assert_eq!(&*start.canonical(check.mv), "d3b2");
    assert!(
        others.iter().all(|other| other.value.verdict() == Verdict::Loss && other.value.plies().is_some())
    );

    let mut game = History::new(start);
    folder.line(&start).unwrap().moves.into_iter().for_each(|mv| game.push(mv));
    assert_eq!(game.verdict(), Some(Outcome::win(Side::First, Ending::PerpetualCheck)));
}

#[test]
fn two_soldiers_win_by_driving_a_horse_to_perpetual_check() {
    let folder = Folder::with("KN-KPP");
    let start = drawn(
        ". . . . k . . . .
         . . . . . . . . .
         . . . . . . . . .
         . . . . . . N . .
         . . . . . . . . .
         . . p . . . . . .
         . . . . . . . . .
         . p . . . . . . .
         . . . . . . . . .
         . . . . . K . . .",
        "w",
    );
    let answer = folder.answer(&start).unwrap();
    assert_eq!((answer.value.verdict(), answer.value.plies()), (Verdict::Loss, None));
    assert!(!start.after(answer.moves[0].mv).in_check());

    // Here one bind can lead to another, so every kind of step between values occurs in a sample.
    let positions = Positions::of(material("KN-KPP")).unwrap();
    let sample = (0..positions.slots()).step_by(211).filter_map(|slot| positions.get(slot));
    let bound =
        Vec::from_iter(sample.filter(|board| folder.probe(board).unwrap().rests_on_perpetual_check()));
    assert!(bound.len() > 1000);
    for start in bound {
        let answer = folder.answer(&start).unwrap();
        assert_eq!(answer.value, answer.moves[0].value, "{}", start.fen());
        let mut game = History::new(start);
        folder.line(&start).unwrap().moves.into_iter().for_each(|mv| game.push(mv));
        let winner = if answer.value.verdict() == Verdict::Win { start.turn() } else { !start.turn() };
        assert_eq!(game.verdict(), Some(Outcome::win(winner, Ending::PerpetualCheck)), "{}", start.fen());
    }
}

#[test]
fn no_series_of_checks_saves_the_loser() {
    let (folder, positions) = (Folder::with("KR-KN"), Positions::of(material("KR-KN")).unwrap());
    let sample =
        (positions.slots() / 2..positions.slots()).step_by(17).filter_map(|slot| positions.get(slot));
    let bound =
        Vec::from_iter(sample.filter(|board| folder.probe(board).unwrap().rests_on_perpetual_check()));
    assert!(bound.len() > 50);
    for start in bound {
        assert!(refute(&folder, &History::new(start), Side::First) > 0, "{}", start.fen());
    }
}

/// The horse is the cannon's screen, and can only leave with a check of its own.
#[test]
fn a_check_that_answers_a_check_can_begin_a_perpetual_one() {
    let folder = Folder::with("KCC-KN");
    let start = drawn(
        ". . . . . . . . .
         . . . k . . . . .
         . . . . . . . . .
         . . . . . . . . .
         . . . . . . . . .
         . . . . . . . . .
         . . . n . . . . .
         . . . . K . . . .
         . . . C . . . . .
         . . . . C . . . .",
        "b",
    );
    let answer = folder.answer(&start).unwrap();
    assert!(start.in_check() && start.after(answer.moves[0].mv).in_check());
    assert_eq!((answer.value.verdict(), answer.value.plies()), (Verdict::Loss, None));
    assert!(refute(&folder, &History::new(start), Side::First) > 0);
}
