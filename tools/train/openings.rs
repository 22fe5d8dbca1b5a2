//! Where games of self-play start: somewhere in a known opening, and then after a few moves at random.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use anyhow::{Context, anyhow, ensure};
use qiju::record::{self, Hints};
use qiju::rules::{GameHistory, History, Setup};
use rand::seq::IndexedRandom;
use rand::{Rng, RngExt};

use super::Trainable;

const LONGEST_OPENING: usize = 40;

/// After a known opening, and without one.
const FEW_RANDOM_PLIES: RangeInclusive<usize> = 1..=3;
const MANY_RANDOM_PLIES: RangeInclusive<usize> = 6..=9;

/// One game in so many has no known opening, since many opponents have none either.
const GAMES_PER_WILD_ONE: u32 = 5;

pub struct Openings<B: Trainable> {
    start: B,
    known: Vec<History<B>>,
}

/// The position of a FEN, or the usual start.
pub fn position<B: Trainable>(fen: Option<&str>) -> anyhow::Result<B> {
    let game = GameHistory::compose(Setup { variant: B::VARIANT, size: None, fen })
        .map_err(|error| anyhow!("{} is no position of this game: {error:?}", fen.unwrap_or_default()))?;
    Ok(B::history_of(game).context("the variant has another board")?.start().clone())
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
        Ok(Openings { start: position(None)?, known })
    }

    /// The game may be over there.
    pub fn draw(&self, chance: &mut impl Rng) -> B {
        let (mut board, plies) = match self.known.choose(chance) {
            Some(game) if !chance.random_ratio(1, GAMES_PER_WILD_ONE) => {
                let board = game.boards().nth(chance.random_range(0..=game.moves().len()));
                (board.unwrap_or_else(|| self.start.clone()), FEW_RANDOM_PLIES)
            }
            _ => (self.start.clone(), MANY_RANDOM_PLIES),
        };
        for _ in 0..chance.random_range(plies) {
            board.legal_moves().choose(chance).into_iter().for_each(|&mv| board.apply(mv));
        }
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
