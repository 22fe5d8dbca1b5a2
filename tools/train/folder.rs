//! What a training keeps on disk. A kill at any moment loses no more than the games in progress, or one round's learning.

use std::fs::{self, File};
use std::io::{self, Read, Seek, Write};
use std::path::{Path, PathBuf};

use anyhow::Context;
use qiju::rules::Variant;
use serde::{Deserialize, Serialize};

/// A game in about four bytes a position.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Game {
    pub variant: Variant,
    pub start_fen: String,
    /// Each move, packed, and the score that its search gave for the mover.
    pub plies: Vec<(u16, i16)>,
    /// The first side's, from 0 to 2.
    pub half_points: u8,
}

pub struct Folder {
    path: PathBuf,
    _lock: File,
}

impl Folder {
    pub fn open(path: &Path) -> anyhow::Result<Folder> {
        let name = || path.display().to_string();
        fs::create_dir_all(path).with_context(name)?;
        let lock = File::create(path.join("lock")).with_context(name)?;
        lock.try_lock().with_context(|| format!("another training is using {}", name()))?;
        Ok(Folder { path: path.to_owned(), _lock: lock })
    }

    pub fn network_path(&self, round: usize) -> PathBuf {
        self.path.join(format!("{round}.network"))
    }

    /// There is one once the round is over.
    pub fn network(&self, round: usize) -> io::Result<Option<Vec<u8>>> {
        let path = self.network_path(round);
        path.exists().then(|| fs::read(path)).transpose()
    }

    pub fn keep_network(&self, round: usize, weights: &[u8]) -> io::Result<()> {
        let partial = self.path.join("partial");
        fs::write(&partial, weights)?;
        fs::rename(partial, self.network_path(round))
    }

    pub fn games(&self, round: usize) -> io::Result<GameFile> {
        let path = self.path.join(format!("{round}.games"));
        File::options().read(true).append(true).create(true).open(path).map(GameFile)
    }
}

/// Games in postcard's format, one after another.
pub struct GameFile(File);

impl GameFile {
    /// Cuts off a last game that was only half written.
    pub fn read(&mut self) -> anyhow::Result<Vec<Game>> {
        let (mut bytes, mut games) = (Vec::new(), Vec::new());
        self.0.rewind()?;
        self.0.read_to_end(&mut bytes)?;
        let mut rest = bytes.as_slice();
        while !rest.is_empty() {
            match postcard::take_from_bytes(rest) {
                Ok((game, after)) => {
                    games.push(game);
                    rest = after;
                }
                Err(postcard::Error::DeserializeUnexpectedEnd) => break,
                Err(error) => return Err(error).context("a file of games is damaged"),
            }
        }
        self.0.set_len((bytes.len() - rest.len()) as u64)?;
        Ok(games)
    }

    pub fn add(&mut self, game: &Game) -> anyhow::Result<()> {
        Ok(self.0.write_all(&postcard::to_allocvec(game)?)?)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_game_that_a_kill_cut_short_is_dropped_and_the_next_one_follows_the_whole_ones() {
        let game = Game {
            variant: Variant::Renju,
            start_fen: "start".into(),
            plies: vec![(700, -300), (8_000, 20)],
            half_points: 1,
        };
        let bytes = postcard::to_allocvec(&game).unwrap();
        for written in 0..bytes.len() {
            let place = tempfile::tempdir().unwrap();
            fs::write(place.path().join("1.games"), [&bytes, &bytes[..written]].concat()).unwrap();
            let mut file = Folder::open(place.path()).unwrap().games(1).unwrap();
            assert_eq!(file.read().unwrap().len(), 1);
            file.add(&game).unwrap();
            assert_eq!(file.read().unwrap(), [game.clone(), game.clone()]);
        }
    }
}
