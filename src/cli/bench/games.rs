//! Games for the benchmarks to play.

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::SliceRandom;

use crate::rules::{GameHistory, MoveText, Notation, Setup, Variant};

/// Captures are kept until so many plies have gone without one, so that the pieces last.
const PLIES_BETWEEN_CAPTURES: usize = 50;

/// Random moves that do not end the game, always the same ones.
pub fn long_game(variant: Variant, plies: usize) -> Vec<MoveText> {
    let mut chance = Xoshiro256PlusPlus::seed_from_u64(1);
    let mut game = GameHistory::new(Setup { variant, ..Setup::default() }).expect("the usual start is valid");
    while game.ply() < plies {
        let (played, mut moves) = (game.moves(Notation::Iccs), game.legal_facts(Notation::Iccs));
        let quiet_plies = played.iter().rev().take_while(|facts| facts.captured.is_none()).count();
        moves.shuffle(&mut chance);
        moves.sort_by_key(|facts| facts.captured.is_some() != (quiet_plies > PLIES_BETWEEN_CAPTURES));
        let goes_on = |text: MoveText| {
            let mut next = game.clone();
            (next.play(&text).is_ok() && next.verdict().is_none()).then_some(next)
        };
        let next = moves.into_iter().find_map(|facts| goes_on(facts.text));
        game = next.unwrap_or_else(|| game.until(game.ply().saturating_sub(PLIES_BETWEEN_CAPTURES)));
    }
    game.texts().to_vec()
}
