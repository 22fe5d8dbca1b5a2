//! Keeps each game's engine from one reply to the next, since much of what a search finds serves the one after it.

use std::sync::Mutex;

use hashlink::LinkedHashMap;

use super::lock;
use crate::ai::Engine;
use crate::game::GameId;

pub struct WarmEngines {
    most_bytes: usize,
    /// With their sizes, and the one that has waited longest first.
    kept: Mutex<LinkedHashMap<GameId, (Engine, usize)>>,
}

impl WarmEngines {
    pub fn new(most_bytes: usize) -> WarmEngines {
        WarmEngines { most_bytes, kept: Mutex::default() }
    }

    pub fn take(&self, game: &GameId) -> Option<Engine> {
        lock(&self.kept).remove(game).map(|(engine, _)| engine)
    }

    pub fn keep(&self, game: GameId, mut engine: Engine) {
        let size = engine.shrink();
        if size > self.most_bytes {
            return;
        }
        // Declared first, so that their memory is given back after the lock is.
        let mut evicted = Vec::new();
        let mut kept = lock(&self.kept);
        evicted.extend(kept.insert(game, (engine, size)));
        while kept.values().map(|(_, size)| size).sum::<usize>() > self.most_bytes {
            evicted.extend(kept.pop_front().map(|(_, oldest)| oldest));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ai::MEGABYTE;

    #[test]
    fn the_games_that_have_waited_longest_make_room() {
        let (warm, games) =
            (WarmEngines::new(5 * MEGABYTE), [(); 4].map(|()| GameId::random(&mut rand::rng())));
        let keep = |game: &GameId, megabytes| {
            warm.keep(game.clone(), Engine::default().with_table_of(megabytes * MEGABYTE))
        };
        keep(&games[0], 2);
        keep(&games[1], 2);
        warm.keep(games[0].clone(), warm.take(&games[0]).unwrap());
        keep(&games[2], 2);
        keep(&games[3], 6);
        assert_eq!(games.each_ref().map(|game| warm.take(game).is_some()), [true, false, true, false]);
    }
}
