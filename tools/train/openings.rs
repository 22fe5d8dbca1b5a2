//! Where games of self-play start: somewhere in a known opening, and then after a few moves at random.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use anyhow::{Context, anyhow, ensure};
use qiju::record::{self, Hints};
use qiju::rules::History;
use rand::seq::IndexedRandom;
use rand::{Rng, RngExt};

use super::trainable::{Trainable, position};

const LONGEST_OPENING: usize = 40;

const RANDOM_PLIES: RangeInclusive<usize> = 1..=3;

/// One game in so many has no known opening, since many opponents have none either.
const GAMES_PER_WILD_ONE: u32 = 5;

pub struct Openings<B: Trainable> {
    start: B,
    known: Vec<History<B>>,
}

impl<B: Trainable> Openings<B> {
    pub fn read(paths: &[PathBuf]) -> anyhow::Result<Openings<B>> {
        let mut known = Vec::new();
        for path in paths {
            let (name, before) = (path.display(), known.len());
            let bytes = std::fs::read(path).with_context(|| name.to_string())?;
            let file = record::File::open(bytes, Hints { variant: Some(B::VARIANT), ..Hints::default() })
                .map_err(|failure| anyhow!("{name}: {}", failure.message.en))?;
            let games =
                (0..file.count()).filter_map(|index| B::history_of(file.read(index).ok()?.record.history));
            known.extend(games.map(|game| game.until(LONGEST_OPENING)));
            ensure!(known.len() > before, "{name} holds no game of {}", B::VARIANT.name().en);
            eprintln!("{name}: {} openings in {} records", known.len() - before, file.count());
        }
        Ok(Openings { start: position(B::VARIANT, None)?, known })
    }

    /// The game may be over there.
    pub fn draw(&self, chance: &mut impl Rng) -> B {
        let Some(game) = self.known.choose(chance).filter(|_| !chance.random_ratio(1, GAMES_PER_WILD_ONE))
        else {
            return B::wild_opening(&self.start, chance);
        };
        let board = game.boards().nth(chance.random_range(0..=game.moves().len()));
        let mut board = board.unwrap_or_else(|| self.start.clone());
        board.play_at_random(RANDOM_PLIES, chance);
        board
    }
}

#[test]
fn a_record_without_a_fen_does_not_start_from_that_of_the_one_before() {
    use qiju::rules::{Board as _, xiangqi};

    let (file, ending) = (tempfile::NamedTempFile::new().unwrap(), "3k5/9/9/9/9/9/9/9/R8/4K4 w - - 0 1");
    std::fs::write(&file, format!("[FEN \"{ending}\"]\n\n1. a1a2 *\n\n[Red \"A\"]\n\n1. h2e2 *\n")).unwrap();
    let Openings::<xiangqi::Board> { known, .. } = Openings::read(&[file.path().to_owned()]).unwrap();
    assert_eq!(Vec::from_iter(known.iter().map(|game| game.start().fen())), [ending, xiangqi::START_FEN]);
}
