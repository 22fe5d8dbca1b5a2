//! A tournament in memory: the pure model, beside the ids and accounts that it knows nothing of.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use super::{Tournaments, seen_by};
use crate::game::{EntrantId, TournamentId};
use crate::rules::{BySide, message};
use crate::service::{Board, Charter, Error, Registration, Result, Viewer};
use crate::store::{Db, StoreError, Tx};
use crate::tournament::{Entrant, MOST_ROUNDS, Number, Round, Tournament};

pub struct Loaded {
    pub charter: Charter,
    pub tournament: Tournament,
    pub(super) registrations: BTreeMap<Number, Registration>,
    /// By round and board.
    pub boards: Vec<Board>,
}

#[derive(Clone)]
pub struct Listed {
    pub entrant: Entrant,
    pub registration: Registration,
}

/// Which rounds get their pairings. The others stay empty.
#[derive(Clone, Copy)]
pub(super) enum Extent {
    /// The first, which is all that the entry list and the regulations depend on. It is little enough for a transaction.
    Entries,
    Round(usize),
    Whole,
}

impl Extent {
    fn rounds(self) -> RangeInclusive<usize> {
        match self {
            Extent::Entries => 1..=1,
            Extent::Round(number) => number..=number,
            Extent::Whole => 1..=MOST_ROUNDS,
        }
    }
}

impl Loaded {
    pub(super) async fn read(
        db: &mut Db,
        charter: Charter,
        extent: Extent,
    ) -> std::result::Result<Loaded, StoreError> {
        // Entrants last: none is ever struck off, so each who is paired is among them.
        let mut boards = db.boards(&charter.id, extent.rounds()).await?;
        boards.retain(|board| board.round <= charter.paired);
        let listed = db.entrants(&charter.id).await?.into_iter();
        let (registrations, entrants) =
            listed.map(|(entrant, registration)| ((entrant.number, registration), entrant)).unzip();
        let mut rounds = vec![Round::default(); charter.paired.min(MOST_ROUNDS + 1)];
        for board in &boards {
            rounds.get_mut(board.round - 1).into_iter().for_each(|round| round.pairings.push(board.pairing));
        }
        let tournament = Tournament::restore(charter.regulations.clone(), entrants, rounds);
        let tournament = tournament.ok_or_else(|| StoreError::Damaged("tournament".into()))?;
        Ok(Loaded { charter, tournament, registrations, boards })
    }

    /// In the order of entry.
    pub fn entrants(&self) -> impl Iterator<Item = Listed> {
        self.registrations.keys().filter_map(|&number| self.listed(number).ok())
    }

    pub fn registration(&self, number: Number) -> Option<&Registration> {
        self.registrations.get(&number)
    }

    /// `None` for the side that a bye lacks.
    pub fn seats(&self, board: &Board) -> BySide<Option<Listed>> {
        BySide([Some(board.pairing.first()), board.pairing.second()].map(|number| self.listed(number?).ok()))
    }

    pub(super) fn listed(&self, number: Number) -> Result<Listed> {
        let (entrant, registration) = self
            .tournament
            .entrant(number)
            .zip(self.registration(number))
            .ok_or_else(Error::no_such_entrant)?;
        Ok(Listed { entrant: entrant.clone(), registration: registration.clone() })
    }

    pub(super) fn number_of(&self, id: &EntrantId) -> Option<Number> {
        self.registrations.iter().find(|(_, registration)| registration.id == *id).map(|(&number, _)| number)
    }

    /// With what follows from the model.
    pub(super) async fn store_charter(&mut self, tx: &mut Tx) -> Result<()> {
        let Loaded { charter, tournament, .. } = self;
        (charter.paired, charter.length) = (tournament.rounds().len(), tournament.length());
        charter.regulations = tournament.regulations().clone();
        Ok(tx.put_charter(charter).await?)
    }
}

impl Tournaments {
    pub async fn entries(&self, viewer: &Viewer, id: &TournamentId) -> Result<Loaded> {
        self.load(viewer, id, Extent::Entries).await
    }

    /// With the boards of that round alone.
    pub async fn round(&self, viewer: &Viewer, id: &TournamentId, number: usize) -> Result<Loaded> {
        let loaded = self.load(viewer, id, Extent::Round(number.clamp(1, MOST_ROUNDS))).await?;
        let unpaired = || message!("This round has not been paired.", "这一轮尚未编排。");
        if (1..=loaded.charter.paired).contains(&number) {
            Ok(loaded)
        } else {
            Err(Error::NotFound(unpaired()))
        }
    }

    /// Works on all of a tournament, off the HTTP workers.
    pub async fn with_whole<T: Send + 'static>(
        &self,
        viewer: &Viewer,
        id: &TournamentId,
        work: impl FnOnce(Loaded) -> T + Send + 'static,
    ) -> Result<T> {
        self.records.with_loaded(viewer.holder(), self.load(viewer, id, Extent::Whole), work).await
    }

    pub(super) async fn load(&self, viewer: &Viewer, id: &TournamentId, extent: Extent) -> Result<Loaded> {
        let charter = seen_by(&mut self.store.read().await?, viewer, id).await?.charter;
        self.games
            .lists
            .read(viewer.holder(), async move |mut db| Loaded::read(&mut db, charter, extent).await)
            .await
    }
}
