//! The engine with tables: at the root, in its search, and in reviews.

use std::sync::atomic::AtomicBool;
use std::time::Duration;

use qiju::ai::review::{self, Grade};
use qiju::ai::{Assessment, Engine, PrincipalVariation, SearchLimits};
use qiju::endgame::{Positions, Verdict};
use qiju::rules::xiangqi::Board;
use qiju::rules::{Board as _, Ending, GameHistory, History, MoveText};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use crate::folder::{Folder, board, material};

const UNHURRIED: Duration = Duration::from_secs(600);
static NEVER: AtomicBool = AtomicBool::new(false);

fn game(start: Board) -> GameHistory {
    GameHistory::Xiangqi(History::new(start))
}

fn choose(engine: &mut Engine, game: &GameHistory, level: u8) -> MoveText {
    engine.choose(game, (level, 1), UNHURRIED, &NEVER).unwrap().0
}

fn best_line(engine: &mut Engine, game: &GameHistory) -> PrincipalVariation {
    engine
        .analyse(game, SearchLimits { nodes: 20_000, ..SearchLimits::within(UNHURRIED) }, &NEVER)
        .lines
        .remove(0)
}

fn random_positions(table: &str) -> impl Iterator<Item = Board> {
    let (positions, mut chance) =
        (Positions::of(material(table)).unwrap(), Xoshiro256PlusPlus::seed_from_u64(1));
    std::iter::repeat_with(move || positions.get(chance.random_range(0..positions.slots()))).flatten()
}

/// Level 10 plays both sides from so many won positions of each table, and the referee judges. Gives the positions in
/// which the limit on moves without capture came first.
fn mates_as_promised(tables: &str, count: usize) -> Vec<String> {
    let folder = Folder::with(tables);
    let (mut engine, mut cut_short) = (folder.engine(), Vec::new());
    let promise = |start: Board| {
        let value = folder.probe(&start).unwrap();
        Some((start, usize::from(value.plies().filter(|_| value.verdict() == Verdict::Win)?)))
    };
    for (start, plies) in
        tables.split(' ').flat_map(|table| random_positions(table).filter_map(promise).take(count))
    {
        let mut game = game(start);
        while game.verdict().is_none() {
            game.play(&choose(&mut engine, &game, 10)).unwrap();
        }
        let outcome = game.verdict().unwrap();
        if outcome.reason == Ending::MoveLimit && folder.line(&start).unwrap().passes_move_limit {
            cut_short.push(start.fen());
        } else {
            assert_eq!((outcome.winner, game.ply()), (Some(start.turn()), plies), "{}", start.fen());
            assert!(matches!(outcome.reason, Ending::Checkmate | Ending::Stalemate), "{}", start.fen());
        }
    }
    cut_short
}

#[test]
fn the_top_level_mates_in_exactly_the_promised_plies() {
    assert_eq!(mates_as_promised("KN-KA KR-KNA KCA-KAA KP-KP", 25), [""; 0]);
}

#[test]
#[ignore = "takes a minute"]
fn it_does_so_from_a_thousand_positions() {
    let tables = "KN-KA KR-KAABB KR-KNAA KR-KCBB KCP-KB KCA-KAA KPP-KAAB KCAB-KP KNP-KAA KN-KPA";
    assert_eq!(mates_as_promised(tables, 100), [""; 0]);
}

#[test]
fn in_a_draw_it_leaves_the_fewest_safe_replies() {
    let folder = Folder::with("KR-KNB");
    let mut engine = folder.engine();
    let holding = |board: &Board| {
        let moves = folder.answer(board).unwrap().moves.into_iter();
        Vec::from_iter(moves.filter(|judged| judged.value.verdict() == Verdict::Draw).map(|judged| judged.mv))
    };
    let is_drawn = |board: &Board| folder.probe(board).unwrap().verdict() == Verdict::Draw;
    for start in random_positions("KR-KNB").filter(is_drawn).take(50) {
        let (safe_replies, moves) = (|mv| holding(&start.after(mv)).len(), holding(&start));
        let chosen = start.stored_move(&choose(&mut engine, &game(start), 10)).unwrap();
        assert!(moves.contains(&chosen), "{}", start.fen());
        assert_eq!(Some(safe_replies(chosen)), moves.into_iter().map(safe_replies).min(), "{}", start.fen());
    }
}

