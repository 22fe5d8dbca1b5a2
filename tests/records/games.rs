//! Random games for the property tests.

use qiju::rules::{GameHistory, Setup, Variant};
use rand::RngExt;
pub use rand::rngs::Xoshiro256PlusPlus as Chance;
use rand::seq::IndexedRandom;

pub fn start(variant: Variant, chance: &mut Chance) -> GameHistory {
    GameHistory::new(Setup { variant, size: None, fen: variant.draw_start(chance).as_deref() }).unwrap()
}

pub fn play_on(mut history: GameHistory, plies: usize, chance: &mut Chance) -> GameHistory {
    for _ in 0..plies {
        _ = history.legal_moves().choose(chance).map(|mv| history.play_live(mv, chance.random()));
    }
    history
}
