//! Telling which records a player has already. A fingerprint names the games to look at, and those are compared whole.

use std::collections::{BTreeSet, HashSet};
use std::sync::Arc;

use super::Imports;
use super::batch::Candidate;
use crate::game::{Game, GameId, PlayerId};
use crate::index::Identity;
use crate::record::{Notes, Tree};
use crate::rules::MoveText;
use crate::service::Result;
use crate::service::pool::Lane;

/// Of the games with one fingerprint, so many of the newest are looked at.
const MOST_COMPARED: usize = 16;

/// What a record is compared by.
pub(super) struct Likeness {
    identity: Identity,
    moves: Vec<MoveText>,
    notes: Notes,
}

impl Likeness {
    pub fn new(game: &Game, notes: Notes) -> Likeness {
        Likeness { identity: Identity::of(game), moves: game.history().texts().to_vec(), notes }
    }

    /// Beside those of the same game.
    fn brings_nothing(&self, notes: &Notes) -> bool {
        self.notes.is_empty() || Tree::new(&self.moves, &self.notes).is_within(&Tree::new(&self.moves, notes))
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Fate {
    New,
    /// It is this game, which has this number.
    Stored(GameId, u32),
    /// It is the one at this place in its batch.
    Repeated(usize),
    /// In a dry run: it is one of an earlier batch.
    Seen,
}

/// The player's records, up to a number.
#[derive(Default)]
pub(super) struct Known {
    /// Each with the game's number.
    fingerprints: BTreeSet<(u32, u32)>,
    pub next_number: u32,
    /// The hashes of what a dry run would have stored.
    unstored: HashSet<u64>,
}

impl Known {
    pub fn len(&self) -> usize {
        self.fingerprints.len()
    }

    /// `None` in a dry run. Otherwise the number is the next.
    pub fn add(&mut self, Likeness { identity, .. }: &Likeness, number: Option<u32>) {
        match number {
            Some(number) => {
                self.fingerprints.insert((identity.fingerprint(), number));
                self.next_number = number + 1;
            }
            None => _ = self.unstored.insert(identity.hash()),
        }
    }

    fn like(&self, Likeness { identity, .. }: &Likeness) -> impl Iterator<Item = u32> {
        let found = self.fingerprints.range((identity.fingerprint(), 0)..=(identity.fingerprint(), u32::MAX));
        found.rev().take(MOST_COMPARED).map(|&(_, number)| number)
    }
}

impl Imports {
    /// Learns of the games that have come by another way, such as another import.
    pub(super) async fn catch_up(&self, player: &PlayerId, known: &mut Known) -> Result<()> {
        let next_number = self.store.read().await?.next_number(player).await?;
        if next_number != known.next_number {
            let found = self.catalog.fingerprints(player, known.next_number..next_number).await?;
            known
                .fingerprints
                .extend(found.into_iter().map(|(fingerprint, number)| (fingerprint as u32, number)));
            known.next_number = next_number;
        }
        Ok(())
    }

    pub(super) async fn fates(
        &self,
        player: &PlayerId,
        known: &Known,
        batch: &Arc<[Candidate]>,
    ) -> Result<Vec<Fate>> {
        let likenesses = || batch.iter().filter_map(|candidate| candidate.likeness.as_ref());
        let stored =
            self.identify(player, likenesses().flat_map(|likeness| known.like(likeness)).collect()).await?;
        let mut fates = Vec::new();
        for (place, likeness) in likenesses().enumerate() {
            let same = Vec::from_iter(stored.iter().filter(|(.., identity)| *identity == likeness.identity));
            let mut fate = Fate::New;
            // One that an interrupted attempt has stored is no duplicate of itself.
            if same.iter().all(|(id, ..)| id != batch[place].columns.id()) {
                for (id, number, _) in same {
                    if self.brings_nothing(player, id, batch, place).await? {
                        fate = Fate::Stored(id.clone(), *number);
                        break;
                    }
                }
            }
            let is_seen = likeness.notes.is_empty() && known.unstored.contains(&likeness.identity.hash());
            fates.push(if is_seen { Fate::Seen } else { fate });
        }
        let batch = batch.clone();
        self.searches.pool.run(Lane::Brief, player.as_str(), move |_| with_repeats(&batch, fates)).await
    }

    /// Those that are still there, and sound.
    async fn identify(
        &self,
        player: &PlayerId,
        numbers: BTreeSet<u32>,
    ) -> Result<Vec<(GameId, u32, Identity)>> {
        if numbers.is_empty() {
            return Ok(Vec::new());
        }
        let (games, owner) =
            (self.catalog.fetch(player.as_str(), player, Vec::from_iter(numbers)).await?, player.clone());
        let identify = move |_: &_| {
            let read = games.into_iter().filter_map(|one| Some((one.number, one.read(&owner).ok()?.game)));
            read.map(|(number, game)| (game.state.id.clone(), number, Identity::of(&game))).collect()
        };
        self.searches.pool.run(Lane::Brief, player.as_str(), identify).await
    }

    async fn brings_nothing(
        &self,
        player: &PlayerId,
        game: &GameId,
        batch: &Arc<[Candidate]>,
        place: usize,
    ) -> Result<bool> {
        if batch[place].columns.notes.is_none() {
            return Ok(true);
        }
        // Notes that cannot be read are worth having again.
        let Ok(Some(stored)) = self.store.read().await?.notes(game, player).await else { return Ok(false) };
        let batch = batch.clone();
        let compare = move |_: &_| {
            batch[place]
                .likeness
                .as_ref()
                .is_some_and(|new| new.brings_nothing(&stored.notes.until(new.moves.len())))
        };
        self.searches.pool.run(Lane::Brief, player.as_str(), compare).await
    }
}

fn with_repeats(batch: &[Candidate], mut fates: Vec<Fate>) -> Vec<Fate> {
    let likenesses = Vec::from_iter(batch.iter().filter_map(|candidate| candidate.likeness.as_ref()));
    for (place, likeness) in likenesses.iter().enumerate() {
        let is_original = |&earlier: &usize| {
            let Likeness { identity, notes, .. } = likenesses[earlier];
            fates[earlier] == Fate::New && *identity == likeness.identity && likeness.brings_nothing(notes)
        };
        if let Some(earlier) = (0..place).find(is_original).filter(|_| fates[place] == Fate::New) {
            fates[place] = Fate::Repeated(earlier);
        }
    }
    fates
}