/// The moves that leave the fewest replies are often checks, and the tables cannot see a chase.
#[test]
fn in_a_draw_neither_side_is_ruled_against() {
    let folder = Folder::with("KR-KC KR-KR");
    let mut engine = folder.engine();
    let is_drawn = |board: &Board| folder.probe(board).unwrap().verdict() == Verdict::Draw;
    for start in
        ["KR-KC", "KR-KR"].into_iter().flat_map(|table| random_positions(table).filter(is_drawn).take(20))
    {
        let mut game = game(start);
        while game.verdict().is_none() {
            game.play(&choose(&mut engine, &game, 10)).unwrap();
        }
        assert_eq!(game.verdict().unwrap().winner, None, "{}", start.fen());
    }
}

#[test]
fn in_a_draw_it_stops_checking_while_it_still_can() {
    let mut engine = Folder::with("KN-KCA").engine();
    let mut game = game(board("7c1/5k3/3a3N1/9/9/9/9/9/9/3K5 b"));
    for text in "f8e8 h7f6 e8e7 f6d5 e7e8 d5f6 e8e7".split(' ') {
        game.play(text).unwrap();
    }
    // After the other check, f6g8, only a third visit to f6 would hold.
    assert_eq!(&*choose(&mut engine, &game, 10), "f6d7");
}

#[test]
fn a_move_that_the_referee_would_call_a_draw_is_no_win() {
    let mut engine = Folder::with("KR-K").engine();
    let line = best_line(&mut engine, &game(board("4k4/9/9/9/9/9/9/9/9/R2K5 w - - 119 90")));
    assert_eq!((line.score, line.moves.len()), (Assessment::Centipawns(0), 1));
}

#[test]
fn a_search_knows_where_a_capture_leads() {
    let (folder, position) = (Folder::with("KN-KA"), game(board("4k4/4a4/9/9/9/9/2p6/9/1N7/3K5 w")));
    let after = folder.probe(&board("4k4/4a4/9/9/9/9/2N6/9/9/3K5 b")).unwrap().plies().unwrap();
    let line = best_line(&mut folder.engine(), &position);
    assert_eq!(
        (&*line.moves[0], line.score, line.is_exact),
        ("b1c3", Assessment::Mate(i32::from(after / 2 + 1)), false)
    );
    assert!(matches!(best_line(&mut Engine::default(), &position).score, Assessment::Centipawns(_)));
}

#[test]
fn lower_levels_play_as_they_do_without_tables() {
    let folder = Folder::with("KN-KA");
    for (start, level) in random_positions("KN-KA").filter(|board| board.ending().is_none()).zip(1..10) {
        let choices =
            [folder.engine(), Engine::default()].map(|mut engine| choose(&mut engine, &game(start), level));
        assert_eq!(choices[0], choices[1]);
    }
}

#[test]
fn a_review_marks_the_move_that_threw_away_a_win() {
    let (folder, mut game) = (Folder::with("KP-K"), game(board("3k5/9/3P5/9/9/9/9/9/9/5K3 w")));
    for text in ["d7c7", "d9e9", "c7c8", "e9e8", "c8c9", "e8e7"] {
        game.play(text).unwrap();
    }
    let graded = review::grade_moves(&game, &review::examine(folder.engine(), &game, 0..=game.ply(), &NEVER));
    let first_draw = graded.iter().position(|one| one.score == Assessment::Centipawns(0)).unwrap();
    assert!(matches!(graded[first_draw].best.score, Assessment::Mate(1..)));
    assert_eq!(
        (graded[first_draw].grade, review::turning_point(&graded)),
        (Grade::Blunder, Some(first_draw + 1))
    );
}
