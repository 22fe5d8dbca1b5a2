//! What holds in every position of seeded random games.

use std::collections::HashSet;

use qiju::rules::{Board as _, GameHistory, MoveError, Notation, Setup, Variant, chess, xiangqi};
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use crate::drawn::Start;

/// Every position of a few random games.
fn positions(variant: Variant, games: u64) -> Vec<GameHistory> {
    let mut positions = Vec::new();
    for seed in 0..games {
        let mut chance = Xoshiro256PlusPlus::seed_from_u64(seed);
        let mut history = Start(variant, None).after("");
        while history.verdict().is_none() && history.ply() < 160 {
            positions.push(history.clone());
            history
                .play_live(history.legal_moves().choose(&mut chance).expect("a move"), chance.random())
                .expect("it is legal");
        }
    }
    positions
}

#[test]
fn xiangqi_explanations_agree_with_the_generator_on_every_pair_of_points() {
    for history in positions(Variant::Xiangqi, 12).iter().step_by(5) {
        let board = xiangqi::Board::from_fen(&history.fen()).unwrap();
        let legal = board.legal_moves();
        for from in xiangqi::Points::ALL {
            for to in xiangqi::Points::ALL {
                let mv = xiangqi::Move { from, to };
                assert_eq!(
                    board.check_move(mv).is_ok(),
                    legal.contains(&mv),
                    "{from}{to} in {}",
                    history.fen()
                );
            }
        }
    }
}

#[test]
fn every_move_reads_back_from_every_notation() {
    for history in Variant::ALL.into_iter().flat_map(|variant| positions(variant, 6).into_iter().step_by(7)) {
        for notation in Notation::ALL {
            for facts in history.legal_facts(notation).into_iter().take(60) {
                let read = history.clone().play_live(&facts.notation, 0);
                assert_eq!(
                    read,
                    history.clone().play_live(&facts.text, 0),
                    "{} in {}",
                    facts.notation,
                    history.fen()
                );
            }
        }
    }
}

#[test]
fn every_position_reads_back_from_its_fen() {
    for history in Variant::ALL.into_iter().flat_map(|variant| positions(variant, 6)) {
        let copy = Start(history.variant(), Some(&history.fen())).after("");
        assert_eq!((copy.fen(), copy.legal_moves()), (history.fen(), history.legal_moves()));
    }
}

#[test]
fn a_stored_log_restores_every_earlier_position() {
    for variant in Variant::ALL {
        let game = positions(variant, 1);
        let last = game.last().unwrap();
        let log = last.moves(Notation::Iccs);
        let restored =
            GameHistory::restore(variant, &last.start_fen(), log.iter().map(|facts| facts.text.as_str()));
        let restored = restored.unwrap();
        for history in &game {
            let earlier = restored.until(history.ply());
            assert_eq!((earlier.fen(), earlier.repetition()), (history.fen(), history.repetition()));
        }
    }
}

#[test]
fn garbled_text_is_refused_or_means_something_legal() {
    let noise: Vec<char> = "0189aehikpqKPRNOx/ -+=.前中后兵车进退平五９".chars().collect();
    let mut chance = Xoshiro256PlusPlus::seed_from_u64(7);
    let mut garble = |text: &str| {
        let mut chars: Vec<char> = text.chars().collect();
        let (at, with) = (chance.random_range(0..chars.len()), *noise.choose(&mut chance).unwrap());
        chars.splice(at..at + chance.random_range(0..2), [with]);
        String::from_iter(chars)
    };
    for history in Variant::ALL.into_iter().flat_map(|variant| positions(variant, 4)) {
        let legal = history.legal_moves();
        for facts in history.legal_facts(Notation::Chinese).iter().take(12) {
            match history.clone().play_live(&garble(&facts.notation), 0) {
                Ok(mv) => assert!(legal.iter().any(|known| mv.starts_with(known.as_str()))),
                Err(MoveError::Ambiguous(candidates)) => assert!(candidates.len() > 1),
                Err(MoveError::Illegal(illegal)) => assert_ne!(illegal.message.en, illegal.message.zh),
                Err(MoveError::Unreadable(message)) => assert_ne!(message.en, message.zh),
            }
        }
        let fen = garble(&history.fen());
        if let Ok(garbled) =
            GameHistory::new(Setup { variant: history.variant(), size: None, fen: Some(&fen) })
        {
            assert_eq!(garbled.perft(1), garbled.legal_facts(Notation::Chinese).len() as u64, "{fen}");
        }
    }
}

#[test]
fn chess_explanations_agree_with_the_generator_on_every_pair_of_squares() {
    let mut chance = Xoshiro256PlusPlus::seed_from_u64(3);
    for game in 0..16 {
        let mut board = chess::Board::chess960_start(if game < 4 { 518 } else { chance.random_range(..960) });
        for _ in 0..80 {
            let squares = cozy_chess::Square::ALL;
            let promotions = [None, Some(cozy_chess::Piece::Queen)];
            let movers = board.inner().colors(board.inner().side_to_move()).into_iter();
            let moves = movers.flat_map(|from| {
                squares
                    .into_iter()
                    .flat_map(move |to| promotions.map(|promotion| cozy_chess::Move { from, to, promotion }))
            });
            let castlings =
                [true, false].into_iter().filter_map(|is_short| board.check_castling(is_short).ok());
            let judged: HashSet<_> =
                moves.filter_map(|mv| board.check_move(mv).ok()).chain(castlings).collect();
            let legal = board.legal_moves();
            let generated = legal.iter().copied().filter(|mv| promotions.contains(&mv.promotion));
            assert_eq!(judged, generated.collect(), "{}", board.fen());
            // Kings and rooks mostly stay at home, so that castling is often possible.
            let is_homely = |mv: &cozy_chess::Move| {
                matches!(
                    board.inner().piece_on(mv.from),
                    Some(cozy_chess::Piece::King | cozy_chess::Piece::Rook)
                )
            };
            let Ok(&mv) = legal.choose_weighted(&mut chance, |mv| if is_homely(mv) { 1 } else { 20 }) else {
                break;
            };
            board.apply(mv);
        }
    }
}
